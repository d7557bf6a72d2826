"""Puts everything that a table publishes into an outbox. It runs on the table's thread, and does no I/O."""

import time

from msgspec import json
from msgspec.structs import replace

from companion.features.broker import messages
from companion.features.broker.discovery import announcements
from companion.features.broker.messages import TableState, topic, topic_name
from companion.features.broker.outbox import Outbox
from companion.features.broker.problems import ProblemFinder
from companion.features.broker.state import table_results, table_state
from companion.features.convention.convention import Convention
from companion.features.convention.feature import ConventionMode
from companion.features.convention.results import DailyResults, Day
from companion.features.feed.feature import EventFeed
from companion.pi.machine import Machine
from companion.table import Table


def retained_topics(name: str) -> list[str]:
    return [*announcements(name, ""), *(topic(name, leaf) for leaf in ("results", "state", "status"))]


class Publisher:
    """Follows the table, and makes a message of each public change."""

    def __init__(self, table: Table, machine: Machine, identity: TableState, outbox: Outbox) -> None:
        self.name = topic_name(identity.name)
        self.identity, self.outbox = identity, outbox
        self._table = table
        self._problems = ProblemFinder(table, machine)
        self._feed = table.find_feature(EventFeed)
        self._last_event = self._feed.last if self._feed else ""
        self._results: DailyResults | None = None
        self._published_day: Day | None = None
        for config_topic, config in announcements(self.name, identity.name).items():
            outbox.retain(config_topic, config)
        self._retain("status", messages.ONLINE)

    def publish_changes(self, now: float) -> None:
        mode = self._table.find_feature(ConventionMode)
        convention = mode.convention if mode else None
        identity = replace(self.identity, problems=self._problems.find(convention, now))
        self._retain("state", json.encode(table_state(self._table, convention, identity)))
        if self._feed:
            page = self._feed.after(self._last_event)
            self._last_event = page.last
            for event in page.events:
                self.outbox.add_event(topic(self.name, "event"), json.encode(event))
        self._publish_results(convention)

    def say_goodbye(self) -> None:
        self._retain("status", messages.OFFLINE)

    def withdraw(self) -> None:
        """Leaves nothing at the broker."""
        self.outbox.clear(retained_topics(self.name))

    def _publish_results(self, convention: Convention | None) -> None:
        """Today's results stand even if convention mode has been turned off since."""
        table = self._table
        if convention:
            self._results = convention.results
        elif self._results is None:
            self._results = DailyResults(table.notes, table.clock, time.time)
        if self._results.current is not self._published_day:
            self._published_day = self._results.current
            results = table_results(self.identity.id, table.version, self._results)
            if not convention and self._results.night_has_passed():
                results = replace(results, credits=[], removed=[])
            self._retain("results", json.encode(results))

    def _retain(self, leaf: str, payload: bytes) -> None:
        self.outbox.retain(topic(self.name, leaf), payload)
