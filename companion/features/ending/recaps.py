"""Making recaps away from the table's thread, and keeping the latest few."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from companion.content.library import ContentLibrary
from companion.errors import ConflictError
from companion.features.ending.recap import recap_of
from companion.features.ending.replay import replay_of
from companion.features.ending.views import Recap
from companion.features.questions.guesses import GuessRound, tallies
from companion.server.jobs import run_heavy_job
from companion.table import LastSave, LightShow, Table, read_history, read_last_save

RECAPS_KEPT = 8
NOT_WON = "That game has not been won yet, so it has no recap."


class Recaps:
    """For the server's threads. Every screen asks at the moment of the win, and one of them does the work."""

    def __init__(self, table: Table) -> None:
        self._library, self._folder = table.library, table.data_folder
        self._lock = threading.Lock()
        self._made = lru_cache(RECAPS_KEPT)(self._make)

    def get(
        self, number: int, unnamed: frozenset[int], guesses: Sequence[GuessRound]
    ) -> tuple[Recap, LightShow]:
        last = read_last_save(self._folder, number)
        if last.winner is None:
            raise ConflictError(NOT_WON)
        with self._lock:
            return self._made(number, last, unnamed, tuple(guesses))

    def _make(
        self, number: int, last: LastSave, unnamed: frozenset[int], guesses: tuple[GuessRound, ...]
    ) -> tuple[Recap, LightShow]:
        if last.heavy:
            return run_heavy_job(make_recap, self._library, self._folder, number, unnamed, guesses)
        return make_recap(self._library, self._folder, number, unnamed, guesses)


def make_recap(
    library: ContentLibrary, folder: Path, number: int, unnamed: frozenset[int], guesses: Sequence[GuessRound]
) -> tuple[Recap, LightShow]:
    history = read_history(library, folder, number, unnamed)
    if history.play.state.winner is None:
        raise ConflictError(NOT_WON)
    standing = {moment.version for moment in history.moments}
    return recap_of(history, tallies(each for each in guesses if each.version in standing)), replay_of(
        history
    )
