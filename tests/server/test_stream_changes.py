"""A stream that leaves out what has not changed: `GET /api/events?only=changes`."""

from contextlib import ExitStack, closing
from random import Random

import pytest

from companion.server.stream import KEEP_ALIVE_SECONDS
from tests.support.served import KEY, any_answer

ONLY_CHANGES = "?only=changes"


@pytest.fixture
def server(serve):
    return serve()


class Follower:
    """Keeps a view up to date, as a page does."""

    def __init__(self, server, token):
        self._server, self._token = server, token
        # With a longer timeout, the comments would keep a test waiting for ever for a missing change.
        self._stream = server.listen(token, ONLY_CHANGES, timeout=KEEP_ALIVE_SECONDS - 1)
        self.view = self._stream.next()

    def catch_up(self):
        while self.view != self._server.view(self._token):
            self.view |= self._stream.next()

    def close(self):
        self._stream.close()


@pytest.mark.parametrize("game", ["trivia", "missions", "starfarers", "quest"])
def test_the_changes_add_up_to_the_whole_view_for_every_role(server, game):
    generator, guest = Random(game), server.join("Late")
    with ExitStack() as stack:

        def follow(*tokens):
            return [stack.enter_context(closing(Follower(server, token))) for token in tokens]

        followers = follow(KEY, server.screen, guest, None)
        tokens = server.new_game(game, [{"name": name} for name in ("Ann", "Ben", "Cy")])
        followers += follow(*tokens)
        for step in range(30):
            token = tokens[server.view()["waiting"][0]["seat"]]
            prompt = generator.choice(server.view(token)["prompts"])
            assert server.act(token, prompt, any_answer(prompt, generator)).status == 200
            if step % 10 == 9:
                assert server.post("/api/undo", {}, KEY).status == 200
            for follower in followers:
                follower.catch_up()
        server.new_game("snakes", [{"guest": server.view(guest)["me"]["id"]}, {"name": "Di"}])
        for follower in followers:
            follower.catch_up()
    assert (followers[2].view["role"], followers[4].view["role"]) == ("seat", "guest")


def test_only_a_stream_that_asks_is_spared_the_seats_after_a_roll(server):
    seats = server.new_game()
    with closing(server.listen()) as whole, closing(server.listen(None, ONLY_CHANGES)) as changes:
        keys = whole.next().keys()
        assert changes.next().keys() == keys
        version = server.act(seats[0], server.view(seats[0])["prompts"][0], [3]).json["version"]
        assert whole.until(lambda view: view["version"] == version).keys() == keys
        changed = changes.until(lambda view: view.get("version") == version)
    assert changed["log"][-1]["kind"] == "dice.rolled"
    assert not changed.keys() & {"seats", "people", "options", "role"}


def test_any_other_query_is_ignored(server):
    with closing(server.listen(None, "?only=%ff&%e2%82%ac")) as stream:
        assert stream.next() == server.view()


def test_the_connection_ends_with_its_stream(server):
    with closing(server.listen()) as stream:
        assert stream.response.getheader("connection") == "close"
