import pytest

from companion.games.starfarers import GAME
from companion.games.starfarers.box import RESOURCES
from tests.games.starfarers.scenario import BLUE, GREEN, OPEN_SPACE, RED, YELLOW, Scenario

RICH = dict.fromkeys(RESOURCES, 6)
COSTS = {
    "colony_ship": {"ore": 1, "fuel": 1, "carbon": 1, "food": 1},
    "trade_ship": {"ore": 1, "fuel": 1, "goods": 2},
    "spaceport": {"carbon": 3, "food": 2},
    "booster": {"fuel": 2},
    "cannon": {"carbon": 2},
    "freight": {"ore": 2},
}


def buildable(game, seat=RED):
    return {option.split(":")[0] for option in game.options("build", seat) if ">" not in option}


def far_sites(game):
    return [name for name, site in game.star_map.sites.items() if not site.home]


@pytest.mark.parametrize("item", COSTS)
def test_each_item_has_its_cost_which_goes_to_the_bank(item):
    game = Scenario.building(hand=COSTS[item])
    reserve = dict(game.state.reserve)
    game.answer("build", next(option for option in game.options("build") if option.startswith(item)))
    if item.endswith("ship"):
        game.answer("launch-2", game.options("launch-2")[0])
    assert (game.hand(), game.state.reserve) == ({}, reserve)
    assert item not in buildable(game)


def test_a_spaceport_is_worth_two_in_place_of_its_colony_and_launches_ships():
    game = Scenario.building(hand=RICH)
    site = game.red.colonies[1]
    game.answer("build", f"spaceport:{site}")
    game.answer("build", "trade_ship")
    assert game.points() == 5
    assert set(game.star_map.docks[site]) < set(game.options("launch-2"))


def test_a_player_has_three_spaceports():
    game = Scenario.building(hand=RICH)
    game.settle(RED, far_sites(game)[0])
    game.red.ports = game.red.colonies[:3]
    assert "spaceport" not in buildable(game)


@pytest.mark.parametrize(("part", "most"), [("booster", 6), ("cannon", 6), ("freight", 5)])
def test_a_mother_ship_holds_only_so_many_of_each_expansion(part, most):
    game = Scenario.building(hand=RICH)
    game.red.parts[part] = most - 1
    game.answer("build", part)
    assert part not in buildable(game)


def test_a_ship_needs_a_free_transporter():
    game = Scenario.building(hand=RICH)
    game.ships(RED, ("colony", "g10"), ("colony", "g11"), ("trade", "g12"))
    assert buildable(game).isdisjoint({"colony_ship", "trade_ship"})


def test_a_colony_ship_needs_one_of_the_nine_colony_pieces():
    game = Scenario.building(hand=RICH)
    game.settle(RED, *far_sites(game)[:4])
    assert "colony_ship" in buildable(game)
    game.settle(RED, far_sites(game)[4])
    assert {"colony_ship", "trade_ship"} & buildable(game) == {"trade_ship"}


def test_a_trade_ship_needs_one_of_the_seven_posts():
    game = Scenario.building(hand=RICH)
    game.settle(RED, *game.star_map.posts_of["merchants"], *game.star_map.posts_of["diplomats"][:2])
    assert {"colony_ship", "trade_ship"} & buildable(game) == {"colony_ship"}


def test_a_ship_needs_a_free_intersection_beside_a_spaceport():
    game = Scenario.building(hand=RICH)
    game.ships(RED, *(("colony", dock) for dock in game.star_map.docks[game.red.ports[0]]))
    assert buildable(game).isdisjoint({"colony_ship", "trade_ship"})


@pytest.mark.parametrize(("transporter", "first"), [(1, 1), (3, 2)])
def test_the_choice_of_transporter_decides_the_first_ship(transporter, first):
    game = Scenario.building(hand=RICH)
    game.red.ships[0].number = 2
    game.answer("build", "trade_ship")
    assert [prompt.pawn for prompt in game.prompts() if prompt.required] == ["red-1", "red-3"]
    game.answer(f"launch-{transporter}", game.options("launch-1")[0])
    game.shake()
    assert game.state.flight.first == first


def test_a_ship_that_is_cancelled_costs_nothing():
    game = Scenario.building(hand=COSTS["trade_ship"])
    game.answer("build", "trade_ship")
    game.answer("cancel", "cancel")
    assert (game.hand(), len(game.red.ships)) == (COSTS["trade_ship"], 1)


def test_a_phone_shows_what_is_missing_for_each_item():
    quotes = {
        quote.item: quote for quote in GAME.private(Scenario.building(hand={"carbon": 2}).play, RED).quotes
    }
    assert (quotes["spaceport"].missing, quotes["cannon"].missing) == ({"carbon": 1, "food": 2}, {})


def test_a_ship_with_nowhere_to_found_is_warned_of_and_may_be_scrapped_for_nothing():
    game = Scenario.building(hand=COSTS["colony_ship"])
    assert "scrap" not in buildable(game)
    game.state.settled |= dict.fromkeys(far_sites(game), -1)
    assert "nowhere" in next(each.hint for each in game.prompt("build").options if each.id == "colony_ship")
    game.answer("build", "scrap:1")
    assert (game.red.ships, game.hand()) == ([], COSTS["colony_ship"])


def test_a_player_without_ships_skips_the_mother_ship():
    game = Scenario.building(hand={"ore": 1})
    game.ships(RED)
    game.answer("done", "done")
    assert game.waiting() == [(BLUE, "produce")]


def test_a_player_with_no_cards_and_no_ship_is_not_asked_to_end_the_turn():
    game = Scenario.rolling()
    game.ships(RED)
    game.red.fame = 10
    game.roll(5)
    assert game.waiting() == [(BLUE, "produce")]


def five_with_cards():
    game = Scenario.building(5, {"fuel": 2, "food": 1})
    game.ships(RED, ("colony", OPEN_SPACE))
    game.give(BLUE, ore=4)
    game.give(YELLOW, ore=1)
    game.give(GREEN, food=1, goods=1)
    return game


def test_with_five_the_others_build_clockwise_before_the_flight_if_the_player_on_move_built():
    game = five_with_cards()
    game.answer("build", "booster")
    game.answer("done", "done")
    assert (game.waiting(), game.options("build", BLUE)) == ([(BLUE, "done")], ["freight"])
    game.answer("build", "freight", BLUE)
    game.answer("done", "done")
    # Everyone can see that Yellow's one card buys nothing. Only Green knows that of Green's two.
    assert game.waiting() == [(GREEN, "done")]
    game.answer("done", "done")
    assert (game.waiting(), game.prompt("build")) == ([(RED, "shake")], None)


def test_building_out_of_turn_trades_only_with_the_player_on_move():
    game = five_with_cards()
    game.answer("build", "booster")
    game.answer("done", "done")
    assert {prompt.seat for prompt in game.prompts()} == {RED, BLUE}
    game.answer("offer", {"give-ore": 1, "get-food": 1}, BLUE)
    game.answer("reply-1", "accept", RED)
    assert game.hand(BLUE) == {"ore": 3, "food": 1}


def test_nobody_builds_out_of_turn_if_the_player_on_move_did_not():
    game = five_with_cards()
    game.shake()
    assert {prompt.seat for prompt in game.prompts()} == {RED}


def test_nobody_builds_out_of_turn_with_four():
    game = Scenario.building(hand={"fuel": 2})
    game.give(BLUE, ore=2)
    game.answer("build", "booster")
    assert (game.waiting(), game.prompt("build", BLUE)) == ([(RED, "shake")], None)
