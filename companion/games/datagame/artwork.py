"""The shape of `art.toml`: how the board is drawn. Nothing in it changes the rules."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from companion.games.datagame.fields import Colour, Label, Name
from companion.schemas import Schema

_POINTS_AFTER = {"M": 1, "L": 1, "Q": 2, "C": 3, "Z": 0}
_NUMBER = re.compile(r"-?\d{1,4}(?:\.\d{1,4})?", re.ASCII)

Coordinate = Annotated[float, Field(ge=-3000, le=3000)]


def segments(path: str) -> list[tuple[str, list[tuple[float, float]]]]:
    """Each command of a path, with its points."""
    found = []
    for command, rest in re.findall("([MLQCZ])([^MLQCZ]*)", path):
        words, each = rest.replace(",", " ").split(), 2 * _POINTS_AFTER[command]
        whole = words and len(words) % each == 0 if each else not words
        if not whole or not all(map(_NUMBER.fullmatch, words)):
            raise ValueError(
                f'"{command}{rest[:30]}" cannot be drawn. Use only M, L, Q, C and Z, each with pairs of '
                "numbers that have spaces between them."
            )
        numbers = [float(word) for word in words]
        found.append((command, list(zip(numbers[::2], numbers[1::2], strict=True))))
    return found


def _drawable(path: str) -> str:
    if path and (not path.startswith("M") or re.search(r"Z\s*[^M\s]", path)):
        raise ValueError("must begin with M, and go on with M after each Z.")
    segments(path)
    return path


class Stroke(Schema):
    """A path and any circles, painted alike. In an icon, the colours "ink" and "paper" suit its space."""

    path: Annotated[str, Field(max_length=20_000), AfterValidator(_drawable)] = ""
    circles: list[Annotated[list[Coordinate], Field(min_length=3, max_length=3)]] = Field(
        default=[], max_length=300
    )
    fill: Literal["ink", "paper"] | Colour = ""
    stroke: Literal["ink", "paper"] | Colour = ""
    width: float = Field(default=1, gt=0, le=200)
    opacity: float = Field(default=1, ge=0, le=1)
    dashed: bool = False


class Decoration(Stroke):
    """Part of the board's picture: a stroke, a line of text, an icon, or the name of a question category."""

    text: Label = ""
    category: Label = ""
    icon: Label = ""
    x: Coordinate = 0
    y: Coordinate = 0
    size: float = Field(default=10, gt=0, le=1000)
    turn: float = Field(default=0, ge=-360, le=360)


class Artwork(Schema):
    version: Literal[1]
    background: Colour = "#101a30"
    spaces: Literal["circle", "square", "tile"] = "circle"
    size: float | None = Field(default=None, ge=4, le=200)
    """How wide a space is. By default it follows from the gaps between them."""
    colours: list[Colour] = Field(default=["#27406b", "#1d3154"], min_length=1, max_length=12)
    """Spaces with no colour of their own take these in turn."""
    line: Colour = "#8fa3c8"
    numbers: bool = True
    icons: dict[Name, Annotated[list[Stroke], Field(max_length=40)]] = Field(default={}, max_length=120)
    """Each is drawn in a box from -10 to 10."""
    under: list[Decoration] = Field(default=[], max_length=600)
    over: list[Decoration] = Field(default=[], max_length=600)
