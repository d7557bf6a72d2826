from collections import Counter

import pytest

from companion.engine.answers import Illegal, checked
from companion.games.starfarers import GAME
from tests.games.starfarers.scenario import BLUE, OPEN_SPACE, RED, YELLOW, Scenario


@pytest.fixture
def game():
    game = Scenario.building()
    game.ships(RED, ("colony", OPEN_SPACE))
    return game


def why_not(game, space, key="fly-1"):
    assert space not in game.options(key)
    return GAME.why_not(game.play, game.prompt(key), space)


@pytest.mark.parametrize("base", [3, 4, 5])
def test_speed_is_the_two_balls_plus_boosters_and_a_ship_flies_any_distance_up_to_it(game, base):
    game.red.parts["booster"] = 2
    game.shake(base)
    stops = game.prompt("fly-1").options
    assert {len(stop.route) for stop in stops} == set(range(1, base + 3))
    for stop in stops:
        assert all(
            b in game.star_map.lanes[a] for a, b in zip((OPEN_SPACE, *stop.route), stop.route, strict=False)
        )
    assert f"your speed is {base + 2}" in why_not(game, "a29")


def test_the_mother_ship_shows_two_different_balls_and_half_its_rolls_are_encounters(game):
    prompt = game.prompt("shake")
    with pytest.raises(Illegal):
        checked(prompt, ["red", "red"], game.state.chance)
    rolls = Counter(frozenset(checked(prompt, None, game.state.chance)) for _ in range(600))
    assert len(rolls) == 6
    assert 250 < sum(count for balls, count in rolls.items() if "black" in balls) < 350


def test_one_roll_serves_all_ships_which_move_once_each(game):
    game.ships(RED, ("colony", "g10"), ("trade", "g12"))
    game.shake()
    game.answer("fly-2", "g13")
    assert game.waiting() == [(RED, "fly-1")]
    game.answer("fly-1", "g12")
    assert game.waiting() == [(BLUE, "produce")]


def test_no_ship_has_to_fly(game):
    game.shake()
    game.answer("orders", "end")
    assert (game.red.ships[0].space, game.state.turn) == (OPEN_SPACE, BLUE)


def test_no_ship_may_cross_a_sun(game):
    start, across = game.site("Vega ore/food"), game.site("Vega ore/goods")
    game.ships(RED, ("colony", start))
    game.shake(4)
    assert len(next(stop for stop in game.prompt("fly-1").options if stop.id == across).route) == 4
    assert "sun" in why_not(game, game.star_map.suns[4].id)


def test_a_ship_may_pass_through_pieces_but_not_stop_on_them(game):
    site = game.site("Vega ore/food")
    near, beyond = game.star_map.docks[site]
    game.settle(BLUE, site)
    game.ships(RED, ("colony", near))
    game.ships(BLUE, ("colony", beyond))
    game.shake()
    assert "taken" in why_not(game, site)
    assert "taken" in why_not(game, beyond)
    assert any(stop.route[:2] == (site, beyond) for stop in game.prompt("fly-1").options)


def test_a_trade_ship_may_not_stop_on_a_colony_site(game):
    site = game.site("Vega ore/food")
    game.ships(RED, ("trade", game.beside(site)))
    game.shake()
    assert "colony site" in why_not(game, site)


def test_a_colony_ship_may_not_stop_on_a_post_site(game):
    post = game.site("Merchants post 1")
    game.red.parts["freight"] = 5
    game.ships(RED, ("colony", game.beside(post)))
    game.shake()
    assert "trading post site" in why_not(game, post)


def test_only_its_owners_ships_may_stop_beside_a_spaceport(game):
    own, rival = (game.star_map.docks[game.fleet(seat).ports[0]] for seat in (RED, BLUE))
    game.ships(BLUE)
    game.ships(RED, ("colony", "c9"))
    game.shake(5)
    assert set(own) <= set(game.options("fly-1"))
    assert all("spaceport" in why_not(game, dock) for dock in rival)


