"""Game after game through one server."""

import os
import threading
from itertools import cycle
from statistics import median

import pytest

from companion.server import wsgi
from companion.table.game_controls import GameControls
from tests.faults.random_client import GAMES, RandomClient, quick_and_full, resource_usage
from tests.support.served import KEY

BOTS = [{"bot": "easy"}, {"bot": "easy"}]


def play_a_whole_game(server, game, options, seed):
    """A guest joins, watches on a stream, acts once and leaves. Bots play it out."""
    token = server.join(f"Visitor {seed}")
    client = RandomClient(server, game, seed, [{"guest": server.view(token)["me"]["id"]}, *BOTS], **options)
    stream = server.listen(token)
    stream.until(lambda view: any(prompt["required"] for prompt in view["prompts"]))
    server.act(*(client.next_action() or (token, {"id": ""}, None)))
    assert server.post("/api/leave", token=token).status == 200
    stream.close()
    stream = server.listen()
    while b'"winner":null' in (line := stream.response.readline()) or not line.startswith(b"data: "):
        assert line, "The stream ended."
    stream.close()
    assert server.get("/api/games", KEY).json[0]["winner"] is not None


def rotation(games):
    """A short run must come back to each game that it plays, so it plays only three."""
    return GAMES if games >= 2 * len(GAMES) else ["trivia", "starfarers", "quest"]


def usage_after_each_game(server, games):
    seen = []
    quick = {game["id"]: game["quick"] for game in server.get("/api/catalogue").json}
    for seed, game in zip(range(games), cycle(rotation(games))):
        play_a_whole_game(server, game, quick[game], seed)
        seen.append(resource_usage(server))
        if seed % 100 == 99:
            print(seed + 1, seen[-1], flush=True)
    return seen


def memory_growth(seen):
    """In the second half. The first games load the rules, and fill the caches and the list of people."""
    half, span = len(seen) // 2, max(len(rotation(len(seen))), len(seen) // 10)
    early, late = seen[half - span : half], seen[-span:]
    return median(usage["memory"] for usage in late) - median(usage["memory"] for usage in early)


def with_one_request_thread():
    """The pool adds threads whenever two requests happen to overlap, which would hide a leak."""
    wsgi.THREADS = 1


def leaks(server, games):
    """Plays that many games, and names the resources that grew."""
    seen = usage_after_each_game(server, games)
    size = sum(path.stat().st_size for path in server.folder.glob("table.*")) / 1e6
    print(f"{server.view()['version']} changes, {size:.0f} MB saved, {memory_growth(seen):.1f} MB of growth")
    grew = {
        "memory": memory_growth(seen) >= (2 if games > 100 else 10),
        "threads": max(usage["threads"] for usage in seen) > seen[0]["threads"],
        # A connection that the last game closed may not have been noticed yet.
        "files": min(usage["files"] for usage in seen[-2:]) > seen[0]["files"] + 2,
    }
    return {resource for resource in grew if grew[resource]}


@pytest.mark.parametrize("games", quick_and_full(6, 1000))
def test_memory_threads_and_file_handles_stay_flat(fork, games):
    assert leaks(fork(prepare=with_one_request_thread), games) == set()


def leaking_with_each_game():
    start_game, kept = GameControls.start, []

    def start_and_leak(controls, *arguments, **named):
        threading.Thread(target=threading.Event().wait, daemon=True).start()
        kept.append((os.open(os.devnull, os.O_RDONLY), b"x" * 5_000_000))
        return start_game(controls, *arguments, **named)

    with_one_request_thread()
    GameControls.start = start_and_leak


def test_the_short_run_catches_a_thread_a_file_and_some_memory_lost_with_each_game(fork):
    assert leaks(fork(prepare=leaking_with_each_game), 6) == {"memory", "threads", "files"}
