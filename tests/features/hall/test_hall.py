"""Convention tables and a hall, on clocks that jump. The test carries each message, or loses it."""

import json
import shutil
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import to_builtins

from companion.devices.events import Health
from companion.errors import ConflictError, UserError
from companion.features.broker import problems
from companion.features.broker.messages import Credit, Problem, PublishedSeat, TableResults, TableState
from companion.features.broker.outbox import Outbox
from companion.features.broker.publisher import Publisher
from companion.features.convention.feature import ConventionMode
from companion.features.feed.feature import EventFeed
from companion.features.hall import tables as limits
from companion.features.hall.hall import Hall
from companion.pi.machine import Machine
from tests.features.convention.convention_table import HOST, SCREEN, ConventionTable
from tests.support.served import eventually


class HallTable(ConventionTable):
    def open(self):
        super().open()
        self.table.features.add(EventFeed(self.table))
        self.rename(self.folder.name)

    def rename(self, name):
        identity = TableState(self.folder.name, name, "http://table.test")
        self.publisher = Publisher(self.table, Machine(self.folder), identity, Outbox())

    def play(self, *names):
        self.play_out(*self.start_with(*names))

    def move_on(self):
        self.post("reset", HOST)

    @property
    def leaders(self):
        return {row["name"]: (row["wins"], row["points"]) for row in self.shown["leaders"]}


class Venue:
    def __init__(self, folder):
        self.folder, self.tables, self.retained, self.events, self.now = folder, [], {}, [], 0.0
        self.start_hall()

    def start_hall(self, folder="hall"):
        self.hall = Hall(self.folder / folder, "key", "mqtt://broker.test", lambda: self.now)
        for topic, payload in self.retained.items():
            self.hall.on_message(topic, payload, True)

    def add(self, name):
        self.tables.append(table := HallTable(self.folder / name))
        table.wall_offset += 0.001 * len(self.tables)
        table.configure(seats=2)
        return table

    def deliver(self):
        for table in self.tables:
            table.publisher.publish_changes(table.now)
            for topic, payload, retain in iter(table.publisher.outbox.take, None):
                self.hall.on_message(topic, payload, False)
                if retain:
                    self.retained[topic] = payload
                else:
                    self.events.append(json.loads(payload))

    def send(self, topic, payload):
        raw = payload if isinstance(payload, bytes) else json.dumps(to_builtins(payload)).encode()
        self.hall.on_message(f"tabletop/{topic}", raw, False)

    def view(self, token="key"):
        self.deliver()
        self.hall.refresh()
        return json.loads(self.hall.snapshot.view(self.hall.snapshot.viewer(token)))

    @property
    def leaders(self):
        return {row["name"]: (row["wins"], row["points"]) for row in self.view()["leaders"]}

    def card(self, name):
        return next(card for card in self.view()["tables"] if card["name"] == name)

    def problems(self, name):
        return [problem["kind"] for problem in self.view()["host"]["problems"].get(name, [])]


@pytest.fixture
def venue(tmp_path):
    opened = Venue(tmp_path)
    yield opened
    for table in opened.tables:
        table.close()


def test_one_name_at_two_tables_is_one_line(venue):
    north, south = venue.add("north"), venue.add("south")
    north.play("Ann", "Bo")
    south.play("ANN", "Cy")
    ann = tuple(map(sum, zip(north.leaders["Ann"], south.leaders["ANN"], strict=True)))
    assert venue.leaders == {"Ann": ann, "Bo": north.leaders["Bo"], "Cy": south.leaders["Cy"]}
    assert venue.view()["games"] == 2


def test_each_table_has_a_guest_1_of_its_own(venue):
    for table in (venue.add("north"), venue.add("south")):
        table.post("line", SCREEN)
        table.post("start", SCREEN)
        table.play_out(SCREEN)
    assert venue.leaders.keys() == {"Guest 1, north", "Guest 1, south"}


def test_somebody_whom_a_bot_played_for_is_not_credited(venue):
    table = venue.add("north")
    _, bo = table.start_with("Ann", "Bo")
    table.play_out(bo)
    assert venue.leaders == table.leaders
    assert venue.leaders.keys() == {"Bo"}


def test_an_undone_win_goes_and_an_old_retained_message_does_not_bring_it_back(venue):
    table = venue.add("north")
    tokens = table.start_with("Ann", "Bo")
    table.play_out(*tokens)
    assert len(venue.leaders) == 2
    old = venue.retained["tabletop/north/results"]
    table.post("/api/undo", HOST)
    assert venue.leaders == {}
    venue.retained["tabletop/north/results"] = old
    venue.start_hall()
    assert venue.leaders == {}
    table.play_out(*tokens)
    assert (venue.leaders, venue.view()["games"]) == (table.leaders, 1)


