"""Which questions have been asked, and which are retired."""

from collections.abc import Collection

from companion.store.records import Flag
from companion.store.store import Store


class QuestionHistory:
    """What a game that deals questions needs to know of earlier games."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._retired: frozenset[str] | None = None

    def seen(self, among: Collection[str] | None = None) -> dict[str, int]:
        return self._store.seen(among)

    def retired(self) -> frozenset[str]:
        """Every action asks, so the answer is kept until `invalidate`."""
        if self._retired is None:
            flags = self._store.flags()
            self._retired = frozenset(question for flag in flags if flag.retired for question in ids_of(flag))
        return self._retired

    def invalidate(self) -> None:
        self._retired = None


def ids_of(flag: Flag) -> Collection[str]:
    """A version 1 id depends on the category, which changes when a sheet gains a row. So any will do."""
    from companion.content.decks.model import CATEGORIES, question_id_v1

    in_any_category = {question_id_v1(category, flag.text) for category in CATEGORIES}
    return in_any_category if flag.id in in_any_category else {flag.id}
