"""A board as one file that another table can import: JSON with its photos and its owner's corrections."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct, json, structs

from companion.content.board_editor import BoardEditor, SaveResult, photos_of
from companion.content.images import PHOTO_PIXELS, normalise_image
from companion.content.library import SHIPPED
from companion.engine.game import AnyGame
from companion.engine.plan import Plan
from companion.errors import UserError
from companion.files import MAX_TOML_BYTES, decode_text, parse_toml
from companion.schemas import validate

FORMAT = "tabletop-companion-board"
VERSION = 1
MAX_EXPORT_BYTES = 32 * 1024 * 1024
MAX_FAULTS_SHOWN = 10


class ExportHeader(Struct):
    """What every version of the format starts with."""

    format: str = ""
    version: int = 0


class BoardExport(ExportHeader, kw_only=True, forbid_unknown_fields=True):
    files: Raw
    """Decoded only once its size is known."""
    photos: dict[str, bytes] = {}


class ImportedBoard(Struct):
    game: AnyGame
    files: dict[str, Any]
    photos: dict[str, bytes]


def export_board(editor: BoardEditor, game: AnyGame, board: str) -> bytes:
    own = [file for file in game.forms if file == "board" or editor.own_path(game, file).exists()]
    files = {file: editor.read(game, file, board) for file in own}
    photos = {name: editor.photos.read(name) for name in photos_of(files["board"])}
    return json.encode(BoardExport(FORMAT, VERSION, files=Raw(json.encode(files)), photos=photos))


def read_file(path: Path, name: str) -> bytes:
    """Its text in UTF-8, however it was saved."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_EXPORT_BYTES + 1)
    except OSError as error:
        raise UserError(f"{name}: cannot be read ({error.strerror}). Check the name.") from None
    if len(raw) > MAX_EXPORT_BYTES:
        raise UserError(f"{name}: larger than the limit of 32 MB. Check that it is the right file.")
    try:
        return decode_text(raw)[0].encode()
    except UnicodeError:
        raise _not_a_board(name) from None


def is_export(raw: bytes) -> bool:
    return raw[:1000].lstrip().startswith(b"{")


def parse_board_file(editor: BoardEditor, raw: bytes, name: str) -> ImportedBoard:
    """An exported file or a bare board.toml. Its photos are developed anew, which checks and strips them."""
    if b"\0" in raw[:1000] or not raw.strip():
        raise _not_a_board(name)
    files, photos = _decode_export(raw, name) if is_export(raw) else ({"board": parse_toml(raw, name)}, {})
    if not isinstance(files.get("board"), dict) or not files["board"].keys() & {"game", "sheets"}:
        raise _not_a_board(name)
    plan = validate(Plan, files["board"], name)
    try:
        game = editor.library.game(plan.game)
        for file in files:
            editor.own_path(game, file)
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
    normalised = {}
    for photo in photos_of(files["board"]):
        if photo in photos:
            normalised[photo] = normalise_image(photos[photo], PHOTO_PIXELS, f"{name}: the photo {photo}")
        elif not editor.photos.photo(photo):
            raise UserError(
                f"{name}: the photo {photo} is missing. Export the board again from its own table."
            )
    return ImportedBoard(game, files, normalised)


def without_photos(files: dict[str, Any]) -> dict[str, Any]:
    if "board" not in files:
        return files
    sheets = [sheet | {"photo": ""} for sheet in files["board"]["sheets"]]
    return files | {"board": files["board"] | {"sheets": sheets}}


def import_board(editor: BoardEditor, path: Path, name: str, *, corrections: bool = False) -> SaveResult:
    """Add the board under a free name. This table's own corrections are replaced only if that is asked."""
    found = parse_board_file(editor, read_file(path, name), name)
    files = found.files if corrections else {"board": found.files["board"]}
    left_out = ", ".join(file for file in found.files if file not in files)
    if len(files) > 1 and files["board"] == editor.read(found.game, "board"):
        # It is the shipped board, which this table has already.
        files = {file: values for file, values in files.items() if file != "board"}
    notes = [f"The file also holds corrected {left_out}, which you did not ask to take."] if left_out else []
    problems = [fault.text for fault in editor.faults(found.game, without_photos(files))]
    if not problems:
        names = {old: editor.photos.add_photo(jpeg) for old, jpeg in found.photos.items()}
        for sheet in found.files["board"]["sheets"]:
            if sheet.get("photo") in names:
                sheet["photo"] = names[sheet["photo"]]
        result = editor.save(found.game, files, SHIPPED)
        if result.saved:
            return structs.replace(result, notes=[*notes, *result.notes])
        problems = [result.trial.problem] if result.trial else [fault.text for fault in result.faults]
    raise UserError(
        "\n".join([f"{name}: cannot be played, so it was left out.", *problems[:MAX_FAULTS_SHOWN], *notes])
    )


def _decode_export(raw: bytes, name: str) -> tuple[dict[str, Any], dict[str, bytes]]:
    try:
        header = json.decode(raw, type=ExportHeader)
        if header.format != FORMAT:
            raise _not_a_board(name)
        if header.version != VERSION:
            raise UserError(
                f"{name}: is version {header.version} of the format, and this table reads version {VERSION}. "
                "Upgrade the companion."
            )
        export = json.decode(raw, type=BoardExport)
        if len(export.files) > 2 * MAX_TOML_BYTES:
            raise UserError(
                f"{name}: its board and cards are over the limit of 4 MB. Export a smaller board."
            )
        return json.decode(export.files, type=dict[str, Any]), export.photos
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise UserError(f"{name}: is damaged or cut short ({str(error)[:120]}). Export it again.") from None


def _not_a_board(name: str) -> UserError:
    return UserError(f"{name}: is not a board. Pick a file made by Export, or a board's TOML file.")
