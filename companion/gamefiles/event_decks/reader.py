"""A sheet, or a set of photos, as a deck of event cards."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from companion.content.decks.import_result import Skipped
from companion.content.decks.importers.archives import ZIP, Attachments, Files
from companion.content.decks.importers.documents import open_document
from companion.content.decks.importers.mapping import IGNORE, ImportMapping
from companion.content.decks.importers.markup import LOOKS_LIKE_HTML, from_html, markup_doubt
from companion.content.decks.importers.rows import Document, Row, UnusableRowError, Worksheet
from companion.content.decks.text import clean, quoted, some_of
from companion.content.decks.words import plain_words
from companion.content.media_store import MediaStore, kind_of
from companion.errors import UserError
from companion.gamefiles.event_decks.columns import (
    MAX_TITLE_LENGTH,
    Columns,
    headings_known,
    lay_out,
    number_in,
)
from companion.games.datagame.cards import EventDeck
from companion.schemas import validate

MAX_CARDS = 500
MAX_CHOICES = 6
MAX_COPIES = 20
MAX_TEXT_LENGTH = 400
MAX_TEXT_FILE_BYTES = 4 * 1024 * 1024
_SEPARATORS = ",;\t|"
_NO_SHEET = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:[\[{]\s*[\[{"]|<(?:[?!]|html|quiz|table)|version *=)')
_TOTAL = re.compile(
    r"(?:(?:grand |sub-? ?)?totals?(?: cards)?|sum|summe|gesamt|insgesamt|suma|somme):?"
    r"(?: [0-9.]+(?: cards)?)*",
    re.IGNORECASE,
)
_CAMERA_NAME = re.compile(
    r"(?:img|image|dsc[nf]?|pxl|photo|scan|p)?[0-9 ._-]*(?:mp)?|[0-9a-f -]{30,}", re.IGNORECASE
)

Card = dict[str, Any]
"""As `cards.toml` holds it. Until the deck is kept, its picture is a name among the attachments."""


@dataclass
class EventImport:
    """What a file gave, and all that was assumed or left out on the way."""

    title: str
    document: Document
    attachments: Attachments
    columns: Columns | None = None
    cards: list[Card] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        """For the command line, where a doubt is told with the flags that settle it."""
        return [*self.document.notes, *map(str, self.document.doubts)]

    def deck(self, media: MediaStore, title: str = "") -> EventDeck:
        """Its pictures are added to `media`."""
        if not self.cards:
            why = f"{self.skipped[0].where}: {self.skipped[0].why}" if self.skipped else "Check its columns."
            raise UserError(f"The file has no usable card, so nothing was kept. {why}")
        names = {card["picture"] for card in self.cards if "picture" in card}
        kept = {name: media.add(self.attachments.files[name](), "picture", name) for name in names}
        cards = [
            card | {"picture": kept[card["picture"]]} if "picture" in card else card for card in self.cards
        ]
        values = {"title": clean(title) or self.title, "read_aloud": True, "cards": cards}
        return validate(EventDeck, values, "The deck")


def read_photos(files: Files, title: str) -> EventImport:
    """A card for each, in the order of their names. A name that a camera gave is no title."""
    result = EventImport(_title_from(title), Document("Photos"), Attachments(files))
    names = sorted((name for name in files if kind_of(name) == "picture"), key=_natural_order)
    if not 0 < len(names) <= MAX_CARDS:
        raise UserError(
            f"Found {len(names):,} pictures. Choose a sheet, or 1 to {MAX_CARDS} photos of cards."
        )
    for number, name in enumerate(names, 1):
        stem = _title_from(name)
        card_id = _unused_id(stem, [card["id"] for card in result.cards])
        title = f"Card {number}" if _CAMERA_NAME.fullmatch(stem) else stem[0].upper() + stem[1:]
        result.cards.append({"id": card_id, "title": title, "picture": name})
    return result


def read_sheet(raw: bytes, filename: str, mapping: ImportMapping, media: Files) -> EventImport:
    try:
        document, sheet = _open(raw, mapping)
        columns = lay_out(sheet, mapping)
        title = clean(document.title)[:MAX_TITLE_LENGTH].strip() or _title_from(filename)
        result = EventImport(title, document, Attachments(media, document.attachments), columns)
        _read_rows(result, columns, mapping.markup == "html")
    except UserError as error:
        raise UserError(f"{clean(filename)} {error}") from None
    _note_assumptions(result, columns, mapping)
    return result


def _open(raw: bytes, mapping: ImportMapping) -> tuple[Document, Worksheet]:
    """The question importer finds a separator by the question marks, so here each is tried in turn."""
    if len(raw) > MAX_TEXT_FILE_BYTES and not raw.startswith((*ZIP, b"\xd0\xcf")):
        raise UserError(f"is far too large for a deck of up to {MAX_CARDS} cards. Split it.")
    if _NO_SHEET.match(raw):
        raise UserError("is JSON, TOML, XML or a web page, and not a sheet. Save the cards as xlsx or CSV.")
    documents = [open_document(raw, replace(mapping, separator=mapping.separator or ","))]
    if documents[0].encoding and not mapping.separator:
        documents += [open_document(raw, replace(mapping, separator=each)) for each in _SEPARATORS[1:]]
    sheets = [
        (document, sheet)
        for document in documents
        for sheet in document.sheets
        if sheet.rows and mapping.sheet in ("", sheet.name)
    ]
    if not sheets:
        raise UserError(
            f"has no filled sheet{mapping.sheet and f' called {quoted(mapping.sheet)}'}. Check the file."
        )
    return max(sheets, key=lambda pair: (headings_known(pair[1]), _evenness(pair[1])))


def _evenness(sheet: Worksheet) -> tuple[int, int]:
    """How many rows have the commonest number of cells, and that number. Commas in prose cut unevenly."""
    widths = Counter(len(row.cells) for row in sheet.rows if len(row.cells) > 1)
    rows, width = max(((rows, width) for width, rows in widths.items()), default=(0, 0))
    return 2 * rows - sum(row.fault != "" for row in sheet.rows), width


def _read_rows(result: EventImport, columns: Columns, html: bool) -> None:
    rows = [row._replace(cells=[_words(cell, html) for cell in row.cells]) for row in columns.rows]
    if len(rows) > MAX_CARDS * MAX_CHOICES:
        raise UserError(f"holds more than the limit of {MAX_CARDS} cards. Split it.")
    missing: dict[str, None] = {}
    groups = _by_card(rows, columns)
    headings = _heading_rows(groups, columns)
    for group in groups:
        try:
            if _TOTAL.fullmatch(" ".join(filter(None, group[0].cells))) and not group[1:]:
                raise UnusableRowError("It looks like the sheet's total. If it is a card, give it a text.")
            if group[0].number in headings:
                title = quoted(next(filter(None, group[0].cells)))
                raise UnusableRowError(f"{title} looks like a heading. If it is a card, give it a text.")
            card = _card(group, columns)
            _find_picture(card, result.attachments, missing)
            _name(card, result.cards)
            result.cards.append(card)
        except UnusableRowError as why:
            result.skipped.append(Skipped(group[0].where, str(why)))
        if len(result.cards) > MAX_CARDS:
            raise UserError(f"holds more than the limit of {MAX_CARDS} cards. Split it.")
    if missing:
        result.document.note(
            f"These pictures were not found, and are left out: {some_of([*missing])}. "
            "Add their files or a zip of them (--media)."
        )


def _words(cell: str, html: bool) -> str:
    """Line breaks stay for now, as they may part the choices in one cell."""
    return from_html(cell)[0] if html else "\n".join(filter(None, map(clean, cell.splitlines())))


def _cells(row: Row, columns: Columns, *roles: str) -> list[str]:
    return [clean(cell) for role in roles for at in columns.having(role) if (cell := row.cell(at))]


def _by_card(rows: list[Row], columns: Columns) -> list[list[Row]]:
    """A row with only a choice carries on the card above it."""
    groups: list[list[Row]] = []
    for row in rows:
        if row.fault or _cells(row, columns, "id", "title", "text", "picture") or not groups:
            groups.append([row])
        elif _cells(row, columns, "choice", "choices", "outcome"):
            groups[-1].append(row)
    return groups


def _heading_rows(groups: list[list[Row]], columns: Columns) -> set[int]:
    """A lone title among fuller cards heads those below it, if its place or its writing sets it apart."""
    lone = [row for row, *more in groups if not more and not row.fault and sum(map(bool, row.cells)) == 1]
    full = [row for row, *_ in groups if sum(map(bool, row.cells)) > 1]
    if len(full) < max(2, len(lone)):
        return set()
    filled = {row.number for row in columns.sheet.rows if any(row.cells)}
    spaced_out = all(row.number - 1 not in filled for row in full[1:])
    in_capitals = any(title.isupper() for row in full for title in _cells(row, columns, "title"))

    def is_set_apart(row: Row, title: str) -> bool:
        leads = not columns.header and row.number < full[0].number
        follows_a_gap = row.number - 1 not in filled and not spaced_out
        return leads or follows_a_gap or title.endswith(":") or (title.isupper() and not in_capitals)

    return {
        row.number
        for row in lone
        for title in _cells(row, columns, "title")
        if row.number < full[-1].number and is_set_apart(row, title)
    }


def _card(rows: list[Row], columns: Columns) -> Card:
    first = rows[0]
    headed = len(columns.headings) - next((n for n, h in enumerate(columns.headings[::-1]) if h), 0)
    if first.fault:
        raise UnusableRowError(first.fault)
    unheaded = (at for at in columns.having(IGNORE) if at >= headed)
    if columns.sheet.separator and any(row.cell(at) for at in unheaded for row in rows):
        raise UnusableRowError(
            "It has more cells than headings. Put quotation marks round text with a comma."
        )
    card: Card = {
        role: cells[0] for role in ("id", "title", "picture") if (cells := _cells(first, columns, role))
    }
    if text := " ".join(_cells(first, columns, "text")):
        card["text"] = _within(text, MAX_TEXT_LENGTH, "text")
    if not card.keys() - {"id"}:
        raise UnusableRowError("It has no title, text or picture.")
    _within(card.get("title", ""), MAX_TITLE_LENGTH, "title")
    for copies in _cells(first, columns, "copies")[:1]:
        if (number := number_in(copies)) not in range(1, MAX_COPIES + 1):
            raise UnusableRowError(f"{quoted(copies)} is no number of copies. Use 1 to {MAX_COPIES}.")
        card["copies"] = int(number)
    if choices := [choice for row in rows for choice in _choices(row, columns)]:
        card["choices"] = choices
    if len(choices) > MAX_CHOICES:
        raise UnusableRowError(f"It has {len(choices)} choices. A card can have {MAX_CHOICES}.")
    return card


def _choices(row: Row, columns: Columns) -> Iterator[Card]:
    outcomes = columns.outcomes()
    pairs = [(row.cell(at), row.cell(outcomes.get(at, -1))) for at in columns.choices()]
    for cell in (row.cell(at) for at in columns.having("choices")):
        for item in re.split(r"[|\n]" if re.search(r"[|\n]", cell) else ";", cell):
            label, *rest = re.split("->|=>|→|: ", item, maxsplit=1)
            pairs.append((label, "".join(rest)))
    for label, outcome in ((clean(label), clean(outcome)) for label, outcome in pairs):
        if outcome and not label:
            raise UnusableRowError(f"The outcome {quoted(outcome)} has no choice. Add one, or remove it.")
        if label:
            told = {"text": _within(outcome, MAX_TEXT_LENGTH, "outcome")} if outcome else {}
            yield {"label": _within(label, MAX_TITLE_LENGTH, "choice"), **told}


def _within(text: str, limit: int, what: str) -> str:
    if len(text) > limit:
        raise UnusableRowError(f"The {what} {quoted(text)} is longer than {limit} characters. Shorten it.")
    return text


def _find_picture(card: Card, attachments: Attachments, missing: dict[str, None]) -> None:
    if cell := card.pop("picture", ""):
        if found := attachments.find(cell, "picture"):
            card["picture"] = found
        elif card.keys() & {"title", "text"}:
            missing[quoted(cell)] = None
        else:
            raise UnusableRowError(f"Its picture {quoted(cell)} was not found, and it has no words.")


def _name(card: Card, before: list[Card]) -> None:
    """A printed card's code comes from its id, so that is made from its words and not from its place."""
    taken = [each["id"] for each in before]
    if "id" in card and _unused_id(card["id"], ()) in taken:
        raise UnusableRowError(f"An earlier card has the id {quoted(card['id'])}. Change one of them.")
    source = card.get("id") or card.get("title") or card.get("text") or _title_from(card["picture"])
    card["id"] = _unused_id(source, taken)
    card.setdefault("title", f"Card {len(before) + 1}")


