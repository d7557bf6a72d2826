"""`kill -9` at random moments. What was saved is then checked against a replay of what was acknowledged."""

import http.client
import threading
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress
from random import Random

import pytest

from companion.engine.play import Play
from companion.games import Catalogue
from companion.store.store import Store
from companion.table.session import saved_state
from tests.faults.random_client import GAMES, RandomClient, quick_and_full

CUT_OFF = (OSError, http.client.HTTPException)


class Acknowledgements:
    """What the players were told."""

    def __init__(self):
        self.first_version = {}
        self.actions = defaultdict(list)
        self.last = self.unanswered = None

    def open(self, view):
        self.session, self.version = view["sitting"], view["version"]
        self.first_version[self.session] = self.version
        self.last = None

    def count(self, action):
        self.actions[self.session].append(action[1:])
        self.version, self.last, self.unanswered = self.version + 1, action, None


def play_until_killed(client, acks, generator):
    """The kill is timed by the server's own pace, so that it lands all over an action on any machine."""
    played, killer = generator.randrange(6), None
    with suppress(*CUT_OFF):
        while action := client.next_action():
            began, acks.unanswered = time.monotonic(), action
            assert client.server.act(*action).json == {"version": acks.version + 1}
            acks.count(action)
            if (played := played - 1) < 0 and not killer:
                delay = generator.uniform(0, 4) * (time.monotonic() - began)
                killer = threading.Timer(delay, client.server.process.kill)
                killer.start()
    if killer:
        killer.join()
    client.server.kill()


def check_against_a_replay(folder, acks):
    with closing(Store(folder)) as store:
        assert store.warning == ""
        for number, first in acks.first_version.items():
            setup, content = store.session(number)
            game = Catalogue()[setup.game]
            kit = game.prepare(content, setup.options, len(setup.players))
            play = Play(kit, saved_state(game, store.step(first)))
            for shown, answer in acks.actions[number]:
                (prompt,) = [p for p in game.prompts(play) if shown["id"].endswith(f"-{p.seat}-{p.key}")]
                game.act(play, prompt, answer)
            last = store.last_step(number)
            assert saved_state(game, last) == play.state
            assert last.count == len(acks.actions[number]) + 1


@pytest.mark.parametrize("kills", quick_and_full(6, 200))
def test_no_acknowledged_action_is_lost_and_none_is_applied_twice(fork, kills):
    generator, acks, server, moments = Random(kills), Acknowledgements(), fork(), Counter()
    for kill in range(kills):
        if kill % max(2, kills // 9) == 0 or server.view()["winner"] is not None:
            client = RandomClient(server, GAMES[len(acks.first_version) % len(GAMES)], seed=kill)
            acks.open(server.view())
        play_until_killed(client, acks, generator)
        if kill % 5 == 4:
            server.launch()
            time.sleep(generator.uniform(0, 0.2))
            server.kill()
        server.start()

        if acks.last:
            assert server.act(*acks.last).status == 409
        ahead = server.view()["version"] - acks.version
        assert ahead in ((0, 1) if acks.unanswered else (0,))
        moments["between actions" if not acks.unanswered else "after the save" if ahead else "before it"] += 1
        if acks.unanswered:
            assert server.act(*acks.unanswered).status == (409 if ahead else 200)
            acks.count(acks.unanswered)
    server.stop()
    check_against_a_replay(server.folder, acks)
    print(f"{sum(map(len, acks.actions.values()))} actions in {len(acks.actions)} games; kills: {moments}")
