from random import Random

from companion.devices.events import Pressed, Rolled
from tests.content.decks.question_files import read
from tests.features.convention.convention_table import HOST, SCREEN


def seat_of(table, token):
    return table.seen_by(token)["seat"]


def test_an_idle_table_plays_itself_on_the_lights_and_needs_no_pawn_moved(table):
    first = table.seen_by()["sitting"]
    assert table.people == []
    assert table.lit("turn")
    table.until(lambda: table.seen_by()["sitting"] != first)
    assert table.stage == "attract"
    assert table.shown["leaders"] == []


def test_the_teaser_keeps_its_answer_back_for_a_while(table):
    table.configure("trivia", seats=2)
    asked = table.shown["teaser"]
    assert asked["answer"] is None
    table.until(lambda: table.shown["teaser"]["answer"])
    assert table.shown["teaser"]["answer"] in asked["choices"]
    table.until(lambda: table.shown["teaser"]["text"] != asked["text"])


def test_the_teaser_asks_only_from_the_decks_in_play(table):
    table.table.library.decks.save("birds", read("Question,Answer\nWhich bird hoots?,Owl").deck())
    table.configure(
        "trivia",
        seats=2,
        options={f"{colour}_deck": "birds" for colour in ("red", "green", "purple", "blue")},
    )
    asked = table.shown["teaser"]
    assert (asked["text"], asked["choices"], asked["answer"]) == ("Which bird hoots?", [], None)
    table.configure(game="starfarers", options={}, seats=3)
    assert table.shown["teaser"]["text"] == "Fancy a game?"


def test_a_scan_opens_a_lobby_that_starts_by_itself_with_bots_in_the_other_seats(table):
    table.configure(seats=3)
    table.join("Captain")
    assert table.stage == "lobby"
    table.wait(31)
    assert [seat["bot"] for seat in table.seen_by()["seats"]] == [False, True, True]


def test_a_throw_of_two_dice_opens_a_lobby_and_the_next_throw_starts_it(table):
    table.roll(3, "die1")
    table.roll(4, "die2")
    assert (table.stage, table.waiting) == ("lobby", ["Guest 1"])
    table.wait(4)
    table.roll(2)
    assert (table.stage, table.people) == ("playing", ["Guest 1"])
    table.until(lambda: table.seen_by(SCREEN)["prompts"])


def test_buttons_alone_seat_two_people_with_no_phones(table):
    table.report(Pressed("roll"), Pressed("next"), Pressed("next"))
    table.wait(4)
    table.report(Pressed("confirm"))
    assert table.people == ["Guest 1", "Guest 2"]
    assert table.waiting == []


def test_tapping_a_pawn_in_the_lobby_takes_its_colour(table):
    table.configure(seats=3)
    table.join("Captain")
    table.tap("blue")
    table.tap("blue")
    assert [place["ticket"] for place in table.shown["places"]] == [1, None, 2]


def test_typed_dice_are_refused_but_the_tables_own_count(table):
    red, _ = table.start_with("Captain", "Doctor")
    (roll,) = table.seen_by(red)["prompts"]
    refusal = table.post("/api/actions", red, prompt=roll["id"], answer=[6])
    assert (refusal.status_code, table.seen_by(red)["prompts"]) == (422, [roll])
    table.report(Rolled("die", ("2",)))
    assert table.seen_by(red)["prompts"][0]["kind"] == "move"


def test_a_quiet_player_is_warned_then_replaced_and_takes_the_seat_back(table):
    red, _ = table.start_with("Captain", "Doctor")
    table.wait(39)
    assert not table.shown["warned"]
    table.wait(2)
    assert [warning["seat"] for warning in table.shown["warned"]] == [0]
    assert table.lit("call") == {table.pawns["red"]}
    table.wait(20)
    assert table.people == ["Doctor"]
    assert table.post("back", SCREEN, seat=0).status_code == 409
    assert table.post("back", red, seat=0).status_code == 200
    assert (table.people, seat_of(table, red)) == (["Captain", "Doctor"], 0)


def test_more_time_is_given_twice_and_no_more(table):
    red, green = table.start_with("Captain", "Doctor")
    replies = []
    for _ in range(3):
        table.wait(45)
        replies.append(table.post("more-time", red, seat=0).status_code)
    assert replies == [200, 200, 409]
    assert table.post("more-time", green, seat=0).status_code == 403


def test_a_quiet_players_seat_is_kept_for_a_while_and_then_offered(table):
    table.configure("trivia", seats=2)
    red, green = table.start_with("Captain", "Doctor")
    table.until(lambda: table.shown["away"], [green])
    newcomer = table.join("Navigator")
    assert table.post("/api/seat", newcomer, seat=0).status_code == 409
    for _ in range(6):
        table.wait(16)
        table.move(green, Random(1))
    assert table.called == ["Navigator"]
    table.post("here", newcomer)
    assert table.post("back", red, seat=0).status_code == 409


def test_no_clock_runs_while_the_host_has_paused(table):
    table.configure(seats=2, minutes=2)
    table.start_with("Captain", "Doctor")
    table.post("/api/pause", HOST, paused=True)
    table.wait(1000)
    table.post("/api/pause", HOST, paused=False)
    table.wait(30)
    assert (table.people, table.shown["warned"]) == (["Captain", "Doctor"], [])
    assert round(table.shown["clock"] - table.now) == 90


