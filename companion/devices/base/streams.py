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

from companion.devices.base.driver import DeviceError, ReconnectingDriver
from companion.devices.capabilities import Capabilities
from companion.devices.reporter import Reporter

# termios.error, which pyserial lets out when a port vanishes, is not an OSError.
PORT_ERRORS = (OSError, termios.error)


class StreamDecoder(Protocol):
    """The protocol of one device. It does no I/O, and outlives each connection."""

    def connected(self, send: Callable[[bytes], None], now: float) -> None: ...

    def receive(self, chunk: bytes, now: float) -> None: ...

    def tick(self, now: float) -> float | None:
        """Act on silence. Returns the seconds until it next matters, if it does."""


def open_error(path: str, error: BaseException, group: str = "dialout") -> DeviceError:
    code = error.args[0] if error.args else None
    if code == errno.ENOENT:
        return DeviceError(f"{path} is not there. Plug it in, or correct its port in the rig file.")
    if code in (errno.EACCES, errno.EPERM):
        return DeviceError(
            f"No permission to open {path}. Run `sudo usermod -aG {group} $USER` and log in again."
        )
    if code in (errno.EAGAIN, errno.EBUSY):
        return DeviceError(
            f"{path} is in use by another program. Stop it: a second companion, or a terminal."
        )
    return DeviceError(f"{path} cannot be opened ({error}). Check that the rig file names the right port.")


def unplugged_error(path: str) -> DeviceError:
    return DeviceError(f"{path} was unplugged. Plug it back in; it is picked up by itself.")


@contextmanager
def serial_port(path: str, baud: int, timeout: float = 0) -> Iterator[serial.Serial]:
    try:
        port = serial.Serial(path, baud, timeout=timeout, write_timeout=1, exclusive=True)
    except (*PORT_ERRORS, ValueError) as error:
        raise open_error(path, error) from None
    try:
        yield port
    except PORT_ERRORS:
        raise unplugged_error(path) from None
    finally:
        # While the old handle is open, Linux gives the returning device another name.
        with suppress(*PORT_ERRORS):
            port.close()


class Stream(Protocol):
    def fileno(self) -> int: ...


class StreamDriver(ReconnectingDriver):
    """Reads a port, and hands its bytes to a `StreamDecoder`."""

    def __init__(
        self,
        capabilities: Capabilities,
        connect: Callable[[], AbstractContextManager[Stream]],
        decoder: Callable[[Reporter], StreamDecoder],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(capabilities)
        self._connect, self._make_decoder, self._clock = connect, decoder, clock
        self._decoder: StreamDecoder | None = None
        self._wake_fd: int | None = None
        self._progress = threading.Condition()
        self._bytes_read = 0

    def wait_for_bytes(self, count: int, timeout: float) -> bool:
        """Wait until the port is open and `count` bytes in all have been acted on."""
        with self._progress:
            return self._progress.wait_for(
                lambda: self._wake_fd is not None and self._bytes_read >= count, timeout
            )

    def _wake(self) -> None:
        with self._progress:
            if self._wake_fd is not None:
                os.write(self._wake_fd, b"!")

    def _serve(self, reporter: Reporter) -> None:
        decoder = self._decoder = self._decoder or self._make_decoder(reporter)
        with self._connect() as stream, self._wake_pipe() as wake_fd:
            poll = select.poll()
            poll.register(stream.fileno(), select.POLLIN)
            poll.register(wake_fd, select.POLLIN)
            decoder.connected(lambda message: _send(stream, message), self._clock())
            timeout = decoder.tick(self._clock())
            while not self._stopping.is_set():
                ready = dict(poll.poll(None if timeout is None else max(timeout, 0.001) * 1000))
                now = self._clock()
                if stream.fileno() in ready:
                    self._read(stream, decoder, now)
                timeout = decoder.tick(now)

    def _read(self, stream: Stream, decoder: StreamDecoder, now: float) -> None:
        try:
            chunk = os.read(stream.fileno(), 4080)
        except BlockingIOError:
            return
        # A port that is ready and has nothing to give has been unplugged.
        if not chunk:
            raise OSError(errno.ENODEV, "gone")
        decoder.receive(chunk, now)
        with self._progress:
            self._bytes_read += len(chunk)
            self._progress.notify_all()

    @contextmanager
    def _wake_pipe(self) -> Iterator[int]:
        wake_fd, trigger = os.pipe()
        with self._progress:
            self._wake_fd = trigger
            self._progress.notify_all()
        try:
            yield wake_fd
        finally:
            with self._progress:
                self._wake_fd = None
            os.close(wake_fd)
            os.close(trigger)


def _send(stream: Stream, message: bytes) -> None:
    # A board that never reads fills its buffer. pyserial's write would then wait, and stall the reading.
    with suppress(BlockingIOError):
        os.write(stream.fileno(), message)
