"""Convention mode's records, kept among the store's notes."""

import logging
from typing import TypeVar

from msgspec import Struct

from companion.errors import CorruptDataError, UserError
from companion.table import Notes

VERSION = 1


class Record(Struct, kw_only=True):
    """Adding a field with a default is safe; anything else needs a new `VERSION`."""

    version: int = VERSION


R = TypeVar("R", bound=Record)


def load_record(notes: Notes, name: str, blank: R) -> R:
    """One damaged record must not keep the table from opening."""
    try:
        head = notes.get(f"convention {name}", Record, Record())
        if head.version > VERSION:
            raise UserError(
                f"{notes.folder}: its convention records were saved by a newer companion. "
                "Upgrade this one, or use another --data folder."
            )
        return notes.get(f"convention {name}", type(blank), blank)
    except CorruptDataError as damage:
        logging.getLogger(__name__).warning("The convention's %s starts afresh. %s", name, damage)
        return blank


def save_record(notes: Notes, name: str, record: Record) -> None:
    notes.set(f"convention {name}", record)
