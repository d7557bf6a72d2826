"""The effects that spaces, throws and cards can have. In a file, the key `do` names each one."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from companion.games.datagame.fields import Amount, DieFace, Distance, Holding, Label, Name, Sentence, Title
from companion.schemas import Schema


class GoTo(Schema):
    """Jump to the space `to`, or to the next space ahead that is of this `kind`."""

    do: Literal["go"]
    to: Label = ""
    kind: Label = ""
    land: bool = True
    """The new space has its effects."""


class MoveBy(Schema):
    """Move along the track, backwards if `by` is below 0. "roll" repeats the throw, in the same direction."""

    do: Literal["move"]
    by: Distance
    land: bool = True


class RollAgain(Schema):
    do: Literal["roll-again"]


class MissTurns(Schema):
    do: Literal["miss"]
    turns: int = Field(default=1, ge=1, le=9)


class Wait(Schema):
    """Stay until another pawn lands here, until one of `faces` is thrown, or for `turns` at most."""

    do: Literal["wait"]
    faces: list[DieFace] = Field(default=[], max_length=20)
    turns: int = Field(default=0, ge=0, le=20)


class Gain(Schema):
    do: Literal["gain"]
    counter: Name
    amount: Amount = 1
    who: Literal["player", "rivals", "everyone"] = "player"


class Lose(Schema):
    do: Literal["lose"]
    counter: Name
    amount: Amount = 1
    who: Literal["player", "rivals", "everyone"] = "player"


class Steal(Schema):
    """Take from a rival whom the player picks."""

    do: Literal["steal"]
    counter: Name
    amount: Amount = 1


class Draw(Schema):
    do: Literal["draw"]
    deck: Name


class Keep(Schema):
    """Put the card that is being played into the hand, or else the named `card` if one is left."""

    do: Literal["keep"]
    card: Label = ""


class Ask(Schema):
    """Ask a question. With no `category` it is of any, unless somebody is to pick one."""

    do: Literal["ask"]
    category: Label = ""
    picked_by: Literal["nobody", "player", "rival"] = "nobody"
    right: "Effects" = []
    wrong: "Effects" = []


class RollTest(Schema):
    """Throw the dice. It succeeds on any of `faces`, or if the total with its bonuses is `at_least`."""

    do: Literal["test"]
    name: Label = ""
    """Such as "might". Kept cards that help a test of this name add to the throw."""
    at_least: int | None = Field(default=None, ge=-999, le=999)
    faces: list[DieFace] = Field(default=[], max_length=20)
    plus: Label = ""
    """A counter to add to the throw."""
    success: "Effects" = []
    failure: "Effects" = []


class Choice(Schema):
    label: Title
    text: Sentence = ""
    """What happens, told once it is chosen."""
    needs: Holding = {}
    costs: Holding = {}
    needs_card: Label = ""
    spends_card: Label = ""
    effects: "Effects" = []

    @property
    def is_free(self) -> bool:
        return not (self.needs or self.costs or self.needs_card or self.spends_card)


class OfferChoices(Schema):
    do: Literal["choose"]
    text: Sentence = ""
    choices: list[Choice] = Field(min_length=1, max_length=6)


class Say(Schema):
    do: Literal["say"]
    text: Sentence


Effect = (
    GoTo
    | MoveBy
    | RollAgain
    | MissTurns
    | Wait
    | Gain
    | Lose
    | Steal
    | Draw
    | Keep
    | Ask
    | RollTest
    | OfferChoices
    | Say
)
Effects = Annotated[list[Annotated[Effect, Field(discriminator="do")]], Field(max_length=12)]


def branches(effect: Effect) -> dict[str, list[Effect]]:
    """The lists of further effects that one effect can lead to, by their keys in the file."""
    match effect:
        case Ask():
            return {"right": effect.right, "wrong": effect.wrong}
        case RollTest():
            return {"success": effect.success, "failure": effect.failure}
        case OfferChoices():
            return {f"choices[{n}].effects": choice.effects for n, choice in enumerate(effect.choices, 1)}
    return {}


def with_paths(path: str, effects: list[Effect]) -> Iterator[tuple[str, Effect]]:
    """Every effect in a list, nested ones too, with its place in the file, such as "kinds.inn.land[1]".

    Saved games name effects by these paths, so their form must never change.
    """
    for number, effect in enumerate(effects, 1):
        yield f"{path}[{number}]", effect
        for key, branch in branches(effect).items():
            yield from with_paths(f"{path}[{number}].{key}", branch)
