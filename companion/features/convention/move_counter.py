"""Counting each seat's moves, and how many of them its occupant made."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine import roll_off
from companion.engine.events import Event
from companion.features.convention.progress import Progress
from companion.table import Session

# These events close prompts that nobody has answered.
NOT_MOVES = ("action.", "seat.", "game.resumed", "game.time-up", "question.expired")


class MoveCounter:
    """A move is anything that the game had to wait for: a roll, a choice or an answer."""

    def __init__(self, session: Session, progress: Progress) -> None:
        self._session, self._progress = session, progress
        self._awaited = self._required_prompts()
        self._standing_in = False

    def on_change(self, events: list[Event]) -> None:
        before, self._awaited = self._awaited, self._required_prompts()
        if any(event.kind.startswith(NOT_MOVES) for event in events):
            return
        for seat in {seat for prompt_id, seat in before.items() if prompt_id not in self._awaited}:
            self._progress.moves[seat] = self._progress.moves.get(seat, 0) + 1
            occupant = self._progress.occupants.get(seat)
            if occupant and not (self._standing_in or self._session.players[seat].bot):
                occupant.moves += 1

    @contextmanager
    def standing_in(self) -> Iterator[None]:
        """Moves made inside this are a bot's, though people hold the seats."""
        self._standing_in = True
        try:
            yield
        finally:
            self._standing_in = False

    def _required_prompts(self) -> dict[str, int]:
        prompts = self._session.open.items()
        return {key: prompt.seat for key, prompt in prompts if prompt.required and prompt.key != roll_off.KEY}
