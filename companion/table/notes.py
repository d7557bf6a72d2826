"""Small named values that features keep in the table's database."""

import re
from contextlib import AbstractContextManager
from typing import TypeVar

from msgspec import Struct

from companion.errors import UserError
from companion.store.store import Store
from companion.table.threads import TableThread, thread_checked

T = TypeVar("T")

# The table keeps these for itself, beside the features' notes.
RESERVED_NAMES = re.compile("version|sitting|paused|join code|held games|brightness|flag/.*")


class _NoteVersion(Struct):
    version: int = 0


@thread_checked
class Notes:
    """`Table.notes`: small named values that features keep in the database."""

    def __init__(self, thread: TableThread, store: Store) -> None:
        self._thread = thread
        self._store = store
        self.folder = store.folder

    def get(self, name: str, kind: type[T], default: T) -> T:
        """A value that no longer fits `kind` counts as never set."""
        return self._store.note(name, kind, default)

    def of_games(self, name: str, kind: type[T]) -> dict[int, T]:
        """Every saved game's `game_note` of this name, by the game's id."""
        return self._store.game_notes(name, kind)

    def refuse_newer(self, name: str, version: int, what: str) -> None:
        """An older companion would misread the note, and then write over it."""
        if self.get(name, _NoteVersion, _NoteVersion()).version > version:
            raise UserError(
                f"{self.folder}: its {what} were saved by a newer companion. "
                "Upgrade this one, or use another --data folder."
            )

    def set(self, name: str, value: object) -> None:
        """It is on the disk when this returns, so a value that changes often is better saved now and then."""
        if RESERVED_NAMES.fullmatch(name):
            raise ValueError(f"The note {name!r} is the table's own. Choose another name.")
        self._store.set_note(name, value)

    def transaction(self) -> AbstractContextManager[None]:
        """All the notes that are set inside this are saved, or none is. The game must not change in it."""
        return self._store.transaction()
