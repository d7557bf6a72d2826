from random import Random

from companion.devices.events import Pressed, Rolled
from tests.features.convention.convention_table import HOST, SCREEN


def seat_of(hall, token):
    return hall.seen_by(token)["seat"]


def test_an_idle_table_plays_itself_on_the_lights_and_needs_no_pawn_moved(hall):
    first = hall.seen_by()["sitting"]
    assert hall.people == []
    assert hall.lit("turn")
    hall.until(lambda: hall.seen_by()["sitting"] != first)
    assert hall.stage == "attract"
    assert hall.facts["leaders"] == []


def test_the_teaser_keeps_its_answer_back_for_a_while(hall):
    asked = hall.facts["teaser"]
    assert asked["answer"] is None
    hall.until(lambda: hall.facts["teaser"]["answer"])
    assert hall.facts["teaser"]["answer"] in asked["choices"]
    hall.until(lambda: hall.facts["teaser"]["text"] != asked["text"])


def test_a_scan_opens_a_lobby_that_starts_by_itself_with_bots_in_the_other_seats(hall):
    hall.arrange(seats=3)
    hall.join("Captain")
    assert hall.stage == "lobby"
    hall.wait(31)
    assert [seat["bot"] for seat in hall.seen_by()["seats"]] == [False, True, True]


def test_a_throw_of_two_dice_opens_a_lobby_and_the_next_throw_starts_it(hall):
    hall.roll(3, "die1")
    hall.roll(4, "die2")
    assert (hall.stage, hall.waiting) == ("lobby", ["Guest 1"])
    hall.wait(4)
    hall.roll(2)
    assert (hall.stage, hall.people) == ("playing", ["Guest 1"])
    hall.until(lambda: hall.seen_by(SCREEN)["prompts"])


def test_buttons_alone_seat_two_people_with_no_phones(hall):
    hall.report(Pressed("roll"), Pressed("next"), Pressed("next"))
    hall.wait(4)
    hall.report(Pressed("confirm"))
    assert hall.people == ["Guest 1", "Guest 2"]
    assert hall.waiting == []


def test_tapping_a_pawn_in_the_lobby_takes_its_colour(hall):
    hall.arrange(seats=3)
    hall.join("Captain")
    hall.tap("blue")
    hall.tap("blue")
    assert [place["ticket"] for place in hall.facts["places"]] == [1, None, 2]


def test_typed_dice_are_refused_but_the_tables_own_count(hall):
    red, _ = hall.begin("Captain", "Doctor")
    (roll,) = hall.seen_by(red)["prompts"]
    refusal = hall.post("/api/actions", red, prompt=roll["id"], answer=[6])
    assert (refusal.status_code, hall.seen_by(red)["prompts"]) == (422, [roll])
    hall.report(Rolled("die", ("2",)))
    assert hall.seen_by(red)["prompts"][0]["kind"] == "move"


def test_a_quiet_player_is_warned_then_replaced_and_takes_the_seat_back(hall):
    red, _ = hall.begin("Captain", "Doctor")
    hall.wait(39)
    assert not hall.facts["warned"]
    hall.wait(2)
    assert [warning["seat"] for warning in hall.facts["warned"]] == [0]
    assert hall.lit("call") == {hall.pawns["red"]}
    hall.wait(20)
    assert hall.people == ["Doctor"]
    assert hall.post("back", SCREEN, seat=0).status_code == 409
    assert hall.post("back", red, seat=0).status_code == 200
    assert (hall.people, seat_of(hall, red)) == (["Captain", "Doctor"], 0)


def test_more_time_is_given_twice_and_no_more(hall):
    red, green = hall.begin("Captain", "Doctor")
    replies = []
    for _ in range(3):
        hall.wait(45)
        replies.append(hall.post("more-time", red, seat=0).status_code)
    assert replies == [200, 200, 409]
    assert hall.post("more-time", green, seat=0).status_code == 403


def test_a_quiet_players_seat_is_kept_for_a_while_and_then_offered(hall):
    hall.arrange("trivia", seats=2)
    red, green = hall.begin("Captain", "Doctor")
    hall.until(lambda: hall.facts["away"], [green])
    newcomer = hall.join("Navigator")
    assert hall.post("/api/seat", newcomer, seat=0).status_code == 409
    for _ in range(6):
        hall.wait(16)
        hall.move(green, Random(1))
    assert hall.called == ["Navigator"]
    hall.post("here", newcomer)
    assert hall.post("back", red, seat=0).status_code == 409


def test_no_clock_runs_while_the_host_has_paused(hall):
    hall.arrange(seats=2, minutes=2)
    hall.begin("Captain", "Doctor")
    hall.post("/api/pause", HOST, paused=True)
    hall.wait(1000)
    hall.post("/api/pause", HOST, paused=False)
    hall.wait(30)
    assert (hall.people, hall.facts["warned"]) == (["Captain", "Doctor"], [])
    assert round(hall.facts["clock"] - hall.now) == 90


