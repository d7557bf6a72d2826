"""The line that tells everyone why something did not happen, and the guard that turns faults into one."""

import logging
from collections.abc import Callable
from typing import ParamSpec

from companion.errors import UserError

P = ParamSpec("P")

NOTICE_SECONDS = 6.0
OWN_FAULT = "The companion hit a fault of its own, and carries on."


class Notices:
    """The one passing message that every screen shows, such as a part's fault."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._text = ""
        self._ends = 0.0
        self._logged: set[tuple[str, type]] = set()

    @property
    def text(self) -> str:
        return self._text if self._clock() < self._ends else ""

    @property
    def ends(self) -> float | None:
        return self._ends if self.text else None

    def show(self, text: str) -> None:
        self._text, self._ends = text, self._clock() + NOTICE_SECONDS

    def guard(self, part: str, call: Callable[P, None], *arguments: P.args, **named: P.kwargs) -> None:
        """One part's failure must not starve the others, nor make a saved change look refused."""
        try:
            call(*arguments, **named)
        except Exception as error:
            self.report(part, error)

    def report(self, part: str, error: Exception) -> None:
        """The table ticks when the notice ends, so the part is tried again. A fault is logged only once."""
        if not isinstance(error, UserError) and (fault := (part, type(error))) not in self._logged:
            self._logged.add(fault)
            message = "The table hit a fault in %s, and carries on."
            logging.getLogger(__name__).error(message, part, exc_info=error)
        self.show(str(error) if isinstance(error, UserError) else OWN_FAULT)
