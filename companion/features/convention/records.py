"""Convention mode's records, kept among the store's notes."""

import logging
from typing import TypeVar

from msgspec import Struct

from companion.errors import CorruptDataError, UserError
from companion.store.store import Store

VERSION = 1


class Note(Struct, kw_only=True):
    """Adding a field with a default is safe; anything else needs a new `VERSION`."""

    version: int = VERSION


N = TypeVar("N", bound=Note)


def recall(store: Store, name: str, blank: N) -> N:
    """One damaged record must not keep the table from opening."""
    try:
        head = store.note(f"convention {name}", Note, Note())
        if head.version > VERSION:
            raise UserError(
                f"{store.folder}: its convention records were saved by a newer companion. "
                "Upgrade this one, or use another --data folder."
            )
        return store.note(f"convention {name}", type(blank), blank)
    except CorruptDataError as damage:
        logging.getLogger(__name__).warning("The convention's %s starts afresh. %s", name, damage)
        return blank


def keep(store: Store, name: str, note: Note) -> None:
    store.set_note(f"convention {name}", note)
