"""The data folder as one zip file. Nothing here uses the table's thread, so play goes on meanwhile."""

import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from companion.errors import UserError
from companion.store import database, keys
from companion.store.temporary_files import BACKUP_PREFIX

LABEL = "backup.toml"
BROKER_FILE = "broker.toml"
REPLACED = "before-restore"
MAX_FILES = 20_000


def is_local(name: str) -> bool:
    """Whether a name at the top of the data folder is left out of backups, and left alone by restores.

    The keys are, so that a restore locks nobody out and a lost backup lets nobody in. So are the
    broker's settings, which hold a password, and a name that no second table may have.
    """
    own = (keys.FILE_NAME, BROKER_FILE, "lock", "lost+found", LABEL)
    return name in own or name.startswith((".", "damaged-", REPLACED))


def make_backup(source: Path, scratch: Path) -> IO[bytes]:
    """A backup of the folder `source`, as a file in `scratch` that has no name and is gone once closed."""
    try:
        with ExitStack() as unless_finished:
            archive = unless_finished.enter_context(TemporaryFile(dir=scratch))
            with TemporaryDirectory(prefix=BACKUP_PREFIX, dir=scratch) as work:
                _pack(source, database.copy(source, Path(work)), archive)
            archive.seek(0)
            unless_finished.pop_all()
            return archive
    except OSError as error:
        raise UserError(f"The backup could not be made ({error.strerror}). Free some space.") from None


def _pack(folder: Path, database_copy: Path, into: IO[bytes]) -> None:
    files = list(_files_beside_the_database(folder))
    if len(files) + 2 > MAX_FILES:
        raise UserError(f"A backup holds up to {MAX_FILES:,} files. Move some out of {folder}.")
    with zipfile.ZipFile(
        into, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        archive.writestr(LABEL, "version = 1\n")
        archive.write(database_copy, database.FILE_NAME)
        for path in files:
            # The host may delete a deck or a board meanwhile.
            with suppress(FileNotFoundError):
                archive.write(path, path.relative_to(folder).as_posix())


def _files_beside_the_database(folder: Path) -> Iterator[Path]:
    for top in sorted(folder.iterdir()):
        if is_local(top.name) or top.name.startswith(database.FILE_NAME) or top.is_symlink():
            continue
        for path in sorted(top.rglob("*")) if top.is_dir() else [top]:
            if path.is_file() and not path.is_symlink() and not path.name.startswith("."):
                yield path
