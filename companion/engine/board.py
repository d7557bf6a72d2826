"""A board as it is drawn, lit and printed. Millimetres, with y pointing down."""

from bisect import bisect_left
from math import dist, inf

from msgspec import Struct


class Space(Struct, frozen=True, omit_defaults=True):
    id: str
    x: float
    y: float
    radius: float
    label: str
    also: tuple[str, ...] = ()
    """Other names that a rig's wiring may use for it."""
    minor: bool = False
    """A mere step on the way. The default wiring takes it last, so a short LED string covers the rest."""
    stand: bool = True
    """A pawn can stand here. Others, such as planets, are only lit."""


class Shape(Struct, frozen=True, omit_defaults=True, tag="shape", tag_field="kind"):
    path: str
    """SVG path data."""
    fill: str = ""
    stroke: str = ""
    width: float = 0.5
    opacity: float = 1.0
    dashed: bool = False


class Words(Struct, frozen=True, omit_defaults=True, tag="words", tag_field="kind"):
    """One line, centred on x and y."""

    text: str
    x: float
    y: float
    size: float
    colour: str
    turn: float = 0.0
    """Degrees clockwise."""


class Photo(Struct, frozen=True):
    """The owner's picture of a sheet, shown in place of the art."""

    name: str
    width: float
    height: float
    transform: tuple[float, float, float, float, float, float] = (1, 0, 0, 1, 0, 0)
    """An SVG matrix from the sheet to the board."""
    clip: str = ""
    """SVG path data, in the sheet's own measures."""


class Board(Struct, frozen=True):
    """A board as screens, lights and the printer use it: its size, spaces and picture."""

    name: str
    width: float
    height: float
    spaces: tuple[Space, ...]
    art: tuple[Shape | Words, ...]
    """The whole picture, spaces included, painted in order. Screens add only lights and pieces."""
    photos: tuple[Photo, ...] = ()


def circle(x: float, y: float, radius: float) -> str:
    across = f"a{radius:.2f} {radius:.2f} 0 1 0"
    return f"M{x - radius:.2f} {y:.2f}{across} {2 * radius:.2f} 0{across} {-2 * radius:.2f} 0Z"


def line(*points: tuple[float, float]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)


def polygon(*points: tuple[float, float]) -> str:
    return line(*points) + "Z"


def wiring_order(board: Board) -> list[Space]:
    """A short run through every space, minor ones last. It is the default LED mapping: never change it."""
    order = _short_run([space for space in board.spaces if not space.minor], None)
    return order + _short_run([space for space in board.spaces if space.minor], order[-1] if order else None)


def _short_run(spaces: list[Space], after: Space | None) -> list[Space]:
    """Always go on to the nearest space. Rounding keeps ties the same on every machine."""
    if not spaces:
        return []
    run = [after or spaces[0]]
    left = sorted((space.x, space.y, index) for index, space in enumerate(spaces))
    while left:
        _, _, index = left.pop(_nearest(left, (run[-1].x, run[-1].y)))
        run.append(spaces[index])
    return run[1:]


def _nearest(left: list[tuple[float, float, int]], here: tuple[float, float]) -> int:
    """Looks along x each way, only as far as anything could be nearer. A tie goes to the earlier space."""
    best, middle = (inf, 0, 0), bisect_left(left, here)
    for side in (range(middle, len(left)), range(middle - 1, -1, -1)):
        for place in side:
            x, y, index = left[place]
            if abs(x - here[0]) * 10 > best[0] + 2:
                break
            best = min(best, (int(dist(here, (x, y)) * 10), index, place))
    return best[2]
