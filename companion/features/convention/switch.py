"""Turning convention mode on and off while the table runs."""

from collections.abc import Callable

from companion.errors import ConflictError
from companion.features.convention.attract import Attract
from companion.features.convention.convention import Convention
from companion.features.convention.feature import ConventionMode
from companion.table import Feature, Table

NOTE = "convention mode"


class ConventionSwitch(Feature):
    """With `fixed`, the command line has turned the mode on, and the saved choice is left alone."""

    name = "convention switch"

    def __init__(self, table: Table, make_convention: Callable[[], Convention], fixed: bool) -> None:
        self.fixed = fixed
        self._table, self._make_convention = table, make_convention
        if fixed or table.notes.get(NOTE, bool, False):
            self._start(make_convention())

    def is_on(self) -> bool:
        """Any thread may ask."""
        return self._table.find_feature(ConventionMode) is not None

    def turn(self, on: bool) -> None:
        mode = self._table.find_feature(ConventionMode)
        if on == (mode is not None):
            return
        if self.fixed:
            raise ConflictError(
                "This table was started with --convention. Start it without, to switch it here."
            )
        if mode is None:
            convention = self._make_convention()
            self._table.notes.set(NOTE, True)
            self._start(convention)
        else:
            mode.convention.save_everything()
            self._table.notes.set(NOTE, False)
            self._table.features.remove(ConventionMode)
            # People's game goes on, but the bots' demonstration has no point now.
            if isinstance(mode.convention.stage, Attract):
                self._table.game.clear()

    def _start(self, convention: Convention) -> None:
        self._table.features.add(ConventionMode(convention))
        convention.catch_up()
