"""Pawns that are moved one after another, faster than their countdowns."""

import pytest

from companion.games import Catalogue
from companion.games.missions.state import galaxy_of
from companion.games.starfarers.rules import shipyard
from companion.games.starfarers.steps import Building
from companion.table.viewer import Viewer
from tests.support.tabletop import Tabletop


@pytest.fixture
def table(tmp_path):
    tabletop = Tabletop(tmp_path / "table", Catalogue())
    yield tabletop
    tabletop.close()


def stops(table, key, seat=0):
    prompt = next(prompt for prompt in table.view(seat)["prompts"] if prompt["key"] == key)
    return [option["id"] for option in prompt["options"]]


def set_out(table):
    for pawn, space in table.pawns.items():
        table.put(pawn, on=space)


@pytest.fixture
def flight(table):
    """Red has two ships to fly, and nothing left to explore."""
    table.start("starfarers", ("Red", "Blue", "Yellow"))
    for faces in ([6, 6], [1, 2], [1, 2]):
        table.answer(faces)
    with table.referee.changing():
        state = table.referee.running().play.state
        shipyard.place(state, 0, 2, "colony_ship", "g10")
        state.mover.unseen.clear()
        state.agenda = [Building()]
    set_out(table)
    table.answer(["blue", "yellow"])
    return table


def test_a_second_ship_put_on_its_stop_settles_the_first(flight):
    first, second = stops(flight, "fly-1")[0], stops(flight, "fly-2")[0]
    flight.put("red-1", on=first)
    flight.put("red-2", on=second)
    flight.wait(seconds=10)
    assert (flight.pawns["red-1"], flight.pawns["red-2"], flight.misplaced) == (first, second, {})


def test_a_second_ship_that_is_only_lifted_and_put_back_settles_nothing(flight):
    before = flight.pawns
    flight.put("red-1", on=stops(flight, "fly-1")[0])
    flight.lift("red-2")
    flight.put("red-2", on="g10")
    assert flight.pawns == before


def test_the_second_pawn_never_answers_a_prompt_that_opened_after_it_was_put_down(table):
    table.start("missions", ("Red", "Blue"), sectors="numbered")
    for faces in ([6, 5], [1, 2]):
        table.answer(faces)
    play = table.referee.running().play
    chart = galaxy_of(play)
    # Doubles can push Blue round a loop to a space that is also one step of impulse away.
    start, count, beside = next(
        (start, count, hop.to)
        for start in chart.labels
        for count in (4, 6, 8, 10, 12)
        for hop in chart.leaving(start, "")
        if hop.to in dict(list(chart.flights(start, "", count)[count]))
    )
    with table.referee.changing():
        play.state.captains[1].space = start
    set_out(table)
    table.answer([count // 2] * 2)
    table.put("red", on=stops(table, "warp")[-1])
    table.put("blue", on=beside)
    table.wait(seconds=10)
    assert beside in stops(table, "impulse", seat=1)
    assert table.misplaced == {"blue": start}


def test_ending_the_turn_during_a_countdown_keeps_the_move(flight):
    stop = stops(flight, "fly-1")[0]
    flight.put("red-1", on=stop)
    view = flight.view(0)
    done = next(prompt for prompt in view["prompts"] if prompt["key"] == "orders")
    flight.table.as_viewer(Viewer("seat", 0, view["me"]["id"])).answer(done["id"], done["options"][-1]["id"])
    assert flight.pawns["red-1"] == stop
