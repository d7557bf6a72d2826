"""Through the real server, where the limits and the restart live."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles

import pytest

from tests.support.served import any_answer, eventually


@pytest.fixture
def convention(serve):
    served = serve("--convention", "--poweroff", "false", pace=5)
    choice = {"game": "trivia", "seats": 2, "patience": 600, "network": "shared"}
    assert served.request("PUT", "/api/convention", choice, served.key).status == 200
    return served


def convention_view(served):
    return served.view()["extensions"]["convention"]


def test_a_flood_is_refused_while_a_crowd_at_the_same_address_is_served(convention):
    flooder, player = convention.join("Flooder"), convention.join("Captain")
    eventually(lambda: convention.get("/api/lights", flooder).status == 429, seconds=120)
    assert convention.get("/api/view", player).status == 200
    streams = [convention.listen(player) for _ in range(9)] + [convention.listen() for _ in range(200)]
    assert [stream.response.status for stream in streams] == [200] * 8 + [429] + [200] * 200
    assert {convention.post("/api/convention/crowd", {}).status for _ in range(200)} == {200}
    for stream in streams:
        stream.close()
    again = {"code": convention.view(convention.key)["join_code"], "name": "Flooder"}
    eventually(lambda: convention.post("/api/join", again).status == 429)


def test_phones_probes_are_answered_and_only_a_convention_limits_anyone(serve):
    served = serve()
    assert served.get("/generate_204").status == 204
    assert served.get("/connecttest.txt").raw == b"Microsoft Connect Test"
    assert b"<BODY>Success</BODY>" in served.request("GET", "/", headers={"Host": "captive.apple.com"}).raw
    assert served.get("/api/convention/signs").status == 404
    token = served.join("Captain")
    streams = [served.listen(token) for _ in range(12)]
    assert {stream.response.status for stream in streams} == {200}
    for stream in streams:
        stream.close()


def test_a_restore_restarts_the_table_at_the_same_address(convention):
    token = convention.join("Captain")
    convention.post("/api/convention/start", {}, token)
    saved = convention.get("/api/convention/backup", convention.key).raw
    convention.post("/api/convention/reset", {}, convention.key)
    assert convention.post("/api/upload/backup", saved, convention.key).status == 202
    assert "The backup is restored" in convention.process.stdout.readline()
    while "Table screen" not in (line := convention.process.stdout.readline()):
        assert line
    assert convention.view(token)["seat"] == 0


@pytest.mark.soak
def test_moves_with_and_without_a_crowd_of_two_hundred(convention):
    """Prints the time from a player's request to its reply. The crowd's answers overlap the next move."""
    players, generator = [convention.join("Captain"), convention.join("Doctor")], Random(1)
    convention.post("/api/convention/start", {}, players[0])
    for size in (0, 200):
        streams = [convention.listen() for _ in range(size)]
        crowd = [convention.post("/api/convention/crowd", {}).json["token"] for _ in range(size)]
        times, guesses = [], []
        with ThreadPoolExecutor(8) as phones:
            while len(times) < 60:
                if convention.view()["winner"] is not None:
                    convention.post("/api/undo", {}, convention.key)
                if poll := convention_view(convention)["poll"]:
                    pick = {"poll": poll["id"], "option": poll["options"][0]["id"]}
                    path = "/api/convention/crowd/answer"
                    sent = [phones.submit(convention.post, path, pick | {"token": fan}) for fan in crowd]
                    guesses += sent
                    for early in sent[: size // 2]:
                        early.result()
                token, prompt = next(
                    (token, p)
                    for token in players
                    for p in convention.view(token)["prompts"]
                    if p["required"]
                )
                began = time.perf_counter()
                assert convention.act(token, prompt, any_answer(prompt, generator)).status == 200
                times.append((time.perf_counter() - began) * 1000)
                version = convention.view()["version"]
                for stream in streams:
                    stream.until(lambda view, version=version: view["version"] >= version)
                time.sleep(0.5)
        assert {guess.result().status for guess in guesses} <= {200, 409}
        print(f"\n{size} onlookers: median {median(times):.0f} ms, p90 {quantiles(times, n=10)[-1]:.0f} ms")
        for stream in streams:
            stream.close()
