"""A table on simulated wires and a clock that jumps, for tests that read like play."""

import json
import threading
from contextlib import contextmanager
from queue import SimpleQueue
from unittest.mock import patch

from companion.content.library import ContentLibrary
from companion.devices.simulated.rig import SimulatedRig
from companion.games import Catalogue
from companion.store.keys import Keys
from companion.store.store import Store
from companion.table import Entrant, Runner, Table
from companion.table.input.dropouts import DROPOUT_SECONDS
from companion.table.viewer import HOST
from docs.examples.race import GAME as RACE
from tests.support.served import eventually


def skip_syncs(store):
    """For whole games, which cannot wait for the disk."""
    store._database.execute("PRAGMA synchronous = OFF")


class Tabletop:
    def __init__(self, folder, games=None):
        self.folder = folder
        self.games = games or {"race": RACE, "trivia": Catalogue()["trivia"]}
        self.now = 1000.0
        self.open()

    def open(self):
        self.rig = self.make_rig()
        self.store = Store(self.folder)
        library = ContentLibrary(self.games, self.folder)
        self.table = Table(self.store, library, self.rig, Keys("host", "screen"), lambda: self.now, pace=1)
        self.referee = self.table._referee
        self._events = SimpleQueue()
        self._report = self._events.put
        self.rig.start(lambda event: self._report(event))
        eventually(lambda: all(device.ok for device in self.rig.health()))
        self.wait(0)

    def make_rig(self):
        return SimulatedRig(self.folder, clock=lambda: self.now)

    @contextmanager
    def threaded(self):
        """Hands the table to a real `Runner` for a while. The clock still moves only when it is told to."""
        runner = Runner(self.table)
        with patch.multiple(
            self.rig, start=lambda report: setattr(self, "_report", report), stop=lambda: None
        ):
            runner.start()
            try:
                yield runner
            finally:
                runner.stop()
                self._report, self.table._thread.owner = self._events.put, threading.current_thread()

    def arrives(self, event):
        """As from a driver's thread: it waits its turn."""
        self._report(event)

    def close(self):
        self.rig.stop()
        self.store.close()

    def restart(self):
        self.close()
        self.open()

    def start(self, game="race", players=("Red", "Green"), seed=1, **options):
        entrants = [Entrant(player) if isinstance(player, str) else player for player in players]
        self.referee.start(game, entrants, options, seed)
        self.wait(0)

    def wait(self, seconds):
        """As the `Runner` does: events first, then the timers."""
        end = self.now + seconds
        while True:
            while not self._events.empty():
                self.table.loop.on_device_event(self._events.get())
            self.table.loop.advance_sensors(self.now)
            due = self.table.loop.tick()
            if not self._events.empty():
                continue
            if (due is None or due > end) and self.now == end:
                break
            self.now = end if due is None else max(self.now, min(due, end))
        self.table.loop.animate()

    # Hands on the table

    def report(self, *events):
        for event in events:
            self.table.loop.on_device_event(event)
        self.wait(0)

    def roll(self, face, die="die"):
        self.rig.throw(die, face)
        self.wait(0)

    def put(self, pawn, on, fresh=True):
        if fresh and self.rig.placed().get(pawn) == on:
            self.lift(pawn)
        self.rig.put(pawn, on, fresh)
        self.wait(0)

    def lift(self, pawn):
        self.rig.lift(pawn)
        self.wait(DROPOUT_SECONDS)

    def flicker(self, pawn, seconds=0.03):
        """Its sensor loses it for an instant."""
        space = self.rig.placed()[pawn]
        self.rig.lift(pawn)
        self.wait(seconds)
        self.put(pawn, space)

    def tap(self, pawn):
        self.rig.tap(pawn)
        self.wait(0)

    def answer(self, answer, seat=None):
        prompts = self.referee.running().open.values()
        self.referee.act(next(p for p in prompts if p.required and seat in (None, p.seat)), answer)
        self.wait(0)

    # What can be seen

    def view(self, seat=None, viewer=HOST):
        self.table.loop.publish()
        snapshot = self.table.snapshot
        if seat is not None:
            viewer = next(viewer for viewer in snapshot.own if viewer.seat == seat)
        return json.loads(snapshot.view(viewer))

    def lit(self, meaning):
        showing = self.table.snapshot.lighting.showing(self.now)
        return {space for cue in showing if cue.meaning == meaning for space in cue.spaces}

    @property
    def pawns(self):
        return self.view()["pawns"]

    @property
    def misplaced(self):
        return {stray["pawn"]: stray["belongs"] for stray in self.view()["misplaced"]}
