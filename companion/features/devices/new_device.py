"""From what the host picked to a `[[device]]` of the rig file."""

from itertools import chain, count
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from companion.devices.base.config import PortConfig
from companion.devices.base.driver import DeviceError
from companion.devices.base.lights import MAX_LEDS
from companion.devices.registry import config_class, driver_names
from companion.devices.rig import Rig
from companion.devices.wled_api import WledApi, tidy_host
from companion.errors import UserError
from companion.features.devices.guards import free_port, local_controller
from companion.features.devices.offers import OFFERS, free_wiring
from companion.pi.machine import Machine

Short = Annotated[str, Meta(max_length=300)]


class DeviceSettings(Struct, kw_only=True):
    """The keys that the page may set freely. None leaves a key as it is."""

    count: int | None = None
    max_milliamps: int | None = None
    order: Short | None = None
    baud: int | None = None


class NewDevice(DeviceSettings, kw_only=True):
    """`address` is the port, the controller's host or the die. A device on the Pi's pins has none."""

    driver: Short
    address: Short = ""


def given(settings: DeviceSettings) -> dict[str, Any]:
    keys = DeviceSettings.__struct_fields__
    return {key: value for key, value in asdict(settings).items() if key in keys and value is not None}


def entry_for(new: NewDevice, rig: Rig, machine: Machine) -> dict[str, Any]:
    keys: dict[str, Any]
    if new.driver in OFFERS:
        keys = free_wiring(new.driver, rig.devices)[0]
    elif new.driver == "wled":
        keys = _controller(tidy_host(new.address))
    elif new.driver == "pixels":
        keys = {"die": new.address}
    elif new.driver in driver_names() and issubclass(config_class(new.driver), PortConfig):
        keys = {"port": free_port(machine, rig, new.address)}
        # A sensor that is named after a space then works with no mapping.
        keys |= {"spaces": "all"} if new.driver == "hub" else {}
    else:
        raise UserError("The page cannot add that kind of device. Put it in the rig file instead.")
    name = _free_name(config_class(new.driver).default_name, rig)
    return {"name": name, "driver": new.driver} | keys | given(new)


def _controller(host: str) -> dict[str, Any]:
    """The count is written down, so that the later strings keep their numbers while this one is off."""
    try:
        info = WledApi(*local_controller(host)).info()
    except DeviceError as fault:
        raise UserError(str(fault)) from None
    return {"host": host, "count": min(info.leds.count, MAX_LEDS)}


def _free_name(wanted: str, rig: Rig) -> str:
    taken = {device.name for device in rig.devices}
    return next(name for name in chain([wanted], (f"{wanted}-{n}" for n in count(2))) if name not in taken)
