"""Cards' pictures and sounds, and logos. Each is named after its content, so no name changes its meaning."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from companion.content.images import normalise_image
from companion.errors import UserError
from companion.files import write_safely

MAX_MEDIA_BYTES = 16 * 1024 * 1024
PICTURE_PIXELS = 1200
LOGO_PIXELS = 600
TYPES = {
    "jpg": "image/jpeg",
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "ogg": "audio/ogg",
    "wav": "audio/wav",
    "flac": "audio/flac",
}
MEDIA_NAME = re.compile(rf"[0-9a-f]{{32}}\.(?:{'|'.join(TYPES)})")
_ENDING = re.compile(
    r".\.(?:(?P<picture>jpe?g|png|webp|gif|heic|svg)|(?P<sound>mp3|m4a|og[ga]|opus|wav|flac))$"
)


def kind_of(filename: str) -> str:
    """Whether a name is that of a "picture", of a "sound", or of neither ("")."""
    found = _ENDING.search(filename[-8:].lower())
    return str(found.lastgroup) if found else ""


def is_shown_in(view: bytes, name: str) -> bool:
    """A view shows a file by naming it under "picture" or "sound". What players type cannot forge that."""
    return bool(MEDIA_NAME.fullmatch(name)) and f'"{kind_of(name)}":"{name}"'.encode() in view


class MediaStore:
    """A file outlives its deck, as a saved game may still show it. Who may fetch one is up to the routes."""

    def __init__(self, data_folder: Path | None) -> None:
        self._folder = data_folder and data_folder / "media"

    def path(self, name: str) -> Path | None:
        path = self._folder / name if self._folder and MEDIA_NAME.fullmatch(name) else None
        return path if path and path.is_file() else None

    def folders(self) -> list[Path]:
        """Where a sheet that was exported from this table finds its files again."""
        return [self._folder] if self._folder and self._folder.is_dir() else []

    def files(self) -> list[Path]:
        return [path for each in self.folders() for path in each.iterdir() if self.path(path.name)]

    def add(self, content: bytes, kind: str, filename: str) -> str:
        """A picture is shrunk, and keeps only its pixels. Returns the name that cards know it by."""
        if self._folder is None:
            raise UserError("There is no data folder to keep pictures and sounds in. Give one with --data.")
        if len(content) > MAX_MEDIA_BYTES:
            raise UserError(
                f"{filename} is over the limit of {MAX_MEDIA_BYTES // 2**20} MB. Use a smaller one."
            )
        if kind == "sound":
            name = _name(content, _sound_ending(content, filename))
        elif kind == "logo":
            content = normalise_image(content, LOGO_PIXELS, filename, logo=True)
            name = _name(content, "jpg")
        else:
            jpeg = normalise_image(content, PICTURE_PIXELS, filename)
            # One that comes back from an export keeps its name, on which its card's id depends.
            content = content if filename.endswith(_name(content, "jpg")) else jpeg
            name = _name(content, "jpg")
        if kept := self.path(name):
            # It counts as new again, so that tidying leaves it until its card is saved.
            with suppress(OSError):
                os.utime(kept)
        else:
            write_safely(self._folder / name, content)
        return name


def _name(content: bytes, ending: str) -> str:
    return f"{sha256(content).hexdigest()[:32]}.{ending}"


def _sound_ending(content: bytes, filename: str) -> str:
    import filetype

    found = filetype.guess_extension(content)
    # Phones' recorders label an .m4a as plain MP4.
    ending = "m4a" if found == "mp4" else str(found)
    if not TYPES.get(ending, "").startswith("audio/"):
        raise UserError(f"{filename} is not an MP3, M4A, Ogg, WAV or FLAC sound. Save it as an MP3.")
    return ending
