"""Each build's example rig plays whole games on simulated wires."""

import pytest

from companion.games import Catalogue
from tests.hardware.builds import BUILDS
from tests.hardware.built import Built
from tests.hardware.players import SimulatedPlayers


@pytest.fixture
def play(tmp_path, monkeypatch):
    def play(build, game, seed, quick=True, seats=None, rig_file="rig.toml"):
        rules = Catalogue()[game]
        seats = seats or (rules.seats[0] if quick else min(4, rules.seats[-1]))
        with Built(build, tmp_path, monkeypatch, rig_file) as built:
            players = SimulatedPlayers(built, game, seats, seed, rules.quick if quick else {})
            players.play()
            assert all(device.ok for device in built.hardware.health())
        assert players.by["seen lit"]
        print(build, game, dict(players.by))
        return players.by

    return play


@pytest.mark.parametrize("rig_file", ["rig.toml", "rig-wled.toml"])
def test_the_solderless_build_plays_a_game_by_taps_under_a_projector_or_wled(play, rig_file):
    assert play("solderless", "trivia", seed=1, rig_file=rig_file)["tap"] > 5


def test_the_starter_plays_a_game_by_buttons_and_taps(play):
    assert play("starter", "trivia", seed=1).keys() >= {"roll button", "tap", "buttons"}


def test_the_zones_play_a_game_with_the_electronic_die_and_the_real_firmware(play):
    assert play("zones", "trivia", seed=3).keys() >= {"die", "pawn", "tap", "buttons"}


@pytest.mark.parametrize("game", ["trivia", "missions"])
def test_the_full_board_plays_a_game_by_magnets_and_the_real_firmware(play, game):
    by = play("full-board", game, seed=1)
    assert by["pawn"] > 3 * (by["tap"] + by["screen Move"])


@pytest.mark.parametrize("game", ["snakes", "goose", "wheel", "quest"])
def test_the_full_board_plays_each_data_game_to_a_winner(play, game):
    by = play("full-board", game, seed=1, seats=2)
    assert by["pawn"] > 2 * (by["tap"] + by["screen Move"])


@pytest.mark.soak
@pytest.mark.parametrize("game", Catalogue())
@pytest.mark.parametrize("build", BUILDS)
def test_every_build_plays_every_game_at_full_length(play, build, game):
    by = play(build, game, seed=2, quick=False)
    assert by["roll button"] + by["die"] + by["screen Roll"] > 10
