from random import Random

import pytest

from companion.engine.selfplay import bot_players, check_play, decisions, play_out
from companion.games.starfarers import GAME
from tests.games.starfarers.scenario import BLUE, GREEN, RED, YELLOW, Scenario, make_kit
from tests.games.starfarers.test_selfplay import OPTIONS, decision

# The bot's weights were tuned on seeds below 1,000.
FIRST_SEED = 100_000


def wins_from(seat, games):
    players = bot_players(GAME, 4)
    players[seat].skill = "hard"
    seeds = range(FIRST_SEED + seat, FIRST_SEED + 4 * games, 4)
    return sum(play_out(GAME, make_kit(), players, seed).winner == seat for seed in seeds)


def test_a_hard_bot_wins_two_games_in_five_against_three_normal_ones():
    assert sum(wins_from(seat, 5) for seat in range(4)) >= 8


@pytest.mark.soak
@pytest.mark.parametrize("seat", range(4))
def test_a_hard_bot_wins_two_games_in_five_from_any_seat(seat):
    wins = wins_from(seat, 250)
    print(f"The hard bot won {wins} of 250 from seat {seat}.")
    assert wins >= 100


def hard(game):
    for player in game.state.players:
        player.skill = "hard"
    return game


@pytest.mark.parametrize("length", ["quick", pytest.param("full", marks=pytest.mark.soak)])
@pytest.mark.parametrize("seats", [3, 6])
@pytest.mark.parametrize("options", OPTIONS)
def test_a_table_of_hard_bots_finishes_in_every_mode(options, seats, length):
    # Bots build nothing with real cards, so only the limit on rounds ends such a game.
    game = hard(Scenario(seats, **options | {"length": "quick" if "cards" in options else length}))
    for actions, _ in enumerate(decisions(GAME, game.play, [GAME.bot(game.kit)] * seats, Random(1))):
        check_play(GAME, game.play)
        assert actions < 6000
    assert game.state.winner is not None


def test_a_hard_bot_makes_three_different_offers_at_most_and_then_pays_the_bank():
    game, offers = hard(Scenario.building(hand={"ore": 4, "fuel": 2, "carbon": 1})), []
    game.give(BLUE, food=1)
    game.red.ships = []
    while (choice := decision(game, RED)).prompt.key == "offer":
        offers.append(tuple(choice.answer.items()))
        game.answer("offer", choice.answer, RED)
        game.answer("withdraw", "withdraw")
    assert len(set(offers)) == len(offers) == 3
    assert choice.answer == "ore>food"


@pytest.mark.parametrize(("boosters", "choice"), [(3, "careful"), (4, "bold")])
def test_a_hard_bot_dives_into_a_wormhole_only_with_more_boosters_than_its_rivals(boosters, choice):
    game = hard(Scenario.building())
    game.red.parts["booster"] = boosters
    for rival in (BLUE, YELLOW, GREEN):
        game.fleet(rival).parts["booster"] = 3
    game.meet("e25")
    assert decision(game, RED).answer == choice
