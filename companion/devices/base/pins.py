"""The pins of the Pi's header, and a device's claim on one."""

from dataclasses import dataclass

# By bus: MOSI, MISO and the clock, then the pin of each select.
SPI_SHARED_PINS = {0: (10, 9, 11), 1: (20, 19, 21)}
SPI_SELECT_PINS = {0: (8, 7), 1: (18, 17, 16)}
I2C_PINS = (2, 3)
UART_PINS = (14, 15)
HEADER_UARTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


@dataclass(frozen=True, slots=True)
class PinClaim:
    """`by` names the user of a GPIO pin, and `fix` completes "Move ..." with how it could give the pin up.

    Two claims may name one pin only if both are `shared`, as the data and clock of a bus are.
    """

    pin: int
    by: str
    fix: str
    shared: bool = False
