import io
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.store.backup import MAX_FILES
from companion.store.restore import move_in
from tests.features.convention.convention_table import HOST, ConventionTable


@pytest.fixture
def hall(tmp_path):
    opened = ConventionTable(tmp_path / "hall")
    opened.configure("race", seats=2)
    yield opened
    opened.close()


def back_up(hall):
    with hall.ask("GET", "backup", token=HOST) as reply:
        return reply.data


def restore(hall, raw):
    return hall.ask("POST", "/api/upload/backup", token=HOST, data=raw)


def altered(raw, changes):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()} | changes
    with zipfile.ZipFile(made := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return made.getvalue()


def test_a_backup_brings_back_games_and_files_but_never_keys(hall):
    (hall.folder / "keys.toml").write_text("secret")
    (photo := hall.folder / "photos/kept.jpg").parent.mkdir()
    photo.write_text("then")
    red, _ = hall.start_with("Captain", "Doctor")
    raw = back_up(hall)
    assert "keys.toml" not in zipfile.ZipFile(io.BytesIO(raw)).namelist()
    photo.write_text("now")
    hall.post("reset", HOST)
    version = hall.referee.version

    assert restore(hall, altered(raw, {"keys.toml": "a stranger's"})).status_code == 202
    assert (len(hall.restarts), photo.read_text()) == (1, "now")
    hall.close()
    assert move_in(hall.folder)
    hall.open()
    assert (hall.people, hall.seen_by(red)["seat"]) == (["Captain", "Doctor"], 0)
    assert hall.referee.version > version
    assert (photo.read_text(), (hall.folder / "keys.toml").read_text()) == ("then", "secret")
    assert (hall.folder / "before-restore/photos/kept.jpg").read_text() == "now"


def test_what_is_not_a_sound_backup_changes_nothing(hall):
    raw, files = back_up(hall), sorted(hall.folder.parent.rglob("*"))
    database = zipfile.ZipFile(io.BytesIO(raw)).read("table.sqlite3")
    for bad in (
        b"",
        raw[: len(raw) // 2],
        altered(raw, {"../outside": "x"}),
        altered(raw, {str(hall.folder.parent / "outside"): "x"}),
        altered(raw, {"backup.toml": "version = 2"}),
        altered(raw, {"table.sqlite3": b""}),
        altered(raw, {"table.sqlite3": database[:5000]}),
        altered(raw, {f"decks/{n}": "" for n in range(MAX_FILES)}),
    ):
        assert restore(hall, bad).status_code == 422
    assert (sorted(hall.folder.parent.rglob("*")), hall.restarts) == (files, [])


@pytest.mark.parametrize("renames_before_the_cut", range(5))
def test_a_power_cut_while_a_backup_moves_in_loses_nothing(hall, monkeypatch, renames_before_the_cut):
    (deck := hall.folder / "decks/mine").parent.mkdir()
    deck.write_text("then")
    hall.join("Captain")
    restore(hall, back_up(hall))
    deck.write_text("now")
    hall.post("reset", HOST)
    hall.close()
    rename, allowed = Path.rename, iter(range(renames_before_the_cut))

    def failing(path, target):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        rename(path, target)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patched.setattr(Path, "rename", failing)
        move_in(hall.folder)
    move_in(hall.folder)
    hall.open()
    assert (deck.read_text(), hall.waiting) == ("then", ["Captain"])
    assert (hall.folder / "before-restore/decks/mine").read_text() == "now"


def restore_and_restart(hall, raw):
    assert restore(hall, raw).status_code == 202
    hall.close()
    assert move_in(hall.folder)
    hall.open()


def replaced(hall):
    return [data["name"] for data in hall.ask("GET", "/api/backup/replaced", token=HOST).json]


def test_every_restore_keeps_what_it_replaced_and_the_host_can_go_back_to_it(hall):
    wrong = back_up(hall)
    hall.join("Captain")
    (deck := hall.folder / "decks/mine").parent.mkdir()
    deck.write_text("the only copy")
    restore_and_restart(hall, wrong)
    restore_and_restart(hall, wrong)
    assert (deck.exists(), hall.waiting) == (False, [])
    assert replaced(hall) == ["before-restore-2", "before-restore"]
    assert not any("before-restore" in name for name in zipfile.ZipFile(io.BytesIO(back_up(hall))).namelist())

    restore_and_restart(hall, hall.ask("GET", "/api/backup/replaced/before-restore", token=HOST).data)
    assert (deck.read_text(), hall.waiting) == ("the only copy", ["Captain"])
    assert hall.ask("DELETE", "/api/backup/replaced/before-restore-2", token=HOST).status_code == 200
    assert replaced(hall) == ["before-restore-3", "before-restore"]
    for name in ("before-restore-2", "decks", ".."):
        assert hall.ask("DELETE", f"/api/backup/replaced/{name}", token=HOST).status_code == 404
    assert list(hall.folder.glob(".*")) == []


def test_a_restore_that_the_first_release_began_is_finished(hall):
    hall.join("Captain")
    restore(hall, back_up(hall))
    hall.close()
    (hall.folder / "before-restore/decks").mkdir(parents=True)
    (hall.folder / ".restore-ready/.begun").touch()
    assert move_in(hall.folder)
    hall.open()
    assert (hall.waiting, replaced(hall)) == (["Captain"], ["before-restore"])


def test_a_second_restore_is_refused_while_the_table_restarts(hall):
    raw = back_up(hall)
    assert [restore(hall, raw).status_code for _ in range(2)] == [202, 409]


def test_a_backup_that_would_fill_the_disk_is_refused_with_the_room_it_needs(hall, monkeypatch):
    raw = altered(back_up(hall), {"photos/large.jpg": bytes(5_000_000)})
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=18_000_000))
    assert "Free 4 MB or more" in restore(hall, raw).json["detail"]
    assert (hall.restarts, list(hall.folder.glob(".*"))) == ([], [])


def test_an_upload_that_is_cut_short_says_so(hall):
    raw = back_up(hall)
    length = {"Content-Length": str(len(raw))}
    reply = hall.ask("POST", "/api/upload/backup", token=HOST, data=raw[:100], headers=length)
    assert "did not arrive whole" in reply.json["detail"]


def test_a_backup_of_a_damaged_database_restores_with_what_could_be_read(hall):
    hall.join("Captain")
    hall.store._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    query = "SELECT rootpage FROM sqlite_schema WHERE name = 'flags'"
    (page,) = hall.store._database.execute(query).fetchone()
    with (hall.folder / "table.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 1024)
        file.write(b"\xff" * 1024)
    restore_and_restart(hall, back_up(hall))
    assert (hall.waiting, hall.store.warning) == (["Captain"], "")
