"""Backup and restore on the real server, at a table that is no convention's."""

import http.client
import io
import os
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from companion.store.restore import stage
from tests.faults.make_fixtures import FIXTURES
from tests.faults.random_client import RandomClient
from tests.support.forked_server import ForkedServer
from tests.support.served import KEY, eventually

MEGABYTE = 1024 * 1024


def wait_for_restart(server):
    assert "The backup is restored" in server.process.stdout.readline()
    while "Table screen" not in (line := server.process.stdout.readline()):
        assert line


def peak_memory(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def test_a_backup_past_the_limit_on_uploads_restores_and_is_never_held_in_memory(serve):
    server = serve()
    server.new_game("missions")
    (photo := server.folder / "photos/large.jpg").parent.mkdir()
    photo.write_bytes(noise := os.urandom(MEGABYTE) * 48)
    before = peak_memory(server)
    backup = server.get("/api/backup", KEY)
    assert int(backup.headers["content-length"]) == len(backup.raw) > 48 * MEGABYTE
    assert server.post("/api/upload/backup", backup.raw[: 40 * MEGABYTE], KEY).status == 422
    assert peak_memory(server) - before < 24 * MEGABYTE
    photo.unlink()
    assert server.post("/api/upload/backup", backup.raw, KEY).status == 202
    wait_for_restart(server)
    assert (photo.read_bytes() == noise, server.view()["game"]) == (True, "missions")


def test_a_backup_from_the_first_release_restores_even_if_sent_with_no_length(serve):
    server = serve()
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    with (FIXTURES / "v1/backup.zip").open("rb") as backup:
        connection.request("POST", "/api/upload/backup", backup, {"Authorization": f"Bearer {KEY}"})
    assert connection.getresponse().status == 202
    connection.close()
    wait_for_restart(server)
    games = server.get("/api/games", KEY).json
    assert {game["game"] for game in games} == {"trivia", "missions", "starfarers"}


def stall_at(function, signal_file):
    """The server's thread that calls this function makes the file, and waits until it is deleted."""
    from companion.store import database, restore

    module = {"copy": database, "_check_database": restore}[function]
    real = getattr(module, function)

    def stalled(*arguments):
        result = real(*arguments)
        signal_file.touch()
        while signal_file.exists():
            time.sleep(0.01)
        return result

    setattr(module, function, stalled)


@pytest.mark.parametrize("function", ["copy", "_check_database"])
def test_play_goes_on_meanwhile_and_a_kill_leaves_no_hidden_copy(tmp_path, function):
    stalled = tmp_path / "stalled"
    server = ForkedServer(tmp_path / "data", prepare=partial(stall_at, function, stalled))
    try:
        client = RandomClient(server, "missions").play(2)
        with ThreadPoolExecutor() as host:
            if function == "copy":
                host.submit(server.get, "/api/backup", KEY)
            else:
                host.submit(server.post, "/api/upload/backup", server.get("/api/backup", KEY).raw, KEY)
            eventually(stalled.exists)
            before = client.play(5).views()
            assert server.get("/api/backup", KEY).status == 409
            server.kill()
        (half_written := server.folder / "boards/trivia/.mine.toml.0a1b2c3d.draft").parent.mkdir(parents=True)
        half_written.touch()
        (owners_own := server.folder / ".backup-notes").mkdir()
        assert len(list(server.folder.rglob(".*"))) == 3
        server.start()
        assert (list(server.folder.rglob(".*")), client.views()) == ([owners_own], before)
    finally:
        server.kill()


def test_backups_made_while_bots_play_are_each_sound(serve, tmp_path):
    server = serve()
    server.new_game("starfarers", [{"bot": True}] * 4)
    for number in range(5):
        raw = server.get("/api/backup", KEY).raw
        assert zipfile.ZipFile(io.BytesIO(raw)).namelist() == ["backup.toml", "table.sqlite3"]
        (folder := tmp_path / f"restored-{number}").mkdir()
        stage(folder, io.BytesIO(raw), 0)
