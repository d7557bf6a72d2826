"""The database's tables, and how a row of each is read. A row that cannot be read raises one of `GARBLED`."""

import sqlite3
import zlib
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import convert, json

from companion.store.records import FORMAT, Entry, Flag, Person, Setup, Step

TABLES = f"""
CREATE TABLE notes (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE contents (digest TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE sittings (id INTEGER PRIMARY KEY AUTOINCREMENT, setup BLOB NOT NULL, contents BLOB NOT NULL);
CREATE TABLE steps (
    version INTEGER PRIMARY KEY, sitting INTEGER NOT NULL, log BLOB NOT NULL, body BLOB NOT NULL
);
CREATE INDEX steps_by_sitting ON steps (sitting);
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT NOT NULL, name TEXT NOT NULL, joined INTEGER NOT NULL
);
CREATE TABLE seen (id TEXT PRIMARY KEY, version INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE flags (id TEXT PRIMARY KEY, text TEXT NOT NULL, retired INTEGER NOT NULL);
PRAGMA user_version = {FORMAT};
"""

COLUMNS = {
    "notes": "name, value",
    "contents": "digest, body",
    "sittings": "id, setup, contents",
    "steps": "version, sitting, log, body",
    "people": "id, token, name, joined",
    "seen": "id, version",
    "flags": "id, text, retired",
}

GARBLED = (msgspec.DecodeError, zlib.error, TypeError, UnicodeDecodeError)


def is_damage(error: BaseException) -> bool:
    """As against a disk that is full, read-only or failing, where the file itself is sound."""
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", None)
        if code is None:
            return "UTF-8" in str(error)
        return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(error, GARBLED)


def anything(value: bytes) -> Any:
    return json.decode(value)


def content(body: bytes) -> Any:
    return json.decode(zlib.decompress(body))


def unpacked_size(limit: int, body: bytes) -> int:
    """Counted no further than just past `limit`."""
    return len(zlib.decompressobj().decompress(body, limit + 1))


def session(number: int, setup: bytes, digests: bytes) -> tuple[int, Setup, dict[str, str]]:
    return number, json.decode(setup, type=Setup), json.decode(digests, type=dict[str, str])


def step(body: bytes) -> Step:
    return json.decode(zlib.decompress(body), type=Step)


def log(entries: bytes) -> list[Entry]:
    return json.decode(entries, type=list[Entry])


def step_with_log(body: bytes, entries: bytes) -> tuple[Step, list[Entry]]:
    return step(body), log(entries)


def person(number: int, token: str, name: str, joined: int) -> Person:
    return convert({"id": number, "token": token, "name": name, "joined": bool(joined)}, Person)


def seen(question: str, version: int) -> tuple[str, int]:
    if type(question) is not str or type(version) is not int:
        raise TypeError("a question's record is garbled")
    return question, version


def flag(question: str, text: str, retired: int) -> Flag:
    return convert({"id": question, "text": text, "retired": bool(retired)}, Flag)


def reads(read: Callable[..., object], *columns: object) -> bool:
    try:
        read(*columns)
    except GARBLED:
        return False
    return True
