"""Routes for the title, logo, colours and link."""

from flask import Blueprint, Response, request, send_file

from companion.content.media_store import MediaStore
from companion.errors import NotFoundError
from companion.features.branding.feature import Branded, save_branding
from companion.features.branding.settings import Branding, checked, view_of
from companion.server.auth import caller
from companion.server.jobs import run_heavy_job
from companion.server.route_helpers import body, call_table, reply, runner
from companion.table import Table

routes = Blueprint("branding", __name__, url_prefix="/api")


@routes.get("/branding")
def branding() -> Response:
    caller()
    return reply(view_of(call_table(_chosen)))


@routes.get("/branding/logo")
def logo() -> Response:
    caller()
    if (path := _media().path(call_table(_chosen).logo)) is None:
        raise NotFoundError("This table has no logo. The host can add one on the Exhibit page.")
    return send_file(path.resolve(), "image/jpeg")


@routes.put("/branding")
def save() -> Response:
    caller("host")
    wanted = checked(body(Branding), _media())
    call_table(lambda table: save_branding(table, wanted))
    return reply(view_of(wanted))


@routes.post("/branding/preview")
def preview() -> Response:
    caller("host")
    return reply(view_of(checked(body(Branding), _media())))


@routes.post("/upload/logo")
def upload_logo() -> Response:
    caller("host")
    return reply({"logo": run_heavy_job(_media().add, request.get_data(), "logo", "That file")}, 201)


def _chosen(table: Table) -> Branding:
    branded = table.find_feature(Branded)
    return branded.branding if branded else Branding()


def _media() -> MediaStore:
    return MediaStore(runner().table.data_folder)
