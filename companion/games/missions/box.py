"""The shape of `cards.toml`: the star cards and the mission cards."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from companion.engine.plan import Fault
from companion.games.missions.tiles import BASES, LETTERS, PLANETS, SLOTS
from companion.schemas import Schema, picked_from

HAND = 4
HOME = "home"
# Answers that stand beside the cards' own ids.
DEAL, UNLISTED = "deal", "unlisted"
CIVILIZATIONS = ("move-12", "teleport", "plus-1")

_PORTS = {planet: planet.title() for planet in PLANETS} | {base: f"{base.title()} starbase" for base in BASES}
_PLACES = [{HOME: "The player's own starbase"}, _PORTS, "stars"]

CardId = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,29}$", description="Lower case, no blanks")]
Name = Annotated[str, Field(min_length=1, max_length=50)]
Sentence = Annotated[str, Field(max_length=240)]


class StarCard(Schema):
    id: CardId
    name: Name
    copies: int = Field(default=1, ge=1, le=12, description="How many are in the deck")
    effect: Literal["none", "hostile", "move-12", "teleport", "plus-1"] = Field(
        default="none",
        description="What it does: nothing, Hostile Aliens, or an Advanced Civilization's gift",
    )
    text: Sentence = ""


class Mission(Schema):
    id: CardId
    title: Name
    kind: Literal["control", "sector", "delivery"] = Field(
        description="Control a star card, control stars in a sector, or collect and deliver"
    )
    target: str = Field(
        max_length=30,
        description="The star to control, what the sector faces, or where to collect",
        json_schema_extra=picked_from(
            "kind", {"control": ["stars"], "sector": [_PORTS], "delivery": _PLACES}
        ),
    )
    count: int = Field(default=1, ge=1, le=5, description="Stars to hold at once. Not used by a delivery")
    to: str = Field(
        default="",
        max_length=30,
        description="Where to deliver",
        json_schema_extra=picked_from("kind", {"delivery": _PLACES}),
    )
    text: Sentence = ""
    retired: bool = Field(
        default=False, description="It is neither dealt nor printed, but a printed copy can still be scanned"
    )


class Cards(Schema):
    version: Literal[1]
    markers: int = Field(default=15, ge=5, le=30, description="Control markers for each player")
    stars: list[StarCard] = Field(min_length=1, max_length=60, description="The star deck")
    missions: list[Mission] = Field(
        min_length=HAND * len(BASES), max_length=100, description="The mission deck"
    )


def card_faults(cards: Cards) -> Iterator[Fault]:
    for text in _deck_faults(cards):
        yield Fault(text, file="cards")
    for mission in cards.missions:
        for text in _mission_faults(cards, mission):
            yield Fault(f'The mission "{mission.id}" {text}', file="cards")


def _deck_faults(cards: Cards) -> Iterator[str]:
    for deck, ids in (("star", [c.id for c in cards.stars]), ("mission", [m.id for m in cards.missions])):
        for name, count in Counter(ids).items():
            if count > 1:
                yield f'Two {deck} cards have the id "{name}". Rename one.'
    for card in cards.stars:
        if card.id in (*BASES, *PLANETS, HOME, DEAL, UNLISTED):
            yield f'A star card has the id "{card.id}", which the game itself uses. Rename it.'
    if (dealt := sum(not mission.retired for mission in cards.missions)) < HAND * len(BASES):
        yield f"Only {dealt} missions are not retired. Four players need {HAND * len(BASES)}, so add some."
    stars, lasting = SLOTS * len(LETTERS), _lasting(cards)
    if lasting < stars - 2:
        yield (
            f"Only {lasting} star cards are not Hostile Aliens, so a sector could lack three stars "
            f"to control. Add cards until there are {stars - 2} or more."
        )


def _lasting(cards: Cards) -> int:
    return sum(card.copies for card in cards.stars if card.effect != "hostile")


def _mission_faults(cards: Cards, mission: Mission) -> Iterator[str]:
    spare = _lasting(cards) - SLOTS * len(LETTERS)
    sure = {card.id: card.copies - max(0, spare) for card in cards.stars if card.effect != "hostile"}
    ports = (*PLANETS, *BASES)
    if not mission.target or (mission.kind == "delivery" and not mission.to):
        yield "has no place to deliver to. Pick one." if mission.target else "has no target. Pick one."
        return
    if mission.kind == "sector":
        if mission.target not in ports:
            yield f'names the sector "{mission.target}". Make it one of: {", ".join(ports)}.'
        elif mission.count > len(LETTERS) + min(0, spare):
            yield f"needs {mission.count} stars in one sector, but the deck may run out first. Ask for fewer."
        return
    delivery = mission.kind == "delivery"
    if delivery and mission.to == mission.target:
        yield "collects and delivers at the same place. Change one."
    for place in (mission.target, mission.to) if delivery else (mission.target,):
        if delivery and place in (*ports, HOME):
            continue
        if place not in sure:
            yield f'names "{place}", which is not a star card that can be controlled. Pick another.'
        elif sure[place] < (1 if delivery else mission.count):
            yield f'needs more of "{place}" than are sure to be drawn. Add copies, or remove other cards.'
