"""Devices of a rig that want the same name, port, pin or bus."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from companion.devices import device_forms as forms

SPI_SHARED_PINS = {0: (10, 9, 11), 1: (20, 19, 21)}
HEADER_UARTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


@dataclass(frozen=True, slots=True)
class Claim:
    """`fix` says how this user of the pin could give it up. Readers on one bus share its data and clock."""

    pin: int
    by: str
    fix: str
    shared: bool = False


def claims(device: forms.DeviceForm) -> list[Claim]:
    """The GPIO pins that a device takes."""
    by = f'device "{device.name}"'
    match device:
        case forms.ButtonsForm():
            return [
                Claim(pin, f"the {button} button of {by}", f"the {button} button to a free pin")
                for button, pin in device.pins.items()
            ]
        case forms.Mfrc522Form():
            other_bus = f'"{device.name}" to SPI{1 - device.bus} (bus = {1 - device.bus})'
            select = forms.SPI_SELECT_PINS[device.bus][device.select]
            return [Claim(pin, by, other_bus, shared=True) for pin in SPI_SHARED_PINS[device.bus]] + [
                Claim(select, by, f'"{device.name}" to another select')
            ]
        case forms.NeoPixelSpiForm() | forms.NeoPixelForm(pin=10):
            # LEDs would take any traffic on the bus for colours, so they cannot share it.
            fix = 'the lights to GPIO12 (driver = "neopixel", pin = 12)'
            return [Claim(pin, by, fix) for pin in (*SPI_SHARED_PINS[0], *forms.SPI_SELECT_PINS[0])]
        case forms.NeoPixelForm():
            return [Claim(device.pin, by, f"the lights to GPIO{18 if device.pin == 12 else 12}")]
        case forms.PortForm() if device.port in HEADER_UARTS:
            return [Claim(pin, by, f'"{device.name}" to a USB serial adapter') for pin in (14, 15)]
    return []


def clashes(devices: Sequence[forms.DeviceForm]) -> Iterator[str]:
    for device in devices:
        yield from _pin_clash(claims(device))
    for one, other in combinations(devices, 2):
        both = f'devices "{one.name}" and "{other.name}"'
        if one.name == other.name:
            yield f'two devices have the name "{one.name}". Rename one.'
        elif isinstance(one, forms.LightsForm) and isinstance(other, forms.LightsForm):
            yield f"{both} are both lights. Chain the strings into one, and add up their counts."
        elif _port(one) and _port(one) == _port(other):
            yield f"{both} both use the port {_port(one)}. Give each its own, from /dev/serial/by-path/."
        else:
            yield from _pin_clash(claims(one), claims(other))


def _port(device: forms.DeviceForm) -> str | None:
    return os.path.realpath(device.port) if isinstance(device, forms.PortForm) else None


def _pin_clash(ones: list[Claim], others: list[Claim] | None = None) -> Iterator[str]:
    """Only the first, as one move usually frees a whole bus."""
    pairs = combinations(ones, 2) if others is None else ((one, other) for one in ones for other in others)
    for one, other in pairs:
        if one.pin == other.pin and not (one.shared and other.shared):
            yield f"{one.by} and {other.by} both use GPIO{one.pin}. Move {one.fix}, or {other.fix}."
            return
