"""The catalogue of games: Python folders here, data folders in `shipped/` and the owner's, and plug-ins."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.errors import UserError
from companion.files import read_toml

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from companion.engine.game import AnyGame

ENTRY_POINTS = "companion.games"
GAME_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
DATA_FILES = ("game", "board", "cards", "art")
_HERE = Path(__file__).parent


class Catalogue(Mapping[str, "AnyGame"]):
    """Every game that can be played now. Each is loaded only when it is wanted.

    The owner's games, in DATA/games/NAME/, are read again whenever their files change. One of those, or a
    plug-in, that is broken is not in the mapping: `left_out` says why.
    """

    def __init__(self, data_folder: Path | None = None) -> None:
        self._own_folder = data_folder and data_folder / "games"
        self._modules = sorted(board.parent.name for board in _HERE.glob("*/board.toml"))
        self._shipped = {path.parent.name: path.parent for path in sorted(_HERE.glob("shipped/*/game.toml"))}
        self._loaded: dict[str, tuple[object, AnyGame | str]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process loads only the games that it needs."""
        return Catalogue, (self._own_folder and self._own_folder.parent,)

    def __getitem__(self, game_id: str) -> "AnyGame":
        found = self._find(game_id)
        if found is None or isinstance(found, str):
            raise KeyError(game_id)
        return found

    def __iter__(self) -> Iterator[str]:
        yield from (*self._modules, *self._shipped)
        yield from (name for name in self._added() if not self.is_shipped(name) and name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def is_shipped(self, game_id: str) -> bool:
        return game_id in self._modules or game_id in self._shipped

    def is_reserved(self, game_id: str) -> bool:
        """No game in the data folder can have this name."""
        return self.is_shipped(game_id) or game_id in self._plugins

    def left_out(self) -> dict[str, str]:
        """Why each broken game or plug-in is missing, by its name."""
        problems = {}
        for name in self._added():
            if name in self._plugins and self.is_shipped(name):
                problems[name] = (
                    f'The plug-in "{name}" has the name of a shipped game. Rename its entry point.'
                )
            elif name in self._own() and (self.is_reserved(name) or not GAME_ID.fullmatch(name)):
                problems[name] = (
                    f"{self._own()[name]}: needs a name that no other game has, of up to 40 small letters, "
                    "digits and hyphens. Rename it."
                )
            elif isinstance(found := self._find(name), str):
                problems[name] = found
        return problems

    def from_saved(self, game_id: str, content: Mapping[str, Any]) -> "AnyGame | None":
        """A data game as it was when a saved game began, whatever has become of its files since."""
        if game_id in self._modules:
            return None
        from companion.games.datagame.game import DataGame

        return DataGame.from_saved(game_id, content)

    @cached_property
    def _plugins(self) -> dict[str, "EntryPoint"]:
        from importlib.metadata import entry_points

        return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}

    def _own(self) -> dict[str, Path]:
        folders = self._own_folder.glob("[!.]*/") if self._own_folder else ()
        return {folder.name: folder for folder in sorted(folders)}

    def _added(self) -> list[str]:
        return list(dict.fromkeys([*sorted(self._plugins), *self._own()]))

    def _find(self, game_id: str) -> "AnyGame | str | None":
        """The game, or why it is broken, or None if there is no such game."""
        if game_id in self._modules:
            game: AnyGame = import_module(f"{__name__}.{game_id}").GAME
            return game
        is_plugin = game_id not in self._shipped and game_id in self._plugins
        folder = self._shipped.get(game_id) or (
            self._own().get(game_id) if GAME_ID.fullmatch(game_id) else None
        )
        if not (is_plugin or folder):
            return None
        stamp = [_stamp(folder / f"{name}.toml") for name in DATA_FILES] if folder and not is_plugin else None
        kept = self._loaded.get(game_id)
        if kept is None or kept[0] != stamp:
            loaded = (
                _load_data_game(folder) if folder and not is_plugin else _load_plugin(self._plugins[game_id])
            )
            kept = self._loaded[game_id] = (stamp, loaded)
        return kept[1]


def read_data_files(folder: Path) -> dict[str, Any]:
    """Those of a data game's files that exist, unchecked."""
    paths = {name: folder / f"{name}.toml" for name in DATA_FILES}
    return {name: read_toml(path) for name, path in paths.items() if _stamp(path)}


def _load_data_game(folder: Path) -> "AnyGame | str":
    from companion.games.datagame.loading import checked_game

    try:
        return checked_game(folder.name, read_data_files(folder), folder)
    except UserError as error:
        return str(error)


def _load_plugin(entry: "EntryPoint") -> "AnyGame | str":
    """It is set up once, as printing and the doctor would, so that it cannot fail them later."""
    from companion.content.library import ContentLibrary
    from companion.engine.game import Game
    from companion.engine.selfplay import bot_players

    try:
        game = entry.load()
        if not isinstance(game, Game):
            raise UserError("It must name an instance of companion.engine.game.Game.")
        if game.id != entry.name or not GAME_ID.fullmatch(entry.name):
            raise UserError(
                "Its game's id must be the entry point's name, in small letters, digits and hyphens."
            )
        if lacking := [name for name in ("title", "summary", "state_type") if not hasattr(game, name)]:
            raise UserError(f"Its game has no {lacking[0]}. Give it one.")
        library, seats = ContentLibrary({game.id: game}), game.seats[-1]
        players = bot_players(game, seats, library.seat_settings(game, {}))
        game.board(game.start(library.kit(game, seats), players, ""))
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        return f'The plug-in "{entry.name}" ({entry.value}) is broken. Mend or uninstall it. {cause}'
    return game


def _stamp(path: Path) -> object:
    """Changes whenever the file does. None if there is none."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_ctime_ns
