"""Twin servers that differ only in a secret must send the same bytes to everyone who may not know it.

Seat 0 has a phone and seat 3 plays on the table screen. The secrets are those of seats 1 and 2, or nobody's.
"""

import copy
import re
import time
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import Raw, json
from msgspec.structs import replace

from companion.content.library import ContentLibrary
from companion.engine.selfplay import next_decision
from companion.games import Catalogue
from companion.games.trivia.rules.dealing import question_of, reader_for
from companion.games.trivia.steps import Answering
from companion.store.keys import Keys, write_keys
from companion.store.store import Store
from companion.table import Entrant
from companion.table.referee import Referee
from companion.table.session import saved_state
from tests.faults.random_client import GAMES, quick_and_full
from tests.faults.routes import all_routes
from tests.support.served import KEY, any_answer

KEEPERS = (1, 2)
# They read only the files and the machine, and are slow. They are compared once.
NOT_OF_THE_GAME = ("/api/catalogue", "/api/boards", "/api/decks", "/api/doctor/system", "/api/doctor/pawns")
# The first is drawn by another thread from what /api/lights shows, and the second holds it too.
# The third lists devices' events in the order that their threads happened to start.
UNSTEADY = ("/api/simulator", "/api/wiring", "/api/doctor")


def twist_trivia(play, state, content, generator):
    """The open question has another answer."""
    asked = play.state.step
    if not isinstance(asked, Answering):
        return False
    if play.kit.answers == "aloud" and reader_for(play, asked.stake) not in KEEPERS:
        return False
    text = question_of(play, asked).text

    def rewrite(part):
        if isinstance(part, dict) and part.get("text") == text:
            part["answers"] = ["Something else"]
        for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
            rewrite(inner)

    rewrite(content)
    return True


def twist_missions(play, state, content, generator):
    """Other missions, and another order to the bottom of the star deck."""
    for captain in (state.captains[seat] for seat in KEEPERS):
        others = sorted(play.kit.missions.keys() - captain.done)
        captain.missions, captain.cargo = generator.sample(others, len(captain.missions)), []
    state.deck[1:] = reversed(state.deck[1:])
    return True


def twist_starfarers(play, state, content, generator):
    """The two hands are dealt again, and so are the tokens that the others have not looked at."""
    hands = [state.fleets[seat].hand for seat in KEEPERS]
    cards = [card for hand in hands for card, count in hand.items() for _ in range(count)]
    generator.shuffle(cards)
    for hand in hands:
        dealt = [cards.pop() for _ in range(sum(hand.values()))]
        hand.update({card: dealt.count(card) for card in hand})
    for planet in state.fleets[0].unseen & state.fleets[3].unseen:
        state.tokens[planet] = generator.choice(["3", "6", "11"])
    return True


TWISTS = {"trivia": twist_trivia, "missions": twist_missions, "starfarers": twist_starfarers}


def moments(referee, game, count, generator):
    """Points in bots' play, each as it was and with the secret changed."""
    for number in range(count):
        options = {"answers": ("aloud", "typed")[number % 2]} if game == "trivia" else {}
        session = referee.start(game, [Entrant(phone=seat != 3) for seat in range(4)], options, number)
        setup, content = referee.store.session(session.number)
        for played in range(10**6):
            if played > 15 + number * 7 % 60 and session.play.state.turn in (0, *KEEPERS):
                state, other = saved_state(session.game, session.step), copy.deepcopy(content)
                if TWISTS[game](session.play, state, other, generator):
                    break
            prompts = list(session.open.values())
            decision = next_decision(
                session.game, session.play, prompts, lambda _, s=session: s.bot, generator
            )
            referee.act(decision.prompt, decision.answer)
        twisted = replace(session.step, state=Raw(json.encode(state)))
        yield setup, list(session.log), [(content, session.step), (other, twisted)]


