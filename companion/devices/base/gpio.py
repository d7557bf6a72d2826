"""Finding gpiozero's backend for the Pi's pins."""

import warnings
from typing import Any

from companion.devices.base.driver import DeviceError


def pi_pins() -> Any:
    from gpiozero import BadPinFactory, Device

    try:
        with warnings.catch_warnings():
            # gpiozero warns of each backend that it passes over.
            warnings.simplefilter("ignore")
            Device.ensure_pin_factory()
    except (BadPinFactory, ImportError, OSError):
        raise DeviceError(
            "No GPIO backend works here. On a Pi, install lgpio (`sudo apt install python3-lgpio`, with a "
            "venv made with --system-site-packages), join the gpio group, and start from a writable folder."
        ) from None
    return Device.pin_factory
