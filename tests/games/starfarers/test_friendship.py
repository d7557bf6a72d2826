import pytest

from companion.games.starfarers import GAME
from companion.games.starfarers.box import RESOURCES
from tests.games.starfarers.scenario import BLUE, GREEN, OPEN_SPACE, RED, YELLOW, Scenario

SCIENTISTS = [("lances", 0, 2), ("drive", 2, 0), ("refit-1", 1, 1), ("refit-2", 1, 1), ("refit-3", 1, 1)]


def holding(*cards, seats=4, hand=None):
    game = Scenario.building(seats, hand)
    game.ships(RED, ("colony", OPEN_SPACE))
    game.red.friendships += cards
    return game


def before_the_roll(seat, *cards, seats=4):
    game = Scenario.rolling(seats)
    game.red.fame = 10
    game.fleet(seat).friendships += cards
    return game


@pytest.mark.parametrize("resource", RESOURCES)
def test_the_green_folk_add_one_card_a_roll_not_one_a_colony(resource):
    game = before_the_roll(BLUE, f"harvest-{resource}")
    planet = next(
        p for p in game.star_map.planets if p.resource == resource and p.stack in ("red", "blue", "yellow")
    )
    game.settle(
        BLUE, *(name for name, site in game.star_map.sites.items() if game.planet(planet.id) in site.planets)
    )
    game.token(planet.id, "8")
    game.roll(8)
    assert game.hand(BLUE) == {resource: 3}


def test_the_green_folk_add_nothing_to_nothing_or_from_an_empty_bank():
    game = before_the_roll(YELLOW, "harvest-ore", "harvest-fuel")
    game.token("alpha-fuel", "8")
    game.leave_in_bank(fuel=2)
    game.roll(8)
    assert game.hand(YELLOW) == {"fuel": 1}


@pytest.mark.parametrize(("card", "speed", "combat"), SCIENTISTS)
def test_scientists_add_speed_and_combat_beyond_the_limits(card, speed, combat):
    game = holding(card)
    game.red.parts.update(booster=6, cannon=6)
    game.meet("e16")
    game.answer("decide", "bold")
    game.answer("fight", ["black", "blue"])
    assert f"= {7 + combat}." in game.log()
    assert GAME.public(game.play).speed == 9 + speed


def test_a_scientists_bonus_cannot_be_lost():
    game = holding("drive")
    game.meet("e28")
    assert GAME.public(game.play).speed == 5


def test_a_stand_in_for_the_pirates_gets_no_scientist_bonus():
    game = holding()
    game.fleet(GREEN).friendships.append("lances")
    game.meet("e16")
    game.answer("decide", "bold")
    game.contest("fight", 4, 3)
    assert "Red wins the fight" in game.log()


@pytest.mark.parametrize("resource", RESOURCES[:4])
def test_a_merchant_charter_trades_two_for_one_without_limit(resource):
    game = holding(f"rate-{resource}", hand={resource: 4})
    assert GAME.private(game.play, RED).rates == dict.fromkeys(RESOURCES, 3) | {resource: 2, "goods": 2}
    game.answer("build", f"{resource}>goods")
    game.answer("build", f"{resource}>goods")
    assert game.hand() == {"goods": 2}


def test_the_favoured_customer_trades_one_goods_for_one_once_a_turn():
    game = holding("barter", hand={"goods": 3})
    game.answer("build", "goods>ore")
    assert game.hand() == {"ore": 1, "goods": 2}
    game.answer("build", "goods>ore")
    assert game.hand() == {"ore": 2}


@pytest.mark.parametrize(("cards", "discards"), [(12, False), (13, True)])
def test_sealed_cargo_discards_only_above_twelve(cards, discards):
    game = before_the_roll(BLUE, "shelter")
    game.give(BLUE, ore=cards)
    game.roll(7)
    assert bool(game.prompt("discard")) == discards


@pytest.mark.parametrize("cards", [["fame-1"], ["fame-2"], ["fame-1", "fame-2"]])
def test_goods_buy_a_fame_ring_once_a_turn_even_with_both_cards(cards):
    game = holding(*cards, hand={"goods": 2})
    game.answer("build", "fame")
    assert (game.red.fame, game.points(), game.hand()) == (2, 5, {"goods": 1})
    assert "fame" not in game.options("build")


def test_a_once_a_turn_card_works_again_next_turn():
    game = holding("fame-1", hand={"goods": 2})
    game.answer("build", "fame")
    for _ in range(4):
        game.shake()
        game.answer("orders", "end")
        game.roll(2)
    assert "fame" in game.options("build", RED)


