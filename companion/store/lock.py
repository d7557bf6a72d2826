"""One server at a time in a data folder."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from companion.errors import UserError


class FolderLock:
    """The folder is this process's until `release`.

    The lock file also holds the number of the last step saved. SQLite drops the damaged end of its journal
    without a word, and this is how the next start can tell. It is not synced, so it may lag but never leads.
    """

    def __init__(self, database: Path) -> None:
        self._database, folder = str(database), database.parent
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file = os.fdopen(os.open(folder / "lock", os.O_RDWR | os.O_CREAT, 0o666), "r+b", 0)
        except OSError as error:
            raise UserError(
                f"{folder}: games cannot be saved here ({error.strerror}). "
                "Make it writable, or pick another with --data."
            ) from None
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            self._file.close()
            raise UserError(
                f"{folder}: another companion is using this folder. Stop it, or pick another with --data."
            ) from None

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()

    def last_saved(self) -> int:
        """0 after a clean stop, or if another file has taken the database's place."""
        with suppress(OSError, ValueError):
            inode, version = map(int, os.pread(self._file.fileno(), 42, 0).split())
            if inode == os.stat(self._database).st_ino:
                return version
        return 0

    def saved(self, version: int) -> None:
        with suppress(OSError, ValueError):
            os.pwrite(self._file.fileno(), b"%20d %20d\n" % (os.stat(self._database).st_ino, version), 0)

    def release(self) -> None:
        self._file.close()
