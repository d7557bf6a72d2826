"""A NeoPixel string on a GPIO pin, through Adafruit's library.

Up to a Pi 4 the pin must be 12, 13, 18, 19 or 21, which need root, or 10. A Pi 5 can use any pin.

[[device]]
name = "lights"
driver = "neopixel"
count = 60
pin = 18
"""

import threading
from dataclasses import dataclass

from companion.devices.base.blinka import disable_blinka_prompt, first_line
from companion.devices.base.config import Gpio
from companion.devices.base.driver import DeviceError
from companion.devices.base.lights import LightsConfig, Strip, string_wiring
from companion.devices.base.needs import GPIOD, Needs, Package
from companion.devices.base.pins import Connection, PinClaim
from companion.devices.base.spi import claim_spi_for_lights

PWM_PINS = (12, 13, 18, 19)
PCM_PIN, SPI_PIN = 21, 10
# Up to a Pi 4, Blinka has one backend for the process, and restarts it for each string in turn.
_backend = threading.Lock()
WS281X = Package("_rpi_ws281x", ".[pi4-pwm]")
PI5_PIO = Package("adafruit_raspberry_pi5_neopixel_write", ".[pi5-pio]")


@dataclass(frozen=True, kw_only=True)
class NeoPixelConfig(LightsConfig):
    pin: Gpio = 18

    def pins(self) -> list[PinClaim]:
        if self.pin == SPI_PIN:
            return claim_spi_for_lights(self.label)
        return [PinClaim(self.pin, self.label, f"the lights to GPIO{18 if self.pin == 12 else 12}")]

    def wiring(self) -> list[Connection]:
        return string_wiring(self.pin)

    def needs(self, generation: int) -> Needs:
        if generation == 5:
            return Needs(groups=("gpio",), packages=(GPIOD, PI5_PIO), pio=True)
        if self.pin == SPI_PIN:
            return Needs(
                groups=("gpio", "spi"),
                packages=(GPIOD, WS281X),
                buses=("spi",),
                # rpi_ws281x spends three SPI bits on each of the LED's, and a few bytes on the latch.
                spi_frame=3 * len(self.order) * self.count + 32,
                steady_clock=True,
            )
        wrong_pin = (
            f'"{self.name}" is on GPIO{self.pin}, which cannot time LEDs on this Pi.',
            'Move the data wire to GPIO10 and use driver = "neopixel_spi", or to GPIO18.',
        )
        return Needs(
            groups=("gpio",),
            packages=(GPIOD, WS281X),
            root=True,
            pwm=self.pin in PWM_PINS,
            problems=() if self.pin in (*PWM_PINS, PCM_PIN) else (wrong_pin,),
        )

    def open_strip(self, count: int, order: str) -> Strip:
        return open_pin_strip(self.pin, count, order)


CONFIG = NeoPixelConfig


def open_pin_strip(pin: int, count: int, order: str) -> Strip:
    """The library sets the pin up. Whole frames go to `neopixel_write`, the call that its `show` makes."""
    disable_blinka_prompt()
    try:
        import board
        import neopixel
        from neopixel_write import neopixel_write

        pixels = neopixel.NeoPixel(getattr(board, f"D{pin}"), count, auto_write=False, pixel_order=order)
    except (ImportError, AttributeError, RuntimeError, OSError) as error:
        raise DeviceError(
            f"NeoPixels cannot be driven on GPIO{pin} ({first_line(error)}). They need a Pi with gpiod and "
            "rpi_ws281x (on a Pi 5, Adafruit-Blinka-Raspberry-Pi5-Neopixel), or the neopixel_spi driver."
        ) from None

    # Up to a Pi 4, Blinka stops and restarts DMA whenever it is handed a different buffer object.
    buffer = bytearray(count * len(order))

    def write(frame: bytearray) -> None:
        buffer[:] = frame
        # The backend starts on the first frame, so this is where a lack of permission shows.
        try:
            with _backend:
                neopixel_write(pixels.pin, buffer)
        except (RuntimeError, OSError) as error:
            raise DeviceError(
                f"GPIO{pin} refused the LEDs ({first_line(error)}). Up to a Pi 4 it needs root and pin 12, "
                "13, 18, 19 or 21; a Pi 5 needs access to /dev/pio0. The neopixel_spi driver needs neither."
            ) from None

    return Strip(write, pixels.pin.deinit, f"GPIO{pin}")
