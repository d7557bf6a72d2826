"""broker.toml: the broker that the host has set, and what the table is called there."""

import logging
import secrets
import socket
from pathlib import Path
from typing import Annotated

import msgspec
import tomli_w
from msgspec import Meta, Struct

from companion.errors import UserError
from companion.features.broker.address import Broker, parse_broker
from companion.features.broker.messages import Id
from companion.files import read_toml, write_safely
from companion.store.backup import BROKER_FILE
from companion.table import plain_name

VERSION = 1
MAX_NAME_LENGTH = 40


class BrokerSettings(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    id: Id = msgspec.field(default_factory=lambda: secrets.token_hex(8))
    name: str = ""
    url: str = ""
    """Empty for no broker."""
    username: str = ""
    password: str = ""
    ca: str = ""
    published_as: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{0,64}\Z")] = ""
    """The name in its topics when it last had a broker, so that a new name can clear the old one's."""

    def broker(self) -> Broker | None:
        return parse_broker(self.url, self.username, self.password, self.ca) if self.url else None


def table_name(given: str) -> str:
    return plain_name(given or socket.gethostname()[:MAX_NAME_LENGTH] or "table", MAX_NAME_LENGTH)


def load_settings(folder: Path) -> tuple[BrokerSettings, str]:
    """With what is wrong with the file, if anything is. The table then starts with no broker."""
    path = folder / BROKER_FILE
    if not path.exists():
        return BrokerSettings(), ""
    trouble = f"{BROKER_FILE} is damaged or cannot be read. Set the broker again on the host's Broker page."
    try:
        settings = msgspec.convert(read_toml(path), BrokerSettings)
        if settings.version <= VERSION:
            settings.broker()
            table_name(settings.name)
            return settings, ""
        trouble = f"{BROKER_FILE} was saved by a newer companion. Upgrade this one, or set the broker again."
    except (UserError, msgspec.ValidationError):
        # A parser's own words may quote the line that holds the password.
        pass
    logging.getLogger(__name__).warning("%s", trouble)
    return BrokerSettings(), trouble


def save_settings(folder: Path, settings: BrokerSettings) -> None:
    write_safely(folder / BROKER_FILE, tomli_w.dumps(msgspec.to_builtins(settings)).encode(), private=True)
