"""Random play through a running server, and a measure of what that server's process uses."""

import re
from pathlib import Path
from random import Random

import pytest

from companion.games import Catalogue
from tests.support.served import KEY, any_answer

GAMES = list(Catalogue())
PEOPLE = [{"name": "Red"}, {"name": "Green"}, {"name": "Blue"}]


def quick_and_full(quick, full):
    return [quick, pytest.param(full, marks=pytest.mark.soak)]


class RandomClient:
    """Starts a game over HTTP and gives random legal answers for its players."""

    def __init__(self, server, game, seed=1, players=PEOPLE, **options):
        self.server, self.generator = server, Random(seed)
        self.tokens = server.new_game(game, players, seed, **options)

    def next_action(self):
        """A token, a prompt and a legal answer. None once the game is won."""
        if not (waiting := self.server.view()["waiting"]):
            return None
        token = self.tokens[self.generator.choice(waiting)["seat"]]
        prompts = self.server.view(token)["prompts"]
        prompt = self.generator.choice([prompt for prompt in prompts if prompt["required"]])
        return token, prompt, any_answer(prompt, self.generator)

    def play(self, actions=1):
        for _ in range(actions):
            reply = self.server.act(*self.next_action())
            assert reply.status == 200, reply.raw
        return self

    def views(self):
        return [without_scene(self.server.view(token)) for token in (None, KEY, *self.tokens)]


def without_scene(view):
    """A scene ends by the clock, and is never saved."""
    cues = [cue for cue in view["cues"] if cue["meaning"] != "suspense"]
    return view | {"show": None, "cues": cues, "extensions": view["extensions"] | {"scenes": None}}


def resource_usage(server):
    """Megabytes in memory now and at the most, threads and open files."""
    process = Path(f"/proc/{server.process.pid}")
    status = {name: int(n) for name, n in re.findall(r"(\w+):\s+(\d+)", (process / "status").read_text())}
    return {
        "memory": status["VmRSS"] / 1024,
        "peak": status["VmHWM"] / 1024,
        "threads": status["Threads"],
        "files": len(list((process / "fd").iterdir())),
    }
