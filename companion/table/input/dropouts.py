"""Telling a pawn that is lifted from one that its sensor loses for an instant."""

from companion.devices.events import Arrived, DeviceEvent, Forgotten, Left, Tapped

# A tag at the edge of its reader's range drops out for a poll or two. No hand is there and back so soon.
DROPOUT_SECONDS = 0.2


class DropoutFilter:
    """Holds each departure back for a moment, and drops it along with the return if that is all it was."""

    def __init__(self) -> None:
        self._held: list[tuple[float, Left]] = []

    @property
    def due(self) -> float | None:
        return self._held[0][0] + DROPOUT_SECONDS if self._held else None

    def in_doubt(self, space: str) -> bool:
        return any(left.space == space for _, left in self._held)

    def expired(self, now: float) -> tuple[float, Left] | None:
        """The oldest departure that has lasted, with its time."""
        return self._held.pop(0) if self.due is not None and now >= self.due else None

    def filter(self, event: DeviceEvent, at: float) -> list[tuple[float, DeviceEvent]]:
        """What to act on now, each with its time: the departures that `event` proves, and then itself."""
        if isinstance(event, Left):
            self._held.append((at, event))
            return []
        if isinstance(event, Arrived):
            for held in self._held:
                if (held[1].sensor, held[1].uid) == (event.sensor, event.uid):
                    self._held.remove(held)
                    return []
        proven = [held for held in self._held if _proves(event, held[1])]
        self._held = [held for held in self._held if held not in proven]
        return [*proven, (at, event)]


def _proves(event: DeviceEvent, left: Left) -> bool:
    match event:
        case Arrived(sensor, _, uid):
            return left.uid == uid or left.sensor == sensor
        case Tapped(_, uid):
            return left.uid in (uid, None)
        case Forgotten(prefix):
            return left.sensor.startswith(prefix)
    return False
