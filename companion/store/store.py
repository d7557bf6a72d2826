"""Saved games, people and the table's memory. Only the table's own thread calls its `Store`."""

import os
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import json

from companion.errors import CorruptDataError, SaveError, UserError
from companion.store import rows
from companion.store.database import FILE_NAME, claim, connect, open_for_reading, repair, withdraw_commit
from companion.store.records import Entry, Flag, Person, Setup, Step, game_note
from companion.store.temporary_files import remove_leftovers

T = TypeVar("T")

MAX_FLAGS = 500
MAX_ROW_ID = 2**63 - 1
# That is about 340 pages. SQLite would do it at 1,000, in the middle of somebody's move.
COMMITS_BETWEEN_CHECKPOINTS = 60


class _GarbledRowError(CorruptDataError):
    """Found inside a transaction, which must end before the file can be mended."""


class DamageFoundError(Exception):
    """A `ReadOnlyStore` has met damage, which only the table's own store may mend."""


class Store:
    """The database of saved games, people and notes. Only the table's thread uses it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = str(folder / FILE_NAME)
        self._lock = claim(folder)
        remove_leftovers(folder)
        try:
            self._database, self.warning = connect(folder, self._lock.last_saved())
        except UserError:
            self._lock.release()
            raise
        self._lock.saved(0)
        self._newest_step = self._commits = 0
        self.is_failing = False
        """The disk refused the last save."""

    def close(self) -> None:
        self._database.close()
        self._lock.saved(0)
        self._lock.release()

    @property
    def in_transaction(self) -> bool:
        return self._database.in_transaction

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything written inside is on disk when it ends, or none of it is."""
        if self._database.in_transaction:
            yield
            return
        if not os.path.exists(self._path):
            self.is_failing = True
            raise SaveError(
                f"That did not happen, as {FILE_NAME} is gone from the data folder. "
                "Put it back, or restart the companion."
            )
        self._newest_step = 0
        try:
            try:
                self._database.execute("BEGIN IMMEDIATE")
                yield
                self._database.execute("COMMIT")
            finally:
                if self._database.in_transaction:
                    with suppress(sqlite3.Error):
                        self._database.execute("ROLLBACK")
        except (sqlite3.Error, _GarbledRowError) as error:
            if isinstance(error, _GarbledRowError) or rows.is_damage(error):
                self._repair()
                raise SaveError(f"That did not happen; try it again. {self.warning}") from None
            withdraw_commit(self._database, error)
            self.is_failing = True
            raise SaveError(
                f"That could not be saved ({error}), so it did not happen. "
                "Free some space on the Pi, and try again."
            ) from None
        self.is_failing = False
        self._commits += 1
        if self._newest_step:
            self._lock.saved(self._newest_step)

    def checkpoint_if_due(self) -> None:
        """Copies the journal into the database. If that fails, everything is still safe in the journal."""
        if self._commits >= COMMITS_BETWEEN_CHECKPOINTS:
            self._commits = 0
            with suppress(sqlite3.Error):
                self._database.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _repair(self) -> None:
        try:
            self._database, self.warning = repair(self.folder, self._database, "part of the file is garbled")
        except (OSError, sqlite3.Error) as error:
            raise CorruptDataError(
                f"The saved games are damaged, and cannot be mended ({error}). "
                "Free some space on the Pi, and restart it."
            ) from None

    def _write(self, query: str, *values: object) -> int:
        with self.transaction():
            return self._database.execute(query, values).lastrowid or 0

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._read(lambda *row: row, query, *values)

    def _read(self, read: Callable[..., T], query: str, *values: object) -> list[T]:
        """Each row through `read`. If one is damaged, the file is mended and asked again."""
        for mended in (False, True):
            try:
                return [read(*row) for row in self._database.execute(query, values).fetchall()]
            except (sqlite3.Error, *rows.GARBLED) as error:
                fault = f"The saved games cannot be read ({error}). Restore a backup."
                if mended or not rows.is_damage(error):
                    break
            if self._database.in_transaction:
                raise _GarbledRowError(fault)
            self._repair()
        raise CorruptDataError(fault)

    # Small named values

    def note(self, name: str, kind: type[T], default: T) -> T:
        """One that no longer fits `kind` counts as never made."""
        for value in self._read(rows.anything, "SELECT value FROM notes WHERE name = ?", name):
            with suppress(msgspec.DecodeError):
                return json.decode(json.encode(value), type=kind)
        return default

    def game_notes(self, name: str, kind: type[T]) -> dict[int, T]:
        """Each game's note of this name, by the game's id. Any that does not fit `kind` is left out."""
        found = {}
        for key, value in self._rows(
            "SELECT name, value FROM notes WHERE name GLOB ?", f"game [0-9]* {name}"
        ):
            with suppress(ValueError, *rows.GARBLED):
                found[int(key.split()[1])] = json.decode(value, type=kind)
        return found

    def note_texts(self) -> list[bytes]:
        """Every note but those of saved games, as JSON."""
        return self._read(bytes, "SELECT CAST(value AS BLOB) FROM notes WHERE name NOT GLOB 'game [0-9]*'")

    def set_note(self, name: str, value: object) -> None:
        self._write("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, json.encode(value))

    def drop_note(self, name: str) -> None:
        self._write("DELETE FROM notes WHERE name = ?", name)

    def version(self) -> int:
        newest_step: int = self._rows("SELECT max(version) FROM steps")[0][0] or 0
        return max(newest_step, self.note("version", int, 0))

    # Games

    def add_session(self, setup: Setup, content: Mapping[str, Any]) -> int:
        digests = {}
        for name, value in content.items():
            body = json.encode(value)
            digests[name] = sha256(body).hexdigest()
            # Read through, or one damaged copy would spoil every later game that shares it.
            if not self._read(zlib.decompress, "SELECT body FROM contents WHERE digest = ?", digests[name]):
                self._write("INSERT INTO contents VALUES (?, ?)", digests[name], zlib.compress(body, 1))
        return self._write(
            "INSERT INTO sittings VALUES (NULL, ?, ?)", json.encode(setup), json.encode(digests)
        )

    def session(self, session: int) -> tuple[Setup, dict[str, Any]]:
        found = self._read(rows.session, "SELECT * FROM sittings WHERE id = ?", session)
        if not found:
            raise UserError(f"There is no saved game {session}. Pick one from the list.")
        _, setup, digests = found[0]
        query = "SELECT body FROM contents WHERE digest = ?"
        return setup, {name: _only(self._read(rows.content, query, key)) for name, key in digests.items()}

    def contents(self) -> Iterator[bytes]:
        """The boards and cards of every saved game, as JSON, one at a time."""
        for (digest,) in self._rows("SELECT digest FROM contents"):
            yield from self._read(zlib.decompress, "SELECT body FROM contents WHERE digest = ?", digest)

    def setup(self, session: int) -> Setup | None:
        found = self._read(rows.session, "SELECT * FROM sittings WHERE id = ?", session)
        return found[0][1] if found else None

    def is_larger(self, session: int, limit: int) -> bool:
        """Whether its board and cards unpack to over `limit` bytes. No more than that is unpacked."""
        for _, _, digests in self._read(rows.session, "SELECT * FROM sittings WHERE id = ?", session):
            for digest in digests.values():
                query = "SELECT body FROM contents WHERE digest = ?"
                limit -= sum(self._read(partial(rows.unpacked_size, limit), query, digest))
                if limit < 0:
                    return True
        return False

    def sessions(self, most: int, before: int | None = None) -> list[tuple[int, Setup]]:
        """Newest first."""
        query = "SELECT * FROM sittings WHERE id < ? ORDER BY id DESC LIMIT ?"
        found = self._read(rows.session, query, before or MAX_ROW_ID, most)
        return [(session, setup) for session, setup, _ in found]

    def drop_session(self, session: int) -> None:
        self._write("DELETE FROM steps WHERE sitting = ?", session)
        self._write("DELETE FROM sittings WHERE id = ?", session)
        self._write("DELETE FROM notes WHERE name GLOB ?", game_note(session, "*"))
        self._write(
            "DELETE FROM contents WHERE digest NOT IN"
            " (SELECT value FROM sittings, json_each(CAST(sittings.contents AS TEXT)))"
        )

    def add_step(self, session: int, step: Step, log: list[Entry], seen: Iterable[str]) -> None:
        body = _compress(json.encode(step))
        with self.transaction():
            if self.warning and not self._rows("SELECT 1 FROM sittings WHERE id = ?", session):
                raise CorruptDataError(
                    "This game's board and cards were lost, so it cannot be saved. Start another."
                )
            self._newest_step = step.version
            execute = self._database.execute
            execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (step.version, session, json.encode(log), body))
            for question in seen:
                execute("INSERT OR REPLACE INTO seen VALUES (?, ?)", (question, step.version))

    def step(self, version: int) -> Step:
        return _only(self._read(rows.step, "SELECT body FROM steps WHERE version = ?", version))

    def last_step(self, session: int) -> Step:
        query = "SELECT body FROM steps WHERE sitting = ? ORDER BY version DESC LIMIT 1"
        return _only(self._read(rows.step, query, session))

    def steps(self, session: int, until: int) -> Iterator[tuple[Step, list[Entry]]]:
        """Each with its log, oldest first, up to the version `until`. Only a few are in memory at once."""
        query = (
            "SELECT body, log FROM steps WHERE sitting = ? AND version > ? AND version <= ?"
            " ORDER BY version LIMIT 100"
        )
        after = 0
        while batch := self._read(rows.step_with_log, query, session, after, until):
            yield from batch
            after = batch[-1][0].version

    def log(self, session: int, steps: int) -> list[Entry]:
        query = "SELECT log FROM steps WHERE sitting = ? ORDER BY version DESC LIMIT ?"
        return [entry for log in reversed(self._read(rows.log, query, session, steps)) for entry in log]

    # People

    def add_person(self, token: str, name: str, joined: bool) -> Person:
        return Person(
            self._write("INSERT INTO people VALUES (NULL, ?, ?, ?)", token, name, joined), token, name, joined
        )

    def update_person(self, person: Person) -> None:
        query = "UPDATE people SET token = ?, name = ?, joined = ? WHERE id = ?"
        self._write(query, person.token, person.name, person.joined, person.id)

    def drop_person(self, person: int) -> None:
        self._write("DELETE FROM people WHERE id = ?", person)

    def people(self, newest: int, also: Iterable[int | None]) -> list[Person]:
        return self._read(
            rows.person,
            "SELECT * FROM (SELECT * FROM people ORDER BY id DESC LIMIT ?)"
            " UNION SELECT * FROM people WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id",
            newest,
            json.encode(list(also)).decode(),
        )

    # Questions

    def seen(self, among: Collection[str] | None = None) -> dict[str, int]:
        if among is None:
            return dict(self._read(rows.seen, "SELECT id, version FROM seen"))
        query = (
            "SELECT seen.id, version FROM json_each(?) AS wanted CROSS JOIN seen ON seen.id = wanted.value"
        )
        return dict(self._read(rows.seen, query, json.encode(list(among)).decode()))

    def flags(self) -> list[Flag]:
        return self._read(rows.flag, "SELECT * FROM flags")

    def add_flag(self, question: str, text: str) -> None:
        if self._rows("SELECT count(*) FROM flags WHERE NOT retired")[0][0] >= MAX_FLAGS:
            raise UserError(f"{MAX_FLAGS} questions are flagged already. Ask the host to go through them.")
        self._write("INSERT OR IGNORE INTO flags VALUES (?, ?, 0)", question, text)

    def retire(self, question: str, retired: bool) -> None:
        if not self._rows("SELECT 1 FROM flags WHERE id = ?", question):
            raise UserError("That question is not flagged. Reload the list.")
        self._write("UPDATE flags SET retired = ? WHERE id = ?", retired, question)

    def drop_flag(self, question: str) -> None:
        self._write("DELETE FROM flags WHERE id = ?", question)


class ReadOnlyStore(Store):
    """For other threads and processes. It reads beside the table's store, and never holds that up."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.warning = folder, ""
        try:
            self._database = open_for_reading(folder)
        except sqlite3.Error as error:
            raise CorruptDataError(f"The saved games cannot be read ({error}). Restart the table.") from None

    def close(self) -> None:
        self._database.close()

    def _repair(self) -> None:
        raise DamageFoundError


def _compress(step: bytes) -> bytes:
    """A step is a few kilobytes, and zlib's usual tables would take longer to clear than it does to pack."""
    compressor = zlib.compressobj(level=1, wbits=13, memLevel=4)
    return compressor.compress(step) + compressor.flush()


def _only(found: list[T]) -> T:
    if not found:
        raise CorruptDataError(
            "That part of the saved game was lost to damage. Restore a backup, or play on."
        )
    return found[0]
