"""The host's decks of event cards. Files are read and written in a process of their own."""

from flask import Blueprint, Response, request
from msgspec import Struct

from companion.content.decks import limits
from companion.content.decks.importers.mapping import ImportMapping
from companion.content.library import ContentLibrary
from companion.server.auth import caller
from companion.server.jobs import run_heavy_job, uploaded_files
from companion.server.route_helpers import body, decode_body, reply, runner

routes = Blueprint("event_decks", __name__, url_prefix="/api")


class UseRequest(Struct):
    game: str
    place: str = ""


@routes.get("/event-decks")
def overview() -> Response:
    from companion.gamefiles.event_decks import jobs

    return reply(jobs.overview(_library()))


@routes.post("/upload/event-decks/preview")
def preview() -> Response:
    from companion.gamefiles.event_decks import jobs

    library = _library()
    with uploaded_files(_filename(), limits.MAX_ATTACHMENTS) as files:
        return reply(run_heavy_job(jobs.preview, library, files, _mapping()))


@routes.post("/upload/event-decks")
def save() -> Response:
    from companion.gamefiles.event_decks import jobs

    library, title, replace = _library(), request.args.get("title", ""), request.args.get("replace") == "true"
    with uploaded_files(_filename(), limits.MAX_ATTACHMENTS) as files:
        return reply(run_heavy_job(jobs.save, library, files, _mapping(), title, replace), 201)


@routes.post("/event-decks/<name>/use")
def use(name: str) -> Response:
    from companion.gamefiles.event_decks import jobs

    library, asked = _library(), body(UseRequest)
    return reply(run_heavy_job(jobs.use, library, name, asked.game, asked.place))


@routes.delete("/event-decks/<name>")
def remove(name: str) -> Response:
    from companion.gamefiles.event_decks import jobs

    jobs.store_of(_library()).remove(name)
    return reply({})


@routes.get("/encounters/<game>/sheet.csv")
def encounter_sheet(game: str) -> Response:
    from companion.gamefiles.event_decks import jobs

    return Response(jobs.encounter_sheet(_library(), game), mimetype="text/csv")


def _library() -> ContentLibrary:
    """It is for the host alone."""
    caller("host")
    return runner().table.library


def _mapping() -> ImportMapping:
    return decode_body(request.args.get("mapping", "").encode(), ImportMapping)


def _filename() -> str:
    return request.args.get("filename", "")[-200:] or "Events"
