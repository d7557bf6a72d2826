"""A rig's strings of LEDs, numbered as if they were joined end to end."""

from collections.abc import Callable, Mapping, Sequence

from companion.devices.base.lights import LightsDriver, levels_within
from companion.devices.interface import Rgb


class LightStrings:
    """`max_milliamps` is a cap on all of them together, for strings that share a supply.

    `on_counted` is called from a driver's thread when a string has learned its length.
    """

    def __init__(
        self, drivers: Sequence[LightsDriver], max_milliamps: int | None, on_counted: Callable[[], None]
    ) -> None:
        self.drivers = drivers
        self._max_milliamps = max_milliamps
        for driver in drivers:
            driver.on_counted = on_counted

    @property
    def count(self) -> int:
        return sum(driver.count for driver in self.drivers)

    def ranges(self) -> dict[str, range]:
        """The numbers of each string's LEDs, by its name."""
        ranges, first = {}, 0
        for driver in self.drivers:
            ranges[driver.capabilities.name] = leds = range(first, first + driver.count)
            first = leds.stop
        return ranges

    def fit(self, wanted: int) -> None:
        """A string that does not know its length yet is taken to have the LEDs that the others lack."""
        for driver in self.drivers:
            driver.guess_count(max(1, wanted - (self.count - driver.count)))

    def set_brightness(self, fraction: float) -> None:
        for driver in self.drivers:
            driver.set_brightness(fraction)

    def show(self, colours: Mapping[int, Rgb]) -> None:
        parts = [
            {led - leds.start: colour for led, colour in colours.items() if led in leds}
            for leds in self.ranges().values()
        ]
        for driver, part, share in zip(self.drivers, parts, self._shares(parts), strict=True):
            driver.show(part, share)

    def _shares(self, parts: list[dict[int, Rgb]]) -> Sequence[int | None]:
        """Every string is dimmed by the same fraction, so that the board still looks even."""
        if self._max_milliamps is None:
            return [None] * len(parts)
        asked = [sum(each.compose(part, each.count)) for each, part in zip(self.drivers, parts, strict=True)]
        allowed = levels_within(self._max_milliamps, self.count)
        return [levels * allowed // max(allowed, sum(asked), 1) for levels in asked]
