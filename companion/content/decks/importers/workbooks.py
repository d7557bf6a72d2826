"""Workbooks. An xlsx cell is read as the text that the spreadsheet shows; .xls and .ods give only values."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from companion.content.decks import limits
from companion.content.decks.importers.archives import ZIP, open_zip
from companion.content.decks.importers.rows import MAX_ROWS_ABOVE_HEADER, Document, Row, Worksheet, collect
from companion.content.decks.text import check_count, quoted
from companion.errors import UserError

_LAST_ROW = 1_048_576
_MAX_PARTS = 2_000
_MAX_SHEETS = 100
# Ordinary sheets compress to about a tenth.
_MAX_COMPRESSION = 100
# Styles and the like become Python objects many times their size.
_MAX_MINOR_PART_BYTES = 4_000_000


Cells = Iterable[Iterable[tuple[Any, str]]]
"""Rows of values, each with its number format."""


def read_workbook(raw: bytes, document: Document) -> None:
    try:
        names = []
        if raw.startswith(ZIP):
            with open_zip(raw) as archive:
                _check_archive(archive, len(raw))
                names = archive.namelist()
        if any(name.startswith(("xl/media/", "Pictures/")) for name in names):
            document.note(
                "Pictures placed in the workbook are left out. Name their files in a column instead."
            )
        document.format = (
            "xlsx" if any(name.startswith("xl/") for name in names) else "ods" if names else "xls"
        )
        with warnings.catch_warnings(action="ignore"):  # about formatting that openpyxl drops
            found = _xlsx_sheets(raw) if document.format == "xlsx" else _other_sheets(raw, document)
            if len(found) > _MAX_SHEETS:
                raise UserError(f"has more than the limit of {_MAX_SHEETS} sheets. Split it.")
            visible = {name: cells for name, cells in found.items() if cells is not None}
            for name, cells in visible.items():
                prefix = f"sheet {quoted(name)}, " if len(visible) > 1 else ""
                document.sheets.append(Worksheet(collect(_rows(cells, prefix, document)), name))
                check_count(sum(len(sheet.rows) - MAX_ROWS_ABOVE_HEADER for sheet in document.sheets))
    except (UserError, MemoryError):
        raise
    except Exception as error:  # the libraries let out whatever their zip and XML layers raise
        raise _damaged() from error
    for name in sorted(found.keys() - visible.keys()):
        document.note(f"The hidden sheet {quoted(name)} is ignored.")


def _xlsx_sheets(raw: bytes) -> dict[str, Cells | None]:
    from openpyxl import load_workbook

    def cells(sheet: Any) -> Cells:
        sheet.reset_dimensions()  # some programs state a size that leaves cells out
        for row in sheet.iter_rows():
            yield [(cell.value, "" if cell.data_type == "s" else cell.number_format or "") for cell in row]

    book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
    return {each.title: cells(each) if each.sheet_state == "visible" else None for each in book.worksheets}


def _other_sheets(raw: bytes, document: Document) -> dict[str, Cells | None]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    def cells(name: str) -> Cells:
        for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False):
            if any(isinstance(value, float) and value % 1 for value in row):
                document.note(
                    "Numbers lose their format, so 50% is read as 0.5. Save it as xlsx to keep that."
                )
            yield [(value, "d m y" if isinstance(value, datetime.date) else "") for value in row]

    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    shown = SheetVisibleEnum.Visible
    return {each.name: cells(each.name) if each.visible == shown else None for each in book.sheets_metadata}


def _damaged() -> UserError:
    return UserError(
        "is a damaged workbook, has a password, or is not .xlsx, .xls or .ods. "
        "Open it in a spreadsheet program and save it again as xlsx."
    )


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
    return name.endswith((".xml", ".rels")) and not re.search(
        "worksheets/|sharedstrings|^content.xml", name.casefold()
    )


def _rows(cells: Cells, prefix: str, document: Document) -> Iterator[Row]:
    for number, row in enumerate(cells, 1):
        if number > _LAST_ROW:
            raise _damaged()
        shown = [_shown(value, style) for value, style in row]
        while shown and not shown[-1]:
            shown.pop()
        if len(shown) > limits.MAX_COLUMNS:
            document.note(f"Columns after the first {limits.MAX_COLUMNS} are ignored.")
        if shown:
            yield Row(f"{prefix}row {number}", shown[: limits.MAX_COLUMNS], "", number)


def _shown(value: Any, style: str) -> str:
    match value:
        case None:
            return ""
        case str(text):
            return text[: 4 * limits.MAX_QUESTION_LENGTH].replace("_x000D_", " ").strip()
        case bool(truth):
            return str(truth)
        case int(number) | float(number):
            return _number(number, style)
        case datetime.datetime() as moment:
            return _date(moment, style.casefold())
        case datetime.date() as day:
            return _date(datetime.datetime.combine(day, datetime.time()), style.casefold())
        case datetime.time() as time:
            return f"{time.hour}:{time:%M:%S}".removesuffix("" if "s" in style else ":00")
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