def test_the_clock_calls_the_last_round_and_runs_on_across_a_restart(table):
    table.configure(seats=2, minutes=1, patience=600)
    table.start_with("Captain", "Doctor")
    table.wait(45)
    table.restart()
    assert not table.seen_by()["last_round"]
    table.wait(25)
    assert table.seen_by()["last_round"]


def test_a_newcomer_takes_over_a_bot_but_cannot_jump_the_line(table):
    table.start_with("Captain")
    first, second = table.join("Doctor"), table.join("Navigator")
    assert table.called == ["Doctor"]
    assert table.lit("call") == {table.pawns["green"]}
    assert table.post("/api/seat", second, seat=1).status_code == 409
    table.post("later", first)
    assert table.post("/api/seat", second, seat=1).status_code == 200
    assert (table.people, table.waiting) == (["Captain", "Navigator"], ["Doctor"])


def test_a_phone_cannot_take_the_seat_of_somebody_who_has_none(table):
    table.post("line", SCREEN, name="Captain")
    table.post("start", SCREEN)
    assert table.try_to_join("captain").status_code == 409
    assert table.post("/api/seat", table.join("Doctor"), seat=0).status_code == 409


def test_an_abandoned_game_gives_way_to_attract_and_the_lights_guide_the_pawns_home(table):
    home = table.pawns["red"]
    (red,) = table.start_with("Captain")
    table.roll(3)
    stop = table.seen_by(red)["prompts"][0]["options"][0]["id"]
    table.put("red", on=stop)
    table.until(lambda: table.stage == "attract")
    table.wait(30)
    assert table.shown["tidying"]
    assert (table.lit("misplaced"), home in table.lit("belongs")) == ({stop}, True)
    table.put("red", on=home)
    table.wait(2)
    assert not table.shown["tidying"]
    assert not table.seen_by()["held"]


def test_those_who_waited_are_called_by_name_and_light_and_the_absent_lose_their_place(table):
    players = table.start_with("Captain", "Doctor")
    _, present, behind = table.join("Wanderer"), table.join("Navigator"), table.join("Engineer")
    table.wait(30)
    table.play_out(*players)
    table.post("line", players[0])
    table.until(lambda: table.stage == "lobby")
    assert table.called == ["Wanderer", "Navigator"]
    assert table.lit("call")
    table.post("here", SCREEN, ticket=table.shown["calls"][1]["ticket"])
    assert table.post("start", present).status_code == 409
    table.wait(41)
    assert table.called == ["Engineer"]
    table.post("here", behind)
    table.until(lambda: table.stage == "playing")
    assert (table.people, table.waiting) == (["Engineer", "Navigator"], ["Captain"])


def test_a_long_list_of_absent_names_does_not_keep_somebody_who_is_here_waiting(table):
    table.start_with("Captain", "Doctor")
    for number in range(20):
        table.join(f"Wanderer {number}")
    table.until(lambda: table.stage == "lobby")
    table.join("Navigator")
    table.wait(76)
    assert table.people == ["Navigator"]


def test_a_restart_keeps_the_game_the_line_and_a_kept_seat(table):
    red, _ = table.start_with("Captain", "Doctor")
    table.wait(61)
    table.join("Navigator")
    table.restart()
    assert (table.stage, table.waiting) == ("playing", ["Navigator"])
    assert table.post("back", red, seat=0).status_code == 200


def test_the_join_code_changes_between_games_and_not_during_one(table):
    code = table.seen_by(SCREEN)["join_code"]
    players = table.start_with("Captain", "Doctor")
    assert table.seen_by(SCREEN)["join_code"] == code
    table.play_out(*players)
    assert table.seen_by(SCREEN)["join_code"] != code
    table.wait(181)
    assert table.post("/api/join", code=code, name="Navigator").status_code == 401
    assert table.seen_by(SCREEN)["join_code"] not in str(table.ask("GET", "signs?codes=1").json)


def test_one_address_cannot_take_every_seat_unless_the_host_says_that_phones_share_it(table):
    table.configure(seats=4)
    assert [table.try_to_join(f"Twin {n}", "10.0.0.9").status_code for n in range(4)] == [201, 201, 201, 429]
    table.wait(31)
    assert table.try_to_join("Twin 4", "10.0.0.9").status_code == 429
    assert table.try_to_join("Doctor", "10.0.0.8").status_code == 201
    table.configure(seats=4, network="shared")
    assert table.try_to_join("Twin 4", "10.0.0.9").status_code == 201


def test_the_waiting_list_has_an_end(table):
    assert [table.try_to_join(f"Cadet {n}").status_code for n in range(41)] == [201] * 40 + [409]


def test_a_game_that_the_host_starts_is_run_like_any_other(table):
    table.post("/api/games", HOST, game="race", players=[{"name": "Red"}, {"name": "Green"}])
    assert table.stage == "playing"
    table.until(lambda: table.stage == "attract")
    assert [game["players"] for game in table.ask("GET", "/api/games", token=HOST).json] == [["Red", "Green"]]
