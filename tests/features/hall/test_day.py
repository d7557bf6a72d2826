"""Three real tables, Mosquitto and the real hall play a day with kills and outages."""

import csv
import os
import re
import shutil
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median

import pytest

from tests.support.forked_server import ForkedServer
from tests.support.served import KEY, any_answer, eventually

NAMES = [f"Player {letter}" for letter in "ABCDEFGHJKLM"]
FAULTS = ("table killed", "broker killed", "broker wiped", "broker frozen", "hall killed", "hall wiped")


class SimulatedHallDay:
    """A fault begins in the middle of a game, and is mended in the middle of the next."""

    def __init__(self, serve, mosquitto, serve_hall, seed, tables=3):
        self.generator, self.counts, self.removed = Random(seed), Counter(), set()
        self.broker = mosquitto(persistent=True)
        flags = ("--convention", "--poweroff", "false", "--mqtt", self.broker.url, "--name")
        self.tables = [serve(*flags, f"Table {number}", pace=60) for number in range(1, tables + 1)]
        for table in self.tables:
            choice = {"game": "goose", "seats": 2, "patience": 600, "minutes": 0}
            assert table.request("PUT", "/api/convention", choice, KEY).status == 200
        self.hall, self._start_hall = None, lambda: serve_hall("--mqtt", self.broker.url)
        self._mends = []

    def open_the_hall(self):
        self.hall = self._start_hall()

    def seat_two(self, table):
        names = self.generator.sample([name for name in NAMES if name not in self.removed], 2)
        self.ask(table, "reset", KEY)
        for name in names:
            self.ask(table, "line", table.screen, name=name)
        self.ask(table, "start", table.screen)
        return names

    def mend(self):
        while self._mends:
            self._mends.pop(0)()

    def play(self, table, fault=None, *, undo=False, remove=False):
        names = self.seat_two(table)
        self.move(table, self.generator.randrange(10))
        self.mend()
        if fault:
            self.begin(fault, table)
        self.move(table)
        self.counts["games"] += 1
        if undo:
            assert table.post("/api/undo", token=KEY).status == 200
            self.counts["wins undone"] += 1
            if self.generator.random() < 0.5:
                self.move(table)
        if remove:
            self.ask(table, "remove-name", KEY, name=names[0])
            self.removed.add(names[0])
        if fault == "table killed":
            # At once after the win too, before the broker can have heard of it.
            table.kill()
            table.start()

    def ask(self, table, path, token, **body):
        reply = table.post(f"/api/convention/{path}", body, token)
        assert reply.status == 200, reply.raw

    def move(self, table, most=10_000):
        for _ in range(most):
            view = table.view(table.screen)
            if view["winner"] is not None:
                return
            prompt = next(prompt for prompt in view["prompts"] if prompt["required"])
            assert table.act(table.screen, prompt, any_answer(prompt, self.generator)).status == 200
            self.counts["actions"] += 1

    def begin(self, fault, table):
        self.counts[fault] += 1
        part, what = fault.split()
        if part == "table":
            table.kill()
            table.start()
        elif what == "frozen":
            self.broker.freeze()
            self._mends.append(self.broker.thaw)
        else:
            victim = self.broker if part == "broker" else self.hall
            victim.kill()
            self._mends.append(victim.start)
            if fault == "hall wiped":
                shutil.rmtree(self.hall.folder)
            elif fault == "broker wiped":
                (self.broker.folder / "mosquitto.db").unlink(missing_ok=True)

    def own_results(self):
        """Added up from each table's own CSV."""
        totals = {}
        for table in self.tables:
            text = table.get("/api/convention/days/1.csv", KEY).raw.decode("utf-8-sig")
            for row in csv.DictReader(text.splitlines()):
                if row["outcome"] in ("won", "finished") and row["name"] in set(NAMES) - self.removed:
                    wins, points = totals.get(row["name"], (0, 0))
                    totals[row["name"]] = (wins + (row["outcome"] == "won"), points + int(row["points"]))
        return totals

    def check(self):
        self.mend()
        assert self.own_results()
        eventually(lambda: self.hall.leaders() == self.own_results())
        eventually(
            lambda: sum(c["stage"] != "offline" for c in self.hall.cards().values()) == len(self.tables)
        )
        self.counts["checks"] += 1


