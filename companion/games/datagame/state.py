"""What changes in a game. It is saved after every action, so a field's name must never change."""

from typing import Literal

from msgspec import Struct

from companion.engine.prompts import Face
from companion.engine.turns import RoundState
from companion.games.datagame.steps import Answering, AnyStep

Manner = Literal["choices", "typed", "aloud"]


class Trap(Struct, frozen=True):
    """A "wait" effect that holds a player."""

    path: str
    since: int
    """The turn in which it began."""


class Seat(Struct, omit_defaults=True):
    """What one player has."""

    spaces: list[str | None]
    """One for each pawn. None is off the board."""
    counters: dict[str, int] = {}
    hand: list[str] = []
    misses: int = 0
    trap: Trap | None = None


class LastThrow(Struct, frozen=True):
    faces: tuple[Face, ...] = ()
    origin: str | None = None
    backwards: bool = False
    """The pawn was going backwards when it last stopped."""

    @property
    def total(self) -> int:
        return total_of(self.faces)


class ShownCard(Struct):
    """The latest card, which stays on the screens until the next turn's throw."""

    card: str
    seat: int
    told: list[str] = []
    """What has come of it so far."""
    reader: int | None = None
    """Who is reading it out. Until they have finished, its words are on their phone alone."""
    undecided: bool = False
    """In free play, its player has yet to take one of its choices."""


class Answered(Struct, frozen=True):
    seat: int
    asked: Answering
    manner: Manner
    given: str
    right: bool


class BeforeAnswer(Struct):
    """The game as it stood just before a verdict, so that the host can turn the verdict round."""

    answered: Answered
    seats: list[Seat]
    agenda: list[AnyStep]
    discards: list[str]
    throw: LastThrow
    turns: int
    rolls: int = 0


class State(RoundState, kw_only=True):
    """All that changes in a game. It is saved after every action."""

    seats: list[Seat]
    agenda: list[AnyStep] = []
    """The steps that are left in this turn, the current one first."""
    throw: LastThrow = LastThrow()
    rolls: int = 0
    effects_done: int = 0
    """Both are counted within the turn."""
    discards: list[str] = []
    """A deck's pile is whatever is not here, in a hand or in play."""
    shown: ShownCard | None = None
    story: str = ""
    """The latest sentence from the game's files since the last move. It says why the next one is made."""
    serial: int = 0
    drawn: dict[str, int] = {}
    """How many questions have been taken from each pile."""
    answered: Answered | None = None
    appeal: BeforeAnswer | None = None

    @property
    def mover(self) -> Seat:
        return self.seats[self.turn]

    def replace_step(self, *steps: AnyStep) -> None:
        """The current step is over, and these come next."""
        self.agenda[:1] = steps


def total_of(faces: tuple[Face, ...] | list[Face]) -> int:
    return sum(face for face in faces if isinstance(face, int))


def colours_of(faces: tuple[Face, ...] | list[Face]) -> tuple[str, ...]:
    return tuple(face for face in faces if isinstance(face, str))
