"""A table with every feature, reached through its real routes, on a clock that jumps."""

import json
from random import Random

from companion.engine.answers import any_answer
from companion.engine.selfplay import next_decision
from companion.features.registry import add_features
from companion.games import Catalogue
from docs.examples.race import GAME as RACE
from tests.support.asgi_client import AsgiClient
from tests.support.tabletop import Tabletop, skip_syncs

HOST, SCREEN = "host", "screen"


class FullTable(Tabletop):
    def __init__(self, folder):
        self.generator = Random(1)
        super().__init__(folder, {"race": RACE, **Catalogue(folder)})

    def open(self):
        super().open()
        skip_syncs(self.store)
        add_features(self.table, self.rig)
        self.client = AsgiClient(self.table)
        self.wait(0)

    def ask(self, method, path, token=None, **body):
        reply = self.client.request(method, path, json=body or None, token=token)
        assert reply.status_code != 500, path
        self.wait(0)
        return reply

    @property
    def session(self):
        return self.table.running()

    def token(self, seat):
        return self.table.seats.people[self.session.step.seating[seat]].token

    def shown(self, feature, token=None):
        self.table.loop.publish()
        snapshot = self.table.snapshot
        return json.loads(snapshot.view(snapshot.viewer(token)))["extensions"].get(feature)

    @property
    def due(self):
        return next(prompt for prompt in self.session.open.values() if prompt.required)

    def play_on(self):
        """One action, as a bot would choose it."""
        session = self.session
        prompts = list(session.open.values())
        decision = next_decision(session.game, session.play, prompts, lambda _: session.bot, self.generator)
        if decision:
            self.table.game.act(decision.prompt, decision.answer)
        else:
            self.table.game.act(self.due, any_answer(self.due, self.generator))

    def play_until(self, wanted):
        while not wanted():
            self.play_on()
        self.wait(0)

    def play_out(self):
        self.play_until(lambda: self.session.winner is not None)

    def reach_a_question(self, seat=None):
        self.play_until(
            lambda: self.due.key in ("answer", "verdict") and seat in (None, self.session.play.state.turn)
        )
        self.table.lights.stop_show()
        self.wait(0)

    def option(self, right):
        """The id of the open question's right choice, or of a wrong one."""
        session = self.session
        poll = session.game.poll(session.play)
        answer = session.game.question_facts(session.play, poll.id.split("-", 1)[1]).answer
        return next(option.id for option in poll.options if (option.label == answer) == right)

    def overrule(self):
        prompt = next(each for each in self.table.game.corrections() if each["key"].endswith("overrule"))
        self.table.game.correct(prompt["id"], prompt["options"][0].id)

    def recap(self, number=None):
        reply = self.ask("GET", f"/api/games/{number or self.session.number}/recap")
        assert reply.status_code == 200, reply.json
        return reply.json
