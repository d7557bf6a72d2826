"""A NeoPixel string on the SPI bus's data pin, GPIO10. It needs no root, and works on every Pi.

[[device]]
name = "lights"
driver = "neopixel_spi"
count = 100
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from companion.devices.base.blinka import disable_blinka_prompt, first_line
from companion.devices.base.config import DriverContext, SimulatedDevice
from companion.devices.base.driver import DeviceError
from companion.devices.base.lights import LightsConfig, Strip, simulate_lights, string_wiring
from companion.devices.base.needs import GPIOD, Needs
from companion.devices.base.pins import SPI_SHARED_PINS, Connection, PinClaim
from companion.devices.base.spi import DEFAULT_SPI_BUFFER, claim_spi_for_lights, spi_buffer_for
from companion.devices.simulated.strip import RecordingSpi

# Each bit for an LED goes out as one SPI byte, which is a short or a long pulse.
SPI_HZ = 6_400_000
SPI_ZERO, SPI_ONE = 0xC0, 0xF0
# Newer WS2812B parts need 280 microseconds of silence to latch.
RESET_SECONDS = 300e-6
RESET_BYTES = round(SPI_HZ * RESET_SECONDS / 8)
KERNEL_SPI_BUFFER = Path("/sys/module/spidev/parameters/bufsiz")


@dataclass(frozen=True, kw_only=True)
class NeoPixelSpiConfig(LightsConfig):
    def pins(self) -> list[PinClaim]:
        return claim_spi_for_lights(self.label)

    def wiring(self) -> list[Connection]:
        return string_wiring(SPI_SHARED_PINS[0][0])

    def needs(self, generation: int) -> Needs:
        frame = spi_frame_bytes(self.count, self.order)
        return Needs(groups=("spi",), packages=(GPIOD,), buses=("spi",), spi_frame=frame, steady_clock=True)

    def open_strip(self, count: int, order: str) -> Strip:
        return open_spi_strip(count, order)

    def simulate(self, context: DriverContext) -> SimulatedDevice:
        bus = RecordingSpi(self.order)
        return simulate_lights(self, partial(open_simulated_strip, bus), bus.colours)


CONFIG = NeoPixelSpiConfig


def open_spi_strip(count: int, order: str, kernel_setting: Path = KERNEL_SPI_BUFFER) -> Strip:
    disable_blinka_prompt()
    kernel = kernel_spi_buffer(kernel_setting)
    # PureIO cuts writes at this size, whatever the kernel allows, and the gap latches the string.
    os.environ.setdefault("SPI_BUFSIZE", str(kernel))
    try:
        import board

        bus = board.SPI()
    except (ImportError, AttributeError, RuntimeError, OSError, ValueError) as error:
        raise DeviceError(
            f"SPI cannot be opened ({first_line(error)}). On a Pi, run `./install.sh` again and reboot. "
            "By hand: run `sudo raspi-config nonint do_spi 0`, install gpiod, and join the spi group."
        ) from None
    library = os.environ["SPI_BUFSIZE"]
    warning = spi_buffer_warning(count, order, kernel, int(library) if library.isdigit() else 0)
    return Strip(spi_writer(bus, count, order), bus.deinit, "GPIO10 (SPI)", warning)


def open_simulated_strip(bus: RecordingSpi, count: int, order: str) -> Strip:
    return Strip(spi_writer(bus, count, order), lambda: None, "a simulated SPI bus")


def spi_writer(bus: Any, count: int, order: str) -> Callable[[bytearray], None]:
    """Sends the same bytes as Adafruit's `neopixel_spi`, which loops in Python over every pixel and bit."""
    from adafruit_bus_device.spi_device import SPIDevice

    device = SPIDevice(bus, baudrate=SPI_HZ)
    pulses = bytearray(spi_frame_bytes(count, order))
    bit_tables = [
        bytes(SPI_ONE if level & (0x80 >> bit) else SPI_ZERO for level in range(256)) for bit in range(8)
    ]

    def write(frame: bytearray) -> None:
        for bit, table in enumerate(bit_tables):
            pulses[RESET_BYTES + bit : -RESET_BYTES : 8] = frame.translate(table)
        with device as spi:
            spi.write(bytes(pulses))

    return write


def spi_frame_bytes(count: int, order: str) -> int:
    return 8 * len(order) * count + 2 * RESET_BYTES


def kernel_spi_buffer(setting: Path = KERNEL_SPI_BUFFER) -> int:
    try:
        return int(setting.read_text())
    except (OSError, ValueError):
        return DEFAULT_SPI_BUFFER


def spi_buffer_warning(count: int, order: str, kernel: int, library: int) -> str | None:
    needed = spi_frame_bytes(count, order)
    size = spi_buffer_for(needed)
    fixes = []
    if kernel < needed:
        fixes.append(f"add spidev.bufsiz={size} to /boot/firmware/cmdline.txt and reboot")
    if library < needed and library != kernel:
        fixes.append(f"set SPI_BUFSIZE={size} or leave it unset")
    if not fixes:
        return None
    return (
        f"{count} LEDs need an SPI buffer of {needed} bytes, and it holds {min(kernel, library)}, so the far "
        f"LEDs will be wrong. To fix it, {', and '.join(fixes)}."
    )
