"""What everyone is shown of the guesses and the timer."""

from msgspec import Struct

from companion.engine.views import Poll


class OpenGuessing(Struct, frozen=True):
    poll: Poll
    seats: list[int]
    """Those who may guess."""
    locked: list[int]
    """Those who have. What they picked is not here."""


class RevealedGuess(Struct, frozen=True):
    seat: int
    label: str
    right: bool
    score: tuple[int, int]
    """How many the seat has guessed right in this game, and of how many."""


class Reveal(Struct, frozen=True):
    version: int
    answer: str
    guesses: list[RevealedGuess]


class GuessesView(Struct, frozen=True):
    open: OpenGuessing | None
    reveal: Reveal | None


class TimerView(Struct, frozen=True):
    seat: int
    seconds: int
    left: int
    running: bool
