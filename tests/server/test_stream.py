"""The event stream's keep-alive comments, read at the ASGI seam."""

import asyncio
import json
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.server import stream

PHONE = [(b"host", b"table.local"), (b"accept-encoding", b"gzip")]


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
            await stream.EventStreams(table.table)({"headers": PHONE if gzip else []}, receive, send)
        await asyncio.sleep(0)
        return asyncio.all_tasks() - {asyncio.current_task()}

    assert run_on_loop(listen()) == set()
    view, *comments = map(zlib.decompressobj(31).decompress, bodies) if gzip else bodies
    assert json.loads(view.removeprefix(b"data: "))["role"] == "spectator"
    assert comments[:3] == [b": still here\n\n"] * 3


def run_on_loop(coroutine):
    """On another thread, since Playwright keeps a loop running on the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
