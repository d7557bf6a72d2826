"""Keeping the LEDs in step with the cues, the show and the clock."""

from collections.abc import Iterable, Sequence
from math import inf

from companion.devices.interface import Hardware
from companion.engine.board import Space
from companion.table.lights.animation import STYLES, Flash, LightCue, Lighting
from companion.table.lights.shows import MIN_FLASH_GAP_SECONDS, LightShow, RunningShow, ShowView

FRAME_SECONDS = 0.04
MAX_FLASHES = 8
STOPS = ("stop", "new", "capture", "home")


class LightController:
    """Holds what is lit now, and draws its frames on the hardware."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._flashes: tuple[Flash, ...] = ()
        self._shows_played = 0
        self._last_show_ended = -inf
        self.running: RunningShow | None = None
        self.lighting = Lighting()
        self.next_frame: float | None = None

    def replace_hardware(self, hardware: Hardware, now: float) -> None:
        self._hardware, self.next_frame = hardware, None
        self.draw(now)

    def set_brightness(self, share: float) -> None:
        self._hardware.set_brightness(share)

    def draw_if_due(self, now: float) -> float | None:
        """Returns when the next frame is due."""
        if self.next_frame is not None and now >= self.next_frame:
            self.draw(now)
        return self.next_frame

    def stops(self) -> list[str]:
        return [space for cue in self.lighting.cues if cue.meaning in STOPS for space in cue.spaces]

    def flashes(self, now: float) -> list[Flash]:
        """Those that are lit now. None is during a show."""
        if self.running and now < self.running.ends:
            return []
        return [flash for flash in self._flashes if flash.ends > now]

    def clear(self, now: float) -> None:
        self.stop_show(now)
        self._flashes, self.lighting = (), Lighting(since=now)
        self.draw(now)

    def flash(self, flashes: Iterable[Flash], now: float) -> None:
        self._flashes = (*(flash for flash in self._flashes[-MAX_FLASHES:] if flash.ends > now), *flashes)

    def play_show(self, show: LightShow, spaces: Sequence[Space], version: int, now: float) -> RunningShow:
        """A show keeps its distance from the last, so that a run of them cannot make the board flicker."""
        self.stop_show(now)
        # It stands in for the flashes of the same events, which would otherwise blink as it ended.
        self._flashes = ()
        self._shows_played += 1
        delay = round(max(FRAME_SECONDS, self._last_show_ended + MIN_FLASH_GAP_SECONDS - now), 3)
        self.running = RunningShow(ShowView(f"{version}-{self._shows_played}", delay, show), spaces, now)
        return self.running

    def stop_show(self, now: float) -> None:
        if self.running and now > self.running.starts:
            self._last_show_ended = min(now, self.running.ends)
        self.running = None

    def show(self, cues: Iterable[LightCue], now: float) -> None:
        """If that changes anything, a frame is due at once."""
        if self.running and now >= self.running.ends:
            self.stop_show(now)
        lit = tuple(sorted((cue for cue in cues if cue.spaces), key=lambda cue: STYLES[cue.meaning].priority))
        before = self.lighting
        if (lit, self._flashes) != (before.cues, before.flashes):
            self.lighting = Lighting(lit, self._flashes, now, self.running)
        elif self.running is not before.show:
            self.lighting = Lighting(lit, self._flashes, before.since, self.running)
        if self.lighting is not before and self._hardware.has_lights:
            self.next_frame = now

    def draw(self, now: float) -> None:
        if self._hardware.has_lights:
            self._hardware.show(self.lighting.frame(now))
            self.next_frame = now + FRAME_SECONDS if self.lighting.is_moving(now) else None
