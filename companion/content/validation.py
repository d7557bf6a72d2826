"""Everything that is wrong with a data folder's boards and corrections, or with one file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion.content.board_editor import BoardEditor
from companion.content.board_export import is_export, parse_board_file, read_file, without_photos
from companion.content.library import BOARD_NAME, SHIPPED
from companion.engine.game import AnyGame
from companion.errors import UserError
from companion.files import parse_toml


class CheckReport(Struct, frozen=True):
    about: str
    problems: list[str]


def inspect_folder(editor: BoardEditor) -> Iterator[CheckReport]:
    library = editor.library
    used = set()
    for game in library.games.values():
        used |= {editor.own_path(game, file) for file in game.forms}
        for board in library.boards(game):
            paths = {file: library.path(game, file, board) for file in game.forms}
            used |= set(paths.values())
            problems = []
            for fault in editor.faults(game, {}, board):
                path = paths[fault.file]
                problems.append(
                    f"{path}: {fault.text.removeprefix(f'{path}: ').removeprefix(f'{path.name}: ')}"
                )
            yield CheckReport(f"{game.id}/{board}", problems)
    for kind in ("boards", "boxes"):
        for path in sorted((editor.folder / kind).rglob("*")):
            if path.suffix.lower() == ".toml" and path not in used and not path.name.startswith("."):
                yield CheckReport(str(path), [f"{path}: is never read. {_fix_for(editor, kind, path)}"])


def inspect_file(editor: BoardEditor, path: Path, game_id: str | None = None) -> CheckReport:
    """An exported board, a board's TOML, or another of a game's files, which is known by its name or keys."""
    name = str(path)
    raw = read_file(path, name)
    values = {} if is_export(raw) or b"\0" in raw[:1000] else parse_toml(raw, name)
    games = [editor.library.game(game_id)] if game_id else list(editor.library.games.values())
    if other := _other_file(games, path, values):
        game, file = other
        files, about = {file: values}, f"the {file} of {game.id}"
    else:
        found = parse_board_file(editor, raw, name)
        game, files = found.game, without_photos(found.files)
        about = f"a {game.id} board with {describe(files['board'])}"
    return CheckReport(about, [f"{name}: {fault.text}" for fault in editor.faults(game, files)])


def describe(plan: dict[str, Any]) -> str:
    spaces, links = (sum(len(sheet.get(key, ())) for sheet in plan["sheets"]) for key in ("spaces", "links"))
    return f"{spaces} spaces and {links} links"


def _other_file(games: list[AnyGame], path: Path, values: dict[str, Any]) -> tuple[AnyGame, str] | None:
    keys = values.keys() - {"version"}
    likeness = {
        (game, file): (len(keys & schema.model_fields.keys()), path.parent.name == game.id, path.stem == file)
        for game in games
        for file, schema in game.forms.items()
    }
    best = max(likeness, key=likeness.__getitem__)
    if not likeness[best][0] and keys:
        raise UserError(f"{path}: is not a board or any game's cards. Check that it is the right file.")
    return best if keys and best[1] != "board" else None


def _fix_for(editor: BoardEditor, kind: str, path: Path) -> str:
    games = editor.library.games
    if path.parent.parent != editor.folder / kind or path.parent.name not in list(games):
        return f"Move it to {kind}/GAME/, where GAME is one of: {', '.join(games)}."
    if kind == "boxes":
        files = [f"{file}.toml" for file in games[path.parent.name].forms if file != "board"]
        return f"Name it one of: {', '.join(files)}." if files else "This game has no cards to correct."
    if path.stem == SHIPPED:
        return "That name is the shipped board's. Rename it."
    ending = "" if not BOARD_NAME.fullmatch(path.stem) else ", ending in .toml"
    return f"Rename it with up to 40 lower-case letters, digits and hyphens{ending}."
