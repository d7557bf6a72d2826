"""The five kinds of question that a game can ask."""

from typing import Literal

from msgspec import Struct

Face = int | str
Answer = list[Face] | str | dict[str, int]

# What a lit destination means. Each has its own colour, rhythm and on-screen mark.
Tone = Literal["plain", "new", "capture", "home"]


class Option(Struct, frozen=True, omit_defaults=True, gc=False):
    """One legal answer to a move or a choice."""

    id: str
    label: str
    hint: str = ""
    route: tuple[str, ...] = ()
    """For a move: every space entered, the stop last. Empty for a jump."""
    tone: Tone = "plain"
    space: str = ""
    """For a choice: the space that it is about. It is lit, and tapping it on screen picks the option."""
    pawn: str = ""
    """For a choice: the pawn that it is about. Tapping that pawn on the pad picks the option."""
    colour: str = ""


class Die(Struct, frozen=True):
    name: str
    faces: tuple[Face, ...]


D6 = Die("die", (1, 2, 3, 4, 5, 6))


class Thing(Struct, frozen=True, cache_hash=True):
    id: str
    label: str
    min: int
    max: int
    group: str = ""
    """A heading, such as "You give"."""


class BasePrompt(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """What every prompt has: who is asked, and how the question is put."""

    key: str
    """Names the question among the seat's open ones. It tells no secret."""
    seat: int
    text: str
    """What to do, said to the seat."""
    why: str = ""
    doing: str = ""
    """What everyone else is told, after the player's name: "is picking a category"."""
    required: bool = True
    """Only a required prompt holds up play, and only those are made public as being waited on."""
    secret: bool = False
    """Its terms betray hidden things: it is never lit, and the table screen keeps it covered."""
    cover: str = ""
    """What a secret prompt is called while it is covered."""
    lesson: str = ""
    """The rule that matters here: a key of `Game.lessons`."""
    deck: str = ""
    """A real card is to be drawn from this deck. Scanning one answers with that card's id."""


class Roll(BasePrompt, frozen=True, kw_only=True, tag="roll"):
    """Asks for a throw of the dice. The answer is their faces, or None to have the table roll."""

    dice: tuple[Die, ...]
    bag: bool = False
    """The dice are balls out of one bag, which holds the first die's faces."""


class Move(BasePrompt, frozen=True, kw_only=True, tag="move"):
    """Asks where a pawn goes. Each option's id is a space."""

    pawn: str
    options: tuple[Option, ...]
    lit: bool = True
    """False for a move to anywhere, which would light the whole board."""


class Choose(BasePrompt, frozen=True, kw_only=True, tag="choose"):
    """Asks for one option from a list."""

    options: tuple[Option, ...]


class Amounts(BasePrompt, frozen=True, kw_only=True, tag="amounts"):
    """Every answer within the bounds of each thing and of the total is legal."""

    things: tuple[Thing, ...]
    min: int
    max: int


class Text(BasePrompt, frozen=True, kw_only=True, tag="text"):
    """Asks for typed words, or for the id of a scanned card."""

    longest: int = 200


Prompt = Roll | Move | Choose | Amounts | Text
Asking = BasePrompt  # Its released name.
