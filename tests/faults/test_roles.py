"""Every route with every role, and from another origin. A route that is not in the table fails."""

import json
from random import Random

import pytest
from msgspec import inspect

from tests.faults.mutations import random_value
from tests.faults.routes import all_routes, needs_convention, prepare_for_a_sweep
from tests.support.served import KEY

ANYONE = "host screen seat guest spectator"
TABLE = {
    f"{ANYONE} revoked": """GET /  GET /<page>  GET /static/<name>  GET /favicon.ico  POST /api/join
        GET /api/illustrations/<name>""",
    ANYONE: """GET /api/view  GET /api/board  GET /api/lights  GET /api/log  GET /api/catalogue
        GET /api/feed
        GET /api/media/<name>  GET /api/photos/<name>  GET /api/games/<number>/recap
        GET /api/branding  GET /api/branding/logo
        GET /api/convention/signs  POST /api/convention/crowd
        POST /api/convention/crowd/answer  POST /api/projector/page  GET /api/projector/board""",
    "seat screen": """POST /api/actions  POST /api/focus  POST /api/which  GET /api/hint  GET /api/why-not
        POST /api/flags  POST /api/scan  POST /api/upload/scan  POST /api/scan/reader
        POST /api/take-back  GET /api/guess  POST /api/guess""",
    "seat screen host": """POST /api/carry-on  POST /api/scenes/skip  GET /api/scenes/sounds/<name>
        POST /api/games/<number>/replay""",
    "screen": "GET /api/peek  POST /api/screen/games  POST /api/screen/again",
    "seat host": "POST /api/rematch",
    "guest": "POST /api/seat",
    "screen host seat guest": "POST /api/claims/<claim>",
    "seat guest": "POST /api/leave  GET /api/rating  PUT /api/rating",
    "seat guest screen": """POST /api/convention/line  POST /api/convention/here  POST /api/convention/later
        POST /api/convention/step-out  POST /api/convention/start  POST /api/convention/more-time
        POST /api/convention/back""",
    "screen host": """GET /api/join  GET /api/simulator  POST /api/simulator/throw  POST /api/simulator/lift
        POST /api/simulator/put  POST /api/simulator/follow  POST /api/simulator/tap
        POST /api/simulator/press""",
    "host": """POST /api/games  GET /api/games  POST /api/games/<number>/resume  POST /api/undo
        POST /api/pause  GET /api/corrections  POST /api/corrections  POST /api/seats/<seat>
        DELETE /api/people/<person>  POST /api/screens  DELETE /api/screens  GET /api/devices
        GET /api/brightness  POST /api/brightness  GET /api/flags  PUT /api/flags/<question>
        DELETE /api/flags/<question>  GET /api/settings  POST /api/settings

        POST /api/upload/snapshots  GET /api/snapshots/<name>  POST /api/photos  GET /api/boards
        GET /api/boards/<game_id>/<board>  DELETE /api/boards/<game_id>/<board>
        GET /api/boards/<game_id>/<board>/export  POST /api/upload/boards
        POST /api/upload/boards/<game_id>/check  POST /api/upload/boards/<game_id>/save
        GET /api/boxes/<game_id>/<file>  DELETE /api/boxes/<game_id>/<file>

        GET /api/data-games  GET /api/data-games/<game_id>  DELETE /api/data-games/<game_id>
        GET /api/data-games/<game_id>/export  POST /api/upload/data-games  POST /api/upload/data-games/check
        POST /api/upload/data-games/report  POST /api/upload/data-games/save

        GET /api/scenes  POST /api/scenes

        PUT /api/projector/board
        PUT /api/projector/alignment  PUT /api/projector/guides  DELETE /api/projector/guides

        GET /api/doctor  GET /api/doctor/system  GET /api/doctor/pawns  POST /api/doctor/hold
        POST /api/doctor/lights  POST /api/doctor/enrol  DELETE /api/doctor/tags/<uid>

        GET /api/rig  PUT /api/rig  POST /api/rig/search  POST /api/rig/listen  POST /api/rig/devices
        PUT /api/rig/devices/<name>  POST /api/rig/devices/<name>/colours  DELETE /api/rig/devices/<name>
        GET /api/mode  PUT /api/mode  GET /api/broker  PUT /api/broker  DELETE /api/broker

        GET /api/convention  PUT /api/convention  POST /api/convention/skip  POST /api/convention/reset
        POST /api/convention/new-day  PUT /api/convention/filter  POST /api/convention/remove-name
        GET /api/convention/days/<day>.csv  GET /api/convention/backup  POST /api/upload/backup
        POST /api/convention/shut-down

        DELETE /api/games/<number>  GET /api/backup  GET /api/backup/replaced  GET /api/backup/replaced/<name>
        DELETE /api/backup/replaced/<name>

        GET /api/records  POST /api/records/remove-name

        PUT /api/branding  POST /api/branding/preview  POST /api/upload/logo  GET /api/playtest
        PUT /api/playtest  POST /api/playtest/people  POST /api/playtest/bots

        GET /api/wiring  GET /api/wiring/board  GET /api/wiring/boards/<game>/<name>
        DELETE /api/wiring/boards/<game>/<name>  POST /api/wiring/begin  POST /api/wiring/answer
        POST /api/wiring/save  POST /api/wiring/leave  POST /api/wiring/probe

        GET /api/event-decks  POST /api/upload/event-decks/preview  POST /api/upload/event-decks
        POST /api/event-decks/<name>/use  DELETE /api/event-decks/<name>  GET /api/encounters/<game>/sheet.csv

        GET /api/decks  POST /api/upload/decks/preview  POST /api/upload/decks
        GET /api/decks/<name>/export.<ending>  DELETE /api/decks/<name>  GET /api/decks/<name>/questions
        POST /api/decks/<name>/edits  POST /api/decks/<name>/copy  POST /api/upload/media
        POST /api/media/tidy

        POST /api/print  GET /api/print/<game_id>  GET /api/print/<game_id>/<deck_id>  GET /api/enrolment
        POST /api/enrolment  DELETE /api/enrolment/waiting  DELETE /api/enrolment/<kind>/<value>
        POST /api/upload/sticker""",
}
ROLES = {
    f"{method} {rule}": roles.split()
    for roles, routes in TABLE.items()
    for method, rule in zip(routes.split()[::2], routes.split()[1::2], strict=True)
}
# A backup first saves the crowd's scores, which are otherwise saved only now and then.
SAVE_FIRST = "/backup"
OTHER_ORIGINS = ["http://elsewhere.test", "null", "http://127.0.0.1:1", "http://127.0.0.1.elsewhere.test"]


