"""A PN532 on a serial port, through Adafruit's library. Set its switches to HSU, and cross TX and RX.

[[device]]
name = "pad"
driver = "pn532"
port = "/dev/ttyUSB0"
"""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from companion.devices.base.blinka import disable_blinka_prompt
from companion.devices.base.config import (
    DriverContext,
    ReaderConfig,
    SerialConfig,
)
from companion.devices.base.driver import DeviceError, ReconnectingDriver
from companion.devices.base.needs import GPIOD, Needs
from companion.devices.base.polling import SCAN_SECONDS, poll_reader
from companion.devices.base.streams import serial_port
from companion.devices.reporter import Reporter

RF_CONFIGURATION, LIST_TARGETS = 0x32, 0x4A
FIELD_OFF = b"\x01\x00"
# By default the chip waits for a tag for ever, and an empty field looks just like a dead chip.
TRY_TWICE = b"\x05\xff\x01\x01"
TWO_TYPE_A_TARGETS = b"\x02\x00"
UNANSWERED_SCANS = 3
# A sleeping chip takes no command but SAMConfiguration, and that only after a long preamble.
WAKE_UP = b"\x55\x55" + bytes(12) + bytes.fromhex("00 00 FF 05 FB D4 14 01 14 01 02 00")
AWAKE = bytes.fromhex("00 FF 02 FE D5 15 16")


@dataclass(frozen=True, kw_only=True)
class Pn532Config(SerialConfig, ReaderConfig):
    title = "PN532 reader"
    greeting = WAKE_UP

    @classmethod
    def recognises(cls, heard: bytes) -> bool:
        return AWAKE in heard

    @property
    def reports_departures(self) -> bool:
        return True

    def needs(self, generation: int) -> Needs:
        return replace(super().needs(generation), packages=(GPIOD,))

    def build(self, context: DriverContext) -> "Pn532Reader":
        return Pn532Reader(self)


CONFIG = Pn532Config


class Pn532Reader(ReconnectingDriver):
    scan_seconds = SCAN_SECONDS
    # The library asks for more bytes than a reply holds, so every reply costs this long.
    port_timeout = 0.04

    def __init__(self, config: Pn532Config) -> None:
        super().__init__(config.capabilities())
        self._port, self._baud = config.port, config.baud
        self._unanswered = 0

    def _serve(self, reporter: Reporter) -> None:
        disable_blinka_prompt()
        try:
            from adafruit_pn532.adafruit_pn532 import BusyError
            from adafruit_pn532.uart import PN532_UART
        except (ImportError, RuntimeError) as error:
            raise DeviceError(
                f"Adafruit's PN532 library cannot load ({error}). On a Pi, install gpiod."
            ) from None

        garbled = (RuntimeError, IndexError, BusyError)
        with serial_port(self._port, self._baud, self.port_timeout) as port:
            try:
                chip = PN532_UART(port)
                chip.call_function(RF_CONFIGURATION, params=TRY_TWICE)
            except garbled:
                raise self._no_response() from None

            def scan() -> tuple[list[str], bool]:
                try:
                    return self._scan(chip)
                except garbled:
                    return [], False

            self._unanswered = 0
            poll_reader(scan, reporter, self._stopping, self.scan_seconds, f"Reading on {self._port}.")

    def _scan(self, chip: Any) -> tuple[list[str], bool]:
        reply = chip.call_function(LIST_TARGETS, 128, TWO_TYPE_A_TARGETS, timeout=0.5)
        if reply is None:
            self._unanswered += 1
            if self._unanswered >= UNANSWERED_SCANS:
                raise self._no_response()
            return [], False
        self._unanswered = 0
        # A tag that stays selected ignores the next search, until it has lost power.
        chip.call_function(RF_CONFIGURATION, params=FIELD_OFF, timeout=0.5)
        return listed_uids(bytes(reply)), True

    def _no_response(self) -> DeviceError:
        return DeviceError(f"No PN532 answers on {self._port}. Set its switches to HSU, and cross TX and RX.")


def listed_uids(reply: bytes) -> list[str]:
    """Each target is its number, ATQA (2), SAK, the uid's length, the uid, and an ATS if SAK says so."""
    uids, at = [], 1
    for _ in range(reply[0]):
        sak, length = reply[at + 3], reply[at + 4]
        uid = reply[at + 5 : at + 5 + length]
        if length not in (4, 7, 10) or len(uid) != length:
            raise IndexError("a uid of the wrong length")
        uids.append(uid.hex().upper())
        at += 5 + length
        if sak & 0x20 and at < len(reply):
            at += reply[at]
    return uids
