"""What a device needs of the Pi. The installer grants it, and the doctor checks it."""

from typing import Literal

from msgspec import Struct

# The buses on the Pi's header that a boot setting turns on: SPI0, I2C1 and the serial port.
Bus = Literal["spi", "i2c", "uart"]


class Package(Struct, frozen=True):
    """`module` is what Python imports, and `requirement` is what to give pip in the project's folder."""

    module: str
    requirement: str


GPIOD = Package("gpiod", ".[pi]")
LGPIO = Package("lgpio", ".[pi]")


class Needs(Struct, frozen=True):
    groups: tuple[str, ...] = ()
    """The Unix groups that may open the device."""
    packages: tuple[Package, ...] = ()
    buses: tuple[Bus, ...] = ()
    spi_frame: int = 0
    """The most bytes that must go out in one SPI transfer."""
    steady_clock: bool = False
    """The SPI clock must not change with the Pi's load."""
    root: bool = False
    pwm: bool = False
    """It uses the PWM that the headphone socket also uses."""
    pio: bool = False
    """It uses a Pi 5's /dev/pio0."""
    problems: tuple[tuple[str, str], ...] = ()
    """Each reason why it cannot work on this model of Pi, with the fix."""