def test_a_short_day(serve, mosquitto, serve_hall):
    day = SimulatedHallDay(serve, mosquitto, serve_hall, seed=1)
    one, two, three = day.tables
    day.play(one)
    day.open_the_hall()
    day.play(two, "broker wiped")
    day.play(three, "hall killed", undo=True)
    day.play(one, "table killed", remove=True)
    day.check()

    hall, stranger = day.hall, day.broker.client("none")
    stranger.publish("tabletop/huge/results", b" " * 2**21, retain=False)
    stranger.publish("tabletop/junk/state", b"\xff", retain=False)
    eventually(lambda: "junk" in hall.cards())
    assert "huge" not in hall.cards()
    assert hall.get("/api/view", "wrong").status == 401
    for method, path in (
        ("GET", "/api/leaderboard"),
        ("DELETE", "/api/tables/Table-1"),
        ("POST", "/api/removed-names"),
        ("DELETE", "/api/removed-names"),
    ):
        assert hall.request(method, path, {"name": "Player A"}).status == 401
        assert hall.request(method, path, {}, KEY, {"Origin": "http://elsewhere.test"}).status == 403
    assert "default-src 'self'" in hall.get("/big").headers["content-security-policy"]
    assert hall.get("/static/games/none/panels.js").status == 404

    three.kill()
    eventually(lambda: hall.view(KEY)["host"]["problems"].get("Table-3", [{}])[0].get("kind") == "offline")
    assert hall.request("DELETE", "/api/tables/Table-3", token=KEY).status == 200
    eventually(lambda: not any("Table-3" in topic for topic in day.broker.retained()))
    day.broker.kill()
    eventually(lambda: not hall.view()["connected"])
    assert hall.stop() == 0


@pytest.mark.soak
def test_a_whole_day(serve, mosquitto, serve_hall):
    """150 games, which is what three tables finish in about ten hours."""
    day = SimulatedHallDay(serve, mosquitto, serve_hall, seed=2)
    generator = day.generator
    for number in range(1, 151):
        if number == 6:
            day.open_the_hall()
        fault = generator.choice(FAULTS) if day.hall and generator.random() < 0.4 else None
        day.play(generator.choice(day.tables), fault, undo=generator.random() < 0.1, remove=number % 40 == 0)
        if number % 10 == 0:
            day.check()
    print(dict(day.counts), f"{len(day.removed)} names removed", day.hall.leaders())
    assert all(day.counts[fault] for fault in FAULTS)


def cpu_seconds(process):
    ticks = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


@pytest.mark.soak
def test_fifty_tables(mosquitto, serve_hall, tmp_path):
    """Each is a real server with no devices. They move in turn, so all fifty are in mid-game together."""
    (rig := tmp_path / "rig.toml").write_text("version = 1\n")
    with ExitStack() as running:

        def fork(*flags, **settings):
            server = ForkedServer(tmp_path / flags[-1], "--rig", rig, *flags, **settings)
            running.callback(server.stop)
            return server

        day = SimulatedHallDay(fork, mosquitto, serve_hall, seed=3, tables=50)
        day.open_the_hall()
        hall, playing, delays = day.hall, list(day.tables), []
        eventually(lambda: len(hall.cards()) == 50)
        for table in playing:
            day.seat_two(table)
        began, cpu = time.monotonic(), cpu_seconds(hall.process)
        while playing:
            for table in list(playing):
                day.move(table, 1)
                if table.view()["winner"] is not None:
                    playing.remove(table)
                    won = time.monotonic()
                    eventually(lambda: hall.view()["games"] == 50 - len(playing))
                    delays.append(time.monotonic() - won)
        seconds, cpu = time.monotonic() - began, cpu_seconds(hall.process) - cpu
        day.check()
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{hall.process.pid}/status").read_text())[1]
        print(f"{day.counts['actions']} actions in {seconds:.0f} s. The hall took {cpu:.1f} s of CPU,")
        print(f"and {int(peak) / 1024:.0f} MiB. Its view is {len(hall.get('/api/view').raw):,} bytes.")
        print(f"A win reached it in {median(delays):.2f} s at the median, and {max(delays):.2f} s at most.")
        day.begin("hall wiped", None)
        day.begin("broker wiped", None)
        day.mend()
        began = time.monotonic()
        eventually(lambda: hall.view()["games"] == 50)
        print(f"With the broker and the hall wiped, all was back in {time.monotonic() - began:.1f} s.")
        day.check()
