"""The kinds of value that a game's files share, with their limits."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from companion.engine.colours import COLOURS

MAX_COUNT = 9999
MAX_STEPS = 100


def _colour(value: str) -> str:
    if value and value not in COLOURS and not re.fullmatch("#[0-9a-fA-F]{6}", value):
        raise ValueError(f'"{value[:20]}" is no colour. Write it as "#rrggbb", or use: {", ".join(COLOURS)}.')
    return value


def _face(value: object) -> object:
    if (type(value) is int and abs(value) <= MAX_STEPS) or (isinstance(value, str) and value in COLOURS):
        return value
    raise ValueError(
        f"{repr(value)[:20]} is no face of a die. Use a whole number from -{MAX_STEPS} to {MAX_STEPS}, "
        f"or one of: {', '.join(COLOURS)}."
    )


def _number_or_roll(lowest: int, highest: int) -> BeforeValidator:
    def check(value: object) -> object:
        if value == "roll" or (type(value) is int and lowest <= value <= highest):
            return value
        raise ValueError(
            f'{repr(value)[:20]} will not do. Use a whole number from {lowest} to {highest}, or "roll".'
        )

    return BeforeValidator(check)


def _name(value: str) -> str:
    if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,39}", value):
        raise ValueError(
            f'"{value[:40]}" will not do as an id. Use up to 40 small letters, digits and hyphens.'
        )
    return value


def _one_line(value: str) -> str:
    if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", value):
        raise ValueError("holds a line break or a control code. Make it one line of text.")
    return value


Name = Annotated[str, AfterValidator(_name)]
Label = Annotated[str, Field(max_length=60), AfterValidator(_one_line)]
Title = Annotated[str, Field(min_length=1, max_length=60), AfterValidator(_one_line)]
Sentence = Annotated[str, Field(max_length=400), AfterValidator(_one_line)]
Colour = Annotated[str, AfterValidator(_colour)]
DieFace = Annotated[int | str, BeforeValidator(_face)]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Amount = Annotated[int | Literal["roll"], _number_or_roll(1, MAX_COUNT)]
Distance = Annotated[int | Literal["roll"], _number_or_roll(-MAX_STEPS, MAX_STEPS)]
Holding = Annotated[dict[Name, Annotated[int, Field(ge=1, le=MAX_COUNT)]], Field(max_length=16)]
"""How many of each counter."""
