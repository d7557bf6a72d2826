"""The question timer, and the limit on a run of right answers."""

from unittest.mock import patch

import pytest

from companion.content.decks.judge import Judgement
from companion.table import Entrant

NEAR_MISS_IN = {
    "trivia": "companion.games.trivia.rules.questions",
    "wheel": "companion.games.datagame.rules.questions",
}


@pytest.fixture
def timed(table):
    """Red has 15 seconds for a question."""
    table.start("trivia", timer="15")
    table.reach_a_question(seat=0)
    return table


def kinds(table):
    return [line["kind"] for line in table.view()["log"]]


def test_by_default_there_is_no_timer(table):
    table.start("trivia")
    table.reach_a_question()
    step = table.session.step
    table.wait(3600)
    assert (table.shown("timer"), table.session.step) == (None, step)


@pytest.mark.parametrize("answers", ["choices", "typed"])
def test_running_out_of_time_is_a_wrong_answer_that_the_player_cannot_take_back(table, answers):
    table.start("trivia", timer="15", answers=answers)
    table.reach_a_question(seat=0)
    wrong = table.view()["public"]["ships"][0].get("wrong", 0)
    table.wait(14.5)
    assert table.shown("timer") == {"seat": 0, "seconds": 15, "left": 1, "running": True}
    table.wait(0.6)
    assert "question.expired" in kinds(table)
    assert table.view()["public"]["ships"][0]["wrong"] == wrong + 1
    assert table.shown("timer") is None
    assert not table.view(seat=0).get("take_back")


def test_the_timer_stands_still_in_a_pause(timed):
    timed.wait(5.5)
    timed.table.game.pause(True)
    timed.wait(600)
    timed.table.game.pause(False)
    timed.wait(9)
    assert timed.shown("timer")["left"] == 1
    timed.wait(1)
    assert "question.expired" in kinds(timed)


@pytest.mark.parametrize("interruption", ["restart", "undo"])
def test_the_whole_time_is_given_again(timed, interruption):
    if interruption == "restart":
        timed.wait(14)
        timed.now += 600
        timed.restart()
    else:
        timed.wait(16)
        timed.table.game.undo()
    assert (timed.due.key, timed.shown("timer")["left"]) == ("answer", 15)


def test_the_host_can_overrule_a_time_out(timed):
    timed.wait(16)
    timed.overrule()
    assert timed.view()["public"]["last"]["right"] is True


def test_a_reader_and_a_bot_are_not_timed(table):
    table.start(
        "trivia", ["Ada", "Ben", Entrant("Helm", bot=True)], timer="15", answers="aloud", length="quick"
    )
    for seat in (0, 2):
        table.reach_a_question(seat)
        assert table.shown("timer") is None


@pytest.mark.parametrize(("run", "most"), [("2", 2), ("4", 4), ("any", 5)])
def test_the_house_rule_passes_the_die_on_after_a_run_of_right_answers(table, run, most):
    table.start("trivia", run=run)
    longest = 0
    while table.session.winner is None and table.session.play.state.turns < 5:
        if table.due.key == "answer":
            longest = max(longest, table.session.play.state.run + 1)
            table.answer(table.option(right=True))
        else:
            table.play_on()
    assert longest == most or (run == "any" and longest > most)


def test_a_game_made_from_data_has_the_timer_too(table):
    table.start("wheel", timer="30")
    table.reach_a_question()
    table.wait(31)
    assert "question.expired" in kinds(table)
    assert table.view()["public"]["question"]["right"] is False


@pytest.mark.parametrize("game", ["trivia", "wheel"])
def test_an_answer_typed_in_time_is_not_lost_while_the_reader_judges_a_near_miss(table, game):
    table.start(game, timer="15", answers="typed", length="quick")
    table.reach_a_question()
    seat = table.due.seat
    with patch(f"{NEAR_MISS_IN[game]}.judge_answer", return_value=Judgement.PROBABLY_RIGHT):
        table.answer("very nearly")
    assert table.due.seat != seat
    step = table.session.step
    table.wait(60)
    assert (table.shown("timer"), table.session.step) == (None, step)
