"""Light cues, and the frames that they make as time passes. Nothing changes faster than twice a second."""

from collections.abc import Iterable, Mapping
from functools import cache
from math import cos, tau
from typing import Literal

from msgspec import Struct

from companion.devices.interface import Rgb
from companion.table.lights.shows import RunningShow

Rhythm = Literal["steady", "pulse", "blink", "chase", "turns"]

# A table that is left alone stops moving, and its Pi goes idle.
ANIMATE_SECONDS = 120.0
SECONDS_PER_OWNER = 1.5
# The cues that tell a player where a pawn may go, or should be. A show never hides them.
GUIDING_PRIORITIES = range(3, 8)


class CueStyle(Struct, frozen=True):
    priority: int
    colour: str
    rhythm: Rhythm
    period: float = 1.0
    level: float = 1.0


# Cues that show together differ in rhythm or speed as well as in colour. "" takes a player's colour.
STYLES = {
    "owned": CueStyle(0, "", "steady", level=0.45),
    "turn": CueStyle(1, "", "steady"),
    "suspense": CueStyle(2, "", "pulse", 2.0, 0.8),
    "roll": CueStyle(2, "#ffffff", "pulse", 0.6),
    "trail": CueStyle(2, "", "chase", 0.9),
    "gain": CueStyle(2, "#ffd84a", "pulse", 0.75),
    "warp": CueStyle(2, "#8fb4ff", "chase", 0.6),
    "danger": CueStyle(2, "#7dff00", "blink", 0.75),
    "produce": CueStyle(2, "#ffd84a", "blink", 0.75),
    "right": CueStyle(2, "#00e0a0", "pulse", 1.5),
    "wrong": CueStyle(2, "#ff3000", "blink", 0.5),
    "call": CueStyle(2, "", "blink", 1.2),
    "path": CueStyle(3, "#4f7dff", "chase", 1.4, 0.6),
    "stop": CueStyle(4, "#ffffff", "pulse", 1.6),
    "new": CueStyle(4, "#2fd4ff", "pulse", 0.7),
    "capture": CueStyle(4, "#ff9a1f", "blink", 1.4),
    "home": CueStyle(4, "#3dff8a", "steady"),
    "cursor": CueStyle(5, "#ffe600", "blink", 0.6),
    "belongs": CueStyle(6, "", "pulse", 1.0),
    "misplaced": CueStyle(7, "#ff2a1a", "blink", 0.8),
    "victory": CueStyle(8, "", "chase", 1.5),
}


class LightCue(Struct, frozen=True, omit_defaults=True):
    meaning: str
    colour: str
    rhythm: Rhythm
    spaces: tuple[str, ...]
    turns: tuple[str, ...] = ()
    """Colours that take turns in place of `colour`, while the lights are moving."""


class Flash(Struct, frozen=True):
    cue: LightCue
    ends: float


def cue(meaning: str, spaces: Iterable[str], colour: str = "#ffffff") -> LightCue:
    style = STYLES[meaning]
    return LightCue(meaning, style.colour or colour, style.rhythm, tuple(dict.fromkeys(spaces)))


def shared(spaces: Iterable[str], colours: Iterable[str]) -> LightCue:
    return LightCue("owned", "#ffffff", "turns", tuple(spaces), tuple(colours))


class Lighting(Struct, frozen=True):
    """Everything that is lit, as of one change."""

    cues: tuple[LightCue, ...] = ()
    flashes: tuple[Flash, ...] = ()
    since: float = 0.0
    show: RunningShow | None = None

    def showing(self, now: float) -> list[LightCue]:
        cues = [*self.cues, *(flash.cue for flash in self.flashes if flash.ends > now)]
        return sorted(cues, key=lambda shown: STYLES[shown.meaning].priority)

    def is_moving(self, now: float) -> bool:
        if any(flash.ends > now for flash in self.flashes) or (self.show and now < self.show.ends):
            return True
        return now < self.since + ANIMATE_SECONDS and any(shown.rhythm != "steady" for shown in self.cues)

    def frame(self, now: float) -> dict[str, Rgb]:
        if self.show is None or now >= self.show.ends:
            return self._paint(self.showing(now), now, moving=self.is_moving(now))
        guiding = [shown for shown in self.cues if STYLES[shown.meaning].priority in GUIDING_PRIORITIES]
        # The other cues stand still and flashes are left out, or their rhythms would add to the show's.
        others = [shown for shown in self.cues if shown not in guiding]
        colours, level = self.show.frame(now), 1 - self.show.view.show.dark * self.show.strength(now)
        for space, colour in self._paint(others if level else [], now, moving=False).items():
            red, green, blue = map(max, _dimmed(colour, level), colours.get(space, (0, 0, 0)))
            colours[space] = (red, green, blue)
        return colours | self._paint(guiding, now, moving=True)

    def _paint(self, cues: Iterable[LightCue], now: float, *, moving: bool) -> dict[str, Rgb]:
        colours: dict[str, Rgb] = {}
        for shown in cues:
            style, colour = STYLES[shown.meaning], _rgb(shown.colour)
            phase = (now - self.since) / style.period if moving else 0.0
            if shown.turns and moving:
                colour = _rgb(shown.turns[int((now - self.since) / SECONDS_PER_OWNER) % len(shown.turns)])
            if shown.rhythm == "chase":
                wave = [_dimmed(colour, style.level * _level("pulse", phase - step / 6)) for step in range(6)]
                colours.update({space: wave[step % 6] for step, space in enumerate(shown.spaces)})
            else:
                level = style.level * _level(shown.rhythm, phase)
                colours.update(dict.fromkeys(shown.spaces, _dimmed(colour, level)))
        return colours


def _level(rhythm: Rhythm, phase: float) -> float:
    """Full at the start, and never quite dark, so a glance always finds the space."""
    if rhythm == "pulse":
        return 0.7 + 0.3 * cos(phase * tau)
    return 0.25 if rhythm == "blink" and phase % 1 >= 0.5 else 1.0


@cache
def _rgb(colour: str) -> Rgb:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def _dimmed(colour: Rgb, level: float) -> Rgb:
    return round(colour[0] * level), round(colour[1] * level), round(colour[2] * level)


def as_hex(frame: Mapping[str, Rgb]) -> dict[str, str]:
    return {space: f"#{bytes(colour).hex()}" for space, colour in frame.items() if any(colour)}
