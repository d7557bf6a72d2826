"""Visitors are told apart, keep what is theirs, and are told what became of it."""

from random import Random

import pytest

from companion.devices.events import Pressed
from tests.features.convention.convention_table import HOST, SCREEN


def leaders(hall):
    return {leader["name"]: leader["wins"] for leader in hall.facts["leaders"]}


def outcomes(hall, day=1):
    return {row["name"]: row["outcome"] for row in hall.exported(day)}


# Joining


def test_a_code_that_was_scanned_just_before_the_game_ended_still_works(hall):
    players, code = hall.begin("Captain", "Doctor"), hall.table.seats.join_code
    hall.play_out(*players)
    hall.wait(60)
    assert hall.post("/api/join", code=code, name="Navigator").status_code == 201


def test_reset_puts_an_end_to_the_old_code_at_once(hall):
    hall.begin("Captain")
    code = hall.table.seats.join_code
    hall.post("reset", HOST)
    assert hall.post("/api/join", code=code, name="Navigator").status_code == 401


def test_a_visitor_whose_reply_was_lost_joins_again_and_has_one_place(hall):
    request = {"code": hall.table.seats.join_code, "name": "Captain", "secret": "known to one phone"}
    lost, again = (hall.post("/api/join", **request) for _ in range(2))
    assert (again.status_code, again.json, hall.waiting) == (201, lost.json, ["Captain"])


def test_another_browser_gets_a_visitors_kept_seat_or_place_once_the_table_agrees(hall):
    hall.begin("Captain", "Doctor")
    hall.join("Navigator")
    hall.wait(61)
    tokens = {}
    for name in ("Captain", "Navigator"):
        claim = hall.post("/api/join", code=hall.table.seats.join_code, name=name, if_taken="claim").json
        assert hall.seen_by(claim["token"]) is None
        hall.post(f"/api/claims/{claim['claim']}", SCREEN, allow=True)
        tokens[name] = claim["token"]
    assert hall.post("back", tokens["Captain"], seat=0).status_code == 200
    assert [each["person"] for each in hall.facts["line"]] == [hall.seen_by(tokens["Navigator"])["me"]["id"]]


def test_the_name_of_somebody_who_has_finished_is_not_held_by_two_phones(hall):
    hall.play_out(*hall.begin("Captain", "Doctor"))
    hall.post("skip", HOST)
    hall.join("captain")
    assert [person["name"] for person in hall.seen_by()["people"]] == ["Doctor", "captain"]


def test_a_guest_is_not_given_a_name_that_is_in_use_or_in_todays_results(hall):
    hall.post("line", SCREEN)
    hall.post("start", SCREEN)
    hall.play_out(SCREEN)
    hall.post("skip", HOST)
    hall.join("Guest 3")
    for _ in range(2):
        hall.post("line", SCREEN)
        hall.wait(3)
    assert hall.waiting == ["Guest 3", "Guest 2", "Guest 4"]


@pytest.mark.parametrize("stage", ["attract", "paused", "playing"])
def test_repeated_taps_on_play_here_add_one_guest(hall, stage):
    hall.arrange(seats=4)
    if stage == "playing":
        hall.begin("Captain")
    hall.post("/api/pause", HOST, paused=stage == "paused")
    for _ in range(4):
        assert hall.post("line", SCREEN).status_code == 200
        hall.wait(5 if stage == "paused" else 1)
    assert [name for name in hall.waiting + hall.people if name != "Captain"] == ["Guest 1"]


def test_tapping_one_pawn_twice_on_an_idle_table_adds_one_guest_of_its_colour(hall):
    hall.arrange(seats=3)
    hall.tap("blue")
    hall.tap("blue")
    assert [place["ticket"] for place in hall.facts["places"]] == [None, None, 1]


# The host's buttons


def test_skip_passes_over_a_called_name_and_leaves_the_seated_players_turn_alone(hall):
    hall.begin("Captain")
    hall.join("Doctor")
    hall.join("Navigator")
    before = hall.seen_by()["version"]
    hall.post("skip", HOST)
    assert (hall.called, hall.waiting) == (["Navigator"], ["Doctor", "Navigator"])
    assert hall.seen_by()["version"] == before


def test_a_skip_that_names_its_target_does_that_or_nothing(hall):
    hall.begin("Captain")
    hall.join("Doctor")
    ticket = hall.facts["calls"][0]["ticket"]
    assert hall.post("skip", HOST, stage="lobby").status_code == 409
    assert hall.post("skip", HOST, seat=1).status_code == 409
    assert [hall.post("skip", HOST, ticket=ticket).status_code for _ in range(2)] == [200, 409]
    assert hall.seen_by()["turn"] == 0
    hall.join("Navigator")
    assert hall.post("skip", HOST, seat=0).status_code == 200
    assert (hall.seen_by()["turn"], hall.called) == (1, ["Navigator"])


