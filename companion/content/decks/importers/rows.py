"""What every format is turned into: sheets of rows. Nothing here knows what the columns mean."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.content.decks import limits
from companion.content.decks.importers.mapping import Doubt
from companion.content.decks.text import check_count

MAX_ROWS_ABOVE_HEADER = 40
_MAX_RECORD_COLUMNS = 200

Record = Mapping[str, str | Sequence[str]]
"""Named values. A list takes one column for each item."""


class UnusableRowError(Exception):
    """Why one row is left out. The rest of its file is still read."""


class Row(NamedTuple):
    """A row with something in it. `fault` says why its cells cannot be trusted."""

    where: str
    cells: Sequence[str]
    fault: str = ""
    number: int = 0

    def cell(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""


@dataclass
class Worksheet:
    rows: list[Row]
    name: str = ""
    headings: list[str] | None = None
    """None if the format has no names of its own, so that one of the rows may be a header."""
    from_lists: frozenset[int] = frozenset()
    """Columns that hold one item of a list, and are never split further."""
    separator: str = ""
    """If it has one, a separator in unquoted text may have shifted a row's cells."""


@dataclass
class Document:
    """A file as sheets, with all that was assumed on the way."""

    format: str = ""
    title: str = ""
    sheets: list[Worksheet] = field(default_factory=list)
    encoding: str = ""
    separator: str = ""
    html: bool = False
    attachments: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    """Pictures and sounds that came inside the file, by name."""
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


def collect(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for row in rows:
        kept.append(row)
        check_count(len(kept) - MAX_ROWS_ABOVE_HEADER)
    return kept


def sheet_of(sources: Iterable[tuple[str, Callable[[], Record]]]) -> Worksheet:
    """Each source is a place in the file, and a function that gives its record or raises UnusableRowError."""
    widths: dict[str, int] = {}
    lists: set[str] = set()
    records: list[tuple[str, Record, str]] = []
    for where, make_record in sources:
        check_count(len(records) + 1)
        try:
            record, fault = make_record(), ""
            needed = {name: max(_width(value), widths.get(name, 0)) for name, value in record.items()}
            if sum((widths | needed).values()) > _MAX_RECORD_COLUMNS:
                raise UnusableRowError(f"With it, the file would have over {_MAX_RECORD_COLUMNS} columns.")
            widths |= needed
        except UnusableRowError as why:
            record, fault = {}, str(why)
        lists.update(name for name, value in record.items() if not isinstance(value, str))
        records.append((where, record, fault))
    headings = [name for name, width in widths.items() for _ in range(width)]
    rows = []
    while records:
        where, record, fault = records.pop()
        cells: list[str] = []
        for name, width in widths.items():
            value = record.get(name, ())
            items = [value] if isinstance(value, str) else value[:width]
            cells += [*(item.strip() for item in items), *[""] * (width - len(items))]
        rows.append(Row(where, cells, fault))
    return Worksheet(
        rows[::-1], "", headings, frozenset(at for at, name in enumerate(headings) if name in lists)
    )


def _width(value: str | Sequence[str]) -> int:
    return 1 if isinstance(value, str) else min(len(value) or 1, limits.MAX_COLUMNS)
