import time

import pytest

from companion.server.limits import RateLimiter
from companion.server.middleware import FREE_WRONG_KEYS, count_wrong_key
from tests.support.served import KEY, Served, eventually

PLAYERS = [{"name": "Red"}, {"name": "Green"}]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("api") / "data")
    yield served
    assert served.stop() == 0
    assert served.errors == ""


@pytest.fixture
def seats(server):
    return server.new_game()


def test_a_new_game_gives_each_seat_a_token_and_a_pawn_and_asks_for_a_roll(server):
    reply = server.post("/api/games", {"game": "trivia", "players": PLAYERS}, KEY)
    red, green = reply.json["seats"]
    assert (reply.status, red["seat"], red["pawns"], green["pawns"]) == (201, 0, ["red"], ["green"])
    assert [prompt["kind"] for prompt in server.view(red["token"])["prompts"]] == ["roll"]
    assert (
        server.view(green["token"])["prompts"]
        == server.view(KEY)["prompts"]
        == server.view()["prompts"]
        == []
    )


def test_an_answer_counts_once(server, seats):
    view = server.view(seats[0])
    assert [server.act(seats[0], view["prompts"][0], [4]).status for _ in range(3)] == [200, 409, 409]
    assert server.view()["version"] == view["version"] + 1


def test_refused_requests_are_problems_and_change_nothing(server, seats):
    before = server.view(seats[0])
    prompt = before["prompts"][0]
    replies = {
        400: server.post("/api/actions", b'{"prompt": ', seats[0]),
        401: server.act(None, prompt, None),
        403: server.act(seats[1], prompt, None),
        404: server.get("/api/nothing"),
        405: server.request("PUT", "/api/view"),
        409: server.act(seats[0], {"id": "gone"}, None),
        413: server.act(seats[0], prompt, "x" * 100_000),
        422: server.act(seats[0], prompt, [9]),
    }
    for status, reply in replies.items():
        assert (reply.status, reply.headers["content-type"]) == (status, "application/problem+json")
        assert reply.json["detail"]
    assert server.view(seats[0]) == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "chess"}, "trivia"),
        ({"players": PLAYERS[:1]}, "2 to 4"),
        ({"options": {"answers": "mime"}}, "one of"),
        ({"options": {"speed": "x"}}, "no option"),
        ({"players": [{"colour": "red"}, {"colour": "red"}]}, "different colour"),
        ({"players": [{"guest": 99999}, {}]}, "guest"),
        ({"players": "two"}, "players"),
    ],
)
def test_a_game_that_cannot_start_says_why_and_leaves_the_running_one(server, seats, change, words):
    before = server.view()
    reply = server.post("/api/games", {"game": "trivia", "players": PLAYERS} | change, KEY)
    assert (reply.status, server.view()) == (422, before)
    assert words in reply.json["detail"]


def test_a_stream_gives_the_view_at_once_and_carries_on_into_the_next_game(server, seats):
    stream = server.listen(seats[0])
    assert stream.next() == server.view(seats[0])
    server.new_game()
    assert stream.until(lambda view: view["role"] == "guest")["prompts"] == []
    stream.close()


def test_revoking_a_token_ends_its_stream_and_a_bot_takes_the_seat(server, seats):
    stream = server.listen(seats[1])
    server.request("DELETE", f"/api/people/{stream.next()['me']['id']}", token=KEY)
    stream.until(lambda view: view is None)
    assert server.get("/api/view", seats[1]).status == server.get("/api/events", seats[1]).status == 401
    assert server.view()["seats"][1]["bot"]
    stream.close()


def test_a_guest_joins_by_the_code_and_is_seated_by_the_host(server):
    assert "join_code" not in server.view()
    assert server.post("/api/join", {"code": "WRONG", "name": "Blue"}).status == 401
    token = server.join("Blue")
    server.new_game(players=[{"guest": server.view(token)["me"]["id"]}, {"bot": "easy"}])
    view = server.view(token)
    assert (view["seat"], view["seats"][0]["name"], view["seats"][1]["skill"]) == (0, "Blue", "easy")


def test_the_screen_answers_and_peeks_only_for_seats_with_no_phone(server):
    red, _ = server.new_game(players=[{"name": "Red"}, {"name": "Green", "phone": False}])
    prompt = server.view(red)["prompts"][0]
    assert server.act(server.screen, prompt, None).status == 403
    assert [server.get(f"/api/peek?seat={seat}", server.screen).status for seat in (0, 1, 9)] == [
        403,
        200,
        403,
    ]
    server.act(red, prompt, None)
    assert server.act(server.screen, server.view(server.screen)["prompts"][0], None).status == 200


def test_the_simulated_table_plays_through_its_wires(server, seats):
    for face in (6, 1, 2):
        server.post("/api/simulator/throw", {"faces": [face]}, server.screen)
    eventually(lambda: "tos-03" in server.get("/api/simulator", KEY).json["leds"])
    assert "tos-03" in server.get("/api/lights").json
    server.post("/api/simulator/put", {"pawn": "red", "space": "tos-09"}, KEY)
    eventually(lambda: server.view()["misplaced"] == [{"pawn": "red", "belongs": "tos-03"}])
    prompt = server.view(seats[0])["prompts"][0]["id"]
    assert server.get(f"/api/why-not?prompt={prompt}&space=tos-09", seats[0]).json["text"]
    assert server.get(f"/api/hint?prompt={prompt}", seats[0]).json["answer"] == "tos-03"
    server.post("/api/simulator/put", {"pawn": "red", "space": "tos-03"}, KEY)
    eventually(lambda: server.view()["pawns"]["red"] == "tos-03")


def test_a_flagged_question_can_be_retired(server, seats):
    server.post("/api/flags", {"id": "abc123", "text": "Is this right?"}, seats[0])
    server.request("PUT", "/api/flags/abc123", {"retired": True}, KEY)
    assert server.get("/api/flags", KEY).json == [{"id": "abc123", "text": "Is this right?", "retired": True}]


def test_another_site_cannot_use_the_table(server):
    assert (
        server.request("POST", "/api/screens", None, KEY, {"Origin": "http://elsewhere.test"}).status == 403
    )
    assert server.request("POST", "/api/screens", None, KEY, {"Origin": server.url}).status == 200


def test_repeated_wrong_keys_are_slowed_for_that_address_until_it_stops(monkeypatch):
    limiter = RateLimiter()

    def delay(address, now):
        with monkeypatch.context() as patch:
            patch.setattr(time, "monotonic", lambda: now)
            return count_wrong_key(limiter, address)

    delays = [delay("a", now=0) for _ in range(40)]
    assert delays == sorted(delays)
    assert (delays[FREE_WRONG_KEYS - 1], delays[FREE_WRONG_KEYS], delays[-1]) == (0, 0.1, 2)
    assert delay("b", now=0) == delay("a", now=100) == 0


def test_after_a_kill_the_same_command_resumes_the_same_game(serve):
    server = serve()
    red, green = server.new_game()
    server.act(red, server.view(red)["prompts"][0], [5])
    before, screen = server.view(green), server.screen
    server.kill()
    server.start()
    assert (server.view(green), server.screen) == (before, screen)
    stream = server.listen()
    assert server.stop() == 0
    stream.close()
