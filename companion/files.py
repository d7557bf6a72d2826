"""Bytes as text, the TOML files that people edit, and writes that survive a power cut."""

import csv
import io
import logging
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from companion.errors import UserError

MAX_TOML_BYTES = 2_000_000
MAX_SCENES_BYTES = 100_000
# Unicode, what Windows saves in each part of the world, and Excel's "CSV (Macintosh)" and "CSV (MS-DOS)".
# Of encodings that fit equally well, the earliest is taken.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp874", "cp932", "cp949", "big5hkscs", "gb18030", "koi8-r"),
    *("mac-roman", "cp850", "cp852", "cp866"),
)
# chardet's confidences count as equal within this share of the highest.
TIE = 0.015


def decode_text(raw: bytes) -> tuple[str, list[str]]:
    """The text with plain line ends, and the encodings that fit it, of which the first was used.

    Raises UnicodeError if it is not text.
    """
    encodings = _encodings_of(raw)
    return plain_line_ends(raw.decode(encodings[0])), encodings


def plain_line_ends(text: str) -> str:
    """Also without a byte order mark."""
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _encodings_of(raw: bytes) -> list[str]:
    # chardet keeps 50 MB of models once it is called, and the server reads UTF-8 TOML at every start.
    with suppress(UnicodeDecodeError):
        if "\0" not in raw.decode().rstrip("\0"):
            return ["utf-8"]
    # It takes bare carriage returns for a sign of Mac Roman, whatever the letters say.
    lines = raw.replace(b"\r", b"\n")
    if not (tied := _best_fits(lines, ENCODINGS)):
        raise UnicodeError("it is not text")
    if len(tied) == 1 or raw.isascii():
        return tied
    # English fits every Western encoding, and drowns out the few lines that tell them apart.
    accented = b"\n".join(line for line in lines.split(b"\n") if not line.isascii())
    return list(dict.fromkeys([*_best_fits(accented, tied), *tied]))


def _best_fits(raw: bytes, encodings: Sequence[str]) -> list[str]:
    import chardet

    found = chardet.detect_all(raw, True, max_bytes=len(raw), include_encodings=encodings, compat_names=False)
    least = found[0]["confidence"] * (1 - TIE)
    best = {each["encoding"] for each in found if each["confidence"] >= least}
    return [name for name in encodings if name in best]


def read_toml(path: Path, max_bytes: int = MAX_TOML_BYTES) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return parse_toml(file.read(max_bytes + 1), str(path), max_bytes)
    except OSError as error:
        raise UserError(
            f"{path}: cannot be read ({error.strerror}). Check the name and its permissions."
        ) from None


def parse_toml(raw: bytes, name: str, max_bytes: int = MAX_TOML_BYTES) -> dict[str, Any]:
    if len(raw) > max_bytes:
        raise UserError(
            f"{name}: larger than the limit of {max_bytes:,} bytes. Check that it is the right file."
        )
    try:
        text = decode_text(raw)[0]
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        # Text that is copied from a web page has no-break spaces, which TOML allows only inside quotes.
        return tomllib.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{name}: not valid TOML: {error}. Correct that line and try again.") from None


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads other scripts."""
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    """A spreadsheet would take the text "=1+1" for a formula, and "007" for a number."""
    if isinstance(cell, datetime):
        return cell.isoformat(timespec="seconds")
    return f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalpha() else cell


def write_safely(path: Path, content: bytes, *, private: bool = False) -> None:
    """After a power cut the file is either the old one or the new one, never half of each."""
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as file:
                if private:
                    os.fchmod(file.fileno(), 0o600)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            f"{path}: cannot be written ({error.strerror}). Check free space and permissions."
        ) from None
    try:
        sync(path.parent)
    except OSError as error:
        # The new file is in place, so the caller must not be told that nothing has changed.
        logging.getLogger(__name__).warning("%s may not survive a power cut (%s).", path, error.strerror)


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def slug(title: str, max_length: int) -> str:
    """A safe file name, of small letters, digits and hyphens. It is empty if the title has none of those."""
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters))[:max_length].strip("-")
