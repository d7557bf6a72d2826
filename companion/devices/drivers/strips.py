"""Opening a NeoPixel string through Adafruit's libraries.

A whole frame goes to `_transmit`, the hook that PixelBuf's subclasses supply, as setting pixels one by one
costs more than all the rest of a frame.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.devices.base.driver import DeviceError

# Newer WS2812B parts need 280 microseconds to latch; the library allows 80.
RESET_SECONDS = 300e-6
RESET_BYTES = 240
SPI_ZERO, SPI_ONE = 0xC0, 0xF0
KERNEL_SPI_BUFFER = Path("/sys/module/spidev/parameters/bufsiz")
DEFAULT_SPI_BUFFER = 4096


@dataclass(frozen=True, slots=True)
class Strip:
    """`write` takes a frame in the string's own byte order. `warning` says why it may show wrongly."""

    write: Callable[[bytearray], None]
    close: Callable[[], None]
    where: str
    warning: str | None = None


def open_pin_strip(pin: int, count: int, order: str) -> Strip:
    disable_blinka_prompt()
    try:
        import board
        import neopixel

        pixels = neopixel.NeoPixel(getattr(board, f"D{pin}"), count, auto_write=False, pixel_order=order)
    except (ImportError, AttributeError, RuntimeError, OSError) as error:
        raise DeviceError(
            f"NeoPixels cannot be driven on GPIO{pin} ({_first_line(error)}). They need a Pi with gpiod and "
            "rpi_ws281x (on a Pi 5, Adafruit-Blinka-Raspberry-Pi5-Neopixel), or the neopixel_spi driver."
        ) from None

    # Up to a Pi 4, Blinka stops and restarts DMA whenever it is handed a different buffer object.
    buffer = bytearray(count * len(order))

    def write(frame: bytearray) -> None:
        buffer[:] = frame
        # The backend starts on the first frame, so this is where a lack of permission shows.
        try:
            pixels._transmit(buffer)
        except (RuntimeError, OSError) as error:
            raise DeviceError(
                f"GPIO{pin} refused the LEDs ({_first_line(error)}). Up to a Pi 4 it needs root and pin 12, "
                "13, 18, 19 or 21; a Pi 5 needs access to /dev/pio0. The neopixel_spi driver needs neither."
            ) from None

    return Strip(write, pixels.pin.deinit, f"GPIO{pin}")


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
            f"SPI cannot be opened ({_first_line(error)}). On a Pi, run `sudo raspi-config nonint do_spi 0`, "
            "install gpiod, join the spi group and reboot."
        ) from None
    library = os.environ["SPI_BUFSIZE"]
    warning = spi_buffer_warning(count, order, kernel, int(library) if library.isdigit() else 0)
    return Strip(spi_writer(bus, count, order), bus.deinit, "GPIO10 (SPI)", warning)


def spi_writer(bus: Any, count: int, order: str) -> Callable[[bytearray], None]:
    import neopixel_spi

    pixels = neopixel_spi.NeoPixel_SPI(
        bus, count, auto_write=False, pixel_order=order, reset_time=RESET_SECONDS, bit0=SPI_ZERO, bit1=SPI_ONE
    )
    bit_tables = [
        bytes(SPI_ONE if level & (0x80 >> bit) else SPI_ZERO for level in range(256)) for bit in range(8)
    ]

    def spread_bits(frame: bytearray) -> None:
        """The same bytes as the library's own loop over every bit, from eight table look-ups."""
        for bit, table in enumerate(bit_tables):
            pixels._spibuf[bit::8] = frame.translate(table)

    pixels._transmogrify = spread_bits
    write: Callable[[bytearray], None] = pixels._transmit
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
    size = max(32768, 1 << (needed - 1).bit_length())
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


def disable_blinka_prompt() -> None:
    # With a terminal attached, `import board` may stop to offer a pip install.
    os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:120] or type(error).__name__
