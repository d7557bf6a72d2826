"""Visitors are told apart, keep what is theirs, and are told what became of it."""

from random import Random

import pytest

from companion.devices.events import Pressed
from tests.features.convention.convention_table import HOST, SCREEN


def leaders(table):
    return {leader["name"]: leader["wins"] for leader in table.shown["leaders"]}


def outcomes(table, day=1):
    return {row["name"]: row["outcome"] for row in table.exported(day)}


# Joining


def test_a_code_that_was_scanned_just_before_the_game_ended_still_works(table):
    players, code = table.start_with("Captain", "Doctor"), table.table.seats.join_code
    table.play_out(*players)
    table.wait(60)
    assert table.post("/api/join", code=code, name="Navigator").status_code == 201


def test_reset_puts_an_end_to_the_old_code_at_once(table):
    table.start_with("Captain")
    code = table.table.seats.join_code
    table.post("reset", HOST)
    assert table.post("/api/join", code=code, name="Navigator").status_code == 401


def test_a_visitor_whose_reply_was_lost_joins_again_and_has_one_place(table):
    request = {"code": table.table.seats.join_code, "name": "Captain", "secret": "known to one phone"}
    lost, again = (table.post("/api/join", **request) for _ in range(2))
    assert (again.status_code, again.json, table.waiting) == (201, lost.json, ["Captain"])


def test_another_browser_gets_a_visitors_kept_seat_or_place_once_the_table_agrees(table):
    table.start_with("Captain", "Doctor")
    table.join("Navigator")
    table.wait(61)
    tokens = {}
    for name in ("Captain", "Navigator"):
        claim = table.post("/api/join", code=table.table.seats.join_code, name=name, if_taken="claim").json
        assert table.seen_by(claim["token"]) is None
        table.post(f"/api/claims/{claim['claim']}", SCREEN, allow=True)
        tokens[name] = claim["token"]
    assert table.post("back", tokens["Captain"], seat=0).status_code == 200
    assert [each["person"] for each in table.shown["line"]] == [
        table.seen_by(tokens["Navigator"])["me"]["id"]
    ]


def test_the_name_of_somebody_who_has_finished_is_not_held_by_two_phones(table):
    table.play_out(*table.start_with("Captain", "Doctor"))
    table.post("skip", HOST)
    table.join("captain")
    assert [person["name"] for person in table.seen_by()["people"]] == ["Doctor", "captain"]


def test_a_guest_is_not_given_a_name_that_is_in_use_or_in_todays_results(table):
    table.post("line", SCREEN)
    table.post("start", SCREEN)
    table.play_out(SCREEN)
    table.post("skip", HOST)
    table.join("Guest 3")
    for _ in range(2):
        table.post("line", SCREEN)
        table.wait(3)
    assert table.waiting == ["Guest 3", "Guest 2", "Guest 4"]


@pytest.mark.parametrize("stage", ["attract", "paused", "playing"])
def test_repeated_taps_on_play_here_add_one_guest(table, stage):
    table.configure(seats=4)
    if stage == "playing":
        table.start_with("Captain")
    table.post("/api/pause", HOST, paused=stage == "paused")
    for _ in range(4):
        assert table.post("line", SCREEN).status_code == 200
        table.wait(5 if stage == "paused" else 1)
    assert [name for name in table.waiting + table.people if name != "Captain"] == ["Guest 1"]


def test_tapping_one_pawn_twice_on_an_idle_table_adds_one_guest_of_its_colour(table):
    table.configure(seats=3)
    table.tap("blue")
    table.tap("blue")
    assert [place["ticket"] for place in table.shown["places"]] == [None, None, 1]


# The host's buttons


def test_skip_passes_over_a_called_name_and_leaves_the_seated_players_turn_alone(table):
    table.start_with("Captain")
    table.join("Doctor")
    table.join("Navigator")
    before = table.seen_by()["version"]
    table.post("skip", HOST)
    assert (table.called, table.waiting) == (["Navigator"], ["Doctor", "Navigator"])
    assert table.seen_by()["version"] == before


def test_a_skip_that_names_its_target_does_that_or_nothing(table):
    table.start_with("Captain")
    table.join("Doctor")
    ticket = table.shown["calls"][0]["ticket"]
    assert table.post("skip", HOST, stage="lobby").status_code == 409
    assert table.post("skip", HOST, seat=1).status_code == 409
    assert [table.post("skip", HOST, ticket=ticket).status_code for _ in range(2)] == [200, 409]
    assert table.seen_by()["turn"] == 0
    table.join("Navigator")
    assert table.post("skip", HOST, seat=0).status_code == 200
    assert (table.seen_by()["turn"], table.called) == (1, ["Navigator"])


