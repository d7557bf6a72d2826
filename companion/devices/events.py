"""What devices report. Sensors are already translated to the board's spaces."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Timed:
    """`at` is when the event arrived on its driver's thread, by the rig's monotonic clock.

    It is None only for an event that no device sent. Comparisons ignore it.
    """

    at: float | None = field(default=None, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Rolled(Timed):
    """A settled throw. One face as it came on the wire ("4"), or several for a shaker ("red", "blue")."""

    die: str
    faces: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Cocked(Timed):
    """The die came to rest on an edge, or is rolling again: its last face no longer stands."""

    die: str


@dataclass(frozen=True, slots=True)
class Arrived(Timed):
    """Something was put on a sensor.

    `sensor` is "device/name". `space` is None for a sensor with no place on this board, and `uid` is None
    for a magnet. `fresh` is False when the device is only restating what was already there.
    """

    sensor: str
    space: str | None
    uid: str | None
    fresh: bool = True


@dataclass(frozen=True, slots=True)
class Left(Timed):
    sensor: str
    space: str | None
    uid: str | None


@dataclass(frozen=True, slots=True)
class Tapped(Timed):
    """A tag touched a tap pad: a reader that says who, not where."""

    sensor: str
    uid: str


@dataclass(frozen=True, slots=True)
class Pressed(Timed):
    """One debounced press of "roll", "next" or "confirm"."""

    button: str


@dataclass(frozen=True, slots=True)
class Forgotten(Timed):
    """Nothing is known any more of the sensors whose names start with `prefix`: unplugged, rebooted, dead."""

    prefix: str


@dataclass(frozen=True, slots=True)
class Health:
    """Whether a device or sensor works. `detail` names the cause and the fix."""

    name: str
    ok: bool
    detail: str


@dataclass(frozen=True, slots=True)
class HealthChanged(Health):
    """The event for a new `Health`. `at` is as in `Timed`."""

    at: float | None = field(default=None, kw_only=True, compare=False, repr=False)


DeviceEvent = Rolled | Cocked | Arrived | Left | Tapped | Pressed | Forgotten | HealthChanged
