"""The four games that ship as data."""

import re
from pathlib import Path
from statistics import fmean, stdev

import pytest

from companion.engine.selfplay import bot_players, play_out
from companion.gamefiles.checking import review
from companion.games.datagame.effects import RollTest
from companion.games.datagame.rulebook import MAX_ROUNDS
from tests.faults.random_client import quick_and_full
from tests.games.datagame.scenario import GREEN, LIBRARY, RED, SHIPPED, Scenario, shipped

ROOT = Path(__file__).parents[3]


def test_no_python_or_javascript_names_any_of_them():
    sources = [*ROOT.glob("companion/**/*.py"), *ROOT.glob("web/**/*.js")]
    # A mouse has a wheel too, and so does a Python package.
    names = re.compile(r"\b(snakes|goose|quest)\b|quiz wheel|(game|id)\W+wheel\b|/wheel\b", re.IGNORECASE)
    assert len(sources) > 300
    assert [str(path) for path in sources if names.search(path.read_text())] == []


@pytest.mark.parametrize("name", SHIPPED)
def test_the_analysis_finds_nothing_wrong(name):
    found = review(LIBRARY, shipped(name))
    assert (found.faults, found.findings) == ([], [])


@pytest.mark.parametrize("games", quick_and_full(8, 1000))
@pytest.mark.parametrize("name", SHIPPED)
def test_seeded_games_end_by_the_rules_for_one_to_eight_players(name, games):
    game = LIBRARY.game(name)
    kit = LIBRARY.kit(game, 4)
    for seed in range(games):
        seats = seed % 8 + 1
        outcome = play_out(game, kit, bot_players(game, seats), seed, checking=seed % 40 < 3)
        assert outcome.turns < MAX_ROUNDS * seats


def test_the_snakes_and_ladders_are_those_of_the_published_board():
    ladders = "1-38 4-14 9-31 21-42 28-84 36-44 51-67 71-91 80-100"
    snakes = "16-6 47-26 49-11 56-53 62-19 64-60 87-24 93-73 95-75 98-78"
    jumps = LIBRARY.kit(LIBRARY.game("snakes"), 1).track.jumps
    assert {f"{start}-{end}" for start, (end, _) in jumps.items()} == {*ladders.split(), *snakes.split()}


def test_one_player_takes_39_2_turns_at_snakes_and_ladders():
    """Althoen, King and Schilling (1993). Every throw from every square is put to the interpreter."""
    game, leads = Scenario(shipped("snakes"), players=1), {}
    for square in (None, *map(str, range(1, 100))):
        leads[square] = []
        for face in range(1, 7):
            game.play = game.game.start(game.play.kit, game.state.players, "")
            leads[square].append(game.put(square).throw(face).places[RED])
    turns = dict.fromkeys([*leads, "100"], 0.0)
    for _ in range(400):
        turns |= {square: 1 + fmean(turns[end] for end in ends) for square, ends in leads.items()}
    assert round(turns[None], 1) == 39.2


@pytest.mark.parametrize("games", quick_and_full(200, 20_000))
def test_selfplay_counts_those_turns(games):
    game = LIBRARY.game("snakes")
    kit = LIBRARY.kit(game, 1)
    turns = [play_out(game, kit, bot_players(game, 1), seed).turns for seed in range(games)]
    print(f"{fmean(turns):.2f} turns")
    assert abs(fmean(turns) - 39.22) < 3 * stdev(turns) / games**0.5


@pytest.mark.parametrize(
    ("start", "faces", "end"),
    [
        (None, (6, 3), "26"),
        (None, (4, 5), "53"),
        ("1", (6, 3), "10"),
        (None, (2, 4), "12"),
        ("1", (2, 2), "13"),
        ("40", (1, 1), "30"),
        ("55", (1, 2), "1"),
        ("60", (3, 4), "52"),
    ],
)
def test_goose_moves(start, faces, end):
    assert Scenario(shipped("goose")).put(start).throw(*faces).places[RED] == end


def test_goose_frees_whoever_has_waited_longest_when_everyone_is_stuck():
    game = Scenario(shipped("goose")).put("29", "49").throw(1, 1).throw(1, 2)
    assert (game.state.turn, game.prompt().key, bool(game.state.seats[GREEN].trap)) == (RED, "roll", True)


def test_goose_takes_a_rescued_player_out_of_the_well():
    game = Scenario(shipped("goose")).put("29", "28").throw(1, 1).throw(1, 2)
    assert (game.places, game.state.turn) == (["28", "31"], RED)


def test_the_wheel_gives_each_gem_a_category_of_its_own():
    kit = LIBRARY.kit(LIBRARY.game("wheel"), 2, {"deck": "tng"})
    assert len({name for names in kit.categories.values() for name in names}) == len(kit.goal.holds) == 5


def test_the_quest_has_forty_encounters_with_choices_tests_and_kept_items():
    box = LIBRARY.game("quest").box
    encounters = [card for card in box.cards.values() if len(card.choices) > 1]
    choices = [choice for card in encounters for choice in card.choices]
    assert len({card.text for card in encounters}) >= 40
    assert sum(isinstance(effect, RollTest) for choice in choices for effect in choice.effects) >= 40
    assert sum(bool(choice.needs_card or choice.spends_card) for choice in choices) >= 10
