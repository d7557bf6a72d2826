import pytest

from tests.features.convention.convention_table import HOST


@pytest.fixture
def quiz(table):
    """A question is open."""
    table.configure("trivia", seats=2)
    table.players = table.start_with("Captain", "Doctor")
    table.until(lambda: table.shown["poll"], table.players)
    return table


def onlooker(table, name=""):
    return table.ask("POST", "crowd", {"name": name}).json["token"]


def answer(table, token, poll, option):
    return table.ask("POST", "crowd/answer", {"token": token, "poll": poll["id"], "option": option})


def score(table, token):
    standing = table.ask("POST", "crowd", {"token": token}).json
    return standing["right"], standing["asked"]


def test_two_hundred_play_along_with_no_work_for_the_table_and_no_early_word_of_the_answer(quiz):
    poll, snapshot = quiz.shown["poll"], quiz.table.snapshot
    options = [option["id"] for option in poll["options"]]
    picks = {onlooker(quiz, f"Fan {n}"): options[n % len(options)] for n in range(200)}
    replies = [answer(quiz, token, poll, option).json for token, option in picks.items()]
    assert {(reply["right"], reply["asked"]) for reply in replies} == {(0, 0)}
    assert quiz.table.snapshot is snapshot

    quiz.until(lambda: quiz.shown["solved"], quiz.players)
    solved = quiz.shown["solved"]
    assert sum(solved["votes"].values()) == 200
    assert len(quiz.shown["crowd_leaders"]) == 10
    assert len(quiz.table.snapshot.own) == len(snapshot.own)
    quiz.wait(21)
    quiz.restart()
    for token, option in list(picks.items())[:8]:
        assert score(quiz, token) == (option == solved["option"], 1)


def test_the_first_answer_stands_and_none_counts_once_the_answer_is_out(quiz):
    poll, fickle, late = quiz.shown["poll"], onlooker(quiz), onlooker(quiz)
    given = [answer(quiz, fickle, poll, option["id"]).json["option"] for option in poll["options"]]
    assert set(given) == {poll["options"][0]["id"]}
    quiz.until(lambda: quiz.shown["solved"], quiz.players)
    assert answer(quiz, late, poll, quiz.shown["solved"]["option"]).status_code == 409
    assert score(quiz, late) == (0, 0)


def test_a_question_that_is_undone_counts_for_nobody(quiz):
    poll, token = quiz.shown["poll"], onlooker(quiz)
    answer(quiz, token, poll, poll["options"][0]["id"])
    quiz.post("/api/undo", HOST)
    quiz.until(lambda: quiz.shown["solved"], quiz.players)
    assert score(quiz, token) == (0, 0)


def test_the_crowds_names_pass_the_filter_and_are_each_their_own(table):
    assert table.post("crowd", name="sh1t").status_code == 422
    assert [table.post("crowd", name=name).status_code for name in ("Fan", "FAN")] == [200, 409]


def test_the_pis_own_radio_is_kept_for_players(quiz):
    quiz.configure("trivia", seats=2, network="radio")
    assert "poll" not in quiz.shown
    assert quiz.post("crowd").status_code == 403


def test_a_kill_just_after_a_verdict_loses_no_score(quiz):
    poll, token = quiz.shown["poll"], onlooker(quiz, "Fan")
    answer(quiz, token, poll, poll["options"][0]["id"])
    quiz.until(lambda: quiz.shown["solved"], quiz.players)
    before = score(quiz, token)
    quiz.restart()
    assert (score(quiz, token), before[1]) == (before, 1)


def test_a_verdict_comes_down_with_its_game(quiz):
    quiz.until(lambda: quiz.shown["solved"], quiz.players)
    quiz.configure("race", seats=2)
    quiz.post("reset", HOST)
    quiz.start_with("Navigator")
    assert quiz.shown["solved"] is None


def test_a_question_whose_answer_is_out_is_not_put_to_the_crowd_again_after_an_undo(quiz):
    poll, token = quiz.shown["poll"], onlooker(quiz)
    quiz.until(lambda: quiz.shown["solved"], quiz.players)
    right = quiz.shown["solved"]["option"]
    quiz.post("/api/undo", HOST)
    assert answer(quiz, token, poll, right).status_code == 409
    assert (quiz.shown["poll"] or {}).get("text") != poll["text"]
