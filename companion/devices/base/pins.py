"""The pins of the Pi's header, and a device's claim on one."""

from msgspec import Struct

# By bus: MOSI, MISO and the clock, then the pin of each select.
SPI_SHARED_PINS = {0: (10, 9, 11), 1: (20, 19, 21)}
SPI_SELECT_PINS = {0: (8, 7), 1: (18, 17, 16)}
I2C_PINS = (2, 3)
UART_PINS = (14, 15)
HEADER_UARTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


class PinClaim(Struct, frozen=True):
    """`by` names the user of a GPIO pin, and `fix` completes "Move ..." with how it could give the pin up.

    Two claims may name one pin only if both are `shared`, as the data and clock of a bus are.
    """

    pin: int
    by: str
    fix: str
    shared: bool = False


# Where each GPIO pin is on the header, from GPIO0 to GPIO27.
HEADER_POSITIONS = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)


class Connection(Struct, frozen=True):
    """One wire, from a `terminal` of the device `to` something. `position` is on the Pi's header, 1 to 40."""

    terminal: str
    to: str
    position: int | None = None

    @classmethod
    def gpio(cls, terminal: str, pin: int) -> "Connection":
        return cls(terminal, f"GPIO{pin}", HEADER_POSITIONS[pin])
