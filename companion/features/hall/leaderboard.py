"""One leaderboard from every table's results."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from companion.features.convention.results import Leader, is_guest, name_digest, rank
from companion.features.hall.tables import HeardTable


class Leaderboard:
    """`removed` has the digests of the names that the hall's own host has removed."""

    def __init__(self, tables: Sequence[HeardTable], removed: Collection[str]) -> None:
        self._removed_here = set(removed)
        self._removed_at = {table.name: set(table.results.removed) for table in tables if table.results}
        self._removed_anywhere = set[str]().union(*self._removed_at.values())
        self._games: dict[str, str] = {}
        self.leaders: list[Leader] = rank(self._credits(tables))

    @property
    def games(self) -> int:
        return len(self._games)

    def hides(self, name: str, table: HeardTable) -> bool:
        """The table that removed a name has dropped it already, and may since have let in a namesake."""
        digest = name_digest(name)
        if digest in self._removed_here or name_digest(shown_name(name, table)) in self._removed_here:
            return True
        is_its_own = digest in self._removed_at.get(table.name, ())
        return digest in self._removed_anywhere and not is_its_own and not is_guest(name)

    def _credits(self, tables: Sequence[HeardTable]) -> Iterator[tuple[str, bool, int]]:
        for table in tables:
            hides = cache(lambda name, table=table: self.hides(name, table))
            for credit in table.results.credits if table.results else ():
                # A table that was renamed, or set up from another's backup, has the same games.
                if self._games.setdefault(credit.game, table.name) == table.name and not hides(credit.name):
                    yield shown_name(credit.name, table), credit.won, credit.points


def shown_name(name: str, table: HeardTable) -> str:
    """Each table has a Guest 1 of its own."""
    return f"{name}, {table.label}" if is_guest(name) else name
