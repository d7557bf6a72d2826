"""An LED string on an SPI bus."""

from companion.devices.base.lights import colours_of
from companion.devices.interface import Rgb

# At 6.4 MHz, two high bits are a WS2812B's short pulse and four are its long one.
_DIGITS = bytes.maketrans(bytes((0b11000000, 0b11110000)), b"01")


class RecordingSpi:
    """A bus as Adafruit's libraries expect one. It keeps the last frame, and decodes it only when asked."""

    def __init__(self, order: str = "GRB") -> None:
        self.last_frame = b""
        self.frames_written = 0
        self._order = order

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
    return colours_of(levels, order)
