"""A build's own rig file at work: the real drivers and the real Table, with stand-ins at the wires alone."""

import json
import sys
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial
from queue import SimpleQueue
from types import SimpleNamespace

import tomli_w
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion.content.library import ContentLibrary
from companion.devices.base.config import DriverContext
from companion.devices.hardware import RigHardware
from companion.devices.rig_file import load_rig
from companion.devices.simulated.strip import RecordingSpi
from companion.devices.simulated.wire import Wire, em4100_frame
from companion.features.doctor.feature import Doctor
from companion.features.projector.alignment import Alignment, PictureSize
from companion.features.projector.feature import Projector
from companion.files import read_toml
from companion.games import Catalogue
from companion.store.keys import Keys
from companion.store.store import Store
from companion.table import Table
from tests.devices.test_readers import typed
from tests.firmware.pico import DiePico, HubPico
from tests.hardware.builds import HARDWARE, flashed
from tests.support.fake_wled import FakeWled
from tests.support.served import eventually

FULL_PICTURE = Alignment(PictureSize(1280, 720), ((0, 0), (1, 0), (1, 1), (0, 1)))


class Built(ExitStack):
    def __init__(self, build, folder, monkeypatch, rig_file="rig.toml"):
        super().__init__()
        self.now = 1000.0
        self._events, self._written = SimpleQueue(), Counter()
        self.spi = RecordingSpi()
        self.hub = self.die = None
        if flags := flashed(build, "hub"):
            self.hub = self.enter_context(HubPico(folder, flags.readers, flags.magnets))
        if flags := flashed(build, "die"):
            self.die = self.enter_context(DiePico(folder, flags.name, flags.radio))
        self.picos = {name: pico for name, pico in (("hub", self.hub), ("die", self.die)) if pico}
        self._wires = {name: pico.wire for name, pico in self.picos.items()} or {"pad": Wire()}
        for name, wire in self._wires.items():
            self.callback(wire.unplug)
            wire.write = partial(self._count, name, wire.write)
        self._stand_in_for_the_pi(monkeypatch)

        rig, self.wled = read_toml(HARDWARE / build / rig_file), None
        for device in rig["device"]:
            if device["driver"] == "wled":
                self.wled = self.enter_context(closing(FakeWled(device["count"])))
                device |= {"host": self.wled.host, "port": self.wled.port}
            elif "port" in device:
                device["port"] = self._wires[device["name"]].port
        (folder / "rig.toml").write_text(tomli_w.dumps(rig))
        rig = load_rig(folder / "rig.toml")
        # A Pico's time passes only while it is worked, so its silence in between must not count.
        still, ticking = DriverContext(lambda: 0.0), DriverContext(lambda: self.now)
        self._drivers = {d.name: d.build(still if d.name in self.picos else ticking) for d in rig.devices}
        self._configs = {device.name: device for device in rig.devices}
        self.hardware = RigHardware(rig, folder, list(self._drivers.values()), lambda: self.now)
        store = self.enter_context(closing(Store(folder)))
        self.table = Table(
            store, ContentLibrary(Catalogue(), folder), self.hardware, Keys("h", "s"), lambda: self.now
        )
        self.doctor = self.table.features.add(Doctor(self.table, self.hardware))
        self.projector = None if self.hardware.has_lights else self.table.features.add(Projector(self.table))
        self.has_buttons = bool(self.hub) or "buttons" in self._configs
        self.hardware.start(self._events.put)
        self.callback(self.hardware.stop)
        for pico in self.picos.values():
            pico.wait_for_driver()
        eventually(lambda: all(device.ok for device in self.hardware.health()))
        self.wait(1)

    def _stand_in_for_the_pi(self, monkeypatch):
        self.spi.deinit = lambda: None
        self._pins = MockFactory()
        monkeypatch.setitem(sys.modules, "board", SimpleNamespace(SPI=lambda: self.spi))
        monkeypatch.setattr(Device, "pin_factory", self._pins)
        monkeypatch.setenv("SPI_BUFSIZE", "4096")

    def _count(self, name, write, message):
        self._written[name] += len(message)
        write(message)

    def wait(self, seconds):
        for name, count in self._written.items():
            assert self._drivers[name].wait_for_bytes(count, 30)
        while not self._events.empty():
            self.table.loop.on_device_event(self._events.get())
        self.table.loop.tick()
        self.now += seconds
        self.table.loop.advance_sensors(self.now)
        self.table.loop.tick()
        self.table.loop.animate()

    def lit(self):
        """The spaces whose LEDs are on, by the bytes that reached the string."""
        if self.projector:
            return self._projected()
        assert self._drivers["lights"].wait_until_shown(30)
        colours = self.wled.settled() if self.wled else self.spi.colours()
        on = zip(self.hardware.layout.spaces, colours, strict=False)
        return {space for space, colour in on if any(colour)}

    def _projected(self):
        """What its page is told to light. tests/browser/test_projector.py follows that to the cardboard."""
        self.projector.note_page(FULL_PICTURE.picture, None)
        if not (shown := self.projector.view()).aligned:
            self.projector.save(shown.board, FULL_PICTURE)
        self.table.loop.publish()
        view = json.loads(self.table.snapshot.view(self.table.snapshot.viewer(None)))
        return {space for cue in view["cues"] for space in cue["spaces"] if view["lit"]}

    def press(self, button):
        if self.hub:
            self.hub.press(button)
        else:
            pin = self._pins.pin(self._configs["buttons"].buttons[button])
            for _ in range(3):
                pin.drive_low()
                pin.drive_high()
        self.wait(0.3)

    def tap(self, uid):
        if self.hub:
            self.hub.tap("pad", uid)
        elif self._configs["pad"].driver == "keyboard":
            self._wires["pad"].write(typed(f"{uid}\n"))
            self.wait(1)
        else:
            self._wires["pad"].write(em4100_frame(uid) * 4)
            self.wait(1)
            # Noise wakes the driver, which then sees how long the tag has been silent.
            for _ in range(2):
                self._wires["pad"].write(b"\xff")
                self.wait(0)
        self.wait(0.3)

    def throw(self, face):
        self.die.throw(face)
        self.wait(0.3)

    def reader_under(self, space):
        sensors = self.hardware.mapping(self.hardware.layout.key).sensors or {}
        return next((sensor.removeprefix("hub/") for sensor, at in sensors.items() if at == space), None)

    def magnet_under(self, space):
        wired = self.hardware.layout.spaces[: self._configs["hub"].magnets] if self.hub else []
        return wired.index(space) if space in wired else None

    def sense_pawn(self, uid, space, present, alone):
        """A magnet sensor cannot tell one pawn from two, so only a pawn that is `alone` there changes it."""
        if reader := self.reader_under(space):
            (self.hub.put if present else self.hub.lift)(reader, uid)
        if alone and (sensor := self.magnet_under(space)) is not None:
            self.hub.magnet(sensor, present)
        self.wait(0.2)
