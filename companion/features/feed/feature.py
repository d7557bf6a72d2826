"""The one place where events are made fit to leave the table."""

import secrets
from collections import deque
from itertools import islice

from msgspec import Struct

from companion.engine.events import Event, Facts
from companion.table import Feature, Session, Table, name_key

EVENTS_KEPT = 1000


class PublicEvent(Struct, frozen=True, omit_defaults=True):
    id: str
    """RUN-NUMBER. RUN is random at each start, so not even a restored backup brings an id back."""
    game: str
    kind: str
    facts: Facts
    text: str
    demo: bool = False


class FeedPage(Struct):
    events: list[PublicEvent]
    last: str
    """What to ask for events after, next time."""


def is_demonstration(session: Session) -> bool:
    return not session.setup.keep and all(player.bot for player in session.players)


class EventFeed(Feature):
    """Private events are left out before any is numbered, so that no gap tells of one."""

    name = "feed"

    def __init__(self, table: Table) -> None:
        self._table = table
        self._run = secrets.token_hex(6)
        self._count = 0
        self._kept: deque[PublicEvent | None] = deque(maxlen=EVENTS_KEPT)

    @property
    def last(self) -> str:
        return f"{self._run}-{self._count}"

    def on_change(self, events: list[Event]) -> None:
        if not events or (session := self._table.session) is None:
            return
        game, demo = session.game.id, is_demonstration(session)
        for event in events:
            if event.only is None:
                self._count += 1
                text = session.sentence(event)
                self._kept.append(PublicEvent(self.last, game, event.kind, event.facts, text, demo))

    def on_name_removed(self, name: str) -> None:
        unwanted = name_key(name)
        kept = (None if event and unwanted in name_key(event.text) else event for event in self._kept)
        self._kept = deque(kept, maxlen=EVENTS_KEPT)

    def after(self, last: str) -> FeedPage:
        """An id from before a restart gets all that is kept, and no id gets nothing."""
        run, _, number = (last or self.last).partition("-")
        seen = int(number) if run == self._run and number.isdecimal() and len(number) < 20 else 0
        newest_first = list(islice(reversed(self._kept), max(0, self._count - seen)))
        return FeedPage([event for event in reversed(newest_first) if event], self.last)
