"""A full disk, a read-only folder, a second server and a clock that jumps, against a running server."""

import ctypes
import os
import resource
import time
from functools import partial
from types import SimpleNamespace

import pytest

from tests.faults.random_client import GAMES, PEOPLE, RandomClient
from tests.support.served import KEY, eventually

UNLIMITED = resource.RLIM_INFINITY
CAPABILITIES_VERSION = 0x20080522


def limit_files(size, pid=0):
    """No file can be written past this many bytes, which is how a full disk looks from inside."""
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, UNLIMITED))


def obey_permissions():
    """Root ignores a read-only folder until it gives up its capabilities."""
    header, none = (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
    assert ctypes.CDLL(None).capset(header, none) == 0


def skew_clocks(path):
    """The date, and the table's timers, are off by the two numbers of seconds in the file."""
    from companion.cli import serve

    def skew(which):
        return float(path.read_text().split()[which])

    date = time.time
    time.time = lambda: date() + skew(0)
    serve.time = SimpleNamespace(time=time.time, monotonic=lambda: time.monotonic() + skew(1))


def startup_error(server):
    assert not server.wait_for_start()
    assert server.stop() == 2
    return server.errors


@pytest.mark.parametrize("game", GAMES)
def test_a_full_disk_refuses_every_change_and_play_goes_on_once_there_is_room(fork, game):
    # A new server's journal only grows, so its size is where the next save goes.
    server = fork()
    client = RandomClient(server, game).play(3)
    # With room for part of a save, and then for none of it.
    for room in (1500, 0):
        journal = (server.folder / "table.sqlite3-wal").stat().st_size
        before, action = client.views(), client.next_action()
        limit_files(room and journal + room, server.process.pid)
        refused = [
            server.act(*action),
            server.post("/api/undo", token=KEY),
            server.post("/api/seats/0", {"to": "bot"}, KEY),
            server.post("/api/games", {"game": game, "players": PEOPLE}, KEY),
        ]
        if room == 0:
            refused.append(server.post("/api/pause", {"paused": True}, KEY))
            refused.append(server.post("/api/join", {"code": before[1]["join_code"], "name": "Late"}))
        assert {(reply.status, "space" in reply.json["detail"]) for reply in refused} == {(503, True)}
        assert client.views() == before
        limit_files(UNLIMITED, server.process.pid)
        assert server.act(*action).status == 200


def test_a_change_that_a_full_disk_refused_is_not_there_after_a_kill(fork):
    server = fork()
    client = RandomClient(server, "missions").play(3)
    before = client.views()
    limit_files(0, server.process.pid)
    assert server.act(*client.next_action()).status == 503
    server.kill()
    server.start()
    assert client.views() == before


def test_bots_wait_out_a_full_disk_and_the_table_says_why(fork, tmp_path):
    (skew := tmp_path / "skew").write_text("0 0")
    server = fork(prepare=partial(skew_clocks, skew), pace=0.01)
    server.new_game("starfarers", [{"bot": True}] * 3)
    limit_files(0, server.process.pid)
    eventually(lambda: "could not be saved" in server.view()["notice"])
    stuck = server.view()["version"]
    limit_files(UNLIMITED, server.process.pid)
    set_skew(skew, 0, 60)
    eventually(lambda: server.get("/api/log").status and server.view()["version"] > stuck)


@pytest.mark.parametrize("used_before", [False, True])
def test_starting_on_a_full_disk_says_why_and_spoils_nothing(fork, tmp_path, used_before):
    folder = tmp_path / "data"
    if used_before:
        client = RandomClient(fork(folder=folder), "missions").play(2)
        before = client.views()
        client.server.kill()
    assert "free space" in startup_error(fork(folder=folder, prepare=partial(limit_files, 0), wait=False))
    again = fork(folder=folder)
    assert (again.errors, list(folder.glob("damaged*"))) == ("", [])
    if used_before:
        client.server = again
        assert client.views() == before


@pytest.mark.parametrize("read_only", ["everything", "the folder", "the database"])
def test_a_read_only_folder_is_refused_at_the_start_with_the_fix(fork, read_only):
    client = RandomClient(fork(prepare=obey_permissions), "missions").play(2)
    folder, before = client.server.folder, client.views()
    client.server.stop()
    paths = {
        "everything": [folder, *folder.iterdir()],
        "the folder": [folder],
        "the database": [folder / "table.sqlite3"],
    }[read_only]
    for path in paths:
        path.chmod(0o500)
    said = startup_error(fork(folder=folder, prepare=obey_permissions, wait=False))
    assert str(folder) in said
    assert "writable" in said or "permissions" in said
    for path in paths:
        path.chmod(0o700)
    client.server.start()
    assert client.views() == before
    client.play()


def test_a_second_server_on_the_same_folder_is_refused_and_the_first_plays_on(fork):
    client = RandomClient(fork(), "missions").play()
    assert "another companion" in startup_error(fork(folder=client.server.folder, wait=False))
    client.play()


def test_nothing_is_acknowledged_once_the_database_has_been_deleted(fork):
    client = RandomClient(fork(), "missions").play()
    (client.server.folder / "table.sqlite3").unlink()
    assert client.server.act(*client.next_action()).status == 503


def set_skew(path, date, timers):
    path.with_suffix(".new").write_text(f"{date} {timers}")
    os.replace(path.with_suffix(".new"), path)


def test_a_clock_that_jumps_changes_no_game_and_keeps_saved_games_in_order(fork, tmp_path):
    (skew := tmp_path / "skew").write_text("0 0")
    server = fork(prepare=partial(skew_clocks, skew))
    # A Pi has no clock: it wakes in 1970 or last week, and leaps when it finds a network.
    for days, (game, date) in enumerate(zip(GAMES[:3], (-time.time(), 3e9, -6e5), strict=True), 1):
        client = RandomClient(server, game).play(2)
        before = client.views()
        set_skew(skew, date, days * 86_400)
        assert client.views() == before
        client.play(2)
        server.post("/api/seats/1", {"to": "bot"}, KEY)
    assert [game["game"] for game in server.get("/api/games", KEY).json] == GAMES[2::-1]
    server.new_game("missions", [{"bot": True}] * 2, length="quick")
    set_skew(skew, -time.time(), 10 * 86_400)
    eventually(lambda: server.view()["winner"] is not None)


def test_a_convention_exports_its_results_and_shuts_down_on_a_full_disk(fork):
    server = fork("--convention", pace=60)
    assert server.request("PUT", "/api/convention", {"game": "trivia"}, KEY).status == 200
    server.post("/api/convention/start", {}, server.join("Captain"))
    limit_files(0, server.process.pid)
    exported = server.get("/api/convention/days/1.csv", KEY)
    assert (exported.status, exported.headers["content-type"][:8]) == (200, "text/csv")
    assert server.get("/api/games", KEY).status == 200
    assert "space" in server.get("/api/backup", KEY).json["detail"]
    assert server.post("/api/convention/shut-down", token=KEY).json == {"shutting_down": True, "saved": False}
    assert (server.stop(), list(server.folder.glob(".*"))) == (0, [])
