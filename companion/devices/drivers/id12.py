"""The ID-12 and ID-20 in ASCII mode: 125 kHz readers that send a tag's number once, when it arrives.

Wire the reader's data output to a USB serial adapter's RX.

[[device]]
name = "pad"
driver = "id12"
port = "/dev/ttyUSB0"
"""

from collections.abc import Callable
from dataclasses import dataclass

from companion.devices.base.config import Baud, DriverContext, ReaderConfig, SerialConfig, SimulatedDevice
from companion.devices.base.em4100 import Em4100Frames
from companion.devices.base.streams import StreamDriver, serial_port
from companion.devices.capabilities import READER
from companion.devices.reporter import Reporter
from companion.devices.simulated.wire import em4100_frame, simulate_port


@dataclass(frozen=True, kw_only=True)
class Id12Config(SerialConfig, ReaderConfig):
    baud: Baud = 9600

    title = "ID-12 reader"
    how_to_test = "This reader cannot be asked if it is there. Hold a tag to it."

    @classmethod
    def recognises(cls, heard: bytes) -> bool:
        return bool(Em4100Frames().read(heard)) and b"\r\n\x03" in heard

    def build(self, context: DriverContext) -> StreamDriver:
        return StreamDriver(
            self.capabilities(),
            lambda: serial_port(self.port, self.baud),
            lambda reporter: Id12Decoder(reporter, self.port),
            context.clock,
        )

    def simulate(self, context: DriverContext) -> SimulatedDevice:
        return simulate_port(self, context, lambda uid: em4100_frame(uid, id12=True))


CONFIG = Id12Config


class Id12Decoder:
    def __init__(self, reporter: Reporter, port: str) -> None:
        self._reporter, self._port = reporter, port
        self._frames = Em4100Frames()

    def connected(self, send: Callable[[bytes], None], now: float) -> None:
        self._frames = Em4100Frames()
        self._reporter.up(f"Listening on {self._port}.")

    def receive(self, chunk: bytes, now: float) -> None:
        for uid in self._frames.read(chunk):
            self._reporter.arrived(READER, uid)

    def tick(self, now: float) -> None:
        return None
