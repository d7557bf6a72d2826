"""How to read a file. The importer proposes whatever the person has not said, and asks where it is unsure."""

import shlex
from typing import Any, Literal

from msgspec import Struct

IGNORE = "ignore"
QUIZ_TEXT = "none"
"""The separator of a file that is not a table at all."""
Keys = Literal["", "from-0", "from-1", "text"]


class ImportMapping(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Each field is also a flag of `companion deck read`. One that is left out is proposed."""

    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    header: int | None = None
    """The number of the row that holds the headings, or 0 if none does."""
    columns: tuple[str, ...] = ()
    """What each column is, from the left."""
    keys: Keys = ""
    markup: Literal["", "html", "plain"] = ""


class Interpretation(Struct):
    """One answer to a doubt: the fields of the mapping that it sets, and how some of the file then reads."""

    label: str
    mapping: dict[str, Any]
    sample: str = ""

    @property
    def flags(self) -> str:
        values = {name: ",".join(v) if isinstance(v, tuple) else str(v) for name, v in self.mapping.items()}
        return " ".join(f"--{name} {shlex.quote(value)}" for name, value in values.items())


class Doubt(Struct):
    """Something that the file does not settle."""

    text: str
    readings: list[Interpretation]
    assumed: bool = True
    """The first reading is used meanwhile. If not, the rows in doubt are skipped."""
    where: str = ""
    """A row that shows the difference."""

    def __str__(self) -> str:
        ways = (
            f"{way.label}{' (assumed)' if self.assumed and not at else ''}: {way.flags}"
            + (f" gives {way.sample.rstrip('.')}." if way.sample else ".")
            for at, way in enumerate(self.readings)
        )
        return " ".join((self.text, *ways))
