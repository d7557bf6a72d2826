"""From an action being sent until the last screen has it."""

import os
import selectors
import socket
import threading
import time
from contextlib import ExitStack, closing, contextmanager

from tests.benchmarks.figures import Amount, Ratio, percentile
from tests.benchmarks.processes import boardgame, companion, players, rig, time_moves
from tests.support.mosquitto import Mosquitto
from tests.support.served import eventually

MOVES = 500
MOVES_WITH_A_CROWD = 300
SPECTATORS = 200
AS_PAGES_ASK = "/api/events?only=changes"
# By the number of screens and the percentile. The others are 1.
TARGETS = {(6, 50): 0.9}


def to_the_last_screen(run):
    figures, syncs = [], []
    for listeners in (6, 50):
        folder = run.folder / str(listeners)
        folder.mkdir()
        with ExitStack() as stack:
            _, port = stack.enter_context(boardgame(folder / "peer"))
            sides = {
                "peer": {"kind": "boardgame", "port": port, "listeners": listeners},
                "trivia": side(stack, folder / "trivia", "trivia", listeners),
                "Starfarers": side(stack, folder / "starfarers", "starfarers", listeners),
            }
            if listeners == 6:
                sides["Starfarers with gzip"] = side(stack, folder / "gzip", "starfarers", 6) | {"gzip": True}
            else:
                for name, game in (("trivia", "trivia"), ("Starfarers", "starfarers")):
                    whole = side(stack, folder / f"whole-{game}", game, listeners) | {"whole": True}
                    sides[f"{name} as whole views"] = whole
            times = dict(zip(sides, time_moves([*sides.values()], run.samples(MOVES)), strict=True))
        syncs += (synced := disk_syncs(folder, run.samples(MOVES) // 2))
        peer = times.pop("peer")
        figures += [
            Ratio(
                f"Action to the last of {listeners} screens, {game}, p{percent}",
                percentile(ours, percent),
                percentile(peer, percent) + percentile(synced, percent),
                "ms",
                "boardgame.io plus a sync",
                # boardgame.io compresses nothing, and on loopback gzip can only cost time.
                most=None if sides[game].get("gzip") else TARGETS.get((listeners, percent), 1),
            )
            for game, ours in times.items()
            for percent in (50, 99)
        ]
    return [*figures, *(Amount(f"One disk sync, p{p}", percentile(syncs, p), "ms") for p in (50, 99))]


def with_a_crowd(run):
    with ExitStack() as stack:
        sides = [side(stack, run.folder / name, "starfarers", 6) for name in ("alone", "watched")]
        stack.enter_context(crowd(sides[1]["port"]))
        alone, watched = time_moves(sides, run.samples(MOVES_WITH_A_CROWD))
    measure = f"Action to six seats, with {SPECTATORS} spectators and a stalled phone"
    return [
        Ratio(f"{measure}, p{p}", percentile(watched, p), percentile(alone, p), "ms", "no spectators", most=3)
        for p in (50, 99)
    ]


def side(stack, folder, game, listeners):
    """A companion with a hub, lights and a broker, for `time_moves`."""
    _, flags, environment = stack.enter_context(rig(folder))
    broker = stack.enter_context(closing(Mosquitto(folder.with_suffix(".broker"))))
    served = stack.enter_context(companion(folder, *flags, "--mqtt", broker.url, env=environment))
    eventually(lambda: served.get("/api/broker", served.key).json["connected"])
    where = {"kind": "companion", "port": served.port, "key": served.key}
    return where | {"game": game, "players": players(game), "listeners": listeners}


def disk_syncs(folder, count):
    """Milliseconds to append one page to a file and sync it, as far apart as the moves are."""
    times = []
    with (folder / "synced").open("wb", buffering=0) as file:
        for _ in range(count):
            began = time.perf_counter()
            file.write(os.urandom(4096))
            os.fdatasync(file.fileno())
            times.append((time.perf_counter() - began) * 1000)
            time.sleep(0.01)
    return times


def open_stream(port, headers="", buffer=None, path=AS_PAGES_ASK):
    """Streams are compressed only for those who do not call the table 127.0.0.1."""
    stream = socket.socket()
    if buffer:
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    stream.settimeout(60)
    stream.connect(("127.0.0.1", port))
    stream.sendall(f"GET {path} HTTP/1.1\r\nHost: table.local\r\n{headers}\r\n".encode())
    return stream


@contextmanager
def crowd(port):
    """Spectators who read all that they are sent, as browsers ask for it, and one who reads nothing."""
    leaving, hung_up = threading.Event(), []
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        stack.enter_context(open_stream(port, buffer=2048))
        for _ in range(SPECTATORS):
            stream = stack.enter_context(open_stream(port, "Accept-Encoding: gzip\r\n"))
            assert stream.recv(12) == b"HTTP/1.1 200"
            selector.register(stream, selectors.EVENT_READ)

        def watch():
            while not leaving.wait(0.02):
                hung_up.extend(key for key, _ in selector.select(0) if not key.fileobj.recv(1 << 20))

        watching = threading.Thread(target=watch)
        watching.start()
        try:
            yield
        finally:
            leaving.set()
            watching.join()
    assert not hung_up, "The server dropped spectators."
