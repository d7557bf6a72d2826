"""The drivers by name. The driver NAME is the module `drivers/NAME.py`, which names its keys as `CONFIG`."""

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from companion.devices.base.config import DeviceConfig, DriverContext
from companion.devices.base.driver import Driver

PACKAGE = "companion.devices.drivers"


def driver_names() -> list[str]:
    return sorted(module.name for module in iter_modules(import_module(PACKAGE).__path__))


def config_class(driver: str) -> type[DeviceConfig]:
    """`driver` must be one of `driver_names`. Only its own module is imported."""
    config: type[DeviceConfig] = import_module(f"{PACKAGE}.{driver}").CONFIG
    return config


def configure(name: str, driver: str, **keys: Any) -> DeviceConfig:
    """A device described in code. Unlike a rig file's, the types of its keys are not checked."""
    return config_class(driver)(name=name, driver=driver, **keys)


def build_drivers(devices: Sequence[DeviceConfig]) -> list[Driver]:
    context = DriverContext()
    return [device.build(context) for device in devices]
