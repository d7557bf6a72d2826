"""What every LED string shares: its rig keys, gamma, a cap on current, and a thread that writes frames.

A driver adds only `open_strip`, which says how the bytes of a frame reach the LEDs.
"""

import threading
from abc import abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval
from msgspec import Struct

from companion.devices.base.config import (
    SIMULATION_TIMEOUT_SECONDS,
    Check,
    DeviceConfig,
    DriverContext,
    SimulatedDevice,
)
from companion.devices.base.driver import ReconnectingDriver
from companion.devices.base.pins import Connection
from companion.devices.capabilities import Capabilities
from companion.devices.interface import Rgb
from companion.devices.reporter import Reporter

MAX_LEDS = 4000
MAX_MILLIAMPS = 300_000
MILLIAMPS_PER_COLOUR = 20
MILLIAMPS_DARK = 1
# Noise on the data line leaves wrong colours until the next frame.
RESEND_SECONDS = 2.0
HAND_OVER_SECONDS = 0.002


class Strip(Struct, frozen=True):
    """An open string. `write` takes a frame in its own byte order. `warning` says why it may show wrongly."""

    write: Callable[[bytearray], None]
    close: Callable[[], None]
    where: str
    warning: str | None = None


OpenStrip = Callable[[int, str], Strip]
LedCount = Annotated[int, Interval(ge=1, le=MAX_LEDS)]
Milliamps = Annotated[int, Interval(ge=50, le=MAX_MILLIAMPS)]
Order = Annotated[
    str,
    Check(
        lambda order: isinstance(order, str) and "".join(sorted(order)) in ("BGR", "BGRW"),
        'must name R, G and B once each, and W if the LEDs have a white. Write it like "GRB" or "WRGB".',
        # An Arduino sketch calls the order NEO_GRB.
        lambda order: order.strip().upper().removeprefix("NEO_"),
    ),
]


@dataclass(frozen=True, kw_only=True)
class LightsConfig(DeviceConfig):
    """A driver that can ask its string's length gives `count` a default of 0, and calls `learn_count`."""

    count: LedCount
    order: Order = "GRB"
    gamma: Annotated[float, Interval(ge=1, le=3)] = 2.2
    max_milliamps: Milliamps = 1000

    title = "LED string"
    default_name = "lights"
    how_to_test = "LEDs cannot answer. Try the patterns."

    def __post_init__(self) -> None:
        if fault := cap_fault(self.max_milliamps, self.count):
            raise ValueError(fault)

    @abstractmethod
    def open_strip(self, count: int, order: str) -> Strip:
        """Runs on the driver's thread, and again after a failure. Raise DeviceError with the fix."""

    def capabilities(self) -> Capabilities:
        return Capabilities(self.name, self.driver, frozenset(("lights",)), leds=self.count)

    def build(self, context: DriverContext) -> "LightsDriver":
        return LightsDriver(self, self.open_strip)

    def simulate(self, context: DriverContext) -> SimulatedDevice:
        """The stand-in keeps the last frame. A driver can override this to simulate its own wire too."""
        shown = bytearray()

        def write(frame: bytearray) -> None:
            shown[:] = frame

        strip = Strip(write, lambda: None, "a simulated string")
        return simulate_lights(self, lambda count, order: strip, lambda: colours_of(bytes(shown), self.order))


