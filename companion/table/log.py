"""A game's log. It keeps events, and writes their sentences with the names that the players have now."""

import logging
import re
from collections import deque
from collections.abc import Iterable, Mapping
from itertools import takewhile

from msgspec import Struct

from companion.engine.events import NOTE, Event, Facts
from companion.engine.game import AnyGame, AnyPlay
from companion.engine.messages import Message, sentence
from companion.store.records import Entry, Step

ENTRIES_KEPT = 600
REMOVED_NAME = "A visitor"

# The events that the table itself emits, in any game.
MESSAGES: Mapping[str, Message] = {
    "seat.taken": lambda facts: (
        "{seat:name} takes the {colour} seat."
        if facts["still_seated"]
        else "A player takes the {colour} seat."
    ),
    "seat.handed-over": lambda facts: (
        "The {colour} seat is now played by a bot."
        if facts["bot"]
        else "The {colour} seat is now played on the table screen."
    ),
    "seat.skipped": "The host moved the game on, so a bot played for {seat:name}.",
    "game.resumed": "The game is resumed.",
    "game.time-up": "Time is up: this is the last round.",
    "action.undone": "Undone: {label}",
    "action.chosen": "{seat:name}'s choice",
    "action.corrected": "The host's correction",
}


class LogLine(Struct, frozen=True, omit_defaults=True):
    version: int
    text: str
    kind: str
    facts: Facts
    seat: int | None = None
    cue: str = ""
    spaces: tuple[str, ...] = ()
    lesson: str = ""
    only: tuple[int, ...] | None = None


class _Kept(Struct):
    entry: Entry
    line: LogLine | None = None


class GameLog:
    """The latest events of one game, and the lines that each seat may read."""

    def __init__(self, game: AnyGame, play: AnyPlay, step: Step) -> None:
        self._game, self._play, self._step = game, play, step
        self._names = [player.name for player in play.state.players]
        self._kept: deque[_Kept] = deque(maxlen=ENTRIES_KEPT)

    def extend(self, entries: Iterable[Entry]) -> None:
        self._kept.extend(map(_Kept, entries))

    def follow(self, play: AnyPlay, step: Step) -> None:
        """Sentences that are written already stand until somebody's name or seat changes."""
        names, before = [player.name for player in play.state.players], self._step
        if (names, step.seating, step.removed_names) != (self._names, before.seating, before.removed_names):
            for kept in self._kept:
                kept.line = None
        self._play, self._step, self._names = play, step, names

    def lines(self, seat: int | None, limit: int) -> list[LogLine]:
        """The latest lines that a seat may read, oldest first. With no seat, those that anyone may."""
        lines: list[LogLine] = []
        for kept in reversed(self._kept):
            if len(lines) == limit:
                break
            if kept.entry.only is None or seat in kept.entry.only:
                kept.line = kept.line or self._line(kept.entry)
                if kept.line.text or kept.line.cue:
                    lines.append(kept.line)
        return lines[::-1]

    def latest_lines(self, seats: Iterable[int], limit: int) -> dict[int | None, list[LogLine]]:
        """As `lines`, for anyone and for each of these seats. Most of the time they all read the same."""
        public = self.lines(None, limit)
        oldest = public[0].version if len(public) == limit else 0
        recent = takewhile(lambda kept: kept.entry.version >= oldest, reversed(self._kept))
        told = {seat for kept in recent for seat in kept.entry.only or ()}
        return {None: public} | {seat: self.lines(seat, limit) if seat in told else public for seat in seats}

    def text(self, entry: Entry) -> str:
        try:
            return self._text(entry)
        except Exception:
            # Or one faulty message would freeze every screen for as long as it was among the latest lines.
            logging.getLogger(__name__).exception("An event of the kind %s has no sentence.", entry.kind)
            return ""

    def _text(self, entry: Entry) -> str:
        if entry.kind == NOTE:
            return self._without_removed_names(entry.text)
        if entry.kind not in MESSAGES:
            return self._game.describe(self._play, Event(seat=entry.seat, kind=entry.kind, facts=entry.facts))
        facts = dict(entry.facts)
        if entry.kind == "seat.taken":
            facts["still_seated"] = self._step.seating[facts["seat"]] == facts["person"]
        elif entry.kind == "action.undone":
            facts["label"] = self._text(Entry(0, entry.text, kind=facts["kind"], facts=facts["facts"]))
        return sentence(MESSAGES[entry.kind], facts, self._play, {})

    def _line(self, e: Entry) -> LogLine:
        return LogLine(e.version, self.text(e), e.kind, e.facts, e.seat, e.cue, e.spaces, e.lesson, e.only)

    def _without_removed_names(self, text: str) -> str:
        """A note is a finished sentence, so a name has to be found in it. "Ann" is not found in "Ann B"."""
        if not self._step.removed_names:
            return text
        names = sorted([*self._names, *self._step.removed_names], key=len, reverse=True)
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
        return re.sub(pattern, lambda m: m[0] if m[0] in self._names else REMOVED_NAME, text, flags=re.I)


def entry_of(version: int, event: Event) -> Entry:
    return Entry(
        version,
        event.text,
        event.seat,
        event.cue,
        event.spaces,
        event.lesson,
        event.only,
        event.kind,
        event.facts,
    )
