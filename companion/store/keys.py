"""The host's key and the screen's token, in a file that other commands can read while the table runs."""

import json
import logging
import os
import re
import secrets
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from msgspec import Struct

from companion.errors import UserError
from companion.files import read_toml, write_safely

FILE_NAME = "keys.toml"
KEY = re.compile(r"[!-~]{1,200}")


class Keys(Struct, frozen=True):
    host: str
    screen: str


class NewerKeysError(UserError):
    """Not damage, so the file is left alone."""


def new_token() -> str:
    return secrets.token_urlsafe(16)


def token_from(secret: str) -> str:
    """The same secret always gives the same token, so a phone whose reply was lost can ask again."""
    return sha256(b"token " + secret.encode(errors="replace")).hexdigest()[:32]


def read_keys(folder: Path) -> Keys | None:
    path = folder / FILE_NAME
    if not path.exists():
        return None
    match read_toml(path):
        case {"version": int(version)} if version > 1:
            raise NewerKeysError(f"{path}: made by a newer companion. Upgrade this one, or delete the file.")
        case {"version": 1, "host": str(host), "screen": str(screen)} if KEY.fullmatch(
            host
        ) and KEY.fullmatch(screen):
            return Keys(host, screen)
    raise UserError(
        f"{path}: does not hold a host key and a screen token. Delete it, and new ones will be made."
    )


def write_keys(folder: Path, keys: Keys) -> None:
    text = f"version = 1\nhost = {json.dumps(keys.host)}\nscreen = {json.dumps(keys.screen)}\n"
    write_safely(folder / FILE_NAME, text.encode(), private=True)


def settle_keys(folder: Path, host_key: str | None = None) -> Keys:
    """The keys kept in the folder, made now if need be. A given host key replaces the kept one."""
    if host_key is not None and not KEY.fullmatch(host_key):
        raise UserError("--key must be 1 to 200 ASCII letters, digits or marks, with no blanks.")
    try:
        kept = read_keys(folder)
    except UserError as error:
        if isinstance(error, NewerKeysError) or not _set_aside(folder / FILE_NAME):
            raise
        kept = None
    keys = Keys(host_key or (kept.host if kept else new_token()), kept.screen if kept else new_token())
    if keys != kept:
        write_keys(folder, keys)
    return keys


def _set_aside(path: Path) -> bool:
    """A table with no keyboard must still start. A file that is merely forbidden to us is not damaged."""
    kept = next(name for n in count(1) if not (name := path.with_name(f"damaged-keys-{n}.toml")).exists())
    with suppress(OSError):
        if os.access(path, os.R_OK):
            path.rename(kept)
            logging.getLogger(__name__).warning(
                "%s was damaged, and is kept as %s. The host and screen links are new.", path, kept.name
            )
            return True
    return False
