"""A rig at work: its drivers running, and its wiring laid under the board in play."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from companion.devices.base.driver import Driver
from companion.devices.base.lights import LightsDriver
from companion.devices.capabilities import Capabilities
from companion.devices.events import DeviceEvent, Forgotten, Health
from companion.devices.interface import Layout, Rgb
from companion.devices.led_strings import LightStrings
from companion.devices.overrides import RigOverrides
from companion.devices.registry import build_drivers
from companion.devices.reporter import IgnoredLine, ReportContext, Reporter
from companion.devices.rig import Rig, alternate_pawn_id
from companion.devices.uids import normalise_uid
from companion.devices.wiring import BoardMapping, Wiring

OVERRIDES_HEALTH_NAME = "learned wiring"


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
            drivers = build_drivers(rig.devices)
        self.rig = rig
        self.layout = Layout("", ())
        self._drivers = drivers
        strings = [driver for driver in drivers if isinstance(driver, LightsDriver)]
        self._lights = LightStrings(strings, rig.max_milliamps, self._relight)
        self._overrides = RigOverrides(rig, Path(data_folder))
        self._context = ReportContext(Wiring(self.layout, BoardMapping(), self.capabilities()), clock)
        self._reporters = {device.name: Reporter(device, self._context) for device in self.capabilities()}
        self._colours: Mapping[str, Rgb] = {}
        self._raw: Mapping[int, Rgb] | None = None

    @property
    def single_die(self) -> bool:
        return self.rig.single_die

    @property
    def has_lights(self) -> bool:
        return bool(self._lights.drivers)

    @property
    def led_count(self) -> int:
        return self._lights.count

    def strings(self) -> dict[str, range]:
        """The numbers of each string's LEDs. They run on from one string to the next."""
        return self._lights.ranges()

    def capabilities(self) -> list[Capabilities]:
        return [driver.capabilities for driver in self._drivers]

    def start(self, report: Callable[[DeviceEvent], None]) -> None:
        self._context.report = report
        for driver in self._drivers:
            driver.start(self._reporters[driver.capabilities.name])

    def stop(self) -> None:
        self._context.report = lambda event: None
        # Lights first, in case something else is slow to close and the process is killed.
        for driver in sorted(self._drivers, key=lambda driver: not isinstance(driver, LightsDriver)):
            driver.stop()

    def lay_out(self, layout: Layout) -> None:
        with self._context.lock:
            self.layout = layout
            self._context.wiring = Wiring(layout, self.mapping(layout.key, layout), self.capabilities())
            self._lights.fit(self._context.wiring.led_count)
            self._restate()
            self._light()

    def senses(self, space: str) -> bool:
        for sensor in self._context.wiring.sensors_under.get(space, ()):
            device, _, name = sensor.partition("/")
            if device in self._reporters and self._reporters[device].watches(name):
                return True
        return False

    def can_light(self, spaces: Iterable[str]) -> bool:
        working = [leds for name, leds in self.strings().items() if self._reporters[name].is_up]
        wired = self._context.wiring.leds
        return bool(working and wired) and all(
            any(led in leds for led in wired.get(space, ()) for leds in working) for space in spaces
        )

    def pawn_of(self, uid: str) -> str | None:
        pawn = self._overrides.owner_of(normalise_uid(uid) or "")
        return pawn and self._as_in_play(pawn)

    def _as_in_play(self, pawn: str) -> str:
        in_play = self.layout.pawns
        return alternate_pawn_id(pawn) if pawn not in in_play and alternate_pawn_id(pawn) in in_play else pawn

    def show(self, colours: Mapping[str, Rgb]) -> None:
        with self._context.lock:
            self._colours = dict(colours)
            self._light()

    def show_raw(self, colours: Mapping[int, Rgb] | None) -> None:
        """Light LEDs by their number along the strings, in place of `show`, until given None."""
        with self._context.lock:
            self._raw = None if colours is None else dict(colours)
            self._light()

    def set_brightness(self, fraction: float) -> None:
        with self._context.lock:
            self._lights.set_brightness(fraction)
            self._light()

    def health(self) -> list[Health]:
        devices = [health for reporter in self._reporters.values() for health in reporter.health()]
        damage = self._overrides.damage
        return [*devices, Health(OVERRIDES_HEALTH_NAME, False, damage)] if damage else devices

    def ignored_lines(self) -> list[IgnoredLine]:
        """The latest few, oldest first."""
        with self._context.lock:
            return list(self._context.ignored)

    def wiring_faults(self) -> list[str]:
        """Names in the mapping that the board in play does not have."""
        return list(self._context.wiring.faults)

    def tags(self) -> dict[str, list[str]]:
        """Each pawn's uids."""
        tags: dict[str, list[str]] = {}
        for uid, pawn in self._overrides.owners.items():
            tags.setdefault(self._as_in_play(pawn), []).append(uid)
        return tags

    def enrol(self, pawn: str, uid: str) -> None:
        """Give a pawn one more tag, taking it from any other."""
        self._overrides.enrol(pawn, uid)
        self._reload_wiring()

    def unenrol(self, uid: str) -> None:
        self._overrides.unenrol(uid)
        self._reload_wiring()

    def mapping(self, key: str, layout: Layout | None = None) -> BoardMapping:
        """The mapping in force for a board. A part that is None has the default wiring."""
        return self._overrides.mapping(key, {*layout.spaces, *layout.aliases} if layout else None)

    def learned_boards(self) -> list[str]:
        """The keys of the boards that have been mapped on the host page."""
        return self._overrides.learned_boards()

    def save_mapping(self, key: str, mapping: BoardMapping) -> None:
        """Replace what was learned of a board. `BoardMapping()` goes back to the rig file."""
        self._overrides.save_mapping(key, mapping)
        self._reload_wiring()

    def _reload_wiring(self) -> None:
        """What rests on the sensors may now be another pawn, or on another space."""
        with self._context.lock:
            for device in self.capabilities():
                if "departures" in device.can:
                    self._reporters[device.name].emit(Forgotten(f"{device.name}/"))
            RigHardware.lay_out(self, self.layout)

    def _restate(self) -> None:
        for reporter in self._reporters.values():
            reporter.restate()

    def _relight(self) -> None:
        with self._context.lock:
            self._light()

    def _light(self) -> None:
        if self._raw is not None:
            self._lights.show(self._raw)
            return
        leds = self._context.wiring.leds
        self._lights.show(
            {led: colour for space, colour in self._colours.items() for led in leds.get(space, ())}
        )
