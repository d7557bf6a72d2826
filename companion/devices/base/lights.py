"""A NeoPixel string: gamma, a cap on current, and a thread that writes the newest frame.

Give the string its own 5 V supply with a common ground, and a level shifter and 330 ohms in the data line.
"""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from companion.devices.base.driver import ReconnectingDriver
from companion.devices.capabilities import Capabilities
from companion.devices.drivers.strips import Strip
from companion.devices.interface import Rgb
from companion.devices.reporter import Reporter

MILLIAMPS_PER_COLOUR = 20
MILLIAMPS_DARK = 1
# Noise on the data line leaves wrong colours until the next frame.
RESEND_SECONDS = 2.0
HAND_OVER_SECONDS = 0.002


class LightsDriver(ReconnectingDriver):
    retry_seconds = 5.0
    resend_seconds = RESEND_SECONDS

    def __init__(
        self,
        name: str,
        driver: str,
        open_strip: Callable[[int, str], Strip],
        count: int,
        order: str = "GRB",
        gamma: float = 2.2,
        max_milliamps: int = 1000,
    ) -> None:
        super().__init__(Capabilities(name, driver, frozenset(("lights",))))
        self.count = count
        self._open_strip, self._order = open_strip, order
        self._gamma, self._max_milliamps = gamma, max_milliamps
        self._levels = _levels(1.0, gamma)
        self._changed = threading.Condition()
        self._colours: Mapping[int, Rgb] = {}
        self._wanted, self._written = 1, 0
        self._resting = False

    def show(self, colours: Mapping[int, Rgb]) -> None:
        """Light these LEDs and darken the rest. The mapping must not change afterwards."""
        with self._changed:
            if colours != self._colours:
                self._colours = colours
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

    def wait_until_shown(self, timeout: float) -> bool:
        with self._changed:
            wanted = self._wanted
            return self._changed.wait_for(lambda: self._written >= wanted, timeout)

    def compose(self, colours: Mapping[int, Rgb], count: int) -> bytearray:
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
        allowed = max(0, self._max_milliamps - count * MILLIAMPS_DARK) * 255 // MILLIAMPS_PER_COLOUR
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

    def _write_frames(self, strip: Strip, count: int, reporter: Reporter) -> None:
        announced = False
        while True:
            with self._changed:
                colours, wanted = self._colours, self._wanted
                if self._stopping.is_set() or count != self.count:
                    return
            strip.write(self.compose(colours, count))
            if not announced:
                announced = True
                if strip.warning:
                    reporter.down(strip.warning)
                else:
                    reporter.up(f"{count} LEDs on {strip.where}.")
            with self._changed:
                self._written = wanted
                self._changed.notify_all()
                if self._wanted == wanted:
                    self._resting = True
                    self._changed.wait(self.resend_seconds)
                    self._resting = False
                    self._changed.notify_all()


def _levels(brightness: float, gamma: float) -> bytes:
    """A dim colour stays lit, where plain gamma would round it to dark."""
    return bytes(
        max(1, round(255 * (level / 255 * brightness) ** gamma)) if level and brightness else 0
        for level in range(256)
    )
