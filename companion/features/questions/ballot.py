"""Guesses at an open question, whoever makes them: seated players, or a convention's onlookers."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from msgspec.structs import replace

from companion.engine.events import Event
from companion.engine.views import Poll
from companion.errors import ConflictError
from companion.table import Session

Voter = TypeVar("Voter", bound=Hashable)


class Ballot(Generic[Voter]):
    """It never knows the right option before everyone is told it, so it has nothing to give away."""

    def __init__(self) -> None:
        self.poll: Poll | None = None
        self.picks: dict[Voter, str] = {}

    def pick(self, voters: Iterable[Voter], poll: str, option: str) -> None:
        """A voter's first pick stands."""
        if self.poll is None or self.poll.id != poll or all(o.id != option for o in self.poll.options):
            raise ConflictError("Too late: that question has closed.")
        for voter in voters:
            self.picks.setdefault(voter, option)

    def follow(self, poll: Poll | None, solution: str) -> tuple[Poll, dict[Voter, str]] | None:
        """Returns the poll that `solution` closes, and its picks.

        A poll that goes without a solution, as in an undo, counts for nobody.
        """
        solved = (self.poll, self.picks) if self.poll and solution else None
        if solution or poll != self.poll:
            self.poll, self.picks = poll, {}
        return solved


def open_poll(session: Session) -> Poll | None:
    """With an id that no poll of another game has."""
    poll = session.game.poll(session.play)
    return poll and replace(poll, id=f"{session.number}-{poll.id}")


def solution_in(events: Iterable[Event]) -> str:
    return next((event.solution for event in events if event.solution), "")
