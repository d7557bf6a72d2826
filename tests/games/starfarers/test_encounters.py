"""Every branch of every card is played, and what changed is compared with the tables below."""

import pytest

from companion.games.starfarers import GAME
from companion.games.starfarers.steps import Flying
from tests.games.starfarers.scenario import (
    BALLS,
    BLUE,
    GREEN,
    OPEN_SPACE,
    ORANGE,
    PURPLE,
    RED,
    YELLOW,
    Scenario,
    encoded,
)

L, L2, R2, R = BLUE, YELLOW, PURPLE, ORANGE
# Give 0, 1, 2, 3.
GIFTS = {
    1: ("alms -2F", "1food -1F", "1any +1F", "2any +1F"),
    2: ("-1F", "1any", "1any +1F", "+part +1F"),
    3: ("-1F", "", "+1F", "1goods +1F"),
    4: ("1goods", "1any +1F", "2any +1F", "back"),
    5: ("stuck -1F", "-1F", "1any +1F", "ship"),
    6: ("stuck -1F", "-1F", "1any +1F", "ship"),
    28: ("-part -1F", "+1F", "jump", "jump"),
    29: ("", "+1F", "+1F", "ship"),
    30: ("-1F", "-1F", "+1F", "jump +1F"),
}
# The contest, the rival, then avoid, win and lose.
CONTESTS = {
    7: ("fight", R, "", "back +1F", "stuck"),
    8: ("fight", L, "", "back +1F", "stuck"),
    9: ("fight", R, "pay2", "ship", "-part +1F"),
    10: ("fight", R2, "pay2", "2carbon +1F", "stuck +1F"),
    11: ("fight", L, "pay2 stuck", "2ore +1F", "-part"),
    16: ("fight", R, "", "+part +1F", "-part"),
    17: ("fight", L2, "", "2ore +1F", "-part +1F"),
    18: ("fight", L, "", "ship", "stuck"),
    19: ("race", R2, "", "ship", "-part"),
    20: ("race", L, "-1F", "rob +1F", "-part +1F"),
    21: ("race", R, "-1F", "+part +1F", "-part"),
    22: ("fight", R2, "", "2goods +1F", "stuck"),
    23: ("fight", R, "-1F", "2any +1F", "-part +1F"),
    24: ("fight", L, "-1F", "jump +1F", "stuck +1F"),
}
WORMHOLES = {25: (L, "stuck"), 26: (R, "stuck"), 27: (R2, "-part")}
# Refuse, then rolls of 1-2, 3 and 4-5.
DEALS = {
    12: ("+1F", "2any -1F", "-1F", "2any"),
    13: ("", "2any", "-1F", "2any -1F"),
    14: ("+1F", "-1F", "rob -1F", "rob"),
    15: ("", "-1F", "rob -1F", "rob"),
}


def meeting(number):
    """Red holds fuel alone, the others two food each, and everyone has a booster and a cannon."""
    game = Scenario.building(6, {"fuel": 5})
    game.ships(RED, ("colony", OPEN_SPACE))
    game.red.fame = 4
    for seat, fleet in enumerate(game.state.fleets):
        fleet.parts.update(booster=1, cannon=1)
        game.give(seat, food=2 if seat else 0)
    game.meet(f"e{number}")
    return game


