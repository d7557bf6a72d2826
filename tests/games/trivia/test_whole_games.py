"""Seeded games: bots, and people who do anything that they may."""

from random import Random

import msgspec
import pytest

from companion.content.library import ContentLibrary
from companion.engine.answers import any_answer
from companion.engine.play import Player
from companion.engine.selfplay import bot_players, check_play, play_out, random_bot
from companion.games.trivia import GAME
from tests.games.trivia.scenario import ALL_FOUR, FakeSupplies, made_up_deck, make_kit, saved


def sizes(short, long):
    return pytest.mark.parametrize("games", [short, pytest.param(long, marks=pytest.mark.soak)])


@sizes(15, 1000)
def test_bot_games_end_with_a_winner_and_no_broken_invariant(games):
    kit = ContentLibrary({"trivia": GAME}).kit(GAME, 4)
    winners = {
        play_out(GAME, kit, bot_players(GAME, 2 + seed % 3), seed, checking=True).winner
        for seed in range(games)
    }
    assert len(winners) >= 3


def test_the_bot_beats_one_that_steers_at_random():
    kit = make_kit()
    bots = [GAME.bot(kit), random_bot]
    assert sum(play_out(GAME, kit, bot_players(GAME, 2), seed, bots).winner == 0 for seed in range(100)) > 55


@sizes(24, 1000)
def test_random_answers_corrections_undos_and_seat_changes_break_nothing(games):
    supplies = FakeSupplies({"tng": made_up_deck("tng", cards=2, categories=["q", "temporal"], wrong=())})
    for seed in range(games):
        chance = Random(seed)
        kit = make_kit(
            supplies,
            answers=["choices", "typed", "aloud", "box"][seed % 4],
            length=chance.choice(["full", "quick"]),
            cards=chance.choice(["dealt", "scanned"]),
        )
        players = [Player(colour, colour) for colour in chance.sample(ALL_FOUR, chance.randint(2, 4))]
        play = GAME.start(kit, players, str(seed))
        history = [saved(play.state)]
        while play.state.winner is None:
            meddle(play, history, chance)
            check_play(GAME, play)
            msgspec.json.encode([GAME.public(play), GAME.private(play, 0), GAME.poll(play)])
            assert {event.lesson for event in play.events} <= {"", *GAME.lessons}
            play.events.clear()
            history.append(saved(play.state))
            assert history[-1] == play.state
            assert len(history) < 5000, f"seed {seed} never ends"


def meddle(play, history, chance):
    luck, player = chance.random(), chance.choice(play.state.players)
    if luck < 0.03:
        undone, play.state = play.state, saved(chance.choice(history[-4:]))
        GAME.rewind(play, undone)
    elif luck < 0.08:
        player.bot, player.phone = chance.random() < 0.4, chance.random() < 0.5
    elif luck < 0.082:
        play.state.last_round = True
    else:
        offered = GAME.corrections(play) if luck < 0.13 else GAME.prompts(play)
        prompt = chance.choice([prompt for prompt in offered if prompt.key != "scan"])
        GAME.act(play, prompt, any_answer(prompt, chance))
