"""What changes in a game: the ships, the step of the turn and the places in the decks."""

from typing import Literal

from msgspec import Struct

from companion.engine.turns import RoundState
from companion.games.trivia.steps import Answering, AnyStep


class Starship(Struct, omit_defaults=True):
    """One player's ship, insignia and tally of answers."""

    space: str
    insignia: list[str] = []
    """Colours, the newest last."""
    right: int = 0
    wrong: int = 0
    finished: bool = False
    """It has answered the final question, and waits for the round to end."""


Manner = Literal["choices", "typed", "aloud", "box"]


class Verdict(Struct, frozen=True):
    """An answer, and whether it was counted as right."""

    seat: int
    asked: Answering
    manner: Manner
    given: str
    right: bool
    overruled: bool = False


class Appeal(Struct):
    """The game as it stood just before a verdict, so that the verdict can be turned round."""

    verdict: Verdict
    ships: list[Starship]
    turns: int
    run: int
    by_person: bool
    open_to_reader: bool
    last_round: bool = False
    played_since: list[int] = []
    """The seats of the people who have acted since."""
    bots_played: bool = False
    corrections_since: int = 0


class State(RoundState, kw_only=True):
    """All that changes in a game. It is saved after every action, so a field's name must never change."""

    ships: list[Starship]
    step: AnyStep
    run: int = 0
    """Right answers so far in this turn."""
    serial: int = 0
    drawn: dict[str, int] = {}
    """How many questions have been taken from each pile."""
    scanned: list[str] = []
    """The latest questions that came from printed cards, out of their piles' order."""
    last: Verdict | None = None
    appeal: Appeal | None = None
