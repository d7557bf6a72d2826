"""A rig: which devices lie under the table, and how they meet each board.

The file's shapes are in `rig_file`, which is imported only when there is a file, as pydantic is slow to load.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.devices.base.config import DeviceConfig
from companion.devices.wiring import BoardMapping


@dataclass(frozen=True, slots=True)
class Rig:
    """`name` is the file's name without its ending. `pawns` lists each pawn's uids.

    `max_milliamps` is a cap on the current of all its strings together.
    """

    name: str
    devices: tuple[DeviceConfig, ...] = ()
    pawns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    boards: Mapping[str, BoardMapping] = field(default_factory=dict)
    single_die: bool = False
    max_milliamps: int | None = None


def alternate_pawn_id(pawn: str) -> str:
    """A colour's only pawn in one game, "red", and its first in another, "red-1", share their tags."""
    return pawn.removesuffix("-1") if pawn.endswith("-1") else f"{pawn}-1"
