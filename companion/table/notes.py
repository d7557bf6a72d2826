"""Small named values that features keep in the table's database."""

from contextlib import AbstractContextManager
from typing import TypeVar

from companion.store.store import Store

T = TypeVar("T")


class Notes:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.folder = store.folder

    def get(self, name: str, kind: type[T], default: T) -> T:
        """A value that no longer fits `kind` counts as never set."""
        return self._store.note(name, kind, default)

    def set(self, name: str, value: object) -> None:
        self._store.set_note(name, value)

    def transaction(self) -> AbstractContextManager[None]:
        """All the notes that are set inside this are saved, or none is."""
        return self._store.transaction()
