"""The board editor's routes. None of this work is done on the table's thread."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from flask import Blueprint, Response, abort, request, send_file
from msgspec import Meta, Struct

from companion.content.library import SHIPPED
from companion.content.photo_store import PhotoStore
from companion.errors import UserError
from companion.server.auth import caller
from companion.server.jobs import run_heavy_job, uploaded_file
from companion.server.route_helpers import body, reply, runner

if TYPE_CHECKING:
    from companion.content.board_editor import BoardEditor

routes = Blueprint("boards", __name__)

MAX_EDIT_BYTES = 3 * 1024 * 1024
A_YEAR = 365 * 24 * 3600

# A corner may lie outside the picture, as those of the rectangle around a triangular tile do.
Share = Annotated[float, Meta(ge=-3, le=4)]
Length = Annotated[float, Meta(ge=20, le=3000)]


class StraightenRequest(Struct, forbid_unknown_fields=True):
    snapshot: str
    corners: Annotated[list[tuple[Share, Share]], Meta(min_length=4, max_length=4)]
    width: Length
    height: Length


class EditRequest(Struct, forbid_unknown_fields=True):
    files: Annotated[dict[str, dict[str, Any]], Meta(min_length=1)]
    board: str = SHIPPED
    unproven: bool = False
    revisions: dict[str, str] = {}


@routes.get("/api/photos/<name>")
def photo(name: str) -> Response:
    caller()
    folder = runner().table.library.folder
    path = PhotoStore(folder).photo(name) if folder else None
    if not path:
        abort(404, "There is no such photo.")
    return send_file(path.absolute(), "image/jpeg", max_age=A_YEAR)


@routes.post("/api/upload/snapshots")
def add_snapshot() -> Response:
    from companion.content.corners import snapshot_with_corners

    photos = _editor().photos
    with uploaded_file() as path:
        jpeg, corners = run_heavy_job(snapshot_with_corners, path)
    return reply({"snapshot": photos.add_snapshot(jpeg), "corners": corners}, 201)


@routes.get("/api/snapshots/<name>")
def snapshot(name: str) -> Response:
    return Response(_snapshot(_editor().photos, name).read_bytes(), mimetype="image/jpeg")


@routes.post("/api/photos")
def add_photo() -> Response:
    from companion.content.images import straighten

    photos, wanted = _editor().photos, body(StraightenRequest)
    jpeg = run_heavy_job(
        straighten, _snapshot(photos, wanted.snapshot), wanted.corners, wanted.width, wanted.height
    )
    return reply({"photo": photos.add_photo(jpeg)}, 201)


@routes.get("/api/boards")
def boards() -> Response:
    editor = _editor()
    return reply([editor.summary(game) for game in editor.library.games.values()])


@routes.get("/api/boards/<game_id>/<board>")
def plan(game_id: str, board: str) -> Response:
    editor = _editor()
    game = editor.library.game(game_id)
    revision = editor.revision(game, "board", board)
    return _with_etag(reply(editor.read(game, "board", board)), revision)


@routes.delete("/api/boards/<game_id>/<board>")
def delete_board(game_id: str, board: str) -> Response:
    editor = _editor()
    editor.remove(editor.library.game(game_id), "board", board)
    return reply({})


@routes.get("/api/boards/<game_id>/<board>/export")
def export(game_id: str, board: str) -> Response:
    from companion.content.board_export import export_board

    editor = _editor()
    return reply(run_heavy_job(export_board, editor, editor.library.game(game_id), board))


@routes.post("/api/upload/boards")
def add_imported_board() -> Response:
    from companion.content.board_export import import_board

    editor = _editor()
    name, corrections = request.args.get("name", "The file")[:80], request.args.get("corrections") == "yes"
    with uploaded_file() as path:
        return reply(run_heavy_job(import_board, editor, path, name, corrections=corrections), 201)


@routes.post("/api/upload/boards/<game_id>/check")
def check(game_id: str) -> Response:
    editor, edit = _editor(), _edit_request()
    return reply({"faults": editor.faults(editor.library.game(game_id), edit.files, edit.board)})


@routes.post("/api/upload/boards/<game_id>/save")
def save(game_id: str) -> Response:
    editor, edit = _editor(), _edit_request()
    game = editor.library.game(game_id)
    return reply(
        run_heavy_job(
            editor.save, game, edit.files, edit.board, unproven=edit.unproven, revisions=edit.revisions
        )
    )


@routes.get("/api/boxes/<game_id>/<file>")
def box_file(game_id: str, file: str) -> Response:
    editor = _editor()
    game = editor.library.game(game_id)
    revision, values = editor.revision(game, file), editor.read(game, file)
    return _with_etag(reply({"schema": game.forms[file].model_json_schema(), "values": values}), revision)


@routes.delete("/api/boxes/<game_id>/<file>")
def back_to_shipped(game_id: str, file: str) -> Response:
    editor = _editor()
    game = editor.library.game(game_id)
    editor.remove(game, file)
    return reply({"notes": list(editor.unplayable(game))})


def _editor() -> "BoardEditor":
    """It is for the host alone."""
    caller("host")
    from companion.content.board_editor import BoardEditor

    return BoardEditor(runner().table.library)


def _with_etag(response: Response, revision: str) -> Response:
    response.set_etag(revision)
    return response


def _edit_request() -> EditRequest:
    if (request.content_length or 0) > MAX_EDIT_BYTES:
        abort(413, "That board is larger than the limit of 3 MB. Remove some spaces.")
    return body(EditRequest)


def _snapshot(photos: PhotoStore, name: str) -> Path:
    if path := photos.snapshot(name):
        return path
    raise UserError("That picture is no longer kept. Choose the photo again.")
