"""Devices that send a stream of bytes: opening their ports, and waking on the first byte."""

import errno
import os
import select
import termios
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Protocol

import serial

from companion.devices.capabilities import Abilities
from companion.devices.drivers.base import Fault, Reconnecting
from companion.devices.feed import Feed

# termios.error, which pyserial lets out when a port vanishes, is not an OSError.
PORT_ERRORS = (OSError, termios.error)


class Listener(Protocol):
    """The protocol of one device. It does no I/O, and outlives each connection."""

    def connected(self, send: Callable[[bytes], None], now: float) -> None: ...

    def hear(self, chunk: bytes, now: float) -> None: ...

    def tick(self, now: float) -> float | None:
        """Act on silence. Returns the seconds until it next matters, if it does."""


def explain(path: str, error: BaseException, group: str = "dialout") -> Fault:
    code = error.args[0] if error.args else None
    if code == errno.ENOENT:
        return Fault(f"{path} is not there. Plug it in, or correct its port in the rig file.")
    if code in (errno.EACCES, errno.EPERM):
        return Fault(f"No permission to open {path}. Run `sudo usermod -aG {group} $USER` and log in again.")
    if code in (errno.EAGAIN, errno.EBUSY):
        return Fault(f"{path} is in use by another program. Stop it: a second companion, or a terminal.")
    return Fault(f"{path} cannot be opened ({error}). Check that the rig file names the right port.")


def unplugged(path: str) -> Fault:
    return Fault(f"{path} was unplugged. Plug it back in; it is picked up by itself.")


@contextmanager
def serial_port(path: str, baud: int, timeout: float = 0) -> Iterator[serial.Serial]:
    try:
        port = serial.Serial(path, baud, timeout=timeout, write_timeout=1, exclusive=True)
    except (*PORT_ERRORS, ValueError) as error:
        raise explain(path, error) from None
    try:
        yield port
    except PORT_ERRORS:
        raise unplugged(path) from None
    finally:
        # While the old handle is open, Linux gives the returning device another name.
        with suppress(*PORT_ERRORS):
            port.close()


class Stream(Protocol):
    def fileno(self) -> int: ...

    def read(self, size: int, /) -> bytes | None: ...


class StreamDriver(Reconnecting):
    def __init__(
        self,
        abilities: Abilities,
        connect: Callable[[], AbstractContextManager[Stream]],
        listener: Callable[[Feed], Listener],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(abilities)
        self._connect, self._make_listener, self._clock = connect, listener, clock
        self._listener: Listener | None = None
        self._alarm: int | None = None
        self._progress = threading.Condition()
        self._heard = 0

    def wait_for_bytes(self, count: int, timeout: float) -> bool:
        """Wait until the port is open and `count` bytes in all have been acted on."""
        with self._progress:
            return self._progress.wait_for(lambda: self._alarm is not None and self._heard >= count, timeout)

    def _wake(self) -> None:
        with self._progress:
            if self._alarm is not None:
                os.write(self._alarm, b"!")

    def _serve(self, feed: Feed) -> None:
        listener = self._listener = self._listener or self._make_listener(feed)
        with self._connect() as stream, self._waking() as alarm:
            poll = select.poll()
            poll.register(stream.fileno(), select.POLLIN)
            poll.register(alarm, select.POLLIN)
            listener.connected(lambda message: _send(stream, message), self._clock())
            patience = listener.tick(self._clock())
            while not self._stopping.is_set():
                ready = dict(poll.poll(None if patience is None else max(patience, 0.001) * 1000))
                now = self._clock()
                if stream.fileno() in ready:
                    self._read(stream, ready[stream.fileno()], listener, now)
                patience = listener.tick(now)

    def _read(self, stream: Stream, flags: int, listener: Listener, now: float) -> None:
        chunk = stream.read(4080) or b""
        if not chunk and flags & (select.POLLHUP | select.POLLERR):
            raise OSError(errno.ENODEV, "gone")
        listener.hear(chunk, now)
        with self._progress:
            self._heard += len(chunk)
            self._progress.notify_all()

    @contextmanager
    def _waking(self) -> Iterator[int]:
        alarm, trigger = os.pipe()
        with self._progress:
            self._alarm = trigger
            self._progress.notify_all()
        try:
            yield alarm
        finally:
            with self._progress:
                self._alarm = None
            os.close(alarm)
            os.close(trigger)


def _send(stream: Stream, message: bytes) -> None:
    # A board that never reads fills its buffer. pyserial's write would then wait, and stall the reading.
    with suppress(BlockingIOError):
        os.write(stream.fileno(), message)
