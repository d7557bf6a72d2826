"""Two tables that are sent the same requests, and must give the same replies.

Both run on the test's thread, with a clock that stands still and seeded tokens. Nothing but their saved games
can make them differ, so one difference is a leak, and there is never a reason to ask again.
"""

import re
import secrets
import shutil
from queue import SimpleQueue
from random import Random

from companion.content.library import ContentLibrary
from companion.devices.simulated.rig import SimulatedRig
from companion.features.backup.feature import Backups
from companion.features.broker.messages import TableState
from companion.features.broker.outbox import Outbox
from companion.features.broker.publisher import Publisher
from companion.features.convention.convention import Convention
from companion.features.convention.power import Power
from companion.features.projector.alignment import Alignment, PictureSize
from companion.features.projector.feature import Projector
from companion.features.registry import add_features
from companion.features.simulator import feature as simulator
from companion.games import Catalogue
from companion.pi.machine import Machine
from companion.store.keys import Keys
from companion.store.store import Store
from companion.table import Feature, Table
from tests.support.asgi_client import AsgiClient
from tests.support.served import KEY, eventually

NOW = 1000.0
# What the operating system chose for this twin: its serial port and its folder.
OWN_NAMES = re.compile(rb"/dev/pts/\d+|running-(one|two)")


class LeakError(AssertionError):
    """The twins replied differently."""


class EventKinds(Feature):
    """Notes the kind of every event, private ones too."""

    name = "event kinds"

    def __init__(self):
        self.seen = set()

    def on_change(self, events):
        self.seen |= {event.kind for event in events}


class Twin:
    """A table with every feature, on a copy of a data folder."""

    def __init__(self, saved, convention):
        self._folder = shutil.copytree(saved, saved.with_name(f"running-{saved.name}"))
        self._store, self._rig = Store(self._folder), SimulatedRig(self._folder, clock=lambda: NOW)
        library = ContentLibrary(Catalogue(), self._folder)
        self.table = table = Table(self._store, library, self._rig, Keys(KEY, "screen"), lambda: NOW)
        self._events = SimpleQueue()
        self._rig.start(self._events.put)
        eventually(lambda: all(device.ok for device in self._rig.health()))
        # Before there is a doctor to list the devices in the order that their threads happened to start.
        self._settle()
        power = Power(["true"])
        add_features(
            table, self._rig, Convention(table, lambda: NOW, Random(1), power) if convention else None
        )
        table.features.add(Backups(self._folder, lambda: None))
        self.event_kinds = table.features.add(EventKinds()).seen
        self._client = AsgiClient(table)
        identity = TableState("id", "Twin", "http://table.test")
        self._publisher = Publisher(table, Machine(self._folder), identity, Outbox(lambda: NOW))
        table.game.open_saved(1)
        self._add_a_projector()
        self._settle()
        assert table.running().number == 1
        assert not any(player.bot for player in table.running().players)

    def request(self, method, url, body=b"", token=None):
        reply = self._client.request(method, url, data=body, token=token)
        self._settle()
        return reply

    def _add_a_projector(self):
        """Its page draws from the spectator's view, which says more while one is there."""
        projector, picture = self.table.find_feature(Projector), PictureSize(1920, 1080)
        projector.note_page(picture, None)
        projector.save(projector.view().board, Alignment(picture, ((0, 0), (1, 0), (1, 1), (0, 1))))

    def published(self):
        """All that a broker would have been sent since this was last asked."""
        self._publisher.publish_changes(NOW)
        return b"\n".join(b"%a %b" % (m.topic, m.payload) for m in iter(self._publisher.outbox.take, None))

    def _settle(self):
        self.table.loop.tick()
        self.table.loop.animate()
        while not self._events.empty():
            self.table.loop.on_device_event(self._events.get())
        self.table.loop.tick()

    def close(self):
        self._rig.stop()
        self._store.close()
        shutil.rmtree(self._folder)


class Twins:
    def __init__(self, folders, convention, monkeypatch):
        self._folders, self._convention = folders, convention
        self._generator = Random()
        monkeypatch.setattr(secrets, "token_bytes", self._generator.randbytes)
        monkeypatch.setattr(secrets, "choice", self._generator.choice)
        monkeypatch.setattr(simulator, "SystemRandom", lambda: Random(1))
        self._seed = 0
        self.both = []
        self.reopen()

    def reopen(self):
        """Goes back to the saved moment."""
        self.close()
        self.both = self._each(lambda folder: Twin(folder, self._convention), self._folders)

    def close(self):
        while self.both:
            self.both.pop().close()

    def request(self, method, url, body=b"", token=None):
        """Both replies."""
        return self._each(lambda twin: twin.request(method, url, body, token), self.both)

    def compare(self, method, url, body=b"", token=None):
        """The reply that both gave."""
        replies = self.request(method, url, body, token)
        _must_match(*map(_as_sent, replies), f"{method} {url} tells {token or 'a spectator'}")
        return replies[0]

    def compare_published(self):
        """What both have sent to the broker."""
        one, two = (twin.published() for twin in self.both)
        _must_match(one, two, "The table tells the broker")
        return one

    def _each(self, job, things):
        self._seed += 1
        results = []
        for thing in things:
            self._generator.seed(self._seed)
            results.append(job(thing))
        return results


def _must_match(one, two, who_tells_whom):
    if one != two:
        at = next(n for n in range(len(one) + 1) if one[n : n + 1] != two[n : n + 1])
        parts = "\n".join(repr(sent[max(0, at - 150) : at + 150]) for sent in (one, two))
        raise LeakError(f"{who_tells_whom} a secret:\n{parts}")


def _as_sent(reply):
    # The length follows from the body, and the date is the real one.
    headers = [header for header in reply.headers if header[0].lower() not in ("content-length", "date")]
    return OWN_NAMES.sub(b"", b"%d %a %b" % (reply.status_code, headers, reply.data))
