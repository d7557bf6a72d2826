"""Data games on the real table: dice, pawns, lights, saves and undo."""

import shutil

import pytest

from companion.devices.events import Rolled
from companion.engine.colours import COLOURS
from companion.gamefiles.store import GameStore
from companion.games import Catalogue
from companion.table import Entrant
from tests.games.datagame.scenario import do, track
from tests.support.tabletop import Tabletop


@pytest.fixture
def table(tmp_path):
    table = Tabletop(tmp_path, Catalogue(tmp_path))
    table.own = GameStore(table.referee.library)
    yield table
    table.close()


def test_a_ladder_is_lit_and_climbed_by_the_pawn_itself(table):
    table.start("snakes")
    table.roll(4)
    assert (table.lit("stop"), table.lit("path")) == ({"4"}, {"1", "2", "3"})
    table.put("red", on="4")
    table.wait(1)
    assert table.lit("stop") == {"14"}
    table.put("red", on="14")
    table.wait(1)
    assert (table.pawns, table.view()["turn"]) == ({"red": "14"}, 1)


@pytest.mark.parametrize("change", ["edited", "broken", "deleted"])
def test_a_saved_game_plays_on_by_its_own_rules_whatever_becomes_of_its_files(table, change):
    table.own.save(track(on={3: [do("go", to="9")]}))
    table.start("track")
    table.roll(3)
    if change == "edited":
        table.own.save(track(length=5, title="Short"), "track")
    elif change == "broken":
        (table.folder / "games/track/game.toml").write_text("version =")
    else:
        shutil.rmtree(table.folder / "games")
    table.restart()
    table.answer("3")
    table.answer("9")
    assert (table.view()["title"], table.pawns["red"]) == ("Track", "9")
    table.referee.undo()
    assert table.pawns["red"] == "3"


def test_unlike_dice_may_land_in_either_order(table):
    table.own.save(track(on={4: {"colour": "red"}}, dice=[{"faces": ["red", "blue"]}, {}]))
    table.start("track")
    table.report(Rolled("a", ("2",)), Rolled("b", ("red",)))
    assert table.lit("stop") == {"6"}


def test_free_play_lights_the_throw_and_accepts_a_pawn_on_any_other_space(table):
    table.own.save(track(free_play=True))
    table.start("track")
    table.lift("green")
    assert table.lit("stop") == set()
    table.roll(3)
    assert table.lit("stop") == {"3"}
    table.put("red", on="11")
    table.wait(4)
    assert (table.pawns["red"], table.lit("stop")) == ("11", set())


@pytest.mark.parametrize("seats", [1, 8])
def test_bots_play_to_a_winner_whose_colour_lights_the_board(table, seats):
    table.start("goose", [Entrant(bot=True)] * seats, length="quick")
    while table.view()["winner"] is None:
        table.wait(30)
    view = table.view()
    colours = [COLOURS[seat["colour"]] for seat in view["seats"]]
    assert len(set(colours)) == seats
    assert [cue["colour"] for cue in view["cues"] if cue["meaning"] == "victory"] == [colours[view["winner"]]]
