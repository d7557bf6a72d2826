"""Memory, work done while nobody plays, and bytes sent and written."""

import select
import time
from contextlib import ExitStack

from tests.benchmarks.figures import Amount, Ratio
from tests.benchmarks.processes import (
    boardgame,
    companion,
    counted,
    cpu_and_wakings,
    players,
    random_actions,
    rig,
    time_moves,
)
from tests.benchmarks.screens import MOVES, open_stream

IDLE_SECONDS = 3
ACTIONS = 300


def memory(run):
    with (
        boardgame(run.folder / "peer") as (peer, port),
        rig(run.folder / "data") as (_, flags, environment),
        companion(run.folder / "data", *flags, env=environment) as served,
    ):
        # As the host's page does, which loads every game.
        assert served.get("/api/catalogue").status == 200
        game = {"game": "starfarers", "players": players("starfarers"), "key": served.key, "gzip": True}
        sides = [{"kind": "companion", "port": served.port} | game, {"kind": "boardgame", "port": port}]
        time_moves([side | {"listeners": 6} for side in sides], run.samples(MOVES))
        peaks = [counted(process, "status", "VmHWM") / 1024 for process in (served.process, peer)]
    return [Ratio("Peak memory: Starfarers, lights, six phones", *peaks, "MiB", "boardgame.io", most=0.75)]


def idle(run):
    with (
        rig(run.folder / "data") as (_, flags, environment),
        companion(run.folder / "data", *flags, env=environment) as served,
    ):
        token = served.new_game("starfarers", players("starfarers"))[0]
        with open_stream(served.port, f"Authorization: Bearer {token}\r\n"):
            still = _at_rest(served, "still", run.samples(IDLE_SECONDS))
            for action in random_actions(served, served.new_game("trivia"), 20):
                if action[1]["kind"] == "move":
                    break
                served.act(*action)
            return [*still, *_at_rest(served, "pulsing", run.samples(IDLE_SECONDS))]


def _at_rest(served, lights, seconds):
    moving = any(cue["rhythm"] != "steady" for cue in served.view()["cues"])
    assert moving == (lights == "pulsing")
    time.sleep(2)
    cpu, wakings = cpu_and_wakings(served.process)
    time.sleep(seconds)
    cpu_after, wakings_after = cpu_and_wakings(served.process)
    return [
        Amount(
            f"Waiting for a player, lights {lights}: CPU", (cpu_after - cpu) / seconds * 100, "% of a core"
        ),
        Amount(
            f"Waiting for a player, lights {lights}: wake-ups",
            (wakings_after - wakings) / seconds,
            "a second",
        ),
    ]


def bytes_an_action(run):
    return [figure for game in ("trivia", "missions", "starfarers") for figure in _bytes_in(game, run)]


def _bytes_in(game, run):
    with companion(run.folder / game) as served, ExitStack() as stack:
        tokens = served.new_game(game, players(game))
        seat = f"Authorization: Bearer {tokens[0]}\r\n"
        streams = [
            stack.enter_context(open_stream(served.port, f"{seat}Accept-Encoding: gzip\r\n")),
            stack.enter_context(open_stream(served.port, seat, path="/api/events")),
        ]
        for stream in streams:
            _drain(stream, 0.5)
        written, sent, actions = counted(served.process, "io", "write_bytes"), [0, 0], 0
        for action in random_actions(served, tokens, run.samples(ACTIONS)):
            assert served.act(*action).status == 200
            sent = [so_far + _drain(stream, 0.001) for so_far, stream in zip(sent, streams, strict=True)]
            actions += 1
        written = counted(served.process, "io", "write_bytes") - written
    return [
        Amount(f"{game.title()}: sent to a phone", sent[0] / actions, "bytes an action"),
        Amount(f"{game.title()}: whole views, without gzip", sent[1] / actions, "bytes an action"),
        Amount(f"{game.title()}: written to disk", written / actions, "bytes an action"),
    ]


def _drain(stream, quiet_seconds):
    """How many bytes came, once some had."""
    count = len(stream.recv(1 << 20))
    while select.select([stream], [], [], quiet_seconds)[0] and (more := stream.recv(1 << 20)):
        count += len(more)
    return count