def test_blocking_a_name_touches_no_other(table):
    table.play_out(*table.start_with("Nova-Prime", "Doctor"))
    table.join("Nova")
    table.join("Nova K")
    table.post("remove-name", HOST, name="Nova", block=True)
    table.restart()
    assert (table.waiting, "Nova-Prime" in leaders(table)) == (["Nova K"], True)
    assert [table.try_to_join(name).status_code for name in ("nova", "N 0 V A", "Nova B")] == [422, 422, 201]


def test_a_name_that_is_removed_from_the_records_leaves_the_days_leaderboard_too(table):
    table.play_out(*table.start_with("Nova", "Doctor"))
    assert "Nova" in leaders(table)
    assert table.post("/api/records/remove-name", HOST, name="Nova").status_code == 200
    assert "Nova" not in leaders(table)
    table.restart()
    assert list(leaders(table)) == ["Doctor"]


def test_a_blocked_name_may_still_be_typed_as_an_answer(table):
    table.post("remove-name", HOST, name="Nova", block=True)
    table.configure("trivia", seats=2, options={"answers": "typed"})
    players = table.start_with("Captain", "Doctor")

    def typing():
        return [(t, p["id"]) for t in players for p in table.seen_by(t)["prompts"] if p["kind"] == "text"]

    table.until(typing, players)
    token, prompt = typing()[0]
    assert table.post("/api/actions", token, prompt=prompt, answer="Nova").status_code == 200


def test_the_host_can_see_whom_a_filter_would_remove_before_saving_it(table):
    table.join("Nova K")
    table.join("Doctor")
    reply = table.ask("PUT", "filter", {"words": ["nova"], "preview": True}, HOST)
    assert (reply.json, table.waiting) == ({"names": ["Nova K"]}, ["Nova K", "Doctor"])


def test_new_settings_leave_the_running_game_its_clock_and_its_patience(table):
    table.configure(seats=2, minutes=10, patience=600)
    table.start_with("Captain", "Doctor")
    table.wait(120)
    table.configure("trivia", seats=2, minutes=1, patience=30)
    table.restart()
    table.wait(60)
    assert (table.seen_by()["last_round"], table.people) == (False, ["Captain", "Doctor"])
    assert (table.shown["game"], round(table.shown["clock"] - table.now)) == ("race", 420)


@pytest.mark.parametrize("stage", ["attract", "lobby", "results"])
@pytest.mark.parametrize("change", ["save", "skip", "reset", "restart"])
def test_only_resume_ends_a_pause(table, stage, change):
    if stage == "results":
        table.play_out(*table.start_with("Captain", "Doctor"))
    if stage != "attract":
        table.join("Navigator")
    table.post("/api/pause", HOST, paused=True)
    if change == "save":
        table.configure(seats=3)
    elif change == "restart":
        table.restart()
    else:
        table.post(change, HOST)
    table.wait(100)
    assert (table.seen_by()["paused"], table.stage != "playing") == (True, True)


def test_saving_a_new_clock_does_not_call_again_those_who_are_in_the_lobby(table):
    table.configure(seats=4)
    for name in ("Captain", "Doctor"):
        table.join(name)
        table.wait(25)
    table.configure(seats=4, minutes=5)
    assert table.called == []
    table.wait(6)
    assert table.people == ["Captain", "Doctor"]


# Whose result counts


def test_somebody_who_pressed_play_here_reaches_the_leaderboard_and_is_told(table):
    table.report(Pressed("roll"), Pressed("next"))
    table.post("start", SCREEN)
    table.play_out(SCREEN)
    winner = table.seen_by()["winner"]
    assert leaders(table) == {f"Guest {seat + 1}": int(seat == winner) for seat in (0, 1)}
    told = table.shown["results"][winner]
    assert (told["outcome"], told["rank"]) == ("won", 1)


@pytest.mark.parametrize("stand_in", ["a bot", "the host's Skip"])
def test_somebody_for_whom_most_moves_were_made_is_not_credited_and_is_told(table, stand_in):
    captain, doctor = table.start_with("Captain", "Doctor")
    generator = Random(1)
    while table.stage != "results":
        if table.shown["away"] and table.seen_by()["turn"] == 1:
            table.post("back", captain, seat=0)
        elif stand_in != "a bot" and table.seen_by()["turn"] == 0:
            table.post("skip", HOST)
        elif not table.move(doctor, generator):
            table.wait(1)
    assert (list(leaders(table)), outcomes(table)["Captain"]) == (["Doctor"], "bot played")
    told = table.shown["results"][0]
    assert (told["outcome"], told["moves"], told["rank"]) == ("bot played", 0, None)
    assert told["seat_moves"] > 1


