"""An MFRC522 on the Pi's own SPI pins, at 3.3 V, with RST tied high.

On bus 0: SCK GPIO11, MOSI GPIO10, MISO GPIO9, and SDA to GPIO8 (select 0) or GPIO7 (select 1).
"""

import threading
import time
import warnings
from typing import Any

from companion.devices.capabilities import reader_abilities
from companion.devices.conflicts import SPI_SHARED_PINS
from companion.devices.device_forms import SPI_SELECT_PINS
from companion.devices.drivers.base import Fault, Reconnecting
from companion.devices.drivers.pins import pi_pins
from companion.devices.drivers.polling import SCAN_SECONDS, watch_field
from companion.devices.feed import Feed
from companion.devices.portable.mfrc522 import Mfrc522, Silent


class Mfrc522Reader(Reconnecting):
    """Readers that share `airtime` take turns, so that one antenna is on at a time."""

    retry_seconds = 1.0
    scan_seconds = SCAN_SECONDS

    def __init__(
        self, name: str, bus: int, select: int, space: str | None, airtime: "threading.Lock"
    ) -> None:
        super().__init__(reader_abilities(name, "mfrc522", space, departures=True))
        self._bus, self._select_pin = bus, SPI_SELECT_PINS[bus][select]
        self._airtime = airtime

    def _serve(self, feed: Feed) -> None:
        where = f"SPI{self._bus}, selected by GPIO{self._select_pin}"
        spi = self._open()
        chip = Mfrc522(lambda frame: bytes(spi.transfer(list(frame))), lambda ms: time.sleep(ms / 1000))

        def scan() -> tuple[list[str], bool]:
            with self._airtime:
                return chip.scan()

        try:
            watch_field(scan, feed, self._stopping, self.scan_seconds, f"Reading on {where}.")
        except Silent:
            raise Fault(
                f"No MFRC522 answers on {where}. Check its 3.3 V, ground, SCK, MOSI, MISO and SDA, "
                "and that RST is tied to 3.3 V."
            ) from None
        finally:
            with self._airtime:
                spi.close()

    def _open(self) -> Any:
        factory = pi_pins()
        mosi, miso, clock = SPI_SHARED_PINS[self._bus]
        # gpiozero has hardware SPI for bus 0 only, and otherwise drives the pins itself, with a warning.
        with self._airtime, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return factory.spi(clock_pin=clock, mosi_pin=mosi, miso_pin=miso, select_pin=self._select_pin)
