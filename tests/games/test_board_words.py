"""Words on a shipped board keep clear of each other, on screens and on paper."""

from itertools import combinations

import pytest

from companion.content.library import ContentLibrary
from companion.engine.board import Words
from companion.engine.selfplay import bot_players
from companion.games import Catalogue

# Of the size of the type, for an average bold letter.
LETTER_WIDTH = 0.62


@pytest.mark.parametrize("game_id", ["trivia", "starfarers"])
def test_no_words_run_into_each_other(game_id):
    library = ContentLibrary(Catalogue())
    game = library.game(game_id)
    seats = game.seats[-1]
    board = game.board(game.start(library.kit(game, seats), bot_players(game, seats), "1"))
    words = [each for each in board.art if isinstance(each, Words)]
    touching = [
        (a.text, b.text)
        for a, b in combinations(words, 2)
        if abs(a.y - b.y) < (a.size + b.size) * 0.4
        and abs(a.x - b.x) < sum(each.size * (len(each.text) * LETTER_WIDTH + 0.2) for each in (a, b)) / 2
    ]
    assert len(words) > 30
    assert touching == []
