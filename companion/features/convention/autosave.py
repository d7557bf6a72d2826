"""Saving the records that change as people come and go."""

from msgspec import json

from companion.features.convention.progress import Progress
from companion.features.convention.records import save_record
from companion.features.convention.waiting_list import WaitingList
from companion.table import Notes

SAVE_SECONDS = 20.0


class Autosave:
    """Who waits and who sits where is saved at once. The clock and the move counts are saved now and then."""

    def __init__(self, notes: Notes, waiting_list: WaitingList) -> None:
        self._notes, self._waiting_list = notes, waiting_list
        self._saved = b""
        self._due = 0.0

    def save_if_due(self, progress: Progress | None, now: float) -> None:
        if self._urgent_part(progress) != self._saved or (progress and now >= self._due):
            self.save(progress)
            self._due = now + SAVE_SECONDS

    def save(self, progress: Progress | None) -> None:
        # Together, or a kill could leave somebody neither on the list nor in a seat.
        with self._notes.transaction():
            save_record(self._notes, "line", self._waiting_list)
            if progress:
                save_record(self._notes, "progress", progress)
        self._saved = self._urgent_part(progress)

    def _urgent_part(self, progress: Progress | None) -> bytes:
        if progress is None:
            return json.encode(self._waiting_list)
        seats = [(o.name, o.person, o.away) for o in [*progress.occupants.values(), *progress.left]]
        game = (progress.session, progress.minutes, progress.day, progress.win_recorded, len(progress.left))
        return json.encode((self._waiting_list, game, seats))
