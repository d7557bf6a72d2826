"""An MFRC522 on the Pi's own SPI pins, at 3.3 V, with RST tied high.

On bus 0: SCK GPIO11, MOSI GPIO10, MISO GPIO9, and SDA to GPIO8 (select 0) or GPIO7 (select 1).

[[device]]
name = "pad"
driver = "mfrc522"
"""

import threading
import time
import warnings
from dataclasses import dataclass
from typing import Any, Literal

from companion.devices.base.config import (
    DriverContext,
    ReaderConfig,
)
from companion.devices.base.driver import DeviceError, ReconnectingDriver
from companion.devices.base.gpio import pi_pins
from companion.devices.base.needs import LGPIO, Needs
from companion.devices.base.pins import SPI_SELECT_PINS, SPI_SHARED_PINS, Connection, PinClaim
from companion.devices.base.polling import SCAN_SECONDS, poll_reader
from companion.devices.portable.mfrc522 import Mfrc522, NoResponseError
from companion.devices.reporter import Reporter


@dataclass(frozen=True, kw_only=True)
class Mfrc522Config(ReaderConfig):
    bus: Literal[0, 1] = 0
    select: Literal[0, 1, 2] = 0

    title = "MFRC522 reader"

    def __post_init__(self) -> None:
        if self.select >= len(SPI_SELECT_PINS[self.bus]):
            raise ValueError("SPI0 has no select 2. Use select 0 or 1, or bus 1.")

    @property
    def reports_departures(self) -> bool:
        return True

    @property
    def select_pin(self) -> int:
        return SPI_SELECT_PINS[self.bus][self.select]

    def pins(self) -> list[PinClaim]:
        other_bus = f'"{self.name}" to SPI{1 - self.bus} (bus = {1 - self.bus})'
        shared = [PinClaim(pin, self.label, other_bus, shared=True) for pin in SPI_SHARED_PINS[self.bus]]
        return [*shared, PinClaim(self.select_pin, self.label, f'"{self.name}" to another select')]

    def wiring(self) -> list[Connection]:
        pins = zip(("MOSI", "MISO", "SCK", "SDA"), (*SPI_SHARED_PINS[self.bus], self.select_pin), strict=True)
        power = [Connection("3.3V and RST", "3.3 V, never 5 V", 17), Connection("GND", "Ground", 39)]
        return [*power, *(Connection.gpio(terminal, pin) for terminal, pin in pins)]

    def needs(self, generation: int) -> Needs:
        if self.bus == 0:
            return Needs(groups=("gpio", "spi"), packages=(LGPIO,), buses=("spi",))
        return Needs(groups=("gpio",), packages=(LGPIO,))

    def build(self, context: DriverContext) -> "Mfrc522Reader":
        return Mfrc522Reader(self, context.locks["mfrc522 antennas"])


CONFIG = Mfrc522Config


class Mfrc522Reader(ReconnectingDriver):
    """Readers that share `antenna_lock` take turns, so that one antenna is on at a time."""

    retry_seconds = 1.0
    scan_seconds = SCAN_SECONDS

    def __init__(self, config: Mfrc522Config, antenna_lock: threading.Lock) -> None:
        super().__init__(config.capabilities())
        self._bus, self._select_pin = config.bus, config.select_pin
        self._antenna_lock = antenna_lock

    def _serve(self, reporter: Reporter) -> None:
        where = f"SPI{self._bus}, selected by GPIO{self._select_pin}"
        spi = self._open()
        chip = Mfrc522(lambda frame: bytes(spi.transfer(list(frame))), lambda ms: time.sleep(ms / 1000))

        def scan() -> tuple[list[str], bool]:
            with self._antenna_lock:
                return chip.scan()

        try:
            poll_reader(scan, reporter, self._stopping, self.scan_seconds, f"Reading on {where}.")
        except NoResponseError:
            raise DeviceError(
                f"No MFRC522 answers on {where}. Check its 3.3 V, ground, SCK, MOSI, MISO and SDA, "
                "and that RST is tied to 3.3 V."
            ) from None
        finally:
            with self._antenna_lock:
                spi.close()

    def _open(self) -> Any:
        factory = pi_pins()
        mosi, miso, clock = SPI_SHARED_PINS[self._bus]
        # gpiozero has hardware SPI for bus 0 only, and otherwise drives the pins itself, with a warning.
        with self._antenna_lock, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return factory.spi(clock_pin=clock, mosi_pin=mosi, miso_pin=miso, select_pin=self._select_pin)
