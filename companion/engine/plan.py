"""A board as its owner edits it: the shape of `board.toml`, the same for every game."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct
from pydantic import Field

from companion.schemas import Schema

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,39}$")]
Word = Annotated[str, Field(max_length=60)]
Millimetres = Annotated[float, Field(ge=0, le=3000)]
Length = Annotated[float, Field(ge=20, le=3000)]


class Spot(Schema):
    id: Id
    x: Millimetres
    y: Millimetres
    kind: Word
    traits: dict[Word, Word] = Field(default={}, max_length=12)


class Link(Schema):
    a: Id
    b: Id
    kind: Word = ""


class Sheet(Schema):
    """One piece of cardboard. Most boards are one sheet; loose tiles are a sheet each."""

    id: Id
    name: Word
    width: Length
    height: Length
    outline: list[Annotated[list[Millimetres], Field(min_length=2, max_length=2)]] = Field(
        default=[], max_length=12
    )
    """Its corners, if it is not a rectangle."""
    photo: Annotated[str, Field(pattern=r"^([0-9a-f]{16}\.jpg)?$")] = ""
    spaces: list[Spot] = Field(default=[], max_length=5000)
    links: list[Link] = Field(default=[], max_length=15000)


class Plan(Schema):
    version: Literal[1]
    game: Id
    name: Word
    sheets: list[Sheet] = Field(min_length=1, max_length=12)


class Trait(Struct, frozen=True):
    id: str
    label: str
    choices: dict[str, str]
    """Value to label. Empty means free text."""
    required: bool = True


class SpaceKind(Struct, frozen=True):
    id: str
    label: str
    colour: str
    traits: tuple[Trait, ...] = ()


class Legend(Struct, frozen=True):
    """What a game's boards are made of. The board editor works from this alone."""

    spaces: tuple[SpaceKind, ...]
    links: dict[str, str]
    """Kind to label. A game with one kind of link calls it ""."""
    one_way: bool = False
    hex_grid: tuple[str, str] | None = None
    """For a hex board: the kinds of space at a hex's corners and at its centre."""
    help: str = ""


class Fault(Struct, frozen=True):
    """A mistake in plain words with its fix, and where to show it."""

    text: str
    sheet: str = ""
    spaces: tuple[str, ...] = ()
    file: str = "board"


def drawing_faults(plan: Plan, legend: Legend) -> Iterator[Fault]:
    """What is wrong whatever the game. Ids need only be unique within a sheet."""
    kinds = {kind.id: kind for kind in legend.spaces}
    for name, count in Counter(sheet.id for sheet in plan.sheets).items():
        if count > 1:
            yield Fault(f'Two sheets are called "{name}". Rename one.', name)
    for sheet in plan.sheets:
        ids = Counter(spot.id for spot in sheet.spaces)
        for name, count in ids.items():
            if count > 1:
                yield Fault(f'Two spaces are called "{name}". Rename one.', sheet.id, (name,))
        for spot in sheet.spaces:
            for text in _spot_faults(spot, sheet, kinds):
                yield Fault(f'Space "{spot.id}" {text}', sheet.id, (spot.id,))
        for link in sheet.links:
            ends = tuple(end for end in (link.a, link.b) if end in ids)
            called = f'The link from "{link.a}" to "{link.b}"'
            if len(set(ends)) < 2:
                yield Fault(f"{called} does not join two spaces. Delete it.", sheet.id, ends)
            elif link.kind not in legend.links:
                yield Fault(f"{called} needs one of the kinds {list(legend.links)}.", sheet.id, ends)


def _spot_faults(spot: Spot, sheet: Sheet, kinds: dict[str, SpaceKind]) -> Iterator[str]:
    if spot.x > sheet.width or spot.y > sheet.height:
        yield "is off the edge. Move it onto the board."
    if spot.kind not in kinds:
        yield f'has the kind "{spot.kind}". Make it one of: {", ".join(kinds)}.'
        return
    traits = {trait.id: trait for trait in kinds[spot.kind].traits}
    for name in sorted(spot.traits.keys() - traits.keys()):
        yield f'has a "{name}", which its kind does not use. Remove it.'
    for trait in traits.values():
        value = spot.traits.get(trait.id, "")
        if (not value and trait.required) or (value and trait.choices and value not in trait.choices):
            among = f": one of {', '.join(trait.choices)}" if trait.choices else ""
            yield f"needs its {trait.id} set{among}."
