"""CSV, TSV and their kin."""

import csv
import re
from collections.abc import Iterator, Sequence

from companion.content.decks import limits
from companion.content.decks.import_result import ImportResult
from companion.content.decks.importers.sheets import Row, find_header, read_rows, read_without_header_row

_SEPARATORS = {",": "CSV", ";": "CSV", "\t": "TSV", "|": "CSV"}
_MAX_LINES_IN_A_ROW = 40
_MAX_LINE_LENGTH = 100_000


def read_with_header(lines: Sequence[str], result: ImportResult) -> bool:
    declared = re.fullmatch(r'"?sep=([^"\s])"?', lines[0].strip(), re.IGNORECASE)
    found = []
    for separator in declared[1] if declared else _SEPARATORS:
        rows = _rows(lines, separator)
        if header := find_header(rows):
            found.append((sum(map(len, header.columns.values())), separator, header, rows))
    if not found:
        return False
    _, separator, header, rows = max(found, key=lambda candidate: candidate[0])
    result.format = f"{header.layout} {_SEPARATORS.get(separator, 'CSV')}".strip()
    read_rows(header, rows, result, from_csv=True)
    return True


def read_without_header(lines: Sequence[str], result: ImportResult) -> bool:
    for separator, name in _SEPARATORS.items():
        if read_without_header_row(_rows(lines, separator), result):
            result.format = name
            return True
    return False


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """Rows are numbered as a spreadsheet shows them, so a cell with a line break counts once."""
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    at = number = 0
    while at < len(lines):
        line, number = lines[at], number + 1
        if not line:
            at += 1
            continue
        fault, used = "", 1
        if len(line) > _MAX_LINE_LENGTH:
            cells, fault = [], f"The line is longer than {_MAX_LINE_LENGTH:,} characters."
        elif '"' not in line:
            cells = line.split(separator)
        else:
            cells, used, fault = _quoted_row(lines[at : at + _MAX_LINES_IN_A_ROW], separator, padding)
        at += used
        cells = [cell.strip() for cell in cells[: limits.MAX_COLUMNS]]
        if fault or any(cells):
            yield Row(f"row {number}", cells, fault)


def _quoted_row(lines: Sequence[str], separator: str, padding: re.Pattern[str]) -> tuple[list[str], int, str]:
    """A stray quote costs its own row, and does not swallow those that follow."""
    source = (padding.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num, ""
    except csv.Error:
        cells = lines[0].split(separator)
    if any(cell.count('"') % 2 for cell in cells):
        return [], 1, "Its quotation marks do not pair up. Close the open one, or double one that is text."
    return cells, 1, ""
