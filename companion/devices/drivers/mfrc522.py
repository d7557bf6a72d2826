"""An MFRC522 on the Pi's own SPI pins, at 3.3 V, with RST tied high.

On bus 0: SCK GPIO11, MOSI GPIO10, MISO GPIO9, and SDA to GPIO8 (select 0) or GPIO7 (select 1).
"""

import threading
import time
import warnings
from typing import Any

from companion.devices.base.driver import DeviceError, ReconnectingDriver
from companion.devices.base.gpio import pi_pins
from companion.devices.base.polling import SCAN_SECONDS, poll_reader
from companion.devices.capabilities import reader_capabilities
from companion.devices.conflicts import SPI_SHARED_PINS
from companion.devices.device_forms import SPI_SELECT_PINS
from companion.devices.portable.mfrc522 import Mfrc522, NoResponseError
from companion.devices.reporter import Reporter


class Mfrc522Reader(ReconnectingDriver):
    """Readers that share `antenna_lock` take turns, so that one antenna is on at a time."""

    retry_seconds = 1.0
    scan_seconds = SCAN_SECONDS

    def __init__(
        self, name: str, bus: int, select: int, space: str | None, antenna_lock: "threading.Lock"
    ) -> None:
        super().__init__(reader_capabilities(name, "mfrc522", space, departures=True))
        self._bus, self._select_pin = bus, SPI_SELECT_PINS[bus][select]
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
