"""Nonsense for every route, from every role. None may answer 5xx, hang, or take much memory."""

import json
import resource
from collections import Counter, defaultdict
from random import Random
from typing import Annotated
from urllib.parse import urlencode

import pytest
from flask import request
from msgspec import Meta, Struct, inspect

from companion.server import route_helpers
from companion.server.api import public
from tests.faults.mutations import BAD_BODIES, BAD_TEXT, corrupted, mutated, random_value
from tests.faults.random_client import GAMES, PEOPLE, quick_and_full, resource_usage
from tests.faults.routes import HttpRoute, all_routes, needs_convention, prepare_for_a_sweep
from tests.faults.test_roles import ROLES
from tests.support.forked_server import ForkedServer
from tests.support.served import KEY, any_answer

MAX_MEGABYTES = 200
SAMPLE_FILES = [b"Question,Answer\nWho?,Nobody\n", b'version = 1\ngame = "trivia"\n', b"\xff\xd8\xff\xe0JFIF"]
# Each starts a process, or reads every game's files, or waits for answers from the network.
SLOW = (
    "/api/rig/search",
    "/api/upload/",
    "/api/print",
    "/api/doctor/pawns",
    "/api/doctor/system",
    "/api/catalogue",
    "/api/playtest/",
    "/api/media/tidy",
)
ALIASES = {"game_id": "game", "space": "spaces", "pawn": "pawns"}


def capped():
    prepare_for_a_sweep()
    resource.setrlimit(resource.RLIMIT_CPU, (1800, 1800))


class Fuzzer:
    """It draws on what the table is showing, so that requests get past the first check."""

    def __init__(self, server, seed):
        self.server, self.generator, self.statuses = server, Random(seed), Counter()

    def start_game(self, game):
        server = self.server
        server.post("/api/pause", {"paused": False}, KEY)
        seats = server.new_game(game, [*PEOPLE, {"name": "Fourth", "phone": False}])
        screen = server.post("/api/screens", token=KEY).json["token"]
        guest = server.post("/api/join", {"code": server.view(KEY)["join_code"], "name": "Guest"}).json
        self.tokens = {"host": [KEY], "screen": [screen], "seat": seats[:3], "spectator": [None]}
        self.tokens["guest"] = [guest.get("token")]
        self.known = defaultdict(list, game=GAMES, board=["standard"], name=["standard", "tos", "Red"])
        self.known["spaces"] = [space["id"] for space in server.get("/api/board").json["spaces"]]
        self.known["pawns"] = list(server.view()["pawns"])
        self.known["code"] = [server.view(KEY)["join_code"]]
        self.known["file"] = ["board", "cards", "box"]

    def text_for(self, name, usual=None):
        known = self.known[ALIASES.get(name, name)] or ([usual] if usual else [])
        if known and self.generator.random() < 0.8:
            return self.generator.choice(known)
        return self.generator.choice([*BAD_TEXT, "Red", "abc"])

    def body_for(self, route, prompts):
        generator = self.generator
        if route.method == "GET":
            return None
        if generator.random() < 0.1:
            return generator.choice(BAD_BODIES)
        if route.shape is None:
            return corrupted(generator.choice(SAMPLE_FILES), generator)
        body = random_value(inspect.type_info(route.shape), "", generator, self.text_for)
        if prompts and "answer" in body:
            prompt = generator.choice(prompts)
            body = {"prompt": prompt["id"], "answer": any_answer(prompt, generator)}
        return json.dumps(mutated(body, generator) if generator.random() < 0.3 else body).encode()

    def send(self, route):
        generator = self.generator
        allowed = [role for role in ROLES.get(route.name, ()) if role in self.tokens]
        roles = allowed if allowed and generator.random() < 0.9 else list(self.tokens)
        token = generator.choice(self.tokens[generator.choice(roles)])
        prompts = []
        if "prompt" in (*route.query, *getattr(route.shape, "__struct_fields__", ())):
            shown = self.server.get("/api/corrections" if token == KEY else "/api/view", token).json
            prompts = shown if token == KEY else shown.get("prompts", [])
            self.known["prompt"] = [prompt["id"] for prompt in prompts]
        query = urlencode({name: self.text_for(name) for name in route.query}, errors="surrogatepass")
        path, body = f"{route.path(self.text_for)}?{query}", self.body_for(route, prompts)
        headers = {}
        if generator.random() < 0.15:
            name = generator.choice(["Host", "Range", "Content-Type", "If-Modified-Since", "Authorization"])
            headers[name] = generator.choice(
                ["", "[", "a:b", "bytes=9-1", "\xff", "x" * 5000, "localhost:99999"]
            )
        reply = self.server.request(route.method, path, body, token, headers)
        self.statuses[reply.status] += 1
        assert reply.status < 500, f"{route.method} {path[:200]} {body!r:.300}\n{self.server.errors}"
        if route.learn(reply.headers):
            self.send(route)

    def survey(self, routes):
        """Calls each route with an empty body, as one who may, to see what it reads."""
        for route in in_a_safe_order(routes):
            role = next(role for role in ROLES.get(route.name, ["host"]) if role in self.tokens)
            path = route.path(lambda name, usual: (self.known[ALIASES.get(name, name)] or [usual])[0])
            route.learn(self.server.request(route.method, path, b"", self.tokens[role][0]).headers)


