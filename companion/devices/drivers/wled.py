"""An LED string on a WLED controller, which is sent its frames over the network by DDP.

[[device]]
name = "lights"
driver = "wled"
host = "wled-table.local"
"""

import socket
import struct
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from typing import Annotated

from annotated_types import Interval

from companion.devices.base.config import Check, DriverContext
from companion.devices.base.driver import DeviceError
from companion.devices.base.lights import (
    MAX_LEDS,
    MAX_MILLIAMPS,
    LedCount,
    LightsConfig,
    LightsDriver,
    Milliamps,
    Order,
    Strip,
)
from companion.devices.reporter import Reporter
from companion.devices.wled_api import WledApi, WledInfo, resolve, split_host, tidy_host

DDP_PORT = 4048
# Flags, sequence number, type of data, destination, offset in bytes, length in bytes.
DDP_HEADER = struct.Struct(">BBBBIH")
VERSION_1, PUSH = 0x40, 0x01
TYPE_BY_BYTES_PER_LED = {3: 0x0B, 4: 0x1B}
DISPLAY = 1
# A whole number of LEDs, with or without white, in one Ethernet frame.
MAX_PACKET_BYTES = 1440
# Wi-Fi loses a request now and then, and a controller that is busy with frames is slow to answer.
POLLS_BEFORE_DOWN = 2

Host = Annotated[
    str,
    Check(
        lambda host: isinstance(host, str) and split_host(host),
        'is not an address. Give one such as "wled-table.local" or "192.168.1.50".',
        tidy_host,
    ),
]


@dataclass(frozen=True, kw_only=True)
class WledConfig(LightsConfig):
    """The controller knows its string's length and colour order, and has its own limit on current."""

    host: Host
    port: Annotated[int, Interval(ge=1, le=65535)] = DDP_PORT
    count: LedCount = 0
    order: Order = "RGB"
    max_milliamps: Milliamps = MAX_MILLIAMPS

    title = "WLED controller"
    how_to_test = "Try the patterns."

    def hosts(self) -> list[str]:
        return [f"{self.host.partition(':')[0]}:{self.port}"]

    def build(self, context: DriverContext) -> "WledDriver":
        return WledDriver(self)

    def open_strip(self, count: int, order: str) -> Strip:
        return DdpSender(self.port, resolve(self.host.partition(":")[0])).open_strip(count, order)


CONFIG = WledConfig


class DdpSender:
    """Frames are dropped for as long as `address` is None."""

    def __init__(self, port: int, address: str | None = None) -> None:
        self.address, self._port = address, port
        self._sequence = cycle(range(1, 16))

    def open_strip(self, count: int, order: str) -> Strip:
        sender = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        sender.setblocking(False)

        def write(frame: bytearray) -> None:
            # While the network is away, the questions about the controller's health fail too, and say so.
            with suppress(OSError):
                for packet in self._packets(frame, len(order)) if self.address else ():
                    sender.sendto(packet, (self.address, self._port))

        return Strip(write, sender.close, f"UDP port {self._port}")

    def _packets(self, frame: bytearray, bytes_per_led: int) -> Iterator[bytes]:
        kind = TYPE_BY_BYTES_PER_LED[bytes_per_led]
        for offset in range(0, len(frame), MAX_PACKET_BYTES):
            colours = frame[offset : offset + MAX_PACKET_BYTES]
            flags = VERSION_1 | (PUSH if offset + len(colours) == len(frame) else 0)
            yield DDP_HEADER.pack(flags, next(self._sequence), kind, DISPLAY, offset, len(colours)) + colours


class WledDriver(LightsDriver):
    """DDP has no replies, so a second thread asks after the controller. Frames never wait for it."""

    # WLED goes back to its own effect 2.5 s after the last frame. At this rate two in a row may be lost.
    resend_seconds = 0.75
    poll_seconds = 3.0

    def __init__(self, config: WledConfig) -> None:
        self._config, self._sender = config, DdpSender(config.port)
        super().__init__(config, self._sender.open_strip)
        self._api: WledApi | None = None
        self._polls_without_frames = 0

    def start(self, reporter: Reporter) -> None:
        super().start(reporter)
        name = f"health of {self._config.name}"
        threading.Thread(target=self._watch, args=(reporter,), name=name, daemon=True).start()

    def stop(self) -> None:
        super().stop()
        if api := self._api:
            # Failing this, the controller takes its string back when its own time-out ends.
            with suppress(DeviceError):
                api.end_live_mode()

    def _announce(self, strip: Strip, count: int, reporter: Reporter) -> None:
        """An open socket says nothing about the controller."""

    def _watch(self, reporter: Reporter) -> None:
        failures = 0
        while not self._stopping.is_set():
            try:
                reporter.up(self._examine())
                failures = 0
            except DeviceError as fault:
                failures += 1
                if failures >= POLLS_BEFORE_DOWN or not reporter.is_up:
                    reporter.down(str(fault))
            self._stopping.wait(self.poll_seconds)

    def _examine(self) -> str:
        """What to say of a controller that is well."""
        api, info = self._reach()
        host, reported = self._config.host, info.leds.count
        if not self._config.count and reported > 0:
            self.learn_count(min(reported, MAX_LEDS))
        if reported < self.count:
            raise DeviceError(
                f"WLED at {host} has {reported} LEDs, and the rig expects {self.count}. "
                "Correct the length in WLED's LED Preferences, or the count in the rig."
            )
        if _is_overridden(api):
            raise DeviceError(f"WLED at {host} is set to override live data. End the override on its page.")
        self._polls_without_frames = self._polls_without_frames + 1 if info.live is False else 0
        if self._polls_without_frames > POLLS_BEFORE_DOWN:
            raise DeviceError(
                f"WLED at {host} answers, but gets no frames. Check that its firmware is up to date, "
                f"and that the network lets UDP through to port {self._config.port}."
            )
        return f'{self.count} LEDs on "{info.name[:32]}" at {host}.'

    def _reach(self) -> tuple[WledApi, WledInfo]:
        """The name is looked up again after any failure, as the router may have given it a new address."""
        api = self._api
        if api is None:
            name, web_port = split_host(self._config.host) or ("", 0)
            self._sender.address = address = resolve(name)
            self._redraw()
            api = WledApi(address, web_port)
        try:
            info = api.info()
        except DeviceError:
            self._api = None
            raise
        self._api = api
        return api, info


def _is_overridden(api: WledApi) -> bool:
    with suppress(DeviceError):
        return api.state().lor != 0
    return False
