"""What each restore replaced: `before-restore/`, then `before-restore-2/`, kept until the host deletes it."""

import os
import re
import shutil
from pathlib import Path

from msgspec import Struct

from companion.errors import NotFoundError, UserError
from companion.store import database
from companion.store.backup import REPLACED
from companion.store.temporary_files import DISCARD_PREFIX

NAME = re.compile(rf"{REPLACED}(?:-([0-9]{{1,9}}))?")


class ReplacedData(Struct):
    name: str
    saved: float
    """When its database was last written, in seconds since 1970."""
    bytes: int


def list_replaced(folder: Path) -> list[ReplacedData]:
    """Newest first."""
    return [_described(path) for _, path in sorted(_numbered(folder), reverse=True)]


def unused_name(folder: Path) -> str:
    newest = max((number for number, _ in _numbered(folder)), default=0)
    return f"{REPLACED}-{newest + 1}" if newest else REPLACED


def find_replaced(folder: Path, name: str) -> Path:
    if not NAME.fullmatch(name) or not (folder / name).is_dir():
        raise NotFoundError("The table keeps no such data. Reload the list.")
    return folder / name


def delete_replaced(folder: Path, name: str) -> None:
    """It is renamed first, so that a kill cannot leave half of it looking like the whole."""
    path = find_replaced(folder, name)
    hidden = folder / f"{DISCARD_PREFIX}{os.urandom(4).hex()}"
    try:
        shutil.rmtree(path.rename(hidden))
    except OSError as error:
        raise UserError(f"{path}: cannot be deleted ({error.strerror}). Check its permissions.") from None


def _numbered(folder: Path) -> list[tuple[int, Path]]:
    named = ((NAME.fullmatch(path.name), path) for path in folder.iterdir())
    return [(int(found[1] or 1), path) for found, path in named if found and path.is_dir()]


def _described(path: Path) -> ReplacedData:
    size = sum(file.stat().st_size for file in path.rglob("*") if file.is_file())
    saved = (file.stat().st_mtime for file in path.glob(database.FILE_NAME))
    return ReplacedData(path.name, next(saved, path.stat().st_mtime), size)
