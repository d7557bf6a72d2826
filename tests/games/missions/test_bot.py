from random import Random

from companion.games.missions import GAME
from tests.games.missions.scenario import BLUE, RED, Scenario


def choice(game):
    game.state.players[RED].skill = "hard"
    decision = GAME.bot(game.play.kit)(GAME.seat_view(game.play, RED, GAME.prompts(game.play)), Random(1))
    return decision.prompt.key, decision.answer


def test_a_bot_creeps_onto_the_star_that_completes_a_mission():
    game = Scenario()
    game.hand(RED, "heavy-reading")
    game.known("t2-a", "neutron", BLUE)
    game.put(RED, "t2-2")
    assert choice(game) == ("impulse", "t2-a")


def test_a_bot_rolls_when_its_goal_is_far_and_then_heads_for_it():
    game = Scenario()
    game.completed(RED, 3)
    game.put(RED, "t5-2")
    assert choice(game) == ("roll", None)
    game.roll(1, 2)
    steps = game.play.kit.galaxy(game.state.arrangement).distances("red-base", "")
    assert steps[choice(game)[1]] < steps["t5-2"]


def test_a_homeward_bot_teleports_home():
    game = Scenario(length="quick")
    game.completed(RED, 2)
    game.put(RED, "t5-2")
    game.answer(*choice(game))
    assert choice(game) == ("teleport", "red-base")


def test_a_bot_uses_doubles_to_push_back_a_rival_who_is_about_to_win():
    game = Scenario()
    game.completed(BLUE, 3)
    game.put(BLUE, "t3-3")
    game.roll(5, 5)
    key, stop = choice(game)
    assert (key, stop != "blue-base") == ("push-blue", True)
