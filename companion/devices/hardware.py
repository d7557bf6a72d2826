"""A rig at work: its drivers running, and its wiring laid under the board in play."""

import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from companion.devices.capabilities import Abilities
from companion.devices.drivers.base import Driver
from companion.devices.drivers.lights import Lights
from companion.devices.events import DeviceEvent, Forgotten, Health
from companion.devices.feed import Feed, Outlet
from companion.devices.interface import Layout, Rgb
from companion.devices.learned import Learned
from companion.devices.rig import BoardMapping, Rig, namesake
from companion.devices.uids import tidy_uid
from companion.devices.wiring import Wiring

LEARNED = "learned wiring"


class RigHardware:
    """Implements `Hardware`. `drivers` replaces those that the rig names, for simulated wires."""

    def __init__(
        self,
        rig: Rig,
        data_folder: Path,
        drivers: Sequence[Driver] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if drivers is None:
            from companion.devices.registry import assemble

            drivers = assemble(rig.devices)
        self.rig = rig
        self.layout = Layout("", ())
        self._drivers = drivers
        self._lights = next((driver for driver in drivers if isinstance(driver, Lights)), None)
        self._learned = Learned(rig, Path(data_folder))
        self._outlet = Outlet(Wiring(self.layout, BoardMapping(), self.abilities()), clock)
        self._feeds = {device.name: Feed(device, self._outlet) for device in self.abilities()}
        self._colours: Mapping[str, Rgb] = {}
        self._raw: Mapping[int, Rgb] | None = None

    @property
    def single_die(self) -> bool:
        return self.rig.single_die

    @property
    def has_lights(self) -> bool:
        return self._lights is not None

    @property
    def led_count(self) -> int:
        return self._lights.count if self._lights else 0

    def abilities(self) -> list[Abilities]:
        return [driver.abilities for driver in self._drivers]

    def start(self, report: Callable[[DeviceEvent], None]) -> None:
        self._outlet.report = report
        for driver in self._drivers:
            driver.start(self._feeds[driver.abilities.name])

    def stop(self) -> None:
        self._outlet.report = lambda event: None
        # Lights first, in case something else is slow to close and the process is killed.
        for driver in sorted(self._drivers, key=lambda driver: driver is not self._lights):
            driver.stop()

    def lay_out(self, layout: Layout) -> None:
        with self._outlet.lock:
            self.layout = layout
            self._outlet.wiring = Wiring(layout, self._learned.mapping(layout.key), self.abilities())
            self._restate()
            self._light()

    def senses(self, space: str) -> bool:
        for sensor in self._outlet.wiring.sensors_under.get(space, ()):
            device, _, name = sensor.partition("/")
            if device in self._feeds and self._feeds[device].watches(name):
                return True
        return False

    def pawn_of(self, uid: str) -> str | None:
        pawn = self._learned.owners.get(tidy_uid(uid) or "")
        return pawn and self._as_in_play(pawn)

    def _as_in_play(self, pawn: str) -> str:
        in_play = self.layout.pawns
        return namesake(pawn) if pawn not in in_play and namesake(pawn) in in_play else pawn

    def show(self, colours: Mapping[str, Rgb]) -> None:
        with self._outlet.lock:
            self._colours = dict(colours)
            self._light()

    def show_raw(self, colours: Mapping[int, Rgb] | None) -> None:
        """Light LEDs by their number along the string, in place of `show`, until given None."""
        with self._outlet.lock:
            self._raw = None if colours is None else dict(colours)
            self._light()

    def set_brightness(self, fraction: float) -> None:
        if self._lights:
            self._lights.set_brightness(fraction)

    def health(self) -> list[Health]:
        devices = [health for feed in self._feeds.values() for health in feed.health()]
        damage = self._learned.damage
        return [*devices, Health(LEARNED, False, damage)] if damage else devices

    def wiring_faults(self) -> list[str]:
        """Names in the mapping that the board in play does not have."""
        return list(self._outlet.wiring.faults)

    def tags(self) -> dict[str, list[str]]:
        """Each pawn's uids."""
        tags: dict[str, list[str]] = {}
        for uid, pawn in self._learned.owners.items():
            tags.setdefault(self._as_in_play(pawn), []).append(uid)
        return tags

    def enrol(self, pawn: str, uid: str) -> None:
        """Give a pawn one more tag, taking it from any other."""
        self._learned.enrol(pawn, uid)
        self._reinterpret()

    def unenrol(self, uid: str) -> None:
        self._learned.unenrol(uid)
        self._reinterpret()

    def mapping(self, key: str) -> BoardMapping:
        """The mapping in force for a board. A part that is None has the default wiring."""
        return self._learned.mapping(key)

    def save_mapping(self, key: str, mapping: BoardMapping) -> None:
        """Replace what was learned of a board. `BoardMapping()` goes back to the rig file."""
        self._learned.save_mapping(key, mapping)
        self._reinterpret()

    def _reinterpret(self) -> None:
        """What rests on the sensors may now be another pawn, or on another space."""
        with self._outlet.lock:
            for device in self.abilities():
                if "departures" in device.can:
                    self._outlet.report(Forgotten(f"{device.name}/"))
            RigHardware.lay_out(self, self.layout)

    def _restate(self) -> None:
        for feed in self._feeds.values():
            feed.restate()

    def _light(self) -> None:
        if self._lights is None:
            return
        if self._raw is not None:
            self._lights.show(self._raw)
            return
        leds = self._outlet.wiring.leds
        self._lights.show(
            {led: colour for space, colour in self._colours.items() for led in leds.get(space, ())}
        )