def _note_assumptions(result: EventImport, columns: Columns, mapping: ImportMapping) -> None:
    document, paired = result.document, columns.outcomes().values()
    others = [quoted(sheet.name) for sheet in document.sheets if sheet.rows and sheet is not columns.sheet]
    if others and not mapping.sheet:
        document.note(
            f"Only the sheet {quoted(columns.sheet.name)} is read, and not {some_of(others)} (--sheet)."
        )
    if not mapping.columns and not headings_known(columns.sheet):
        document.note(
            "No headings were recognised, so the columns are guessed. Check them (--columns, --header)."
        )
    if not mapping.markup:
        tagged = (row.where for row in columns.rows if any(map(LOOKS_LIKE_HTML.search, row.cells)))
        document.doubts += map(markup_doubt, islice(tagged, 1))
    bare = [
        quoted(card["title"]) for card in result.cards if not card.keys() & {"text", "picture", "choices"}
    ]
    if 0 < len(bare) < len(result.cards):
        document.note(f"These have only a title, so check that they are cards: {some_of(bare)}.")
    above = [row.where for row in columns.sheet.rows if row.number < columns.header]
    if above:
        document.note(f"Ignored above the headings: {some_of(above)}.")
    spare = [at for role in ("id", "title", "picture", "copies") for at in columns.having(role)[1:]]
    unused = sorted(
        [*columns.having(IGNORE), *spare, *(at for at in columns.having("outcome") if at not in paired)]
    )
    if ignored := [columns.name(at) for at in unused if any(row.cell(at) for row in columns.rows)]:
        document.note(f"Ignored: {', '.join(dict.fromkeys(ignored))}.")


def _title_from(filename: str) -> str:
    stem = PurePosixPath(filename.replace("\\", "/")).stem
    return clean(stem.replace("_", " "))[:MAX_TITLE_LENGTH].strip() or "Events"


def _unused_id(text: str, taken: Collection[str]) -> str:
    words = re.findall("[a-z0-9]+", " ".join(plain_words(text)) if not text.isascii() else text.lower())
    stem = "-".join(words)[:32].strip("-") or f"card-{text.encode().hex()[:24]}"
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)


def _natural_order(name: str) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), name.casefold())
