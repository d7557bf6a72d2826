"""Racing taps, and connections that are slow, gone, endless or too many."""

import http.client
import json
import resource
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from random import Random
from threading import Barrier

import pytest

from companion.server import connections
from tests.faults.random_client import GAMES, RandomClient, quick_and_full, resource_usage
from tests.support.served import KEY, any_answer, eventually

MEGABYTE = 1024 * 1024


@pytest.fixture
def phones():
    """Opens bare connections that take in next to nothing."""
    with ExitStack() as stack:

        def connect(server, request="", token=None, more=""):
            phone = stack.enter_context(socket.socket())
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            phone.settimeout(120)
            phone.connect(("127.0.0.1", server.port))
            authorization = f"Authorization: Bearer {token}\r\n" if token else ""
            if request:
                phone.sendall(f"{request} HTTP/1.1\r\nHost: table\r\n{authorization}{more}\r\n".encode())
            return phone

        yield connect


def reset_connection(phone):
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    phone.close()


def run_together(jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@pytest.mark.parametrize("rounds", quick_and_full(6, 60))
def test_of_racing_taps_on_one_prompt_exactly_one_counts(fork, rounds):
    server, generator = fork(), Random(1)
    for game in GAMES:
        client = RandomClient(server, game)
        for _ in range(rounds):
            views = [server.view(token) for token in client.tokens]
            taps = [
                (token, prompt, any_answer(prompt, generator))
                for token, view in zip(client.tokens, views, strict=True)
                for prompt in view["prompts"][:3]
                for _ in range(4)
            ]
            replies = run_together([partial(server.act, *tap) for tap in taps])
            counted = [tap[1]["id"] for tap, reply in zip(taps, replies, strict=True) if reply.status == 200]
            assert {reply.status for reply in replies} == {200, 409}
            assert len(set(counted)) == len(counted) == server.view()["version"] - views[0]["version"]


def test_of_guests_racing_for_one_seat_exactly_one_sits(fork):
    server = fork()
    server.new_game("missions", [{"name": "Red"}, {"name": "Green", "phone": False}])
    guests = [server.join(f"Guest {number}") for number in range(8)]
    replies = run_together([partial(server.post, "/api/seat", {"seat": 1}, guest) for guest in guests])
    assert sorted(reply.status for reply in replies) == [200] + [409] * 7
    assert [server.view(guest)["role"] for guest in guests].count("seat") == 1


def with_small_buffers():
    """As on Wi-Fi. Loopback's would swallow megabytes before a stall showed."""
    from companion.cli import serve

    listen = serve.listen

    def listen_small(*where):
        listener = listen(*where)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        return listener

    serve.listen = listen_small


def test_stalled_and_vanished_listeners_hold_nobody_up_and_leave_nothing_behind(fork, phones):
    server = fork(prepare=with_small_buffers)
    client = RandomClient(server, "starfarers").play()
    files = resource_usage(server)["files"]
    stalled = [phones(server, "GET /api/events", token) for token in [*client.tokens, None] * 5]
    watching = server.listen()
    for phone in stalled[::2]:
        client.play(8)
        reset_connection(phone)
    version = server.view()["version"]
    watching.until(lambda view: view["version"] == version)

    # One that wakes up is brought to the present, without all that it missed.
    with stalled[1].makefile("rb") as woken:
        views = (json.loads(line[6:]) for line in woken if line.startswith(b"data: "))
        missed = list(iter(lambda: next(views)["version"], version))
    assert len(missed) < 60
    watching.close()
    for phone in stalled[1::2]:
        reset_connection(phone)
    eventually(lambda: resource_usage(server)["files"] <= files)


def test_phones_that_stall_in_a_photo_or_a_request_hold_up_no_move_and_no_page(fork, phones):
    server = fork(prepare=with_small_buffers)
    client = RandomClient(server, "missions")
    (server.folder / "photos").mkdir()
    (server.folder / "photos" / f"{'0' * 16}.jpg").write_bytes(bytes(2 * MEGABYTE))
    for _ in range(12):
        phones(server, f"GET /api/photos/{'0' * 16}.jpg")
        phones(server, "POST /api/actions", client.tokens[0], "Content-Length: 500\r\n")
    client.play(5)
    assert server.get("/").status == 200


def test_a_large_body_is_not_taken_for_headers_however_it_is_sent(fork):
    server, part = fork(), b"x" * MEGABYTE
    for body in (part * 4, iter([part] * 4)):
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        connection.request("POST", "/api/upload/sticker", body, {"Authorization": f"Bearer {server.key}"})
        assert connection.getresponse().status == 422
        connection.close()


@pytest.mark.parametrize("before", [b"", b"GET /api/events HTTP/1.1\r\n\r\n"])
def test_endless_headers_are_cut_off(fork, phones, before):
    server = fork()
    phone = phones(server)
    phone.sendall(before + b"GET / HTTP/1.1\r\nCookie: ")
    with pytest.raises(ConnectionError):
        phone.sendall(b"x" * (64 * MEGABYTE))
    assert server.get("/api/view").status == 200


def with_few_handles():
    connections.MAX_CONNECTIONS = 40
    resource.setrlimit(resource.RLIMIT_NOFILE, (150, 150))


def test_many_connections_take_neither_the_last_file_handle_nor_a_players_stream(fork, phones):
    server = fork(prepare=with_few_handles)
    client = RandomClient(server, "missions")
    stream = server.listen(client.tokens[0])
    for _ in range(10):
        for request in ("", "GET /api/events") * 10:
            phones(server, request)
        client.play()
    version = server.view()["version"]
    stream.until(lambda view: view["version"] == version)
    stream.close()


def test_many_large_uploads_at_once_take_bounded_memory_and_leave_the_host_room(fork, phones):
    server = fork()
    client = RandomClient(server, "missions")
    before = resource_usage(server)["peak"]
    for _ in range(8):
        phone = phones(
            server, "POST /api/upload/scan", client.tokens[0], f"Content-Length: {31 * MEGABYTE}\r\n"
        )
        with suppress(ConnectionError):
            phone.sendall(bytes(30 * MEGABYTE))
    client.play()
    assert resource_usage(server)["peak"] - before < 100
    assert server.post("/api/upload/boards/missions/check", b" " * (2 * MEGABYTE), KEY).status == 400
