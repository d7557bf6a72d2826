"""The quick game, and the clock."""

import pytest

from tests.games.trivia.scenario import GREEN, PURPLE, RED, Scenario


@pytest.fixture
def game():
    return Scenario(length="quick")


def test_each_ship_starts_with_the_insignia_that_is_furthest_from_it(game):
    assert [ship.insignia for ship in game.state.ships] == [["blue"], ["red"], ["green"]]


def test_three_insignia_open_the_centre(game):
    game.put(RED, holding=["red", "green", "blue"])
    game.fly(6)
    assert game.ship(RED).space == "command"


def test_the_die_passes_on_after_two_right_answers(game):
    for space in ("tos-02", "tos-03"):
        game.land_on(space)
        game.answer()
    assert game.waiting_for == (GREEN, "roll")


def test_a_favour_from_q_does_not_stretch_the_run(game):
    for space in ("tos-02", "tos-11"):
        game.land_on(space)
        game.answer()
    game.say("tng-04")
    assert game.waiting_for == (GREEN, "roll")


def test_the_round_is_played_out_after_a_right_final_answer(game):
    game.reach_the_final()
    game.answer()
    game.lose_the_turn()
    assert game.state.winner is None
    game.lose_the_turn()
    assert game.state.winner == RED


def test_two_who_pass_the_final_are_split_by_their_right_answers(game):
    game.reach_the_final()
    game.answer()
    game.land_on("tng-03")
    game.answer()
    game.reach_the_final()
    game.answer()
    game.lose_the_turn()
    assert game.state.winner == GREEN


@pytest.mark.parametrize("length", ["quick", "full"])
def test_when_the_clock_runs_out_the_round_is_finished_and_the_most_insignia_win(length):
    game = Scenario(length=length)
    game.lose_the_turn()
    game.state.last_round = True
    game.put(PURPLE, holding=["red", "green"])
    game.lose_the_turn()
    game.lose_the_turn()
    assert game.state.winner == PURPLE


def test_ships_level_in_everything_roll_for_the_game(game):
    game.state.last_round = True
    for _ in range(3):
        game.lose_the_turn()
    for face in (2, 5, 5, 1, 3):
        game.roll(face)
    assert game.state.winner == PURPLE


def test_a_quick_game_ends_by_itself_after_its_rounds(game):
    game.put(GREEN, holding=["red", "green"])
    for _ in range(3 * game.public.rounds):
        game.lose_the_turn()
    assert game.state.winner == GREEN


def test_one_or_two_people_get_more_rounds_in_place_of_the_head_start():
    game = Scenario(length="quick", people="2")
    assert [ship.insignia for ship in game.state.ships] == [[], [], []]
    assert (game.public.goal, game.public.rounds) == (3, 11)
