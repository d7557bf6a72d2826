"""hall.json: each table's last results, so that they outlast a table and a broker that are both off."""

import logging
from pathlib import Path

import msgspec
from msgspec import Struct, json

from companion.errors import UserError
from companion.features.broker.messages import TableResults
from companion.files import write_safely

FILE_NAME = "hall.json"
VERSION = 1


class SavedTable(Struct):
    label: str
    results: TableResults | None


class Versioned(Struct):
    version: int = VERSION


class SavedHall(Versioned):
    tables: dict[str, SavedTable] = {}
    removed: list[str] = []
    """The digests of the names that the hall's own host has removed."""


def load_hall(folder: Path) -> SavedHall:
    path = folder / FILE_NAME
    try:
        raw = path.read_bytes()
        if json.decode(raw, type=Versioned).version > VERSION:
            raise UserError(f"{path}: saved by a newer companion. Upgrade this one, or use another --data.")
        return json.decode(raw, type=SavedHall)
    except FileNotFoundError:
        pass
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check its permissions.") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        logging.getLogger(__name__).warning("%s is damaged. The tables will send their results again.", path)
    return SavedHall()


def save_hall(folder: Path, hall: SavedHall) -> None:
    write_safely(folder / FILE_NAME, json.encode(hall))
