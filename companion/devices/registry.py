"""From the devices of a rig file to their drivers."""

import threading
from collections.abc import Sequence
from functools import partial

from companion.devices import device_forms as forms
from companion.devices.base.driver import Driver
from companion.devices.base.lights import LightsDriver
from companion.devices.drivers.buttons import Buttons
from companion.devices.drivers.em4100 import em4100_driver
from companion.devices.drivers.hub import hub_driver
from companion.devices.drivers.keyboard import keyboard_driver
from companion.devices.drivers.mfrc522 import Mfrc522Reader
from companion.devices.drivers.pixels import PixelsDie
from companion.devices.drivers.pn532 import Pn532Reader
from companion.devices.drivers.strips import open_pin_strip, open_spi_strip


def assemble(devices: Sequence[forms.DeviceForm]) -> list[Driver]:
    antenna_lock, bluetooth = threading.Lock(), threading.Lock()
    return [_driver(device, antenna_lock, bluetooth) for device in devices]


def _driver(device: forms.DeviceForm, antenna_lock: "threading.Lock", bluetooth: "threading.Lock") -> Driver:
    name = device.name
    match device:
        case forms.HubForm():
            spaces = device.spaces if isinstance(device.spaces, str) else tuple(device.spaces)
            pads = tuple(device.pads)
            return hub_driver(name, device.port, device.baud, spaces, pads, device.magnets, device.strict)
        case forms.EmReaderForm():
            return em4100_driver(name, device.driver, device.port, device.baud, device.space)
        case forms.Pn532Form():
            return Pn532Reader(name, device.port, device.baud, device.space)
        case forms.Mfrc522Form():
            return Mfrc522Reader(name, device.bus, device.select, device.space, antenna_lock)
        case forms.KeyboardForm():
            return keyboard_driver(name, device.port, device.space)
        case forms.PixelsForm():
            return PixelsDie(name, device.die, bluetooth)
        case forms.ButtonsForm():
            return Buttons(name, device.pins)
        case forms.LightsForm():
            strip = (
                partial(open_pin_strip, device.pin)
                if isinstance(device, forms.NeoPixelForm)
                else open_spi_strip
            )
            return LightsDriver(
                name, device.driver, strip, device.count, device.order, device.gamma, device.max_milliamps
            )
    raise TypeError(f"no driver for {type(device).__name__}")
