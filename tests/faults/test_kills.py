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
from tests.faults.party import GAMES, Party, quick_and_full

CUT_OFF = (OSError, http.client.HTTPException)


class Ledger:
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


def play_until_killed(party, ledger, generator):
    """The kill is timed by the server's own pace, so that it lands all over an action on any machine."""
    played, killer = generator.randrange(6), None
    with suppress(*CUT_OFF):
        while action := party.next_action():
            began, ledger.unanswered = time.monotonic(), action
            assert party.server.act(*action).json == {"version": ledger.version + 1}
            ledger.count(action)
            if (played := played - 1) < 0 and not killer:
                delay = generator.uniform(0, 4) * (time.monotonic() - began)
                killer = threading.Timer(delay, party.server.process.kill)
                killer.start()
    if killer:
        killer.join()
    party.server.kill()


def check_against_a_replay(folder, ledger):
    with closing(Store(folder)) as store:
        assert store.warning == ""
        for number, first in ledger.first_version.items():
            setup, content = store.session(number)
            game = Catalogue()[setup.game]
            kit = game.prepare(content, setup.options, len(setup.players))
            play = Play(kit, saved_state(game, store.step(first)))
            for shown, answer in ledger.actions[number]:
                (prompt,) = [p for p in game.prompts(play) if shown["id"].endswith(f"-{p.seat}-{p.key}")]
                game.act(play, prompt, answer)
            last = store.last_step(number)
            assert saved_state(game, last) == play.state
            assert last.count == len(ledger.actions[number]) + 1


@pytest.mark.parametrize("kills", quick_and_full(6, 200))
def test_no_acknowledged_action_is_lost_and_none_is_applied_twice(fork, kills):
    generator, ledger, server, moments = Random(kills), Ledger(), fork(), Counter()
    for kill in range(kills):
        if kill % max(2, kills // 9) == 0 or server.view()["winner"] is not None:
            party = Party(server, GAMES[len(ledger.first_version) % len(GAMES)], seed=kill)
            ledger.open(server.view())
        play_until_killed(party, ledger, generator)
        if kill % 5 == 4:
            server.launch()
            time.sleep(generator.uniform(0, 0.2))
            server.kill()
        server.start()

        if ledger.last:
            assert server.act(*ledger.last).status == 409
        ahead = server.view()["version"] - ledger.version
        assert ahead in ((0, 1) if ledger.unanswered else (0,))
        moments[
            "between actions" if not ledger.unanswered else "after the save" if ahead else "before it"
        ] += 1
        if ledger.unanswered:
            assert server.act(*ledger.unanswered).status == (409 if ahead else 200)
            ledger.count(ledger.unanswered)
    server.stop()
    check_against_a_replay(server.folder, ledger)
    print(
        f"{sum(map(len, ledger.actions.values()))} actions in {len(ledger.actions)} games; kills: {moments}"
    )
