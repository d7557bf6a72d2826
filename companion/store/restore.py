"""Putting a backup in place of the data folder's contents.

A running table never has its files swapped under it. A backup is unpacked and checked beside them, and takes
their place at the next start, in steps that a power cut cannot spoil. What it replaces is kept.
"""

import os
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import IO

from companion.errors import UserError
from companion.files import parse_toml, sync, write_safely
from companion.store import database
from companion.store.backup import LABEL, MAX_FILES, REPLACED, is_local
from companion.store.before_restore import unused_name
from companion.store.store import Store
from companion.store.temporary_files import RESTORE_PREFIX

READY = ".restore-ready"
MOVING_IN = ".restore-moving-in"
# Holds the name of the folder that receives what is replaced.
BEGUN = ".begun"
# The table must still be able to start, and to save, once the backup is unpacked.
SPARE_BYTES = 16 * 1024 * 1024
# Far more changes than a table can make between taking a backup in and stopping.
VERSION_HEADROOM = 10_000
NOT_A_BACKUP = "That is not a backup of this table. Pick a zip file that Back up made."


def check_room(folder: Path, size: int) -> None:
    if (lacking := size + SPARE_BYTES - shutil.disk_usage(folder).free) > 0:
        raise UserError(
            f"There is no room for that backup. Free {lacking // 1_000_000 + 1:,} MB or more, and try again."
        )


def stage(folder: Path, backup: IO[bytes], version: int) -> None:
    """Unpack and check a backup, for `move_in` to use. Nothing else in the folder is touched."""
    draft = None
    try:
        draft = Path(mkdtemp(prefix=RESTORE_PREFIX, dir=folder))
        with zipfile.ZipFile(backup) as archive:
            for entry in _checked_entries(archive, folder):
                (draft / entry.filename).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(entry) as source, (draft / entry.filename).open("xb") as target:
                    shutil.copyfileobj(source, target)
        _check_database(draft, version)
        for path in (*draft.rglob("*"), draft):
            sync(path)
        draft.rename(folder / READY)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError):
        raise UserError(NOT_A_BACKUP) from None
    except OSError as error:
        raise UserError(f"The backup cannot be unpacked ({error.strerror}). Nothing has changed.") from None
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)


def _checked_entries(archive: zipfile.ZipFile, folder: Path) -> list[zipfile.ZipInfo]:
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if not {LABEL, database.FILE_NAME} <= {entry.filename for entry in entries} or len(entries) > MAX_FILES:
        raise UserError(NOT_A_BACKUP)
    for entry in entries:
        path = PurePosixPath(entry.filename)
        plain = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if path.is_absolute() or ".." in path.parts or not path.parts or not plain:
            raise UserError(NOT_A_BACKUP)
    with archive.open(LABEL) as label:
        if parse_toml(label.read(1001), LABEL, 1000).get("version") != 1:
            raise UserError("That backup was made by a newer companion. Upgrade this one to restore it.")
    # zipfile never yields more than the size that an entry declares.
    check_room(folder, sum(entry.file_size for entry in entries))
    return [entry for entry in entries if not is_local(PurePosixPath(entry.filename).parts[0])]


def _check_database(draft: Path, version: int) -> None:
    damaged = UserError(
        "The saved games in that backup are damaged. Nothing has changed; try another backup."
    )
    try:
        with closing(sqlite3.connect(draft / database.FILE_NAME)) as connection:
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise damaged
    except sqlite3.Error:
        raise damaged from None
    with closing(Store(draft)) as store:
        if store.warning:
            raise damaged
        # Open screens rely on the version never falling.
        store.set_note("version", max(store.version(), version) + VERSION_HEADROOM)
    (draft / "lock").unlink()


def move_in(folder: Path) -> bool:
    """Move a staged backup in, before the store is opened. It carries on from wherever it was cut off."""
    ready, moving_in = folder / READY, folder / MOVING_IN
    if not os.path.isdir(ready) and not os.path.isdir(moving_in):
        return False
    with database.claim(folder):
        try:
            if ready.is_dir():
                _set_aside(folder, ready / BEGUN)
                ready.rename(moving_in)
            _move_contents(moving_in, folder)
            shutil.rmtree(moving_in)
        except OSError as error:
            raise UserError(
                f"{folder}: the backup cannot be moved in ({error.strerror}). "
                "Check free space and permissions, and start again."
            ) from None
    return True


def _set_aside(folder: Path, begun: Path) -> None:
    if not begun.exists():
        write_safely(begun, unused_name(folder).encode())
    # The first release left this file empty.
    replaced = folder / (begun.read_text() or REPLACED)
    replaced.mkdir(exist_ok=True)
    _move_contents(folder, replaced)


def _move_contents(source: Path, target: Path) -> None:
    for path in list(source.iterdir()):
        if not is_local(path.name):
            path.rename(target / path.name)
    sync(target)
    sync(source)
