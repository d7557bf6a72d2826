import pytest

from companion.devices.events import Cocked, Pressed, Rolled
from companion.engine.answers import Illegal
from companion.engine.prompts import D6, Die, Roll
from companion.table import Entrant
from companion.table.input.dice_tray import DiceTray

TWO_DICE = Roll(key="roll", seat=0, text="", dice=(D6, D6))
BALL = Die("ball", ("black", "blue", "yellow", "red"))
SHAKER = Roll(key="roll", seat=0, text="", dice=(BALL, BALL), bag=True)


def test_two_dice_take_the_latest_face_of_two_different_dice():
    tray = DiceTray(single_die=False)
    assert tray.land(TWO_DICE, Rolled("a", ("1",))) is None
    assert tray.land(TWO_DICE, Rolled("a", ("4",))) is None
    assert tray.land(TWO_DICE, Rolled("b", ("2",))) == [4, 2]
    assert tray.faces == []


def test_a_cocked_die_takes_back_its_face():
    tray = DiceTray(single_die=False)
    tray.land(TWO_DICE, Rolled("a", ("1",)))
    tray.pick_up("a")
    assert tray.land(TWO_DICE, Rolled("b", ("2",))) is None


def test_a_rig_with_one_die_throws_it_twice():
    tray = DiceTray(single_die=True)
    tray.land(TWO_DICE, Rolled("a", ("3",)))
    tray.pick_up("a")
    assert tray.land(TWO_DICE, Rolled("a", ("3",))) == [3, 3]


def test_a_shaker_gives_both_balls_and_never_the_same_one_twice():
    tray = DiceTray(single_die=False)
    assert tray.land(SHAKER, Rolled("ship", ("Red", "blue"))) == ["red", "blue"]
    with pytest.raises(Illegal):
        tray.land(SHAKER, Rolled("ship", ("red", "red")))


def test_an_impossible_face_is_explained_and_changes_nothing(table):
    table.start()
    table.roll(9)
    table.report(Cocked("die"))
    assert "does not fit" in table.view()["notice"]
    assert table.view()["waiting"][0]["kind"] == "roll"
    table.wait(10)
    assert table.view()["notice"] == ""


def test_a_die_does_not_roll_for_a_bot(table):
    table.start(players=[Entrant("Red", bot=True), "Green"])
    table.roll(3)
    assert table.view()["log"] == []


def test_buttons_roll_step_through_the_lit_stops_and_confirm(table):
    table.start()
    table.roll(3)
    table.report(Pressed("confirm"))
    assert table.pawns["red"] == "s0"
    table.report(Pressed("next"), Pressed("next"))
    assert (table.lit("cursor"), table.view()["cursor"]["label"]) == ({"s2"}, "s2")
    table.report(Pressed("confirm"), Pressed("roll"))
    assert table.pawns["red"] == "s2"
    assert table.view()["log"][-1]["text"].startswith("Green rolls")


def test_a_tap_confirms_the_only_stop_but_not_for_another_pawn(table):
    table.start()
    table.roll(1)
    table.tap("green")
    assert table.pawns["red"] == "s0"
    table.tap("red")
    assert table.pawns["red"] == "s1"


def test_among_several_stops_a_tap_confirms_the_one_stepped_to(table):
    table.start()
    table.roll(3)
    table.tap("red")
    assert table.pawns["red"] == "s0"
    table.report(Pressed("next"))
    table.tap("red")
    assert table.pawns["red"] == "s1"
