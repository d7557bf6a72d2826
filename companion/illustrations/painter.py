"""Flat poster art from a few parts, on a sheet 160 wide and 100 high.

Cards crop the sheet to anything from a square to a strip, so a picture keeps its subject near the middle.
Glows are opaque rings, because translucent shapes are slow to print.
"""

import re
from cmath import rect
from collections.abc import Iterator
from contextlib import contextmanager
from math import cos, radians, sin
from random import Random

from companion.engine.board import Shape, line, polygon
from companion.illustrations.names import Palette

WIDTH, HEIGHT = 160, 100
WHITE = "#fffdf5"
Colour = str | float
"""A number is a tone of the palette, from 0 for the night to 1 for the highlights."""

_PAIR = re.compile(r"(-?[\d.]+) (-?[\d.]+)")
# How far along its tangent a Bezier's handle goes, to draw a quarter of a circle.
_HANDLE = 0.5523


def mix(first: str, second: str, share: float) -> str:
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def oval(x: float, y: float, across: float, down: float = 0) -> str:
    down = down or across
    a, d = across * _HANDLE, down * _HANDLE
    left, right, top, bottom = x - across, x + across, y - down, y + down
    quarters = (
        (left, y - d, x - a, top, x, top),
        (x + a, top, right, y - d, right, y),
        (right, y + d, x + a, bottom, x, bottom),
        (x - a, bottom, left, y + d, left, y),
    )
    curves = ("C" + " ".join(f"{n:.2f}" for n in quarter) for quarter in quarters)
    return f"M{left:.2f} {y:.2f}{''.join(curves)}Z"


def block(x: float, y: float, width: float, height: float) -> str:
    return polygon((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def arc(
    x: float, y: float, across: float, down: float, start: float, end: float
) -> list[tuple[float, float]]:
    """Points on an ellipse. The angles are degrees clockwise from the right."""
    steps = max(2, round(abs(end - start) / 9))
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + across * cos(angle), y + down * sin(angle)) for angle in angles]


def polar(x: float, y: float, reach: float, degrees: float) -> tuple[float, float]:
    return x + reach * cos(radians(degrees)), y + reach * sin(radians(degrees))


def dome(x: float, y: float, across: float, down: float = 0) -> str:
    return polygon(*arc(x, y, across, down or across, 180, 360))


