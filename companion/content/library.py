"""Finding a game's files, and checking them before anything is played."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

import msgspec

from companion.content.decks.excerpts import Sample
from companion.engine.settings import Setting, settled
from companion.errors import UserError
from companion.files import parse_toml, read_toml, write_safely

if TYPE_CHECKING:
    from companion.content.decks.library import DeckLibrary
    from companion.engine.game import AnyGame, Content
    from companion.engine.plan import Fault

SHIPPED = "standard"
BOARD_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
# A deck whose file is no larger than this, about 1,200 questions, is dealt whole.
MAX_DEALT_BYTES = 256 * 1024
# Of a larger one a game takes about 600 questions, or half as many if it has other decks too.
SAMPLE_BYTES = 128 * 1024
MAX_PRINTED_BYTES = 1024 * 1024


class History(Protocol):
    """What the table remembers of questions."""

    def seen(self, among: Collection[str] | None = None) -> Mapping[str, int]: ...

    def retired(self) -> Collection[str]: ...


@runtime_checkable
class GameSource(Protocol):
    """What the catalogue offers beyond a plain mapping of games."""

    def left_out(self) -> Mapping[str, str]: ...

    def from_saved(self, game_id: str, content: "Content") -> "AnyGame | None": ...


class ContentLibrary:
    """The owner's boards are DATA/boards/GAME/NAME.toml, and corrected cards DATA/boxes/GAME/FILE.toml.

    With no data folder it holds only what is shipped.
    """

    def __init__(self, games: Mapping[str, "AnyGame"], folder: Path | None = None) -> None:
        self.games = games
        self.folder = folder
        # Parsing and checking take a small Pi seconds, so what has passed is kept, as JSON.
        self._checked: dict[str, tuple[object, bytes]] = {}
        self._shipped_decks: dict[str, bytes] = {}

    def game(self, game_id: str) -> "AnyGame":
        if game := self.games.get(game_id):
            return game
        if why := self.left_out().get(game_id):
            raise UserError(f'The game "{game_id[:40]}" cannot be played.\n{why}')
        raise UserError(f'There is no game "{game_id[:40]}". The games are: {", ".join(self.games)}.')

    def saved_game(self, game_id: str, content: "Content") -> "AnyGame":
        """The rules of a saved game, which `content` itself holds if the game is made of data."""
        rebuilt = self.games.from_saved(game_id, content) if isinstance(self.games, GameSource) else None
        return rebuilt or self.game(game_id)

    def left_out(self) -> Mapping[str, str]:
        """Why each broken game or plug-in is missing, by its name."""
        return self.games.left_out() if isinstance(self.games, GameSource) else {}

    def boards(self, game: "AnyGame") -> list[str]:
        own = (self.folder / "boards" / game.id).glob("*.toml") if self.folder else ()
        return [SHIPPED, *sorted({path.stem for path in own if BOARD_NAME.fullmatch(path.stem)} - {SHIPPED})]

    def board_titles(self, game: "AnyGame") -> dict[str, str]:
        titles: dict[str, str] = {}
        for name in self.boards(game):
            title = "" if name == SHIPPED else _title(self.path(game, "board", name))
            usable = title and title not in titles.values()
            titles[name] = title if usable else name.replace("-", " ").capitalize()
        return titles

    def retire_name(self, game_id: str, board: str) -> None:
        """If that board is gone, no new one gets its name. Mappings and saved games still know it by it."""
        if game_id in list(self.games) and BOARD_NAME.fullmatch(board):
            marker = self._marker(game_id, board)
            if not marker.exists() and not marker.with_suffix(".toml").exists():
                # A full disk must stop neither a start nor a deletion.
                with suppress(UserError):
                    write_safely(marker, b"")

    def is_retired(self, game_id: str, board: str) -> bool:
        return self._marker(game_id, board).exists()

    def _marker(self, game_id: str, board: str) -> Path:
        assert self.folder, "boards are kept in a data folder"
        return self.folder / "boards" / game_id / f"{board}.deleted"

    def shipped_path(self, game: "AnyGame", file: str) -> Path:
        return game.folder / f"{file}.toml"

    def path(self, game: "AnyGame", file: str, board: str = SHIPPED) -> Path:
        if self.folder and file == "board" and board != SHIPPED:
            if board not in self.boards(game):
                raise UserError(
                    f'There is no board "{board[:40]}". Pick from: {", ".join(self.boards(game))}.'
                )
            return self.folder / "boards" / game.id / f"{board}.toml"
        if (
            self.folder
            and file != "board"
            and (own := self.folder / "boxes" / game.id / f"{file}.toml").exists()
        ):
            return own
        return self.shipped_path(game, file)

    def files(self, game: "AnyGame", board: str = SHIPPED) -> dict[str, Any]:
        """Every file of the game, checked."""
        paths = {file: self.path(game, file, board) for file in game.forms}
        stamps = [game, *map(_stamp, paths.values())]
        if (kept := self._checked.get(game.id)) and kept[0] == stamps:
            return msgspec.json.decode(kept[1], type=dict[str, Any])
        files = {file: read_toml(path) for file, path in paths.items()}
        if faults := faults_in(game, files, {file: str(path) for file, path in paths.items()}):
            raise UserError("\n".join(f"{paths[fault.file]}: {fault.text}" for fault in faults[:20]))
        self._checked[game.id] = (stamps, msgspec.json.encode(files))
        return files

    def deck(self, name: str, max_bytes: int | None = None, sample: Sample | None = None) -> Any:
        """As plain values."""
        from companion.content.decks.library import SHIPPED as SHIPPED_DECKS

        if name not in SHIPPED_DECKS:
            return msgspec.to_builtins(self.decks.load(name, max_bytes, sample))
        if name not in self._shipped_decks:
            self._shipped_decks[name] = msgspec.json.encode(self.decks.load(name))
        return msgspec.json.decode(self._shipped_decks[name])

    def settings(self, game: "AnyGame") -> list[Setting]:
        return [Setting("board", "Board", self.board_titles(game)), *game.settings(GameSupplies(self))]

    def options(self, game: "AnyGame", given: Mapping[str, object]) -> dict[str, str]:
        return settled([setting for setting in self.settings(game) if not setting.per_seat], given)

    def seat_settings(self, game: "AnyGame", given: Mapping[str, object]) -> dict[str, str]:
        return settled([setting for setting in self.settings(game) if setting.per_seat], given)

    def content(
        self, game: "AnyGame", options: Mapping[str, str], supplies: "GameSupplies"
    ) -> dict[str, Any]:
        return self.files(game, options["board"]) | game.gather(supplies, options)

    def kit(
        self,
        game: "AnyGame",
        seats: int,
        given: Mapping[str, object] | None = None,
        *,
        whole_decks: bool = False,
    ) -> Any:
        """A kit for games that are not saved: self-play, printing and tests."""
        check_seats(game, seats)
        options = self.options(game, given or {})
        content = self.content(game, options, GameSupplies(self, whole_decks=whole_decks))
        return game.prepare(content, options, seats)

    @property
    def decks(self) -> "DeckLibrary":
        from companion.content.decks.library import DeckLibrary

        return DeckLibrary(self.folder)


class GameSupplies:
    """The `Supplies` that a game is offered. `seed` picks the sample of each large deck."""

    def __init__(
        self,
        library: ContentLibrary,
        history: History | None = None,
        seed: str = "",
        *,
        whole_decks: bool = False,
    ) -> None:
        self._library = library
        self._history = history
        self._seed = seed
        self._whole_decks = whole_decks

    def deck_names(self) -> Mapping[str, str]:
        return self._library.decks.names()

    def deck(self, name: str, *, printed: bool = False, among_others: bool = False) -> Any:
        if self._whole_decks:
            return self._library.deck(name)
        if printed:
            return self._library.deck(name, MAX_PRINTED_BYTES)
        size = SAMPLE_BYTES // 2 if among_others else SAMPLE_BYTES
        return self._library.deck(name, MAX_DEALT_BYTES, Sample(f"{self._seed}/{name}", size))

    def seen(self, among: Collection[str] | None = None) -> Mapping[str, int]:
        return self._history.seen(among) if self._history else {}

    def retired(self) -> Sequence[str]:
        return sorted(self._history.retired()) if self._history else []


def _stamp(path: Path) -> object:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return path, status.st_ino, status.st_size, status.st_ctime_ns


def _title(board: Path) -> str:
    """From the head of the file alone, so that listing many large boards stays quick."""
    try:
        with board.open("rb") as file:
            return str(parse_toml(file.read(2000).partition(b"\n[[")[0], board.name).get("name", ""))[:60]
    except (OSError, UserError):
        return ""


def check_seats(game: "AnyGame", seats: int) -> None:
    if seats not in game.seats:
        raise UserError(f"{game.title} is for {game.seats[0]} to {game.seats[-1]} players, not {seats}.")


def faults_in(game: "AnyGame", files: "Content", names: Mapping[str, str] | None = None) -> list["Fault"]:
    """Why the files cannot be played. One that does not even fit its form raises UserError."""
    from companion.engine.plan import Fault, Plan, drawing_faults
    from companion.schemas import validate

    filled = {
        file: validate(schema, files[file], (names or {}).get(file, file))
        for file, schema in game.forms.items()
    }
    plan = filled["board"]
    assert isinstance(plan, Plan)
    if plan.game != game.id:
        return [Fault(f'game: this is a board for "{plan.game}". Use it with that game.')]
    return list(drawing_faults(plan, game.legend)) or list(game.faults(files))
