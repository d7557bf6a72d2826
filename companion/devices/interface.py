"""All that the table knows of its hardware."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from companion.devices.events import DeviceEvent, Health

Rgb = tuple[int, int, int]


class Layout(Struct, frozen=True):
    """The board that is on the table.

    `key` picks the rig's mapping: the game's id for a shipped board, else "game/board-name".
    `spaces` is in default wiring order. `aliases` gives other names that wiring may use for a space.
    `pawns` are the pawns in play.
    """

    key: str
    spaces: Sequence[str]
    aliases: Mapping[str, str] = {}
    pawns: Sequence[str] = ()


class Hardware(Protocol):
    """A running rig. `RigHardware` is the real one, and `SimulatedRig` runs the same drivers on stand-ins."""

    @property
    def single_die(self) -> bool:
        """The rig says that it has one die, so a roll of two takes two throws."""

    @property
    def has_lights(self) -> bool: ...

    def start(self, report: Callable[[DeviceEvent], None]) -> None:
        """Connect in the background. `report` is called from any thread, and never blocks."""

    def stop(self) -> None:
        """Close every device and leave the lights dark."""

    def lay_out(self, layout: Layout) -> None:
        """Switch to this board's mapping, and restate (`fresh=False`) whatever rests on the sensors."""

    def senses(self, space: str) -> bool:
        """A working sensor lies under this space, and it reports departures too."""

    def can_light(self, spaces: Iterable[str]) -> bool:
        """The lights are working on this board, and each of these spaces has one."""

    def pawn_of(self, uid: str) -> str | None: ...

    def show(self, colours: Mapping[str, Rgb]) -> None:
        """Light these spaces and darken the rest. Returns at once."""

    def set_brightness(self, fraction: float) -> None: ...

    def health(self) -> list[Health]: ...
