"""xlsx workbooks, each cell read as the text that the spreadsheet shows."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook

from companion.content.decks import limits
from companion.content.decks.import_result import ImportResult, check_count, quoted
from companion.content.decks.importers.sheets import (
    MAX_ROWS_ABOVE_HEADER,
    Row,
    find_header,
    read_rows,
    read_without_header_row,
)
from companion.errors import UserError

_LAST_ROW = 1_048_576
_MAX_PARTS = 2_000
_MAX_SHEETS = 100
# Ordinary sheets compress to about a tenth.
_MAX_COMPRESSION = 100
# Styles and the like become Python objects many times their size.
_MAX_MINOR_PART_BYTES = 4_000_000


def read_workbook(raw: bytes, result: ImportResult) -> bool:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about formatting that openpyxl drops
        sheets = _open(raw)
        found = False
        for sheet in sheets:
            prefix = f"sheet {quoted(sheet.title)}, " if len(sheets) > 1 else ""
            rows = _rows(sheet, prefix)
            if header := find_header(rows):
                result.format = f"{header.layout} xlsx".strip()
                read_rows(header, rows, result, from_csv=False)
            elif read_without_header_row(_rows(sheet, prefix), result):
                result.format = "xlsx"
            else:
                result.note(f"Sheet {quoted(sheet.title)} has no question and answer columns.")
                continue
            found = True
    return found


def _open(raw: bytes) -> list[Any]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            _check_archive(archive, len(raw))
        book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except UserError:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML layers raise
        raise _damaged() from error
    if len(sheets) > _MAX_SHEETS:
        raise UserError(f"has more than the limit of {_MAX_SHEETS} sheets. Split it.")
    return sheets


def _damaged() -> UserError:
    return UserError("is a damaged workbook. Open it in a spreadsheet program and save it again as xlsx.")


def _check_archive(archive: zipfile.ZipFile, packed: int) -> None:
    """zipfile never unpacks more than a part declares, so the declared sizes can be trusted."""
    parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    if (
        len(parts) > _MAX_PARTS
        or unpacked > min(limits.MAX_UNPACKED_BYTES, _MAX_MINOR_PART_BYTES + _MAX_COMPRESSION * packed)
        or any(part.file_size > _MAX_MINOR_PART_BYTES for part in parts if _is_minor(part.filename))
    ):
        raise UserError(
            f"is too large once unpacked ({unpacked:,} bytes; the limit is {limits.MAX_UNPACKED_BYTES:,}, or "
            f"{_MAX_COMPRESSION} times its size). Save the questions as CSV."
        )
    if not any(part.filename.startswith("xl/") for part in parts):
        raise UserError("is a zip archive or another kind of document. Save the questions as xlsx or CSV.")
    filled_rows = 0
    for part in parts:
        with archive.open(part) as content:
            while part.filename.endswith((".xml", ".rels")) and (xml := content.read(1_000_000)):
                if b"<!DOCTYPE" in xml:
                    raise UserError("declares XML entities, as no spreadsheet does. Save it as CSV.")
                filled_rows += xml.count(b"</c></row>")
    # A rough count now saves parsing for a minute to reach the same refusal.
    check_count(filled_rows - MAX_ROWS_ABOVE_HEADER)


def _is_minor(name: str) -> bool:
    return name.endswith((".xml", ".rels")) and not re.search("worksheets/|sharedstrings", name.casefold())


def _rows(sheet: Any, prefix: str) -> Iterator[Row]:
    try:
        sheet.reset_dimensions()  # some programs state a size that leaves cells out
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > _LAST_ROW:
                raise _damaged()
            cells = [_shown(cell) for cell in row[: limits.MAX_COLUMNS]]
            if any(cells):
                yield Row(f"{prefix}row {number}", cells)
    except Exception as error:
        raise _damaged() from error


def _shown(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case str(text):
            return text[: 4 * limits.MAX_QUESTION_LENGTH].replace("_x000D_", " ").strip()
        case bool(truth):
            return str(truth)
        case int(number) | float(number):
            return _number(number, cell.number_format)
        case datetime.datetime() as moment:
            return _date(moment, cell.number_format.casefold())
        case datetime.time() as time:
            return f"{time.hour}:{time:%M:%S}".removesuffix("" if "s" in cell.number_format else ":00")
        case other:
            return str(other)


def _number(number: float, style: str) -> str:
    plain = re.fullmatch(r"(#,##)?(0{1,20})(?:\.(0{1,20}))?(%?)", style)
    if not plain:
        return f"{number:.15g}"
    grouped, whole, decimals, percent = plain.groups("")
    width = len(whole) + (len(decimals) + 1 if decimals else 0)
    return f"{number * (100 if percent else 1):0{width}{',' if grouped else ''}.{len(decimals)}f}{percent}"


def _date(moment: datetime.datetime, style: str) -> str:
    """The month is named, as 9/8 is another day on the other side of the Atlantic."""
    if style.startswith("yy"):
        return moment.isoformat(" ").removesuffix(" 00:00:00")
    day = f"{moment.day} " if "d" in style else ""
    return f"{day}{moment:%B}" + (f" {moment.year}" if "y" in style else "")
