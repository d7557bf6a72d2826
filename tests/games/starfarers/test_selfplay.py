from random import Random

import msgspec
import pytest

from companion.engine.answers import any_answer
from companion.engine.play import Player
from companion.engine.prompts import Text
from companion.engine.selfplay import bot_players, check_play, decisions, play_out, random_bot
from companion.games.starfarers import GAME
from companion.games.starfarers.state import State
from tests.games.starfarers.scenario import BLUE, RED, Scenario, encoded, make_kit

OPTIONS = [
    {},
    {"setup": "draft", "encounters": "scan"},
    {"cards": "real"},
    {"cards": "real", "encounters": "real", "setup": "draft"},
    {"length": "quick", "encounters": "real", "setup": "draft"},
]


def play_at_random(seats, options, seed, actions):
    """With a host who now and then corrects something at random too."""
    generator, kit = Random(seed), make_kit(seats, **options)
    play = GAME.start(kit, [Player(colour, colour) for colour in list(GAME.colours)[:seats]], str(seed))
    for _ in range(actions):
        prompts = [prompt for prompt in GAME.prompts(play) if not isinstance(prompt, Text)]
        if not prompts:
            break
        assert all(prompt.text and prompt.why and prompt.doing for prompt in prompts)
        if generator.random() < (0.5 if play.state.mending else 0.04):
            prompts = GAME.corrections(play)
        prompt = generator.choice(prompts)
        play.events.clear()
        GAME.act(play, prompt, any_answer(prompt, generator))
        assert any(GAME.describe(play, event) and event.only is None for event in play.events), prompt.key
        assert all(event.lesson in GAME.lessons for event in play.events if event.lesson)
        check_play(GAME, play)
        saved = msgspec.json.decode(encoded(play.state), type=State)
        assert saved == play.state
        play.state = saved


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("seats", [3, 6])
def test_any_answer_is_accepted_and_the_state_survives_saving(seats, options):
    play_at_random(seats, options, seats, 500)


@pytest.mark.soak
@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_any_answer_is_accepted_in_many_games(seats, options):
    for seed in range(5):
        play_at_random(seats, options, seed, 2500)


@pytest.mark.parametrize("games", [1, pytest.param(200, marks=pytest.mark.soak)])
@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_bot_games_conserve_cards_and_pieces_and_end_with_a_winner(seats, games):
    for seed in range(1, games + 1):
        outcome = play_out(
            GAME, make_kit(seats), bot_players(GAME, seats), seed, checking=True, most_actions=6000
        )
        assert outcome.winner in range(seats)


@pytest.mark.parametrize("games", [4, pytest.param(200, marks=pytest.mark.soak)])
def test_a_bot_beats_three_random_players(games):
    kit, wins = make_kit(), 0
    for seed in range(games):
        bots = [GAME.bot(kit) if seat == seed % 4 else random_bot for seat in range(4)]
        wins += play_out(GAME, kit, bot_players(GAME, 4), seed, bots).winner == seed % 4
    print(f"The bot won {wins} of {games}.")
    assert wins >= 0.8 * games


def test_the_same_seed_gives_the_same_game():
    first, second = (play_out(GAME, make_kit(3), bot_players(GAME, 3), 9) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("options", OPTIONS[1:])
def test_bots_that_take_over_can_answer_in_every_mode(options):
    game = Scenario(**options | {"length": "quick"})
    for _ in decisions(GAME, game.play, [GAME.bot(game.kit)] * 4, Random(1)):
        check_play(GAME, game.play)
    assert game.state.winner is not None


def decision(game, seat):
    return GAME.bot(game.kit)(GAME.seat_view(game.play, seat, game.prompts()), Random(1))


def test_a_bot_offers_a_trade_for_its_missing_card_and_gives_people_time_before_withdrawing():
    game = Scenario.building(hand={"ore": 1, "fuel": 1, "carbon": 1, "goods": 1})
    offer = decision(game, RED)
    assert offer.answer == {"give-goods": 1, "get-food": 1}
    game.answer("offer", offer.answer, RED)
    assert (decision(game, RED).answer, decision(game, RED).patience > 0) == ("withdraw", True)
    game.answer("withdraw", "withdraw")
    assert decision(game, RED).prompt.key == "shake"


@pytest.mark.parametrize(("give", "get", "reply"), [(3, 1, "accept"), (1, 3, "decline")])
def test_a_bot_takes_a_good_offer_and_refuses_a_bad_one(give, get, reply):
    game = Scenario.building(hand={"ore": 3})
    game.give(BLUE, food=3)
    game.answer("offer", {"give-ore": give, "get-food": get}, RED)
    assert decision(game, BLUE).answer == reply
