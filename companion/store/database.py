"""Opening the data folder's database. A damaged file is kept as it is, and its sound rows go to a new one."""

import logging
import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from companion.errors import SaveError, UserError
from companion.files import sync
from companion.store.lock import FolderLock
from companion.store.records import FORMAT
from companion.store.rows import COLUMNS, TABLES, is_damage
from companion.store.salvage import salvage

FILE_NAME = "table.sqlite3"
PARTS = ("-wal", "-shm", "")
# A whole database that is about to take the other's place. A start that finds it finishes the change.
SUCCESSOR = "successor.sqlite3"
# A larger file would slow the start. Its damage is found, and mended, when that part is used.
MAX_CHECKED_BYTES = 4 * 1024 * 1024
# Every action rewrites a few pages, so SQLite's smallest spare the SD card.
PAGE_BYTES = 512
AFTER_THE_COMMIT_IS_WRITTEN = (
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_SHMSIZE,
    sqlite3.SQLITE_IOERR_SHMMAP,
)


def claim(folder: Path) -> FolderLock:
    return FolderLock(folder / FILE_NAME)


def connect(folder: Path, last_saved: int = 0) -> tuple[sqlite3.Connection, str]:
    """The database, and what to tell the host if it had to be mended."""
    path = folder / FILE_NAME
    try:
        if not path.exists() and not (folder / SUCCESSOR).exists():
            _build_successor(folder, None)
        if (folder / SUCCESSOR).exists():
            _succeed(path, None)
            last_saved = 0
        # SQLite opens a read-only file without complaint, and the first to learn of it would be a player.
        for part in (Path(f"{path}{suffix}") for suffix in PARTS):
            if part.exists() and not os.access(part, os.W_OK, effective_ids=True):
                raise PermissionError(f"{part.name} is read-only")
        # SQLite would take an empty file for a new one, and drop its journal.
        with path.open("rb") as file:
            is_a_database = file.read(16) == b"SQLite format 3\0"
        if not is_a_database:
            return repair(folder, None, "the file is empty, or is not a database")
        connection = _open(path)
        try:
            if fault := _fault_in(connection, path, last_saved):
                return repair(folder, connection, fault)
        except BaseException:
            connection.close()
            raise
        return connection, ""
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"{path}: cannot be opened ({error}). Check free space and permissions.") from None


def repair(folder: Path, damaged: sqlite3.Connection | None, fault: str) -> tuple[sqlite3.Connection, str]:
    """Closes `damaged`, unless there is no room for the new file."""
    path = folder / FILE_NAME
    _build_successor(folder, damaged)
    kept = _succeed(path, damaged)
    connection = _open(path)
    _make_durable(connection)
    (games,) = connection.execute("SELECT count(DISTINCT sitting) FROM steps").fetchone()
    outcome = f"{games} could be recovered, perhaps without the last moves" if games else "None was recovered"
    return connection, f"The saved games were damaged ({fault[:80]}). {outcome}. The file is kept as {kept}."


def withdraw_commit(connection: sqlite3.Connection, error: sqlite3.Error) -> None:
    """Make sure that a transaction which has failed and been rolled back stays so after a restart.

    SQLite appends a commit to the journal, syncs it, and then enters it in the journal's index. If either of
    the last two fails, the whole commit is left in the file, where recovery after a crash would accept it.
    """
    if getattr(error, "sqlite_errorcode", None) not in AFTER_THE_COMMIT_IS_WRITTEN:
        return
    try:
        # This changes nothing. It is written over the start of that commit, even if its own sync then fails.
        connection.execute(f"PRAGMA user_version = {FORMAT}")
    except sqlite3.Error:
        # In a journal that is otherwise empty, it got no further than syncing the header. Such a journal can
        # be cut to nothing without a sync.
        with suppress(sqlite3.Error):
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def open_for_reading(folder: Path) -> sqlite3.Connection:
    """A connection for another thread. In WAL mode a reader and the writer never wait for each other."""
    connection = sqlite3.connect(f"{(folder / FILE_NAME).absolute().as_uri()}?mode=ro", uri=True)
    connection.isolation_level = None
    return connection


def copy(folder: Path, into: Path) -> Path:
    """A consistent copy of the folder's database, made in the folder `into`, without the table's thread.

    If the file is damaged, the copy has what can still be read. A copy of the damage would not restore.
    """
    try:
        with closing(open_for_reading(folder)) as source:
            try:
                source.execute("VACUUM INTO ?", (str(into / FILE_NAME),))
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
                logging.getLogger(__name__).warning("The backup lacks the damaged part of %s.", FILE_NAME)
                (into / FILE_NAME).unlink(missing_ok=True)
                _build_successor(into, source)
                (into / SUCCESSOR).rename(into / FILE_NAME)
    except sqlite3.Error as error:
        raise SaveError(f"The copy could not be made ({error}). Free some space, and try again.") from None
    return into / FILE_NAME


def _open(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False)


def _make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    # Old steps are seldom read again, and would otherwise fill 2 MB. A negative size is in KB.
    connection.execute("PRAGMA cache_size = -256")


def _fault_in(connection: sqlite3.Connection, path: Path, last_saved: int) -> str:
    try:
        (saved_format,) = connection.execute("PRAGMA user_version").fetchone()
        if saved_format > FORMAT:
            raise UserError(
                f"{path}: saved by a newer companion. Upgrade this one, or use another --data folder."
            )
        for table, columns in COLUMNS.items():
            connection.execute(f"SELECT {columns} FROM {table} LIMIT 1").fetchall()
        if path.stat().st_size <= MAX_CHECKED_BYTES:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                return "part of the file is garbled"
        (newest,) = connection.execute(
            "SELECT max(ifnull((SELECT max(version) FROM steps), 0),"
            " ifnull((SELECT CAST(value AS INTEGER) FROM notes WHERE name = 'version'), 0))"
        ).fetchone()
        if newest < last_saved:
            return f"the last {last_saved - newest} changes are missing"
        _make_durable(connection)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_damage(error) or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
            return "part of the file is missing or garbled"
        raise
    return ""


def _build_successor(folder: Path, damaged: sqlite3.Connection | None) -> None:
    draft = folder / f".{SUCCESSOR}.draft"
    draft.unlink(missing_ok=True)
    try:
        with closing(_open(draft)) as fresh:
            fresh.execute(f"PRAGMA page_size = {PAGE_BYTES}")
            fresh.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; {TABLES}")
            if damaged:
                salvage(damaged, fresh)
            fresh.execute("COMMIT")
        sync(draft)
        draft.rename(folder / SUCCESSOR)
    finally:
        draft.unlink(missing_ok=True)
    sync(folder)


def _succeed(path: Path, damaged: sqlite3.Connection | None) -> str:
    """The name under which the old file is kept."""
    kept = set_aside(path)
    if damaged:
        # SQLite leaves a file alone, journal and all, if it has been moved by the time that it is closed.
        damaged.close()
    sync(path.parent)
    path.with_name(SUCCESSOR).rename(path)
    sync(path.parent)
    return kept.name


def set_aside(path: Path) -> Path:
    kept = next(name for n in count(1) if not (name := path.with_name(f"damaged-{n}.sqlite3")).exists())
    for suffix in PARTS:
        part = Path(f"{path}{suffix}")
        if part.exists():
            part.rename(f"{kept}{suffix}")
    return kept
