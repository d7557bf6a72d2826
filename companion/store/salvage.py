"""Copying whatever can still be read out of a damaged database, and only what hangs together."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import json

from companion.store import rows

# More rows than hang from one page of a table's index, so that the search gets past a lost one.
MAX_GAP = 5000
# Phones still hold the numbers of lost prompts, people and games. None may be given out again.
LEAP = 100_000
UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)


def salvage(damaged: sqlite3.Connection, fresh: sqlite3.Connection) -> None:
    with suppress(*UNREADABLE):
        # Without this, SQLite reads nothing from a file that is shorter than its header says.
        damaged.execute("PRAGMA writable_schema = ON")

    def copy(table: str, sound: Callable[..., bool]) -> None:
        marks = ", ".join("?" for _ in rows.COLUMNS[table].split(","))
        found = (row for row in _readable(damaged, table) if None not in row and sound(*row))
        fresh.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", found)

    def column(query: str) -> set[Any]:
        return {value for (value,) in fresh.execute(query)}

    copy("notes", lambda _, value: rows.reads(rows.anything, value))
    copy("people", lambda *row: rows.reads(rows.person, *row) and row[0] < 10**9)
    copy("seen", lambda *row: rows.reads(rows.seen, *row))
    copy("flags", lambda *row: rows.reads(rows.flag, *row))
    copy("contents", lambda _, body: rows.reads(rows.content, body))
    digests = column("SELECT digest FROM contents")
    copy(
        "sittings",
        lambda *row: (
            rows.reads(rows.session, *row)
            and row[0] < 10**9
            and digests.issuperset(rows.session(*row)[2].values())
        ),
    )
    sessions = column("SELECT id FROM sittings")
    copy(
        "steps",
        lambda version, session, log, body: (
            session in sessions
            and rows.reads(rows.log, log)
            and rows.reads(rows.step, body)
            and rows.step(body).version == version
        ),
    )
    noted = map(rows.anything, column("SELECT value FROM notes WHERE name = 'version'"))
    versions = [*column("SELECT max(version) FROM steps"), *noted, 0]
    newest = max(version for version in versions if isinstance(version, int))
    fresh.execute("INSERT OR REPLACE INTO notes VALUES ('version', ?)", (json.encode(newest + LEAP),))
    fresh.execute("DELETE FROM sqlite_sequence")
    for table in ("people", "sittings"):
        fresh.execute(
            f"INSERT INTO sqlite_sequence SELECT '{table}', ifnull(max(id), 0) + {LEAP} FROM {table}"
        )


def _readable(damaged: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """A row may come twice."""
    columns = rows.COLUMNS[table]
    numbered = table not in ("notes", "seen")
    for direction in ("ASC", "DESC"):
        with suppress(*UNREADABLE):
            order = "rowid" if numbered else "1"
            yield from damaged.execute(f"SELECT {columns} FROM {table} ORDER BY {order} {direction}")
            return
    # Both ends have been read up to the damage. Sound rows may lie between two damaged pages.
    last, gap = 0, 0
    while numbered and gap < MAX_GAP:
        try:
            query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
            row = damaged.execute(query, (last,)).fetchone()
        except (*UNREADABLE, OverflowError):
            last, gap = last + 1, gap + 1
            continue
        if row is None:
            return
        last, gap = max(last + 1, row[0]), 0 if row[0] > last else gap + 1
        yield row[1:]
