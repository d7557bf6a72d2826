"""What the convention asks of the shipped games."""

import pytest

from companion.content.decks.judge import judge_answer
from companion.features.simulator.feature import Simulator
from companion.games.starfarers.state import Flight
from companion.games.starfarers.steps import Contesting, Producing
from companion.games.trivia.rules.dealing import question_of
from tests.features.convention.convention_table import HOST


def typing(table):
    table.configure("trivia", seats=2, options={"answers": "typed"})
    (token,) = table.start_with("Captain")

    def asked():
        return next((p for p in table.seen_by(token)["prompts"] if p["kind"] == "text"), None)

    table.until(asked, [token])
    return lambda answer: table.post("/api/actions", token, prompt=asked()["id"], answer=answer)


def log(table):
    return " ".join(entry["text"] for entry in table.seen_by()["log"])


def test_a_typed_answer_that_the_filter_refuses_stays_off_the_log_and_may_be_typed_again(table):
    say = typing(table)
    for rude in ("oh sh1t", "s h i t", "see www.example.test"):
        assert "Type another answer" in say(rude).text
    assert say("x " * 20_000).status_code != 200
    assert say("Scunthorpe").status_code == 200
    assert "Scunthorpe" in log(table)
    assert "sh1t" not in log(table)


def test_the_cards_own_answer_counts_even_if_it_is_on_the_filter(table):
    say = typing(table)
    play = table.referee.session.play
    answer = question_of(play, play.state.step).answers[0]
    assert table.ask("PUT", "filter", {"words": [answer[:40]]}, HOST).status_code == 200
    assert table.convention.admission.filter.refuses(answer)
    assert say(answer).status_code == 200
    assert f"“{answer}”: right" in log(table)


def test_a_near_miss_that_nobody_decides_does_not_hold_up_the_table(table):
    table.configure("trivia", seats=2, options={"answers": "typed"})
    players = table.start_with("Captain", "Doctor")

    def near_miss():
        play = table.referee.session.play
        for token in players:
            for prompt in (p for p in table.seen_by(token)["prompts"] if p["kind"] == "text"):
                question = question_of(play, play.state.step)
                guess = f"old {question.answers[0]}"
                if judge_answer(guess, question.answers, question.wrong).is_near_miss:
                    return token, prompt["id"], guess
        return None

    table.until(near_miss, players)
    token, prompt, guess = near_miss()
    assert table.post("/api/actions", token, prompt=prompt, answer=guess).status_code == 200
    (reader,) = set(players) - {token}
    assert [p["key"] for p in table.seen_by(reader)["prompts"] if p["required"]] == ["verdict"]
    table.wait(61)
    assert [p["key"] for p in table.seen_by(token)["prompts"] if p["required"]] == ["verdict"]
    assert (
        table.post(
            "/api/actions", token, prompt=table.seen_by(token)["prompts"][0]["id"], answer="wrong"
        ).status_code
        == 200
    )
    assert f"“{guess}”: wrong" in log(table)


@pytest.mark.parametrize(("options", "goal"), [({}, 3), ({"people": "4"}, 2)])
def test_a_game_is_sized_for_those_who_sit_down_unless_the_host_has_said(table, options, goal):
    table.configure("missions", options=options)
    table.start_with("Captain", "Doctor")
    assert table.seen_by()["seats"][0]["score"]["goal"] == goal


def test_the_simulators_die_opens_a_lobby_and_then_starts_its_game(table):
    table.configure("trivia")
    hand = Simulator(table.table, table.rig)
    table.until(lambda: table.table.sensors.expected.roll() is None)
    for stage in ("lobby", "playing"):
        hand.throw(None)
        table.wait(4)
        assert table.stage == stage


@pytest.mark.parametrize("has_played", [False, True])
def test_only_a_newcomer_is_spared_rolling_in_another_players_encounter(table, has_played):
    table.configure("starfarers", seats=3)
    table.start_with("Captain")
    token = table.join("Doctor")
    session = table.referee.session
    doctor = table.shown["calls"][0]["seat"]
    mover = next(seat for seat in range(3) if seat != doctor)

    def arrange(turn, *steps):
        with table.referee.changing():
            state = session.play.state
            state.turn, state.agenda = turn, [Producing(), *steps]
            state.flight = Flight(first=1, base=3) if steps else None
        table.wait(0)

    arrange(mover)
    assert table.post("here", token).status_code == 200
    if has_played:
        arrange(doctor)
    arrange(mover, Contesting("", "fight", doctor, total=4))
    asked = [prompt["key"] for prompt in table.seen_by(token)["prompts"] if prompt["required"]]
    assert asked == (["fight"] if has_played else [])
