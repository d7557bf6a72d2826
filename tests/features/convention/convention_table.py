"""A convention table on simulated wires and a clock that jumps, reached through its real routes."""

import csv
import json
from functools import cache
from random import Random

from companion.features.backup.feature import Backups
from companion.features.convention.convention import Convention
from companion.features.convention.feature import ConventionMode
from companion.features.convention.power import Power
from companion.games import Catalogue
from docs.examples.race import GAME as RACE
from tests.support.asgi_client import AsgiClient
from tests.support.served import any_answer
from tests.support.tabletop import Tabletop, skip_syncs

HOST, SCREEN = "host", "screen"


class ConventionTable(Tabletop):
    def __init__(self, folder):
        self.wall_offset = 1_800_000_000
        self.off_command = ["false"]
        self.restarts = []
        self._phones = 0
        super().__init__(folder, {"race": RACE, **Catalogue(folder)})

    def open(self):
        super().open()
        skip_syncs(self.store)
        self.table.loop._lights.draw = lambda now: None
        # Nor need the same files be checked again for each of its games.
        self.referee.library.files = cache(self.referee.library.files)
        power = Power(self.off_command)
        self.convention = Convention(self.table, lambda: self.now + self.wall_offset, Random(1), power)
        self.table.features.add(ConventionMode(self.convention))
        self.table.features.add(Backups(self.folder, lambda: self.restarts.append(self.now)))
        self.client = AsgiClient(self.table)
        self.wait(0)

    def ask(self, method, path, body=None, token=None, address="10.0.0.1", **more):
        path = path if path.startswith("/") else f"/api/convention/{path}"
        reply = self.client.request(method, path, json=body, token=token, address=address, **more)
        assert reply.status_code != 500, path
        self.wait(0)
        return reply

    def post(self, path, token=None, address="10.0.0.1", **body):
        return self.ask("POST", path, body, token, address)

    def configure(self, game="race", **choices):
        reply = self.ask("PUT", "/api/convention", {"game": game, **choices}, HOST)
        assert reply.status_code == 200, reply.json

    def try_to_join(self, name, address=None):
        self._phones += 1
        address = address or f"10.1.{self._phones // 250}.{self._phones % 250}"
        return self.post("/api/join", None, address, code=self.table.seats.join_code, name=name)

    def join(self, name, address=None):
        reply = self.try_to_join(name, address)
        assert reply.status_code == 201, reply.json
        return reply.json["token"]

    def start_with(self, *names):
        tokens = [self.join(name) for name in names]
        assert self.post("start", tokens[0]).status_code == 200
        return tokens

    def seen_by(self, token=None):
        """None once the token has been revoked."""
        self.table.loop.publish()
        viewer = self.table.snapshot.viewer(token)
        return viewer and json.loads(self.table.snapshot.view(viewer))

    @property
    def shown(self):
        return self.seen_by()["extensions"]["convention"]

    @property
    def stage(self):
        return self.shown["stage"]

    @property
    def people(self):
        return [seat["name"] for seat in self.seen_by()["seats"] if not seat["bot"]]

    @property
    def waiting(self):
        return [ticket["name"] for ticket in self.shown["line"]]

    @property
    def called(self):
        names = {ticket["ticket"]: ticket["name"] for ticket in self.shown["line"]}
        return [names[call["ticket"]] for call in self.shown["calls"]]

    def exported(self, day=1):
        text = self.ask("GET", f"days/{day}.csv", token=HOST).data.decode("utf-8-sig")
        return list(csv.DictReader(text.splitlines()))

    def until(self, wanted, playing=(), seconds=3000):
        """Let time pass, with these tokens answering at once."""
        end, generator = self.now + seconds, Random(2)
        while not wanted():
            assert self.now < end, "It never happened."
            if not any(self.move(token, generator) for token in playing):
                self.wait(1)

    def move(self, token, generator):
        due = [prompt for prompt in self.seen_by(token)["prompts"] if prompt["required"]]
        if due:
            reply = self.post(
                "/api/actions", token, prompt=due[0]["id"], answer=any_answer(due[0], generator)
            )
            assert reply.status_code == 200, reply.json
        return bool(due)

    def play_out(self, *tokens):
        self.until(lambda: self.stage == "results", tokens)
