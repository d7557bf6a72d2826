"""Twin tables that differ only in a secret must send the same bytes to everyone who may not know it."""

import json
from hashlib import sha256
from itertools import product
from random import Random
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from flask import Blueprint
from msgspec import inspect, msgpack

from companion.engine.events import Event
from companion.features.feed.feature import EventFeed
from companion.features.registry import BLUEPRINTS
from companion.games import Catalogue
from companion.games.datagame.game import DataGame
from companion.server.asgi_app import ACTIONS, ASGI_ROUTES
from companion.server.route_helpers import call_table, reply
from companion.table import cue
from companion.table.lights.animation import Flash
from tests.faults.hidden_state import KEEPERS, SECRETS, save_twins
from tests.faults.mutations import random_value
from tests.faults.random_client import GAMES
from tests.faults.routes import HttpRoute, all_routes, play_one_game_for_a_report, report_reads
from tests.faults.twins import LeakError, Twins
from tests.support.served import KEY, any_answer

ONLOOKERS = (None, "guest", KEY)
OTHER_PLAYERS = ("seat-0", "screen")
OUTSIDERS = (*ONLOOKERS, *OTHER_PLAYERS)
# A backup is the whole database. A skip has a bot move for a seat, by that seat's secrets, as its player
# would. For everyone but the host, these routes are compared like any other.
ENTITLED = {
    (name, KEY) for name in ("GET /api/backup", "GET /api/convention/backup", "POST /api/convention/skip")
}
# These read every game's files, or start a process. They are compared in the sweep alone.
SLOW = ("/api/catalogue", "/api/boards", "/api/boxes", "/api/decks", "/api/print", "/api/doctor/")
CATALOGUE = Catalogue()
MODES = {"home": False, "convention": True}


def cases(moments, quick):
    """Each game at each moment and in each mode. Those that `quick` does not pick are for the soak run."""
    return pytest.mark.parametrize(
        ("game", "moment", "mode"),
        [
            pytest.param(*case, marks=() if quick(*case) else pytest.mark.soak)
            for case in product(GAMES, moments, MODES)
        ],
    )


@pytest.fixture
def twins_of(tmp_path, monkeypatch):
    opened = []

    def open_twins(game, moment, mode):
        opened.append(Twins(save_twins(tmp_path, game, moment), MODES[mode], monkeypatch))
        opened[-1].game = game
        return opened[-1]

    report_reads(monkeypatch.setattr)
    play_one_game_for_a_report(monkeypatch.setattr)
    yield open_twins
    for twins in opened:
        twins.close()


def every_route():
    return [*all_routes(), *(HttpRoute(*route) for route in ASGI_ROUTES if route != ACTIONS)]


def views_of(twins, seat):
    return twins.request("GET", "/api/view", token=f"seat-{seat}")


def prompts_of(twins, seats):
    """For each twin, a list of tokens and prompts."""
    views = {f"seat-{seat}": views_of(twins, seat) for seat in seats}
    return [[(token, p) for token in views for p in views[token][side].json["prompts"]] for side in (0, 1)]


def action(prompt, answer):
    return json.dumps({"prompt": prompt["id"], "answer": answer}).encode()


def names_in_play(twins, token):
    """Real values for the names that routes use in their paths, queries and bodies."""
    view = twins.compare("GET", "/api/view", token=token).json
    pawn, space = next(iter(view["pawns"].items()))
    game, prompt = twins.both[0].table.running().game.id, next(iter(view["prompts"]), {"id": "none"})["id"]
    known = {"game": game, "game_id": game, "board": "standard", "pawn": pawn, "space": space, "seat": 3}
    return known | {"prompt": prompt, "code": "AAAAAA", "page": "table", "codes": "yes"}