def outcome(game, paid=0):
    """Answers what is left to answer, and names all that has changed for Red."""
    found, picked = set(), 0
    while game.state.turn == RED and not isinstance(game.state.agenda[-1], Flying):
        prompt = game.prompts()[0]
        answers = {"fit": "freight", "strip": "cannon", "donate": "food", "pay": {"fuel": 2}}
        if prompt.key == "take":
            picked = prompt.min
            game.answer("take", {"ore": picked})
        else:
            found |= {"alms"} if prompt.key == "donate" else set()
            game.answer(prompt.key, answers.get(prompt.key) or prompt.options[0].id, prompt.seat)
    hand, robbed = game.hand(), all(fleet.cards == 1 for fleet in game.state.fleets[1:])
    fuel, food = hand.pop("fuel", 0) - 5 + paid, hand.pop("food", 0) - 5 * robbed
    changes = {
        f"{game.red.fame - 4:+}F": game.red.fame != 4,
        "back": paid and fuel == paid,
        f"pay{-fuel}": fuel < 0,
        f"{food}food": food,
        f"{picked}any": picked and hand.pop("ore") == picked,
        "rob": robbed and "alms" not in found,
        "+part": sum(game.red.parts.values()) == 3,
        "-part": sum(game.red.parts.values()) == 1,
        "ship": [ship.item for ship in game.red.ships] == ["colony_ship", "trade_ship"],
        "stuck": not game.prompt("fly-1"),
        "jump": "a29" in game.options("fly-1"),
    }
    assert all(sum(fleet.parts.values()) >= 2 and fleet.fame == 1 for fleet in game.state.fleets[1:])
    return (
        found | {name for name, changed in changes.items() if changed} | {f"{n}{r}" for r, n in hand.items()}
    )


def test_the_tables_here_cover_the_whole_deck():
    numbers = sorted([*GIFTS, *CONTESTS, *WORMHOLES, *DEALS, 31, 32])
    deck = Scenario().kit.encounters
    assert [f"e{number}" for number in numbers] == list(deck) == [f"e{number}" for number in range(1, 33)]
    assert len({card.kind for card in deck.values()}) == 11


@pytest.mark.parametrize("size", range(4))
@pytest.mark.parametrize("number", GIFTS)
def test_a_gift_to_a_merchant_or_a_traveler(number, size):
    game = meeting(number)
    game.answer("gift", {"fuel": size})
    assert outcome(game, size) == set(GIFTS[number][size].split())


@pytest.mark.parametrize("branch", ["avoid", "win", "tie", "lose"])
@pytest.mark.parametrize("number", CONTESTS)
def test_a_contest_is_avoided_won_or_lost_and_a_tie_is_lost(number, branch):
    key, rival, avoid, win, lose = CONTESTS[number]
    game, paid = meeting(number), 2 if number in (7, 8) else 0
    if paid:
        game.answer("gift", {"fuel": paid})
    game.answer("decide", "careful" if branch == "avoid" else "bold")
    if branch != "avoid" or number in (16, 17, 18):
        key = "escape" if branch == "avoid" else key
        game.answer(key, BALLS[{"tie": 3, "lose": 2}.get(branch, 4)], RED)
        game.answer(key, BALLS[3], rival)
    assert outcome(game, paid) == set({"avoid": avoid, "win": win}.get(branch, lose).split())


@pytest.mark.parametrize(("roll", "column"), [(4, 3), (3, 4)])
@pytest.mark.parametrize("number", [16, 17, 18])
def test_a_failed_escape_is_a_fight_against_the_same_player(number, roll, column):
    game = meeting(number)
    game.answer("decide", "careful")
    game.contest("escape", 3, 3)
    game.answer("fight", BALLS[roll], RED)
    game.answer("fight", BALLS[3], CONTESTS[number][1])
    assert outcome(game) == set(CONTESTS[number][column].split())


@pytest.mark.parametrize(("number", "key", "part"), [(22, "fight", "cannon"), (19, "race", "booster")])
@pytest.mark.parametrize(("own", "theirs", "result"), [(3, 0, "wins"), (3, 1, "loses")])
def test_fights_add_cannons_races_add_boosters_and_black_is_zero(number, key, part, own, theirs, result):
    game = meeting(number)
    game.red.parts[part], game.fleet(R2).parts[part] = own, theirs
    game.answer("decide", "bold")
    game.contest(key, 1, 3)
    assert f"Red {result} the {key}" in game.log()
    assert game.log().count("an encounter!") == 1


