"""125 kHz readers on a serial port: the RDM6300, which repeats a tag, and the ID-12, which says it once.

Wire the reader's TX to the adapter's RX. The RDM6300's TX is 5 V: a Pi's own pin needs a divider.
"""

import re
from collections.abc import Callable
from functools import reduce
from operator import xor

from companion.devices.base.streams import StreamDriver, serial_port
from companion.devices.capabilities import READER, reader_capabilities
from companion.devices.reporter import Reporter

# An RDM6300 repeats every 65 ms or so, which lets several frames in a row be missed.
GONE_SECONDS = 0.5
ALREADY_THERE_SECONDS = 0.2
MAX_FRAME_BYTES = 16
_FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})(?:\r\n)?\x03")


def em4100_driver(
    name: str, driver: str, port: str, baud: int = 9600, space: str | None = None
) -> StreamDriver:
    repeats = driver == "rdm6300"
    return StreamDriver(
        reader_capabilities(name, driver, space, departures=repeats),
        lambda: serial_port(port, baud),
        lambda reporter: Em4100Decoder(reporter, port, repeats),
    )


class Em4100Decoder:
    def __init__(self, reporter: Reporter, port: str, repeats: bool) -> None:
        self._reporter, self._port, self._repeats = reporter, port, repeats
        self._tail = b""
        self._uid: str | None = None
        self._opened_at = self._received_at = 0.0

    def connected(self, send: Callable[[bytes], None], now: float) -> None:
        self._tail, self._uid, self._opened_at = b"", None, now
        self._reporter.up(f"Listening on {self._port}.")

    def receive(self, chunk: bytes, now: float) -> None:
        stream, used = self._tail + chunk, 0
        for frame in _FRAME.finditer(stream):
            used = frame.end()
            # The sixth byte is the XOR of the five before it.
            if reduce(xor, bytes.fromhex(frame[1].decode())) == 0:
                self._saw(frame[1][:10].decode().upper(), now)
        self._tail = stream[used:][1 - MAX_FRAME_BYTES :]

    def tick(self, now: float) -> float | None:
        if self._repeats and self._uid is None and self._opened_at:
            return self._wait_for_a_resting_tag(now)
        if self._uid is None:
            return None
        if now - self._received_at < GONE_SECONDS:
            return self._received_at + GONE_SECONDS - now
        self._reporter.left(READER, self._uid)
        self._uid = None
        return None

    def _wait_for_a_resting_tag(self, now: float) -> float | None:
        if now - self._opened_at < GONE_SECONDS:
            return self._opened_at + GONE_SECONDS - now
        self._opened_at = 0.0
        self._reporter.sync(())
        return None

    def _saw(self, uid: str, now: float) -> None:
        if not self._repeats:
            self._reporter.arrived(READER, uid)
            return
        self._received_at = now
        if uid != self._uid:
            if self._uid:
                self._reporter.left(READER, self._uid)
            self._uid = uid
            self._reporter.arrived(READER, uid, fresh=now - self._opened_at > ALREADY_THERE_SECONDS)
