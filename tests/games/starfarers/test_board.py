from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from companion.content.library import faults_in
from companion.engine.selfplay import bot_players, play_out
from companion.games.starfarers import GAME
from tests.games.starfarers.scenario import Scenario, make_kit, shipped_files


@pytest.fixture
def files():
    return deepcopy(shipped_files())


def sheet(files):
    return files["board"]["sheets"][0]


def spot(files, name):
    return next(each for each in sheet(files)["spaces"] if each["id"] == name)


def test_the_shipped_board_has_131_hexes_with_the_resources_fairly_spread(files):
    corners = [each for each in sheet(files)["spaces"] if each["kind"] not in ("planet", "base")]
    assert len(sheet(files)["links"]) - len(corners) + 1 == 131
    for seats in (4, 6):
        spread = Counter(planet.resource for planet in make_kit(seats).star_map.planets).values()
        assert len(spread) == 5
        assert max(spread) - min(spread) <= 2


def test_one_wiring_serves_any_number_of_players_and_planets_are_lit_but_not_stood_on():
    small, large = (GAME.board(Scenario(seats).play).spaces for seats in (3, 6))
    assert [(s.id, s.minor) for s in small] == [(s.id, s.minor) for s in large]
    assert sum(not space.minor for space in large) == 42 + 42 + 25
    assert not next(space for space in large if space.id == "vega-ore").stand


def test_a_traced_board_plays_whatever_its_ids_scale_and_wobble(files):
    generator, board = Random(1), sheet(files)
    names = {each["id"]: f"space-{n}" for n, each in enumerate(board["spaces"])}
    for each in board["spaces"]:
        x, y = (each[axis] * 0.5 + generator.uniform(-1, 1) for axis in "xy")
        traits = {
            name: value
            for name, value in each.get("traits", {}).items()
            if name not in ("four", "six", "name")
        }
        each.update(id=names[each["id"]], x=y, y=x, traits=traits)
    board.update(width=board["height"], height=board["width"])
    board["links"] = [{"a": names[link["a"]], "b": names[link["b"]]} for link in board["links"]]
    assert faults_in(GAME, files) == []
    assert play_out(GAME, GAME.prepare(files, {}, 4), bot_players(GAME, 4), 1, checking=True).turns > 8


def cut_off(files):
    sheet(files)["links"] = [link for link in sheet(files)["links"] if "g10" not in link.values()]


MISTAKES = {
    "cannot be reached": cut_off,
    "is beside 2 planet(s), not 3": lambda files: sheet(files)["spaces"].remove(spot(files, "vega-ore")),
    'The site "g10" is beside 0 planet': lambda files: spot(files, "g10").update(kind="site"),
    "numbered 1 to 5": lambda files: spot(files, "c3")["traits"].update(number="2"),
    "The Merchants have 0 bases": lambda files: spot(files, "merchants")["traits"].update(race="diplomats"),
    "mixes home, far or tinted": lambda files: spot(files, "vega-ore")["traits"].update(stack="alpha"),
    "8 planets share 7 blue tokens": lambda files: spot(files, "vega-ore")["traits"].update(stack="blue"),
    "beginners' set-up for 4": lambda files: spot(files, "b6")["traits"].update(four="2"),
    "only far planets can hide": lambda files: files["box"]["tokens"]["alpha"].append("lair 4"),
    "nobody could ever win": lambda files: files["box"]["tokens"]["red"].append("ice 6"),
    "more hazards than tokens": lambda files: files["box"]["tokens"]["reserve"].pop(),
    "balls of one colour differ": lambda files: files["box"]["balls"][1].update(colour="red"),
    'Two cards are called "lances"': lambda files: files["friendships"]["cards"][0].update(id="lances"),
    "needs exactly these endings": lambda files: files["encounters"]["cards"][0]["endings"].pop("give2"),
    '"wormhole" is missing': lambda files: files["encounters"]["openings"].pop("wormhole"),
    "might never end": lambda files: files["encounters"].update(cards=files["encounters"]["cards"][-2:]),
}


@pytest.mark.parametrize("words", MISTAKES)
def test_an_unplayable_file_is_named_in_plain_words(files, words):
    MISTAKES[words](files)
    assert any(words in fault.text for fault in faults_in(GAME, files))
