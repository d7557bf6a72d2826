"""What the host page does with a question file. Each is slow, and meant for a process of its own."""

from base64 import b64encode
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from companion.content.decks import export
from companion.content.decks.grouping import Symbols, categories_of
from companion.content.decks.import_result import ImportResult
from companion.content.decks.importers.archives import Files, has_sheet, media_at, media_in, open_zip
from companion.content.decks.importers.decoding import ENCODING_NAMES
from companion.content.decks.importers.delimited import SEPARATORS
from companion.content.decks.importers.layout import ROLES, ColumnLayout
from companion.content.decks.importers.mapping import QUIZ_TEXT, ImportMapping
from companion.content.decks.library import MAX_NAME_LENGTH, MAX_TITLE_LENGTH, DeckLibrary, name_for
from companion.content.decks.model import CATEGORIES, Question
from companion.content.decks.read import try_reading
from companion.content.decks.text import clean, quoted, some_of
from companion.content.images import normalise_image
from companion.content.media_store import kind_of
from companion.errors import UserError

SAMPLES = 5
SKIPS_SHOWN = 200
ROWS_SHOWN = 6
CATEGORIES_SHOWN = 60
_THUMBNAIL_PIXELS = 360

Upload = Sequence[tuple[str, Path]]
"""Files with their names: one of questions, and any pictures, sounds or zips of them."""


def preview(library: DeckLibrary, upload: Upload, mapping: ImportMapping, symbols: Symbols) -> dict[str, Any]:
    result = _read(library, upload, mapping)
    deck, questions, document = result.deck("", symbols), result.questions, result.document
    # From all through the file, as a column that slips does so after the first rows.
    spread = sorted({n * (len(questions) - 1) // (SAMPLES - 1) for n in range(SAMPLES)}) if questions else []
    return {
        "format": result.format,
        "title": deck.title,
        "questions": len(questions),
        "typed": sum(not question.wrong for question in questions),
        "cards": len(deck.cards),
        "samples": [_sample(questions[at], result) for at in spread],
        "notes": document.notes,
        "skipped": result.skipped[:SKIPS_SHOWN],
        "skipped_count": len(result.skipped),
        "problem": result.problem,
        "doubts": document.doubts,
        "table": result.layout and _table(result.layout),
        "sheets": [sheet.name for sheet in document.sheets if sheet.name and sheet.rows],
        "separator": document.separator,
        "encoding": document.encoding,
        "categories": categories_of(deck)[:CATEGORIES_SHOWN],
        "choices": {
            "roles": ROLES,
            "separators": SEPARATORS | {QUIZ_TEXT: "None: quiz text"},
            "encodings": ENCODING_NAMES,
            "symbols": CATEGORIES,
        },
    }


def save(
    library: DeckLibrary, upload: Upload, mapping: ImportMapping, symbols: Symbols, title: str, replacing: str
) -> dict[str, Any]:
    """Under the name `replacing`, or else under a name and a title that no other deck has."""
    if replacing and replacing not in library.names():
        raise UserError("The deck to replace is no longer there. Save this one as a new deck.")
    result = _read(library, upload, mapping)
    if result.problem:
        raise UserError(result.problem)
    if not result.questions:
        first = result.skipped[0]
        raise UserError(f"The file has no usable question, so nothing was kept. {first.where}: {first.why}")
    name, title = unused_name(library, clean(title) or result.deck().title, replacing)
    result.keep_media(library.media)
    deck = result.deck(title, symbols)
    library.save(name, deck, replace=bool(replacing))
    return {"name": name, "title": deck.title, "questions": len(result.questions)}


def export_deck(library: DeckLibrary, name: str, ending: str) -> bytes:
    return export.as_file(library.load(name), ending, library.media)


def keep_media(library: DeckLibrary, path: Path, filename: str, kind: str) -> str:
    return library.media.add(path.read_bytes(), kind, clean(filename))


def unused_name(library: DeckLibrary, title: str, replacing: str = "") -> tuple[str, str]:
    """A name and a title that no deck but `replacing` has."""
    others = {name: known.casefold() for name, known in library.names().items() if name != replacing}
    title = _unused(title, " {}", MAX_TITLE_LENGTH, others.values())
    return replacing or _unused(name_for(title), "-{}", MAX_NAME_LENGTH, others), title


def _read(library: DeckLibrary, upload: Upload, mapping: ImportMapping) -> ImportResult:
    media: Files = {}
    sheets = []
    for name, path in upload:
        if upload[1:] and kind_of(name):
            media[name] = path.read_bytes
        elif upload[1:] and name.lower().endswith(".zip") and (found := _media_of(name, path)) is not None:
            media |= found
        else:
            sheets.append((name, path))
    if len(sheets) != 1:
        names = some_of([quoted(name) for name, _ in sheets]) or "none"
        raise UserError(f"Choose one file of questions with its pictures and sounds. Found: {names}.")
    ((name, path),) = sheets
    return try_reading(path.read_bytes(), name, mapping, lambda: media_at(library.media.folders()) | media)


def _media_of(name: str, path: Path) -> Files | None:
    """None for a zip that holds the questions too."""
    try:
        return None if has_sheet(archive := open_zip(path)) else media_in(archive)
    except UserError as error:
        raise UserError(f"{clean(name)} {error}") from None


def _table(layout: ColumnLayout) -> dict[str, Any]:
    columns = range(len(layout.roles))
    return {
        "sheet": layout.sheet.name,
        "header": layout.header if layout.sheet.headings is None else None,
        "first_rows": [row.number for row in layout.sheet.rows[:12]],
        "headings": [clean(layout.heading(at))[:80] for at in columns],
        "roles": layout.roles,
        "rows": [
            [clean(row.cell(at))[:120] for at in columns] for row in layout.rows[:ROWS_SHOWN] if row.cells
        ],
    }


def _sample(question: Question, result: ImportResult) -> dict[str, Any]:
    picture = ""
    if question.picture:
        try:
            jpeg = normalise_image(
                result.attachments.files[question.picture](), _THUMBNAIL_PIXELS, question.picture
            )
            picture = f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
        except UserError as error:
            result.document.note(str(error))
    return {
        "text": question.text,
        "answers": question.answers,
        "wrong": question.wrong,
        "category": question.category_name or None,
        "picture": picture,
        "sound": question.sound,
    }


def _unused(wanted: str, suffix: str, longest: int, taken: Collection[str]) -> str:
    endings = (suffix.format(number) if number > 1 else "" for number in count(1))
    tries = (wanted[: longest - len(ending)] + ending for ending in endings)
    return next(text for text in tries if text.casefold() not in taken)
