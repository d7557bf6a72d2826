"""What the page may open: a device that is plugged in, and a controller on the table's own network.

A rig file may name anything, since whoever edits it has the run of the machine. A phone has not.
"""

from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

from companion.devices.base.driver import DeviceError
from companion.devices.rig import Rig
from companion.devices.wled_api import resolve, split_host
from companion.errors import UserError
from companion.features.doctor.ports import ports_found
from companion.pi.machine import Machine

LOCAL_NETWORKS = [
    IPv4Network(net) for net in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8")
]
NOT_LOCAL = "Give an address on the table's own network, such as 192.168.1.50 or wled-table.local."


def free_port(machine: Machine, rig: Rig, path: str) -> str:
    """Where to open a port that `ports_found` lists as `path`."""
    port = next((port for port in ports_found(machine, rig) if port.path == path), None)
    if port is None or not machine.path(path).is_char_device():
        raise UserError("That device is not plugged in. Plug it in, and pick it from the list.")
    if port.used_by:
        raise UserError(f'That device is already in the rig, as "{port.used_by}".')
    return str(machine.path(path))


def is_local(address: str) -> bool:
    with suppress(ValueError):
        return any(IPv4Address(address) in network for network in LOCAL_NETWORKS)
    return False


def local_controller(host: str) -> tuple[str, int]:
    """The address and web port of `host`. No name is looked up unless it ends in ".local"."""
    name, port = split_host(host) or ("", 0)
    try:
        address = resolve(name) if name.endswith(".local") else name
    except DeviceError as fault:
        raise UserError(str(fault)) from None
    if not is_local(address):
        raise UserError(NOT_LOCAL)
    return address, port
