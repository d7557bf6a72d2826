"""The host's question decks. Files are read and written in a process of their own."""

from typing import TYPE_CHECKING, Literal

from flask import Blueprint, Response, request, send_file

from companion.content.decks import limits
from companion.content.decks.edits import Edit
from companion.content.decks.importers.mapping import ImportMapping
from companion.content.media_store import TYPES as MEDIA_TYPES
from companion.content.media_store import is_shown_in
from companion.errors import NotFoundError
from companion.server.auth import caller
from companion.server.jobs import run_heavy_job, uploaded_file, uploaded_files
from companion.server.route_helpers import body, decode_body, reply, runner

if TYPE_CHECKING:
    from companion.content.decks.library import DeckLibrary

routes = Blueprint("decks", __name__)

TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "zip": "application/zip",
}


@routes.get("/api/decks")
def decks() -> Response:
    library = _library()
    has_media = bool(library.media.folders())
    return reply({"decks": library.summaries(), "largest_file": limits.MAX_FILE_BYTES, "media": has_media})


@routes.post("/api/upload/decks/preview")
def preview() -> Response:
    from companion.content.decks import uploads

    library = _library()
    with uploaded_files(_filename(), limits.MAX_ATTACHMENTS) as files:
        return reply(run_heavy_job(uploads.preview, library, files, *_corrections()))


@routes.post("/api/upload/decks")
def save() -> Response:
    from companion.content.decks import uploads

    library = _library()
    title, replacing = request.args.get("title", ""), request.args.get("replace", "")
    with uploaded_files(_filename(), limits.MAX_ATTACHMENTS) as files:
        return reply(run_heavy_job(uploads.save, library, files, *_corrections(), title, replacing), 201)


@routes.get("/api/decks/<name>/export.<any(xlsx, csv, zip):ending>")
def export(name: str, ending: Literal["xlsx", "csv", "zip"]) -> Response:
    from companion.content.decks import uploads

    return Response(run_heavy_job(uploads.export_deck, _library(), name, ending), mimetype=TYPES[ending])


@routes.delete("/api/decks/<name>")
def remove(name: str) -> Response:
    _library().remove(name)
    return reply({})


@routes.get("/api/decks/<name>/questions")
def search(name: str) -> Response:
    from companion.content.decks import editor

    query, start = request.args.get("search", ""), max(0, request.args.get("start", 0, int))
    return reply(run_heavy_job(editor.search, _library(), name, query, start))


@routes.post("/api/decks/<name>/edits")
def edit(name: str) -> Response:
    from companion.content.decks import editor

    return reply(run_heavy_job(editor.apply_edit, _library(), name, body(Edit)))


@routes.post("/api/decks/<name>/copy")
def copy(name: str) -> Response:
    from companion.content.decks import editor

    return reply(run_heavy_job(editor.copy_deck, _library(), name), 201)


@routes.post("/api/upload/media")
def add_media() -> Response:
    from companion.content.decks import uploads

    library, kind = _library(), "sound" if request.args.get("kind") == "sound" else "picture"
    with uploaded_file() as path:
        return reply({"name": run_heavy_job(uploads.keep_media, library, path, _filename(), kind)}, 201)


@routes.post("/api/media/tidy")
def tidy_media() -> Response:
    from companion.store.unused_media import delete_unused_media

    caller("host")
    return reply(run_heavy_job(delete_unused_media, runner().table.data_folder))


@routes.get("/api/media/<name>")
def media(name: str) -> Response:
    """Only while the caller's view shows it. The host, who corrects the cards, may fetch any."""
    table = runner().table
    viewer = caller(snapshot=(snapshot := table.snapshot))
    allowed = viewer.role == "host" or is_shown_in(snapshot.view(viewer), name)
    if not (path := allowed and table.library.decks.media.path(name)):
        raise NotFoundError("No card on the table has that picture or sound.")
    response = send_file(path.resolve(), MEDIA_TYPES[path.suffix[1:]])
    response.headers["Cache-Control"] = "no-store"
    return response


def _library() -> "DeckLibrary":
    """It is for the host alone."""
    caller("host")
    return runner().table.library.decks


def _corrections() -> tuple[ImportMapping, dict[str, list[str]]]:
    mapping, symbols = (request.args.get(name, "").encode() for name in ("mapping", "symbols"))
    return decode_body(mapping, ImportMapping), decode_body(symbols, dict[str, list[str]])


def _filename() -> str:
    return request.args.get("filename", "")[-200:] or "Questions"
