"""The broker's hooks into the table."""

import logging
import threading
from collections.abc import Callable
from hashlib import sha256
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.events import Event
from companion.errors import UserError
from companion.features.broker.address import Broker
from companion.features.broker.messages import (
    HEARTBEAT_SECONDS,
    OFFLINE,
    ROOT,
    TableState,
    topic,
    topic_name,
)
from companion.features.broker.outbox import Outbox
from companion.features.broker.publisher import Publisher, retained_topics
from companion.features.broker.settings import BrokerSettings, load_settings, save_settings, table_name
from companion.pi.machine import Machine
from companion.table import Feature, Table

if TYPE_CHECKING:
    from companion.features.broker.link import BrokerLink

# The broker hears of a change this much later, so that the screens never wait for it.
LAG_SECONDS = 0.03
# Each further change puts that off again, but no longer than this.
MAX_LAG_SECONDS = 0.25
# Some problems, and the wait, change with nothing but time.
LOOK_SECONDS = 2.0


class BrokerStatus(Struct):
    """For the host. Of the password it says only whether there is one."""

    url: str
    name: str
    topic: str
    username: str
    has_password: bool
    ca: str
    connected: bool
    trouble: str
    from_flags: bool


class BrokerFeature(Feature):
    """`broker` and `name` are from the command line, and go before what is saved."""

    name = "broker"

    def __init__(
        self,
        table: Table,
        address: Callable[[], str],
        machine: Machine,
        broker: Broker | None = None,
        name: str | None = None,
    ) -> None:
        self.changing = threading.Lock()
        """Held from the start of `save` to the end of `use`."""
        self._table, self._address, self._machine = table, address, machine
        self._saved, self._damage = load_settings(table.data_folder)
        self._from_flags = bool(broker or name)
        self._publisher: Publisher | None = None
        self._link: BrokerLink | None = None
        self._due: float | None = None
        self._latest = self._heartbeat = 0.0
        self.broker: Broker | None = None
        self.label = ""
        saved, broker, label = (
            self._saved,
            broker or self._saved.broker(),
            table_name(name or self._saved.name),
        )
        if broker and saved.published_as != topic_name(label) and not self._damage:
            try:
                self._keep(replace(saved, published_as=topic_name(label)))
            except UserError as error:
                logging.getLogger(__name__).warning("%s", error)
        self.use(broker, label, saved.published_as)

    def status(self) -> BrokerStatus:
        broker, trouble = self.broker, self._link.trouble if self.broker and self._link else self._damage
        return BrokerStatus(
            url=broker.url if broker else "",
            name=self.label,
            topic=f"{ROOT}/{topic_name(self.label)}",
            username=broker.username if broker else "",
            has_password=bool(broker and broker.password),
            ca=broker.ca if broker else "",
            connected=bool(broker) and not trouble,
            trouble=trouble,
            from_flags=self._from_flags,
        )

    def save(self, broker: Broker | None, label: str) -> str:
        """Waits for the disk, so keep it off the table's thread. Returns the name that was in its topics."""
        former = self._saved.published_as
        settings = BrokerSettings(id=self._saved.id, name=label, published_as=former)
        if broker:
            # Loading paho is slow too.
            import_module("companion.features.broker.link")
            login = {"username": broker.username, "password": broker.password, "ca": broker.ca}
            settings = replace(settings, url=broker.url, published_as=topic_name(label), **login)
        self._keep(settings)
        self._damage = ""
        return former

    def use(self, broker: Broker | None, label: str, former: str) -> None:
        self._leave(broker, label)
        self.broker, self.label = broker, label
        if broker is None:
            return
        from companion.features.broker.link import BrokerLink

        name, outbox = topic_name(label), Outbox()
        if former not in ("", name):
            outbox.clear(retained_topics(former))
        identity = TableState(self._saved.id, label, self._address())
        self._publisher = Publisher(self._table, self._machine, identity, outbox)
        # The same at each start, so the broker drops a dead connection before it hears from the new one.
        client_id = "tabletop" + sha256(f"{identity.id} {name}".encode()).hexdigest()[:15]
        self._link = BrokerLink(
            broker, client_id, outbox, (topic(name, "status"), OFFLINE), replaces=self._link
        )

    def on_change(self, events: list[Event]) -> None:
        if self._due is not None:
            self._due = min(self._table.clock() + LAG_SECONDS, self._latest)

    def tick(self, now: float) -> float | None:
        if (publisher := self._publisher) is None:
            return None
        if self._due is None:
            self._due, self._latest = now + LAG_SECONDS, now + MAX_LAG_SECONDS
        if now < self._due:
            return self._due
        self._due = None
        if now >= self._heartbeat:
            self._heartbeat = now + HEARTBEAT_SECONDS
            # A Pi may get its address after the table has started.
            publisher.identity = replace(publisher.identity, address=self._address())
            publisher.outbox.repeat(f"{ROOT}/")
        publisher.publish_changes(now)
        return now + LOOK_SECONDS

    def on_name_removed(self, name: str) -> None:
        if self._publisher:
            self._publisher.outbox.drop_events()

    def on_stop(self) -> None:
        if self._publisher:
            self._publisher.publish_changes(self._table.clock())
        self._leave(self.broker, self.label)
        if self._link:
            self._link.wait()

    def _leave(self, broker: Broker | None, label: str) -> None:
        """For `broker`, as `label`. If that is another place or name, nothing is left behind."""
        if self._publisher and self._link and self.broker:
            if broker and (broker.url, topic_name(label)) == (self.broker.url, self._publisher.name):
                self._publisher.say_goodbye()
            else:
                self._publisher.withdraw()
            self._link.close()
        self._publisher = None

    def _keep(self, settings: BrokerSettings) -> None:
        save_settings(self._table.data_folder, settings)
        self._saved = settings
