"""The board editor's routes. None of this work is done on the table's thread."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from flask import Blueprint, Response, abort, request, send_file
from msgspec import Meta, Struct

from companion.content.library import SHIPPED
from companion.content.photo_store import PhotoStore
from companion.errors import UserError
from companion.server.auth import body, caller, reply, runner
from companion.server.jobs import run_heavy_job, uploaded_file

if TYPE_CHECKING:
    from companion.content.board_editor import BoardEditor
    from companion.engine.game import AnyGame

routes = Blueprint("boards", __name__)

MAX_DRAFT_BYTES = 3 * 1024 * 1024
A_YEAR = 365 * 24 * 3600

# A corner may lie outside the picture, as those of the rectangle around a triangular tile do.
Share = Annotated[float, Meta(ge=-3, le=4)]
Length = Annotated[float, Meta(ge=20, le=3000)]


class Straightening(Struct, forbid_unknown_fields=True):
    snapshot: str
    corners: Annotated[list[tuple[Share, Share]], Meta(min_length=4, max_length=4)]
    width: Length
    height: Length


class Draft(Struct, forbid_unknown_fields=True):
    files: Annotated[dict[str, dict[str, Any]], Meta(min_length=1)]
    board: str = SHIPPED
    unproven: bool = False


@routes.get("/api/photos/<name>")
def photo(name: str) -> Response:
    caller()
    folder = runner().table.referee.library.folder
    path = PhotoStore(folder).photo(name) if folder else None
    if not path:
        abort(404, "There is no such photo.")
    return send_file(path.absolute(), "image/jpeg", max_age=A_YEAR)


@routes.post("/api/upload/snapshots")
def add_snapshot() -> Response:
    from companion.content.images import develop

    album = _workshop().album
    with uploaded_file() as path:
        return reply({"snapshot": album.add_snapshot(run_heavy_job(develop, path))}, 201)


@routes.get("/api/snapshots/<name>")
def snapshot(name: str) -> Response:
    return Response(_snapshot(_workshop().album, name).read_bytes(), mimetype="image/jpeg")


@routes.post("/api/photos")
def add_photo() -> Response:
    from companion.content.images import straighten

    album, wanted = _workshop().album, body(Straightening)
    jpeg = run_heavy_job(
        straighten, _snapshot(album, wanted.snapshot), wanted.corners, wanted.width, wanted.height
    )
    return reply({"photo": album.add_photo(jpeg)}, 201)


@routes.get("/api/boards")
def boards() -> Response:
    editor = _workshop()
    return reply([_described(editor, game) for game in editor.library.games.values()])


@routes.get("/api/boards/<game_id>/<board>")
def plan(game_id: str, board: str) -> Response:
    editor = _workshop()
    return reply(editor.read(editor.library.game(game_id), "board", board))


@routes.delete("/api/boards/<game_id>/<board>")
def delete_board(game_id: str, board: str) -> Response:
    editor = _workshop()
    editor.remove(editor.library.game(game_id), "board", board)
    return reply({})


@routes.get("/api/boards/<game_id>/<board>/export")
def export(game_id: str, board: str) -> Response:
    from companion.content.board_export import pack

    editor = _workshop()
    return reply(run_heavy_job(pack, editor, editor.library.game(game_id), board))


@routes.post("/api/upload/boards")
def import_board() -> Response:
    from companion.content.board_export import take_in

    editor = _workshop()
    name, corrections = request.args.get("name", "The file")[:80], request.args.get("corrections") == "yes"
    with uploaded_file() as path:
        return reply(run_heavy_job(take_in, editor, path, name, corrections=corrections), 201)


@routes.post("/api/upload/boards/<game_id>/check")
def check(game_id: str) -> Response:
    editor, draft = _workshop(), _draft()
    return reply({"faults": editor.faults(editor.library.game(game_id), draft.files, draft.board)})


@routes.post("/api/upload/boards/<game_id>/save")
def save(game_id: str) -> Response:
    editor, draft = _workshop(), _draft()
    game = editor.library.game(game_id)
    return reply(run_heavy_job(editor.save, game, draft.files, draft.board, unproven=draft.unproven))


@routes.get("/api/boxes/<game_id>/<file>")
def box_file(game_id: str, file: str) -> Response:
    editor = _workshop()
    game = editor.library.game(game_id)
    values = editor.read(game, file)
    return reply({"schema": game.forms[file].model_json_schema(), "values": values})


@routes.delete("/api/boxes/<game_id>/<file>")
def back_to_shipped(game_id: str, file: str) -> Response:
    editor = _workshop()
    game = editor.library.game(game_id)
    editor.remove(game, file)
    return reply({"notes": list(editor.unplayable(game))})


def _workshop() -> "BoardEditor":
    """It is for the host alone."""
    caller("host")
    from companion.content.board_editor import BoardEditor

    return BoardEditor(runner().table.referee.library)


def _described(editor: "BoardEditor", game: "AnyGame") -> dict[str, object]:
    return {
        "id": game.id,
        "title": game.title,
        "legend": game.legend,
        "boards": [
            {"name": name, "title": title} for name, title in editor.library.board_titles(game).items()
        ],
        "box": [
            {
                "file": file,
                "holds": [name for name in form.model_fields if name != "version"],
                "corrected": editor.own_path(game, file).exists(),
            }
            for file, form in game.forms.items()
            if file != "board"
        ],
    }


def _draft() -> Draft:
    if (request.content_length or 0) > MAX_DRAFT_BYTES:
        abort(413, "That board is larger than the limit of 3 MB. Remove some spaces.")
    return body(Draft)


def _snapshot(album: PhotoStore, name: str) -> Path:
    if path := album.snapshot(name):
        return path
    raise UserError("That picture is no longer kept. Choose the photo again.")
