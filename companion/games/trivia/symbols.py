"""The symbols on the spaces, as outlines within a circle of radius 1."""

from functools import lru_cache
from math import cos, sin, tau

from companion.engine.board import line

Points = list[tuple[float, float]]


def _arc(x: float, y: float, across: float, down: float, start: float = 0, end: float = 1) -> Points:
    """Part of an ellipse. `start` and `end` are in turns, clockwise from the right."""
    angles = (tau * (start + (end - start) * step / 16) for step in range(17))
    return [(x + across * cos(angle), y + down * sin(angle)) for angle in angles]


def _tilted(points: Points, turns: float) -> Points:
    c, s = cos(tau * turns), sin(tau * turns)
    return [(x * c - y * s, x * s + y * c) for x, y in points]


def _outlines(symbol: str) -> list[Points]:
    match symbol:
        case "tricorder":
            return [[(-0.95, 0), (-0.5, 0), (-0.22, -0.75), (0.2, 0.75), (0.5, 0), (0.95, 0)]]
        case "lifeforms":
            return [_arc(0, -0.42, 0.36, 0.36), _arc(0, 0.78, 0.68, 0.6, 0.5, 1)]
        case "astrometrics":
            return [_arc(0, 0, 0.55, 0.55), _tilted(_arc(0, 0, 1.05, 0.26, -0.15, 0.65), -0.07)]
        case "temporal":
            return [[(-0.55, -0.75), (0.55, -0.75), (-0.55, 0.75), (0.55, 0.75), (-0.55, -0.75)]]
        case "q":
            return [_arc(0, -0.05, 0.62, 0.72), [(0.15, 0.3), (0.7, 0.85)]]
        case "engage":
            return [[(left, -0.65), (left + 0.6, 0), (left, 0.65)] for left in (-0.6, 0.1)]
        case "wormhole":
            return [[(step / 44 * cos(step * 0.36), step / 44 * sin(step * 0.36)) for step in range(2, 45)]]
        case "phasers":
            return [_arc(0, 0, 0.62, 0.62), *(_tilted([(0.3, 0), (1, 0)], turn / 4) for turn in range(4))]
        case "borg":
            corners = [_tilted([(0, -0.95)], turn / 6)[0] for turn in range(7)]
            return [corners, [corners[1], (0, 0), corners[5]], [(0, 0), corners[3]]]
    return [[_tilted([(0, -0.4 if point % 2 else -1)], point / 10)[0] for point in range(11)]]


# Each new game draws its board, which has about sixty of these.
@lru_cache(maxsize=128)
def symbol_path(symbol: str, x: float, y: float, size: float, turns: float = 0) -> str:
    """`symbol` is a category or a kind of space. The path is for stroking."""
    outlines = (_tilted(points, turns) for points in _outlines(symbol))
    return "".join(line(*((x + size * a, y + size * b) for a, b in points)) for points in outlines)