def test_every_route_is_in_the_table():
    assert {route.name for route in all_routes()} == ROLES.keys()


def a_token_for_each_role(server):
    seats = server.new_game("missions", [{"name": "Red"}, {"name": "Green", "phone": False}])
    revoked = server.join("Leaver")
    server.post("/api/leave", token=revoked)
    screen = server.post("/api/screens", token=KEY).json["token"]
    tokens = {"revoked": revoked, "spectator": None, "guest": server.join("Guest"), "seat": seats[0]}
    return tokens | {"screen": screen, "host": KEY}


def request_for(route, code):
    shape = route.shape and inspect.type_info(route.shape)
    body = shape and random_value(shape, "", Random(1), lambda name: code if name == "code" else "none")
    path = route.path(lambda name, usual: usual)
    return route.method, f"{path}?seat=1", body and json.dumps(body).encode()


def send(server, route, code, token, headers=None):
    """A request that the route can parse. If the first reply shows what that takes, there is a second."""
    reply = server.request(*request_for(route, code), token, headers)
    return server.request(*request_for(route, code), token, headers) if route.learn(reply.headers) else reply


def everything_kept(server):
    """Every saved change lengthens the journal, or alters a file."""
    files = (path for path in server.folder.rglob("*") if path.is_file() and not path.name.endswith("-shm"))
    return {path: (path.stat().st_size, path.stat().st_mtime_ns) for path in files}


@pytest.mark.parametrize("convention", [False, True])
def test_a_route_serves_the_roles_in_the_table_and_the_rest_change_nothing(fork, convention):
    server = fork(*["--convention"] * convention, prepare=prepare_for_a_sweep, pace=60)
    routes = [route for route in all_routes() if needs_convention(route) == convention]
    tokens, code = a_token_for_each_role(server), server.view(KEY)["join_code"]
    kept = everything_kept(server)
    for number, route in enumerate(routes):
        for role in tokens.keys() - ROLES[route.name]:
            wanted = 401 if role in ("spectator", "revoked") else 403
            assert send(server, route, code, tokens[role]).status == wanted, (route.name, role)
        origin = {"Origin": OTHER_ORIGINS[number % len(OTHER_ORIGINS)]}
        reply = send(server, route, code, tokens[ROLES[route.name][0]], origin)
        assert reply.status == 403, route.name
        assert not any(name.startswith("access-control") for name in reply.headers)
    assert everything_kept(server) == kept

    for route in sorted(routes, key=lambda route: (route.method != "GET", route.rule.endswith(SAVE_FIRST))):
        for role in ROLES[route.name]:
            if role != "revoked" and server.view(tokens[role]).get("role") != role:
                tokens, code = a_token_for_each_role(server), server.view(KEY)["join_code"]
            reply = send(server, route, code, tokens[role])
            # A route may still refuse the thing asked for, such as another's seat, but not the role.
            assert reply.status not in (401, 500), (route.name, role, reply.raw)
            assert reply.status != 403 or not reply.json["detail"].endswith("may do that."), (
                route.name,
                role,
            )
            assert "default-src 'self'" in reply.headers["content-security-policy"]
        if route.method == "GET" and not route.rule.endswith(SAVE_FIRST):
            assert everything_kept(server) == kept, route.name


def test_the_stream_is_for_any_role_but_no_revoked_token_and_no_other_origin(fork):
    server = fork()
    for role, token in a_token_for_each_role(server).items():
        stream = server.listen(token)
        assert stream.response.status == 401 if role == "revoked" else stream.next()["role"] == role
        stream.close()
    for origin in OTHER_ORIGINS:
        assert server.request("GET", "/api/events", None, KEY, {"Origin": origin}).status == 403