def save_twins(tmp_path, count):
    folders, games = [tmp_path / "one", tmp_path / "two"], []
    with closing(Store(tmp_path / "source")) as source, source.transaction():
        referee = Referee(source, ContentLibrary(Catalogue()), lambda events: None)
        found = [moment for game in GAMES for moment in moments(referee, game, count, Random(1))]
    for side, folder in enumerate(folders):
        with closing(Store(folder)) as store, store.transaction():
            write_keys(folder, Keys(KEY, "screen"))
            store.set_note("join code", "AAAAAA")
            seating = [store.add_person(f"seat-{seat}", f"Seat {seat}", False).id for seat in range(4)]
            store.add_person("guest", "Guest", True)
            for setup, log, twins in found:
                content, step = twins[side]
                number = store.add_session(setup, content)
                store.add_step(number, replace(step, seating=seating, undo=None), log, [])
                games.append((number, setup.game))
    return folders, games[: len(found)]


def stop_the_clock():
    """So that the lights can be compared."""
    from companion.cli import serve

    serve.time = SimpleNamespace(time=time.time, monotonic=lambda: 1000.0)


def all_sent_to(server, token, paths):
    sent = {}

    def ask(method, path, body=None):
        reply = server.request(method, path, body, token, {"Host": "table"})
        sent[method, path, str(body)] = reply.status, re.sub(rb"/dev/pts/\d+", b"", reply.raw)

    stream = server.listen(token)
    sent["stream"] = view = stream.next()
    stream.close()
    for path in paths:
        ask("GET", path)
    if token in ("seat-0", "screen"):
        for seat in range(4):
            ask("GET", f"/api/peek?seat={seat}")
        for prompt in view["prompts"]:
            ask("GET", f"/api/hint?prompt={prompt['id']}")
            ask("GET", f"/api/why-not?prompt={prompt['id']}&space={next(iter(view['pawns'].values()))}")
            ask("POST", "/api/actions", {"prompt": prompt["id"], "answer": 1.5})
    return sent


def open_prompts(server):
    return [(f"seat-{seat}", prompt) for seat in KEEPERS for prompt in server.view(f"seat-{seat}")["prompts"]]


def compare(twins, tokens, paths):
    for token in tokens:
        # A device's health can change between the two readings. A leak would differ every time.
        for _ in range(5):
            one, two = (all_sent_to(server, token, paths) for server in twins)
            if one == two:
                break
        assert one == two, token
    # Nor can anyone learn whether a prompt is open by guessing its id.
    for _, prompt in [*open_prompts(twins[0]), *open_prompts(twins[1])]:
        for token in {"seat-0", "screen"}.intersection(tokens):
            one, two = (server.act(token, prompt, None).raw for server in twins)
            assert one == two


@pytest.mark.parametrize("count", quick_and_full(2, 20))
def test_changing_a_secret_changes_nothing_that_is_sent_to_anyone_else(fork, tmp_path, count):
    assert TWISTS.keys() == set(GAMES), "Say what each game keeps secret."
    folders, games = save_twins(tmp_path, count)
    twins = [fork(folder=folder, prepare=stop_the_clock) for folder in folders]
    plain = [r.rule for r in all_routes() if r.method == "GET" and r.rule.startswith("/api/") and not r.names]
    paths = [path for path in plain if path not in (*NOT_OF_THE_GAME, *UNSTEADY, "/api/events")]
    paths = [path for path in paths if not path.startswith("/api/convention")]
    onlookers, generator, differed, followed = [None, "guest", KEY], Random(1), set(), set()
    for number, game in games:
        for server in twins:
            assert server.post(f"/api/games/{number}/resume", token=KEY).status == 200
        compare(twins, [*onlookers, "seat-0", "screen"], paths)
        if number == games[-1][0]:
            compare(twins, [KEY], NOT_OF_THE_GAME)
        if any(twins[0].view(f"seat-{seat}") != twins[1].view(f"seat-{seat}") for seat in KEEPERS):
            differed.add(game)

        # The same action in both, for its log lines, lights and undo label; and then its undoing.
        shared = [action for action in open_prompts(twins[0]) if action in open_prompts(twins[1])]
        if not shared:
            continue
        token, prompt = generator.choice(shared)
        answer = any_answer(prompt, generator)
        assert [server.act(token, prompt, answer).status for server in twins] == [200, 200]
        # Unless the rules have turned the secret face up.
        if twins[0].view()["public"] == twins[1].view()["public"]:
            compare(twins, onlookers, paths)
            assert [server.post("/api/undo", token=KEY).status for server in twins] == [200, 200]
            compare(twins, onlookers, paths)
            followed.add(game)
    assert differed == set(GAMES), "The twins must differ for those who hold the secret."
    assert followed
