"""Shared by the device tests: a record of events, and devices on a clock that jumps."""

import json
import time
from functools import partial

from companion.devices.base.lights import LightsDriver
from companion.devices.drivers.neopixel_spi import open_simulated_strip
from companion.devices.events import Health
from companion.devices.interface import Layout
from companion.devices.registry import configure
from companion.devices.reporter import ReportContext, Reporter
from companion.devices.wiring import BoardMapping, Wiring

BOARD = Layout("race", ["start", "a", "b", "c", "goal"], {"home": "start"}, ["red", "blue"])


def eventually(condition, timeout=30):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.003)
    return result


class EventRecorder(list):
    """Pass it as `report`."""

    def __call__(self, event):
        self.append(event)

    def take(self):
        """The events since last asked, leaving out health."""
        count = len(self)
        events, self[:count] = self[:count], []
        return [event for event in events if not isinstance(event, Health)]

    def wait_for(self, event):
        eventually(lambda: event in self)


def health_of(hardware, name):
    return next(health for health in hardware.health() if health.name == name)


def wait_until_ok(hardware, *names):
    eventually(lambda: all(health_of(hardware, name).ok for name in names))


class DecoderHarness:
    """One protocol with no port and no thread."""

    def __init__(self, capabilities, make_decoder, mapping=None):
        self.now = 100.0
        self.heard = EventRecorder()
        self.sent = bytearray()
        wiring = Wiring(BOARD, mapping or BoardMapping(), [capabilities])
        context = ReportContext(wiring, lambda: self.now, self.heard)
        self.reporter, self.ignored = Reporter(capabilities, context), context.ignored
        self.decoder = make_decoder(self.reporter)
        self.connect()

    def connect(self):
        self.decoder.connected(self.sent.extend, self.now)

    def send(self, chunk):
        self.decoder.receive(chunk, self.now)
        self.decoder.tick(self.now)
        return self.heard.take()

    def say(self, *lines):
        return self.send("".join(f"{line}\n" for line in lines).encode())

    def wait(self, seconds):
        self.now += seconds
        self.decoder.tick(self.now)
        return self.heard.take()

    @property
    def ok(self):
        return self.reporter.health()[0].ok


def device(name, driver, **keys):
    """One [[device]] of a rig file."""
    keys = {"name": name, "driver": driver, **keys}
    return "[[device]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def lights_on(bus, count, **keys):
    """The SPI driver, writing to a `RecordingSpi`."""
    config = configure("lights", "neopixel_spi", count=count, **keys)
    return LightsDriver(config, partial(open_simulated_strip, bus))