@pytest.mark.parametrize("more", [True, False])
@pytest.mark.parametrize("number", WORMHOLES)
def test_a_wormhole_needs_strictly_more_boosters_and_no_roll(number, more):
    game, (rival, failure) = meeting(number), WORMHOLES[number]
    for seat in range(1, 6):
        game.fleet(seat).parts.update(booster=int((seat == rival) != more), freight=1)
    game.answer("decide", "bold")
    assert outcome(game) == {"jump" if more else failure}


@pytest.mark.parametrize("number", WORMHOLES)
def test_a_declined_wormhole_draws_a_new_card_and_base_speed_is_three_once(number):
    game = meeting(number)
    game.stack("e29")
    game.answer("decide", "careful")
    game.answer("gift", {})
    assert GAME.public(game.play).speed == 3 + 1


@pytest.mark.parametrize(("roll", "column"), [(None, 0), (1, 1), (2, 1), (3, 2), (4, 3), (5, 3)])
@pytest.mark.parametrize("number", DEALS)
def test_a_pirates_deal_is_refused_or_rolled_for_with_no_bonuses(number, roll, column):
    game = meeting(number)
    game.answer("decide", "bold" if roll else "careful")
    if roll and number < 14:
        game.answer("swap", "fuel")
        assert "fuel" not in [thing.id for thing in game.prompt("take").things]
        game.answer("take", {"ore": 2})
    elif roll:
        game.answer("pay", {"fuel": 1})
    if roll:
        game.answer("gamble", BALLS[roll])
    assert outcome(game, bool(roll)) == set(DEALS[number][column].replace("any", "ore").split())


@pytest.mark.parametrize(("card", "most", "fame"), [("e31", 8, [1, 1, 1, 1]), ("e32", 6, [1, 1, 2, 2])])
def test_wear_and_tear_strips_large_ships_reshuffles_and_draws_again(card, most, fame):
    game = Scenario.building(hand={"ore": 2})
    game.fleet(BLUE).parts.update(booster=most - 3, freight=4)
    game.fleet(YELLOW).parts.update(booster=most - 4, freight=4)
    game.fleet(GREEN).parts.update(cannon=most - 3, freight=4)
    game.meet(card)
    assert game.waiting() == [(BLUE, "strip"), (GREEN, "strip")]
    game.answer("strip", "freight", BLUE)
    game.answer("strip", "cannon", GREEN)
    assert [fleet.fame for fleet in game.state.fleets] == fame
    assert len(game.state.discards) == 1


def test_an_empty_deck_is_reshuffled():
    game = Scenario.building(hand={"ore": 2})
    game.meet(None)
    assert len(game.state.discards) == 1


@pytest.mark.parametrize(("card", "rival"), [("e17", YELLOW), ("e22", BLUE)])
def test_the_second_player_to_either_side_wraps_round_a_table_of_three(card, rival):
    game = Scenario.building(3)
    game.meet(card)
    game.answer("decide", "bold")
    game.answer("fight", BALLS[3])
    assert game.waiting() == [(rival, "fight")]


def test_a_demand_that_cannot_be_paid_is_a_fight():
    game = Scenario.building(hand={"ore": 1})
    game.meet("e9")
    assert game.waiting() == [(RED, "fight")]


@pytest.mark.parametrize("card", ["e12", "e14"])
def test_an_offer_that_cannot_be_paid_is_refused(card):
    game = Scenario.building()
    game.meet(card)
    assert (game.red.fame, game.waiting()) == (2, [(RED, "fly-1")])


def test_you_cannot_give_more_than_you_hold():
    game = Scenario.building(hand={"ore": 2})
    game.meet("e1")
    assert game.prompt("gift").max == 2


def test_losing_what_you_lack_does_nothing():
    game = Scenario.building()
    game.red.fame = 0
    game.meet("e28")
    assert (game.red.fame, sum(game.red.parts.values()), game.waiting()) == (0, 0, [(RED, "fly-1")])


