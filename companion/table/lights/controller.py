"""Keeping the LEDs in step with the cues and the clock."""

from collections.abc import Iterable

from companion.devices.interface import Hardware
from companion.table.lights.animation import STYLES, Flash, LightCue, Lighting

FRAME_SECONDS = 0.04
MAX_FLASHES = 8
STOPS = ("stop", "new", "capture", "home")


class LightController:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._flashes: tuple[Flash, ...] = ()
        self.lighting = Lighting()
        self.next_frame: float | None = None

    def shows_every_stop(self) -> bool:
        stops = (space for cue in self.lighting.cues if cue.meaning in STOPS for space in cue.spaces)
        return self._hardware.can_light(stops)

    def clear(self, now: float) -> None:
        self._flashes, self.lighting = (), Lighting(since=now)
        self.draw(now)

    def flash(self, flashes: Iterable[Flash], now: float) -> None:
        self._flashes = (*(flash for flash in self._flashes[-MAX_FLASHES:] if flash.ends > now), *flashes)

    def show(self, cues: Iterable[LightCue], now: float) -> None:
        lit = tuple(sorted((cue for cue in cues if cue.spaces), key=lambda cue: STYLES[cue.meaning].priority))
        if (lit, self._flashes) != (self.lighting.cues, self.lighting.flashes):
            self.lighting = Lighting(lit, self._flashes, now)
            self.draw(now)

    def draw(self, now: float) -> None:
        if self._hardware.has_lights:
            self._hardware.show(self.lighting.frame(now))
            self.next_frame = now + FRAME_SECONDS if self.lighting.is_moving(now) else None