def test_the_clock_calls_the_last_round_and_runs_on_across_a_restart(hall):
    hall.arrange(seats=2, minutes=1, patience=600)
    hall.begin("Captain", "Doctor")
    hall.wait(45)
    hall.restart()
    assert not hall.seen_by()["last_round"]
    hall.wait(25)
    assert hall.seen_by()["last_round"]


def test_a_newcomer_takes_over_a_bot_but_cannot_jump_the_line(hall):
    hall.begin("Captain")
    first, second = hall.join("Doctor"), hall.join("Navigator")
    assert hall.called == ["Doctor"]
    assert hall.lit("call") == {hall.pawns["green"]}
    assert hall.post("/api/seat", second, seat=1).status_code == 409
    hall.post("later", first)
    assert hall.post("/api/seat", second, seat=1).status_code == 200
    assert (hall.people, hall.waiting) == (["Captain", "Navigator"], ["Doctor"])


def test_a_phone_cannot_take_the_seat_of_somebody_who_has_none(hall):
    hall.post("line", SCREEN, name="Captain")
    hall.post("start", SCREEN)
    assert hall.knock("captain").status_code == 409
    assert hall.post("/api/seat", hall.join("Doctor"), seat=0).status_code == 409


def test_an_abandoned_game_gives_way_to_attract_and_the_lights_guide_the_pawns_home(hall):
    home = hall.pawns["red"]
    (red,) = hall.begin("Captain")
    hall.roll(3)
    stop = hall.seen_by(red)["prompts"][0]["options"][0]["id"]
    hall.put("red", on=stop)
    hall.until(lambda: hall.stage == "attract")
    hall.wait(30)
    assert hall.facts["tidying"]
    assert (hall.lit("misplaced"), home in hall.lit("belongs")) == ({stop}, True)
    hall.put("red", on=home)
    hall.wait(2)
    assert not hall.facts["tidying"]
    assert not hall.seen_by()["held"]


def test_those_who_waited_are_called_by_name_and_light_and_the_absent_lose_their_place(hall):
    players = hall.begin("Captain", "Doctor")
    _, present, behind = hall.join("Wanderer"), hall.join("Navigator"), hall.join("Engineer")
    hall.wait(30)
    hall.play_out(*players)
    hall.post("line", players[0])
    hall.until(lambda: hall.stage == "lobby")
    assert hall.called == ["Wanderer", "Navigator"]
    assert hall.lit("call")
    hall.post("here", SCREEN, ticket=hall.facts["calls"][1]["ticket"])
    assert hall.post("start", present).status_code == 409
    hall.wait(41)
    assert hall.called == ["Engineer"]
    hall.post("here", behind)
    hall.until(lambda: hall.stage == "playing")
    assert (hall.people, hall.waiting) == (["Engineer", "Navigator"], ["Captain"])


def test_a_long_list_of_absent_names_does_not_keep_somebody_who_is_here_waiting(hall):
    hall.begin("Captain", "Doctor")
    for number in range(20):
        hall.join(f"Wanderer {number}")
    hall.until(lambda: hall.stage == "lobby")
    hall.join("Navigator")
    hall.wait(76)
    assert hall.people == ["Navigator"]


def test_a_restart_keeps_the_game_the_line_and_a_kept_seat(hall):
    red, _ = hall.begin("Captain", "Doctor")
    hall.wait(61)
    hall.join("Navigator")
    hall.restart()
    assert (hall.stage, hall.waiting) == ("playing", ["Navigator"])
    assert hall.post("back", red, seat=0).status_code == 200


def test_the_join_code_changes_between_games_and_not_during_one(hall):
    code = hall.seen_by(SCREEN)["join_code"]
    players = hall.begin("Captain", "Doctor")
    assert hall.seen_by(SCREEN)["join_code"] == code
    hall.play_out(*players)
    assert hall.seen_by(SCREEN)["join_code"] != code
    hall.wait(181)
    assert hall.post("/api/join", code=code, name="Navigator").status_code == 401
    assert hall.seen_by(SCREEN)["join_code"] not in str(hall.ask("GET", "signs?codes=1").json)


def test_one_address_cannot_take_every_seat_unless_the_host_says_that_phones_share_it(hall):
    hall.arrange(seats=4)
    assert [hall.knock(f"Twin {n}", "10.0.0.9").status_code for n in range(4)] == [201, 201, 201, 429]
    hall.wait(31)
    assert hall.knock("Twin 4", "10.0.0.9").status_code == 429
    assert hall.knock("Doctor", "10.0.0.8").status_code == 201
    hall.arrange(seats=4, network="shared")
    assert hall.knock("Twin 4", "10.0.0.9").status_code == 201


def test_the_waiting_list_has_an_end(hall):
    assert [hall.knock(f"Cadet {n}").status_code for n in range(41)] == [201] * 40 + [409]


def test_a_game_that_the_host_starts_is_minded_like_any_other(hall):
    hall.post("/api/games", HOST, game="race", players=[{"name": "Red"}, {"name": "Green"}])
    assert hall.stage == "playing"
    hall.until(lambda: hall.stage == "attract")
    assert [game["players"] for game in hall.ask("GET", "/api/games", token=HOST).json] == [["Red", "Green"]]
