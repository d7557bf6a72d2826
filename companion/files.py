"""Reading and writing the TOML files that people edit."""

import os
import tomllib
from pathlib import Path
from typing import Any

from companion.errors import UserError

MAX_TOML_BYTES = 2_000_000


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
        return tomllib.loads(_decode(raw))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{name}: not valid TOML: {error}. Correct that line and try again.") from None


def _decode(raw: bytes) -> str:
    """Windows editors add byte-order marks, and save as UTF-16 or Windows-1252."""
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        text = raw.decode("utf-16")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252")
    return text.replace("\r\n", "\n").replace("\r", "\n")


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
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        raise UserError(
            f"{path}: cannot be written ({error.strerror}). Check free space and permissions."
        ) from None
