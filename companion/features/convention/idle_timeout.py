"""Noticing who holds up the game."""

from msgspec import Struct

from companion.errors import ConflictError
from companion.table import Session

WARNING_SECONDS = 20.0
MAX_EXTENSIONS = 2


class IdleWait(Struct):
    prompts: frozenset[str]
    ends: float
    extensions: int = 0


class IdleTimeout:
    """A person's time runs only while play waits for them, and starts again whenever their prompts change."""

    def __init__(self) -> None:
        self.waits: dict[int, IdleWait] = {}

    def follow(self, session: Session, now: float, patience: float) -> None:
        due = {p.seat for p in session.open.values() if p.required and not session.players[p.seat].bot}
        waits = {}
        for seat in due:
            prompts = frozenset(key for key, prompt in session.open.items() if prompt.seat == seat)
            before = self.waits.get(seat)
            waits[seat] = (
                before if before and before.prompts == prompts else IdleWait(prompts, now + patience)
            )
        self.waits = waits

    def warned(self, now: float) -> dict[int, IdleWait]:
        return {seat: wait for seat, wait in sorted(self.waits.items()) if now >= wait.ends - WARNING_SECONDS}

    def extend(self, seat: int, now: float, patience: float) -> None:
        if wait := self.warned(now).get(seat):
            if wait.extensions >= MAX_EXTENSIONS:
                raise ConflictError("The others have waited long enough. Make your move, or a bot will.")
            wait.ends, wait.extensions = now + patience, wait.extensions + 1

    def moments(self) -> list[float]:
        return [wait.ends - early for wait in self.waits.values() for early in (WARNING_SECONDS, 0)]
