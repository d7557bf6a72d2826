"""The host's question decks. Files are read and written in a process of their own."""

from typing import TYPE_CHECKING, Literal

from flask import Blueprint, Response, request

from companion.content.decks import limits
from companion.server.auth import caller, reply, runner
from companion.server.jobs import run_heavy_job, uploaded_file

if TYPE_CHECKING:
    from companion.content.decks.library import DeckLibrary

routes = Blueprint("decks", __name__)

TYPES = {"xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "csv": "text/csv"}


@routes.get("/api/decks")
def decks() -> Response:
    return reply({"decks": _library().summaries(), "largest_file": limits.MAX_FILE_BYTES})


@routes.post("/api/upload/decks/preview")
def preview() -> Response:
    from companion.content.decks import uploads

    caller("host")
    with uploaded_file() as path:
        return reply(run_heavy_job(uploads.preview, path, _filename()))


@routes.post("/api/upload/decks")
def save() -> Response:
    from companion.content.decks import uploads

    library = _library()
    title, replacing = request.args.get("title", ""), request.args.get("replace", "")
    with uploaded_file() as path:
        return reply(run_heavy_job(uploads.save, library, path, _filename(), title, replacing), 201)


@routes.get("/api/decks/<name>/export.<any(xlsx, csv):ending>")
def export(name: str, ending: Literal["xlsx", "csv"]) -> Response:
    from companion.content.decks import uploads

    return Response(run_heavy_job(uploads.export_deck, _library(), name, ending), mimetype=TYPES[ending])


@routes.delete("/api/decks/<name>")
def remove(name: str) -> Response:
    _library().remove(name)
    return reply({})


def _library() -> "DeckLibrary":
    """It is for the host alone."""
    caller("host")
    return runner().table.library.decks


def _filename() -> str:
    return request.args.get("filename", "")[-200:] or "Questions"
