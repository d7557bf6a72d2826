"""Finding gpiozero's backend for the Pi's pins."""

import os
import threading
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from companion.devices.base.blinka import first_line
from companion.devices.base.driver import DeviceError

# The chip behind the header on a Pi 5, a Pi 4 and all before. Its number changes from kernel to kernel.
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
# gpiozero keeps one factory for the process, and each driver asks for it from its own thread.
_choosing = threading.Lock()


def pi_pins(dev: Path = Path("/dev")) -> Any:
    from gpiozero import Device

    has_lgpio = find_spec("lgpio") is not None
    try:
        with _choosing, warnings.catch_warnings():
            # gpiozero warns of each backend that it passes over.
            warnings.simplefilter("ignore")
            wanted = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio")
            if Device.pin_factory is None and has_lgpio and wanted == "lgpio":
                from gpiozero.pins.lgpio import LGPIOFactory

                Device.pin_factory = LGPIOFactory(chip=_header_chip(dev))
            Device.ensure_pin_factory()
    except Exception as error:
        # lgpio's errors have no base class but Exception.
        fix = (
            "Join the gpio group, and start from a folder that you can write to."
            if has_lgpio
            else 'On a Pi, install lgpio: in the project\'s folder, run `.venv/bin/pip install ".[pi]"`.'
        )
        raise DeviceError(f"The GPIO pins cannot be opened ({first_line(error)}). {fix}") from None
    return Device.pin_factory


def _header_chip(dev: Path) -> int | None:
    """None if no chip has a Pi's label, which leaves the choice to gpiozero."""
    import lgpio

    for number in sorted(int(node.name.removeprefix("gpiochip")) for node in dev.glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_CHIPS:
            return number
    return None
