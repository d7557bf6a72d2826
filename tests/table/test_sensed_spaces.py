import pytest

from companion.devices.events import Forgotten, Pressed
from companion.errors import SaveError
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


@pytest.mark.parametrize("brushed", ["s1", "s2", "s3"])
def test_events_that_wait_behind_a_slow_save_are_judged_by_when_they_happened(race, brushed):
    race.roll(3)
    race.put("red", on=brushed)
    race.now += 0.4
    race.rig.put("red", "s2" if brushed == "s3" else "s3")
    race.now += 5
    race.wait(0)
    assert race.pawns["red"] == ("s2" if brushed == "s3" else "s3")


def test_the_runner_takes_waiting_events_before_its_timers(race):
    def slow_save(table):
        race.now += 0.4
        race.rig.put("red", "s2")
        race.now += 1.1

    race.roll(3)
    race.put("red", on="s3")
    with race.threaded() as runner:
        runner.call(slow_save)
        assert runner.call(lambda table: table.sensors.expected.belongs("red")) == "s0"
        race.now += 2
        assert runner.call(lambda table: table.sensors.expected.belongs("red")) == "s2"


def test_a_pawn_that_rested_long_enough_behind_a_slow_save_still_counts(race):
    race.roll(3)
    race.rig.put("red", "s3")
    race.now += 1.1
    race.rig.lift("red")
    race.now += 1
    race.wait(0)
    assert race.pawns["red"] == "s3"


def test_a_flicker_after_an_undo_does_not_redo_the_move_but_a_hand_does(race):
    race.roll(3)
    race.put("red", on="s3")
    race.wait(2)
    race.referee.undo()
    race.flicker("red")
    race.wait(10)
    assert (race.pawns["red"], race.misplaced) == ("s0", {"red": "s0"})
    race.put("red", on="s3")
    race.wait(2)
    assert race.pawns["red"] == "s3"


def test_a_flicker_does_not_choose_to_stay(trivia):
    at_a_wormhole(trivia)
    trivia.flicker("red")
    trivia.wait(10)
    assert trivia.view()["waiting"][0]["kind"] == "move"


@pytest.mark.parametrize(("stop", "flickers"), [("s3", 5), ("s1", 13)])
def test_a_tag_that_keeps_dropping_out_counts_as_soon_as_a_steady_one(race, stop, flickers):
    race.roll(3)
    race.put("red", on=stop)
    for _ in range(flickers):
        race.wait(0.22)
        race.flicker("red")
        assert race.view()["sensed"]["red"] == stop
    assert race.pawns["red"] == stop


def test_a_pawn_lifted_just_before_its_countdown_ends_does_not_count(race):
    race.roll(3)
    race.put("red", on="s3")
    race.wait(0.9)
    race.lift("red")
    race.wait(10)
    assert race.pawns["red"] == "s0"


@pytest.mark.parametrize("pause_first", [True, False])
def test_a_pawn_on_its_stop_during_a_pause_counts_once_play_goes_on(race, pause_first):
    race.roll(3)
    steps = [lambda: race.table.game.pause(True), lambda: race.put("red", on="s3")]
    for step in steps if pause_first else reversed(steps):
        step()
    race.wait(60)
    race.report(Pressed("confirm"))
    assert (race.pawns["red"], race.view()["countdown"]) == ("s0", None)
    race.table.game.pause(False)
    race.wait(1)
    assert race.pawns["red"] == "s3"


def test_a_pawn_on_its_stop_counts_once_the_disk_has_room_again(race, monkeypatch):
    def full(*_):
        raise SaveError("The disk is full.")

    race.roll(3)
    with monkeypatch.context() as patch:
        patch.setattr(race.store, "add_step", full)
        race.put("red", on="s3")
        race.wait(2)
    assert (race.pawns["red"], race.view()["notice"]) == ("s0", "The disk is full.")
    race.wait(10)
    assert race.pawns["red"] == "s3"


def reboot_the_hub(table, pawn):
    space = table.rig.placed()[pawn]
    table.rig.clear()
    table.wait(2)
    assert table.view()["sensed"] == {}
    table.put(pawn, on=space, fresh=False)


def test_a_hub_that_reboots_during_the_countdown_starts_it_again(race):
    race.roll(3)
    race.put("red", on="s1")
    race.wait(1)
    reboot_the_hub(race, "red")
    assert race.misplaced == {}
    race.wait(3)
    assert race.pawns["red"] == "s1"


def test_a_hub_that_reboots_under_a_pawn_that_is_on_its_way_changes_nothing(trivia):
    trivia.roll(3)
    trivia.put("red", on="tos-02")
    reboot_the_hub(trivia, "red")
    trivia.wait(10)
    assert (trivia.pawns["red"], trivia.misplaced) == ("tos-01", {})


def test_a_hub_that_reboots_after_an_undo_does_not_redo_the_move(race):
    race.roll(3)
    race.put("red", on="s3")
    race.wait(2)
    race.referee.undo()
    reboot_the_hub(race, "red")
    race.wait(10)
    assert (race.pawns["red"], race.misplaced) == ("s0", {"red": "s0"})
