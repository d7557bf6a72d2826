"""What an installation did, kept so that it can be repeated, changed and undone."""

from typing import Literal

import msgspec
from msgspec import Struct

from companion.errors import UserError
from companion.files import write_safely
from companion.pi.boot import CmdlineChanges
from companion.pi.hotspot import Hotspot
from companion.pi.machine import Machine
from companion.pi.paths import RECORD


class InstallRecord(Struct, frozen=True):
    """`finished` is False from before the first change until after the last, so a cut-off run is redone."""

    version: Literal[1] = 1
    finished: bool = False
    port: int = 0
    rig: str | None = None
    hotspot: Hotspot | None = None
    country: str | None = None
    files: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    users: tuple[str, ...] = ()
    words: CmdlineChanges = CmdlineChanges()
    devices: bool = False
    projector: bool = False


def read_record(machine: Machine) -> InstallRecord | None:
    path = machine.path(RECORD)
    try:
        return msgspec.json.decode(path.read_bytes(), type=InstallRecord)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Run this with sudo.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(f"{path}: is damaged ({error}). Delete it, and install again.") from None


def write_record(machine: Machine, record: InstallRecord) -> None:
    """It is private, as it holds the hotspot's password."""
    write_safely(machine.path(RECORD), msgspec.json.format(msgspec.json.encode(record)), private=True)
