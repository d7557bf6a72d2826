"""Deleting the pictures and sounds that nothing in the data folder names any more."""

import re
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from companion.content.media_store import MEDIA_NAME, MediaStore
from companion.errors import UserError
from companion.store.backup import is_local
from companion.store.database import FILE_NAME
from companion.store.store import DamageFoundError, ReadOnlyStore

GRACE_SECONDS = 3600
"""A file is uploaded before the card that names it is saved, so a new one is left alone."""
# Every such file is searched, whatever it is for, so that a new kind of card cannot be forgotten here.
_PATTERNS = ("*/*.json", "*/*.toml", "*/*/*.toml")
_NAME = re.compile(MEDIA_NAME.pattern.encode())


class Tidied(Struct):
    deleted: int = 0
    freed_bytes: int = 0
    recent: int = 0
    """Unused, but kept because they were added within the last hour."""


def delete_unused_media(folder: Path) -> Tidied:
    """Safe beside a running table. If anything that might name a file is unreadable, nothing is deleted."""
    tidied = Tidied()
    try:
        used = {name.decode() for text in _stored_texts(folder) for name in _NAME.findall(text)}
        for path in MediaStore(folder).files():
            if path.name in used:
                continue
            status = path.stat()
            # A Pi has no clock of its own, so a file may seem to come from the future.
            if abs(time.time() - status.st_mtime) < GRACE_SECONDS:
                tidied.recent += 1
            else:
                path.unlink()
                tidied.deleted += 1
                tidied.freed_bytes += status.st_size
    except OSError as error:
        raise UserError(
            f"{error.filename}: {error.strerror}. Check its permissions, and try again."
        ) from None
    except DamageFoundError:
        raise UserError("A saved game is damaged, so nothing was deleted. Delete that game first.") from None
    return tidied


def _stored_texts(folder: Path) -> Iterator[bytes]:
    """Saved games come last, as one may be started from a deck that is then removed."""
    for pattern in _PATTERNS:
        for path in folder.glob(pattern):
            if not is_local(path.relative_to(folder).parts[0]):
                # An editor on Windows may have saved it as UTF-16.
                yield path.read_bytes().replace(b"\0", b"")
    if (folder / FILE_NAME).exists():
        with closing(ReadOnlyStore(folder)) as store:
            yield from store.note_texts()
            yield from store.contents()
