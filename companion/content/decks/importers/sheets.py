"""Questions from rows of cells, whether those came from a CSV file or a workbook."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from companion.content.decks.import_result import (
    ImportResult,
    Labels,
    UnusableQuestionError,
    check_count,
    clean,
    quoted,
)
from companion.content.decks.importers.headers import Header, check_header, header_of
from companion.content.decks.importers.keys import KeyStyle, key_style_of, numbered_choices, right_choices

MAX_ROWS_ABOVE_HEADER = 40
_TYPED = ("fillintheblank", "fillintheblanks", "typing", "typinganswer", "typeanswer", "shortanswer")
_UNMARKED = ("poll", "draw", "openended", "wordcloud", "slide", "reorder", "match")
_ERRORS = frozenset({"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"})


class Row(NamedTuple):
    """A row with something in it. `fault` says why its cells cannot be trusted."""

    where: str
    cells: Sequence[str]
    fault: str = ""


def find_header(rows: Iterator[Row]) -> Header | None:
    """Uses up the rows as far as the header, and so any title and instructions above it."""
    return next(filter(None, (header_of(row.cells) for row in islice(rows, MAX_ROWS_ABOVE_HEADER))), None)


def read_rows(header: Header, rows: Iterator[Row], result: ImportResult, from_csv: bool) -> None:
    check_header(header)
    wanted = []
    for row in rows:
        if from_csv and header.layout == "Companion":
            row = row._replace(cells=[cell.removeprefix("'") for cell in row.cells])  # see export.py
        if row.fault or _is_question(header, row.cells):
            wanted.append(row)
            check_count(len(wanted))
    key_style = KeyStyle()
    if header.columns["choice"] and not header.numbers_its_keys:
        key_style = key_style_of(
            (header.one("key", row.cells), header.all("choice", row.cells)) for row in wanted
        )
    for row in wanted:
        with result.at(row.where):
            if row.fault:
                raise UnusableQuestionError(row.fault)
            if from_csv and not header.numbers_its_keys and any(row.cells[len(header.cells) :]):
                raise UnusableQuestionError(
                    "It has more cells than the header. Put quotes round text that holds a separator."
                )
            _read_row(header, row.cells, key_style, result)


def read_without_header_row(rows: Iterator[Row], result: ImportResult) -> bool:
    """With no header, only two columns with question marks in the first are plain enough to trust."""
    first = list(islice(rows, MAX_ROWS_ABOVE_HEADER))
    pairs = [row for row in first if len(row.cells) > 1 and row.cells[1]]
    asking = [row for row in pairs if row.cells[0].rstrip().endswith(("?", "？")) and not any(row.cells[2:])]
    if len(asking) * 2 <= len(pairs):
        return False
    start = first.index(pairs[0])
    if pairs[0] not in asking and len(pairs[0].cells[0].split()) <= 2:
        start += 1  # a header in words that we do not know
    result.note("No header was found, so the first column is taken as questions and the second as answers.")
    header = Header(("", ""), {"question": [0], "key": [1], "choice": []})
    read_rows(header, chain(first[start:], rows), result, from_csv=True)
    return True


def _is_question(header: Header, cells: Sequence[str]) -> bool:
    """Templates come with numbered empty rows and a row of help, and pasted sheets repeat the header."""
    text = header.one("question", cells)
    answers = [cell for role in ("key", "choice", "wrong") for cell in header.all(role, cells)]
    if not any(answers):
        return bool(text) and not text.startswith("#")
    if clean(text[:40]).casefold().startswith("text of the question"):
        return False
    return text.casefold() != header.one("question", header.cells).casefold() or not header_of(cells)


def _read_row(header: Header, cells: Sequence[str], key_style: KeyStyle, result: ImportResult) -> None:
    text, key, choices = header.one("question", cells), header.one("key", cells), header.all("choice", cells)
    wrong, accepted = header.all("wrong", cells), header.all("accepted", cells)
    labels = Labels(
        *(header.one(role, cells) for role in ("category", "difficulty", "subject", "card", "symbol"))
    )
    kind = re.sub("[^a-z]", "", header.one("type", cells).casefold())
    if header.layout != "Companion" and (errors := _ERRORS.intersection((text, key, *choices, *wrong))):
        raise UnusableQuestionError(f"A cell holds the spreadsheet error {min(errors)}. Retype it as text.")
    if header.one("picture", cells):
        result.note("Pictures are left out. Check that their questions make sense without them.")
    if kind in _UNMARKED and (any(choices) or not key):
        raise UnusableQuestionError(
            f"A question of type {quoted(header.one('type', cells))} has no one right answer."
        )
    if _is_typed(header, cells, kind) and any(choices) and (not key or header.numbers_its_keys):
        result.add(text, choices + accepted, labels=labels)
    elif header.numbers_its_keys:
        result.add_choices(text, choices, numbered_choices(key, choices), labels)
    elif any(choices):
        right = right_choices(key, choices, key_style)
        result.add_choices(text, [*choices, *wrong], right, labels, accepted)
    elif choices and key_style.by_place and len(key) == 1:
        raise UnusableQuestionError(f"The key is {quoted(key)}, but its choices are blank.")
    else:
        if header.layout != "Companion":
            wrong, accepted = _listed(wrong), _listed(accepted)
        result.add(text, header.all("key", cells) + accepted if key else [], wrong, labels)


def _is_typed(header: Header, cells: Sequence[str], kind: str) -> bool:
    if header.layout != "Blooket":
        return kind in _TYPED
    return any(cell.strip().casefold() == "typing" for cell in cells[max(header.columns["key"] or [0]) + 1 :])


def _listed(cells: list[str]) -> list[str]:
    """A lone column of wrong or accepted answers may hold several, parted by bars or semicolons."""
    return cells[0].split("|" if "|" in cells[0] else ";") if len(cells) == 1 else cells