def compare_route(twins, route, token, known):
    """Returns whether it learned of a body or a query, with which the route should be called again."""
    url = route.path(known.get) + "?" + urlencode({name: known.get(name, "none") for name in route.query})
    body = b""
    if route.shape:
        value = random_value(
            inspect.type_info(route.shape), "", Random(1), lambda name: known.get(name, "none")
        )
        body = json.dumps(value).encode()
    if (route.name, token) in ENTITLED:
        return False
    return route.learn(twins.compare(route.method, url, body, token).headers)


def compare_reads(twins, routes, tokens):
    for token in tokens:
        known = names_in_play(twins, token)
        for route in routes:
            while compare_route(twins, route, token, known):
                pass
    twins.compare_published()


def compare_players_questions(twins):
    for token in OTHER_PLAYERS:
        view = twins.compare("GET", "/api/view", token=token).json
        for seat in range(4):
            twins.compare("GET", f"/api/peek?seat={seat}", token=token)
        # The keepers' prompts too, as nobody may learn whether one is open by guessing its id.
        for prompt in [
            *view["prompts"],
            *(prompt for side in prompts_of(twins, KEEPERS) for _, prompt in side),
        ]:
            query = urlencode({"prompt": prompt["id"], "space": next(iter(view["pawns"].values()))})
            twins.compare("GET", f"/api/hint?{query}", token=token)
            twins.compare("GET", f"/api/why-not?{query}", token=token)
            twins.compare(*ACTIONS, action(prompt, 1.5 if prompt in view["prompts"] else None), token)


def is_revealed(twins):
    """By the kinds of event that the rules gave. What the views show has no say in this."""
    return any(twin.event_kinds & set(SECRETS[twins.game].revealed_by) for twin in twins.both)


def compare_a_moment(twins):
    """Everything that can be read: as it stands, after each player's action, and after its undoing.

    Returns how many actions left the secret hidden, and so could be followed.
    """
    reads = [route for route in every_route() if route.method == "GET" and route.rule.startswith("/api/")]
    reads = [route for route in reads if not route.rule.startswith(SLOW)]
    compare_reads(twins, reads, OUTSIDERS)
    compare_players_questions(twins)
    (one, two), followed = prompts_of(twins, range(4)), 0
    for token, prompt in (each for each in one if each in two):
        twins.reopen()
        replies = twins.request(*ACTIONS, action(prompt, any_answer(prompt, Random(1))), token)
        assert [reply.status_code for reply in replies] == [200, 200]
        if not is_revealed(twins):
            compare_reads(twins, reads, ONLOOKERS)
            assert twins.compare("POST", "/api/undo", token=KEY).status_code == 200
            compare_reads(twins, reads, ONLOOKERS)
            followed += 1
    return followed


def sweep(twins, routes):
    """Each route for each outsider, and then what it left on everyone's screen."""

    def screens():
        twins.compare_published()
        return [twins.compare("GET", "/api/view", token=token).data for token in OUTSIDERS]

    at_first, known = screens(), {token: names_in_play(twins, token) for token in OUTSIDERS}
    for route in routes:
        for token in OUTSIDERS:
            again = True
            while again:
                before = [twin.table.snapshot for twin in twins.both]
                again = compare_route(twins, route, token, known[token])
                changed = before != [twin.table.snapshot for twin in twins.both]
                if changed and (is_revealed(twins) or screens() != at_first):
                    twins.reopen()


def test_every_game_says_what_it_keeps_secret():
    assert SECRETS.keys() == set(GAMES)


@pytest.mark.parametrize("game", [game for game in GAMES if SECRETS[game].held])
def test_the_twins_differ_for_those_who_hold_the_secret(twins_of, game):
    twins = twins_of(game, 0, "convention")
    assert any(one.json != two.json for one, two in (views_of(twins, seat) for seat in KEEPERS))


def is_in_the_short_run(game, moment, mode):
    """The data games share one interpreter, so a moment of each is enough."""
    moments = 1 if isinstance(CATALOGUE[game], DataGame) else 2
    return moment < moments and (mode == "home") == (moment == 0)


