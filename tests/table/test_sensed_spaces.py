import pytest

from companion.devices.events import Forgotten
from companion.table import Entrant


@pytest.fixture
def race(table):
    table.start()
    table.put("red", on="s0")
    table.put("green", on="s0")
    return table


@pytest.fixture
def trivia(table):
    table.start("trivia")
    table.roll(6)
    table.roll(1)
    table.put("red", on="tos-01")
    return table


def test_a_throw_lights_the_path_and_the_card_waits_for_the_pawn(trivia):
    trivia.roll(3)
    trivia.wait(10)
    assert trivia.lit("path") == {"tos-02", "tos-03"}
    assert trivia.lit("new") == {"tos-04"}, "an insignia is on offer there"
    assert set(trivia.rig.leds()) == {"tos-01", "tos-02", "tos-03", "tos-04"}
    assert trivia.view()["waiting"][0]["kind"] == "move"
    trivia.put("red", on="tos-04")
    trivia.wait(1)
    assert trivia.pawns["red"] == "tos-04"


def test_counting_along_the_track_is_harmless(trivia):
    trivia.roll(3)
    for space in ("tos-02", "tos-03"):
        trivia.put("red", on=space)
        trivia.wait(20)
        assert (trivia.pawns["red"], trivia.misplaced) == ("tos-01", {})


def test_overshooting_blinks_the_mistake_and_lights_the_right_stop(trivia):
    trivia.roll(3)
    trivia.put("red", on="tos-05")
    trivia.wait(1)
    assert trivia.misplaced == {"red": "tos-04"}
    assert trivia.lit("misplaced") == {"tos-05"}
    assert trivia.lit("belongs") == {"tos-04"}
    assert trivia.pawns["red"] == "tos-01"


def test_sliding_across_the_stop_is_no_move(trivia):
    trivia.roll(3)
    trivia.put("red", on="tos-04")
    trivia.wait(0.1)
    trivia.put("red", on="tos-05")
    trivia.wait(5)
    assert trivia.pawns["red"] == "tos-01"


def test_a_screen_can_skip_the_wait_and_the_pawn_is_then_guided(trivia):
    trivia.roll(3)
    trivia.answer("tos-04")
    assert trivia.misplaced == {"red": "tos-04"}


def test_a_stop_on_the_way_to_another_needs_a_visible_countdown(race):
    race.roll(3)
    race.put("red", on="s1")
    race.wait(2)
    assert race.view()["countdown"] == {"pawn": "red", "space": "s1", "seconds": 3}
    assert race.lit("cursor") == {"s1"}
    race.put("red", on="s2")
    race.wait(2)
    assert race.pawns["red"] == "s0"
    race.wait(1.5)
    assert race.pawns["red"] == "s2"


def test_the_next_throw_ends_a_countdown_and_counts(race):
    race.roll(3)
    race.put("red", on="s1")
    race.roll(2)
    assert race.pawns["red"] == "s1"
    assert race.lit("stop") == {"s1", "s2"}


def test_a_pawn_that_was_there_before_the_roll_does_not_answer(race):
    race.put("red", on="s3")
    race.roll(3)
    race.wait(10)
    assert (race.pawns["red"], race.misplaced) == ("s0", {"red": "s0"})


def test_undo_guides_the_pawn_back_and_does_not_replay_the_move(race):
    race.roll(3)
    race.put("red", on="s3")
    race.wait(2)
    race.referee.undo()
    race.wait(10)
    assert (race.pawns["red"], race.misplaced) == ("s0", {"red": "s0"})


def test_a_resync_after_a_restart_guides_the_pawn_and_never_answers(race):
    race.roll(3)
    race.restart()
    race.put("red", on="s3", fresh=False)
    race.wait(10)
    assert (race.pawns["red"], race.misplaced) == ("s0", {"red": "s0"})


def test_a_pawn_may_be_picked_up_for_a_moment(race):
    race.lift("green")
    race.wait(1)
    assert race.misplaced == {}
    race.wait(3)
    assert race.misplaced == {"green": "s0"}


def test_pawns_on_a_hub_that_is_unplugged_become_unknown(race):
    race.put("green", on="s5")
    race.report(Forgotten("hub/"))
    assert (race.misplaced, race.view()["sensed"]) == ({}, {})


def test_a_bots_pawn_is_never_misplaced(table):
    table.start(players=["Red", Entrant("Green", bot=True)])
    table.put("green", on="s7")
    assert table.misplaced == {}


def test_sensors_do_not_raise_the_version(race):
    version = race.view()["version"]
    race.put("green", on="s5")
    assert race.misplaced == {"green": "s0"}
    assert race.view()["version"] == version


def at_a_wormhole(trivia):
    trivia.roll(6)
    trivia.put("red", on="tos-07")
    trivia.wait(1)
    return {option["id"] for option in trivia.view(0)["prompts"][0]["options"]} - {"tos-07"}


def test_lifting_a_pawn_and_putting_it_back_chooses_to_stay(trivia):
    at_a_wormhole(trivia)
    trivia.put("red", on="tos-07")
    trivia.wait(4)
    assert (trivia.pawns["red"], trivia.view()["waiting"][0]["kind"]) == ("tos-07", "roll")


def test_being_guided_home_after_an_undo_does_not_choose_to_stay(trivia):
    trivia.put("red", on=min(at_a_wormhole(trivia)))
    trivia.wait(4)
    trivia.referee.undo()
    trivia.put("red", on="tos-07")
    trivia.wait(10)
    assert trivia.view()["waiting"][0]["kind"] == "move"
