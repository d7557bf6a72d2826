"""Whatever valid files say, the interpreter neither crashes nor hangs."""

from random import Random

import pytest
from msgspec import json

from companion.content.decks.model import Card, Deck, Question
from companion.content.library import ContentLibrary
from companion.engine.answers import any_answer
from companion.engine.selfplay import check_play, next_decision
from companion.gamefiles.checking import review
from companion.games.datagame.rulebook import MAX_ROUNDS
from companion.games.datagame.rules.turns import MAX_EFFECTS_IN_A_TURN
from tests.faults.random_client import quick_and_full
from tests.games.datagame.random_files import RandomFiles
from tests.games.datagame.scenario import Scenario, do, track


def play_at_random(library, seed):
    """Bots and people, with random answers and corrections, and the state saved and loaded as it goes."""
    files, generator = RandomFiles(seed).files(), Random(seed)
    assert review(library, files).faults == []
    asks = '"ask"' in json.encode(files).decode() or files["game"]["goal"]["type"] == "question"
    options = (
        {"answers": generator.choice(["choices", "typed", "aloud"])}
        if asks and not files["game"]["free_play"]
        else {}
    )
    scenario = Scenario(files, generator.randint(1, 8), library, str(seed), **options)
    game, play = scenario.game, scenario.play
    bot, seats = game.bot(play.kit), len(play.state.players)
    for player in play.state.players:
        player.bot = generator.random() < 0.5
    assert "nan" not in json.encode(game.board(play)).decode()
    assert game.card_decks(play.kit)
    # Each effect asks for three answers at most, and there are at most six rounds.
    for action in range(6 * seats * 4 * MAX_EFFECTS_IN_A_TURN):
        check_play(game, play)
        json.encode(
            [game.public(play), game.scores(play), game.pawns(play), game.private(play, 0), game.poll(play)]
        )
        if play.state.winner is not None:
            return
        play.events.clear()
        play.state = json.decode(json.encode(play.state), type=game.state_type)
        prompts, luck = game.prompts(play), generator.random()
        if luck < 0.3 and action < 200:
            prompt = generator.choice(game.corrections(play) if luck < 0.04 else prompts)
            game.act(play, prompt, any_answer(prompt, generator))
        else:
            decision = next_decision(game, play, prompts, lambda _: bot, generator)
            game.act(play, decision.prompt, decision.answer)
    raise AssertionError("The game never ended.")


@pytest.mark.parametrize("games", quick_and_full(60, 3000))
def test_random_valid_files_play_to_an_end(tmp_path, games):
    library = ContentLibrary({}, tmp_path)
    questions = Question("One?", ("Yes",), ("No",), "q"), Question("Two?", ("Yes",), (), "temporal")
    library.decks.save("small", Deck("Small", (Card("Small", questions),)))
    for seed in range(games):
        try:
            play_at_random(library, seed)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise


def test_a_game_that_nobody_can_win_still_ends():
    game = Scenario(track(on={1: [do("miss", turns=9), do("go", to="0")]}, dice=[{"faces": [1]}]), players=1)
    while game.state.winner is None:
        game.throw(1)
    assert game.state.turns == MAX_ROUNDS
