import compileall

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import TIMEOUT_MS, Screens, launch_chromium
from tests.support.served import Served
from tests.support.tabletop import Tabletop


def pytest_sessionstart(session):
    """Where Python is told to write no bytecode, each of hundreds of servers would compile the package."""
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(session.config.rootpath / "companion", quiet=2)


@pytest.fixture
def serve(tmp_path):
    """Starts real servers: `serve("--rig", path, pace=0)`. None may leave a traceback behind."""
    started = []

    def start(*flags, folder=None, **settings):
        started.append(Served(folder or tmp_path / f"data-{len(started)}", *flags, **settings))
        return started[-1]

    yield start
    for server in started:
        server.stop()
    for server in started:
        assert "Traceback" not in server.errors, server.errors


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
