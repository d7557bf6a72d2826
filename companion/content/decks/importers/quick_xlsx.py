"""openpyxl's reader, with a short cut for text: it would build and validate several objects a cell."""

from collections.abc import Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string
from openpyxl.worksheet._read_only import ReadOnlyWorksheet
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

_ROW, _VALUE, _INLINE, _SHARED, _TEXT, _RUN = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "is", "si", "t", "r")
)


def visible_sheets(file: IO[bytes]) -> list[Any]:
    reader = _Reader(file, read_only=True, data_only=True, keep_links=False)
    reader.read()
    return [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]


def numbered_rows(sheet: Any, columns: int) -> Iterator[tuple[int, dict[int, str | ReadOnlyCell]]]:
    """Each row's filled cells by column, from 0: text as it is, and anything else as openpyxl reads it."""
    book, strings, number = sheet.parent, sheet._shared_strings, 0
    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source, strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        for _, row in iterparse(source):
            if row.tag != _ROW:
                continue
            number = int(float(row.get("r") or number + 1))
            cells: dict[int, str | ReadOnlyCell] = {}
            column = 0
            for cell in row:
                place, kind = cell.get("r"), cell.get("t")
                column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
                if column > columns or not len(cell):
                    continue
                if kind == "inlineStr":
                    cells[column - 1] = _text(cell.find(_INLINE))
                elif kind == "s" and (index := cell.findtext(_VALUE)):
                    cells[column - 1] = strings[int(index)]
                else:
                    cells[column - 1] = ReadOnlyCell(sheet, **parser.parse_cell(cell))
            row.clear()
            yield number, cells


def _text(holder: Element | None) -> str:
    """Plain text, or runs of formatted text. Phonetic guides are left out."""
    if holder is None:
        return ""
    return (holder.findtext(_TEXT) or "") + "".join(run.findtext(_TEXT) or "" for run in holder.findall(_RUN))


class _UnmeasuredSheet(ReadOnlyWorksheet):
    def _get_size(self) -> None:
        """A sheet that does not state its size would be parsed to its end, only to find that out."""


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        package: Any = self.package
        if (part := package.find(SHARED_STRINGS)) is None:
            return
        with self.archive.open(part.PartName[1:]) as source:
            for _, element in iterparse(source):
                if element.tag == _SHARED:
                    self.shared_strings.append(_text(element).replace("x005F_", ""))
                    element.clear()

    def read_worksheets(self) -> None:
        book: Any = self.wb
        for entry, link in self.parser.find_sheets():
            if link.target not in self.valid_files:
                continue
            sheet: Any = _UnmeasuredSheet(book, entry.name, link.target, self.shared_strings)
            # Defined names count sheets by position, so a chart keeps its place.
            sheet.sheet_state = "hidden" if "chartsheet" in link.Type else entry.state
            book._sheets.append(sheet)
