from random import Random
from statistics import median

import msgspec
import pytest

from companion.engine.answers import Illegal, any_answer
from companion.engine.prompts import Move
from companion.engine.selfplay import bot_players, check_play, decisions, play_out, random_bot
from companion.games.missions import GAME
from tests.games.missions.scenario import kit_of, people, reloaded

soak = pytest.mark.soak


@pytest.mark.parametrize("games", [9, pytest.param(1000, marks=soak)])
def test_seeded_bot_games_end_with_a_winner(games):
    kit, turns = kit_of(), {2: [], 3: [], 4: []}
    for seed in range(games):
        seats = 2 + seed % 3
        outcome = play_out(GAME, kit, bot_players(GAME, seats), seed, checking=seed < 50, most_actions=2000)
        assert outcome.winner in range(seats)
        turns[seats].append(outcome.turns)
    print({seats: (median(each), max(each)) for seats, each in turns.items()}, "median and most turns")


@pytest.mark.parametrize("games", [10, pytest.param(500, marks=soak)])
def test_a_bot_beats_a_random_mover_nine_times_in_ten(games):
    kit, wins = kit_of(), 0
    for seed in range(games):
        bots = [random_bot, random_bot]
        bots[seed % 2] = GAME.bot(kit)
        wins += play_out(GAME, kit, bot_players(GAME, 2), seed, bots).winner == seed % 2
    print(f"The bot won {wins} of {games}.")
    assert wins >= 0.9 * games


@pytest.mark.parametrize("cards", ["table", "printed", "box"])
@pytest.mark.parametrize("length", ["full", "quick"])
@pytest.mark.parametrize("games", [2, pytest.param(40, marks=soak)])
def test_any_answers_and_corrections_keep_the_game_sound_and_saveable(cards, length, games):
    kit = kit_of(cards=cards, length=length)
    for seed in range(games):
        generator, play = Random(seed), GAME.start(kit, people(2 + seed % 3), str(seed))
        for action in range(3000):
            if play.state.winner is not None:
                break
            play.state.last_round = action > 200
            prompts = [p for p in GAME.prompts(play) if p.key != "declare" or generator.random() < 0.03]
            prompt = generator.choice((generator.random() < 0.05 and GAME.corrections(play)) or prompts)
            assert prompt.text and prompt.why and prompt.doing  # noqa: PT018
            if isinstance(prompt, Move) and prompt in prompts and prompt.key != "send":
                others = set(kit.galaxy(play.state.arrangement).labels) - {
                    option.id for option in prompt.options
                }
                assert GAME.why_not(play, prompt, generator.choice(sorted(others)))
            before = reloaded(play).state
            play.events.clear()
            try:
                GAME.act(play, prompt, any_answer(prompt, generator))
            except Illegal:
                assert (prompt.deck != "", play.state) == (True, before)
                continue
            check_play(GAME, play)
            assert GAME.describe(play, play.events[0])
            assert {event.lesson for event in play.events} <= {"", *GAME.lessons}
            assert reloaded(play).state == play.state
        assert play.state.winner is not None


def seen_by_others(play, rival):
    prompts = GAME.prompts(play)
    views = [GAME.seat_view(play, seat, prompts) for seat in play.others(rival)]
    shared = [GAME.public(play), GAME.pawns(play), GAME.scores(play), GAME.glow(play), GAME.corrections(play)]
    return msgspec.json.encode([views, shared, prompts, play.events])


@pytest.mark.parametrize("games", [4, pytest.param(100, marks=soak)])
def test_changing_a_rivals_hidden_missions_changes_nothing_that_anyone_else_is_sent(games):
    """A twin game, with another hand for seat 1, takes the same action. Only turning a card up may differ."""
    kit, compared = kit_of(), 0
    for seed in range(games):
        generator, play = Random(seed), GAME.start(kit, bot_players(GAME, 3), str(seed))
        twin = None
        for decision in decisions(GAME, play, [GAME.bot(kit)] * 3, generator):
            if twin:
                GAME.act(twin, decision.prompt, decision.answer)
                if twin.state.captains[1].done == play.state.captains[1].done:
                    assert seen_by_others(twin, 1) == seen_by_others(play, 1)
                    compared += 1
            twin = reloaded(play)
            captain = twin.state.captains[1]
            captain.missions = generator.sample(
                sorted(kit.missions.keys() - captain.done), len(captain.missions)
            )
            captain.cargo = [m for m in captain.missions if kit.missions[m].to and generator.random() < 0.5]
    assert compared > 30 * games


def test_the_order_of_the_star_deck_is_shown_to_nobody():
    play = GAME.start(kit_of(), people(3), "1")
    twin = reloaded(play)
    twin.state.deck.reverse()
    play.events.clear()
    assert [seen_by_others(twin, seat) for seat in (0, 1)] == [seen_by_others(play, seat) for seat in (0, 1)]
