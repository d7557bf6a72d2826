"""What the drivers of LED strings share about the Pi's SPI bus."""

from companion.devices.base.pins import SPI_SELECT_PINS, SPI_SHARED_PINS, PinClaim

DEFAULT_SPI_BUFFER = 4096


def spi_buffer_for(frame: int) -> int:
    """The size to ask the kernel for, when a frame of so many bytes does not fit its own."""
    return max(32768, 1 << (frame - 1).bit_length())


def claim_spi_for_lights(by: str) -> list[PinClaim]:
    """LEDs would take any traffic on the bus for colours, so they cannot share it."""
    fix = 'the lights to GPIO12 (driver = "neopixel", pin = 12)'
    return [PinClaim(pin, by, fix) for pin in (*SPI_SHARED_PINS[0], *SPI_SELECT_PINS[0])]
