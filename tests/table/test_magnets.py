import pytest

from companion.devices.events import Arrived, Left


def on(space, fresh=True):
    return Arrived(f"hub/{space}", space, None, fresh)


def off(space):
    return Left(f"hub/{space}", space, None)


@pytest.fixture
def race(table):
    table.start()
    table.report(on("s0"))
    return table


def move(race, count, *events):
    race.roll(count)
    race.report(*events)
    race.wait(4)


def test_pawns_that_belong_under_a_magnet_are_taken_to_be_there(race):
    assert race.view()["sensed"] == {"red": "s0", "green": "s0"}


def test_the_mover_leaves_a_shared_space_unheard(race):
    move(race, 3, on("s3"))
    assert race.pawns == race.view()["sensed"] == {"red": "s3", "green": "s0"}


def test_a_lifted_pawn_is_the_one_that_arrives(race):
    move(race, 2, on("s2"))
    move(race, 3, off("s0"), on("s1"), off("s1"), on("s3"))
    assert race.pawns == {"red": "s2", "green": "s3"}


def test_joining_another_pawn_makes_no_signal_so_the_screen_confirms_it(race):
    move(race, 2, on("s2"))
    move(race, 2, off("s0"))
    assert race.pawns["green"] == "s0"
    race.answer("s2")
    race.wait(10)
    assert (race.view()["sensed"], race.misplaced) == ({"red": "s2", "green": "s2"}, {})


def test_a_bumped_pawn_is_guided_back(race):
    move(race, 2, on("s2"))
    race.report(off("s2"), on("s9"))
    assert race.misplaced == {"red": "s2"}


def test_the_table_asks_when_it_cannot_know_and_a_tap_settles_it(race):
    move(race, 2, on("s2"))
    race.report(off("s2"), off("s0"), on("s9"))
    assert race.view()["which"] == {"space": "s9", "pawns": ["red", "green"]}
    race.tap("green")
    assert (race.view()["which"], race.misplaced) == (None, {"green": "s0"})


def test_a_restated_magnet_invents_no_move(table):
    table.start()
    move(table, 3, on("s0", fresh=False), on("s3", fresh=False))
    assert table.pawns == {"red": "s0", "green": "s0"}


def only_sense(table, monkeypatch, *spaces):
    monkeypatch.setattr(table.table.loop.sensors.sightings, "_senses", lambda space: space in spaces)


def test_leaving_company_for_a_space_with_no_sensor_is_not_misplaced(race, monkeypatch):
    only_sense(race, monkeypatch, "s0")
    move(race, 2)
    race.answer("s2")
    assert (race.view()["sensed"], race.misplaced) == ({"green": "s0"}, {})


def test_a_pawn_lifted_to_go_out_of_sight_is_not_taken_for_the_next_magnet(table, monkeypatch):
    table.start()
    only_sense(table, monkeypatch, "s1", "s3")
    move(table, 1, on("s1"))
    move(table, 2)
    table.answer("s2")
    move(table, 4)
    table.answer("s5")
    table.report(off("s1"))
    move(table, 1, on("s3"))
    assert (table.pawns, table.misplaced) == ({"red": "s5", "green": "s3"}, {})
