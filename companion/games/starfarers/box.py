"""What comes in the box, and the shapes of the files in which an owner can correct it."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from companion.schemas import Schema

RESOURCES = ("ore", "fuel", "carbon", "food", "goods")
PARTS = {"booster": "booster", "cannon": "cannon", "freight": "freight ring"}
MAX_PARTS = {"booster": 6, "cannon": 6, "freight": 5}
MAX_FAME = 10
COLONY_PIECES = 9
POST_PIECES = 7
SPACEPORT_PIECES = 3
# The rings moulded on the nose of transporters 1, 2 and 3.
RINGS = ("no rings", "one ring", "two rings")
TRANSPORTERS = len(RINGS)
RACES = {
    "green-folk": "Green Folk",
    "scientists": "Scientists",
    "merchants": "Merchants",
    "diplomats": "Diplomats",
    "travelers": "Travelers",
}
HOME_STACKS = ("alpha", "beta", "gamma", "delta")
FAR_STACKS = ("red", "blue", "yellow", "tinted")
# What each kind of hazard is called, and the part that overcomes it.
HAZARDS = {
    "lair": ("pirate lair", "cannon"),
    "ice": ("ice planet", "freight"),
    "artifact": ("artifact planet", "booster"),
}

Resource = Literal["ore", "fuel", "carbon", "food", "goods"]
Race = Literal["green-folk", "scientists", "merchants", "diplomats", "travelers"]
Few = Annotated[int, Field(ge=0, le=5)]
Cost = Annotated[dict[Resource, Annotated[int, Field(ge=1, le=6)]], Field(min_length=1)]
CardId = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,23}$", description="Printed on the card")]
Prose = Annotated[str, Field(min_length=1, max_length=240)]
_NUMBER = "([2-689]|1[0-2])"
Stack = Annotated[
    list[Annotated[str, Field(pattern=rf"^({_NUMBER}(/{_NUMBER})?|(lair|ice|artifact) [1-6])$")]],
    Field(max_length=30, description='Such as "8", "3/12", "lair 4", "ice 3" or "artifact 5"'),
]


class Ball(Schema):
    colour: str = Field(pattern=r"^[a-z]{1,12}$", description="As the mother ship's sensor names it")
    value: Few
    encounter: bool = Field(default=False, description="On a flight roll it starts an encounter")


class Costs(Schema):
    colony_ship: Cost
    trade_ship: Cost
    spaceport: Cost
    booster: Cost
    cannon: Cost
    freight: Cost


class Tokens(Schema):
    alpha: Stack
    beta: Stack
    gamma: Stack
    delta: Stack
    red: Stack
    blue: Stack
    yellow: Stack
    tinted: Stack
    reserve: Stack
    tinted_reserve: Stack


class Quick(Schema):
    gain: int = Field(ge=1, le=12, description="The goal is this many points above the starting score")
    turns: int = Field(
        ge=6,
        le=120,
        description="The most turns in all, a bot's counting a quarter, cut down to whole rounds",
    )
    cards: int = Field(ge=0, le=7, description="Cards dealt to each player")
    boosters: Few = Field(description="Extra boosters at the start")
    freight: int = Field(ge=0, le=4, description="Extra freight rings at the start")


class Box(Schema):
    version: Literal[1]
    balls: list[Ball] = Field(min_length=2, max_length=8, description="The balls in a mother ship")
    costs: Costs
    tokens: Tokens = Field(description="Number tokens by the mark on their backs")
    quick: Quick = Field(description="The ten-minute variant")


Effect = Literal[
    "harvest", "science", "rate", "barter", "shelter", "fame", "tribute", "relief",
    "jump", "evade", "stores", "slipstream",
]  # fmt: skip


class Friendship(Schema):
    id: CardId
    race: Race
    title: str = Field(min_length=1, max_length=40)
    text: Prose
    effect: Effect
    resource: Resource = Field(default="goods", description="For harvest, rate, barter and fame")
    speed: Few = Field(default=0, description="For science")
    combat: Few = Field(default=0, description="For science")
    amount: int = Field(
        default=1,
        ge=1,
        le=20,
        description="Cards won (harvest, relief), paid (rate, barter, fame, jump, evade) or safe on a 7 "
        "(shelter); players taxed (tribute); base speed after an encounter (slipstream)",
    )


class Friendships(Schema):
    version: Literal[1]
    cards: list[Friendship] = Field(max_length=60)


Kind = Literal[
    "merchant", "traveler", "disguise", "demand", "attack", "distress", "rescue", "wormhole",
    "swap", "plunder", "wear",
]  # fmt: skip
Ending = Literal[
    "give0", "give1", "give2", "give3", "avoid", "win", "lose", "low", "middle", "high", "always"
]  # fmt: skip
_GIFTS, _CONTEST = get_args(Ending)[:4], ("avoid", "win", "lose")
ENDINGS: dict[str, tuple[str, ...]] = {
    "merchant": _GIFTS,
    "traveler": _GIFTS,
    **dict.fromkeys(("disguise", "demand", "attack", "distress", "rescue", "wormhole"), _CONTEST),
    **dict.fromkeys(("swap", "plunder"), ("avoid", "low", "middle", "high")),
    "wear": ("always",),
}


class Consequence(Schema):
    text: Prose
    fame: int = Field(default=0, ge=-3, le=3, description="Fame rings won or lost")
    cards: dict[Resource, Few] = Field(default={}, description="Named resources from the bank")
    choice: Few = Field(default=0, description="Resources of the player's choice")
    part: int = Field(default=0, ge=-1, le=1, description="An expansion of choice, won or lost")
    stuck: bool = Field(default=False, description="Grounds the first ship until the next turn")
    jump: bool = Field(default=False, description="The first ship may make a space jump")
    ship: bool = Field(default=False, description="A free trade ship")
    rob: bool = Field(default=False, description="A random card from each opponent")
    alms: bool = Field(default=False, description="Each opponent gives a card of their choice")
    refund: bool = Field(default=False, description="The gift comes back")
    forfeit: bool = Field(default=False, description="The cards just swapped for are lost")
    again: bool = Field(default=False, description="Another encounter follows")


class Encounter(Schema):
    id: CardId
    kind: Kind
    title: str = Field(default="", max_length=60, description="Shown to everyone once the card is drawn")
    text: str = Field(default="", max_length=400, description="Read out in place of its kind's opening")
    picture: str = Field(
        default="", pattern=r"^([0-9a-f]{32}\.jpg)?$", description="Set from a sheet, on the Decks page"
    )
    rival: Literal["left", "right", "second left", "second right"] = Field(
        default="left", description="Who stands in for the other side"
    )
    most_parts: int = Field(default=17, ge=0, le=17, description="For wear: a ship with more loses one")
    freight_fame: Few = Field(default=0, description="For wear: fame for the most freight rings")
    endings: dict[Ending, Consequence] = Field(description="low is a roll of 1-2, middle 3 and high 4-5")


class Encounters(Schema):
    version: Literal[1]
    openings: dict[Kind, Prose] = Field(
        description="Shared by all cards of a kind, so that nobody can tell them apart. "
        "A disguise opens as a merchant, and its own line follows the gift"
    )
    cards: list[Encounter] = Field(min_length=1, max_length=100)


def with_rings(transporter: int) -> str:
    """Such as "2 (one ring)"."""
    return f"{transporter} ({RINGS[transporter - 1]})"


def numbers_on(token: str) -> tuple[int, ...]:
    return tuple(map(int, token.split("/"))) if token[:1].isdigit() else ()


def is_hazard(token: str) -> bool:
    return " " in token


def token_name(token: str) -> str:
    if not is_hazard(token):
        return token
    kind, strength = token.split()
    name, part = HAZARDS[kind]
    return f"{name} ({strength} {PARTS[part]}s)"