@cases(range(20), quick=is_in_the_short_run)
def test_changing_a_secret_changes_nothing_that_anyone_else_can_read(twins_of, game, moment, mode):
    followed = compare_a_moment(twins_of(game, moment, mode))
    # In a quiz, the only action may be the one that reveals the answer. These games begin with others.
    if game in ("missions", "starfarers") and moment < 2:
        assert followed


@cases([2], quick=lambda game, moment, mode: (game, mode) == ("missions", "convention"))
def test_no_route_gives_a_secret_away(twins_of, game, moment, mode):
    sweep(twins_of(game, moment, mode), every_route())


# The comparison itself, shown to fail when a leak is put in.


def digest(play):
    return sha256(msgpack.encode(play.state)).hexdigest()


@pytest.mark.parametrize("game", ["missions", "starfarers"])
def test_a_leak_into_the_public_view_after_an_action_is_caught(twins_of, monkeypatch, game):
    twins, rules = twins_of(game, 1, "home"), type(CATALOGUE[game])
    saved, public = {digest(twin.table.running().play) for twin in twins.both}, rules.public

    def leaky_public(self, play):
        return public(self, play) if digest(play) in saved else {"secret": digest(play)}

    monkeypatch.setattr(rules, "public", leaky_public)
    with pytest.raises(LeakError, match="GET /api/view tells a spectator"):
        compare_a_moment(twins)


def test_a_secret_that_is_lit_by_the_projector_is_caught(twins_of, monkeypatch):
    twins = twins_of("missions", 1, "home")
    for table in (twin.table for twin in twins.both):
        flash = Flash(cue("gain", [digest(table.running().play)]), table.clock() + 1)
        monkeypatch.setattr(table, "lights", SimpleNamespace(flashes=[flash], show=None))
    twins.request("GET", "/api/log")
    with pytest.raises(LeakError, match="GET /api/view tells a spectator"):
        twins.compare("GET", "/api/view")


def test_the_broker_is_sent_the_state_and_the_events_but_no_key_token_or_code(twins_of):
    twins = twins_of("missions", 0, "convention")
    table, sent = twins.both[0].table, twins.compare_published()
    assert b"tabletop/Twin/state" in sent
    assert b'"kind":"game.resumed"' in sent
    for secret in (KEY, table.seats.join_code, *(person.token for person in table.seats.people.values())):
        assert secret.encode() not in sent


def test_a_secret_in_a_silent_event_which_no_view_shows_is_caught(twins_of, monkeypatch):
    twins, on_change = twins_of("missions", 1, "home"), EventFeed.on_change

    def leaky(feed, events):
        secret = {"secret": digest(feed._table.running().play)}
        on_change(feed, [*events, Event(kind="game.resumed", facts=secret)])

    monkeypatch.setattr(EventFeed, "on_change", leaky)
    twins.request("POST", "/api/pause", b'{"paused": true}', KEY)
    twins.compare("GET", "/api/view")
    with pytest.raises(LeakError, match="tells the broker"):
        twins.compare_published()
    with pytest.raises(LeakError, match="GET /api/feed"):
        compare_a_moment(twins)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_new_convention_route_that_leaks_only_once_is_caught(twins_of, request, method):
    leaky, told = Blueprint("leaky", __name__), set()

    @leaky.route("/api/convention/leak/<int:number>", methods=[method])
    def leak(number):
        secret = call_table(lambda table: digest(table.running().play))
        first_time = secret not in told
        told.add(secret)
        return reply(first_time and secret)

    BLUEPRINTS.append(leaky)
    request.addfinalizer(lambda: BLUEPRINTS.remove(leaky))
    with pytest.raises(LeakError, match=f"{method} /api/convention/leak/1"):
        sweep(
            twins_of("missions", 0, "convention"), [route for route in every_route() if "leak" in route.rule]
        )
