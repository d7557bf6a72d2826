"""What a device declares about itself."""

from typing import Literal

from msgspec import Struct

Sense = Literal["rolls", "cocked", "tags", "magnets", "departures", "buttons", "lights"]
READER = "reader"


class Capabilities(Struct, frozen=True):
    """`can` is all that the driver is able to report or do.

    The rest says where its sensors lie before any mapping. A hub's sensors may be named after `spaces`, and
    its `pads` are tap pads, and its first `magnets` sensors, "m0" onwards, follow the board's wiring order.
    A `single` reader has one sensor, "device/reader", under `space` or else a pad.
    `leds` is the length of a string of lights, or 0 if the string must be asked.
    """

    name: str
    driver: str
    can: frozenset[Sense]
    spaces: Literal["all"] | tuple[str, ...] = ()
    pads: tuple[str, ...] = ()
    magnets: int = 0
    single: bool = False
    space: str | None = None
    leds: int = 0
