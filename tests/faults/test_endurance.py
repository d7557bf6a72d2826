"""Game after game through one server."""

from statistics import median

import pytest

from tests.faults.random_client import GAMES, RandomClient, quick_and_full, resource_usage
from tests.support.served import KEY, eventually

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


@pytest.mark.parametrize("games", quick_and_full(6, 1000))
def test_memory_threads_and_file_handles_stay_flat(serve, games):
    server, seen = serve(), []
    quick = {game["id"]: game["quick"] for game in server.get("/api/catalogue").json}
    for seed in range(games):
        game = GAMES[seed % len(GAMES)]
        play_a_whole_game(server, game, quick[game], seed)
        seen.append(resource_usage(server))
        if seed % 100 == 99:
            print(seed + 1, seen[-1], flush=True)
    # The first games load the rules and fill the caches, and the table remembers its last 256 people.
    span = max(len(GAMES), games // 10)
    early, late = seen[games // 2 - span : games // 2], seen[-span:]
    growth = {key: median(u[key] for u in late) - median(u[key] for u in early) for key in seen[0]}
    size = sum(path.stat().st_size for path in server.folder.glob("table.*")) / 1e6
    print(f"{server.view()['version']} changes, {size:.0f} MB saved, growth in the second half {growth}")
    assert growth["memory"] < (2 if games > 100 else 10)
    assert max(u["threads"] for u in seen) <= seen[0]["threads"] + 8
    eventually(lambda: resource_usage(server)["files"] <= seen[0]["files"] + 2)
