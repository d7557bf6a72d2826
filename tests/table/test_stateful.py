"""Seeded games in which play, undo, take-back, overrule, pause, hand-overs, slow saves and restarts mix.

A model keeps what each action's label promised: the game just before it, and the bots' turns after it.
"""

import json
from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from companion.engine.answers import Illegal, any_answer
from companion.engine.prompts import Move, Roll
from companion.engine.selfplay import next_decision
from companion.errors import ConflictError
from companion.games import Catalogue
from companion.table import Entrant
from companion.table.viewer import SCREEN
from tests.faults.random_client import quick_and_full
from tests.support.tabletop import Tabletop

# A question that has been seen is replaced after an undo, as the trivia guide says.
DEALT_AFRESH = ("drawn", "scanned", "serial", "dealt")
SETS = ("face_down", "unseen", "hazards")


@dataclass
class Promise:
    id: str
    before: object


class Evening:
    def __init__(self, table, game, seed):
        self.top, self.generator, self.done = table, Random(seed), Counter()
        self.promises, self.used_ids = [], []
        entrants = [Entrant("Ann"), Entrant("Bo", phone=False), Entrant("Bot", bot=True)]
        seats = Catalogue()[game].seats
        table.start(game, entrants[: seats[-1]], seed, **Catalogue()[game].quick)
        self.watch_saves()

    @property
    def table(self):
        return self.top.table

    @property
    def session(self):
        return self.table.running()

    def game(self):
        """The saved state, but for who sits where."""

        def kept(fields):
            pairs = ((name, value) for name, value in fields.items() if name not in DEALT_AFRESH)
            return {name: sorted(value) if name in SETS else value for name, value in pairs}

        return json.loads(bytes(self.session.step.state), object_hook=kept) | {"players": None}

    def watch_saves(self):
        """Whichever way a person's action comes, the model notes the game just before it."""
        self.top.store._database.execute("PRAGMA synchronous = OFF")
        self.table.loop._lights.draw = lambda now: None
        act = self.top.referee.act

        def watched(prompt, answer):
            before, by_a_bot = self.game(), self.session.players[prompt.seat].bot
            act(prompt, answer)
            if not by_a_bot:
                self.promises.append(Promise(self.session.step.undo.id, before))

        self.top.referee.act = watched

    def viewer_for(self, seat):
        self.table.loop.publish()
        seated = (viewer for viewer in self.table.snapshot.own if viewer.seat == seat)
        return next(seated) if self.session.players[seat].phone else SCREEN

    def refused(self, attempt):
        version, before = self.table.version, self.game()
        with pytest.raises(ConflictError):
            attempt()
        assert (self.table.version, self.game()) == (version, before)

    def went_back(self, label):
        promise = self.promises.pop()
        self.used_ids.append(promise.id)
        assert self.game() == promise.before
        assert f"Undone: {label}" in [line["text"] for line in self.top.view()["log"]]

    # What may happen

    def play(self):
        session = self.session
        prompts = {key: p for key, p in session.open.items() if not session.players[p.seat].bot}
        if not any(prompt.required for prompt in prompts.values()):
            return self.wait()
        decision = next_decision(
            session.game, session.play, [*prompts.values()], lambda _: session.bot, self.generator
        )
        prompt = decision.prompt if decision else next(p for p in prompts.values() if p.required)
        answer = decision.answer if decision else any_answer(prompt, self.generator)
        key = next(key for key, each in prompts.items() if each == prompt)
        actions = self.table.as_viewer(self.viewer_for(prompt.seat))
        if self.table.game.paused:
            return self.refused(lambda: actions.answer(key, answer))
        try:
            actions.answer(key, answer)
        except Illegal:
            return None
        return True

    def wait(self):
        self.table.bots.hold(False)
        before, promised = self.game(), len(self.promises)
        self.top.wait(self.generator.choice([1, 3, 8]))
        assert len(self.promises) == promised, "Time alone makes no move for a person."
        assert not self.table.game.paused or self.game() == before
        return True

    def undo(self):
        undo = self.top.view()["undo"]
        assert (undo and undo["id"]) == (self.promises[-1].id if self.promises else None)
        if undo:
            self.table.game.undo(undo["id"])
            self.went_back(undo["label"])
        return bool(undo)

    def stale_undo(self):
        stale = [*self.used_ids, *(promise.id for promise in self.promises[:-1])]
        if stale:
            self.refused(lambda: self.table.game.undo(self.generator.choice(stale)))
        return bool(stale)

    def take_back(self):
        seat = self.generator.choice([s for s, player in enumerate(self.session.players) if not player.bot])
        viewer = self.viewer_for(seat)
        view, actions = self.top.view(viewer=viewer), self.table.as_viewer(viewer)
        if view["take_back"] is None:
            return self.refused(actions.take_back)
        assert not self.table.game.paused
        assert not self.top.view()["undo"]["reveals"]
        actions.take_back(view["take_back_id"])
        self.went_back(view["take_back"])
        return True

    def play_and_take_back(self):
        return self.play() and self.take_back()

    def overrule(self):
        """The host reads the list, bots play on, and then the host answers."""
        offered = self.session.corrections()
        if not offered:
            return None
        verdicts = [key for key, prompt in offered.items() if prompt.key == "host-overrule"]
        key = self.generator.choice(verdicts * 3 + list(offered))
        self.wait()
        prompt = self.session.corrections().get(key)
        if prompt is None:
            return self.refused(
                lambda: self.table.game.correct(key, any_answer(offered[key], self.generator))
            )
        assert (prompt.text, prompt.why) == (offered[key].text, offered[key].why)
        before = self.game()
        self.table.game.correct(key, any_answer(prompt, self.generator))
        self.promises.append(Promise(self.session.step.undo.id, before))
        if key in verdicts:
            kinds = [
                line.kind for line in self.table.as_viewer(SCREEN).log() if line.version == self.table.version
            ]
            assert "answer.overruled" in kinds
            assert "play.erased" not in kinds or "erases" in prompt.why
        return True

    def pause(self):
        before = self.game()
        self.table.game.pause(True)
        self.generator.choice([self.play, self.wait, self.take_back, self.restart, self.undo_and_note])()
        assert self.table.game.paused
        self.table.game.pause(False)
        assert self.game() == before or self.undid
        return True

    undid = False

    def undo_and_note(self):
        self.undid = self.undo()

    def hand_over(self):
        """Ann keeps her phone, so that somebody is always playing."""
        before, seat = self.game(), self.generator.randrange(len(self.session.players))
        if seat:
            self.table.seats.hand_over(seat, bot=not self.session.players[seat].bot)
            assert self.game() == before
        return bool(seat)

    def restart(self):
        def shown():
            return [
                {key: view[key] for key in ("log", "prompts", "undo", "take_back", "public") if key in view}
                for view in (self.top.view(), self.top.view(0))
            ]

        before = self.game(), shown()
        self.top.restart()
        self.watch_saves()
        assert (self.game(), shown()) == before
        return True

    def slow_save(self):
        """While the table's thread is held up, a pawn brushes one stop and is put on another."""
        moves = [
            p for p in self.table.sensors.expected.prompts.values() if isinstance(p, Move) and not p.secret
        ]
        if not moves or any(isinstance(p, Roll) for p in self.session.open.values()):
            return None
        move = moves[0]
        stops = [o.id for o in move.options if o.id != self.table.sensors.expected.belongs(move.pawn)]
        if len(stops) < 2:
            return None
        brushed, meant = self.generator.sample(stops, 2)
        self.table.bots.hold(True)
        self.top.rig.put(move.pawn, brushed)
        self.top.now += 0.4
        self.top.rig.put(move.pawn, meant)
        self.top.now += 3.5
        answers, act = [], self.top.referee.act
        self.top.referee.act = lambda prompt, answer: (answers.append(answer), act(prompt, answer))
        self.top.wait(0)
        self.top.referee.act = act
        self.top.rig.clear()
        assert answers[:1] == [meant]
        return True

    def step(self):
        self.undid = False
        weights = {
            self.play: 12, self.play_and_take_back: 2, self.wait: 1, self.undo: 1.5, self.stale_undo: 1,
            self.take_back: 1, self.overrule: 1, self.pause: 1, self.hand_over: 0.5, self.restart: 0.15,
            self.slow_save: 3,
        }  # fmt: skip
        (what,) = self.generator.choices(list(weights), list(weights.values()))
        self.done[what.__name__.replace("play_and_", "")] += bool(what())
        self.top.wait(0)
        self.session.game.check(self.session.play)


@pytest.mark.parametrize("evenings", quick_and_full(1, 12))
@pytest.mark.parametrize("game", ["trivia", "missions", "starfarers"])
def test_going_back_keeps_its_promise_whatever_else_happens(tmp_path, game, evenings):
    done = Counter()
    for seed in range(evenings):
        table = Tabletop(tmp_path / str(seed), Catalogue())
        try:
            evening = Evening(table, game, seed)
            for _ in range(400 if evenings == 1 else 1200):
                evening.step()
                if evening.session.winner is not None:
                    evening.undo()
        finally:
            table.close()
        done += evening.done
    assert (+done).keys() == {
        "play", "wait", "undo", "stale_undo", "take_back", "overrule",
        "pause", "hand_over", "restart", "slow_save",
    }  # fmt: skip