def test_the_levy_takes_a_card_from_up_to_two_players_with_more_points_once_a_turn():
    game = holding("tribute")
    for seat in (BLUE, YELLOW, GREEN):
        game.give(seat, ore=2)
    assert "tribute" not in game.options("build")
    for seat in (BLUE, YELLOW, GREEN):
        game.fleet(seat).fame = 2
    game.answer("build", "tribute")
    game.answer("tribute", {"1": 1, "3": 1})
    assert [fleet.cards for fleet in game.state.fleets] == [2, 1, 2, 1]
    assert "tribute" not in game.options("build")


def test_the_levy_asks_nothing_when_two_or_fewer_lead():
    game = holding("tribute")
    game.give(BLUE, food=1)
    game.fleet(BLUE).fame = 2
    game.answer("build", "tribute")
    assert game.hand() == {"food": 1}


@pytest.mark.parametrize(("total", "relieved"), [(5, True), (7, False), (12, False)])
def test_the_relief_convoy_pays_when_a_roll_other_than_seven_gives_nothing(total, relieved):
    game = before_the_roll(BLUE, "relief")
    game.roll(total)
    assert (game.waiting() == [(BLUE, "take")]) == relieved
    if relieved:
        game.answer("take", {"goods": 1})
        assert game.hand(BLUE) == {"goods": 1}


@pytest.mark.parametrize("cards", [["jump-1"], ["jump-2"], ["jump-1", "jump-2"]])
def test_the_travelers_jump_one_ship_a_turn_even_with_both_cards(cards):
    game = holding(*cards, seats=5, hand={"ore": 4})
    game.ships(RED, ("colony", "g10"), ("colony", "g9"))
    game.shake()
    game.answer("orders", "jump:2")
    game.answer("pay", {"ore": 2})
    assert ("a29" in game.options("fly-1"), "a29" in game.options("fly-2")) == (False, True)
    assert (game.options("orders"), game.hand()) == (["end"], {"ore": 2})


def test_second_sight_turns_down_an_encounter_before_it_is_read():
    game = holding("evade", seats=5, hand={"ore": 1})
    game.answer("shake", ["black", "blue"])
    game.answer("evade", "evade")
    assert (game.state.discards, game.hand(), GAME.public(game.play).speed) == ([], {}, 3)


def test_the_bottomless_hold_draws_a_reserve_card_at_any_score():
    game = before_the_roll(RED, "stores", seats=5)
    game.settle(RED, game.site("Vega ore/food"))
    game.roll(5)
    assert (game.points(), game.red.cards) == (9, 1)


def test_the_slipstream_makes_base_speed_five_after_an_encounter():
    game = holding("slipstream", seats=5)
    game.meet("e29")
    assert GAME.public(game.play).speed == 5


def befriending_diplomats(card, hand=None):
    """Red has just taken the card, and Blue is ahead and holds one food."""
    game = Scenario.building(hand=hand)
    game.fleet(BLUE).fame = 10
    game.give(BLUE, food=1)
    game.found_post("diplomats")
    game.answer("friendship", card)
    return game


def test_a_fame_card_can_be_used_in_the_turn_that_it_is_taken():
    game = befriending_diplomats("fame-1", {"goods": 2})
    assert GAME.public(game.play).phase == "flight"
    game.answer("use-friendship", "fame")
    assert (game.red.fame, game.hand(), game.state.turn) == (2, {"goods": 1}, BLUE)


def test_the_levy_can_be_used_in_the_turn_that_it_is_taken():
    game = befriending_diplomats("tribute")
    game.answer("use-friendship", "tribute")
    assert (game.hand(), game.hand(BLUE), game.state.turn) == ({"food": 1}, {}, BLUE)


def test_the_offer_to_use_a_new_fame_card_does_not_show_who_holds_goods():
    rich, poor = (befriending_diplomats("fame-1", {resource: 1}) for resource in ("goods", "ore"))
    assert (rich.options("use-friendship"), poor.options("use-friendship")) == (["fame", "later"], ["later"])
    for game in (rich, poor):
        game.leave_in_bank(goods=0, ore=0)
    assert rich.seen_by(BLUE) == poor.seen_by(BLUE)
    rich.answer("use-friendship", "later")
    assert (rich.red.fame, rich.state.turn) == (1, BLUE)


def test_a_second_fame_card_gives_no_second_ring_in_the_turn_that_it_is_taken():
    game = holding("fame-1", hand={"goods": 2})
    game.answer("build", "fame")
    game.found_post("diplomats")
    game.answer("friendship", "fame-2")
    assert (game.red.fame, game.state.turn) == (2, BLUE)


def test_a_merchant_card_is_not_said_to_work_at_once():
    game = Scenario.building()
    game.found_post("merchants")
    assert "trading is over for this turn" in game.prompt("friendship").why


def test_everyone_can_read_a_friendship_card_that_has_been_taken():
    card = (game := holding("shelter")).kit.friendships["shelter"]
    assert GAME.public(game.play).friendships == {card.title: card.text}
