import pytest

from companion.engine.answers import Illegal
from companion.games.starfarers.box import RESOURCES
from companion.games.starfarers.rules import bank
from tests.games.starfarers.scenario import BLUE, GREEN, RED, YELLOW, Scenario


@pytest.fixture
def game():
    """Red is on 9 points, so draws no reserve card."""
    game = Scenario.rolling()
    game.red.fame = 10
    return game


def test_a_colony_and_a_spaceport_each_collect_one_card_and_the_planet_flashes(game):
    game.token("alpha-fuel", "8")
    game.roll(8)
    assert [game.hand(seat) for seat in range(4)] == [{"fuel": 1}, {}, {"fuel": 1}, {}]
    assert [event.spaces for event in game.play.events if event.cue == "produce"] == [("alpha-fuel",)]


@pytest.mark.parametrize("total", [3, 12])
def test_a_double_token_pays_on_either_number(game, total):
    game.state.tokens = ["4"] * len(game.state.tokens)
    game.token("alpha-fuel", "3/12")
    game.roll(total)
    assert game.hand() == {"fuel": 1}


def test_if_the_bank_cannot_pay_everyone_nobody_gets_that_resource(game):
    game.token("alpha-fuel", "8")
    game.token("alpha-carbon", "8")
    game.leave_in_bank(fuel=1)
    game.roll(8)
    assert (game.hand(RED), game.hand(YELLOW)) == ({"carbon": 1}, {})


@pytest.mark.parametrize(("fame", "drawn"), [(8, 1), (10, 0)])
def test_the_player_on_move_draws_a_reserve_card_on_eight_points_or_fewer(game, fame, drawn):
    game.red.fame = fame
    game.roll(5)
    assert [fleet.cards for fleet in game.state.fleets] == [drawn, 0, 0, 0]


@pytest.mark.parametrize(("seats", "each"), [(4, 6), (6, 10)])
def test_an_exhausted_reserve_is_refilled_with_what_the_bank_has(seats, each):
    game = Scenario.rolling(seats)
    state = game.state
    bank.shift(dict(state.reserve), state.reserve, state.bank)
    bank.shift({"ore": 1}, state.bank, state.reserve)
    game.give(BLUE, food=state.bank["food"] - 2)
    game.roll(5)
    assert game.hand() == {"ore": 1}
    assert game.state.reserve == dict.fromkeys(RESOURCES, each) | {"food": 2}


def test_a_draw_with_nothing_in_the_reserve_or_the_bank_is_skipped():
    game = Scenario.rolling()
    game.give(BLUE, **dict.fromkeys(RESOURCES, 20))
    game.roll(5)
    assert (game.hand(), game.waiting()) == ({}, [(RED, "shake")])


def test_on_a_seven_hands_of_eight_or_more_give_half_rounded_down_to_the_bank(game):
    game.give(BLUE, ore=5, food=4)
    game.give(YELLOW, fuel=7)
    game.give(GREEN, goods=8)
    game.roll(7)
    assert game.waiting() == [(BLUE, "discard"), (GREEN, "discard")]
    with pytest.raises(Illegal):
        game.answer("discard", {"ore": 5}, BLUE)
    before = game.state.bank["ore"]
    game.answer("discard", {"goods": 4}, GREEN)
    game.answer("discard", {"ore": 4}, BLUE)
    assert (game.hand(BLUE), game.state.bank["ore"]) == ({"ore": 1, "food": 4}, before + 4)


def test_the_roller_of_a_seven_takes_a_random_card_and_then_draws_from_the_reserve():
    game = Scenario.rolling()
    game.give(BLUE, ore=2)
    game.give(GREEN, food=1)
    game.roll(7)
    assert (game.options("steal"), game.red.cards) == (["1", "3"], 0)
    game.answer("steal", "1")
    assert (game.hand(BLUE), game.red.cards) == ({"ore": 1}, 2)


def test_nobody_is_asked_whom_to_rob_when_one_opponent_holds_cards(game):
    game.give(GREEN, food=1)
    game.roll(7)
    assert (game.hand(), game.waiting()) == ({"food": 1}, [(RED, "shake")])