@pytest.mark.parametrize("how", ["went quiet", "was handed over"])
def test_somebody_who_made_most_of_their_moves_is_credited_though_a_bot_made_the_last(table, how):
    table.configure("trivia", seats=2, minutes=1)
    players = table.start_with("Captain", "Doctor")
    for _ in range(30):
        assert any(table.move(token, Random(1)) for token in players)
    if how == "was handed over":
        table.post("/api/seats/0", HOST, to="bot")
        table.table.game.call_time()
    table.until(lambda: table.people == ["Doctor"], players[1:])
    table.restart()
    table.play_out(players[1])
    assert set(leaders(table)) == {"Captain", "Doctor"}
    assert len(table.exported()) == 2


def test_somebody_who_takes_a_bots_seat_near_the_end_is_told_that_they_joined_late(table):
    table.configure("starfarers", seats=3, minutes=2, options={"length": "full"})
    (captain,) = table.start_with("Captain")
    table.until(lambda: table.shown["clock"] - table.now < 3, [captain])
    doctor = table.join("Doctor")
    table.post("here", doctor)
    table.play_out(captain, doctor)
    assert (list(leaders(table)), table.shown["results"][1]["outcome"]) == (["Captain"], "joined late")


def test_a_lone_quiet_player_is_warned_that_the_game_will_end_and_has_the_time_promised(table):
    table.configure("missions", seats=2)
    (captain,) = table.start_with("Captain")
    table.until(lambda: table.shown["warned"])
    assert table.shown["warned"][0]["alone"]
    table.until(lambda: table.shown["away"])
    assert table.shown["closing"] == "empty"
    assert 89 <= table.shown["ends"] - table.now <= 90
    version = table.seen_by()["version"]
    table.wait(85)
    assert table.seen_by()["version"] == version
    assert table.post("back", captain, seat=table.shown["away"][0]["seat"]).status_code == 200
    assert (table.shown["closing"], table.seen_by()["held"]) == (None, False)


def test_a_last_round_that_drags_on_is_given_a_countdown_before_it_is_abandoned(table):
    table.configure(seats=2, minutes=1, patience=600)
    captain, _ = table.start_with("Captain", "Doctor")
    table.wait(590)
    table.post("more-time", captain, seat=0)
    table.wait(240)
    assert table.shown["closing"] is None
    table.wait(20)
    assert (table.shown["closing"], round(table.shown["ends"] - table.now)) == ("overtime", 110)


# Kills and restarts. `restart` gives no chance to save first.


def test_a_kept_seat_is_still_kept_after_a_kill(table):
    captain, _ = table.start_with("Captain", "Doctor")
    table.wait(61)
    table.restart()
    assert table.post("/api/seat", table.join("Navigator"), seat=0).status_code == 409
    assert table.post("back", captain, seat=0).status_code == 200


def test_a_kill_just_after_a_bot_steps_in_leaves_the_seat_kept(table):
    captain, _ = table.start_with("Captain", "Doctor")
    hand_over = table.table.seats.hand_over

    def killed(*arguments, **named):
        hand_over(*arguments, **named)
        raise SystemExit

    table.table.seats.hand_over = killed
    with pytest.raises(SystemExit):
        table.wait(61)
    table.restart()
    assert table.post("back", captain, seat=0).status_code == 200


@pytest.mark.parametrize("then", ["restart", "undo", "resume"])
def test_a_game_counts_on_one_day_only(table, then):
    players = [{"name": "Captain", "phone": False}, {"name": "Doctor", "phone": False}]
    table.post("/api/games", HOST, game="race", players=players, seed=1)
    table.play_out(SCREEN)
    number = table.seen_by()["sitting"]
    table.post("new-day", HOST)
    if then == "restart":
        table.restart()
    elif then == "undo":
        table.post("/api/undo", HOST)
        table.play_out(SCREEN)
    else:
        table.post("skip", HOST)
        table.post(f"/api/games/{number}/resume", HOST)
    table.until(lambda: table.stage == "attract")
    assert (sorted(outcomes(table, 1).values()), outcomes(table, 2)) == (["finished", "won"], {})
