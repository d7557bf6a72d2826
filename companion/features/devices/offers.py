"""The devices that are wired to the Pi's pins, and so cannot be found: which pins each would be given."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.devices.base.config import DeviceConfig
from companion.devices.conflicts import conflicts
from companion.devices.registry import configure
from companion.errors import ConflictError

# None of these belongs to SPI, I2C, I2S, 1-Wire or the serial port, so buttons are in nothing's way later.
BUTTON_PINS = (22, 23, 24, 25, 27, 5, 6, 26)
BUTTONS = ("roll", "next", "confirm")


# What to say when each has no room. LEDs are offered only on SPI, as up to a Pi 4 the other pins need root.
OFFERS = {
    "neopixel_spi": "The Pi has room for one string, on GPIO10, and {users} has that bus. "
    "Remove it, or put these LEDs on a WLED controller.",
    "buttons": "No three pins are free beside {users}. Remove one of them.",
    "mfrc522": "No SPI pins are free beside {users}. Put more readers on a hub.",
}


def free_wiring(driver: str, devices: Sequence[DeviceConfig]) -> tuple[dict[str, Any], DeviceConfig]:
    """The first keys that clash with none of `devices`, and a device that has them."""
    in_the_way: dict[str, None] = {}
    for keys in _choices(driver, devices):
        # No device of a rig can have this name.
        new = configure("/new", driver, **keys)
        clashing = [f'"{device.name}"' for device in devices if any(conflicts([device, new]))]
        if not clashing:
            return dict(keys), new
        in_the_way |= dict.fromkeys(clashing)
    raise ConflictError(OFFERS[driver].format(users=", ".join(in_the_way) or "the other devices"))


def _choices(driver: str, devices: Sequence[DeviceConfig]) -> Iterator[Mapping[str, Any]]:
    if driver == "neopixel_spi":
        yield {"count": 1}
    elif driver == "mfrc522":
        # Bus 1 first: it needs no boot setting, and leaves bus 0 for LEDs.
        for bus, select in ((1, 0), (1, 1), (1, 2), (0, 0), (0, 1)):
            yield {"bus": bus, "select": select}
    else:
        taken = {claim.pin for device in devices for claim in device.pins()}
        free_first = sorted(BUTTON_PINS, key=taken.__contains__)
        yield dict(zip(BUTTONS, free_first, strict=False))