def test_blocking_a_name_touches_no_other(hall):
    hall.play_out(*hall.begin("Nova-Prime", "Doctor"))
    hall.join("Nova")
    hall.join("Nova K")
    hall.post("remove-name", HOST, name="Nova", block=True)
    hall.restart()
    assert (hall.waiting, "Nova-Prime" in leaders(hall)) == (["Nova K"], True)
    assert [hall.knock(name).status_code for name in ("nova", "N 0 V A", "Nova B")] == [422, 422, 201]


def test_a_blocked_name_may_still_be_typed_as_an_answer(hall):
    hall.post("remove-name", HOST, name="Nova", block=True)
    hall.arrange("trivia", seats=2, options={"answers": "typed"})
    players = hall.begin("Captain", "Doctor")

    def typing():
        return [(t, p["id"]) for t in players for p in hall.seen_by(t)["prompts"] if p["kind"] == "text"]

    hall.until(typing, players)
    token, prompt = typing()[0]
    assert hall.post("/api/actions", token, prompt=prompt, answer="Nova").status_code == 200


def test_the_host_can_see_whom_a_filter_would_remove_before_saving_it(hall):
    hall.join("Nova K")
    hall.join("Doctor")
    reply = hall.ask("PUT", "filter", {"words": ["nova"], "preview": True}, HOST)
    assert (reply.json, hall.waiting) == ({"names": ["Nova K"]}, ["Nova K", "Doctor"])


def test_new_settings_leave_the_running_game_its_clock_and_its_patience(hall):
    hall.arrange(seats=2, minutes=10, patience=600)
    hall.begin("Captain", "Doctor")
    hall.wait(120)
    hall.arrange("trivia", seats=2, minutes=1, patience=30)
    hall.restart()
    hall.wait(60)
    assert (hall.seen_by()["last_round"], hall.people) == (False, ["Captain", "Doctor"])
    assert (hall.facts["game"], round(hall.facts["clock"] - hall.now)) == ("race", 420)


@pytest.mark.parametrize("stage", ["attract", "lobby", "results"])
@pytest.mark.parametrize("change", ["save", "skip", "reset", "restart"])
def test_only_resume_ends_a_pause(hall, stage, change):
    if stage == "results":
        hall.play_out(*hall.begin("Captain", "Doctor"))
    if stage != "attract":
        hall.join("Navigator")
    hall.post("/api/pause", HOST, paused=True)
    if change == "save":
        hall.arrange(seats=3)
    elif change == "restart":
        hall.restart()
    else:
        hall.post(change, HOST)
    hall.wait(100)
    assert (hall.seen_by()["paused"], hall.stage != "playing") == (True, True)


def test_saving_a_new_clock_does_not_call_again_those_who_are_in_the_lobby(hall):
    hall.arrange(seats=4)
    for name in ("Captain", "Doctor"):
        hall.join(name)
        hall.wait(25)
    hall.arrange(seats=4, minutes=5)
    assert hall.called == []
    hall.wait(6)
    assert hall.people == ["Captain", "Doctor"]


# Whose result counts


def test_somebody_who_pressed_play_here_reaches_the_leaderboard_and_is_told(hall):
    hall.report(Pressed("roll"), Pressed("next"))
    hall.post("start", SCREEN)
    hall.play_out(SCREEN)
    winner = hall.seen_by()["winner"]
    assert leaders(hall) == {f"Guest {seat + 1}": int(seat == winner) for seat in (0, 1)}
    told = hall.facts["results"][winner]
    assert (told["outcome"], told["rank"]) == ("won", 1)


@pytest.mark.parametrize("stand_in", ["a bot", "the host's Skip"])
def test_somebody_for_whom_most_moves_were_made_is_not_credited_and_is_told(hall, stand_in):
    captain, doctor = hall.begin("Captain", "Doctor")
    generator = Random(1)
    while hall.stage != "results":
        if hall.facts["away"] and hall.seen_by()["turn"] == 1:
            hall.post("back", captain, seat=0)
        elif stand_in != "a bot" and hall.seen_by()["turn"] == 0:
            hall.post("skip", HOST)
        elif not hall.move(doctor, generator):
            hall.wait(1)
    assert (list(leaders(hall)), outcomes(hall)["Captain"]) == (["Doctor"], "bot played")
    told = hall.facts["results"][0]
    assert (told["outcome"], told["moves"], told["rank"]) == ("bot played", 0, None)
    assert told["seat_moves"] > 1


