"""Running the two sides, and reading what Linux counts of them."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

from companion.devices.simulated.wire import Wire
from tests.benchmarks.peers import HERE, node_environment
from tests.support.served import Served, any_answer

LEDS = 400
SEATS = {"trivia": 4, "missions": 4, "starfarers": 6, "wheel": 4}
RIG = """version = 1
[[device]]
name = "hub"
driver = "hub"
port = "{port}"
spaces = "all"
[[device]]
name = "lights"
driver = "neopixel_spi"
count = {leds}
max_milliamps = 30000
"""


@contextmanager
def running(command, **settings):
    with subprocess.Popen([str(word) for word in command], **settings) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def rig(folder, frames=os.devnull):
    """A hub on a pty, and LEDs whose SPI bytes go to the file `frames`: the wire, flags and environment."""
    wire, path = Wire(), folder.with_suffix(".toml")
    path.write_text(RIG.format(port=wire.port, leds=LEDS))
    try:
        environment = {"PYTHONPATH": str(HERE / "stand_ins"), "SPI_FILE": str(frames)}
        yield wire, ("--rig", path), os.environ | environment
    finally:
        wire.unplug()


@contextmanager
def companion(folder, *flags, env=None):
    served = Served(folder, *flags, env=env)
    try:
        yield served
    finally:
        served.stop()
    assert not served.errors, served.errors


@contextmanager
def boardgame(folder):
    """Its process and its port."""
    command = ["node", HERE / "node" / "boardgame_server.cjs", folder]
    with running(command, env=node_environment(), stdout=subprocess.PIPE) as process:
        yield process, int(process.stdout.readline())


def time_moves(sides, moves):
    """For each side, the milliseconds from each move until its last listener had it."""
    command = ["node", HERE / "node" / "time_moves.cjs", json.dumps({"sides": sides, "moves": moves})]
    done = subprocess.run(command, env=node_environment(), stdout=subprocess.PIPE, timeout=900, check=True)
    return json.loads(done.stdout)


def time_request(request, *arguments):
    """Milliseconds."""
    began = time.perf_counter()
    reply = request(*arguments)
    assert reply.status < 300, reply.raw
    return (time.perf_counter() - began) * 1000


def time_new_game(served, game, options=None):
    body = {"game": game, "players": players(game), "options": options}
    return time_request(served.post, "/api/games", body, served.key)


def players(game):
    return [{"name": f"Seat {seat + 1}"} for seat in range(SEATS[game])]


def random_actions(served, tokens, most, seed=1):
    """Legal actions, each as a token, a prompt and an answer. Make each before asking for the next."""
    generator = Random(seed)
    for _ in range(most):
        waiting = served.view()["waiting"]
        if not waiting:
            return
        token = tokens[waiting[0]["seat"]]
        prompt = generator.choice(served.view(token)["prompts"])
        yield token, prompt, any_answer(prompt, generator)


def counted(process, file, name):
    lines = Path(f"/proc/{process.pid}/{file}").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))


def cpu_and_wakings(process):
    """Seconds on a core, and times put on one, summed over its threads."""
    threads = [path.read_text().split() for path in Path(f"/proc/{process.pid}/task").glob("*/schedstat")]
    return sum(int(thread[0]) for thread in threads) / 1e9, sum(int(thread[2]) for thread in threads)
