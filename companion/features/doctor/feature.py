"""The doctor at a running table: it watches the devices, tests the LEDs and enrols pawns."""

from collections import deque
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from companion.devices.events import Arrived, DeviceEvent, Forgotten, Health, Pressed, Rolled, Tapped
from companion.devices.hardware import RigHardware
from companion.devices.registry import config_class
from companion.devices.rig import alternate_pawn_id
from companion.errors import UserError
from companion.features.cards.feature import CardScanner
from companion.features.doctor.device_checks import PATTERNS, Pattern, describe, led_patterns, whose_tag
from companion.pi.machine import Machine
from companion.table import Feature, Table

EVENTS_KEPT = 60
# Each ends by itself, so that a page which is closed or left leaves the game playable.
HOLD_SECONDS = 20.0
ENROL_SECONDS = 60.0
PATTERN_SECONDS = 30.0


class RecentEvent(Struct, frozen=True):
    number: int
    at: float
    source: str
    text: str
    whose: str


class Enrolled(Struct, frozen=True):
    pawn: str
    uid: str
    taken_from: str | None


class Doctor(Feature):
    """Records what the devices report, tests the lights, and enrols pawns' tags."""

    name = "doctor"

    def __init__(self, table: Table, hardware: RigHardware, root: Path = Path("/")) -> None:
        self.hardware = hardware
        self.machine = Machine(root)
        self._table = table
        self.recent: deque[RecentEvent] = deque(maxlen=EVENTS_KEPT)
        self.last_of: dict[str, RecentEvent] = {}
        """By device. A roll or a press does not say which device it came through."""
        self.enrolling: str | None = None
        self.enrolled: Enrolled | None = None
        self.refusal = ""
        self.pattern: Pattern | None = None
        self._hold_ends = self._enrol_ends = self._pattern_ends = 0.0

    @property
    def holding(self) -> bool:
        return self._table.clock() < self._hold_ends

    def hold(self, on: bool) -> None:
        """Keep rolls, presses and taps from the game for a while."""
        self._hold_ends = self._table.clock() + HOLD_SECONDS if on else 0.0

    def enrol(self, pawn: str | None) -> None:
        """The next tag is this pawn's."""
        if pawn is not None and not (0 < len(pawn) <= 64 and pawn.isprintable()):
            raise UserError("A pawn's name is 1 to 64 ordinary characters. Pick one from the list.")
        if pawn is not None and not any("tags" in device.can for device in self.hardware.capabilities()):
            raise UserError("This rig has no reader to tap a pawn on. Add one on the Devices page.")
        if pawn is not None and (scanner := self._table.find_feature(CardScanner)):
            scanner.await_tag(None)
        self.enrolling, self.enrolled, self.refusal = pawn, None, ""
        self._enrol_ends = self._table.clock() + ENROL_SECONDS

    def light(self, pattern: Pattern | None, string: str | None = None) -> None:
        """On every string, or on the one with this name."""
        if pattern and not self.hardware.has_lights:
            raise UserError("This rig has no LEDs. Add them on the Devices page.")
        if string is not None and string not in self.hardware.strings():
            raise UserError("This rig has no string of that name. Pick one from its list of devices.")
        if pattern or self.pattern:
            strings = [leds for name, leds in self.hardware.strings().items() if string in (None, name)]
            self.hardware.show_raw(led_patterns(pattern, strings) if pattern else None)
        self.pattern, self._pattern_ends = pattern, self._table.clock() + PATTERN_SECONDS

    def on_hardware_replaced(self) -> None:
        assert isinstance(self._table.hardware, RigHardware)
        self.hardware, self.pattern = self._table.hardware, None
        self.recent.clear()
        self.last_of.clear()

    def on_device_event(self, event: DeviceEvent) -> DeviceEvent | None:
        self._note(event)
        self._give_way_to_a_card()
        match event:
            case Tapped(_, uid) | Arrived(_, _, str(uid), True) if self.enrolling:
                self._give(self.enrolling, uid)
                return None
            case Arrived(fresh=True) if self.holding:
                # The table still learns where the pawn is, but takes it for no move.
                return replace(event, fresh=False)
            case Rolled() | Pressed() | Tapped() if self.holding:
                self._table.show_notice("The host is testing the devices.")
                return None
        return event

    def tick(self, now: float) -> float | None:
        self._give_way_to_a_card()
        if self.enrolling and now >= self._enrol_ends:
            self.enrolling, self.refusal = None, "No tag came within a minute. Hold it flat on the reader."
        if self.pattern and now >= self._pattern_ends:
            self.light(None)
        ends = [self._enrol_ends] * bool(self.enrolling) + [self._pattern_ends] * bool(self.pattern)
        return min(ends, default=None)

    def status(self) -> dict[str, object]:
        """What the Doctor page shows of the devices."""
        hardware, now = self.hardware, self._table.clock()

        def shown(event: RecentEvent) -> dict[str, object]:
            return {
                "number": event.number,
                "source": event.source,
                "text": event.text,
                "whose": event.whose,
                "ago": int(now - event.at),
            }

        drivers = {device.name: device.driver for device in hardware.capabilities()}
        advice = {name: config_class(driver).how_to_test for name, driver in drivers.items()}
        last = {name: shown(event) for name, event in self.last_of.items()}
        return {
            "devices": [
                {"name": d.name, "ok": d.ok, "detail": d.detail}
                | {"driver": drivers.get(d.name), "how_to_test": advice.get(d.name), "last": last.get(d.name)}
                for d in hardware.health()
            ],
            "events": [shown(event) for event in self.recent],
            "ignored": [
                {"number": line.number, "source": line.device, "text": line.text}
                | {"why": line.why, "ago": int(now - line.at)}
                for line in reversed(hardware.ignored_lines())
            ],
            "holding": self.holding,
            "leds": hardware.led_count,
            "pattern": self.pattern,
            "patterns": PATTERNS,
            "tags": hardware.tags(),
            "enrolling": self.enrolling,
            "enrolled": self.enrolled,
            "refusal": self.refusal,
        }

    def _give_way_to_a_card(self) -> None:
        """The next tag is for whichever asked last, and `enrol` has ended any wait that began earlier."""
        if self.enrolling and (scanner := self._table.find_feature(CardScanner)) and scanner.enrolling:
            self.enrolling, self.refusal = None, "The reader is now enrolling a card, on the Print page."

    def _give(self, pawn: str, uid: str) -> None:
        self.enrolling, owner = None, self.hardware.pawn_of(uid)
        try:
            if (scanner := self._table.find_feature(CardScanner)) and scanner.is_on_a_card(uid):
                raise UserError(
                    "That tag is on a card. Tap the pawn's, or remove it from the card on the Print page."
                )
            self.hardware.enrol(pawn, uid)
        except UserError as error:
            self.refusal = str(error)
        else:
            self.enrolled = Enrolled(pawn, uid, None if owner in (pawn, alternate_pawn_id(pawn)) else owner)

    def _note(self, event: DeviceEvent) -> None:
        if isinstance(event, Forgotten):
            return
        number = self.recent[0].number + 1 if self.recent else 1
        recent = RecentEvent(number, self._table.clock(), *describe(event), whose_tag(event, self.hardware))
        self.recent.appendleft(recent)
        if "/" in recent.source and not isinstance(event, Health | Rolled):
            device = recent.source.partition("/")[0]
            if any(known.name == device for known in self.hardware.capabilities()):
                self.last_of[device] = recent
