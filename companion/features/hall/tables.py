"""What the hall has heard from each table."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from companion.features.broker.messages import (
    HEARTBEAT_SECONDS,
    ONLINE,
    ROOT,
    TOPIC_NAME,
    Problem,
    TableResults,
    TableState,
)
from companion.features.hall.reading import UnreadableError, read_results, read_state
from companion.features.hall.saved import SavedTable

LEAVES = ("status", "state", "results")
MAX_TABLES = 500
MAX_ROWS = 100_000
SILENT_SECONDS = 3 * HEARTBEAT_SECONDS
REMEMBERED_SECONDS = 2 * HEARTBEAT_SECONDS


@dataclass(slots=True)
class HeardTable:
    name: str
    heard: float
    state: TableState = field(default_factory=TableState)
    results: TableResults | None = None
    online: bool = False
    former_id: str = ""
    faults: dict[Problem, float] = field(default_factory=dict)
    """What the hall has found wrong with its messages, and when it last did."""

    @property
    def label(self) -> str:
        return self.state.name or self.name

    def is_up(self, now: float) -> bool:
        return self.online and now < self.heard + SILENT_SECONDS

    def problems(self, now: float) -> Iterator[Problem]:
        if not self.online:
            yield Problem("offline", "It is offline. Check its power and its network.")
        elif not self.is_up(now):
            yield Problem("silent", "It has stopped answering. Look at its screen, and restart it.")
        else:
            yield from self.state.problems
        yield from (fault for fault, when in self.faults.items() if now < when + REMEMBERED_SECONDS)


UNREADABLE = Problem("unreadable", "It sent a message that the hall cannot read. Upgrade both.")
SHARED_NAME = Problem("name", "Two tables are using this name. Rename one on its Broker page.")
NO_ROOM = Problem("room", f"Its results are left out, as the hall holds {MAX_ROWS:,} already.")


class Tables:
    """Each table's latest state and results, by its name at the broker."""

    def __init__(self, saved: dict[str, SavedTable], clock: Callable[[], float]) -> None:
        self._clock = clock
        self._tables = {
            name: HeardTable(name, clock(), TableState(name=table.label), table.results)
            for name, table in saved.items()
        }
        self.edition = 0
        """Goes up when anything that is saved changes."""

    def in_order(self) -> list[HeardTable]:
        """Table 9 comes before Table 10."""

        def padded(table: HeardTable) -> tuple[str, str]:
            return re.sub(r"\d+", lambda number: number[0].zfill(12), table.label.casefold()), table.name

        return sorted(self._tables.values(), key=padded)

    def as_saved(self) -> dict[str, SavedTable]:
        return {name: SavedTable(table.label, table.results) for name, table in self._tables.items()}

    @property
    def is_full(self) -> bool:
        return len(self._tables) >= MAX_TABLES

    def get(self, name: str) -> HeardTable | None:
        return self._tables.get(name)

    def forget(self, name: str) -> None:
        if self._tables.pop(name, None):
            self.edition += 1

    def on_connect(self) -> None:
        """A broker that has lost its memory says nothing of a table that died meanwhile."""
        for table in self._tables.values():
            table.online = False

    def on_message(self, topic: str, payload: bytes, retained: bool) -> None:
        match topic.split("/"):
            case [root, name, leaf] if root == ROOT and leaf in LEAVES and TOPIC_NAME.fullmatch(name):
                if not payload:
                    self.forget(name)
                elif table := self._tables.get(name) or self._add(name):
                    try:
                        self._take(table, leaf, payload, retained)
                    except UnreadableError:
                        table.faults[UNREADABLE] = self._clock()

    def _add(self, name: str) -> HeardTable | None:
        if not self.is_full:
            self._tables[name] = HeardTable(name, self._clock())
            self.edition += 1
        return self._tables.get(name)

    def _take(self, table: HeardTable, leaf: str, payload: bytes, retained: bool) -> None:
        if leaf == "status":
            table.online, table.heard = payload == ONLINE, self._clock()
        elif leaf == "state":
            self._take_state(table, read_state(payload))
        else:
            self._take_results(table, read_results(payload), retained)

    def _take_state(self, table: HeardTable, state: TableState) -> None:
        if state.id != table.state.id:
            # One change is a table that has been replaced. A change back is two that take turns.
            if state.id and state.id == table.former_id:
                table.faults[SHARED_NAME] = self._clock()
            table.former_id = table.state.id
        self.edition += state.name != table.state.name
        table.state, table.heard = state, self._clock()

    def _take_results(self, table: HeardTable, results: TableResults, retained: bool) -> None:
        held = table.results
        # A broker that was killed comes back with what it last saved. A table itself is always believed,
        # since its host may have restored a backup.
        if retained and held and held.id == results.id and _age(results) < _age(held):
            return
        others = sum(_rows(each.results) for each in self._tables.values() if each is not table)
        if others + _rows(results) > MAX_ROWS:
            table.faults[NO_ROOM] = self._clock()
        elif results != held:
            table.results = results
            self.edition += 1


def _age(results: TableResults) -> tuple[int, int, int]:
    return results.day, results.version, len(results.removed)


def _rows(results: TableResults | None) -> int:
    return len(results.credits) + len(results.removed) if results else 0
