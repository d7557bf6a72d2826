import pytest

from tests.games.datagame.scenario import COINS, GREEN, RED, Scenario, do, track


@pytest.mark.parametrize(
    ("finish", "place", "winner"), [("pass", "19", RED), ("exact", "17", None), ("bounce", "16", None)]
)
def test_a_throw_that_is_too_high(finish, place, winner):
    game = Scenario(track(movement={"finish": finish})).put("17").throw(5)
    assert (game.places[RED], game.state.winner) == (place, winner)


@pytest.mark.parametrize(
    ("occupied", "places"),
    [("share", ["8", "8"]), ("skip", ["9", "8"]), ("swap", ["8", "5"]), ("send-back", ["8", "0"])],
)
def test_landing_on_a_rival(occupied, places):
    assert Scenario(track(movement={"occupied": occupied})).put("5", "8").throw(3).places == places


def test_a_safe_space_is_always_shared():
    files = track(on={8: {"safe": True}}, movement={"occupied": "send-back"})
    assert Scenario(files).put("5", "8").throw(3).places == ["8", "8"]


def test_a_pawn_that_starts_off_the_board_counts_the_start_as_its_first_step():
    game = Scenario(track(movement={"off_board": True}))
    assert game.places == [None, None]
    assert game.throw(3).places == ["2", None]


def test_a_fork_offers_both_ways_with_their_routes():
    game = Scenario(track(links=[(1, 10, "")])).answer([3])
    assert {option.route for option in game.prompt().options} == {("1", "2", "3"), ("1", "10", "11")}


def test_a_two_way_track_goes_either_way_but_never_turns_round():
    assert sorted(Scenario(track(both_ways=True)).put("5").answer([4]).options()) == ["1", "9"]


def test_dice_are_added_and_a_total_below_zero_goes_back_as_far_as_the_start():
    game = Scenario(track(dice=[{"faces": [1, 6]}, {"faces": [-9, 2]}])).put("3", "3")
    assert game.throw(6, 2).throw(1, -9).places == ["11", "0"]


def test_a_colour_goes_to_the_next_space_of_that_colour_or_else_to_the_goal():
    game = Scenario(track(on={4: {"colour": "red"}, 9: {"colour": "red"}}, dice=[{"faces": ["red", "blue"]}]))
    assert game.put("4").throw("red").places[RED] == "9"
    assert game.throw("blue").state.winner == GREEN


def test_a_jump_is_a_move_of_its_own_so_that_the_lights_can_guide_it():
    game = Scenario(track(links=[(3, 12, "jump"), (12, 7, "jump")])).answer([3]).answer("3")
    assert game.options() == ["12"]
    assert game.follow().places[RED] == "7"
    assert [event.kind for event in game.play.events if event.kind.startswith("jump")] == [
        "jump.ahead",
        "jump.back",
    ]


def test_a_space_pays_for_passing_it_forwards_but_not_for_landing_or_backing_over_it():
    files = track(on={2: {"passing": [do("gain", counter="coins")]}, 4: [do("move", by=-3)]}, counters=COINS)
    game = Scenario(files).throw(4).throw(2)
    assert (game.places, game.counts()) == (["1", "2"], [1, 0])


def test_a_special_throw_has_its_effects_after_the_move():
    game = Scenario(track(dice=[{}, {}], throws=[{"double": True, "effects": [do("roll-again")]}]))
    assert (game.throw(2, 2).state.turn, game.throw(1, 2).state.turn, game.places[RED]) == (RED, GREEN, "7")


def test_the_highest_roll_starts_if_the_game_says_so():
    game = Scenario(track(players={"first": "roll"})).answer([2]).answer([5])
    assert (game.state.turn, game.places) == (GREEN, ["0", "0"])


def test_a_loop_in_the_files_ends_the_turn():
    game = Scenario(track(links=[(3, 5, "jump"), (5, 3, "jump")])).throw(3)
    assert (game.state.turn, game.play.events[-1].kind) == (GREEN, "turn.limited")
