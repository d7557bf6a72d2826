"""The serial devices and USB keyboards that are plugged in, by the names that a rig file should use."""

import os

from msgspec import Struct

from companion.devices.rig import Rig
from companion.pi.machine import Machine

# Best first. Adapters with no serial number share one name by id, so the others show by path.
NAMES = (
    "/dev/serial/by-id/*",
    "/dev/serial/by-path/*",
    "/dev/input/by-id/*-event-kbd",
    "/dev/serial[0-9]",
    "/dev/ttyACM*",
    "/dev/ttyUSB*",
    "/dev/ttyAMA*",
)


class Port(Struct, frozen=True):
    path: str
    node: str
    used_by: str | None


def ports_found(machine: Machine, rig: Rig) -> list[Port]:
    def node_of(path: str) -> str:
        return os.path.realpath(machine.path(path))

    named = {port: device.name for device in rig.devices for port in device.ports()}
    # Under `--root`, the Devices page writes a port with the root in front.
    users = {node: name for port, name in named.items() for node in (node_of(port), os.path.realpath(port))}
    found: dict[str, Port] = {}
    for pattern in NAMES:
        for path in machine.find(pattern):
            node = node_of(path)
            found.setdefault(node, Port(path, os.path.basename(node), users.get(node)))
    return list(found.values())
