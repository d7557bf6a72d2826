"""Zip files, and the pictures and sounds that come with a sheet. Nothing is unpacked onto the disk."""

import io
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain, islice
from pathlib import Path, PurePosixPath

from companion.content.decks import limits
from companion.content.decks.importers.rows import Document
from companion.content.decks.text import clean, quoted, some_of
from companion.content.media_store import MAX_MEDIA_BYTES, kind_of
from companion.errors import UserError

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# In the order in which they are preferred.
_SHEETS = (".xlsx", ".ods", ".xls", ".csv", ".tsv", ".json", ".toml", ".xml", ".gift", ".yaml", ".txt", ".md")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError, struct.error)

Files = dict[str, Callable[[], bytes]]


class Attachments:
    """Finds the file that a cell names: by its path, or else by its name with or without the ending."""

    def __init__(self, *sources: Mapping[str, Callable[[], bytes]]) -> None:
        self.files = {name: read for source in sources for name, read in source.items()}
        self._names: dict[str, set[str]] = {}
        for name in self.files:
            path = _plain(name)
            for spelling in (f"/{path}", path.name, path.stem):
                self._names.setdefault(spelling, set()).add(name)

    def find(self, cell: str, kind: str) -> str | None:
        path = _plain(cell)
        for spelling in (f"/{path}", path.name):
            found = [name for name in self._names.get(spelling, ()) if kind_of(name) == kind]
            if len(found) == 1 and "://" not in cell:
                return found[0]
        return None


def media_at(paths: Iterable[Path]) -> Files:
    return {name: read for path in paths for name, read in _media_at(path).items()}


def _media_at(path: Path) -> Files:
    """The pictures and sounds in a zip file, or in a folder and those directly inside it."""
    try:
        if not path.is_dir():
            return media_in(open_zip(path))
        paths = islice(chain(path.glob("*"), path.glob("*/*")), 10 * limits.MAX_ATTACHMENTS)
        return {
            each.relative_to(path).as_posix(): partial(_read_file, each)
            for each in paths
            if kind_of(each.name)
        }
    except UserError as error:
        raise UserError(f"{path.name} {error}") from None


def media_in(archive: zipfile.ZipFile) -> Files:
    parts = [part for part in _parts(archive) if kind_of(part.filename)]
    # Pictures and sounds hardly compress, so this much more would only fill the disk.
    if sum(part.file_size - 10 * part.compress_size for part in parts) > limits.MAX_UNPACKED_BYTES:
        raise UserError("is too large once unpacked. Save its sounds as MP3.")
    return {_name_of(part): partial(_read, archive, part, MAX_MEDIA_BYTES, "The zip holds") for part in parts}


def open_zip(source: bytes | Path) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _ZIP_ERRORS:
        raise UserError("is a missing or damaged workbook or zip file. Save it again.") from None
    if len(archive.infolist()) > 2 * limits.MAX_ATTACHMENTS:
        raise UserError(f"holds more than the limit of {limits.MAX_ATTACHMENTS:,} files. Split it.")
    return archive


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist())


def has_sheet(archive: zipfile.ZipFile) -> bool:
    """A text file in a zip of pictures is a read-me."""
    return any(part.filename.lower().endswith(_SHEETS[:-2]) for part in _parts(archive))


def unpack(archive: zipfile.ZipFile, document: Document) -> bytes:
    """The file of questions in a zip, whose pictures and sounds become the document's attachments."""
    sheets = [part for end in _SHEETS for part in _parts(archive) if part.filename.lower().endswith(end)]
    if not sheets or "word/document.xml" in archive.namelist():
        raise UserError(
            "is a zip archive with no sheet in it, or another kind of document. "
            "Save the questions as xlsx or CSV, or paste them as text."
        )
    if others := [quoted(part.filename) for part in sheets[1:]]:
        document.note(f"Only {quoted(sheets[0].filename)} is read from the zip, and not {some_of(others)}.")
    document.attachments = media_in(archive)
    return _read(archive, sheets[0], limits.MAX_FILE_BYTES, "holds")


def _parts(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """macOS adds a hidden twin of every file."""
    return [part for part in archive.infolist() if not _plain(part.filename).name.startswith(".")]


def _name_of(part: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so."""
    try:
        return part.filename if part.flag_bits & 0x800 else part.filename.encode("cp437").decode()
    except UnicodeError:
        return part.filename


def _read(archive: zipfile.ZipFile, part: zipfile.ZipInfo, limit: int, lead: str) -> bytes:
    if part.file_size > limit:
        raise UserError(f"{lead} {quoted(part.filename)}, which is over the limit of {limit // 2**20} MB.")
    try:
        return archive.read(part)
    except _ZIP_ERRORS:
        raise UserError(
            f"{lead} {quoted(part.filename)}, which is damaged or has a password. Zip it again."
        ) from None


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_MEDIA_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check its permissions.") from None


def _plain(name: str) -> PurePosixPath:
    return PurePosixPath(clean(name).casefold().replace("\\", "/"))
