"""The Starfarers rules alone, under random play."""

import subprocess
import time
from itertools import count
from random import Random

from companion.content.library import ContentLibrary
from companion.engine.answers import any_answer
from companion.engine.selfplay import bot_players
from companion.games import Catalogue
from tests.benchmarks.figures import Ratio
from tests.benchmarks.peers import HERE, python_programs

ROUNDS = 4
SECONDS_A_ROUND = 2
# Catanatron stops a game here too.
MAX_TURNS = 1000


def actions_a_second(run):
    library = ContentLibrary(Catalogue())
    game = library.game("starfarers")
    kit, seeds = library.kit(game, 4), count(1)
    command = [python_programs() / "python", HERE / "stand_ins" / "catanatron_games.py"]
    ours, theirs = [], []
    for number in range(run.samples(ROUNDS)):
        actions, began = 0, time.process_time()
        while time.process_time() - began < SECONDS_A_ROUND:
            actions += play_at_random(game, kit, next(seeds))
        ours.append((actions, time.process_time() - began))
        told = subprocess.check_output([*command, str(1 + 1000 * number), str(SECONDS_A_ROUND)], timeout=600)
        theirs.append(tuple(map(float, told.split())))
    rates = (sum(done for done, _ in side) / sum(spent for _, spent in side) for side in (ours, theirs))
    return [Ratio("Starfarers random self-play", *rates, "actions/s", "Catanatron", least=1)]


def play_at_random(game, kit, seed):
    """Every open prompt is built, and every answer checked, as at the table."""
    generator, play, actions = Random(seed), game.start(kit, bot_players(game, 4), str(seed)), 0
    while play.state.winner is None and play.state.turns < MAX_TURNS:
        prompt = generator.choice(game.prompts(play))
        game.act(play, prompt, any_answer(prompt, generator))
        play.events.clear()
        actions += 1
    return actions
