"""A convention throws its games away. Each is summarised first, so that the report can still count it."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor

from msgspec import Struct

from companion.content.playtest.summary import GameSummary
from companion.errors import SaveError
from companion.features.playtest import ratings, summaries
from companion.store.records import game_note
from companion.table import Feature, Table

NOTE = "playtest"
VERSION = 1
MAX_REMEMBERED = 2000
POLL_SECONDS = 0.25
RETRY_SECONDS = 60.0


class Remembered(Struct, frozen=True):
    version: int = VERSION
    games: list[int] = []
    """Those of which only a summary and ratings are left, oldest first."""


class ClearedGames(Feature):
    """A cleared game stays on the disk until its summary is there, so a power cut loses neither."""

    name = "cleared games"

    def __init__(self, table: Table) -> None:
        self._table = table
        table.notes.refuse_newer(NOTE, VERSION, "playtest records")
        table.saved_games.hold_cleared()
        self.on_game_switched()

    def on_game_switched(self) -> None:
        if self._table.saved_games.held() and not self._table.find_feature(SummaryJob):
            self._table.features.add(SummaryJob(self._table))


class SummaryJob(Feature):
    """It is on the table only while there are games to summarise, so that no other action pays for it."""

    name = "summary job"

    def __init__(self, table: Table) -> None:
        self._table = table
        self._thread = ThreadPoolExecutor(1, "summaries")
        self._reading: tuple[int, Future[GameSummary]] | None = None
        self._retry_at = 0.0

    def tick(self, now: float) -> float | None:
        table = self._table
        if now < self._retry_at:
            return self._retry_at
        if self._reading and self._reading[1].done():
            (number, made), self._reading = self._reading, None
            try:
                self._replace_with_summary(number, made)
            except SaveError:
                self._retry_at = now + RETRY_SECONDS
                return self._retry_at
        if self._reading is None:
            if not (held := table.saved_games.held()):
                self.on_stop()
                table.features.remove(SummaryJob)
                return None
            made = self._thread.submit(summaries.summarise, table.library, table.data_folder, held[0])
            self._reading = held[0], made
        return now + POLL_SECONDS

    def on_stop(self) -> None:
        self._thread.shutdown()

    def _replace_with_summary(self, number: int, made: Future[GameSummary]) -> None:
        notes, saved_games = self._table.notes, self._table.saved_games
        if number not in saved_games.held():
            return  # The host has resumed or deleted it meanwhile.
        if error := made.exception():
            logging.getLogger(__name__).warning(
                "Game %d is left out of the playtest report: %s", number, error
            )
            saved_games.discard(number)
            return
        rated = notes.get(game_note(number, ratings.NOTE), ratings.GameRatings, ratings.GameRatings())
        games = [*notes.get(NOTE, Remembered, Remembered()).games, number]
        with notes.transaction():
            for each in (number, *games[:-MAX_REMEMBERED]):
                saved_games.discard(each)
            notes.set(game_note(number, summaries.NOTE), made.result())
            if rated.seats:
                notes.set(game_note(number, ratings.NOTE), rated)
            notes.set(NOTE, Remembered(VERSION, games[-MAX_REMEMBERED:]))
