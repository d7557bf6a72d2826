"""A deck as a spreadsheet or as JSON. Each imports back whole."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator

import msgspec

from companion.content.decks.grouping import card_label
from companion.content.decks.library import VERSION
from companion.content.decks.model import CATEGORIES, Deck, Question
from companion.content.media_store import MediaStore

FORMATS = ("xlsx", "csv", "json", "zip")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# What a spreadsheet would run as a formula, or rewrite as a number, date or time.
_NOT_TEXT = re.compile(
    rf"[=+\-@'＝＋－＠].*|true|false|(?=.*[0-9])(?:[0-9\s.,:/%$€£()+e-]|[ap]m|{_MONTH}){{1,30}}",
    re.IGNORECASE,
)
_SAFE_NUMBER = re.compile("0|[1-9][0-9]{0,10}")
# Columns that are written only for a deck that uses them.
_EXTRAS: dict[str, Callable[[Question], str]] = {
    "Symbol": lambda question: question.topic and CATEGORIES[question.category],
    "Picture": lambda question: question.picture,
    "Sound": lambda question: question.sound,
}
_WIDTHS = {"A": 6, "B": 28, "C": 20, "D": 10, "E": 70}


def as_file(deck: Deck, ending: str, store: MediaStore) -> bytes:
    """`ending` is one of FORMATS. Only a zip holds the pictures and sounds, which the others name."""
    if ending != "zip":
        return {"xlsx": as_xlsx, "csv": as_csv, "json": as_json}[ending](deck)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", strict_timestamps=False) as archive:
        archive.writestr("questions.xlsx", as_xlsx(deck))
        for name in sorted({name for question in deck.questions for name in question.media}):
            if path := store.path(name):
                archive.write(path, f"media/{name}")
    return packed.getvalue()


def as_json(deck: Deck) -> bytes:
    return msgspec.json.encode({"version": VERSION, "title": deck.title, "cards": deck.cards})


def as_csv(deck: Deck) -> bytes:
    """CSV cannot mark a cell as text, so one at risk gets a leading apostrophe, which import removes."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_guarded, row) for row in _rows(deck))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8


def as_xlsx(deck: Deck) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = "A2"
    for column in "ABCDEFGHIJKL":
        sheet.column_dimensions[column].width = _WIDTHS.get(column, 24)
        sheet.column_dimensions[column].number_format = "@"

    def text_cell(text: str) -> Cell:
        cell: Cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", text))
        cell.data_type, cell.number_format = "s", "@"
        return cell

    for row in _rows(deck):
        sheet.append([text_cell(text) if text else None for text in row])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _guarded(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(text.strip()) and not _SAFE_NUMBER.fullmatch(text) else text


def _rows(deck: Deck) -> Iterator[list[str]]:
    questions = deck.questions
    max_wrong = max([3, *(len(question.wrong) for question in questions)])
    max_accepted = max([1, *(len(question.answers) - 1 for question in questions)])
    extras = {heading: cell for heading, cell in _EXTRAS.items() if any(map(cell, questions))}
    yield [
        *("Card", "Subject", "Category", "Difficulty", "Question", "Answer"),
        *(f"Wrong {number + 1}" for number in range(max_wrong)),
        *(f"Also accepted {number + 1}" for number in range(max_accepted)),
        *extras,
    ]
    for number, card in enumerate(deck.cards, 1):
        for question in card.questions:
            answer, *accepted = question.answers
            yield [
                *(
                    card_label(number, card.fixed_id),
                    card.subject,
                    question.category_name,
                    question.difficulty,
                ),
                *(question.text, answer, *question.wrong, *[""] * (max_wrong - len(question.wrong))),
                *(*accepted, *[""] * (max_accepted - len(accepted))),
                *(cell(question) for cell in extras.values()),
            ]
