"""Boards that owners have traced."""

from copy import deepcopy

import pytest

from companion.content.library import faults_in
from companion.engine.selfplay import bot_players, play_out
from companion.games.trivia import GAME
from tests.games.trivia.scenario import make_kit, shipped_files


@pytest.fixture
def files():
    return deepcopy(shipped_files())


@pytest.fixture
def sheet(files):
    return files["board"]["sheets"][0]


def change(sheet, space, **fields):
    next(spot for spot in sheet["spaces"] if spot["id"] == space).update(fields)


def test_every_quadrant_has_all_five_categories_and_all_four_colours():
    stops = make_kit().track.stops
    for quadrant in GAME.colours:
        questions = [stop for stop in stops if stop.quadrant == quadrant and stop.kind == "question"]
        assert len({stop.category for stop in questions}) == 5
        assert len({stop.colour for stop in questions}) == 4


@pytest.mark.parametrize(
    ("space", "fields", "told"),
    [
        ("tng-07", {"kind": "borg"}, "The green quadrant has no wormhole"),
        ("command", {"kind": "borg"}, "no Star Fleet Command"),
        ("tos-01", {"traits": {"colour": "blue"}}, "2 blue Engage! spaces: tos-01, voy-01"),
    ],
)
def test_a_missing_or_doubled_space_is_named(files, sheet, space, fields, told):
    change(sheet, space, **fields)
    assert any(told in fault.text for fault in faults_in(GAME, files))


def test_a_quadrant_where_no_insignia_can_be_earned_is_named(files, sheet):
    for number in ("02", "04", "06", "09", "11"):
        change(sheet, f"voy-{number}", kind="borg", traits={})
    [fault] = faults_in(GAME, files)
    assert "blue quadrant has no blue question" in fault.text


def test_a_gap_or_a_fork_in_the_track_is_shown(files, sheet):
    sheet["links"][2]["a"] = "tos-01"
    assert {fault.spaces for fault in faults_in(GAME, files)} == {("tos-01",), ("tos-03",)}


def test_a_second_loop_is_shown(files, sheet):
    sheet["links"][1]["b"], sheet["links"][3]["b"] = "tos-05", "tos-03"
    [fault] = faults_in(GAME, files)
    assert fault.spaces == ("tos-03", "tos-04")


def test_a_traced_board_plays_with_any_ids_in_any_order_and_keeps_its_photo(files, sheet):
    names = {spot["id"]: f"s{number}" for number, spot in enumerate(sheet["spaces"])}
    sheet["spaces"] = [spot | {"id": names[spot["id"]]} for spot in reversed(sheet["spaces"])]
    sheet["links"] = [{"a": names[link["a"]], "b": names[link["b"]]} for link in sheet["links"]]
    sheet["photo"] = "0123456789abcdef.jpg"
    assert faults_in(GAME, files) == []
    kit = make_kit(files=files)
    assert play_out(GAME, kit, bot_players(GAME, 4), 1, checking=True).winner in range(4)
    assert [photo.name for photo in kit.board.photos] == [sheet["photo"]]
