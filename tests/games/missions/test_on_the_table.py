"""The game on simulated wires: two dice, sensed pawns and the lights."""

import pytest

from companion.engine.colours import COLOURS
from companion.games.missions import GAME
from companion.games.missions.state import Star
from companion.table.lights.animation import ANIMATE_SECONDS, SECONDS_PER_OWNER, Lighting, cue
from tests.support.tabletop import Tabletop


@pytest.fixture
def table(tmp_path):
    """Red is on move. Lyra faces the Red starbase, and Draco the Blue."""
    tabletop = Tabletop(tmp_path / "table", {"missions": GAME})
    tabletop.start("missions", ("Red", "Blue"), sectors="numbered")
    for pawn in ("red", "blue"):
        tabletop.put(pawn, on=f"{pawn}-base")
    tabletop.answer([6, 5])
    tabletop.answer([1, 2])
    yield tabletop
    tabletop.close()


def options(table, key, seat=0):
    return next(prompt["options"] for prompt in table.view(seat)["prompts"] if prompt["key"] == key)


@pytest.mark.parametrize("order", [("die1", "die2"), ("die2", "die1")])
def test_throwing_the_dice_in_either_order_chooses_warp_and_every_stop_glows(table, order):
    table.roll(6, order[0])
    table.roll(2, order[0])
    assert options(table, "impulse")
    table.roll(5, order[1])
    assert table.view()["log"][-1]["text"].endswith("warp 7.")
    for tone, meaning in (("plain", "stop"), ("new", "new")):
        stops = {option["id"] for option in options(table, "warp") if option.get("tone", "plain") == tone}
        assert stops
        assert table.lit(meaning) == stops


def cock(table, die):
    table.rig.cock(die)
    table.wait(0)


def test_a_cocked_die_makes_no_roll_until_it_is_thrown_again(table):
    version = table.view()["version"]
    table.roll(6, "die1")
    cock(table, "die1")
    table.roll(2, "die2")
    table.wait(seconds=60)
    assert (table.view()["version"], table.view()["half_roll"]) == (version, [2])
    table.roll(3, "die1")
    assert table.view()["log"][-1]["text"].endswith("warp 5.")


def test_one_cocked_die_leaves_the_other_as_it_fell(table):
    table.roll(6, "die1")
    cock(table, "die2")
    table.roll(4, "die2")
    assert table.view()["log"][-1]["text"].endswith("warp 10.")


def test_a_die_knocked_after_the_roll_is_no_part_of_the_next(table):
    table.roll(1, "die1")
    table.roll(2, "die2")
    table.roll(6, "die1")
    plain = next(option for option in options(table, "warp") if not option.get("tone"))
    table.answer(plain["id"])
    table.roll(4, "die2")
    assert (table.view()["turn"], table.view()["half_roll"]) == (1, [4])


def test_a_shared_civilization_glows_in_each_holders_colour_in_turn(table):
    with table.referee.changing():
        table.referee.running().play.state.explored["orion-a"] = Star("gateway", [0, 1])
    table.wait(0)
    lighting = table.table.snapshot.lighting
    moments = (0.1, SECONDS_PER_OWNER + 0.1, 2 * SECONDS_PER_OWNER + 0.1, ANIMATE_SECONDS + 1)
    expected = (COLOURS["red"], COLOURS["blue"], COLOURS["red"], "#ffffff")
    for moment, colour in zip(moments, expected, strict=True):
        one_owner = Lighting((cue("owned", ["orion-a"], colour),)).frame(0)
        assert lighting.frame(lighting.since + moment)["orion-a"] == one_owner["orion-a"]


def test_moving_the_pawn_one_space_without_a_roll_chooses_impulse(table):
    stop = options(table, "impulse")[-1]["id"]
    table.put("red", on=stop)
    table.wait(seconds=10)
    assert (table.pawns["red"], table.view()["turn"], table.misplaced) == (stop, 1, {})


def test_on_doubles_lifting_a_rivals_pawn_lights_its_stops_and_moves_it(table):
    table.answer([2, 2])
    stops = {option["id"] for option in options(table, "push-blue")}
    table.lift("blue")
    assert table.lit("stop") == stops
    table.put("blue", on=min(stops))
    table.wait(seconds=10)
    assert table.pawns == {"red": "red-base", "blue": min(stops)}
