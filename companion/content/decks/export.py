"""A deck as a spreadsheet or as JSON. Each imports back whole."""

import csv
import io
import re
from collections.abc import Iterator

import msgspec

from companion.content.decks.grouping import card_label
from companion.content.decks.library import VERSION
from companion.content.decks.model import CATEGORIES, Deck

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# What a spreadsheet would run as a formula, or rewrite as a number, date or time.
_NOT_TEXT = re.compile(
    rf"[=+\-@'＝＋－＠].*|true|false|(?=.*[0-9])(?:[0-9\s.,:/%$€£()+e-]|[ap]m|{_MONTH}){{1,30}}",
    re.IGNORECASE,
)
_SAFE_NUMBER = re.compile("0|[1-9][0-9]{0,10}")
_WIDTHS = {"A": 6, "B": 28, "C": 20, "D": 10, "E": 70}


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
    yield [
        *("Card", "Subject", "Category", "Difficulty", "Question", "Answer"),
        *(f"Wrong {number + 1}" for number in range(max_wrong)),
        *(f"Also accepted {number + 1}" for number in range(max_accepted)),
        "Symbol",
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
                CATEGORIES[question.category],
            ]
