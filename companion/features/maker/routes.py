"""The routes of the Make page. None of this work is done on the table's thread."""

from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from flask import Blueprint, Response, abort, request
from msgspec import Meta, Struct

from companion.server.auth import caller
from companion.server.jobs import run_heavy_job, uploaded_file
from companion.server.route_helpers import body, reply, runner

if TYPE_CHECKING:
    from companion.gamefiles.store import GameStore

routes = Blueprint("maker", __name__)

MAX_EDIT_BYTES = 3 * 1024 * 1024
MAX_LIGHT_CHECK_BYTES = 160 * 1024
"""A check follows every edit, so that of a usual game is spared the start of a worker."""


class CheckRequest(Struct, forbid_unknown_fields=True):
    files: dict[str, dict[str, Any]]


class SaveRequest(CheckRequest):
    id: str = ""
    revision: str = ""
    copy_of: str = ""


class ReportRequest(CheckRequest):
    players: Annotated[int, Meta(ge=1, le=8)] | None = None


R = TypeVar("R", bound=CheckRequest)


@routes.get("/api/data-games")
def games() -> Response:
    store = _store()
    return reply({"games": store.listing(), "question_decks": store.library.decks.names()})


@routes.get("/api/data-games/<game_id>")
def files(game_id: str) -> Response:
    store = _store()
    revision = store.revision(game_id)
    return reply({"files": store.read(game_id), "revision": revision})


@routes.delete("/api/data-games/<game_id>")
def delete(game_id: str) -> Response:
    _store().remove(game_id)
    return reply({})


@routes.get("/api/data-games/<game_id>/export")
def export(game_id: str) -> Response:
    store = _store()
    from companion.gamefiles.sharing import export_game

    return Response(run_heavy_job(export_game, store, game_id), mimetype="application/json")


@routes.post("/api/upload/data-games")
def add_imported() -> Response:
    store, name = _store(), request.args.get("name", "The file")[:80]
    from companion.gamefiles.sharing import import_game

    with uploaded_file() as path:
        return reply(run_heavy_job(import_game, store, path, name), 201)


@routes.post("/api/upload/data-games/check")
def check() -> Response:
    library, edit = _store().library, _edit(CheckRequest)
    from companion.gamefiles.checking import preview

    if (request.content_length or 0) > MAX_LIGHT_CHECK_BYTES:
        return reply(run_heavy_job(preview, library, edit.files))
    return reply(preview(library, edit.files))


@routes.post("/api/upload/data-games/report")
def report() -> Response:
    library, edit = _store().library, _edit(ReportRequest)
    from companion.gamefiles.report import play_many

    return reply(run_heavy_job(play_many, library, edit.files, edit.players))


@routes.post("/api/upload/data-games/save")
def save() -> Response:
    store, edit = _store(), _edit(SaveRequest)
    if edit.copy_of and not edit.id:
        return reply(run_heavy_job(store.copy, edit.files, edit.copy_of))
    return reply(run_heavy_job(store.save, edit.files, edit.id, edit.revision))


def _store() -> "GameStore":
    """It is for the host alone."""
    caller("host")
    from companion.gamefiles.store import GameStore

    return GameStore(runner().table.library)


def _edit(shape: type[R]) -> R:
    if (request.content_length or 0) > MAX_EDIT_BYTES:
        abort(413, "That game is larger than the limit of 3 MB. Remove some spaces or cards.")
    return body(shape)
