"""Work in progress has a hidden name in the data folder. What a kill leaves is removed at the next start."""

import shutil
from contextlib import suppress
from pathlib import Path

BACKUP_PREFIX = ".backup-"
RESTORE_PREFIX = ".restore-draft-"
DISCARD_PREFIX = ".discarded-"
# The patterns are exact, since --data may name a folder that holds other things too.
FOLDERS = [f"{prefix}{'[a-z0-9_]' * 8}" for prefix in (BACKUP_PREFIX, RESTORE_PREFIX, DISCARD_PREFIX)]
# What `write_safely` writes to, as deep as boards/GAME/, and a database that was being mended.
FILES = [*(f"{'*/' * depth}.*.{'[0-9a-f]' * 8}.draft" for depth in range(3)), ".successor.sqlite3.draft"]


def remove_leftovers(folder: Path) -> None:
    """Only for whoever holds the folder's lock, before any such work can have begun."""
    for pattern in FOLDERS:
        for path in folder.glob(pattern):
            shutil.rmtree(path, ignore_errors=True)
    for pattern in FILES:
        for path in folder.glob(pattern):
            with suppress(OSError):
                path.unlink()
