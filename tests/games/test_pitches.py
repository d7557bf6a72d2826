"""A game's pitch is shown before its length is chosen, and beside quick games."""

import re

import pytest

from companion.games import Catalogue


@pytest.mark.parametrize("game", ["trivia", "missions", "starfarers"])
def test_a_pitch_names_no_goal_that_the_quick_game_changes(game):
    assert not re.search(r"\d|\b(two|three|four|each|every|all)\b", Catalogue()[game].summary[0])