@pytest.mark.parametrize("how", ["went quiet", "was handed over"])
def test_somebody_who_made_most_of_their_moves_is_credited_though_a_bot_made_the_last(hall, how):
    hall.arrange("trivia", seats=2, minutes=1)
    players = hall.begin("Captain", "Doctor")
    for _ in range(30):
        assert any(hall.move(token, Random(1)) for token in players)
    if how == "was handed over":
        hall.post("/api/seats/0", HOST, to="bot")
        hall.table.call_time()
    hall.until(lambda: hall.people == ["Doctor"], players[1:])
    hall.restart()
    hall.play_out(players[1])
    assert set(leaders(hall)) == {"Captain", "Doctor"}
    assert len(hall.exported()) == 2


def test_somebody_who_takes_a_bots_seat_near_the_end_is_told_that_they_joined_late(hall):
    hall.arrange("trivia", seats=2, minutes=2)
    (captain,) = hall.begin("Captain")
    hall.until(lambda: hall.facts["clock"] - hall.now < 3, [captain])
    doctor = hall.join("Doctor")
    hall.post("here", doctor)
    hall.play_out(captain, doctor)
    assert (list(leaders(hall)), hall.facts["results"][1]["outcome"]) == (["Captain"], "joined late")


def test_a_lone_quiet_player_is_warned_that_the_game_will_end_and_has_the_time_promised(hall):
    hall.arrange("missions", seats=2)
    (captain,) = hall.begin("Captain")
    hall.until(lambda: hall.facts["warned"])
    assert hall.facts["warned"][0]["alone"]
    hall.until(lambda: hall.facts["away"])
    assert hall.facts["closing"] == "empty"
    assert 89 <= hall.facts["ends"] - hall.now <= 90
    version = hall.seen_by()["version"]
    hall.wait(85)
    assert hall.seen_by()["version"] == version
    assert hall.post("back", captain, seat=hall.facts["away"][0]["seat"]).status_code == 200
    assert (hall.facts["closing"], hall.seen_by()["held"]) == (None, False)


def test_a_last_round_that_drags_on_is_given_a_countdown_before_it_is_abandoned(hall):
    hall.arrange(seats=2, minutes=1, patience=600)
    captain, _ = hall.begin("Captain", "Doctor")
    hall.wait(590)
    hall.post("more-time", captain, seat=0)
    hall.wait(240)
    assert hall.facts["closing"] is None
    hall.wait(20)
    assert (hall.facts["closing"], round(hall.facts["ends"] - hall.now)) == ("overtime", 110)


# Kills and restarts. `Hall.restart` gives no chance to save first.


def test_a_kept_seat_is_still_kept_after_a_kill(hall):
    captain, _ = hall.begin("Captain", "Doctor")
    hall.wait(61)
    hall.restart()
    assert hall.post("/api/seat", hall.join("Navigator"), seat=0).status_code == 409
    assert hall.post("back", captain, seat=0).status_code == 200


def test_a_kill_just_after_a_bot_steps_in_leaves_the_seat_kept(hall):
    captain, _ = hall.begin("Captain", "Doctor")
    hand_over = hall.table.seats.hand_over

    def killed(*arguments, **named):
        hand_over(*arguments, **named)
        raise SystemExit

    hall.table.seats.hand_over = killed
    with pytest.raises(SystemExit):
        hall.wait(61)
    hall.restart()
    assert hall.post("back", captain, seat=0).status_code == 200


@pytest.mark.parametrize("then", ["restart", "undo", "resume"])
def test_a_game_counts_on_one_day_only(hall, then):
    players = [{"name": "Captain", "phone": False}, {"name": "Doctor", "phone": False}]
    hall.post("/api/games", HOST, game="race", players=players, seed=1)
    hall.play_out(SCREEN)
    number = hall.seen_by()["sitting"]
    hall.post("new-day", HOST)
    if then == "restart":
        hall.restart()
    elif then == "undo":
        hall.post("/api/undo", HOST)
        hall.play_out(SCREEN)
    else:
        hall.post("skip", HOST)
        hall.post(f"/api/games/{number}/resume", HOST)
    hall.until(lambda: hall.stage == "attract")
    assert (sorted(outcomes(hall, 1).values()), outcomes(hall, 2)) == (["finished", "won"], {})
