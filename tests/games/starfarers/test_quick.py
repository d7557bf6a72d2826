import pytest

from companion.games.starfarers import GAME
from tests.games.starfarers.scenario import BLUE, GREEN, RED, Scenario, make_kit


def pass_turn(game):
    game.roll(2)
    game.shake()
    game.answer("orders", "end")


def test_the_quick_variant_gives_a_head_start_and_a_lower_goal():
    game = Scenario(**GAME.quick)
    assert [ship.item for ship in game.red.ships] == ["colony_ship", "trade_ship"]
    assert (game.red.cards, game.red.parts) == (5, {"booster": 2, "cannon": 0, "freight": 1})
    assert GAME.scores(game.play)[RED].goal == game.kit.goal < 15


def test_reaching_the_quick_goal_lets_the_round_finish_and_the_most_points_win():
    game = Scenario.rolling(**GAME.quick)
    game.red.fame = game.fleet(BLUE).fame = 10
    game.settle(RED, game.site("Altair ore/food"))
    pass_turn(game)
    game.settle(BLUE, game.site("Vega ore/food"), game.site("Vega ore/goods"))
    for _ in range(3):
        assert game.state.winner is None
        pass_turn(game)
    assert game.state.winner == BLUE


@pytest.mark.parametrize(("fame", "winner"), [(1, GREEN), (0, BLUE)])
def test_the_clock_ends_the_game_with_the_round_and_ties_go_to_fame_then_the_later_seat(fame, winner):
    game = Scenario.rolling()
    pass_turn(game)
    game.state.last_round = True
    for seat in (2, 3):
        game.fleet(seat).fame = fame
    for _ in range(3):
        pass_turn(game)
    assert (game.state.winner, game.state.turns) == (winner, 4)
    assert "tie-break" in game.log()


def test_fewer_people_get_more_rounds_and_one_alone_a_further_goal():
    kits = [make_kit(4, length="quick", people=people) for people in ("1", "2", "3", "all")]
    assert [(kit.rounds, kit.goal) for kit in kits] == [(8, 14), (5, 10), (4, 10), (3, 10)]
