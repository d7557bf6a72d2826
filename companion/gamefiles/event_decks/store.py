"""The imported decks of event cards. Each is DATA/event-decks/NAME.toml: a `cards.toml` with one deck."""

import re
from itertools import count
from pathlib import Path

from msgspec import Struct

from companion.content.decks.library import name_for
from companion.content.toml_writer import as_toml
from companion.errors import NotFoundError, UserError
from companion.files import MAX_TOML_BYTES, read_toml, write_safely
from companion.games.datagame.cards import CardsFile, EventDeck
from companion.schemas import validate

_NAME = re.compile("[a-z0-9][a-z0-9_-]{0,39}")


class EventDeckListing(Struct, frozen=True):
    name: str
    title: str
    cards: int
    problem: str = ""


class EventDeckStore:
    """A game holds its own copy of a deck, so nothing here can harm one."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "event-decks"

    def names(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob("*.toml") if _NAME.fullmatch(path.stem))

    def listing(self) -> list[EventDeckListing]:
        found = []
        for name in self.names():
            try:
                deck = self.load(name)
                found.append(EventDeckListing(name, deck.title, len(deck.cards)))
            except UserError as error:
                found.append(EventDeckListing(name, name, 0, str(error)))
        return found

    def load(self, name: str) -> EventDeck:
        path = self._existing(name)
        decks = validate(CardsFile, read_toml(path), str(path)).decks
        if len(decks) != 1:
            raise UserError(f"{path}: must hold exactly one deck. Import it again.")
        return next(iter(decks.values()))

    def save(self, deck: EventDeck, *, replace: bool = False) -> str:
        """Under a name made from its title, which is returned."""
        titles = {each.name: each.title.casefold() for each in self.listing()}
        name = next((name for name, title in titles.items() if title == deck.title.casefold()), "")
        if name and not replace:
            raise UserError(
                f'There are already event cards called "{name}". Use another title, or replace them.'
            )
        if not name:
            # Titles with no Latin letters all give the same name.
            stem = name_for(deck.title)
            tries = (stem if n == 1 else f"{stem[:35]}-{n}" for n in count(1))
            name = next(each for each in tries if each not in titles)
        text = as_toml("cards", CardsFile(version=1, decks={name: deck}))
        if len(text) > MAX_TOML_BYTES:
            raise UserError(f"That deck would take over {MAX_TOML_BYTES:,} bytes. Split it.")
        write_safely(self._folder / f"{name}.toml", text)
        return name

    def remove(self, name: str) -> None:
        path = self._existing(name)
        try:
            path.unlink()
        except OSError as error:
            raise UserError(f"{path}: cannot be deleted ({error.strerror}). Check its permissions.") from None

    def _existing(self, name: str) -> Path:
        if name not in self.names():
            known = ", ".join(self.names()) or "none yet"
            raise NotFoundError(f'There are no event cards called "{name[:40]}". This table has: {known}.')
        return self._folder / f"{name}.toml"
