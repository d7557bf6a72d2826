"""Each name's record of games finished and won. It is kept apart from the games, and outlasts them."""

from collections.abc import Callable, Collection

from msgspec import Struct

from companion.engine.play import Player
from companion.features.ending.views import NameRecord, Tally
from companion.table import GameResult, Notes, bot_name, name_key

NOTE = "records"
VERSION = 1
MAX_NAMES = 2000


class StoredName(Struct, frozen=True, array_like=True):
    name: str
    games: dict[str, Tally]


class CountedGame(Struct, frozen=True, array_like=True):
    """What one game added, so that an undone win can be taken off again."""

    game: str
    winner: int
    keys: tuple[str | None, ...]
    """Each seat's name as `name_key` gives it, or None once the host has removed it."""
    counted: tuple[int, ...]


class RecordBook(Struct, frozen=True):
    version: int = VERSION
    names: dict[str, StoredName] = {}
    """By `name_key`, the one that played longest ago first."""
    games: dict[int, CountedGame] = {}
    complete: bool = False
    """The games that were saved before records were kept have been counted."""


class Records:
    """For the table's thread. Each change is saved before it shows."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        notes.refuse_newer(NOTE, VERSION, "players' records")
        self._book = notes.get(NOTE, RecordBook, RecordBook())
        self.complete = self._book.complete

    def follow(self, results: Collection[GameResult], counts: Callable[[int], bool] = lambda _: True) -> None:
        """Counts each win once, for the people who held the seats when it was first seen."""
        names, games = self._book.names, self._book.games
        changed = [r for r in results if r.winner != (games[r.number].winner if r.number in games else None)]
        if not changed:
            return
        names, games = dict(names), dict(games)
        for result in changed:
            if before := games.pop(result.number, None):
                for seat in before.counted:
                    if (key := before.keys[seat]) in names:
                        _add(names, names[key or ""].name, before.game, -1, -(seat == before.winner))
            if result.winner is not None:
                people = tuple(seat for seat, p in enumerate(result.players) if _is_named(p) and counts(seat))
                keys = tuple(name_key(player.name) for player in result.players)
                games[result.number] = CountedGame(result.game, result.winner, keys, people)
                for seat in people:
                    _add(names, result.players[seat].name, result.game, 1, int(seat == result.winner))
        self._save(dict(list(names.items())[-MAX_NAMES:]), games)

    def mark_complete(self) -> None:
        """With no game counted there is nothing to save, and the next start has little to look through."""
        self.complete = True
        if self._book.games:
            self._save(self._book.names, self._book.games)

    def settle(self, number: int) -> None:
        """The game has been thrown away, so its win can no longer be undone."""
        if number in self._book.games:
            self._save(self._book.names, {n: game for n, game in self._book.games.items() if n != number})

    def remove_name(self, name: str) -> None:
        key = name_key(name)
        games = {
            number: CountedGame(g.game, g.winner, tuple(None if k == key else k for k in g.keys), g.counted)
            for number, g in self._book.games.items()
        }
        names = {other: entry for other, entry in self._book.names.items() if other != key}
        if (names, games) != (self._book.names, self._book.games):
            self._save(names, games)

    def unnamed(self, number: int) -> frozenset[int]:
        """The seats of a game whose names the host has removed since."""
        game = self._book.games.get(number)
        return frozenset(seat for seat, key in enumerate(game.keys if game else ()) if key is None)

    def of(self, name: str) -> Tally | None:
        entry = self._book.names.get(name_key(name))
        return _total(entry) if entry else None

    def everyone(self) -> list[NameRecord]:
        totals = ((entry, _total(entry)) for entry in self._book.names.values())
        records = [NameRecord(entry.name, total.played, total.won, entry.games) for entry, total in totals]
        return sorted(records, key=lambda record: (-record.won, -record.played, name_key(record.name)))

    def _save(self, names: dict[str, StoredName], games: dict[int, CountedGame]) -> None:
        book = RecordBook(names=names, games=games, complete=self.complete)
        self._notes.set(NOTE, book)
        self._book = book


def _is_named(player: Player) -> bool:
    """A seat that was given no name is called by its colour, whoever plays it."""
    return not player.bot and player.name not in (player.colour.title(), bot_name(player.colour))


def _add(names: dict[str, StoredName], name: str, game: str, played: int, won: int) -> None:
    games = dict(names.pop(name_key(name), StoredName(name, {})).games)
    before = games.pop(game, Tally())
    if before.played + played > 0:
        games[game] = Tally(before.played + played, max(0, before.won + won))
    if games:
        names[name_key(name)] = StoredName(name, games)


def _total(entry: StoredName) -> Tally:
    return Tally(sum(each.played for each in entry.games.values()), sum(e.won for e in entry.games.values()))
