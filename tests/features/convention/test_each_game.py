"""What the convention asks of the shipped games."""

import pytest

from companion.features.simulator.feature import Simulator
from companion.games.trivia.rules.dealing import question_of
from tests.features.convention.convention_table import HOST


def typing(hall):
    hall.arrange("trivia", seats=2, options={"answers": "typed"})
    (token,) = hall.begin("Captain")

    def asked():
        return next((p for p in hall.seen_by(token)["prompts"] if p["kind"] == "text"), None)

    hall.until(asked, [token])
    return lambda answer: hall.post("/api/actions", token, prompt=asked()["id"], answer=answer)


def log(hall):
    return " ".join(entry["text"] for entry in hall.seen_by()["log"])


def test_a_typed_answer_that_the_filter_refuses_stays_off_the_log_and_may_be_typed_again(hall):
    say = typing(hall)
    for rude in ("oh sh1t", "s h i t", "see www.example.test"):
        assert "Type another answer" in say(rude).text
    assert say("x " * 20_000).status_code != 200
    assert say("Scunthorpe").status_code == 200
    assert "Scunthorpe" in log(hall)
    assert "sh1t" not in log(hall)


def test_the_cards_own_answer_counts_even_if_it_is_on_the_filter(hall):
    say = typing(hall)
    play = hall.referee.session.play
    answer = question_of(play, play.state.step).answers[0]
    assert hall.ask("PUT", "filter", {"words": [answer[:40]]}, HOST).status_code == 200
    assert hall.convention.admission.filter.refuses(answer)
    assert say(answer).status_code == 200
    assert f"“{answer}”: right" in log(hall)


@pytest.mark.parametrize(("options", "goal"), [({}, 3), ({"people": "4"}, 2)])
def test_a_game_is_sized_for_those_who_sit_down_unless_the_host_has_said(hall, options, goal):
    hall.arrange("missions", options=options)
    hall.begin("Captain", "Doctor")
    assert hall.seen_by()["seats"][0]["score"]["goal"] == goal


def test_the_simulators_die_opens_a_lobby_and_then_starts_its_game(hall):
    hall.arrange("trivia")
    hand = Simulator(hall.table, hall.rig)
    hall.until(lambda: hall.table.expected.roll() is None)
    for stage in ("lobby", "playing"):
        hand.throw(None)
        hall.wait(4)
        assert hall.stage == stage
