"""What drivers say, turned into the table's events: repeats dropped, sensors translated to spaces."""

import re
import threading
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from itertools import islice

from msgspec import Struct

from companion.devices.capabilities import Capabilities
from companion.devices.events import Arrived, DeviceEvent, Forgotten, Health, HealthChanged, Left, Tapped
from companion.devices.portable.presence import is_null_uid
from companion.devices.wiring import Wiring

# A sensor's name within its device, and the tag on it, or None for a magnet.
Resting = tuple[str, str | None]

MAX_RESTING = 2048
NEWEST_KEPT = 256
MAX_SENSORS_DOWN = 64
# The name under which a hub's whole chain of sensors "m0", "m1"... goes down and comes up.
CHAIN = "magnets"
_ON_THE_CHAIN = re.compile(r"m[0-9]+")
# A reader that never says that a tag has gone counts it as new after this long a silence.
REPEAT_SECONDS = 0.7
IGNORED_LINES_KEPT = 20
MAX_IGNORED_LENGTH = 80


class IgnoredLine(Struct, frozen=True):
    """Something that a device sent and the table could not use. `number` counts those of the whole rig."""

    number: int
    at: float
    device: str
    text: str
    why: str


def printable(text: str) -> str:
    """The start of what came down a wire, with each byte that is not plain text shown by its number."""
    return text[:MAX_IGNORED_LENGTH].encode("unicode_escape").decode()


@dataclass(slots=True)
class ReportContext:
    """What all the reporters of a rig share. Events are reported under the lock, so they keep their order."""

    wiring: Wiring
    clock: Callable[[], float]
    report: Callable[[DeviceEvent], None] = lambda event: None
    lock: threading.RLock = field(default_factory=threading.RLock)
    ignored: deque[IgnoredLine] = field(default_factory=lambda: deque(maxlen=IGNORED_LINES_KEPT))


