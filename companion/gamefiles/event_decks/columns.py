"""What each column of a sheet of event cards is: proposed from its heading or its cells, or else given."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan, nan
from statistics import mean

from companion.content.decks.importers.mapping import IGNORE, ImportMapping
from companion.content.decks.importers.rows import Row, Worksheet
from companion.content.decks.text import clean, quoted
from companion.content.decks.words import plain_words
from companion.content.media_store import kind_of
from companion.errors import UserError

ROLES = {
    "title": "Title",
    "text": "Text",
    "picture": "Picture",
    "choice": "A choice",
    "outcome": "What follows a choice",
    "choices": "Several choices",
    "copies": "Copies",
    "id": "Id",
    IGNORE: "Ignore",
}
MAX_TITLE_LENGTH = 60
ROWS_SEARCHED = 12
_SINGLE = ("title", "picture", "copies", "id")
_WORDS = {
    "id": "id code key",
    "outcome": "outcome outcomes result results consequence ergebnis folge resultado resultat",
    "choices": "choices options optionen opciones",
    "choice": "choice option wahl opcion choix",
    "picture": "picture image img photo art artwork illustration file filename bild imagen foto",
    "copies": "copies count qty quantity anzahl cantidad copias",
    "text": "text description story body flavour flavor opening effect beschreibung texte texto descripcion",
    "title": "title name heading titel titre titulo nombre nom card event encounter",
}
_FILLER = frozenset({"the", "of", "for", "number", "label", "path"})


@dataclass
class Columns:
    sheet: Worksheet
    header: int
    """The number of the row of headings, or 0."""
    headings: list[str]
    roles: list[str]
    rows: list[Row]

    def having(self, role: str) -> list[int]:
        return [at for at, each in enumerate(self.roles) if each == role]

    def name(self, at: int) -> str:
        return quoted(self.headings[at]) if self.headings[at] else f"column {at + 1}"

    def choices(self) -> list[int]:
        """In the order of their headings' numbers or letters."""
        return sorted(self.having("choice"), key=lambda at: _mark(self.headings[at]).zfill(3))

    def outcomes(self) -> dict[int, int]:
        """The column of each choice's outcome: by their headings' numbers, their order, or their places."""
        choices, outcomes = self.having("choice"), self.having("outcome")
        by_mark = {_mark(self.headings[at]): at for at in choices}
        marks = [_mark(self.headings[at]) for at in outcomes]
        if len(by_mark) == len(choices) and len(set(marks) & by_mark.keys()) == len(marks):
            return {by_mark[mark]: at for mark, at in zip(marks, outcomes, strict=True)}
        if len(choices) == len(outcomes):
            return dict(zip(choices, outcomes, strict=True))
        return {at - 1: at for at in outcomes if at - 1 in choices}


def number_in(cell: str) -> float:
    """However a spreadsheet wrote it, such as 2.0. NaN if it is no number."""
    try:
        return float(cell)
    except ValueError:
        return nan


def headings_known(sheet: Worksheet) -> int:
    """How many of its headings name a role."""
    return _known(sheet.headings) if sheet.headings is not None else _header_of(sheet)[0]


def lay_out(sheet: Worksheet, mapping: ImportMapping) -> Columns:
    header, headings = 0, sheet.headings or []
    if sheet.headings is None:
        header = _header_of(sheet)[1] if mapping.header is None else mapping.header
        headings = next((list(row.cells) for row in sheet.rows if row.number == header), [])
        if header and not headings:
            raise UserError(
                f"has nothing in row {header}. Name the row of headings, or 0 for none (--header)."
            )
    rows = [row for row in sheet.rows if not header or row.number > header]
    width = max([len(headings), *(len(row.cells) for row in rows)])
    headings = [clean(each) for each in headings] + [""] * (width - len(headings))
    if mapping.columns:
        roles = _checked(mapping.columns, width)
    else:
        roles = _from_headings(headings) if _known(headings) else _from_cells(rows, width)
    return Columns(sheet, header, headings, roles, rows)


def _checked(given: Sequence[str], width: int) -> list[str]:
    for role in given:
        if role not in ROLES:
            raise UserError(f"cannot have a column of {quoted(role)}. Use: {', '.join(ROLES)}.")
    return [*given, *[IGNORE] * width][:width]


def _role_of(heading: str) -> str:
    words = {word for word in plain_words(heading[:80]) if len(word) > 1 and not word.isdigit()} - _FILLER
    found = [role for role, known in _WORDS.items() if words & set(known.split())]
    # A sentence that happens to hold such a word is no heading.
    return found[0] if found and words <= set(" ".join(_WORDS.values()).split()) else IGNORE


def _mark(heading: str) -> str:
    """The 2 of "Choice 2", or the b of "Result B"."""
    return next((word for word in plain_words(heading[:80]) if len(word) == 1 or word.isdigit()), "")


def _known(cells: Sequence[str]) -> int:
    return sum(_role_of(cell) != IGNORE for cell in cells if not kind_of(cell))


def _header_of(sheet: Worksheet) -> tuple[int, int]:
    """How many headings the likeliest row has, and its number."""
    best = (0, 0)
    for at, row in enumerate(sheet.rows[:ROWS_SEARCHED]):
        known = _known(row.cells)
        if known > best[0] and (known > 1 or (at == 0 and sum(map(bool, row.cells)) <= 2)):
            best = known, row.number
    return best


def _from_headings(headings: list[str]) -> list[str]:
    roles: list[str] = []
    for heading in headings:
        role, words = _role_of(heading), plain_words(heading[:80])
        if role == "choice" and {"text", "effect"} & set(words):
            # "Choice 1 text" is the choice itself, unless "Choice 1" came before it.
            marks = [_mark(headings[n]) for n, each in enumerate(roles) if each == "choice"]
            role = "outcome" if _mark(heading) in marks else role
        elif role == "text" and "effect" in words and _mark(heading) and "choice" in roles:
            role = "outcome"
        elif role == "title" and role in roles and {"title", "name"} & set(words):
            roles[roles.index(role)] = IGNORE  # "Card" held its number
        roles.append(IGNORE if role in _SINGLE and role in roles else role)
    return roles


def _from_cells(rows: list[Row], width: int) -> list[str]:
    """The first short column is the title and the next the text. Choices follow, each before its outcome."""
    roles: list[str] = []
    last_length = 0.0
    for at in range(width):
        cells = [cell for row in rows if (cell := row.cell(at))]
        length = mean(map(len, cells)) if cells else 0
        if sum(isnan(number_in(cell)) for cell in cells) * 2 <= len(cells):
            role = IGNORE
        elif sum(kind_of(cell) == "picture" for cell in cells) * 2 > len(cells):
            role = IGNORE if "picture" in roles else "picture"
        elif not {"title", "text"} & set(roles) and length <= MAX_TITLE_LENGTH * 2 / 3:
            role = "title"
        elif "text" not in roles:
            role = "text"
        elif roles[-1] == "choice" and length > 1.5 * last_length:
            role = "outcome"
        else:
            role = "choices" if any("|" in cell for cell in cells) else "choice"
        roles.append(role)
        last_length = length
    return roles
