"""Light shows: waves of colour that cross the board, computed from the spaces' positions.

`web/scenes/light-show.js` does the same sums for the screens, and a test holds the two together.
"""

from collections.abc import Sequence
from functools import cached_property
from math import atan2, cos, dist, radians, sin, tau
from typing import Literal, NamedTuple

from msgspec import Struct

from companion.devices.interface import Rgb
from companion.engine.board import Space

Effect = Literal["glow", "ripple", "close", "sweep", "spin", "comet", "beam", "sparkle"]
Point = tuple[float, float]

FADE_SECONDS = 0.3
MIN_FLASH_GAP_SECONDS = 0.5
# Of the distance across all the spaces.
BEAM_WIDTH = 0.08
# Multiples of this scatter evenly, with no generator for two languages to agree on.
GOLDEN_RATIO = 0.618034


class Wave(Struct, frozen=True):
    """Lights each space that it reaches once. Times are in seconds, and the scenes reference has the rest."""

    effect: Effect
    colour: str
    spaces: tuple[str, ...] = ()
    at: float = 0.0
    travel: float = 1.0
    rise: float = 0.15
    hold: float = 0.0
    fade: float = 0.5
    level: float = 1.0
    reach: float = 1.0
    angle: float = 0.0


class LightShow(Struct, frozen=True):
    """What `Table.lights.play_show` plays. Everyone sees it, so make it from public facts alone."""

    seconds: float
    waves: tuple[Wave, ...]
    dark: float = 1.0
    """How far the standing lights are dimmed. Those that guide a pawn never are."""


class ShowView(Struct, frozen=True):
    id: str
    delay: float
    """Seconds between its first appearing in a view and its start."""
    show: LightShow


class _Glow(NamedTuple):
    """One wave's visit to one space."""

    peak: float
    release: float
    rise: float
    fade: float
    colour: tuple[float, ...]


class RunningShow:
    """A show on one board, from one moment. Any thread may ask it for frames."""

    def __init__(self, view: ShowView, spaces: Sequence[Space], began: float) -> None:
        self.view, self._spaces = view, spaces
        self.starts = began + view.delay
        self.ends = self.starts + view.show.seconds

    def strength(self, now: float) -> float:
        """From 0 to 1, as it fades in and out."""
        return max(0.0, min(1.0, (now - self.starts) / FADE_SECONDS, (self.ends - now) / FADE_SECONDS))

    def frame(self, now: float) -> dict[str, Rgb]:
        if not self.starts < now < self.ends:
            return {}
        time, ceiling = now - self.starts, min(1.0, (self.ends - now) / FADE_SECONDS)
        colours = {}
        for space, glows in self._glows.items():
            red = green = blue = 0.0
            for peak, release, rise, fade, (r, g, b) in glows:
                if peak - rise < time < release + fade:
                    # Calls to min and max here would double the cost of a frame.
                    level = 1 - (peak - time) / rise if time < peak else 1 - (time - release) / fade
                    level = level if level < ceiling else ceiling
                    r, g, b = r * level, g * level, b * level
                    red, green, blue = (
                        r if r > red else red,
                        g if g > green else green,
                        b if b > blue else blue,
                    )
            if red or green or blue:
                colours[space] = (round(red), round(green), round(blue))
        return colours

    @cached_property
    def _glows(self) -> dict[str, list[_Glow]]:
        """Worked out for the first lit frame, so the action that starts a show does not wait for it."""
        points = {space.id: (space.x, space.y) for space in self._spaces}
        glows: dict[str, list[_Glow]] = {}
        for wave in self.view.show.waves:
            colour = tuple(part * wave.level for part in bytes.fromhex(wave.colour[1:]))
            for space, progress in _progress(wave, points).items():
                peak = wave.at + wave.rise + wave.travel * progress
                if peak <= self.view.show.seconds - FADE_SECONDS:
                    glow = _Glow(peak, peak + wave.hold, wave.rise, wave.fade, colour)
                    glows.setdefault(space, []).append(glow)
        return {space: _without_flicker(visits) for space, visits in glows.items()}


def _without_flicker(glows: list[_Glow]) -> list[_Glow]:
    """A glow that another follows too soon is held until that one ends, so the two make one flash."""
    glows = sorted(glows)
    for index in reversed(range(len(glows) - 1)):
        glow, following = glows[index : index + 2]
        if following.peak - glow.peak < MIN_FLASH_GAP_SECONDS:
            glows[index] = glow._replace(release=max(glow.release, following.release))
    return glows


def _progress(wave: Wave, points: dict[str, Point]) -> dict[str, float]:
    """How far through its travel, from 0 to 1, the wave is when it comes to each space that it lights."""
    named = [space for space in wave.spaces if space in points]
    if not points or (wave.spaces and not named):
        return {}
    xs, ys = zip(*points.values(), strict=True)
    centre = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
    anchors = [points[space] for space in named] or [centre]
    lit = named or list(points)
    match wave.effect:
        case "glow":
            return dict.fromkeys(lit, 0.0)
        case "comet":
            return {space: step / max(1, len(lit) - 1) for step, space in enumerate(lit)}
        case "sparkle":
            shift = wave.at + 1
            return {space: step * step * shift * GOLDEN_RATIO % 1 for step, space in enumerate(lit, 1)}
        case "sweep":
            across, down = cos(radians(wave.angle)), sin(radians(wave.angle))
            along = {space: points[space][0] * across + points[space][1] * down for space in lit}
            first, last = min(along.values()), max(along.values())
            return {space: (place - first) / (last - first or 1) for space, place in along.items()}
        case "spin":
            (x0, y0), start = anchors[0], radians(wave.angle)
            return {space: (atan2(y - y0, x - x0) - start) / tau % 1 for space, (x, y) in points.items()}
        case "beam":
            width = BEAM_WIDTH * dist((min(xs), min(ys)), (max(xs), max(ys)))
            return _along_a_line(points, anchors[0], anchors[-1], width)
        case "ripple" | "close":
            away = {space: min(dist(point, a) for a in anchors) for space, point in points.items()}
            limit = max(away.values()) * wave.reach or 1
            outward = {space: far / limit for space, far in away.items() if far <= limit}
            return outward if wave.effect == "ripple" else {s: 1 - out for s, out in outward.items()}


def _along_a_line(points: dict[str, Point], start: Point, end: Point, width: float) -> dict[str, float]:
    across, down = end[0] - start[0], end[1] - start[1]
    found = {}
    for space, (x, y) in points.items():
        along = ((x - start[0]) * across + (y - start[1]) * down) / (across * across + down * down or 1)
        along = max(0.0, min(1.0, along))
        if dist((x, y), (start[0] + along * across, start[1] + along * down)) <= width:
            found[space] = along
    return found
