from unittest.mock import ANY

import pytest

from companion.engine.answers import Illegal
from companion.errors import ConflictError, UserError
from companion.table.players import Entrant, plain_name
from docs.examples.race import Race
from tests.support.tabletop import Tabletop

WITH_A_BOT = ["Red", Entrant("Green", bot=True)]


def prompt_id(table, seat=0):
    return table.view(seat)["prompts"][0]["id"]


def test_a_restart_resumes_the_same_game_with_the_same_prompt_and_log(table):
    table.start()
    table.answer([3])
    before = table.view(0)
    table.restart()
    assert table.view(0) == before


def test_a_prompts_id_outlasts_changes_that_leave_its_terms_alone(table):
    table.start(players=WITH_A_BOT)
    first = prompt_id(table)
    table.table.seats.take(table.table.seats.admit("Newcomer").id, 1)
    assert prompt_id(table) == first


def test_a_prompts_id_never_returns(table):
    table.start()
    ids = [prompt_id(table)]
    table.answer([3])
    table.referee.undo()
    ids.append(prompt_id(table))
    table.start()
    ids.append(prompt_id(table))
    table.referee.resume(1)
    ids.append(prompt_id(table))
    assert len(set(ids)) == 4


def test_an_illegal_answer_changes_nothing(table):
    table.start()
    before = table.view(0)
    with pytest.raises(Illegal):
        table.answer([7])
    assert table.view(0) == before


def test_undo_cannot_fish_for_a_better_roll(table):
    table.start()
    rolls = set()
    for _ in range(8):
        table.answer(None)
        rolls.add(table.view()["undo"]["label"])
        table.referee.undo()
    assert len(rolls) == 1


def test_undo_goes_back_past_the_bots_to_a_persons_action_and_holds_them(table):
    table.start(players=WITH_A_BOT)
    table.answer([2])
    table.answer("s2")
    table.wait(5)
    assert table.pawns["green"] != "s0"
    assert table.view()["undo"] == {"id": ANY, "label": "Red moves to s2.", "reveals": False}
    table.referee.undo()
    assert (table.pawns, table.view()["held"]) == ({"red": "s0", "green": "s0"}, True)
    table.answer("s1")
    table.wait(5)
    assert table.pawns["green"] != "s0"


def test_undo_runs_all_the_way_back_across_a_restart(table):
    table.start()
    table.answer([2])
    table.answer("s2")
    table.restart()
    table.referee.undo()
    table.referee.undo()
    assert table.view()["undo"] is None
    with pytest.raises(ConflictError):
        table.referee.undo()


def test_a_seat_takes_back_its_own_move_but_not_a_roll_nor_after_another_has_acted(table):
    table.start()
    table.answer([2])
    assert table.view(0)["take_back"] is None
    table.answer("s2")
    assert (table.view(0)["take_back"], table.view(1)["take_back"]) == ("Red moves to s2.", None)
    table.referee.take_back([0])
    table.answer("s1")
    table.answer([1])
    with pytest.raises(ConflictError):
        table.referee.take_back([0])


def test_bots_play_at_the_pace_and_wait_while_paused(table):
    table.start(players=[Entrant("Red", bot=True), Entrant("Green", bot=True)])
    start = table.view()["version"]
    table.wait(3.5)
    assert table.view()["version"] == start + 3
    table.referee.pause(True)
    table.wait(60)
    assert table.view()["version"] == start + 4
    table.referee.pause(False)
    table.wait(60)
    assert table.view()["winner"] is not None
    assert len(table.lit("victory")) == 12


def test_a_table_left_alone_goes_idle(table):
    table.start()
    table.answer([3])
    assert table.table.loop.animate() is not None
    table.wait(130)
    assert table.table.loop.tick() is None
    assert table.table.loop.animate() is None
    assert set(table.rig.leds()) == {"s0", "s1", "s2", "s3"}


def test_an_earlier_game_resumes_with_its_own_seats(table):
    table.start()
    table.answer([2])
    table.answer("s2")
    table.start("trivia", players=["Other", "Another"])
    table.referee.resume(1)
    assert (table.view(0)["me"]["name"], table.pawns["red"]) == ("Red", "s2")


def test_a_saved_game_is_migrated_with_its_undo_history(tmp_path):
    class Reversed(Race):
        schema = 2

        def migrate(self, schema, state):
            return state | {"places": state["places"][::-1]}

    table = Tabletop(tmp_path)
    table.start()
    table.answer([2])
    table.answer("s2")
    table.answer([1])
    table.games = {"race": Reversed()}
    table.restart()
    table.referee.undo()
    assert table.pawns == {"red": "s0", "green": "s2"}
    table.games = {"race": Race()}
    table.restart()
    assert "newer companion" in table.view()["notice"]
    table.close()


@pytest.mark.parametrize("name", ["", "  ", "\u202e", "x" * 41])
def test_a_name_must_be_short_and_visible(name):
    with pytest.raises(UserError):
        plain_name(name)


def test_a_name_may_be_in_any_script():
    assert plain_name(" 艦長\n\u202eکاپیتان ") == "艦長 کاپیتان"
