"""The real SQLite on a disk whose syncs fail. What the table refused must stay refused after a restart."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.faults.random_client import RandomClient
from tests.support.served import KEY


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    built = tmp_path_factory.mktemp("failing-sync") / "failing_sync.so"
    source = Path(__file__).with_name("failing_sync.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", built, source], check=True)
    return built


@pytest.fixture
def failing(tmp_path):
    return tmp_path / "failing"


@pytest.fixture
def server(serve, library, failing):
    return serve(env=os.environ | {"LD_PRELOAD": str(library), "FAILING_SYNC": str(failing)})


@pytest.mark.parametrize("journal", ["in use", "starting over"])
def test_a_move_refused_after_a_failed_sync_does_not_appear_after_a_restart(server, failing, journal):
    client = RandomClient(server, "missions").play(3)
    before, action = client.views(), client.next_action()
    if journal == "starting over":
        # As SQLite does every thousand pages. The next save syncs a new header first, and that succeeds.
        with closing(sqlite3.connect(server.folder / "table.sqlite3")) as other:
            assert other.execute("PRAGMA wal_checkpoint(FULL)").fetchone()[0] == 0
    failing.write_text("." if journal == "starting over" else "")
    assert server.act(*action).status == 503
    server.kill()
    failing.unlink()
    server.start()
    assert (client.views(), server.errors) == (before, "")


def test_play_goes_on_when_the_disk_recovers_and_nothing_is_lost(server, failing):
    client = RandomClient(server, "missions").play(3)
    failing.touch()
    assert [server.act(*client.next_action()).status for _ in range(3)] == [503] * 3
    failing.unlink()
    before = client.play(3).views()
    server.kill()
    server.start()
    assert (client.views(), server.errors) == (before, "")


@pytest.mark.parametrize("syncs_that_succeed", range(3))
def test_a_file_is_changed_after_a_restart_only_if_the_host_was_told_so(server, failing, syncs_that_succeed):
    failing.write_text("." * syncs_that_succeed)
    revoked, link = server.request("DELETE", "/api/screens", token=KEY).status == 200, server.screen
    server.kill()
    failing.unlink()
    server.start()
    assert (server.screen != link) == revoked
