"""Counting down the time that a game's rules allow for a question."""

from math import ceil

from msgspec import Struct

from companion.engine.events import Event
from companion.features.questions.views import TimerView
from companion.table import Feature, Table

RETRY_SECONDS = 5.0


class TimeLeft(Struct):
    prompt: str
    seat: int
    seconds: int
    left: float
    since: float | None = None
    """When `left` was true. None while the countdown stands still."""


class QuestionTimer(Feature):
    """It is not saved. After a restart, as after an undo, the player has the whole time again."""

    name = "timer"

    def __init__(self, table: Table) -> None:
        self._table = table
        self._countdown: TimeLeft | None = None
        self.on_change([])

    def on_change(self, events: list[Event]) -> None:
        session = self._table.session
        seconds = session.game.time_limit(session.play) if session and session.winner is None else None
        if not (session and seconds):
            self._countdown = None
            return
        prompt_id, prompt = next((key, prompt) for key, prompt in session.open.items() if prompt.required)
        if self._countdown is None or self._countdown.prompt != prompt_id:
            self._countdown = TimeLeft(prompt_id, prompt.seat, seconds, seconds)
        self._count(self._countdown, self._table.clock())

    def tick(self, now: float) -> float | None:
        if (countdown := self._countdown) is None:
            return None
        self._count(countdown, now)
        if countdown.since is None:
            return None
        if countdown.left <= 0:
            # This stands only if the save fails.
            countdown.left = RETRY_SECONDS
            self._table.game.time_out(self._table.running().open[countdown.prompt])
            return now
        # A millisecond late, so that rounding cannot wake it just before the next whole second.
        return now + countdown.left - (ceil(countdown.left) - 1) + 0.001

    def _count(self, countdown: TimeLeft, now: float) -> None:
        """Time stands still during a pause, and while a scene may be hiding the question."""
        if countdown.since is not None:
            countdown.left -= now - countdown.since
        countdown.since = None if self._table.game.paused or self._table.lights.show else now

    def view(self) -> TimerView | None:
        if (countdown := self._countdown) is None:
            return None
        left = max(0, ceil(countdown.left))
        return TimerView(countdown.seat, countdown.seconds, left, countdown.since is not None)
