"""Backup and restore at a running table."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from companion.errors import ConflictError, UserError
from companion.store.backup import make_backup
from companion.store.before_restore import delete_replaced, find_replaced
from companion.store.restore import check_room, stage
from companion.table import Feature


class Backups(Feature):
    """Its methods are slow, and are for the server's threads. `restart` stops the table and runs it again."""

    name = "backups"

    def __init__(self, folder: Path, restart: Callable[[], None]) -> None:
        self.folder = folder
        self._restart = restart
        self._busy = threading.Lock()
        self._restarting = False

    def back_up(self, replaced: str | None = None) -> IO[bytes]:
        """Of the table as it is, or of what a restore replaced."""
        with self._one_at_a_time():
            source = self.folder if replaced is None else find_replaced(self.folder, replaced)
            # The work is done in the data folder, since a Pi's /tmp may be its memory.
            return make_backup(source, scratch=self.folder)

    def restore(self, upload: IO[bytes], size: int, version: Callable[[], int]) -> None:
        """`size` is 0 if the sender did not say. `version` is asked for once the upload has arrived."""
        with self._one_at_a_time(), self._received(upload, size) as backup:
            stage(self.folder, backup, version())
            self._restarting = True
        self._restart()

    def delete(self, replaced: str) -> None:
        with self._one_at_a_time():
            delete_replaced(self.folder, replaced)

    @contextmanager
    def _received(self, upload: IO[bytes], size: int) -> Iterator[IO[bytes]]:
        check_room(self.folder, size)
        try:
            with TemporaryFile(dir=self.folder) as file:
                shutil.copyfileobj(upload, file)
                file.flush()
                if file.tell() < size:
                    raise UserError("The backup did not arrive whole. Try again nearer the Wi-Fi.")
                yield file
        except OSError as error:
            raise UserError(f"The backup cannot be stored ({error.strerror}). Free some space.") from None

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        if not self._busy.acquire(blocking=False):
            raise ConflictError("The table is still busy with another backup. Try again in a moment.")
        try:
            if self._restarting:
                raise ConflictError("The table is restarting with a backup. Try again in a moment.")
            yield
        finally:
            self._busy.release()
