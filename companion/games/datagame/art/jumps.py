"""The ways in which a jump can be drawn. Each goes from where the pawn lands to where it is carried."""

from collections.abc import Callable, Iterator
from math import pi, sin

from companion.engine.board import Shape
from companion.games.datagame.art.geometry import around, bezier, disc, headings, ribbon, through, unit
from companion.games.datagame.art.icons import DARK, LIGHT

SHADOW = "#05070d"


def arrow(start: complex, end: complex, size: float, colour: str, number: int) -> Iterator[Shape]:
    ahead = unit(end - start)
    start, end = start + ahead * size * 0.3, end - ahead * size * 0.3
    spine = bezier(start, (start + end) / 2 + (end - start) * 0.16j, end, 16)
    last = headings(spine)[-1]
    head = around(end + last * size * corner for corner in (0.1, -0.24 + 0.17j, -0.24 - 0.17j))
    for ink, width in ((SHADOW, 0.13), (colour, 0.07)):
        yield Shape(through(spine[:-1]), stroke=ink, width=size * width)
        yield Shape(head, fill=ink, stroke=ink, width=size * (width - 0.06))


def ladder(start: complex, end: complex, size: float, colour: str, number: int) -> Iterator[Shape]:
    ahead = unit(end - start)
    end -= ahead * size * 0.12
    side, count = ahead * 1j * size * 0.15, min(60, max(3, round(abs(end - start) / (size * 0.27))))
    rungs = [start + (end - start) * (rung + 0.5) / count for rung in range(count)]

    def frame(shift: complex) -> tuple[str, str]:
        rails = "".join(through((start + edge + shift, end + edge + shift)) for edge in (side, -side))
        return rails, "".join(through((at + side + shift, at - side + shift)) for at in rungs)

    rails, steps = frame(0)
    yield Shape("".join(frame(size * (0.035 + 0.05j))), stroke=SHADOW, width=size * 0.07, opacity=0.4)
    yield Shape(steps, stroke=SHADOW, width=size * 0.07)
    yield Shape(steps, stroke=colour, width=size * 0.045)
    yield Shape(rails, stroke=SHADOW, width=size * 0.09)
    yield Shape(rails, stroke=colour, width=size * 0.062)
    yield Shape("".join(disc(at + edge, size * 0.012) for at in rungs for edge in (side, -side)), fill=DARK)


def serpent(start: complex, end: complex, size: float, colour: str, number: int) -> Iterator[Shape]:
    """Its head is at `start`. A longer one has more bends, and every second one is mirrored."""
    length, across = abs(end - start), unit(end - start) * 1j * (1 if number % 2 else -1)
    bends, pieces = (
        min(12, max(2, round(length / (size * 0.95)))),
        min(200, max(40, round(length / size * 22))),
    )
    shares = [piece / pieces for piece in range(pieces + 1)]
    sway = min(size * 0.3, length * 0.15)
    spine = [start + (end - start) * t + across * sway * sin(t * bends * pi) for t in shares]
    girth = size * min(0.125, 0.085 + length / size * 0.008)
    widths = [girth * min(1, 0.72 + 1.6 * t) * min(1, 0.06 + ((1 - t) / 0.42) ** 0.75) for t in shares]
    yield Shape(ribbon([at + size * (0.035 + 0.05j) for at in spine], widths), fill=SHADOW, opacity=0.4)
    yield Shape(ribbon(spine, widths), fill=colour, stroke=SHADOW, width=size * 0.018)
    yield from _markings(spine, widths, number)
    yield from _head(start, -headings(spine)[1], girth * 1.5, colour)


def _markings(spine: list[complex], widths: list[float], number: int) -> Iterator[Shape]:
    """Diamonds, bands or spots."""
    marks = list(zip(spine, headings(spine), widths, strict=True))[5:-3:4]
    patterns = ((1, 0.72j, -1, -0.72j), (0.5 + 0.95j, 0.9, 0.5 - 0.95j, -0.2 - 0.95j, 0.2, -0.2 + 0.95j))
    if number % 3 < len(patterns):
        corners = patterns[number % 3]
        dark = "".join(around(at + way * half * corner for corner in corners) for at, way, half in marks)
    else:
        dark = "".join(disc(at, half * 0.62) for at, _, half in marks)
    yield Shape(dark, fill=SHADOW, opacity=0.45)
    if number % 3 != 1:
        yield Shape("".join(disc(at, half * 0.24) for at, _, half in marks), fill=LIGHT, opacity=0.9)


def _head(neck: complex, facing: complex, scale: float, colour: str) -> Iterator[Shape]:
    def at(point: complex) -> complex:
        return neck + facing * scale * (point - 0.3)

    tongue = through(map(at, (1.4, 2.1, 2.45 + 0.25j))) + through(map(at, (2.1, 2.45 - 0.25j)))
    yield Shape(tongue, stroke="#ff5a52", width=scale * 0.13)
    cheek = [
        *bezier(-0.75 + 0.42j, -0.3 + 1.25j, 0.65 + 0.74j, 8),
        *bezier(0.65 + 0.74j, 1.55 + 0.45j, 1.55, 8),
    ]
    outline = [at(point) for point in (*cheek, *(point.conjugate() for point in reversed(cheek)))]
    yield Shape(around(outline), fill=colour)
    yield Shape(through(outline), stroke=SHADOW, width=scale * 0.1)
    eyes = (0.42 + 0.46j, 0.42 - 0.46j)
    yield Shape(
        "".join(disc(at(eye), scale * 0.3) for eye in eyes), fill=LIGHT, stroke=SHADOW, width=scale * 0.06
    )
    dots = [*((eye + 0.08, 0.15) for eye in eyes), (1.22 + 0.17j, 0.055), (1.22 - 0.17j, 0.055)]
    yield Shape("".join(disc(at(dot), scale * radius) for dot, radius in dots), fill=SHADOW)


LOOKS: dict[str, Callable[[complex, complex, float, str, int], Iterator[Shape]]] = {
    "arrow": arrow,
    "ladder": ladder,
    "serpent": serpent,
}