def test_results_outlast_any_one_of_the_three_and_the_hall_alone_keeps_them_too(venue):
    table = venue.add("north")
    table.play("Ann", "Bo")
    wanted = table.leaders
    table.restart()
    assert venue.leaders == wanted
    table.restart()
    assert venue.leaders == wanted
    venue.tables.pop().close()
    venue.start_hall("empty")
    assert venue.leaders == wanted
    venue.retained.clear()
    venue.start_hall()
    assert venue.leaders == wanted
    assert venue.problems("north") == ["offline"]


def test_a_renamed_table_counts_once_and_results_stay_when_convention_mode_is_turned_off(venue):
    table = venue.add("north")
    table.play("Ann", "Bo")
    wanted = venue.leaders
    table.table.features.remove(ConventionMode)
    table.rename("east")
    assert (venue.leaders, len(venue.view()["tables"])) == (wanted, 2)
    venue.send("north/results", b"")
    assert venue.leaders == wanted
    assert venue.view()["host"]["uncounted"] == ["east"]


def test_a_new_day_at_a_table_takes_its_results_off(venue):
    table = venue.add("north")
    table.play("Ann", "Bo")
    assert venue.leaders
    table.post("new-day", HOST)
    assert venue.leaders == {}


def test_a_name_removed_at_one_table_goes_from_its_messages_and_from_the_whole_hall(venue):
    north, south = venue.add("north"), venue.add("south")
    north.play("Rude", "Bo")
    south.play("rude", "Cy")
    assert "Rude" in venue.leaders
    north.post("remove-name", HOST, name="Rude")
    assert "rude" not in json.dumps(venue.view()).lower()
    assert not any(b"Rude" in payload for payload in venue.retained.values())
    assert b"Rude" not in (venue.folder / "hall/hall.json").read_bytes()
    north.move_on()
    north.play("Di", "Ed")
    venue.deliver()
    venue.start_hall("empty")
    assert venue.leaders.keys() == {"Bo", "Cy", "Di", "Ed"}


def test_the_halls_host_can_remove_a_name_and_forget_a_table_that_is_off(venue):
    venue.add("north").play("Rude", "Bo")
    venue.hall.remove_name("RUDE")
    assert "Rude" not in json.dumps(venue.view())
    venue.start_hall()
    assert venue.leaders.keys() == {"Bo"}
    venue.hall.restore_names()
    assert venue.leaders.keys() == {"Rude", "Bo"}
    with pytest.raises(ConflictError, match="online"):
        venue.hall.forget_table("north")
    venue.send("north/status", b"offline")
    venue.hall.forget_table("north")
    assert (venue.leaders, venue.view()["tables"]) == ({}, [])
    cleared = {message.topic for message in iter(venue.hall.outbox.take, None) if not message.payload}
    assert cleared == venue.retained.keys()


def test_free_seats_and_the_shortest_wait(venue):
    north, south = venue.add("north"), venue.add("south")
    assert [venue.card("north")[key] for key in ("stage", "free", "wait", "seats")] == ["attract", 2, 0, []]
    north.start_with("Ann")
    assert (venue.card("north")["free"], venue.view()["best"]) == (1, "south")
    south.start_with("Cy", "Di")
    assert (venue.card("south")["wait"], venue.view()["best"]) == (12, "north")
    for name in ("Ed", "Flo"):
        north.join(name)
    assert [venue.card("north")[key] for key in ("free", "waiting", "wait")] == [0, 2, 24]
    assert venue.view()["best"] == "south"
    south.post("/api/pause", HOST, paused=True)
    assert (venue.card("south")["stage"], venue.view()["best"]) == ("paused", "north")


def test_the_events_of_a_demonstration_are_marked(venue):
    table = venue.add("north")
    table.wait(10)
    venue.deliver()
    assert {event.get("demo") for event in venue.events} == {True}
    table.play("Ann")
    venue.deliver()
    assert "demo" not in venue.events[-1]


