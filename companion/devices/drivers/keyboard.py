"""A USB reader that types each tag's number and Enter.

[[device]]
name = "pad"
driver = "keyboard"
port = "/dev/input/by-id/usb-Reader-event-kbd"
"""

import errno
import fcntl
import os
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from companion.devices.base.config import (
    DriverContext,
    PortConfig,
    ReaderConfig,
    SimulatedDevice,
)
from companion.devices.base.needs import Needs
from companion.devices.base.streams import Stream, StreamDriver, open_error, unplugged_error
from companion.devices.capabilities import READER
from companion.devices.reporter import Reporter
from companion.devices.simulated.wire import simulate_port
from companion.errors import UserError

# Linux's input_event: seconds, microseconds, type, code, value.
INPUT_EVENT = struct.Struct("llHHi")
EVIOCGRAB = 0x40044590
KEY_EVENT, KEY_DOWN = 1, 1
EVENTS_DROPPED = (0, 3)
TAB, ENTER, KEYPAD_ENTER = 15, 28, 96
ENDS = (TAB, ENTER, KEYPAD_ENTER)
# The two shifts, Caps Lock and Num Lock.
MODIFIERS = (42, 54, 58, 69)
KEYS = {
    # A French keyboard has its A where others have Q, and its other hex digits in the usual places.
    16: "A",
    **dict(zip(range(2, 12), "1234567890", strict=True)),
    **dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True)),
    **dict(zip((30, 48, 46, 32, 18, 33), "ABCDEF", strict=True)),
}
MIN_UID_LENGTH, MAX_UID_LENGTH = 6, 64
# A reader types a whole number in a blink. Some send no Enter.
PAUSE_SECONDS = 0.5


@dataclass(frozen=True, kw_only=True)
class KeyboardConfig(PortConfig, ReaderConfig):
    title = "USB reader"

    @classmethod
    def recognises(cls, heard: bytes) -> bool:
        """Enough hex digits for a uid, and no other letter, which would show that a person is typing."""
        events = INPUT_EVENT.iter_unpack(heard[: len(heard) - len(heard) % INPUT_EVENT.size])
        typed = [code for _, _, kind, code, value in events if (kind, value) == (KEY_EVENT, KEY_DOWN)]
        digits = [code for code in typed if code not in (*ENDS, *MODIFIERS)]
        return len(digits) >= MIN_UID_LENGTH and all(code in KEYS for code in digits)

    def needs(self, generation: int) -> Needs:
        return Needs(groups=("input",))

    def build(self, context: DriverContext) -> StreamDriver:
        return StreamDriver(
            self.capabilities(),
            lambda: _input_device(self.port),
            lambda reporter: KeyboardDecoder(reporter, self.port),
            context.clock,
        )

    def simulate(self, context: DriverContext) -> SimulatedDevice:
        return simulate_port(self, context, _key_presses)


CONFIG = KeyboardConfig


def _key_presses(uid: str) -> bytes:
    codes = {key: code for code, key in KEYS.items()}
    if not set(uid) <= set(codes):
        raise UserError(f"A keyboard reader cannot type the tag {uid}. Give a uid of hex digits.")
    typed = [*(codes[key] for key in uid), ENTER]
    return b"".join(INPUT_EVENT.pack(0, 0, KEY_EVENT, code, KEY_DOWN) for code in typed)


@contextmanager
def _input_device(path: str) -> Iterator[Stream]:
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
    except OSError as error:
        raise open_error(path, error, group="input") from None
    with open(descriptor, "rb", buffering=0) as device:
        try:
            # Otherwise the digits are typed at the login prompt too.
            fcntl.ioctl(device, EVIOCGRAB, 1)
        except OSError as error:
            if error.errno != errno.ENOTTY or not device.isatty():
                raise open_error(path, error, group="input") from None
        try:
            yield device
        except OSError:
            raise unplugged_error(path) from None


class KeyboardDecoder:
    def __init__(self, reporter: Reporter, port: str) -> None:
        self._reporter, self._port = reporter, port
        self._tail, self._typed = b"", ""
        self._keys_lost = False
        self._typed_at = 0.0

    def connected(self, send: Callable[[bytes], None], now: float) -> None:
        self._tail, self._typed, self._keys_lost = b"", "", False
        self._reporter.up(f"Listening on {self._port}.")

    def receive(self, chunk: bytes, now: float) -> None:
        stream = self._tail + chunk
        whole = len(stream) - len(stream) % INPUT_EVENT.size
        self._tail, self._typed_at = stream[whole:], now
        for _, _, kind, code, value in INPUT_EVENT.iter_unpack(stream[:whole]):
            if (kind, code) == EVENTS_DROPPED:
                self._keys_lost = True
            elif (kind, value) == (KEY_EVENT, KEY_DOWN):
                if code in ENDS:
                    self._finish()
                else:
                    self._typed = (self._typed + KEYS.get(code, ""))[: MAX_UID_LENGTH + 1]

    def tick(self, now: float) -> float | None:
        if not (self._typed or self._tail or self._keys_lost):
            return None
        if now - self._typed_at < PAUSE_SECONDS:
            return self._typed_at + PAUSE_SECONDS - now
        self._tail = b""
        self._finish()
        return None

    def _finish(self) -> None:
        if not self._keys_lost and MIN_UID_LENGTH <= len(self._typed) <= MAX_UID_LENGTH:
            self._reporter.arrived(READER, self._typed)
        self._typed, self._keys_lost = "", False
