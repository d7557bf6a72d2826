"""The hall: joins what the broker says to the disk and the screens."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from secrets import compare_digest

from msgspec.structs import replace

from companion.errors import ConflictError, NotFoundError, UserError
from companion.features.broker.outbox import Outbox
from companion.features.broker.publisher import retained_topics
from companion.features.convention.results import MAX_REMOVED, Leader, name_digest
from companion.features.hall.leaderboard import Leaderboard
from companion.features.hall.saved import SavedHall, load_hall, save_hall
from companion.features.hall.tables import MAX_TABLES, Tables
from companion.features.hall.views import HallView, HostView, shortest_wait, table_card
from companion.table import Parts, Viewer, encode_part, join_parts

LEADERS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class HallSnapshot:
    key: str
    for_anyone: bytes
    for_the_host: bytes

    def viewer(self, token: str | None) -> Viewer | None:
        if token is None:
            return Viewer("spectator")
        return Viewer("host") if compare_digest(token.encode(errors="replace"), self.key.encode()) else None

    def parts(self, viewer: Viewer) -> Parts:
        return (self.for_the_host if viewer.role == "host" else self.for_anyone,)

    def view(self, viewer: Viewer) -> bytes:
        return join_parts(self.parts(viewer))


class Hall:
    """Any thread may use it. Messages are only noted as they come, and `refresh` does the rest."""

    def __init__(self, folder: Path, key: str, broker: str, clock: Callable[[], float]) -> None:
        self.outbox = Outbox(clock)
        self.broker_trouble: Callable[[], str] = lambda: ""
        self._folder, self._key, self._broker, self._clock = folder, key, broker, clock
        saved = load_hall(folder)
        self._tables, self._removed = Tables(saved.tables, clock), saved.removed
        self._lock = threading.Lock()
        self._subscribers: list[Callable[[], None]] = []
        self._saved_at = self._ranked_at = self._edition()
        self._leaderboard = Leaderboard(self._tables.in_order(), self._removed)
        self._disk_trouble = ""
        self.snapshot = self._take_snapshot()

    def subscribe(self, subscriber: Callable[[], None]) -> None:
        self._subscribers.append(subscriber)

    @property
    def leaders(self) -> list[Leader]:
        return self._leaderboard.leaders

    def on_connect(self) -> None:
        with self._lock:
            self._tables.on_connect()

    def on_message(self, topic: str, payload: bytes, retained: bool) -> None:
        with self._lock:
            self._tables.on_message(topic, payload, retained)

    def forget_table(self, name: str) -> None:
        """With its results, here and at the broker. If it comes back, so do they."""
        with self._lock:
            if (table := self._tables.get(name)) is None:
                raise NotFoundError("The hall has no such table. Reload the page.")
            if table.is_up(self._clock()) and not self.broker_trouble():
                raise ConflictError("That table is online. Disconnect it on its own Broker page.")
            self._tables.forget(name)
        self.outbox.clear(retained_topics(name))
        self.refresh()

    def remove_name(self, name: str) -> None:
        with self._lock:
            self._removed = list(dict.fromkeys([*self._removed, name_digest(name)]))[-MAX_REMOVED:]
        self.refresh()

    def restore_names(self) -> None:
        with self._lock:
            self._removed = []
        self.refresh()

    def refresh(self) -> None:
        """Saves first, so that a result which has been shown outlasts a kill."""
        with self._lock:
            edition = self._edition()
            if edition != self._saved_at:
                try:
                    save_hall(self._folder, SavedHall(tables=self._tables.as_saved(), removed=self._removed))
                    self._saved_at, self._disk_trouble = edition, ""
                except UserError as error:
                    self._disk_trouble = f"The hall cannot keep its own copy of the results. {error}"
            if edition != self._ranked_at:
                self._leaderboard = Leaderboard(self._tables.in_order(), self._removed)
                self._ranked_at = edition
            if (snapshot := self._take_snapshot()) != self.snapshot:
                self.snapshot = snapshot
                for subscriber in self._subscribers:
                    subscriber()

    def _edition(self) -> tuple[int, list[str]]:
        return self._tables.edition, self._removed

    def _take_snapshot(self) -> HallSnapshot:
        now, tables, leaderboard = self._clock(), self._tables.in_order(), self._leaderboard
        # With no broker, nothing is known of any table, and it is not the tables that need help.
        no_broker = self.broker_trouble()
        cards = [table_card(table, leaderboard, table.is_up(now) and not no_broker) for table in tables]
        problems = {t.name: found for t in tables if not no_broker and (found := list(t.problems(now)))}
        best, leaders = shortest_wait(cards, set(problems)), leaderboard.leaders[:LEADERS_SHOWN]
        view = HallView("spectator", not no_broker, cards, best, leaders, leaderboard.games)
        full = f"The hall follows {MAX_TABLES} tables at most. Forget some." if self._tables.is_full else ""
        host = HostView(
            self._broker,
            [trouble for trouble in (no_broker, self._disk_trouble, full) if trouble],
            problems,
            [table.name for table in tables if table.is_up(now) and not table.state.convention],
            len(self._removed),
        )
        return HallSnapshot(self._key, encode_part(view), encode_part(replace(view, role="host", host=host)))