def in_a_safe_order(routes):
    """Those that revoke a token or replace the game go last, or little else would get through."""
    ending = ("/api/leave", "/api/screens", "/api/people", "/api/games", "/api/seats", "/api/pause")
    ending += (
        "/api/convention/reset",
        "/api/mode",
    )
    return sorted(routes, key=lambda route: route.rule.startswith(ending))


@pytest.mark.parametrize("convention", [False, True])
@pytest.mark.parametrize("rounds", quick_and_full(3, 45))
def test_no_request_is_answered_with_a_fault(fork, rounds, convention):
    server = fork(*["--convention"] * convention, prepare=capped, pace=1)
    fuzzer = Fuzzer(server, rounds)
    routes = [route for route in all_routes() if needs_convention(route) == convention]
    if convention:
        routes += [
            route for route in all_routes() if route.method == "POST" and "host" not in ROLES[route.name]
        ]
    slow = [route for route in routes if route.rule.startswith(SLOW) or "export" in route.rule]
    fuzzer.start_game(GAMES[0])
    fuzzer.survey(routes)
    for number in range(rounds):
        if convention:
            server.request("PUT", "/api/convention", {"game": GAMES[number % len(GAMES)]}, KEY)
        fuzzer.start_game(GAMES[number % len(GAMES)])
        batch = [route for route in routes if route not in slow] * 3 + slow[number % 3 :: 3]
        batch += [route for route in routes if route.rule == "/api/actions"] * 30
        fuzzer.generator.shuffle(batch)
        for route in in_a_safe_order(batch):
            fuzzer.send(route)
    print(
        f"{fuzzer.statuses.total()} requests: {dict(fuzzer.statuses)}",
        resource_usage(server),
    )
    assert fuzzer.statuses[200] > fuzzer.statuses.total() / 10
    assert resource_usage(server)["peak"] < MAX_MEGABYTES

    # Whatever got saved still opens.
    server.kill()
    server.start()
    assert server.errors == ""


class Portions(Struct):
    people: Annotated[int, Meta(ge=0, le=9)]


def with_a_faulty_route():
    """Its fault lies behind a body and a query, which it reads through another function."""

    def read():
        return route_helpers.body(Portions).people, request.args.get("cake")

    def share():
        people, cake = read()
        return route_helpers.reply(cake and 12 // people)

    capped()
    public.routes.add_url_rule("/share", view_func=share, methods=["POST"])


def test_the_fuzzer_learns_what_a_new_route_reads_and_finds_its_fault(tmp_path):
    server, route = (
        ForkedServer(tmp_path / "data", prepare=with_a_faulty_route),
        HttpRoute("POST", "/api/share"),
    )
    try:
        fuzzer = Fuzzer(server, 1)
        fuzzer.start_game(GAMES[0])
        with pytest.raises(AssertionError, match="POST /api/share"):
            [fuzzer.send(route) for _ in range(50)]
        assert (route.shape, route.query) == (Portions, ("cake",))
        assert "ZeroDivisionError" in server.errors
    finally:
        server.kill()
