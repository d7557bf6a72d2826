import pytest

from companion.games.starfarers import GAME
from tests.games.starfarers.scenario import BLUE, GREEN, OPEN_SPACE, RED, YELLOW, Scenario


def arrive(game, item, label):
    game.red.parts["freight"] = 5
    game.ships(RED, (item, game.beside(game.site(label if item == "colony" else "Merchants post 1"))))
    game.shake(5)
    game.answer("fly-1", game.site(label))


def test_founding_a_colony_scores_turns_its_numbers_up_and_frees_the_transporter():
    game = Scenario.building()
    arrive(game, "colony", "Vega ore/food")
    game.answer("orders", "found:1")
    tokens = GAME.public(game.play).tokens
    assert [tokens[f"vega-{resource}"] for resource in ("ore", "food", "goods")] == ["12", "12", ""]
    assert (game.points(), game.red.ships, game.state.turn) == (5, [], BLUE)
    assert GAME.glow(game.play)[game.site("Vega ore/food")] == "red"


def test_founding_is_optional_on_arrival():
    game = Scenario.building()
    arrive(game, "colony", "Vega ore/food")
    game.answer("orders", "end")
    assert (game.points(), len(game.red.ships)) == (4, 1)


@pytest.mark.parametrize(("seats", "orders"), [(3, []), (4, ["found:1", "end"])])
def test_three_players_may_settle_only_two_sites_of_a_far_system(seats, orders):
    game = Scenario.building(seats)
    game.settle(BLUE, game.site("Vega ore/goods"), game.site("Vega food/goods"))
    arrive(game, "colony", "Vega ore/food")
    assert game.options("orders") == orders


def test_a_post_earns_one_of_the_races_remaining_cards_and_one_post_takes_the_token():
    game = Scenario.building()
    game.fleet(BLUE).friendships.append("rate-ore")
    arrive(game, "trade", "Merchants post 1")
    game.answer("orders", "found:1")
    assert game.options("friendship") == ["rate-fuel", "rate-carbon", "rate-food", "barter"]
    game.answer("friendship", "barter")
    assert (game.red.friendships, game.points()) == (["barter"], 6)


def test_a_races_last_card_is_taken_without_asking():
    game = Scenario.building()
    game.fleet(BLUE).friendships += ["rate-ore", "rate-fuel", "rate-carbon", "barter"]
    arrive(game, "trade", "Merchants post 1")
    game.answer("orders", "found:1")
    assert game.red.friendships == ["rate-food"]


@pytest.mark.parametrize(
    ("earlier", "ally"),
    [
        ([BLUE], BLUE),
        ([BLUE, RED], RED),
        ([RED, BLUE, BLUE], RED),
        ([BLUE, RED, BLUE], BLUE),
        ([GREEN, BLUE, RED, BLUE], BLUE),
    ],
)
def test_the_token_goes_to_the_most_posts_and_among_the_tied_to_the_lowest_number(earlier, ally):
    game = Scenario.building()
    for seat, post in zip(earlier, game.star_map.posts_of["merchants"], strict=False):
        game.settle(seat, post)
    arrive(game, "trade", f"Merchants post {len(earlier) + 1}")
    game.answer("orders", "found:1")
    assert [game.points(seat) for seat in range(4)] == [6 if seat == ally else 4 for seat in range(4)]


def test_a_post_and_its_card_outlast_the_freight_rings():
    game = Scenario.building()
    game.settle(RED, game.site("Merchants post 1"))
    game.red.friendships.append("rate-ore")
    game.red.parts["freight"] = 1
    game.meet("e28")
    assert (game.red.parts["freight"], game.points(), game.red.friendships) == (0, 6, ["rate-ore"])


def test_a_trade_ship_that_has_lost_its_freight_rings_cannot_found():
    game = Scenario.building()
    game.ships(RED, ("trade", game.site("Merchants post 1")))
    game.shake()
    assert game.options("orders") == []


def on_fourteen(game, seat):
    game.fleet(seat).fame = 10
    game.settle(
        seat, game.site("Merchants post 1"), game.site("Diplomats post 1"), game.site("Altair carbon/food")
    )
    assert game.points(seat) == 14


def test_fifteen_points_win_on_your_own_turn():
    game = Scenario.building()
    on_fourteen(game, RED)
    arrive(game, "colony", "Vega ore/food")
    game.answer("orders", "found:1")
    assert (game.state.winner, game.prompts()) == (RED, [])


@pytest.mark.parametrize("still_held", [True, False])
def test_fifteen_points_reached_out_of_turn_must_last_until_your_own_turn_begins(still_held):
    game = Scenario.building(5, {"fuel": 2})
    game.ships(RED, ("colony", OPEN_SPACE))
    game.settle(BLUE, game.site("Altair ore/food"))
    game.fleet(BLUE).fame = 10
    game.settle(
        BLUE, game.site("Merchants post 1"), game.site("Diplomats post 1"), game.site("Altair carbon/food")
    )
    game.give(BLUE, carbon=3, food=2)
    game.answer("build", "booster")
    game.answer("done", "done")
    game.answer("build", game.options("build", BLUE)[0], BLUE)
    assert (game.points(BLUE), game.state.winner) == (15, None)
    if not still_held:
        game.settle(YELLOW, game.site("Merchants post 2"), game.site("Merchants post 3"))
    game.shake()
    game.answer("orders", "end")
    assert game.state.winner == (BLUE if still_held else None)


@pytest.mark.parametrize(("rings", "points"), [(1, 0), (2, 1), (3, 1), (10, 5)])
def test_every_two_fame_rings_are_a_point(rings, points):
    game = Scenario.building()
    game.red.fame = rings
    assert game.points() == 4 + points
