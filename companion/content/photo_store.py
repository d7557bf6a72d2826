"""Where photos are kept. Each is named after its content, so a name never changes its meaning."""

import re
from hashlib import sha256
from pathlib import Path

from companion.errors import UserError
from companion.files import write_safely

PHOTO_NAME = re.compile(r"[0-9a-f]{16}\.jpg")
MAX_UNSAVED_PHOTOS = 60
MAX_SNAPSHOTS = 16


class PhotoStore:
    """A photo that a saved board has used stays for good, as a saved game may show it."""

    def __init__(self, data_folder: Path) -> None:
        self._kept = data_folder / "photos"
        self._unsaved = self._kept / "unsaved"
        self._snapshots = self._kept / "snapshots"

    def photo(self, name: str) -> Path | None:
        """A straightened photo, which anyone may see."""
        return _found(self._kept, name) or _found(self._unsaved, name)

    def snapshot(self, name: str) -> Path | None:
        """A whole picture as it was taken. It shows the room too, so it is for the host alone."""
        return _found(self._snapshots, name)

    def add_photo(self, jpeg: bytes) -> str:
        return _add(self._unsaved, jpeg, MAX_UNSAVED_PHOTOS)

    def add_snapshot(self, jpeg: bytes) -> str:
        return _add(self._snapshots, jpeg, MAX_SNAPSHOTS)

    def read(self, name: str) -> bytes:
        try:
            return (self.photo(name) or self._kept / name).read_bytes()
        except OSError as error:
            raise UserError(
                f"The photo {name} cannot be read ({error.strerror}). Give the board a new photo."
            ) from None

    def keep(self, name: str) -> None:
        if not _found(self._kept, name):
            write_safely(self._kept / name, self.read(name))
            (self._unsaved / name).unlink(missing_ok=True)


def _found(folder: Path, name: str) -> Path | None:
    return folder / name if PHOTO_NAME.fullmatch(name) and (folder / name).is_file() else None


def _add(folder: Path, jpeg: bytes, limit: int) -> str:
    added = folder / f"{sha256(jpeg).hexdigest()[:16]}.jpg"
    write_safely(added, jpeg)
    others = sorted(set(folder.glob("*.jpg")) - {added}, key=lambda path: -path.stat().st_mtime)
    for old in others[limit - 1 :]:
        old.unlink(missing_ok=True)
    return added.name
