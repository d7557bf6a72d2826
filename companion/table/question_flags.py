"""Questions that players have flagged, and that the host may retire."""

from companion.store.records import Flag
from companion.store.store import Store


class QuestionFlags:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Flag]:
        return self._store.flags()

    def add(self, question: str, text: str) -> None:
        self._store.add_flag(question, text)

    def retire(self, question: str, retired: bool) -> None:
        self._store.retire(question, retired)

    def dismiss(self, question: str) -> None:
        self._store.drop_flag(question)
