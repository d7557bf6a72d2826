"""The icons that every game may use, and putting any icon in place. Each fits a box from -10 to 10."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import cos, radians, sin

from companion.engine.board import Shape, circle
from companion.engine.colours import COLOURS
from companion.games.datagame.artwork import Stroke, segments
from companion.games.datagame.box import Box

LIGHT, DARK = "#f4f1e8", "#121a2b"


def _solid(path: str = "", *circles: list[float], colour: str = "ink") -> Stroke:
    return Stroke.model_construct(path=path, circles=list(circles), fill=colour)


def _lines(path: str, width: float = 2.2, colour: str = "ink") -> Stroke:
    return Stroke.model_construct(path=path, stroke=colour, width=width)


ICONS: dict[str, list[Stroke]] = {
    "star": [_solid("M0 -9.5L2.7 -3 9.7 -2.4 4.4 2.2 6 9 0 5.4 -6 9 -4.4 2.2 -9.7 -2.4 -2.7 -3Z")],
    "flag": [_lines("M-6 9L-6 -9", 1.8), _solid("M-6 -9C-1 -12 2 -5 9 -8L9 1C2 4 -1 -3 -6 0Z")],
    "die": [
        _solid("M-5 -8L5 -8Q8 -8 8 -5L8 5Q8 8 5 8L-5 8Q-8 8 -8 5L-8 -5Q-8 -8 -5 -8Z"),
        _solid("", [-4, -4, 1.6], [4, -4, 1.6], [0, 0, 1.6], [-4, 4, 1.6], [4, 4, 1.6], colour="paper"),
    ],
    "hourglass": [
        _lines("M-6.5 -9L6.5 -9M-6.5 9L6.5 9M-5 -9C-5 -1 5 1 5 9M5 -9C5 -1 -5 1 -5 9", 1.7),
        _solid("M-4.5 9L0 3.5 4.5 9ZM-3 -4.5L3 -4.5 0 0Z"),
    ],
    "lock": [
        _lines("M-4.5 -1L-4.5 -4C-4.5 -10.5 4.5 -10.5 4.5 -4L4.5 -1"),
        _solid("M-7.5 -1.5L7.5 -1.5 7.5 9.5 -7.5 9.5Z"),
        _solid("M-0.9 3L0.9 3 1.2 7.2 -1.2 7.2Z", [0, 2.7, 1.9], colour="paper"),
    ],
    "card": [
        _solid(
            "M-5 -9.5L5 -9.5Q7 -9.5 7 -7.5L7 7.5Q7 9.5 5 9.5L-5 9.5Q-7 9.5 -7 7.5L-7 -7.5Q-7 -9.5 -5 -9.5Z"
        ),
        _solid("M0 -5.5Q1 -1 4 0Q1 1 0 5.5Q-1 1 -4 0Q-1 -1 0 -5.5Z", colour="paper"),
    ],
    "question": [_lines("M-4.5 -4C-4.5 -10 5 -10 5 -4.2C5 -0.5 0 -0.8 0 3", 2.8), _solid("", [0, 8, 1.8])],
    "coin": [
        _solid("", [0, 0, 9]),
        Stroke.model_construct(circles=[[0, 0, 6.6]], stroke="paper", width=0.9),
        _solid("M0 -4.2L3 0 0 4.2 -3 0Z", colour="paper"),
    ],
    "heart": [_solid("M0 9C-14 -1 -8 -13 0 -5C8 -13 14 -1 0 9Z")],
    "forward": [_lines("M-7 -7L0 0 -7 7M1 -7L8 0 1 7", 2.8)],
    "back": [_lines("M7 -7L0 0 7 7M-1 -7L-8 0 -1 7", 2.8)],
    "crown": [
        _solid("M-8 4.5L-9 -5 -4 -0.5 0 -7.5 4 -0.5 9 -5 8 4.5ZM-8 6L8 6 8 8.5 -8 8.5Z"),
        _solid("", [-9, -5.5, 1.4], [0, -8, 1.4], [9, -5.5, 1.4]),
    ],
    "key": [
        Stroke.model_construct(circles=[[-4.5, -4.5, 3.8]], stroke="ink", width=2.3),
        _lines("M-1.8 -1.8L8 8M4 4L1.2 6.8M7 7L4.8 9.2", 2.3),
    ],
    "gem": [
        _solid("M-5.5 -7L5.5 -7 9.5 -2 0 9 -9.5 -2Z"),
        _lines("M-9.5 -2L9.5 -2M-2 -7L-4 -2 0 9 4 -2 2 -7", 0.7, "paper"),
    ],
    "house": [
        _solid("M0 -9L10 0 7 0 7 9 -7 9 -7 0 -10 0Z"),
        _solid("M-2 9L-2 3Q0 0.5 2 3L2 9Z", colour="paper"),
    ],
    "bolt": [_solid("M3 -10L-7 2 -1 2 -3 10 7 -2.5 1 -2.5Z")],
}


def is_photo(picture: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{32}\.jpg", picture))


def icon_names(box: Box) -> list[str]:
    return list(box.art.icons | ICONS)


def ink_on(colour: str) -> str:
    """Light or dark, whichever reads better on this colour."""
    red, green, blue = bytes.fromhex(COLOURS.get(colour, colour or DARK)[1:])
    return DARK if 0.3 * red + 0.59 * green + 0.11 * blue > 132 else LIGHT


def icon_shapes(box: Box, name: str, colour: str) -> list[Shape]:
    """An icon in `colour`, for a dark panel."""
    return list(stamp(box, name, (0, 0), 20, colour or LIGHT, DARK))


def stamp(
    box: Box, name: str, at: tuple[float, float], size: float, ink: str, paper: str, turn: float = 0
) -> Iterator[Shape]:
    """An icon that is `size` wide, turned clockwise by `turn` degrees."""
    return shapes_of(box.art.icons.get(name) or ICONS.get(name, []), ink, paper, at, size / 20, turn)


def shapes_of(
    strokes: Iterable[Stroke],
    ink: str,
    paper: str,
    at: tuple[float, float] = (0, 0),
    scale: float = 1,
    turn: float = 0,
) -> Iterator[Shape]:
    along, across, colours = (
        scale * cos(radians(turn)),
        scale * sin(radians(turn)),
        {"ink": ink, "paper": paper},
    )

    def placed(point: Sequence[float]) -> tuple[float, float]:
        return at[0] + point[0] * along - point[1] * across, at[1] + point[0] * across + point[1] * along

    for each in strokes:
        path = "".join(
            command + " ".join("{:.2f} {:.2f}".format(*placed(point)) for point in points)
            for command, points in segments(each.path)
        )
        path += "".join(circle(*placed(ring), max(0.01, abs(ring[2]) * scale)) for ring in each.circles)
        if path and (each.fill or each.stroke):
            fill, stroke = colours.get(each.fill, each.fill), colours.get(each.stroke, each.stroke)
            yield Shape(path, fill, stroke, round(each.width * scale, 3), each.opacity, each.dashed)
