"""Learning which driver a port needs, from what it sends when a die is thrown or a pawn is tapped."""

import os
import select
import threading
import time

from msgspec import Struct
from msgspec.structs import replace

from companion.devices.base.config import PortConfig, SerialConfig
from companion.devices.base.driver import DeviceError
from companion.devices.base.streams import open_error, serial_port
from companion.devices.line_protocol import UNFINISHED, explain, is_unreadable
from companion.devices.registry import config_class, driver_names
from companion.devices.reporter import printable

BAUD_RATES = (115200, 9600, 57600, 38400, 19200)
LISTEN_SECONDS = 120.0
# Opening its port restarts an Arduino, which prints junk as it boots.
BOOT_SECONDS = 2.5
QUIET_SECONDS = 0.3
GREETING_SECONDS = 0.8
GREETING_ROUNDS = 4
MAX_HEARD_BYTES = 4096
ANOTHER_SPEED = "Something came, but at another speed. Do it once more."
GAVE_UP = "Nothing that the table knows came within two minutes. Check its wires, and try again."


class Hearing(Struct, frozen=True):
    """How far a listener has got. `heard` is the latest line that it could not place, and `note` says why."""

    port: str
    driver: str | None = None
    baud: int | None = None
    heard: str = ""
    note: str = ""
    ended: bool = False


class PortListener:
    """`port` is the name that the page knows, and `path` is where to open it."""

    def __init__(self, port: str, path: str) -> None:
        self.hearing = Hearing(port)
        self._path = path
        self._is_serial = not port.startswith("/dev/input/")
        self._candidates = {
            name: config
            for name in driver_names()
            if issubclass(config := config_class(name), PortConfig)
            and issubclass(config, SerialConfig) == self._is_serial
        }
        self._stopping = threading.Event()
        self._began = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="port listener", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns once the port is closed."""
        self._stopping.set()
        self._thread.join(timeout=5)

    @property
    def _is_over(self) -> bool:
        return self._stopping.is_set() or time.monotonic() - self._began > LISTEN_SECONDS

    def _run(self) -> None:
        try:
            driver, baud = self._listen_to_serial() if self._is_serial else (self._listen_to_keys(), None)
            self.hearing = Hearing(
                self.hearing.port, driver, baud, note="" if driver else GAVE_UP, ended=True
            )
        except DeviceError as fault:
            self.hearing = Hearing(self.hearing.port, note=str(fault), ended=True)

    def _listen_to_serial(self) -> tuple[str | None, int | None]:
        with serial_port(self._path, BAUD_RATES[0]) as port:
            while not self._is_over:
                if driver := self._listen(port.fileno()):
                    config = self._candidates[driver]
                    assert issubclass(config, SerialConfig)
                    return driver, port.baudrate if config.has_any_baud else None
                port.baudrate = BAUD_RATES[(BAUD_RATES.index(port.baudrate) + 1) % len(BAUD_RATES)]
        return None, None

    def _listen_to_keys(self) -> str | None:
        try:
            with open(os.open(self._path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY), "rb", 0) as keys:
                return self._listen(keys.fileno())
        except OSError as error:
            raise open_error(self._path, error, group="input") from None

    def _listen(self, port: int) -> str | None:
        """The driver. None if time is up, or a serial port should be tried at another speed."""
        greetings = [each.greeting for each in self._candidates.values() if each.greeting] * GREETING_ROUNDS
        heard, burst, greet_at, quiet_at = b"", b"", 0.0, 0.0
        waiting = select.poll()
        waiting.register(port, select.POLLIN)
        while not self._is_over:
            if greetings and time.monotonic() >= greet_at:
                os.write(port, greetings.pop(0))
                greet_at = time.monotonic() + GREETING_SECONDS
            if waiting.poll(50):
                if not (chunk := os.read(port, MAX_HEARD_BYTES - 16)):
                    raise OSError("unplugged")
                heard, burst = (heard + chunk)[-2 * MAX_HEARD_BYTES :], burst + chunk
                quiet_at = time.monotonic() + QUIET_SECONDS
                if known := [name for name, each in self._candidates.items() if each.recognises(heard)]:
                    return known[0]
            if burst and (time.monotonic() >= quiet_at or len(burst) >= MAX_HEARD_BYTES // 16):
                if self._is_serial and self._calls_for_another_speed(burst.decode("latin-1")):
                    return None
                # A key is several bytes, so a keyboard's are dropped only here, between keys.
                burst, heard = b"", heard if self._is_serial or time.monotonic() < quiet_at else b""
        return None

    def _calls_for_another_speed(self, burst: str) -> bool:
        """Also tells the page what came."""
        if not is_unreadable(burst.replace("\r", "").replace("\n", "")):
            *lines, rest = burst.replace("\r", "\n").split("\n")
            if text := next((line for line in reversed(lines) if line.strip()), ""):
                self.hearing = replace(self.hearing, heard=printable(text), note=explain(text))
            elif rest.strip():
                self.hearing = replace(self.hearing, heard=printable(rest), note=UNFINISHED)
            return False
        if time.monotonic() - self._began < BOOT_SECONDS:
            return False
        self.hearing = replace(self.hearing, heard="", note=ANOTHER_SPEED)
        return True
