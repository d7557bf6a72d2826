"""An LED string on an SPI bus."""

from companion.devices.drivers.strips import SPI_ONE, SPI_ZERO, Strip, spi_writer
from companion.devices.interface import Rgb

_DIGITS = bytes.maketrans(bytes((SPI_ZERO, SPI_ONE)), b"01")


class RecordingSpi:
    """A bus as `neopixel_spi` expects one. It keeps the last frame, and decodes it only when asked."""

    def __init__(self) -> None:
        self.last_frame = b""
        self.frames_written = 0
        self._order = "GRB"

    def open_strip(self, count: int, order: str) -> Strip:
        self._order = order
        return Strip(spi_writer(self, count, order), lambda: None, "a simulated SPI bus")

    def colours(self) -> list[Rgb]:
        return decode_frame(self.last_frame, self._order)

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass

    def configure(self, **settings: int) -> None:
        pass

    def write(self, frame: bytes) -> None:
        self.last_frame = bytes(frame)
        self.frames_written += 1


def decode_frame(frame: bytes, order: str = "GRB") -> list[Rgb]:
    """What each LED makes of the bytes: a long pulse is a one, a short pulse a zero."""
    digits = frame.strip(b"\0").translate(_DIGITS)
    levels = int(digits or b"0", 2).to_bytes(len(digits) // 8, "big")
    red, green, blue = (levels[order.index(colour) :: len(order)] for colour in "RGB")
    return list(zip(red, green, blue, strict=True))
