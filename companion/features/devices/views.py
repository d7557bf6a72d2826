"""What the Devices page shows of the rig, and of what could be added to it."""

import re
from dataclasses import asdict
from typing import Any

from msgspec.structs import replace

from companion.devices.base.config import DeviceConfig
from companion.devices.registry import config_class
from companion.devices.rig import Rig
from companion.devices.simulated.rig import SimulatedRig
from companion.errors import ConflictError
from companion.features.devices.feature import DeviceSetup
from companion.features.devices.offers import OFFERS, free_wiring
from companion.features.doctor.findings import Account, SetupProblem
from companion.features.doctor.ports import Port, ports_found
from companion.features.doctor.system_checks import OR_INSTALL, causes


def rig_view(setup: DeviceSetup) -> dict[str, Any]:
    hardware, machine = setup.hardware, setup.machine
    rig = hardware.rig
    return {
        "editable": setup.saved is not None,
        "simulated": isinstance(hardware, SimulatedRig),
        "damage": setup.saved and setup.saved.damage,
        "model": machine.model,
        "single_die": rig.single_die,
        "devices": [_device(device) for device in rig.devices],
        "ports": [{"port": p.path, "title": _title(p)} for p in ports_found(machine, rig) if not p.used_by],
        "offers": [_offer(driver, rig) for driver in OFFERS] if machine.generation else [],
        "causes": [_for_a_beginner(cause) for cause in causes(rig, machine, Account.current())],
        "hearing": setup.hearing,
    }


def _for_a_beginner(problem: SetupProblem) -> SetupProblem:
    """The doctor also tells how to make a boot setting by hand."""
    fix = "In the project's folder on the Pi, run `./install.sh` again, and reboot."
    return replace(problem, fix=fix) if problem.fix.endswith(OR_INSTALL) else problem


def _device(device: DeviceConfig) -> dict[str, Any]:
    can = sorted(device.capabilities().can)
    return {"keys": asdict(device), "title": device.title, "can": can, "wiring": device.wiring()}


def _offer(driver: str, rig: Rig) -> dict[str, Any]:
    offer = {"driver": driver, "title": config_class(driver).title}
    try:
        return offer | {"wiring": free_wiring(driver, rig.devices)[1].wiring(), "refusal": None}
    except ConflictError as refusal:
        return offer | {"wiring": [], "refusal": str(refusal)}


def _title(port: Port) -> str:
    """udev names a USB device "usb-MAKER_PRODUCT_SERIAL-if00"."""
    if named := re.search(r"/by-id/usb-(.+?)(?:_[0-9A-Fa-f]{8,})?(?:-if\d.*|-event-kbd)?$", port.path):
        return named[1].replace("_", " ")
    return "USB serial device" if port.node.startswith(("ttyUSB", "ttyACM")) else "The Pi's own serial port"
