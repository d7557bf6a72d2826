"""Devices of a rig that want the same name, port or pin."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from companion.devices.base.config import DeviceConfig
from companion.devices.base.pins import PinClaim


def conflicts(devices: Sequence[DeviceConfig]) -> Iterator[str]:
    for device in devices:
        yield from _first_pin_conflict(combinations(device.pins(), 2))
    for one, other in combinations(devices, 2):
        both = f'devices "{one.name}" and "{other.name}"'
        if one.name == other.name:
            yield f'two devices have the name "{one.name}". Rename one.'
        elif hosts := {*one.hosts()} & {*other.hosts()}:
            yield f"{both} both send to {min(hosts)}. List a controller once, with all its LEDs."
        elif ports := _ports(one) & _ports(other):
            yield f"{both} both use the port {min(ports)}. Give each its own, from /dev/serial/by-path/."
        else:
            yield from _first_pin_conflict(product(one.pins(), other.pins()))


def _ports(device: DeviceConfig) -> set[str]:
    return {os.path.realpath(port) for port in device.ports()}


def _first_pin_conflict(pairs: Iterable[tuple[PinClaim, PinClaim]]) -> Iterator[str]:
    """Only the first, as one move usually frees a whole bus."""
    for one, other in pairs:
        if one.pin == other.pin and not (one.shared and other.shared):
            yield f"{one.by} and {other.by} both use GPIO{one.pin}. Move {one.fix}, or {other.fix}."
            return
