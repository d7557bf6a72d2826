import io
import zipfile
from pathlib import Path

import pytest

from companion.store import backup
from tests.features.convention.convention_table import HOST


def back_up(hall):
    with hall.ask("GET", "backup", token=HOST) as reply:
        return reply.data


def restore(hall, raw):
    return hall.ask("POST", "/api/upload/backup", token=HOST, data=raw)


def altered(raw, changes):
    with zipfile.ZipFile(io.BytesIO(raw)) as parcel:
        files = {name: parcel.read(name) for name in parcel.namelist()} | changes
    with zipfile.ZipFile(made := io.BytesIO(), "w") as parcel:
        for name, content in files.items():
            parcel.writestr(name, content)
    return made.getvalue()


def test_a_backup_brings_back_games_and_files_but_never_keys(hall):
    (hall.folder / "keys.toml").write_text("secret")
    (photo := hall.folder / "photos/kept.jpg").parent.mkdir()
    photo.write_text("then")
    red, _ = hall.begin("Captain", "Doctor")
    raw = back_up(hall)
    assert "keys.toml" not in zipfile.ZipFile(io.BytesIO(raw)).namelist()
    photo.write_text("now")
    hall.post("reset", HOST)
    version = hall.referee.version

    assert restore(hall, altered(raw, {"keys.toml": "a stranger's"})).status_code == 202
    assert (len(hall.restarts), photo.read_text()) == (1, "now")
    hall.close()
    assert backup.settle(hall.folder)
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
        altered(raw, {f"decks/{n}": "" for n in range(5001)}),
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
        backup.settle(hall.folder)
    backup.settle(hall.folder)
    hall.open()
    assert (deck.read_text(), hall.waiting) == ("then", ["Captain"])
    assert (hall.folder / "before-restore/decks/mine").read_text() == "now"
