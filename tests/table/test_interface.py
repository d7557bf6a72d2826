"""The table's one public surface: its thread, its hooks, and its log of named events."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import companion
from companion.engine.colours import COLOURS
from companion.errors import ForbiddenError
from companion.store.database import FILE_NAME
from companion.table import Entrant, Feature, LightCue, Policy, Viewer, cue
from docs.examples.race import Race
from tests.support.tabletop import Tabletop

HOOKS = ["on_device_event", "on_game_switched", "on_change", "tick", "admit", "assign_seat"]
HOOKS += ["validate_answer", "policy", "cues", "view", "on_stop"]


class Steady(Feature):
    name = "steady"

    def view(self):
        return "still here"

    def cues(self):
        return [cue("call", ["s9"])]


def seated(table, seat):
    return table.table.as_viewer(Viewer("seat", seat, table.view(seat)["me"]["id"]))


def uses_of(part):
    """A way to use each public method and property. The thread is checked before the arguments are."""
    for name, member in vars(type(part)).items():
        if not name.startswith("_"):
            yield name, partial(member.fget if isinstance(member, property) else member, part)


def test_the_table_and_every_part_of_it_refuse_another_thread(table):
    table.start()
    whole = table.table
    public = {name: part for name, part in vars(whole).items() if not name.startswith("_")}
    parts = [part for name, part in public.items() if name not in {"library", "clock", "data_folder"}]
    allowed = set()
    with ThreadPoolExecutor(1) as pool:
        for part in [whole, whole.as_viewer(Viewer("screen")), *parts]:
            for name, use in uses_of(part):
                if "Use Runner.call" not in str(pool.submit(use).exception()):
                    allowed.add(f"{type(part).__name__}.{name}")
    assert allowed == {"Table.snapshot", "Table.hardware", "Table.subscribe", "Table.find_feature"}


def test_nothing_outside_the_table_reaches_into_its_loop():
    """The import contracts cannot see an attribute."""
    package = Path(companion.__file__).parent
    users = [path for path in package.rglob("*.py") if re.search(r"table\.loop\b", path.read_text())]
    assert {path.parent for path in users} == {package / "table"}


def test_a_part_that_was_kept_refuses_its_first_thread_once_a_runner_has_the_table(table):
    seats = table.table.seats
    with table.threaded() as runner:
        with pytest.raises(RuntimeError, match=r"Seats\.admit was used from another thread"):
            seats.admit("Ada")
        assert runner.call(lambda _: seats.admit("Ada")).name == "Ada"


@pytest.mark.parametrize("hook", HOOKS)
def test_a_hook_that_raises_stops_neither_play_nor_the_screens_nor_a_later_feature(table, hook, caplog):
    def fail(*_):
        raise KeyError(hook)

    table.table.features.add(type("Faulty", (Feature,), {"name": "faulty", hook: fail})())
    table.table.features.add(Steady())
    table.start(players=["Red", Entrant("Green", bot=True)])
    table.roll(3)
    seated(table, 0).answer(table.view(0)["prompts"][0]["id"], "s2")
    guest = table.table.joining.join(table.table.seats.join_code, "Guest", "10.0.0.1", "guest-token")
    table.table.joining.take_seat(guest.id, 1)
    table.table.loop.stop()
    view = table.view()
    assert (view["pawns"]["red"], view["seats"][1]["name"]) == ("s2", "Guest")
    assert (view["extensions"], table.lit("call")) == ({"steady": "still here"}, {"s9"})
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]


@pytest.mark.parametrize(
    ("hook", "result"),
    [("policy", None), ("policy", object()), ("policy", Policy(quick_label=object())), ("tick", "soon")],
)
def test_a_hook_that_returns_the_wrong_thing_is_passed_over(table, hook, result):
    table.table.features.add(type("Faulty", (Feature,), {"name": "faulty", hook: lambda *_: result})())
    table.start(players=[Entrant("Red", bot=True), "Green"])
    table.wait(5)
    assert (table.view()["turn"], table.view()["policy"]["rematch"]) == (1, True)


def test_a_feature_with_no_name_is_refused(table):
    with pytest.raises(TypeError, match="Nameless needs a `name`"):
        table.table.features.add(type("Nameless", (Feature,), {})())


def test_a_job_that_waits_for_another_fails_and_does_not_hang_the_table(table):
    with table.threaded() as runner:
        with pytest.raises(RuntimeError, match="would wait for its own thread"):
            runner.submit(lambda _: runner.call(lambda own: own.version)).result(timeout=30)
        assert runner.call(lambda own: own.session) is None


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.game.pause(True),
        lambda table: table.game.clear(),
        lambda table: table.game.call_time(),
        lambda table: table.seats.admit("Ada"),
    ],
)
def test_the_game_cannot_be_changed_where_a_feature_could_still_roll_the_change_back(table, change):
    table.start()
    before = table.view()
    with pytest.raises(RuntimeError, match=r"Notes\.transaction"), table.table.notes.transaction():
        change(table.table)
    assert table.view() == before


def test_a_feature_cannot_write_over_any_note_of_the_tables_own(table):
    own = table.table
    own.saved_games.hold_cleared()
    own.game.start("race", [Entrant("Red"), Entrant("Green")], keep=False)
    own.game.clear()
    own.lights.set_brightness(50)
    own.flags.add("q1", "Why?")
    with closing(sqlite3.connect(table.folder / FILE_NAME)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM notes")]
    assert len(names) >= 7
    for name in names:
        with pytest.raises(ValueError, match="the table's own"):
            own.notes.set(name, 0)


def test_a_view_that_cannot_be_encoded_is_left_out(table):
    table.table.features.add(type("Faulty", (Feature,), {"name": "faulty", "view": lambda _: object()})())
    table.start()
    assert (table.view()["game"], table.view()["extensions"]) == ("race", {})


@pytest.mark.parametrize(
    "faulty", [None, LightCue("glow", "#ffffff", "steady", ("s1",)), cue("call", [object()])]
)
def test_a_cue_that_cannot_be_shown_is_left_out(table, faulty):
    table.table.features.add(type("Faulty", (Feature,), {"name": "faulty", "cues": lambda _: [faulty]})())
    table.table.features.add(Steady())
    table.start()
    assert (table.view()["game"], table.lit("call")) == ("race", {"s9"})


def test_nobody_else_answers_for_a_seat_past_the_tenth(tmp_path):
    class Crowded(Race):
        __module__ = Race.__module__
        seats = range(2, 13)
        colours = {f"c{number}": "Pawn" for number in range(12)}

    table = Tabletop(tmp_path, {"race": Crowded()})
    with pytest.MonkeyPatch.context() as patch:
        for colour in Crowded.colours:
            patch.setitem(COLOURS, colour, "#ffffff")
        table.start(players=[f"Player {number}" for number in range(12)])
        with table.referee.changing():
            table.table.running().play.state.turn = 10
        (prompt,) = table.view(10)["prompts"]
        for seat in (0, 1, 11):
            with pytest.raises(ForbiddenError):
                seated(table, seat).answer(prompt["id"], [3])
        seated(table, 10).answer(prompt["id"], [3])
    table.close()


def test_a_log_line_has_a_kind_and_facts_and_a_plain_sentence_is_a_note(table):
    table.start("trivia")
    table.roll(6)
    line = table.view()["log"][-1]
    assert (line["kind"], line["facts"]["seat"], line["facts"]["total"]) == ("dice.rolled", 0, 6)
    assert line["text"].startswith("Red rolls 6")
    table.start()
    table.roll(2)
    line = table.view()["log"][-1]
    assert (line["kind"], line["facts"], line["text"]) == ("note", {}, "Red rolls 2.")


@pytest.mark.parametrize("game", ["trivia", "race"])
def test_a_name_that_the_host_removes_stays_gone_after_an_undo_and_a_restart(table, game):
    def everything_shown():
        return str([table.view(), table.view(1), table.table.as_viewer(Viewer("host")).log()])

    table.start(game, players=["Rudeword", "Green"])
    table.roll(6)
    assert "Rudeword" in everything_shown()
    table.table.seats.remove_name("rudeword")
    assert "Rudeword" not in everything_shown()
    table.table.game.undo()
    assert "Rudeword" not in everything_shown()
    table.restart()
    assert "Rudeword" not in everything_shown()
