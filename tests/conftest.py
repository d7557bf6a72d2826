import compileall
import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import TIMEOUT_MS, Screens, launch_chromium
from tests.support.forked_server import ForkedServer
from tests.support.mosquitto import Mosquitto
from tests.support.served import Served
from tests.support.served_hall import ServedHall
from tests.support.tabletop import Tabletop


def pytest_sessionstart(session):
    """Where Python is told to write no bytecode, each of hundreds of servers would compile the package."""
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(session.config.rootpath / "companion", quiet=2)


def pytest_xdist_auto_num_workers():
    """Tests wait for disks, timers and browsers about a quarter of the time."""
    return len(os.sched_getaffinity(0)) + 1 if hasattr(os, "sched_getaffinity") else None


@pytest.fixture
def serve(request, tmp_path):
    """Starts real servers: `serve("--rig", path, pace=0)`. None may leave a traceback behind.

    For a test of the pages they are forked, which is quicker, unless it asks for a `command` or an `env`.
    """
    started = []

    def start(*flags, folder=None, **settings):
        may_fork = "screens" in request.fixturenames and settings.keys().isdisjoint({"command", "env"})
        kind = ForkedServer if may_fork else Served
        started.append(kind(folder or tmp_path / f"data-{len(started)}", *flags, **settings))
        return started[-1]

    yield start
    for server in started:
        server.stop()
    for server in started:
        assert "Traceback" not in server.errors, server.errors


@pytest.fixture
def mosquitto(tmp_path):
    """Starts real brokers on loopback: `mosquitto(login=("user", "password"), tls=True)`."""
    started = []

    def start(**settings):
        started.append(Mosquitto(tmp_path / f"broker-{len(started)}", **settings))
        return started[-1]

    yield start
    for broker in started:
        broker.close()


@pytest.fixture
def serve_hall(tmp_path):
    """Starts real halls: `serve_hall("--mqtt", url)`. None may leave a traceback behind."""
    started = []

    def start(*flags, **settings):
        started.append(ServedHall(tmp_path / f"hall-{len(started)}", *flags, **settings))
        return started[-1]

    yield start
    for hall in started:
        hall.stop()
    for hall in started:
        assert "Traceback" not in hall.errors, hall.errors


@pytest.fixture
def table(tmp_path):
    tabletop = Tabletop(tmp_path / "table")
    yield tabletop
    tabletop.close()


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright, launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
def screens(browser, serve):
    """Opens pages, none of which may log an error. Asking for `serve` closes them before the servers."""
    opened = Screens(browser)
    yield opened
    opened.close()
    assert opened.errors == []