def test_gaining_past_a_limit_does_nothing():
    game = Scenario.building(hand={"ore": 3})
    game.red.fame, game.red.parts = 10, {"booster": 6, "cannon": 6, "freight": 5}
    game.meet("e2")
    game.answer("gift", {"ore": 3})
    assert (game.red.fame, game.waiting()) == (10, [(RED, "fly-1")])


def test_robbing_empty_hands_does_nothing():
    game = Scenario.building(hand={"ore": 1})
    game.meet("e14")
    game.answer("decide", "bold")
    game.answer("gamble", BALLS[5])
    assert game.hand() == {}


def test_a_fixed_reward_pays_what_the_bank_has_left():
    game = meeting(22)
    game.leave_in_bank(goods=1)
    game.answer("decide", "bold")
    game.contest("fight", 5, 1)
    assert game.hand()["goods"] == 1


def test_a_reward_of_choice_offers_only_what_the_bank_has_and_is_skipped_if_that_is_nothing():
    game = meeting(23)
    game.leave_in_bank(ore=0, fuel=0, carbon=0, food=0, goods=0)
    game.answer("decide", "bold")
    game.contest("fight", 5, 1)
    assert (game.hand(), game.waiting()) == ({"fuel": 5}, [(RED, "fly-1")])


def test_a_free_trade_ship_may_fly_at_once_but_the_first_ship_was_fixed_by_the_roll():
    game = Scenario.building(hand={"ore": 3})
    game.red.ships[0].number = 2
    game.meet("e5")
    game.answer("gift", {"ore": 3})
    game.answer("launch-1", game.options("launch-1")[0])
    assert (game.waiting(), game.state.flight.first) == ([(RED, "fly-1"), (RED, "fly-2")], 2)


def test_a_free_trade_ship_may_be_declined():
    game = meeting(5)
    game.answer("gift", {"fuel": 3})
    game.answer("cancel", "cancel")
    assert (len(game.red.ships), game.red.ships_owed) == (1, 0)


def test_a_free_trade_ship_that_cannot_be_placed_is_owed_until_it_can():
    game = Scenario.building(hand={"ore": 3})
    game.ships(RED, ("colony", game.site("Vega ore/food")), ("colony", "g10"), ("colony", "g11"))
    game.meet("e5")
    game.answer("gift", {"ore": 3})
    assert (game.red.ships_owed, "claim" in game.options("orders")) == (1, False)
    game.answer("orders", "found:1")
    game.answer("orders", "claim")
    game.answer("launch-1", game.options("launch-1")[0])
    assert (game.red.ships_owed, game.red.ships[0].item) == (0, "trade_ship")
    assert game.prompt("fly-1")


@pytest.mark.parametrize(("own", "theirs"), [(5, 1), (1, 5)])
def test_whoever_stands_in_for_the_pirates_wins_and_loses_nothing(own, theirs):
    game = Scenario.building()
    game.give(GREEN, ore=2)
    game.fleet(GREEN).parts["cannon"] = 1
    before = encoded(game.fleet(GREEN))
    game.meet("e16")
    game.answer("decide", "bold")
    game.answer("fight", BALLS[own], RED)
    game.answer("fight", BALLS[theirs], GREEN)
    assert f"Red {'wins' if own > theirs else 'loses'} the fight" in game.log()
    assert encoded(game.fleet(GREEN)) == before


@pytest.mark.parametrize("card", ["e14", "e15"])
def test_a_higher_roll_is_better_when_a_pirate_robs_your_rivals(card):
    results = []
    for roll in (2, 3, 4):
        game = Scenario.building(hand={"ore": 1})
        game.give(BLUE, food=1)
        game.meet(card)
        game.answer("decide", "bold")
        game.answer("gamble", BALLS[roll])
        results.append((game.red.cards, game.red.fame))
    assert results == [(0, 0), (1, 0), (1, 1)]
