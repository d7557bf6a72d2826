import os
import socket
import tempfile
from contextlib import suppress

import pytest

from companion.pi.supervision import supervision
from tests.support.served import eventually


@pytest.fixture
def systemd():
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as end:
        end.bind(f"{folder}/notify")
        end.setblocking(False)
        yield end


def heard(systemd):
    messages = []
    with suppress(BlockingIOError):
        while True:
            messages.append(systemd.recv(100))
    return messages


def test_an_idle_table_wakes_to_ping_and_a_stuck_one_falls_silent(table, systemd):
    environment = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "60000000"}
    for feature in supervision(table.table, 80, environment):
        table.table.features.add(feature)
    table.wait(59)
    assert heard(systemd) == [b"READY=1", *[b"WATCHDOG=1"] * 4]
    table.now += 600
    assert heard(systemd) == []


def test_a_watchdog_that_is_meant_for_another_process_is_left_alone(table, systemd):
    environment = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "60000000", "WATCHDOG_PID": "0"}
    for feature in supervision(table.table, 80, environment):
        table.table.features.add(feature)
    table.wait(59)
    assert heard(systemd) == [b"READY=1"]


def test_outside_systemd_nothing_is_added(table):
    assert supervision(table.table, 80, {}) == []


def test_the_real_server_is_ready_with_a_start_page_that_follows_the_screens_token(serve, systemd, tmp_path):
    page = tmp_path / "tabletop-companion" / "screen.html"
    told = {"NOTIFY_SOCKET": systemd.getsockname(), "RUNTIME_DIRECTORY": str(page.parent)}
    served = serve(env=os.environ | told | {"WATCHDOG_USEC": "400000"})
    systemd.settimeout(60)
    assert [systemd.recv(100) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]
    assert f"{served.url}/table#screen={served.screen}" in page.read_text()
    assert served.key not in page.read_text()
    served.request("DELETE", "/api/screens", token=served.key)
    token = served.post("/api/screens", token=served.key).json["token"]
    assert token != served.screen
    eventually(lambda: token in page.read_text())
