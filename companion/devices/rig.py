"""A rig: which devices lie under the table, and how they meet each board.

The file's shapes are in `rig_file`, which is imported only when there is a file, as pydantic is slow to load.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.devices.device_forms import DeviceForm

MAX_LEDS = 4000


@dataclass(frozen=True, slots=True)
class BoardMapping:
    """How the wiring meets one board. A part that is None is left to the next mapping in line.

    LED n lights the space `leds[n]`, or nothing if that is "". `sensors` maps "device/name" to a space.
    """

    leds: tuple[str, ...] | None = None
    sensors: Mapping[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Rig:
    """`name` is the file's name without its ending. `pawns` lists each pawn's uids."""

    name: str
    devices: tuple["DeviceForm", ...] = ()
    pawns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    boards: Mapping[str, BoardMapping] = field(default_factory=dict)
    single_die: bool = False


def namesake(pawn: str) -> str:
    """A colour's only pawn in one game, "red", and its first in another, "red-1", share their tags."""
    return pawn.removesuffix("-1") if pawn.endswith("-1") else f"{pawn}-1"


def load_rig(path: Path | str) -> Rig:
    from companion.devices.rig_file import read_rig

    return read_rig(Path(path))
