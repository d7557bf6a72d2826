"""Seated players guess at each other's questions."""

import pytest

from companion.features.questions.guesses import saved_rounds
from companion.table import Entrant
from tests.support.full_table import HOST, SCREEN, FullTable


@pytest.fixture
def quiz(table):
    """Ada has a question."""
    table.start("trivia", ["Ada", "Ben", "Cleo"], length="quick")
    table.reach_a_question(seat=0)
    return table


def guess(table, token, option, poll=None):
    poll = poll or table.shown("guesses")["open"]["poll"]["id"]
    return table.ask("POST", "/api/guess", token, poll=poll, option=option)


def revealed(table):
    return [(g["seat"], g["right"], g["score"]) for g in table.shown("guesses")["reveal"]["guesses"]]


def test_guesses_are_revealed_together_with_the_answer_and_change_nothing_in_the_game(quiz):
    step, right, wrong = quiz.session.step, quiz.option(right=True), quiz.option(right=False)
    guess(quiz, quiz.token(1), right)
    assert guess(quiz, quiz.token(1), wrong).json["option"] == right
    guess(quiz, quiz.token(2), wrong)
    assert quiz.session.step is step
    assert (quiz.shown("guesses")["open"]["locked"], quiz.shown("guesses")["reveal"]) == ([1, 2], None)
    quiz.answer(wrong)
    assert revealed(quiz) == [(1, True, [1, 1]), (2, False, [0, 1])]


def test_before_the_reveal_a_right_guess_looks_the_same_as_a_wrong_one_to_everyone(tmp_path):
    def after_guessing(right):
        table = FullTable(tmp_path / str(right))
        table.start("trivia", ["Ada", "Ben"])
        table.reach_a_question(seat=0)
        assert guess(table, table.token(1), table.option(right)).json.keys() == {"poll", "option"}
        seen = [table.view(seat=0), table.view(seat=1), table.ask("GET", "/api/guess", table.token(0)).json]
        table.close()
        return seen

    assert after_guessing(right=True) == after_guessing(right=False)


def test_nobody_guesses_at_their_own_question_or_too_late_or_in_a_pause(quiz):
    poll, right = quiz.shown("guesses")["open"]["poll"]["id"], quiz.option(right=True)
    assert guess(quiz, quiz.token(0), right).status_code == 403
    assert guess(quiz, quiz.token(1), "no such option").status_code == 409
    quiz.table.game.pause(True)
    assert guess(quiz, quiz.token(1), right).status_code == 409
    quiz.table.game.pause(False)
    quiz.answer(right)
    assert guess(quiz, quiz.token(1), right, poll).status_code == 409
    assert quiz.shown("guesses") is None


def test_a_reader_who_has_seen_the_answer_may_not_guess_even_after_a_bot_takes_the_question(table):
    table.start("trivia", ["Ada", "Ben", "Cleo"], answers="aloud", length="quick")
    table.reach_a_question(seat=0)
    assert table.shown("guesses") is None
    reader = table.due.seat
    table.ask("POST", "/api/seats/0", HOST, to="bot")
    table.restart()
    assert table.shown("guesses")["open"]["seats"] == [3 - reader]
    assert guess(table, table.token(reader), table.option(right=True)).status_code == 403


def test_the_table_screen_guesses_only_at_a_bots_question(table):
    table.start("trivia", ["Ada", Entrant("Ben", phone=False), Entrant("Helm", bot=True)], length="quick")
    table.reach_a_question(seat=0)
    assert table.shown("guesses") is None
    table.reach_a_question(seat=2)
    assert guess(table, SCREEN, table.option(right=True)).status_code == 200
    table.play_on()
    assert revealed(table) == [(1, True, [1, 1])]


def test_a_guess_outlasts_a_restart(quiz):
    right = quiz.option(right=True)
    guess(quiz, quiz.token(1), right)
    quiz.restart()
    assert quiz.ask("GET", "/api/guess", quiz.token(1)).json["option"] == right
    quiz.answer(right)
    assert revealed(quiz) == [(1, True, [1, 1])]


@pytest.mark.parametrize("taken_back", ["undone", "erased"])
def test_a_guess_at_a_question_that_is_taken_back_does_not_count(table, taken_back):
    table.start("trivia", ["Ada", Entrant("Helm", bot=True), "Cleo"])
    table.reach_a_question(seat=0)
    table.answer(table.option(right=False))
    table.reach_a_question(seat=1)
    guess(table, table.token(2), table.option(right=True))
    table.play_on()
    table.table.game.undo() if taken_back == "undone" else table.overrule()
    table.reach_a_question(seat=0)
    guess(table, table.token(2), table.option(right=False))
    table.play_on()
    assert revealed(table) == [(2, False, [0, 1])]


def test_good_guesses_earn_an_award_and_are_deleted_with_the_game(quiz):
    while quiz.session.winner is None:
        if quiz.due.key != "answer":
            quiz.play_on()
            continue
        if quiz.due.seat != 1:
            guess(quiz, quiz.token(1), quiz.option(right=True))
        quiz.answer(quiz.option(right=False))
    ben = next(ranked for ranked in quiz.recap()["ranking"] if ranked["seat"] == 1)
    assert ben["award"]["title"] == "Back-Seat Expert"
    quiz.start()
    assert saved_rounds(quiz.table.notes, 1)
    quiz.ask("DELETE", "/api/games/1", HOST)
    assert not saved_rounds(quiz.table.notes, 1)
