"""Any board that speaks the line protocol on a serial port: a Pico hub, an electronic die, an Arduino.

[[device]]
name = "hub"
driver = "hub"
port = "/dev/serial/by-id/usb-MicroPython_Board-if00"
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval

from companion.devices.base.config import (
    Check,
    DriverContext,
    SerialConfig,
    SimulatedDevice,
)
from companion.devices.base.streams import StreamDriver, serial_port
from companion.devices.capabilities import Capabilities, Sense
from companion.devices.events import Cocked, Pressed, Rolled
from companion.devices.line_protocol import (
    UNFINISHED,
    UNREADABLE,
    HubLine,
    LineReader,
    Noise,
    explain,
    is_unreadable,
    with_checksum,
)
from companion.devices.reporter import MAX_RESTING, Reporter, Resting
from companion.devices.simulated.wire import simulate_port
from companion.devices.uids import normalise_uid

CAN: frozenset[Sense] = frozenset(("rolls", "cocked", "tags", "magnets", "departures", "buttons"))
SILENT_SECONDS = 5.0
SYNC_SECONDS = 0.5
# A Pico keeps what it printed while nobody listened, and delivers it when the port opens.
BACKLOG_SECONDS = 0.3
UNFINISHED_SECONDS = 1.0
UNCHECKED = "It has no checksum, and this hub is strict. Send one, or take `strict` out of the rig file."
ACKNOWLEDGED = ("ROLL", "COCKED", "PRESS")


Spaces = Annotated[
    Literal["all"] | list[str],
    Check(
        lambda spaces: spaces == "all" or (isinstance(spaces, list) and all(type(s) is str for s in spaces)),
        'must be "all" or a list of spaces in quotes. Change it, or remove it.',
        str.lower,
    ),
]


@dataclass(frozen=True, kw_only=True)
class HubConfig(SerialConfig):
    spaces: Spaces = field(default_factory=list)
    pads: list[str] = field(default_factory=lambda: ["pad"])
    magnets: Annotated[int, Interval(ge=0, le=2048)] = 0
    strict: bool = False

    title = "Hub or wired die"
    default_name = "hub"
    how_to_test = "Roll, press or move a pawn, and watch the events."
    greeting = b"\nSYNC\n"
    has_any_baud = True

    @classmethod
    def recognises(cls, heard: bytes) -> bool:
        return any(isinstance(line, HubLine) for line in LineReader().read(heard, 0))

    def capabilities(self) -> Capabilities:
        spaces = self.spaces if isinstance(self.spaces, str) else tuple(self.spaces)
        return Capabilities(self.name, self.driver, CAN, spaces, tuple(self.pads), self.magnets)

    def build(self, context: DriverContext) -> StreamDriver:
        return StreamDriver(
            self.capabilities(),
            lambda: serial_port(self.port, self.baud),
            lambda reporter: HubDecoder(reporter, self.port, self.strict),
            context.clock,
        )

    def simulate(self, context: DriverContext) -> SimulatedDevice:
        return simulate_port(self, context)


CONFIG = HubConfig


class HubDecoder:
    """Turns the lines from one port into reports, and answers those that need it."""

    def __init__(self, reporter: Reporter, port: str, strict: bool = False) -> None:
        self._reporter, self._port, self._strict = reporter, port, strict
        self._send: Callable[[bytes], None] = lambda message: None
        self._lines = LineReader()
        # These outlive a reconnection, as a resend may straddle one.
        self._acted_on: deque[tuple[str, int]] = deque(maxlen=256)
        self._last: tuple[str, int] | None = None
        self._has_heartbeat = strict
        self._silent = self._synced = False
        self._received_at = self._asked_at = self._backlog_until = 0.0
        self._listed: set[Resting] | None = None
        self._listed_down: set[str] = set()
        self._line_due: float | None = None

    def connected(self, send: Callable[[bytes], None], now: float) -> None:
        self._send, self._lines, self._listed = send, LineReader(), None
        self._received_at, self._backlog_until = now, now + BACKLOG_SECONDS
        # A radio's port opens whether or not the die at the other end is on.
        self._silent = self._strict
        if self._strict:
            self._reporter.down(f"Nothing is heard on {self._port}. Switch it on, and check the baud rate.")
        else:
            self._reporter.up(f"Listening on {self._port}.")
        self._ask_for_state(now)

    def receive(self, chunk: bytes, now: float) -> None:
        for line in self._lines.read(chunk, now):
            self._line_due = None
            if isinstance(line, Noise) or (self._strict and not line.checked):
                self._synced = False
                if isinstance(line, Noise):
                    self._reporter.ignored(line.text, explain(line.text))
                else:
                    self._reporter.ignored(" ".join([line.verb, *line.words]), UNCHECKED)
                continue
            self._received_at = now
            if self._silent:
                self._silent = False
                self._reporter.up(f"Listening on {self._port}.")
                self._ask_for_state(now)
            if self._is_new(line, now):
                self._act(line, now)
        self._line_due = (self._line_due or now + UNFINISHED_SECONDS) if self._lines.unfinished else None

    def tick(self, now: float) -> float | None:
        waits = (self._await_line_end(now), self._await_heartbeat(now))
        return min((wait for wait in waits if wait is not None), default=None)

    def _await_line_end(self, now: float) -> float | None:
        if self._line_due is None:
            return None
        if now < self._line_due:
            return self._line_due - now
        self._line_due = None
        if text := self._lines.unfinished:
            self._reporter.ignored(text, UNREADABLE if is_unreadable(text) else UNFINISHED)
        return None

    def _await_heartbeat(self, now: float) -> float | None:
        if not self._has_heartbeat or self._silent:
            return None
        if now - self._received_at < SILENT_SECONDS:
            return self._received_at + SILENT_SECONDS - now
        self._silent = True
        self._reporter.down(
            f"Its heartbeat on {self._port} has stopped. Check its power or battery, or reset it."
        )
        return None

    def _is_new(self, line: HubLine, now: float) -> bool:
        if line.boot is None:
            return True
        if line.verb == "STATE":
            self._backlog_until = 0.0
        if now < self._backlog_until and line.verb in (*ACKNOWLEDGED, "TAG", "MAG"):
            # If it still holds, it is resent, or restated in the answer to SYNC.
            return False
        mark = (line.boot, line.number)
        if line.verb in ACKNOWLEDGED:
            self._send(with_checksum(f"ACK {line.boot}.{line.number}"))
            if mark in self._acted_on:
                return False
            self._acted_on.append(mark)
        elif mark == self._last:
            return False
        last, self._last = self._last, mark
        if last and line.verb != "HELLO":
            if last[0] != line.boot:
                self._on_reboot(now)
            elif line.number != last[1] + 1:
                self._synced = False
                if now - self._asked_at > SYNC_SECONDS:
                    self._ask_for_state(now)
        return True

    def _act(self, line: HubLine, now: float) -> None:
        reporter = self._reporter
        match [line.verb, *line.words]:
            case ["ROLL", die, faces]:
                reporter.emit(Rolled(die, tuple(faces.split(","))))
            case ["COCKED", die]:
                reporter.emit(Cocked(die))
            case ["PRESS", button]:
                reporter.emit(Pressed(button))
            case ["TAG", sensor, *uid]:
                self._arrived(sensor, normalise_uid(" ".join(uid)), fresh=True)
            case ["MAG", sensor, "1"]:
                self._arrived(sensor, None, fresh=True)
            case ["HAS", sensor, *uid]:
                self._arrived(sensor, normalise_uid(" ".join(uid)), fresh=False)
            case ["GONE", sensor, *uid]:
                reporter.left(sensor, normalise_uid(" ".join(uid)))
            case ["MAG", sensor, "0"]:
                reporter.left(sensor, None)
            case ["DOWN", sensor, *why]:
                if self._listed is not None and len(self._listed_down) < MAX_RESTING:
                    self._listed_down.add(sensor)
                reporter.sensor_down(
                    sensor, " ".join(why) or "It does not answer. Check its wires and power."
                )
            case ["UP", sensor]:
                reporter.sensor_up(sensor)
            case ["HELLO", *_]:
                self._on_reboot(now)
            case ["BEAT"]:
                self._has_heartbeat = True
                if not self._synced and now - self._asked_at > SYNC_SECONDS:
                    self._ask_for_state(now)
            case ["STATE"]:
                self._listed, self._listed_down = set(), set()
            case ["END", count]:
                self._end_listing(int(count))

    def _arrived(self, sensor: str, uid: str | None, fresh: bool) -> None:
        if self._listed is not None and len(self._listed) < MAX_RESTING:
            self._listed.add((sensor, uid))
        self._reporter.sensor_up(sensor)
        self._reporter.arrived(sensor, uid, fresh)

    def _end_listing(self, count: int) -> None:
        listed, self._listed = self._listed, None
        # A list that lost a line would make a pawn seem lifted.
        self._synced = listed is not None and len(listed) + len(self._listed_down) == count
        if listed is not None and self._synced:
            self._reporter.sync(listed)
            for sensor in set(self._reporter.sensors_down()) - self._listed_down:
                self._reporter.sensor_up(sensor)

    def _on_reboot(self, now: float) -> None:
        self._listed = None
        self._reporter.forget()
        self._ask_for_state(now)

    def _ask_for_state(self, now: float) -> None:
        self._synced, self._asked_at = False, now
        self._send(b"SYNC\n")
