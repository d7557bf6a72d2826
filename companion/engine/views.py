"""What a game tells of itself in a form that every screen, light and bot understands."""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import Struct

from companion.engine.board import Shape
from companion.engine.play import Skill
from companion.engine.prompts import Answer, Option, Prompt


class Pawn(Struct, frozen=True):
    """A piece that players move, and that sensors can follow."""

    id: str
    seat: int
    label: str
    space: str | None
    """Where it belongs. None while it is off the board."""
    mark: str = ""
    """A character or two that tells it from its owner's other pawns."""


class Score(Struct, frozen=True):
    points: int
    goal: int
    text: str
    """Such as "2 of 4 insignia"."""


class Poll(Struct, frozen=True):
    """A public question that onlookers can answer too. An `Event.solution` closes it."""

    id: str
    text: str
    options: tuple[Option, ...]
    illustration: str = ""


class QuestionFacts(Struct, frozen=True):
    """A question, for the host's list of flags."""

    deck: str
    subject: str
    text: str
    answer: str
    open: bool
    """It is being asked now, so its answer is still a secret."""


class CardFace(Struct, frozen=True):
    """A card as it is printed."""

    id: str
    title: str
    lines: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    """One for each line, on a card that can also be printed with its code alone."""
    choices: tuple[tuple[str, ...], ...] = ()
    """For each line, the answers to pick from, if it has any."""
    pictures: tuple[str, ...] = ()
    """For each line, the name of its picture among the table's media, if it has one."""
    colour: str = ""
    """For the face, in place of the deck's. Every back keeps the deck's colour."""
    emblem: tuple[tuple[float, float], ...] = ()
    """The corners of a large symbol, on a square from -10 to 10."""
    icon: tuple[Shape, ...] = ()
    """A picture for a dark ground, on the same square."""
    illustration: str = ""
    """The name of one of `companion.illustrations`. The card's own `pictures` win over it."""
    back: str = ""
    """An illustration for this card's back, which everyone sees. Without one, the deck's backs are alike."""


class CardDeck(Struct, frozen=True):
    id: str
    """As `BasePrompt.deck` names it."""
    title: str
    colour: str
    cards: tuple[CardFace, ...]
    scanned: bool = True
    """False for cards that no prompt asks for, which are printed with no code."""
    retired: tuple[str, ...] = ()
    """The ids of cards that are no longer printed, but whose codes can still be scanned."""
    icon: tuple[Shape, ...] = ()
    """As a card's. It goes on the backs, in place of the planet."""
    illustration: str = ""
    """For the backs, in place of the icon."""


class Token(Struct, frozen=True):
    """A loose piece to print and cut out."""

    face: str
    colour: str
    count: int = 1
    back: str = ""
    diameter: float = 18


class SeatView(Struct, frozen=True):
    """All that one seat may know."""

    seat: int
    skill: Skill
    public: Any
    private: Any
    prompts: list[Prompt]


class Decision(Struct, frozen=True):
    """A bot's answer to one prompt."""

    prompt: Prompt
    answer: Answer | None
    patience: float = 0.0
    """Seconds to give people before acting on it, as when withdrawing an offer."""


# A bot must answer if it has a required prompt, and may pass over optional ones.
Bot = Callable[[SeatView, Random], Decision | None]
