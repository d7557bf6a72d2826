"""The shipped decks, and those that the owner has imported into the data folder."""

import re
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

import msgspec

from companion.content.decks.excerpts import Sample, read_excerpt
from companion.content.decks.model import CATEGORIES, DIFFICULTIES, Card, Deck
from companion.content.media_store import MediaStore
from companion.errors import UserError
from companion.files import read_toml, slug, write_safely

SHIPPED = {
    "tos": "The Original Series",
    "tng": "The Next Generation",
    "ds9": "Deep Space Nine",
    "voy": "Voyager",
}
SHIPPED_FOLDER = Path(__file__).parent / "shipped"
VERSION = 2
"""Version 1 had no topics, pictures or sounds, so its files are read as questions that have none."""
MAX_NAME_LENGTH = 40
MAX_TITLE_LENGTH = 80
_SAFE_NAME = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_NAME_LENGTH - 1}}}")
_STORED_MEDIA = re.compile(rb'"(?:picture|sound)":"[0-9a-f]')
_STORED_TITLE = re.compile(rb'"title":\s*("(?:[^"\\]|\\.)*")')


class _DeckFile(msgspec.Struct):
    """The cards come last, so that a listing reads only the head of the file, and a game only some cards."""

    version: int
    title: str
    cards: tuple[Card, ...]


class _Versioned(msgspec.Struct):
    version: int


class DeckLibrary:
    """With no data folder it holds the shipped decks alone."""

    def __init__(self, data_folder: Path | None = None) -> None:
        self._folder = None if data_folder is None else data_folder / "decks"

    @property
    def media(self) -> MediaStore:
        return MediaStore(self._folder and self._folder.parent)

    def revision(self, name: str) -> str:
        """Changes whenever the saved file does. Take it before `load`, so that it is never the newer."""
        path = SHIPPED_FOLDER / f"{name}.toml" if name in SHIPPED else self._existing(name)
        try:
            with path.open("rb") as file:
                return file_digest(file, "sha256").hexdigest()[:16]
        except OSError as error:
            raise UserError(f"{path}: cannot be read ({error.strerror}). Check its permissions.") from None

    def names(self) -> dict[str, str]:
        """Each deck's title by its name, the shipped ones first."""
        return SHIPPED | {path.stem: _title_of(path) for path in self._imported()}

    def summaries(self) -> list[dict[str, object]]:
        return [
            {"name": name, "title": title, "shipped": name in SHIPPED, "questions": size, "media": media}
            for name, title in self.names().items()
            for size, media in [self._count(name)]
        ]

    def size(self, name: str) -> int:
        return self._count(name)[0]

    def _count(self, name: str) -> tuple[int, bool]:
        """How many questions it has, and whether it has pictures or sounds, found without loading it."""
        shipped = name in SHIPPED
        path = SHIPPED_FOLDER / f"{name}.toml" if shipped else self._existing(name)
        mark = b"\n[[card.question]]" if shipped else b'"answers":'
        found, media, tail = 0, False, b""
        with suppress(OSError), path.open("rb") as file:
            while block := file.read(1 << 18):
                found += (tail[1 - len(mark) :] + block).count(mark)
                media = media or bool(_STORED_MEDIA.search(tail + block))
                tail = block[-32:]
        return found, media

    def load(self, name: str, max_bytes: int | None = None, sample: Sample | None = None) -> Deck:
        """Of a file over `max_bytes`, only the `sample`, or else about that much of its first cards."""
        if name in SHIPPED:
            return _load_shipped(name)
        path = self._existing(name)
        try:
            with path.open("rb") as file:
                raw = file.read() if max_bytes is None else read_excerpt(file, max_bytes, sample)
            if (version := msgspec.json.decode(raw, type=_Versioned).version) not in (1, VERSION):
                raise UserError(
                    f"{path}: saved as version {version}, and this program reads up to {VERSION}. "
                    "Update the program, or import the deck again."
                )
            stored = msgspec.json.decode(raw, type=_DeckFile)
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            raise UserError(f"{path}: cannot be read ({error}). Import the deck again.") from None
        return _validated(Deck(stored.title, stored.cards), str(path))

    def save(self, name: str, deck: Deck, replace: bool = False) -> None:
        if name in SHIPPED:
            raise UserError(f'"{name}" is the name of a shipped deck. Choose another name.')
        if not _SAFE_NAME.fullmatch(name):
            raise UserError(
                f'"{name[:60]}" cannot name a deck. Use up to {MAX_NAME_LENGTH} small letters, digits and '
                f'hyphens, such as "{name_for(name)}".'
            )
        if len(deck.title) > MAX_TITLE_LENGTH or not deck.title.strip() or not deck.title.isprintable():
            raise UserError(
                f'The title of deck "{name}" must be one line of 1 to {MAX_TITLE_LENGTH} characters.'
            )
        if self._folder is None:
            raise UserError("There is no data folder to keep the deck in. Give one with --data.")
        _validated(deck, f'Deck "{name}"')
        path = self._folder / f"{name}.json"
        if not replace and path in self._imported():
            raise UserError(f'There is already a deck called "{name}". Choose another name, or replace it.')
        write_safely(path, msgspec.json.encode(_DeckFile(VERSION, deck.title, deck.cards)))

    def remove(self, name: str) -> None:
        if name in SHIPPED:
            raise UserError(f'"{name}" is a shipped deck. Only imported decks can be removed.')
        path = self._existing(name)
        try:
            path.unlink()
        except OSError as error:
            raise UserError(f"{path}: cannot be removed ({error.strerror}). Check its permissions.") from None

    def _imported(self) -> list[Path]:
        paths = sorted(self._folder.glob("*.json")) if self._folder else []
        return [path for path in paths if _SAFE_NAME.fullmatch(path.stem) and path.stem not in SHIPPED]

    def _existing(self, name: str) -> Path:
        for path in self._imported():
            if path.stem == name:
                return path
        raise UserError(f'There is no deck called "{name[:60]}". Choose from: {", ".join(self.names())}.')


def name_for(title: str) -> str:
    """A safe deck name to suggest for a title, or for a file name without its extension."""
    name = slug(title, MAX_NAME_LENGTH) or "deck"
    return f"my-{name}" if name in SHIPPED else name


def _title_of(path: Path) -> str:
    """A damaged deck is still listed, so that it can be removed."""
    try:
        with path.open("rb") as file:
            title = _STORED_TITLE.search(file.read(1024))
        return msgspec.json.decode(title[1], type=str) if title else path.stem
    except (OSError, ValueError, msgspec.DecodeError):
        return path.stem


def _load_shipped(name: str) -> Deck:
    path = SHIPPED_FOLDER / f"{name}.toml"
    table = read_toml(path)
    try:
        cards = [card | {"questions": card["question"]} for card in table["card"]]
        deck = msgspec.convert({"title": table["title"], "cards": cards}, Deck)
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise UserError(
            f"{path}: not a whole deck ({error}). Run `companion deck check` on the file."
        ) from None
    return _validated(deck, str(path))


def _validated(deck: Deck, name: str) -> Deck:
    """What the rules rely on."""
    if not deck.cards:
        raise UserError(f"{name}: holds no questions. Import a file that has some.")
    for number, card in enumerate(deck.cards, 1):
        categories = {question.category for question in card.questions}
        if not 0 < len(card.questions) == len(categories & CATEGORIES.keys()) or not all(
            question.answers and question.difficulty in DIFFICULTIES for question in card.questions
        ):
            raise UserError(
                f"{name}: card {number} needs questions in different categories, each with an answer and a "
                "difficulty. Run `companion deck check` on the file."
            )
    return deck