class Reporter:
    """One device's voice, and the memory of what rests on its sensors."""

    def __init__(self, capabilities: Capabilities, context: ReportContext) -> None:
        self._name = capabilities.name
        self._departures = "departures" in capabilities.can
        self._context = context
        self._health = Health(self._name, False, "Connecting.")
        self._sensor_health: dict[str, Health] = {}
        # Both are keyed by the thing itself, so that a tag is in one place at a time.
        self._resting: dict[Resting | str, Resting] = {}
        self._before_outage: dict[Resting | str, Resting] = {}
        self._last_seen: dict[Resting, float] = {}
        self._has_said_gone = False

    def emit(self, event: DeviceEvent) -> None:
        with self._context.lock:
            self._context.report(replace(event, at=self._context.clock()))

    def ignored(self, text: str, why: str) -> None:
        """For the doctor to show. It is no event, so that a chatty board costs the table nothing."""
        with self._context.lock:
            lines = self._context.ignored
            number = lines[-1].number + 1 if lines else 1
            lines.append(IgnoredLine(number, self._context.clock(), self._name, printable(text), why))

    def arrived(self, sensor: str, uid: str | None, fresh: bool = True) -> None:
        if uid and is_null_uid(uid):
            return
        with self._context.lock:
            if uid is not None and self._context.wiring.is_pad(self._full(sensor)):
                if self._is_new_touch(sensor, uid) and fresh:
                    self.emit(Tapped(self._full(sensor), uid))
            elif self._departures:
                self._record_arrival((sensor, uid), fresh)
            elif self._is_new_touch(sensor, uid):
                self._emit_arrival((sensor, uid), fresh)

    def left(self, sensor: str, uid: str | None) -> None:
        if uid and is_null_uid(uid):
            return
        place = (sensor, uid)
        with self._context.lock:
            if self._last_seen.pop(place, None) is not None:
                self._has_said_gone = True
            was_known = False
            for places in (self._resting, self._before_outage):
                if places.get(uid or place) == place:
                    del places[uid or place]
                    was_known = True
            # A tag that has rested there since before the port was opened leaves all the same.
            if was_known or (uid and uid not in self._resting and self._space(sensor)):
                self._emit_departure(place)

    def sync(self, present: Collection[Resting]) -> None:
        """The device has listed everything on its sensors, so all else has left."""
        with self._context.lock:
            self._before_outage.clear()
            for place in [*self._resting.values(), *self._last_seen]:
                if place not in present:
                    self.left(*place)

    def forget(self, sensor: str | None = None) -> None:
        """Nothing is known any more of this sensor, or of any."""
        with self._context.lock:
            for thing, place in list(self._resting.items()):
                if sensor is None or sensor in _parts(place[0]):
                    self._before_outage[thing] = self._resting.pop(thing)
            _trim(self._before_outage)
            prefix = "m" if sensor == CHAIN else sensor or ""
            self.emit(Forgotten(self._full(prefix)))
            # "r1" is a prefix of "r10", whose pawn has not moved.
            self.restate(prefix)

    def restate(self, prefix: str = "") -> None:
        with self._context.lock:
            for sensor, uid in list(self._resting.values()):
                if sensor.startswith(prefix) and not self._context.wiring.is_pad(self._full(sensor)):
                    self._emit_arrival((sensor, uid), fresh=False)

    def up(self, detail: str) -> None:
        self._set_health(Health(self._name, True, detail))

    def down(self, detail: str) -> None:
        with self._context.lock:
            was_up = self._health.ok
            self._set_health(Health(self._name, False, detail))
            if was_up and self._departures:
                self.forget()

    def sensor_down(self, sensor: str, detail: str) -> None:
        with self._context.lock:
            health = Health(self._full(sensor), False, detail)
            known = self._sensor_health.get(sensor)
            if known != health and (known or len(self._sensor_health) < MAX_SENSORS_DOWN):
                self._sensor_health[sensor] = health
                self._emit_health(health)
                self.forget(sensor)

    def sensor_up(self, sensor: str) -> None:
        with self._context.lock:
            if sensor in self._sensor_health and not self._sensor_health[sensor].ok:
                self._sensor_health[sensor] = Health(self._full(sensor), True, "Answering again.")
                self._emit_health(self._sensor_health[sensor])

    def sensors_down(self) -> list[str]:
        with self._context.lock:
            return [sensor for sensor, health in self._sensor_health.items() if not health.ok]

    def watches(self, sensor: str) -> bool:
        parts = (self._sensor_health.get(part) for part in _parts(sensor))
        return self._departures and self.is_up and all(health is None or health.ok for health in parts)

    @property
    def is_up(self) -> bool:
        return self._health.ok

    def health(self) -> list[Health]:
        with self._context.lock:
            return [self._health, *self._sensor_health.values()]

    def _set_health(self, health: Health) -> None:
        with self._context.lock:
            if health != self._health:
                self._health = health
                self._emit_health(health)

    def _record_arrival(self, place: Resting, fresh: bool) -> None:
        thing = place[1] or place
        before = self._resting.get(thing)
        if before == place:
            return
        if before:
            self.left(*before)
        elif len(self._resting) >= MAX_RESTING:
            # A flood pushes out its own tags: not the pawns that were there first, nor those put down since.
            self.left(*next(islice(reversed(self._resting.values()), NEWEST_KEPT, None)))
        self._resting[thing] = place
        unmoved = self._before_outage.pop(thing, None) == place
        self._emit_arrival(place, fresh and not unmoved)

    def _is_new_touch(self, sensor: str, uid: str | None) -> bool:
        now = self._context.clock()
        heard = self._last_seen.pop((sensor, uid), None)
        self._last_seen[sensor, uid] = now
        if len(self._last_seen) > MAX_RESTING:
            del self._last_seen[next(iter(self._last_seen))]
        return heard is None or (not self._has_said_gone and now - heard > REPEAT_SECONDS)

    def _emit_health(self, health: Health) -> None:
        self.emit(HealthChanged(health.name, health.ok, health.detail))

    def _emit_arrival(self, place: Resting, fresh: bool) -> None:
        self.emit(Arrived(self._full(place[0]), self._space(place[0]), place[1], fresh))

    def _emit_departure(self, place: Resting) -> None:
        self.emit(Left(self._full(place[0]), self._space(place[0]), place[1]))

    def _space(self, sensor: str) -> str | None:
        return self._context.wiring.space_of.get(self._full(sensor))

    def _full(self, sensor: str) -> str:
        return f"{self._name}/{sensor}"


def _parts(sensor: str) -> tuple[str, ...]:
    return (sensor, CHAIN) if _ON_THE_CHAIN.fullmatch(sensor) else (sensor,)


def _trim(places: dict[Resting | str, Resting]) -> None:
    while len(places) > MAX_RESTING:
        places.popitem()