class LightsDriver(ReconnectingDriver):
    """Turns colours into a string's bytes, and writes them on a thread of its own."""

    retry_seconds = 5.0
    resend_seconds = RESEND_SECONDS

    def __init__(self, config: LightsConfig, open_strip: OpenStrip) -> None:
        super().__init__(config.capabilities())
        self.count = config.count
        self.on_counted: Callable[[], None] = lambda: None
        self._count_is_known = config.count > 0
        self._open_strip, self._order = open_strip, config.order
        self._gamma, self._max_milliamps = config.gamma, config.max_milliamps
        self._levels = _levels(1.0, config.gamma)
        self._changed = threading.Condition()
        self._colours: Mapping[int, Rgb] = {}
        self._share: int | None = None
        self._wanted, self._written = 1, 0
        self._resting = False

    def show(self, colours: Mapping[int, Rgb], share: int | None = None) -> None:
        """Light these LEDs and darken the rest. The mapping must not change afterwards.

        `share` is the most that the frame's bytes may add up to, if other strings draw on the same supply.
        """
        with self._changed:
            if (colours, share) != (self._colours, self._share):
                self._colours, self._share = colours, share
                self._redraw()
                if self._resting:
                    # Python runs one thread at a time, so the frame would wait for what the caller does next.
                    self._changed.wait(HAND_OVER_SECONDS)

    def set_brightness(self, fraction: float) -> None:
        self._levels = _levels(min(1.0, max(0.0, fraction)), self._gamma)
        self._redraw()

    def resize(self, count: int) -> None:
        self.count = count
        self._redraw()

    def guess_count(self, count: int) -> None:
        with self._changed:
            if not self._count_is_known and count != self.count:
                self.resize(min(count, MAX_LEDS))

    def learn_count(self, count: int) -> None:
        with self._changed:
            self._count_is_known = True
            if count == self.count:
                return
            self.resize(count)
        self.on_counted()

    def wait_until_shown(self, timeout: float) -> bool:
        with self._changed:
            wanted = self._wanted
            return self._changed.wait_for(lambda: self._written >= wanted, timeout)

    def compose(self, colours: Mapping[int, Rgb], count: int, share: int | None = None) -> bytearray:
        """The bytes of a frame, in the string's order, within the cap on current."""
        width = len(self._order)
        red, green, blue = (self._order.index(colour) for colour in "RGB")
        frame = bytearray(count * width)
        for led, colour in colours.items():
            if 0 <= led < count:
                at = led * width
                try:
                    frame[at + red], frame[at + green], frame[at + blue] = colour
                except (ValueError, TypeError):
                    levels = (min(255, max(0, int(level))) for level in colour)
                    frame[at + red], frame[at + green], frame[at + blue] = levels
        frame = frame.translate(self._levels)
        allowed = levels_within(self._max_milliamps, count)
        allowed = allowed if share is None else min(allowed, share)
        asked = sum(frame)
        if asked > allowed:
            frame = frame.translate(bytes(level * allowed // asked for level in range(256)))
        return frame

    def _redraw(self) -> None:
        with self._changed:
            self._wanted += 1
            self._changed.notify_all()

    def _wake(self) -> None:
        self._redraw()

    def _serve(self, reporter: Reporter) -> None:
        while not self._stopping.is_set():
            count = self.count
            strip = self._open_strip(count, self._order)
            try:
                self._write_frames(strip, count, reporter)
                # LEDs hold their last colour after the program has gone.
                strip.write(self.compose({}, count))
            finally:
                with suppress(Exception):
                    strip.close()

    def _announce(self, strip: Strip, count: int, reporter: Reporter) -> None:
        if strip.warning:
            reporter.down(strip.warning)
        else:
            reporter.up(f"{count} LEDs on {strip.where}.")

    def _write_frames(self, strip: Strip, count: int, reporter: Reporter) -> None:
        announced = False
        while True:
            with self._changed:
                colours, share, wanted = self._colours, self._share, self._wanted
                if self._stopping.is_set() or count != self.count:
                    return
            strip.write(self.compose(colours, count, share))
            if not announced:
                announced = True
                self._announce(strip, count, reporter)
            with self._changed:
                self._written = wanted
                self._changed.notify_all()
                if self._wanted == wanted:
                    self._resting = True
                    self._changed.wait(self.resend_seconds)
                    self._resting = False
                    self._changed.notify_all()


class OnDemandLights(LightsDriver):
    """Opens its strip only once something is lit, as Blinka is slow to import."""

    def __init__(self, config: LightsConfig, open_strip: OpenStrip) -> None:
        super().__init__(config, open_strip)
        self._reporter: Reporter | None = None

    @property
    def running(self) -> bool:
        return self._thread is not None

    def start(self, reporter: Reporter) -> None:
        self._reporter = reporter
        reporter.up("Simulated.")
        self.show(self._colours, self._share)

    def stop(self) -> None:
        self._reporter = None
        super().stop()

    def show(self, colours: Mapping[int, Rgb], share: int | None = None) -> None:
        super().show(colours, share)
        if colours and self._reporter and not self.running:
            super().start(self._reporter)

    def _announce(self, strip: Strip, count: int, reporter: Reporter) -> None:
        # The same words as at the start, so that the first frame raises no event in the middle of play.
        reporter.up("Simulated.")


def simulate_lights(
    config: LightsConfig, open_strip: OpenStrip, last_shown: Callable[[], list[Rgb]]
) -> SimulatedDevice:
    driver = OnDemandLights(config, open_strip)

    def colours() -> list[Rgb]:
        if driver.running:
            driver.wait_until_shown(SIMULATION_TIMEOUT_SECONDS)
        return last_shown() or [(0, 0, 0)] * driver.count

    return SimulatedDevice(driver, colours=colours)


def string_wiring(pin: int) -> list[Connection]:
    return [
        Connection.gpio("Data in, through a level shifter and 330 Ω", pin),
        Connection("Ground", "Ground, and the supply's minus", 20),
        Connection("5 V", "A 5 V supply of its own, not the Pi"),
    ]


def levels_within(milliamps: int, count: int) -> int:
    """The most that the bytes of a frame may add up to, if so many LEDs are to draw no more than this."""
    return max(0, milliamps - count * MILLIAMPS_DARK) * 255 // MILLIAMPS_PER_COLOUR


def cap_fault(milliamps: int, count: int) -> str | None:
    if levels_within(milliamps, count) >= 255:
        return None
    return (
        f"{count} LEDs draw about {count} mA when dark, which leaves nothing of "
        f"max_milliamps = {milliamps}. Raise it to what their supply can give."
    )


def colours_of(frame: bytes, order: str) -> list[Rgb]:
    red, green, blue = (frame[order.index(colour) :: len(order)] for colour in "RGB")
    return list(zip(red, green, blue, strict=True))


def _levels(brightness: float, gamma: float) -> bytes:
    """A dim colour stays lit, where plain gamma would round it to dark."""
    return bytes(
        max(1, round(255 * (level / 255 * brightness) ** gamma)) if level and brightness else 0
        for level in range(256)
    )
