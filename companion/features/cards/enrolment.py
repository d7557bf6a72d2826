"""Which tag or sticker is on which card from the real box."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from companion.devices.uids import normalise_uid
from companion.errors import UserError
from companion.files import parse_toml, read_toml, write_safely
from companion.printing.codes import code_in

FILE_NAME = "enrolled-cards.toml"


class CardName(Struct, frozen=True):
    game: str
    deck: str
    card: str


class Mark(Struct, frozen=True):
    """What is stuck on a card: a tag's uid, or a sticker's code."""

    kind: Literal["tag", "sticker"]
    value: str


class Enrolment:
    """The file is read again when it has changed. A faulty one raises UserError, and is never replaced."""

    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder / FILE_NAME
        self._marks: dict[Mark, CardName] = {}
        self._read_as: tuple[int, int, int] | None = None

    def marks(self) -> Mapping[Mark, CardName]:
        if (stamp := self._stamp()) != self._read_as:
            self._marks = self._read() if stamp else {}
            self._read_as = stamp
        return self._marks

    def add(self, mark: Mark, card: CardName) -> None:
        if self.marks().get(mark, card) != card:
            raise UserError(
                f"That {mark.kind} is on another card. Use a new one, or remove it from that card."
            )
        self._save({**self.marks(), mark: card})

    def remove(self, mark: Mark) -> None:
        self._save({other: card for other, card in self.marks().items() if other != mark})

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            facts = self.path.stat()
        except OSError:
            return None
        return facts.st_mtime_ns, facts.st_size, facts.st_ino

    def _read(self) -> dict[Mark, CardName]:
        from companion.features.cards.enrolment_schema import EnrolmentForm
        from companion.schemas import validate

        marks = {}
        for entry in validate(EnrolmentForm, read_toml(self.path), str(self.path)).cards:
            tag, sticker = normalise_uid(entry.tag), code_in(entry.sticker)
            mark = Mark("tag", tag) if tag else Mark("sticker", sticker or "")
            marks[mark] = CardName(entry.game, entry.deck, entry.card)
        return marks

    def _save(self, marks: dict[Mark, CardName]) -> None:
        import tomli_w

        cards = [asdict(card) | {mark.kind: mark.value} for mark, card in marks.items()]
        content = tomli_w.dumps({"version": 1, "cards": cards}).encode(errors="replace")
        parse_toml(content, str(self.path))
        write_safely(self.path, content)
        self._marks, self._read_as = marks, self._stamp()
