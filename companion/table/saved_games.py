"""The games in the database, as the host sees them."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, Struct, json

from companion.engine.game import AnyGame
from companion.engine.play import Play, Player
from companion.errors import ConflictError, CorruptDataError, NotFoundError
from companion.store.records import SeatScore, Setup
from companion.store.store import DamageFoundError, ReadOnlyStore, Store
from companion.table.referee import HELD_NOTE, Referee
from companion.table.session import saved_state, seat_scores
from companion.table.threads import TableThread, thread_checked

T = TypeVar("T")

MAX_LISTED = 50


class SavedGame(Struct):
    id: int
    game: str
    players: list[str]
    started: float
    options: dict[str, str]
    current: bool = False
    winner: int | None = None
    scores: list[SeatScore] = []
    """Empty if the game cannot be read, or was last saved by the first release, which kept no scores."""


class GameResult(Struct, frozen=True):
    """Who played a game, and who has won it."""

    number: int
    game: str
    players: list[Player]
    winner: int | None


class PlayedGame(Struct, frozen=True):
    number: int
    setup: Setup
    last_save: int
    """The version of its last step, or 0 if that is lost."""
    in_play: bool
    """It is on the table, and has not been won."""


class _AnyState(Struct):
    players: list[Player]


@thread_checked
class SavedGames:
    """`Table.saved_games`. The functions below it read the same games from any thread."""

    def __init__(self, thread: TableThread, referee: Referee) -> None:
        self._thread = thread
        self._referee = referee
        self._store = referee.store

    @property
    def warning(self) -> str:
        """What went wrong with them at the start, if anything did."""
        return self._referee.warning

    @property
    def cannot_save(self) -> bool:
        return self._store.is_failing

    def page(self, before: int | None, limit: int) -> list[SavedGame]:
        """As `read_page`, which is to be preferred, but it mends any damage that it meets."""
        return _page(self._store, before, limit)

    def results(self, before: int | None, limit: int) -> list[GameResult]:
        """Newest first, with no board or deck loaded. A game that cannot be read has no players."""
        found = []
        for number, setup in islice(_kept(self._store, before), limit):
            try:
                step = self._store.last_step(number)
                players, winner = json.decode(step.state, type=_AnyState).players, step.winner
            except (CorruptDataError, DecodeError):
                players, winner = [], None
            found.append(GameResult(number, setup.game, players, winner))
        return found

    def exists(self, number: int) -> bool:
        return self._store.setup(number) is not None

    def hold_cleared(self) -> None:
        """From now on, a game of people that would be thrown away is `held` for the caller to `discard`."""
        self._referee.holds_cleared = True

    def held(self) -> list[int]:
        running = self._store.note("sitting", int, 0)
        return [n for n in self._store.note(HELD_NOTE, list[int], []) if n != running and self.exists(n)]

    def discard(self, number: int) -> None:
        """Deletes a held game, or the notes that are left of one. No screen needs to hear of it."""
        with self._store.transaction():
            self._store.drop_session(number)
            self._store.set_note(HELD_NOTE, self.held())

    def delete(self, number: int) -> None:
        if self._referee.session and self._referee.session.number == number:
            raise ConflictError("That game is on the table. Start or resume another, then delete it.")
        if not self.exists(number):
            raise NotFoundError(f"There is no saved game {number}. Reload the list.")
        # This also notes the version, which must not fall if the game holds the newest step.
        with self._referee.changing_notes():
            self._store.drop_session(number)
            if self._store.note("sitting", int, 0) == number:
                self._store.set_note("sitting", 0)


def read_page(folder: Path, before: int | None, limit: int) -> list[SavedGame] | None:
    """The newest games with ids below `before`, for any thread. None if the database needs mending."""
    try:
        with closing(ReadOnlyStore(folder)) as store:
            return _page(store, before, limit)
    except DamageFoundError:
        return None


def read_played(folder: Path) -> list[PlayedGame]:
    """Every game on the disk but a demonstration, newest first. For any thread."""
    with _reading(folder) as store:
        running, played = store.note("sitting", int, 0), []
        for number, setup in _every_game(store, None):
            if setup.keep or setup.people:
                try:
                    step = store.last_step(number)
                    played.append(
                        PlayedGame(number, setup, step.version, number == running and step.winner is None)
                    )
                except (CorruptDataError, DamageFoundError):
                    played.append(PlayedGame(number, setup, 0, in_play=False))
        return played


def read_game_notes(folder: Path, name: str, kind: type[T]) -> dict[int, T]:
    """As `Notes.of_games`, for any thread."""
    with _reading(folder) as store:
        return store.game_notes(name, kind)


@contextmanager
def _reading(folder: Path) -> Iterator[Store]:
    try:
        with closing(ReadOnlyStore(folder)) as store:
            yield store
    except DamageFoundError:
        raise CorruptDataError(
            "The saved games are damaged. To mend them, open their list on the host's Game page."
        ) from None


def work_out_scores(
    folder: Path, games: Mapping[str, AnyGame], numbers: list[int]
) -> dict[int, list[SeatScore]]:
    """For games saved with no scores. It loads their boards and decks, so it is for a worker process."""
    found: dict[int, list[SeatScore]] = {number: [] for number in numbers}
    with closing(ReadOnlyStore(folder)) as store:
        for number in numbers:
            # A game that no longer opens is still listed, so that it can be deleted.
            with suppress(Exception):
                setup, content = store.session(number)
                game = games[setup.game]
                kit = game.prepare(content, setup.options, len(setup.players))
                play = Play(kit, saved_state(game, store.last_step(number)))
                found[number] = list(seat_scores(play.state.players, game.scores(play)))
    return found


def _page(store: Store, before: int | None, limit: int) -> list[SavedGame]:
    return [_summary(store, number, setup) for number, setup in islice(_kept(store, before), limit)]


def _summary(store: Store, number: int, setup: Setup) -> SavedGame:
    saved = SavedGame(number, setup.game, setup.players, setup.started, setup.options)
    with suppress(CorruptDataError):
        step = store.last_step(number)
        saved.winner, saved.scores = step.winner, list(step.scores)
    return saved


def _kept(store: Store, before: int | None) -> Iterator[tuple[int, Setup]]:
    return ((number, setup) for number, setup in _every_game(store, before) if setup.keep)


def _every_game(store: Store, before: int | None) -> Iterator[tuple[int, Setup]]:
    while batch := store.sessions(MAX_LISTED, before):
        yield from batch
        before = batch[-1][0]
