"""The games in the database, as the host sees them."""

from msgspec import Struct

from companion.errors import CorruptDataError
from companion.store.records import Setup
from companion.table.referee import Referee

GAMES_LISTED = 50


class SavedGame(Struct):
    id: int
    winner: int | None
    current: bool
    game: str
    players: list[str]
    started: float


class SavedGames:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._store = referee.store

    def newest(self) -> list[SavedGame]:
        saved = self._store.sessions(GAMES_LISTED)
        return [self._summary(number, setup) for number, setup in saved if setup.keep]

    def _summary(self, number: int, setup: Setup) -> SavedGame:
        try:
            winner = self._store.last_step(number).winner
        except CorruptDataError:
            winner = None
        current = self._referee.session is not None and self._referee.session.number == number
        return SavedGame(number, winner, current, setup.game, setup.players, setup.started)