def test_the_host_alone_is_told_which_table_needs_help(venue, monkeypatch):
    table = venue.add("north")
    table.table.features.remove(ConventionMode)
    table.start()
    assert venue.problems("north") == []
    table.wait(problems.STUCK_SECONDS)
    assert venue.problems("north") == ["stuck"]
    assert venue.view(None)["host"] is None
    table.table.game.pause(True)
    assert venue.problems("north") == ["paused"]
    table.table.game.pause(False)

    with monkeypatch.context() as patch:
        patch.setattr(table.rig, "health", lambda: [Health("pad", False, "/dev/ttyUSB0 is gone")])
        assert venue.problems("north") == []
        table.wait(problems.DEVICE_GRACE_SECONDS)
        assert "Not working: pad." in venue.view()["host"]["problems"]["north"][0]["text"]
        assert b"ttyUSB0" not in venue.retained["tabletop/north/state"]

    table.store._database.execute("PRAGMA query_only = ON")
    assert table.post("/api/pause", HOST, paused=True).status_code == 503
    assert venue.problems("north") == ["save"]
    table.store._database.execute("PRAGMA query_only = OFF")
    table.answer(None)
    assert venue.problems("north") == []

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    table.wait(60)
    eventually(lambda: venue.problems("north") == ["disk"])
    venue.now += limits.SILENT_SECONDS
    assert (venue.problems("north"), venue.card("north")["stage"]) == (["silent"], "offline")


def test_two_tables_with_one_name_are_noticed_and_a_replaced_one_is_not(venue):
    venue.send("pi/status", b"online")
    for table_id, wanted in (("one", []), ("two", []), ("one", ["name"])):
        venue.send("pi/state", TableState(table_id, "pi"))
        assert venue.problems("pi") == wanted


def test_text_from_the_broker_is_made_plain_and_a_link_must_be_an_address(venue):
    venue.send("x/status", b"online")
    seats = [PublishedSeat("\u202e" + "n" * 500, "url(//elsewhere.test)")]
    venue.send("x/state", TableState("id", "a\x00\nb", "javascript:alert(1)", seats=seats, turn=9, stage="?"))
    card = venue.card("x")
    assert [card[key] for key in ("label", "address", "turn", "stage")] == ["a b", "", None, "idle"]
    assert (card["seats"][0]["name"], card["seats"][0]["colour"]) == ("n" * 39, "white")


def test_a_message_that_cannot_be_read_changes_nothing_and_is_reported(venue):
    generator, kinds = Random(1), Counter()
    state = TableState("id", "x", seats=[PublishedSeat("Ann", "red")], turn=0, problems=[Problem("a", "b")])
    good = {"state": state, "results": TableResults("id", 1, 1, [Credit("game", "Ann", True, 3)])}
    venue.send("x/status", b"online")
    for leaf, message in good.items():
        venue.send(f"x/{leaf}", message)
    before = venue.view(None)
    for junk in (
        b"\xff",
        b"[" * 20_000,
        b'{"x":' + b"[" * 20_000,
        b"null",
        b'{"id": 1}',
        b" " * 2**21 + b"{}",
    ):
        for topic in ("x/state", "x/results", "x/other", "x", "../state", "a b/state", "x/state/more"):
            venue.send(topic, junk)
    assert venue.view(None) == before
    assert venue.problems("x") == ["a", "unreadable"]
    odd = [None, True, -1, 10**30, 1e308, "", "\ud800", "x" * 5000, [], [[]], {}, [{}]]
    for _ in range(300):
        leaf = generator.choice(list(good))
        message = to_builtins(good[leaf])
        part = generator.choice([message, (message.get("seats") or message["credits"])[0]])
        part[generator.choice(list(part))] = generator.choice(odd)
        venue.send(f"x/{leaf}", json.dumps(message).encode())
        kinds[len(venue.hall.snapshot.for_the_host) < 2000, len(venue.view()["tables"])] += 1
    assert kinds == {(True, 1): 300}


def test_the_hall_holds_only_so_many_tables_and_results(venue, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    for number in range(limits.MAX_TABLES + 20):
        venue.send(f"t{number}/results", TableResults("id", 1, 1, [Credit(f"g{number}", "Ann", True, 1)]))
    view = venue.view()
    assert [card["name"] for card in view["tables"]] == [f"t{n}" for n in range(limits.MAX_TABLES)]
    assert venue.leaders == {"Ann": (3, 3)}
    assert "room" in venue.problems("t3")
    assert "at most" in view["host"]["trouble"][0]


def test_a_damaged_or_unwritable_file_does_not_stop_the_hall_but_a_newer_one_does(venue):
    venue.add("north").play("Ann", "Bo")
    wanted, file = venue.leaders, venue.folder / "hall/hall.json"
    file.write_bytes(file.read_bytes()[:40])
    venue.start_hall()
    file.unlink()
    file.mkdir()
    assert venue.leaders == wanted
    assert "cannot keep" in venue.view()["host"]["trouble"][0]
    file.rmdir()
    assert venue.view()["host"]["trouble"] == []
    file.write_text('{"version": 2, "tables": 5}')
    with pytest.raises(UserError, match="newer"):
        venue.start_hall()
