"""The event stream's keep-alive comments, read at the ASGI seam."""

import asyncio
import json
import selectors
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.server import stream

PHONE = [(b"host", b"table.local"), (b"accept-encoding", b"gzip")]


def request(headers):
    return {"headers": headers, "query_string": b""}


@pytest.mark.parametrize("gzip", [False, True])
def test_a_quiet_stream_carries_comments_and_leaves_no_task_behind(table, monkeypatch, gzip):
    monkeypatch.setattr(stream, "KEEP_ALIVE_SECONDS", 0.01)
    bodies = []

    async def listen():
        heard_enough = asyncio.Event()

        async def receive():
            await heard_enough.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            if message.get("more_body"):
                bodies.append(message["body"])
            if len(bodies) == 4:
                heard_enough.set()

        async with asyncio.timeout(60):
            await stream.EventStreams(table.table)(request(PHONE if gzip else []), receive, send)
        await asyncio.sleep(0)
        return asyncio.all_tasks() - {asyncio.current_task()}

    assert run_on_loop(listen()) == set()
    view, *comments = map(zlib.decompressobj(31).decompress, bodies) if gzip else bodies
    assert json.loads(view.removeprefix(b"data: "))["role"] == "spectator"
    assert comments[:3] == [b": still here\n\n"] * 3


class JumpingSelector(selectors.DefaultSelector):
    """Where an event loop would sleep, this moves its clock on."""

    now = 0.0

    def select(self, timeout=None):
        self.now += timeout or 0
        return super().select(0)


class JumpingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.clock = JumpingSelector()
        super().__init__(self.clock)

    def time(self):
        return self.clock.now


def listen_while(play, listeners=1):
    """For each spectator's phone, the time and text of each chunk that it got while `play()` ran."""
    ended, heard = asyncio.Event(), [[] for _ in range(listeners)]

    async def receive():
        await ended.wait()
        return {"type": "http.disconnect"}

    async def listen(streams, chunks):
        inflate = zlib.decompressobj(31).decompress

        async def send(message):
            if message.get("more_body"):
                chunks.append((asyncio.get_running_loop().time(), inflate(message["body"])))

        await streams(request(PHONE), receive, send)

    async def run():
        table = ChangingTable()
        streams = stream.EventStreams(table)
        async with asyncio.TaskGroup() as group:
            for chunks in heard:
                group.create_task(listen(streams, chunks))
            await play(table)
            ended.set()

    run_on_loop(run(), JumpingLoop)
    return heard


class ChangingTable:
    """As much of a table as the streams use."""

    def __init__(self):
        self.snapshot, self._version = self, 0

    def subscribe(self, notify):
        self.notify = notify

    def viewer(self, token):
        return "spectator"

    def parts(self, viewer):
        return (b'"version": %d' % self._version,)

    def change(self):
        self._version += 1
        self.notify()


def test_comments_follow_the_last_view_soon_and_then_die_down_so_that_webkit_hands_it_over():
    async def play(table):
        for _ in range(5):
            await asyncio.sleep(0.2)
            table.change()
        await asyncio.sleep(0.1)
        table.notify()
        await asyncio.sleep(60)

    (chunks,) = listen_while(play)
    times, texts = zip(*chunks, strict=True)
    assert list(texts[:6]) == [b'data: {"version": %d}\n\n' % version for version in range(6)]
    assert set(texts[6:]) == {b": still here\n\n"}
    assert [time - times[5] for time in times[6:]] == pytest.approx([0.25, 1, 3.25, 10, 25, 40, 55])


def test_a_crowd_shares_the_compression_of_views_and_of_the_comments_between_them(monkeypatch):
    compressed, deflate = [], stream.deflate_after
    monkeypatch.setattr(stream, "deflate_after", lambda *both: compressed.append(both[1]) or deflate(*both))

    async def play(table):
        for quiet in (0.1, 0.5, 5):
            await asyncio.sleep(quiet)
            table.change()
        await asyncio.sleep(2)

    heard = listen_while(play, listeners=30)
    assert all(chunks[-3][1] == b'data: {"version": 3}\n\n' for chunks in heard)
    assert len(compressed) == len(set(compressed)) == 5


def run_on_loop(coroutine, loop_factory=None):
    """On another thread, since Playwright keeps a loop running on the main one."""

    def run():
        with asyncio.Runner(loop_factory=loop_factory) as runner:
            return runner.run(coroutine)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()
