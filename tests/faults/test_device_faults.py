"""A hub that sends noise, is unplugged or floods the server, and parts of the table that fail."""

import threading
from random import Random

import pytest

from companion.devices.events import Arrived, Rolled
from companion.devices.simulated.wire import Wire
from companion.table import Feature, runner
from companion.table.viewer import SPECTATOR
from tests.faults.random_client import GAMES, RandomClient, quick_and_full, resource_usage
from tests.support.served import KEY, eventually

RIG = """version = 1
[[device]]
name = "hub"
driver = "hub"
port = "{port}"
spaces = "all"
[pawns]
red = ["AA01"]
red-1 = ["AA02"]
"""
NOISE = bytes(byte for byte in range(256) if not chr(byte).isupper())


@pytest.fixture
def server_with_hub(fork, tmp_path):
    wire = Wire(tmp_path / "hub")
    (tmp_path / "rig.toml").write_text(RIG.format(port=wire.port))
    server = fork("--rig", tmp_path / "rig.toml")
    eventually(lambda: not server.view()["down"])
    yield server, wire
    wire.unplug()


def wait_until_handled(server, wire, space):
    """Returns once everything that was sent before has been dealt with."""
    for word in ("TAG", "GONE"):
        wire.say(f"{word} {space} AA01", f"{word} {space} AA02")
        eventually(lambda word=word: (space in server.view()["sensed"].values()) == (word == "TAG"))


def a_space(server):
    return server.get("/api/board").json["spaces"][-1]["id"]


@pytest.mark.parametrize("rounds", quick_and_full(1, 10))
def test_noise_and_a_cable_pulled_in_mid_line_make_no_move_and_the_next_throw_counts_once(
    server_with_hub, rounds
):
    (server, wire), generator = server_with_hub, Random(1)
    for game in GAMES * rounds:
        client = RandomClient(server, game)
        dice = len(client.next_action()[1]["dice"])
        version = server.view()["version"]
        wire.write(bytes(generator.choices(NOISE, k=20_000)) + b"\n")
        wait_until_handled(server, wire, a_space(server))
        wire.write(b"PRESS ro")
        wire.unplug()
        eventually(lambda: server.view(KEY)["down"])
        wire.plug()
        eventually(lambda: not server.view()["down"])
        wire.write(b"ll\n")
        wait_until_handled(server, wire, a_space(server))
        assert server.view()["version"] == version
        wire.say("ROLL d1 2", *["ROLL d2 3"] * (dice - 1))
        wait_until_handled(server, wire, a_space(server))
        assert server.view()["version"] in (version + 1, version + 2 * (game == "missions"))


@pytest.mark.parametrize("tags", quick_and_full(4000, 100_000))
def test_a_flood_of_tags_takes_bounded_memory_and_play_goes_on_through_it(server_with_hub, tags):
    server, wire = server_with_hub
    for game in GAMES:
        client = RandomClient(server, game).play()
        spaces, before = (
            [space["id"] for space in server.get("/api/board").json["spaces"]],
            resource_usage(server),
        )
        for batch in range(0, tags, 1000):
            lines = (f"TAG {spaces[n % len(spaces)]} {n:010X}\n" for n in range(batch, batch + 1000))
            wire.write("".join(lines).encode(), timeout=300)
            if batch % (tags // 4) == 0:
                client.play()
        wait_until_handled(server, wire, spaces[-1])
        assert resource_usage(server)["memory"] - before["memory"] < 12


class Counting(Feature):
    name = "counting"

    def __init__(self):
        self.felt = []

    def on_device_event(self, event):
        self.felt.append(event)
        return event


def test_a_flood_while_the_table_is_busy_is_dropped_but_throws_are_kept_and_pawns_are_found_again(
    table, monkeypatch
):
    monkeypatch.setattr(runner, "MAX_BACKLOG", 50)
    table.start()
    busy, free = threading.Event(), threading.Event()
    counting = table.table.features.add(Counting())
    with table.threaded() as running:
        running.submit(lambda _: busy.set() or free.wait())
        busy.wait()
        for number in range(5000):
            table.arrives(Arrived("hub/s1", "s1", f"{number:X}"))
        table.rig.put("red", "s7")
        table.arrives(Rolled("die", ("3",)))
        free.set()
        eventually(lambda: b'"sensed":{"red":"s7"}' in table.table.snapshot.view(SPECTATOR))
    assert Rolled("die", ("3",)) in counting.felt
    assert len(counting.felt) < 200


def test_a_feature_that_fails_starves_no_other_and_refuses_no_saved_move(table, caplog):
    class Failing(Feature):
        name = "failing"

        def tick(self, now):
            raise KeyError("tick")

        def on_change(self, events):
            raise KeyError("changed")

    class TimingFeature(Feature):
        name = "timed"

        def tick(self, now):
            return now + 0.001

    table.start()
    table.table.features.add(Failing())
    table.table.features.add(TimingFeature())
    table.answer([3])
    assert table.view(0)["prompts"][0]["kind"] == "move"
    assert table.table.loop.tick() == table.now + 0.001
    assert len(caplog.records) == 2
