"""Where a sheet's header is and what each of its columns holds, once that has been proposed or told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from companion.content.decks.importers.headers import place_of, template_of
from companion.content.decks.importers.mapping import IGNORE, Doubt
from companion.content.decks.importers.rows import Row, Worksheet
from companion.content.decks.text import quoted

ROLES = {
    IGNORE: "Ignore",
    "question": "Question",
    "answer": "Right answer",
    "choice": "A choice",
    "wrong": "Wrong choice",
    "accepted": "Also accepted",
    "category": "Category",
    "difficulty": "Difficulty",
    "subject": "Card's subject",
    "picture": "Picture",
    "sound": "Sound",
    "card": "Card number",
    "symbol": "Trivia symbol",
    "type": "Question type",
}
_SAMPLE_ROWS = 300

Block = dict[str, list[int]]
"""The columns of each role that make up one question. A choice that has no column is -1."""


@dataclass
class ColumnLayout:
    sheet: Worksheet
    headings: Sequence[str]
    header: int
    """The header's row number, or 0."""
    rows: list[Row]
    """Those below the header."""
    width: int
    """In a delimited file, a row with more cells than this has slipped."""
    roles: list[str] = field(default_factory=list)
    by_headings: bool = False
    """The headings name both questions and answers."""
    problem: str = ""
    """Why no question can be read until the mapping is corrected."""
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    @cached_property
    def template(self) -> str:
        return template_of(self.headings)

    @cached_property
    def sample(self) -> list[Row]:
        """Rows from all through the sheet, without those that only title a round or repeat the header."""
        spread = self.rows[:: len(self.rows) // _SAMPLE_ROWS + 1]
        return [row for row in spread if sum(map(bool, row.cells)) > 1 and not self.repeats_header(row)]

    @property
    def asks(self) -> bool:
        texts = [text for at in self.having("question") for text in self.values(at)]
        return sum("?" in text for text in texts) * 2 > len(texts)

    def repeats_header(self, row: Row) -> bool:
        pairs = zip(row.cells, self.headings, strict=False)
        return bool(self.header and row.cells) and all(a.casefold() == b.casefold() for a, b in pairs)

    def values(self, column: int) -> list[str]:
        return [cell for row in self.sample if (cell := row.cell(column))]

    def having(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def heading(self, column: int) -> str:
        return self.headings[column] if 0 <= column < len(self.headings) else ""

    def name(self, column: int) -> str:
        return quoted(self.heading(column)) if self.heading(column) else f"column {column + 1}"

    def assign(self, role: str, *columns: int) -> None:
        for column in columns:
            self.roles[column] = role

    def changed(self, changes: dict[int, str]) -> dict[str, tuple[str, ...]]:
        """The mapping that would give some columns other roles."""
        return {"columns": tuple(changes.get(at, role) for at, role in enumerate(self.roles))}

    def blocks(self) -> Iterator[Block]:
        """Rounds that stand side by side have a question column each, and are laid out alike."""
        questions, used = self.having("question"), self.having(*ROLES.keys() - {IGNORE})
        lead = questions[0] - used[0] if questions else 0
        # What stands only before the first round, such as one category for the row, is not repeated.
        while lead and questions[1:] and self.roles[questions[1] - lead] != self.roles[questions[0] - lead]:
            lead -= 1
        starts = [0, *(at - lead for at in questions[1:]), len(self.roles)]
        for start, end in pairwise(starts):
            block = {role: [at for at in self.having(role) if start <= at < end] for role in ROLES}
            yield block | {
                role: self._in_order(block[role], role == "choice") for role in ("choice", "wrong")
            }

    def _in_order(self, columns: list[int], with_gaps: bool) -> list[int]:
        """A key means the number or letter in the heading, even when columns have been moved or deleted."""
        by_place = {place: at for at in columns if (place := place_of(self.heading(at))) is not None}
        if len(by_place) < max(len(columns), 2):
            return columns
        places = range(min(1, *by_place), max(by_place) + 1) if with_gaps else sorted(by_place)
        return [by_place.get(place, -1) for place in places]