def test_a_trade_ship_may_stop_only_on_the_lowest_free_post_and_with_enough_freight_rings(game):
    first, second, third = game.star_map.posts_of["merchants"][:3]
    game.settle(BLUE, first)
    game.ships(RED, ("trade", game.beside(second)))
    game.red.parts["freight"] = 1
    game.shake()
    assert "2 freight rings" in why_not(game, second)
    game.red.parts["freight"] = 3
    assert "in order" in why_not(game, third)
    assert second in game.options("fly-1")


@pytest.mark.parametrize(("item", "label"), [("colony", "Vega ore/food"), ("trade", "Merchants post 1")])
def test_a_ship_that_begins_on_a_site_must_found_or_end_elsewhere(game, item, label):
    game.red.parts["freight"] = 1
    game.ships(RED, (item, game.site(label)))
    game.shake()
    assert game.options("orders") == ["found:1"]
    assert game.site(label) not in game.options("fly-1")


def test_a_ship_must_leave_a_rivals_new_spaceport(game):
    game.fleet(YELLOW).ports.append(site := game.fleet(YELLOW).colonies[0])
    game.ships(RED, ("colony", game.star_map.docks[site][0]))
    game.shake()
    assert "end" not in game.options("orders")


def test_a_ship_that_must_leave_stays_if_it_has_no_legal_stop(game):
    site = game.site("Vega ore/food")
    game.ships(RED, ("colony", site))
    game.shake()
    game.state.flight.base = 1
    game.ships(BLUE, *(("colony", dock) for dock in game.star_map.docks[site]))
    assert (game.waiting(), game.options("orders")) == ([(RED, "orders")], ["found:1", "end"])


def test_a_stuck_ship_may_stay_on_a_site_or_found_where_it_stands(game):
    game.ships(RED, ("colony", game.site("Vega ore/food")), ("colony", OPEN_SPACE))
    game.meet("e5")
    assert (game.waiting(), game.options("orders")) == ([(RED, "fly-2")], ["found:1", "end"])


def test_a_space_jump_reaches_any_legal_stop_in_place_of_the_move(game):
    game.give(RED, ore=2)
    game.ships(RED, ("colony", OPEN_SPACE), ("colony", "g12"))
    game.meet("e28")
    game.answer("gift", {"ore": 2})
    far = game.site("Castor carbon/food")
    assert far not in game.options("fly-2")
    assert "end" in game.options("orders")
    assert "trading post" in why_not(game, game.site("Diplomats post 1"))
    game.answer("fly-1", far)
    assert (game.prompt("fly-1"), game.options("orders")[0]) == (None, "found:1")


def test_a_booster_won_in_an_encounter_counts_at_once(game):
    game.give(RED, ore=3)
    game.meet("e2")
    game.answer("gift", {"ore": 3})
    game.answer("fit", "booster")
    assert GAME.public(game.play).speed == 4


def test_a_booster_lost_in_an_encounter_counts_at_once(game):
    game.red.parts["booster"] = 2
    game.meet("e28")
    assert GAME.public(game.play).speed == 4
    assert max(len(stop.route) for stop in game.prompt("fly-1").options) == 4


def test_a_space_jump_may_be_declined(game):
    game.give(RED, ore=2)
    game.meet("e28")
    game.answer("gift", {"ore": 2})
    game.answer("orders", "end")
    assert (game.red.ships[0].space, game.state.turn) == (OPEN_SPACE, BLUE)


def test_arriving_by_a_space_jump_explores_like_any_stop(game):
    far = game.site("Castor carbon/food")
    game.token("castor-food", "9")
    game.give(RED, ore=2)
    game.meet("e28")
    game.answer("gift", {"ore": 2})
    game.answer("fly-1", far)
    assert GAME.private(game.play, RED).tokens["castor-food"] == "9"
