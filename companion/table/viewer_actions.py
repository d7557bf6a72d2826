"""What one phone or the table screen may do and ask."""

from typing import Any

from companion.engine.answers import Illegal
from companion.engine.prompts import Amounts, Prompt, Roll
from companion.errors import ForbiddenError
from companion.table import hints
from companion.table.bots import BotScheduler
from companion.table.hooks import Hooks
from companion.table.input.physical_input import PhysicalInput
from companion.table.log import LogLine
from companion.table.referee import Referee
from companion.table.seats import Seats
from companion.table.threads import TableThread, thread_checked
from companion.table.viewer import Viewer
from companion.table.views import LOG_LINES

MAX_LOG_LINES = 200


@thread_checked
class ViewerActions:
    """Each method checks the viewer's right to it. Get one from `Table.as_viewer`, and do not keep it."""

    def __init__(
        self,
        thread: TableThread,
        viewer: Viewer,
        referee: Referee,
        seats: Seats,
        sensors: PhysicalInput,
        hooks: Hooks,
        bots: BotScheduler,
        now: float,
    ) -> None:
        self._thread = thread
        self._viewer, self._referee, self._seats = viewer, referee, seats
        self._sensors, self._hooks, self._bots, self._now = sensors, hooks, bots, now

    def seats(self) -> list[int]:
        """The seats that this viewer answers for."""
        return self._referee.seats_of(self._viewer)

    def prompt(self, prompt_id: str) -> Prompt:
        return self._referee.prompt_of(self._viewer, prompt_id)

    def answer(self, prompt_id: str, answer: object) -> None:
        prompt = self.prompt(prompt_id)
        if isinstance(prompt, Roll) and answer is not None and not self._hooks.policy().typed_dice:
            raise Illegal("Typed-in dice are off at this table. Throw its own dice, or press Roll.")
        self._hooks.validate_answer(prompt, answer)
        self._sensors.settle_before(prompt, answer)
        # The settled move may have raised a question of its own, which then comes first.
        if still_open := self._referee.running().open.get(prompt_id):
            self._referee.act(still_open, answer)

    def take_back(self, undo_id: str | None = None) -> None:
        self._referee.take_back(self.seats(), undo_id)

    def focus(self, prompt_id: str) -> None:
        """Lights the stops of this move, of the several that may be open. Bots wait for an optional form."""
        prompt = self.prompt(prompt_id)
        if isinstance(prompt, Amounts) and not prompt.required:
            self._bots.wait_for_writer(prompt_id, self._now)
        if not prompt.secret:
            self._sensors.select(prompt_id)

    def identify_pawn(self, pawn: str) -> None:
        """Says which pawn a magnet is, when the table has asked."""
        self._sensors.name_stray(pawn, self._now)

    def peek(self, seat: int) -> dict[str, Any]:
        if seat not in self.seats():
            raise ForbiddenError("The table screen may only peek for a person with no phone.")
        session = self._referee.running()
        return {"mine": session.game.private(session.play, seat), "log": session.log.lines(seat, LOG_LINES)}

    def log(self) -> list[LogLine]:
        return self._referee.running().log.lines(self._seats.seat_of(self._viewer.person), MAX_LOG_LINES)

    def hint(self, prompt_id: str) -> dict[str, Any]:
        return hints.hint(self._referee.running(), self.prompt(prompt_id).seat)

    def why_not(self, prompt_id: str, space: str) -> str:
        return hints.why_not(self._referee.running(), self.prompt(prompt_id), space)
