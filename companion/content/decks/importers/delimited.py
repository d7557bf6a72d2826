"""Lines of cells: CSV and its kin, Anki and Quizlet exports, and chat-bots' lists."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from companion.content.decks import limits
from companion.content.decks.importers.headers import names_a_table
from companion.content.decks.importers.rows import MAX_ROWS_ABOVE_HEADER, Document, Row, Worksheet, collect

SEPARATORS = {
    "\t": "Tab",
    ";": "Semicolon",
    "|": "Bar",
    "`": "Backtick",
    "*": "Star",
    "---": "Three dashes",
    "::": "Two colons",
    ",": "Comma",
    " - ": "Dash",
    " – ": "Long dash",
    "=": "Equals sign",
    ":": "Colon",
}
_SPREADSHEET = (",", ";", "\t", "|")
_BY_NAME = {name.casefold(): sign for sign, name in SEPARATORS.items()} | {"pipe": "|", "space": " "}
_DECLARED = re.compile(r'"?sep=([^"\s])"?|#separator: ?(.+)', re.IGNORECASE)
_ANKI_SETTING = re.compile(r"#(separator|html|columns|tags|deck|notetype|\w+ column):(.*)")
_BOT_CATEGORY = re.compile(r"([^:?]{1,30}):\s+(.+)")
_NUMBERED = re.compile(r"[0-9]{1,4}[.)] ")
_TABLE_RULE = re.compile(r"[|: -]*---[|: -]*")
_MAX_LINES_IN_A_ROW = 40
_MAX_LINE_LENGTH = 100_000


def separator_named(name: str) -> str:
    return _BY_NAME.get(name.casefold(), name.replace("\\t", "\t"))


def stated_separator(lines: Sequence[str]) -> str:
    """The one that the file declares, or that makes a header of one of its first rows."""
    if declared := _DECLARED.fullmatch(lines[0].strip()):
        return declared[1] or separator_named(declared[2])
    known = {
        separator: max((names_a_table(row.cells) for row in _first_rows(lines, separator)), default=0)
        for separator in _SPREADSHEET
    }
    return max(known, key=known.__getitem__) if any(known.values()) else ""


def likely_separator(lines: Sequence[str], among: Sequence[str] = tuple(SEPARATORS)) -> str:
    """The one that cuts most lines into the same number of cells, and cuts after the question marks."""

    def fit(separator: str) -> float:
        rows = [row.cells for row in _first_rows(lines, separator)]
        cut = [cells for cells in rows if sum(map(bool, cells)) > 1]
        asked = [cells for cells in cut if any("?" in cell for cell in cells)]
        ending = sum(any(cell.rstrip('"”').endswith("?") for cell in cells) for cells in asked)
        if len(cut) * 2 <= len(rows) or ending * 2 < len(asked) or (len(cut) == 1 and not ending):
            return 0
        lined = [line for line in lines[:MAX_ROWS_ABOVE_HEADER] if line]
        is_prose = separator == "," and not asked and sum(", " in line for line in lined) * 2 > len(lined)
        is_numbered = separator not in _SPREADSHEET and all(_NUMBERED.match(cells[0]) for cells in cut)
        if is_prose or is_numbered:
            return 0
        return len(cut) + ending + Counter(map(len, cut)).most_common(1)[0][1] / 2

    best = max(among, key=fit)
    return best if fit(best) else ""


def one_card_a_line(lines: list[str]) -> list[str]:
    """Quizlet offers to put a semicolon between cards in place of a line break."""
    cards = lines[0].strip("; ").split(";") if not any(lines[1:]) else []
    return cards if len(cards) > 2 and all(re.search("[\t,]", card) for card in cards) else lines


def read_delimited(lines: Sequence[str], separator: str, document: Document) -> None:
    settings = {found[1]: found[2] for line in lines[:12] if (found := _ANKI_SETTING.fullmatch(line))}
    rows = collect(_rows(lines, separator))
    sheet = Worksheet(rows, separator=separator)
    document.separator, document.sheets = separator, [sheet]
    document.format = "TSV" if separator == "\t" else "CSV" if separator in _SPREADSHEET else "List"
    if any(len(row.cells) > limits.MAX_COLUMNS for row in rows):
        document.note(f"Columns after the first {limits.MAX_COLUMNS} are ignored.")
        sheet.rows = [row._replace(cells=row.cells[: limits.MAX_COLUMNS]) for row in rows]
    if settings:
        document.format, document.html = "Anki", settings.get("html") == "true"
        _name_anki_columns(sheet, settings)
    elif separator in ("`", "*") and rows:
        document.format = "Chat-bot list"
        _name_bot_columns(sheet)


def _name_anki_columns(sheet: Worksheet, settings: dict[str, str]) -> None:
    """Anki's header gives the places of its own columns. The rest are the note's fields."""
    own = {place.strip(): name.split()[0] for name, place in settings.items() if name.endswith(" column")}
    fields = iter(("Front", "Back"))
    width = max((len(row.cells) for row in sheet.rows), default=0)
    sheet.headings = [own.get(str(at)) or next(fields, f"Field {at}") for at in range(1, width + 1)]


def _name_bot_columns(sheet: Worksheet) -> None:
    """Each line is "Category: question*answer*another answer", and the category is optional."""
    found = [_BOT_CATEGORY.fullmatch(row.cell(0)) for row in sheet.rows]
    sheet.headings = ["Question", *["Answer"] * max(len(row.cells) - 1 for row in sheet.rows)]
    if sum(map(bool, found)) * 2 > len(found):
        sheet.headings.insert(0, "Category")
        sheet.rows = [
            row._replace(cells=[*(parts.groups() if parts else ("", row.cell(0))), *row.cells[1:]])
            for row, parts in zip(sheet.rows, found, strict=True)
        ]


def _first_rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    return islice(_rows(lines, separator), MAX_ROWS_ABOVE_HEADER)


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """Rows are numbered as a spreadsheet shows them, so a cell with a line break counts once."""
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    at = number = 0
    while at < len(lines):
        line, number = lines[at], number + 1
        is_setting = at < 12 and (_ANKI_SETTING.fullmatch(line) or _DECLARED.fullmatch(line.strip()))
        if not line or is_setting or (separator == "|" and _TABLE_RULE.fullmatch(line[:500])):
            at += 1
            continue
        cells: list[str] = []
        fault, used = "", 1
        if len(line) > _MAX_LINE_LENGTH:
            fault = f"The line is longer than {_MAX_LINE_LENGTH:,} characters."
        elif '"' in line and separator in _SPREADSHEET:
            cells, used, fault = _quoted_row(lines[at : at + _MAX_LINES_IN_A_ROW], separator, padding)
        elif separator == ":" and "?:" in line:
            cells = re.split(r"(?<=\?):", line, maxsplit=1)
        else:
            cells = line.split(separator)
        at += used
        cells = [cell.strip() for cell in cells[: limits.MAX_COLUMNS + 1]]
        if fault or any(cells):
            yield Row(f"row {number}", cells, fault, number)


def _quoted_row(lines: Sequence[str], separator: str, padding: re.Pattern[str]) -> tuple[list[str], int, str]:
    """A stray quote costs its own row, and does not swallow those that follow."""
    for escape in (None, "\\") if '\\"' in lines[0] else (None,):
        source = (padding.sub('"', line) + "\n" for line in lines)
        reader = csv.reader(
            source, delimiter=separator, escapechar=escape, skipinitialspace=True, strict=True
        )
        with suppress(csv.Error):
            return next(reader), reader.line_num, ""
    cells = lines[0].split(separator)
    if any(cell.count('"') % 2 for cell in cells):
        return [], 1, "Its quotation marks do not pair up. Close the open one, or double one that is text."
    return cells, 1, ""
