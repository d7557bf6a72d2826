from tests.games.starfarers.scenario import BLUE, GREEN, RED, YELLOW, Scenario


def exchanges(game):
    return {option for option in game.options("build") if ">" in option}


def test_the_bank_trades_three_for_one_and_goods_two_for_one():
    game = Scenario.building(hand={"ore": 3, "goods": 2})
    game.answer("build", "ore>food")
    game.answer("build", "goods>fuel")
    assert game.hand() == {"fuel": 1, "food": 1}


def test_bank_trades_need_identical_cards():
    assert exchanges(Scenario.building(hand={"ore": 2, "fuel": 2, "goods": 1})) == set()


def test_a_resource_that_the_bank_lacks_cannot_be_chosen():
    game = Scenario.building(hand={"ore": 3})
    game.leave_in_bank(food=0)
    assert exchanges(game) == {"ore>fuel", "ore>carbon", "ore>goods"}


def test_players_trade_at_any_price_that_both_agree():
    game = Scenario.building(hand={"ore": 3, "fuel": 1})
    game.give(BLUE, food=1)
    game.answer("offer", {"give-ore": 3, "give-fuel": 1, "get-food": 1}, RED)
    assert game.options("reply-0", YELLOW) == ["decline"]
    game.answer("reply-0", "accept", BLUE)
    assert (game.hand(RED), game.hand(BLUE), game.state.offers) == ({"food": 1}, {"ore": 3, "fuel": 1}, [])


def test_a_counter_offer_goes_only_to_the_player_on_move():
    game = Scenario.building(hand={"ore": 2})
    game.give(BLUE, food=1)
    game.answer("offer", {"give-ore": 1, "get-food": 1}, RED)
    game.answer("offer", {"give-food": 1, "get-ore": 2}, BLUE)
    assert [prompt.seat for prompt in game.prompts() if prompt.key == "reply-1"] == [RED]
    game.answer("reply-1", "accept")
    assert (game.hand(RED), game.hand(BLUE), game.state.offers) == ({"food": 1}, {"ore": 2}, [])


def test_an_offer_can_be_made_to_some_players_only_and_goes_when_they_decline():
    game = Scenario.building(hand={"ore": 1})
    game.answer("offer", {"give-ore": 1, "get-food": 1, "to-2": 1, "to-3": 1}, RED)
    assert not game.prompt("reply-0", BLUE)
    game.answer("reply-0", "decline", YELLOW)
    assert game.state.offers
    game.answer("reply-0", "decline", GREEN)
    assert not game.state.offers


def test_an_offer_reserves_nothing_and_is_checked_again_on_acceptance():
    game = Scenario.building(hand={"fuel": 2})
    game.give(BLUE, food=1)
    game.answer("offer", {"give-fuel": 1, "get-food": 1}, RED)
    game.answer("build", "booster")
    game.answer("reply-0", "accept", BLUE)
    assert (game.hand(RED), game.hand(BLUE), game.state.offers) == ({}, {"food": 1}, [])


def test_an_offer_never_holds_up_play_and_can_be_withdrawn():
    game = Scenario.building(hand={"ore": 1})
    game.answer("offer", {"give-ore": 1, "get-food": 1}, RED)
    assert game.waiting() == [(RED, "shake")]
    game.answer("withdraw", "withdraw")
    assert not game.prompt("reply-0")


def test_a_resource_on_both_sides_of_an_offer_cancels_out():
    game = Scenario.building(hand={"ore": 1})
    game.answer("offer", {"give-ore": 1, "get-ore": 1}, RED)
    assert game.state.offers == []


def test_there_is_no_trading_or_building_after_the_mother_ship_is_rolled():
    game = Scenario.building(hand={"ore": 3, "fuel": 2})
    game.answer("offer", {"give-ore": 1, "get-food": 1}, RED)
    game.shake()
    assert {prompt.key for prompt in game.prompts()} == {"fly-1", "orders"}


def test_a_player_who_is_not_on_move_may_make_four_offers_a_turn():
    game = Scenario.building()
    for _ in range(4):
        game.answer("offer", {"get-ore": 1}, BLUE)
    assert [prompt.seat for prompt in game.prompts() if prompt.key == "offer"] == [RED, YELLOW, GREEN]
