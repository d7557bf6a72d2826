"""A game in progress: its fixed kit, its changing state, and what has just happened."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from companion.engine.chance import Chance
from companion.engine.events import Cue as Cue
from companion.engine.events import Event as Event

Skill = Literal["easy", "normal", "hard"]


class Player(Struct):
    """Who sits in a seat. `name`, `bot` and `phone` can change between any two actions."""

    name: str
    colour: str
    bot: bool = False
    phone: bool = True
    skill: Skill = "normal"
    settings: dict[str, str] = {}


class GameState(Struct, kw_only=True):
    """Each game adds its own fields. Seats go clockwise, so the next seat is on the left."""

    players: list[Player]
    chance: Chance
    turn: int = 0
    """The seat on move."""
    turns: int = 0
    """How many turns have begun."""
    winner: int | None = None
    last_round: bool = False
    """The clock has run out. The game ends, by its own tie-break, once all have had equal turns."""


K = TypeVar("K")
S = TypeVar("S", bound=GameState)


@dataclass(slots=True)
class Play(Generic[K, S]):
    """One game as the rules see it. Rules read `kit`, change `state`, and tell of it with `emit`."""

    kit: K
    state: S
    events: list[Event] = field(default_factory=list)
    retired: frozenset[str] = frozenset()
    """The ids of the questions that the host has retired by now. The table sets it before each change."""

    def emit(
        self,
        kind: str,
        seat: int | None = None,
        /,
        *,
        cue: Cue = "",
        spaces: tuple[str, ...] = (),
        only: tuple[int, ...] | None = None,
        reveals: bool = False,
        lesson: str = "",
        seen: str = "",
        solution: str = "",
        **facts: Any,
    ) -> None:
        """Record that something happened. `kind` is a key of the game's `messages`; `seat` is a fact too."""
        if seat is not None:
            facts["seat"] = seat
        self.events.append(Event("", seat, cue, spaces, only, reveals, lesson, seen, solution, kind, facts))

    def say(
        self,
        text: str,
        seat: int | None = None,
        cue: Cue = "",
        spaces: tuple[str, ...] = (),
        *,
        only: tuple[int, ...] | None = None,
        reveals: bool = False,
        lesson: str = "",
    ) -> None:
        """Record a note: a finished sentence, which nothing but the log can make use of."""
        self.events.append(Event(text, seat, cue, spaces, only, reveals, lesson))

    def name(self, seat: int) -> str:
        return self.state.players[seat].name

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.state.players)

    def others(self, seat: int) -> list[int]:
        """Everyone else, clockwise from the left."""
        return [*range(seat + 1, len(self.state.players)), *range(seat)]
