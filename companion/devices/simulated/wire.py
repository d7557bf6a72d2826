"""The far end of a serial cable."""

import os
import re
import select
import tty
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from companion.devices.base.config import (
    SIMULATION_TIMEOUT_SECONDS,
    DriverContext,
    PortConfig,
    SimulatedDevice,
)
from companion.devices.base.streams import StreamDriver
from companion.errors import UserError


class Wire:
    """A pty that a driver opens as `port`. With a `link`, the name stays the same across `replug`."""

    def __init__(self, link: Path | None = None) -> None:
        self._link = link
        self._ends: tuple[int, int] | None = None
        self.port = ""
        self.plug()

    def plug(self) -> None:
        near, far = os.openpty()
        # A new pty echoes, which no serial device does.
        tty.setraw(far)
        os.set_blocking(near, False)
        self._ends = near, far
        self.port = os.ttyname(far)
        if self._link:
            self._link.unlink(missing_ok=True)
            self._link.symlink_to(self.port)
            self.port = str(self._link)

    def unplug(self) -> None:
        if self._link:
            self._link.unlink(missing_ok=True)
        ends, self._ends = self._ends, None
        for end in ends or ():
            os.close(end)

    def replug(self) -> None:
        self.unplug()
        self.plug()

    def write(self, message: bytes, timeout: float = 10) -> None:
        """Bytes written while unplugged are lost."""
        while message and self._ends:
            if not self._ready(select.POLLOUT, timeout):
                raise TimeoutError(f"nothing is reading {self.port}")
            message = message[os.write(self._ends[0], message) :]

    def say(self, *lines: str) -> None:
        self.write("".join(f"{line}\n" for line in lines).encode())

    def read(self, timeout: float = 0) -> bytes:
        """What the driver has sent."""
        ends = self._ends
        return os.read(ends[0], 65536) if ends and self._ready(select.POLLIN, timeout) else b""

    def _ready(self, event: int, timeout: float) -> bool:
        poll = select.poll()
        for end in (self._ends or ())[:1]:
            poll.register(end, event)
        return bool(poll.poll(timeout * 1000))


def simulate_port(
    config: PortConfig, context: DriverContext, frame_of: Callable[[str], bytes] | None = None
) -> SimulatedDevice:
    """Run a `StreamDriver` on a pty. `frame_of` gives the bytes that a reader sends for a uid."""
    wire, written = Wire(), 0
    driver = replace(config, port=wire.port).build(context)
    assert isinstance(driver, StreamDriver)

    def send(message: bytes) -> None:
        nonlocal written
        # Opening a port discards what was waiting, so nothing is said until the driver has it open.
        if driver.wait_for_bytes(written, SIMULATION_TIMEOUT_SECONDS):
            wire.read()
            wire.write(message)
            written += len(message)
            driver.wait_for_bytes(written, SIMULATION_TIMEOUT_SECONDS)

    tap = None if frame_of is None else lambda uid: send(frame_of(uid))
    return SimulatedDevice(driver, send=send, tap=tap, close=wire.unplug)


def em4100_frame(uid: str, id12: bool = False) -> bytes:
    """What an RDM6300, or an ID-12, sends for a tag of ten hex digits."""
    if not re.fullmatch("[0-9A-Fa-f]{10}", uid):
        raise UserError(f"A 125 kHz reader cannot read the tag {uid}. Give a uid of ten hex digits.")
    check = 0
    for byte in bytes.fromhex(uid):
        check ^= byte
    return b"\x02" + f"{uid}{check:02X}".encode() + (b"\r\n" if id12 else b"") + b"\x03"