class Painter:
    """Paths use only the commands M, L, Q, C and Z, whose numbers are all pairs that `at` can move."""

    def __init__(self, palette: Palette, seed: str) -> None:
        self.shapes: list[Shape] = []
        self.random = Random(seed)
        self.accent = palette.accent
        self.ink = mix(palette.tones[0], "#000000", 0.45)
        self._tones = palette.tones
        self._origin, self._factor = 0j, 1 + 0j

    def tone(self, colour: Colour) -> str:
        if isinstance(colour, str):
            return colour
        place = min(max(colour, 0), 0.9999) * (len(self._tones) - 1)
        return mix(self._tones[int(place)], self._tones[int(place) + 1], place % 1)

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        before = self._origin, self._factor
        self._origin += complex(x, y) * self._factor
        self._factor *= rect(scale, radians(turn))
        yield
        self._origin, self._factor = before

    def fill(self, path: str, colour: Colour, opacity: float = 1) -> None:
        self.shapes.append(Shape(self._placed(path), self.tone(colour), opacity=opacity))

    def stroke(self, path: str, colour: Colour, width: float = 0.6, dashed: bool = False) -> None:
        width = round(width * abs(self._factor), 2)
        self.shapes.append(Shape(self._placed(path), stroke=self.tone(colour), width=width, dashed=dashed))

    def _placed(self, path: str) -> str:
        def move(pair: re.Match[str]) -> str:
            point = self._origin + complex(float(pair[1]), float(pair[2])) * self._factor
            return f"{round(point.real, 2):g} {round(point.imag, 2):g}"

        return _PAIR.sub(move, path)

    def space(self, x: float = 80, y: float = 50, reach: float = 85, brightest: float = 0.45) -> None:
        """The night, glowing round a point."""
        self.fill(block(0, 0, WIDTH, HEIGHT), 0)
        for ring in range(1, 9):
            self.fill(oval(x, y, reach * (1 - ring / 10)), brightest * (ring / 8) ** 1.5)
        self.stars(HEIGHT)

    def sky(self, horizon: float = 72, brightest: float = 0.8) -> None:
        for band in range(11):
            top = horizon * (band / 11) ** 0.8
            self.fill(block(0, top, WIDTH, HEIGHT - top), 0.04 + brightest * (band / 10) ** 1.3)
        self.stars(horizon * 0.6)

    def stars(self, depth: float) -> None:
        pick = self.random.uniform
        for tone, width in ((0.7, 0.45), (1, 0.7)):
            spots = ((pick(0, WIDTH), pick(0, depth)) for _ in range(round(depth / 4)))
            self.stroke("".join(line((x, y), (x + 0.02, y)) for x, y in spots), tone, width)
        for left in (8, 28, 120, 140):
            self.sparkle(left + pick(0, 14), pick(5, depth - 5), pick(1.3, 2.8))

    def sparkle(self, x: float, y: float, reach: float, colour: Colour = WHITE) -> None:
        with self.at(x, y, reach):
            self.fill("M0 -1Q.1 -.1 1 0Q.1 .1 0 1Q-.1 .1 -1 0Q-.1 -.1 0 -1Z", colour)

    def rays(self, x: float, y: float, count: int = 14, opacity: float = 0.1) -> None:
        step = 360 / count
        ends = ((polar(x, y, 170, n * step), polar(x, y, 170, (n + 0.45) * step)) for n in range(count))
        self.fill("".join(polygon((x, y), *pair) for pair in ends), 1, opacity)

    def sun(self, x: float, y: float, radius: float) -> None:
        self.fill(oval(x, y, radius * 1.45), 0.9, 0.16)
        self.fill(oval(x, y, radius * 1.2), 0.9, 0.3)
        self.fill(oval(x, y, radius), 0.98)

    def globe(self, x: float, y: float, radius: float, colour: Colour, *, ringed: bool = False) -> None:
        colour = self.tone(colour)
        rings = ((1.45, 0.13, 0.95), (1.68, 0.16, 0.75), (1.9, 0.04, 0.9)) if ringed else ()
        with self.at(x, y, radius / 20, -18):
            for reach, width, tone in rings:
                self.stroke(oval(0, 0, 20 * reach, 5.5 * reach), tone, width * 14)
            self.fill(oval(0, 0, 20), colour)
            for start, end, tint in (
                (-48, -36, WHITE),
                (-20, -6, self.ink),
                (4, 10, WHITE),
                (24, 42, self.ink),
            ):
                band = arc(0, 0, 20, 20, start, end) + arc(0, 0, 20, 20, 180 - end, 180 - start)
                self.fill(polygon(*band), mix(colour, tint, 0.22))
            self.shade(20)
            for reach, width, tone in rings:
                self.stroke(line(*arc(0, 0, 20 * reach, 5.5 * reach, 0, 180)), tone, width * 14)

    def shade(self, radius: float) -> None:
        """The night side of a ball at the origin."""
        for bulge in (0.25, 0.6):
            edge = arc(0, 0, radius, radius, -90, 90) + arc(0, 0, radius * bulge, radius, 90, -90)
            self.fill(polygon(*edge), self.ink, 0.3)

    def peaks(self, base: float, height: float, tone: float) -> None:
        """A range of mountains, each lit from the left."""
        pick = self.random.uniform
        self.fill(block(0, base, WIDTH, HEIGHT - base), tone)
        for left in range(-6, WIDTH + 20, 24):
            x, half = left + pick(-6, 6), pick(17, 25)
            top = base - height * pick(0.7, 1) * (0.45 + abs(x - 80) / 110)
            self.fill(polygon((x - half, base + 0.3), (x, top), (x + half, base + 0.3)), tone)
            knee = (x - 3, (top + base) / 2)
            self.fill(
                polygon((x - half, base), (x, top), knee, (x + 1, knee[1] + 2), (x - 7, base)), tone + 0.1
            )

    def hills(self, top: float, swell: float, colour: Colour) -> None:
        a, b = (top + swell * self.random.uniform(-1, 0.4) for _ in range(2))
        rise = f"C25 {a - swell:.1f} 50 {top + swell:.1f} 80 {top}C110 {top - swell:.1f} 135 {b + swell:.1f}"
        self.fill(f"M0 {a:.1f}{rise} 160 {b:.1f}L160 100L0 100Z", colour)

    def water(self, top: float, glint: float = 80) -> None:
        for band in range(4):
            self.fill(block(0, top + band * 8, WIDTH, HEIGHT), 0.4 - band * 0.09)
        for row in range(7):
            half, x = self.random.uniform(9, 19) - row, glint + self.random.uniform(-4, 4)
            y = top + 1.5 + row * 3.4
            self.stroke(line((x - half, y), (x + half, y)), 0.95 - row * 0.06, 0.9)

    def rocket(self, x: float, y: float, scale: float = 1, turn: float = 0, *, burning: bool = True) -> None:
        """The players' ship. It points right."""
        with self.at(x, y, scale, turn):
            if burning:
                self.fill("M-15 -3.5Q-28 -5 -52 0Q-28 5 -15 3.5Z", 0.75)
                self.fill("M-15 -2Q-24 -3 -36 0Q-24 3 -15 2Z", WHITE)
            self.fill("M-3 -5Q-12 -14 -22 -12L-14 -3L-14 3L-22 12Q-12 14 -3 5Z", self.accent)
            self.fill("M22 0C12 -8 -4 -8 -16 -4L-16 4C-4 8 12 8 22 0Z", WHITE)
            self.fill("M22 0C6 3 -6 3 -16 1.5L-16 4C-4 8 12 8 22 0Z", mix(WHITE, self.tone(0.3), 0.35))
            self.fill("M22 0Q18 -3 14 -4.3Q12.5 0 14 4.3Q18 3 22 0Z", self.accent)
            self.fill(oval(5, -0.5, 3), 0.2)
            self.fill(oval(4.5, -1, 1.7), 0.7)
            self.stroke("M-19 0L-6 0", self.accent, 1.4)

    def raider(self, x: float, y: float, scale: float = 1, turn: float = 0) -> None:
        """A pirate's ship. It points left."""
        with self.at(x, y, scale, turn):
            self.fill("M20 -2L40 0L20 3Z", 0.95)
            fins = "M-2 -4L12 -22L13 -13L25 -19L19 -3L22 4L27 16L13 11L9 17L0 5Z"
            hull = "M-34 1L-16 -4L-10 -9L6 -8L22 -3L22 4L4 8L-14 7L-26 11L-20 4Z"
            for part, colour in ((fins, 0.12), (hull, self.ink)):
                self.fill(part, colour)
                self.stroke(part, 0.8, 0.6)
            self.fill("M-16 -2L-9 -6L-2 -5.5L-6 -2Z", "#ff4a3d")
            self.stroke("M-2 3L1 1M4 3L7 1M10 3L13 1", 0.85, 1.1)

    def explorer(self, x: float, y: float, scale: float = 1) -> None:
        """Somebody in a space suit, standing on the point."""
        with self.at(x, y, scale):
            self.fill(oval(0, -14.5, 2.7) + block(-4.4, -12, 3, 6) + block(-2.3, -12, 4.8, 7), self.ink)
            self.stroke("M-1.2 -6L-2 0M1.4 -6L2.4 0M2 -10.5L5 -8.5L7 -11", self.ink, 2)
            self.fill(oval(0.9, -14.6, 1.4, 1.1), self.accent)

    def rock(self, x: float, y: float, radius: float, tone: float = 0.3) -> None:
        corners = [polar(x, y, radius * self.random.uniform(0.78, 1.1), n * 45) for n in range(8)]
        self.fill(polygon(*corners), tone)
        self.fill(polygon(*corners[3:], (x - radius * 0.1, y - radius * 0.2)), tone + 0.18)
        self.fill(oval(x + radius * 0.25, y + radius * 0.3, radius * 0.2), tone - 0.12)

    def cog(self, x: float, y: float, radius: float, colour: Colour, hub: Colour) -> None:
        steps = ((0, 0.8), (5, 1), (17, 1), (22, 0.8))
        teeth = (polar(x, y, radius * far, n * 36 + turn) for n in range(10) for turn, far in steps)
        self.fill(polygon(*teeth), colour)
        self.stroke(oval(x, y, radius * 0.55), hub, radius * 0.07)
        self.fill(oval(x, y, radius * 0.25), hub)
