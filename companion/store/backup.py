"""The whole data folder as one zip file, and back again.

A running table never has its files swapped under it. A backup is unpacked and checked beside them, and takes
their place at the next start, in steps that a power cut cannot spoil. What it replaces is kept.
"""

import io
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
from companion.files import parse_toml, write_safely
from companion.store import database, keys
from companion.store.store import Store

LABEL = "backup.toml"
READY = ".restore-ready"
MOVING_IN = ".restore-moving-in"
REPLACED = "before-restore"
MAX_FILES = 5000
MAX_BYTES = 512 * 1024 * 1024
# Far more changes than a table can make between taking a backup in and stopping.
VERSION_HEADROOM = 10_000
NOT_A_BACKUP = "That is not a backup of this table. Pick a zip file that Back up made."


def _stays(name: str) -> bool:
    """The keys belong to this table, so a restore locks nobody out and a lost backup lets nobody in."""
    return name in (keys.FILE_NAME, "lock", REPLACED, LABEL) or name.startswith((".", "damaged-"))


def pack(folder: Path, database_copy: Path, into: IO[bytes]) -> None:
    with zipfile.ZipFile(into, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as parcel:
        parcel.writestr(LABEL, "version = 1\n")
        parcel.write(database_copy, database.FILE_NAME)
        for path in sorted(folder.rglob("*")):
            parts = path.relative_to(folder).parts
            left_out = _stays(parts[0]) or parts[0].startswith(database.FILE_NAME) or path.name[0] == "."
            if not left_out and path.is_file() and not path.is_symlink():
                parcel.write(path, "/".join(parts))


def stage(folder: Path, raw: bytes, version: int) -> None:
    """Unpack and check a backup, for `settle` to move in. Nothing else in the folder is touched."""
    draft = None
    try:
        draft = Path(mkdtemp(prefix=".restore-draft-", dir=folder))
        with zipfile.ZipFile(io.BytesIO(raw)) as parcel:
            for entry in _checked_entries(parcel, shutil.disk_usage(folder).free):
                (draft / entry.filename).parent.mkdir(parents=True, exist_ok=True)
                with parcel.open(entry) as source, (draft / entry.filename).open("xb") as target:
                    shutil.copyfileobj(source, target)
                    target.flush()
                    os.fsync(target.fileno())
        _check_database(draft, version)
        shutil.rmtree(folder / READY, ignore_errors=True)
        draft.rename(folder / READY)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError):
        raise UserError(NOT_A_BACKUP) from None
    except OSError as error:
        raise UserError(f"The backup cannot be unpacked ({error.strerror}). Nothing has changed.") from None
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)


def _checked_entries(parcel: zipfile.ZipFile, room: int) -> list[zipfile.ZipInfo]:
    entries = [entry for entry in parcel.infolist() if not entry.is_dir()]
    if not {LABEL, database.FILE_NAME} <= {entry.filename for entry in entries}:
        raise UserError(NOT_A_BACKUP)
    # zipfile never yields more than the size that an entry declares.
    if len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > min(MAX_BYTES, room // 2):
        raise UserError("That backup is too large to unpack here. Free some space, or unzip it by hand.")
    for entry in entries:
        path = PurePosixPath(entry.filename)
        plain = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if path.is_absolute() or ".." in path.parts or not path.parts or not plain:
            raise UserError(NOT_A_BACKUP)
    with parcel.open(LABEL) as label:
        if parse_toml(label.read(1001), LABEL, 1000).get("version") != 1:
            raise UserError("That backup was made by a newer companion. Upgrade this one to restore it.")
    return [entry for entry in entries if not _stays(PurePosixPath(entry.filename).parts[0])]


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


def settle(folder: Path) -> bool:
    """Move a staged backup in, before the store is opened. It carries on from wherever it was cut off."""
    ready, moving_in, replaced = folder / READY, folder / MOVING_IN, folder / REPLACED
    if not os.path.isdir(ready) and not os.path.isdir(moving_in):
        return False
    with database.claim(folder):
        try:
            if ready.is_dir():
                if not (begun := ready / ".begun").exists():
                    shutil.rmtree(replaced, ignore_errors=True)
                    replaced.mkdir()
                    write_safely(begun, b"")
                for path in list(folder.iterdir()):
                    if not _stays(path.name):
                        path.rename(replaced / path.name)
                ready.rename(moving_in)
            for path in list(moving_in.iterdir()):
                if not _stays(path.name):
                    path.rename(folder / path.name)
            shutil.rmtree(moving_in)
        except OSError as error:
            raise UserError(
                f"{folder}: the backup cannot be moved in ({error.strerror}). "
                "Check free space and permissions, and start again."
            ) from None
    return True
