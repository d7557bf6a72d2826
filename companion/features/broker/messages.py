"""The topics, and the shapes of what a table publishes. A hall reads them by the same shapes."""

import re
import unicodedata
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from companion.features.convention.results import MAX_REMOVED, MAX_RESULTS

ROOT = "tabletop"
ONLINE, OFFLINE = b"online", b"offline"
TOPIC_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
HEARTBEAT_SECONDS = 30.0
"""A table repeats its retained messages this often, so a hall can tell when it has hung."""
MAX_SEATS = 32
MAX_PROBLEMS = 12

Count = Annotated[int, Meta(ge=0, le=10**6)]
Number = Annotated[int, Meta(ge=-(10**12), le=10**12)]
Id = Annotated[str, Meta(max_length=32)]


def topic_name(name: str) -> str:
    """As one level of a topic, in the letters that Home Assistant allows. "Table 1" is "Table-1"."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    plain = re.sub(r"[^A-Za-z0-9_-]+", "-", letters).strip("-")[:50]
    if plain and letters.isascii():
        return plain
    # Or two names in another script would come out the same.
    return f"{plain or 'table'}-{sha256(name.encode()).hexdigest()[:6]}"


def topic(name: str, leaf: str) -> str:
    return f"{ROOT}/{name}/{leaf}"


class PublishedSeat(Struct, frozen=True):
    name: str = ""
    colour: str = ""
    bot: bool = False
    points: Number = 0


class Problem(Struct, frozen=True):
    kind: str
    text: str


class TableState(Struct, frozen=True):
    id: Id = ""
    """Random, and the table's for good. It tells two tables with one name apart."""
    name: str = ""
    address: str = ""
    convention: bool = False
    stage: str = "idle"
    """One of idle, attract, lobby, playing and results."""
    paused: bool = False
    game: str | None = None
    title: str | None = None
    seats: Annotated[list[PublishedSeat], Meta(max_length=MAX_SEATS)] = []
    turn: Count | None = None
    winner: Count | None = None
    free: Count = 0
    waiting: Count = 0
    wait: Count | None = None
    """In minutes, for somebody who joins now. None if nobody can say."""
    problems: Annotated[list[Problem], Meta(max_length=MAX_PROBLEMS)] = []


class Credit(Struct, frozen=True, gc=False):
    """One person's result in one game."""

    game: Id
    """No other game at any table has it, unless that table holds a copy of this one's results."""
    name: str
    won: bool
    points: Number


class TableResults(Struct, frozen=True):
    """All of today's results. Each message replaces the last, so none can be counted twice or missed."""

    id: Id
    day: Count
    version: Number
    """With `day`, it tells which of two messages from one table is the later."""
    credits: Annotated[list[Credit], Meta(max_length=MAX_RESULTS)]
    removed: Annotated[list[Id], Meta(max_length=MAX_REMOVED)] = []
