"""The RDM6300, a 125 kHz reader that repeats a tag's number for as long as the tag is near.

Wire its TX to a USB serial adapter's RX. That TX is 5 V, so one of the Pi's own pins needs a divider.

[[device]]
name = "pad"
driver = "rdm6300"
port = "/dev/ttyUSB0"
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from msgspec import structs

from companion.devices.base.config import Baud, DriverContext, ReaderConfig, SerialConfig, SimulatedDevice
from companion.devices.base.em4100 import Em4100Frames
from companion.devices.base.streams import StreamDriver, serial_port
from companion.devices.capabilities import READER
from companion.devices.reporter import Reporter
from companion.devices.simulated.wire import em4100_frame, simulate_port

# It repeats every 65 ms or so, which lets several frames in a row be missed.
GONE_SECONDS = 0.5
ALREADY_THERE_SECONDS = 0.2


@dataclass(frozen=True, kw_only=True)
class Rdm6300Config(SerialConfig, ReaderConfig):
    baud: Baud = 9600

    title = "RDM6300 reader"
    how_to_test = "This reader cannot be asked if it is there. Hold a tag to it."

    @classmethod
    def recognises(cls, heard: bytes) -> bool:
        """An ID-12's frame is the same, but for its line end."""
        return bool(Em4100Frames().read(heard)) and b"\r\n\x03" not in heard

    @property
    def reports_departures(self) -> bool:
        return True

    def build(self, context: DriverContext) -> StreamDriver:
        return StreamDriver(
            self.capabilities(),
            lambda: serial_port(self.port, self.baud),
            lambda reporter: Rdm6300Decoder(reporter, self.port),
            context.clock,
        )

    def simulate(self, context: DriverContext) -> SimulatedDevice:
        """A tap passes on a clock that jumps. Noise wakes the driver to see the time."""
        now = 0.0
        port = simulate_port(self, replace(context, clock=lambda: now))

        def tap(uid: str) -> None:
            nonlocal now
            assert port.send
            for message in (b"\xff", em4100_frame(uid), b"\xff"):
                port.send(message)
                now += 1

        return structs.replace(port, tap=tap)


CONFIG = Rdm6300Config


class Rdm6300Decoder:
    def __init__(self, reporter: Reporter, port: str) -> None:
        self._reporter, self._port = reporter, port
        self._frames = Em4100Frames()
        # When each tag was last heard: the one that rests here, then at most one newcomer.
        self._heard_at: dict[str, float] = {}
        self._last_uid: str | None = None
        self._opened_at = 0.0
        self._synced = False

    def connected(self, send: Callable[[bytes], None], now: float) -> None:
        self._frames, self._heard_at, self._last_uid = Em4100Frames(), {}, None
        self._opened_at, self._synced = now, False
        self._reporter.up(f"Listening on {self._port}.")

    def receive(self, chunk: bytes, now: float) -> None:
        for uid in self._frames.read(chunk):
            self._saw(uid, now)

    def tick(self, now: float) -> float | None:
        self._leave([uid for uid, at in self._heard_at.items() if now - at >= GONE_SECONDS])
        if self._heard_at:
            return min(self._heard_at.values()) + GONE_SECONDS - now
        if not self._synced:
            if now - self._opened_at < GONE_SECONDS:
                return self._opened_at + GONE_SECONDS - now
            self._synced = True
            self._reporter.sync(())
        return None

    def _saw(self, uid: str, now: float) -> None:
        """The checksum is weak, so one frame of another number does not prove that a resting tag has gone."""
        if uid == self._last_uid:
            self._leave([other for other in self._heard_at if other != uid])
        if uid not in self._heard_at:
            self._leave(list(self._heard_at)[1:])
            self._reporter.arrived(READER, uid, fresh=now - self._opened_at > ALREADY_THERE_SECONDS)
        self._heard_at[uid], self._last_uid = now, uid

    def _leave(self, uids: list[str]) -> None:
        for uid in uids:
            del self._heard_at[uid]
            self._reporter.left(READER, uid)
