"""The day's results.

A Pi has no clock battery, so its date can leap at any moment. Days are therefore numbered, not dated: a new
one begins when the host says so, or after a night with no game.
"""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from hashlib import sha256
from typing import Literal

from msgspec import Struct, field

from companion import files
from companion.errors import UserError
from companion.features.convention.records import Record, load_record, save_record
from companion.table import Notes, name_key, same_name

NIGHT_SECONDS = 6 * 3600
LEAP_SECONDS = 60
LEADERS = 10
MAX_RESULTS = 5000
MAX_REMOVED = 1000
REMOVED = "(removed)"

GameOutcome = Literal["won", "finished", "joined late", "bot played", "unfinished"]
COUNTED = ("won", "finished")


class Result(Struct):
    session: int = field(name="sitting")
    game: str
    seconds: int
    name: str
    named: bool
    """False keeps the row off the leaderboard, as for a name that the host has removed."""
    outcome: GameOutcome
    points: int
    ended: float = 0.0

    @property
    def counts(self) -> bool:
        return self.named and self.outcome in COUNTED


class Onlooker(Struct):
    name: str = ""
    right: int = 0
    asked: int = 0


class Day(Record, kw_only=True):
    results: list[Result] = []
    removed: list[str] = []
    """The `name_digest` of each name that the host has removed, by which a hall hides it too."""


class Calendar(Record, kw_only=True):
    today: int = 1
    last_game: float | None = None
    """By the wall clock, and moved along with it when it leaps."""


class Leader(Struct):
    name: str
    wins: int = 0
    points: int = 0


def is_guest(name: str) -> bool:
    """Such a name is given out again on each day, and at each table."""
    return re.fullmatch(r"Guest \d+", name) is not None


def name_digest(name: str) -> str:
    return sha256(name_key(name).encode()).hexdigest()[:16]


def rank(credits: Iterable[tuple[str, bool, int]]) -> list[Leader]:
    """The leaderboard, from the name, the win and the points of each result that counts."""
    leaders: dict[str, Leader] = {}
    for name, won, points in credits:
        leader = leaders.setdefault(name_key(name), Leader(name))
        leader.wins += won
        leader.points += points
    return sorted(leaders.values(), key=lambda leader: (-leader.wins, -leader.points))


class DailyResults:
    """Keeps each day's finished games in a note, for the leaderboard and the export."""

    def __init__(self, notes: Notes, clock: Callable[[], float], wall_clock: Callable[[], float]) -> None:
        self._notes, self._clock, self._wall_clock = notes, clock, wall_clock
        self._offset = wall_clock() - clock()
        self._calendar = load_record(notes, "calendar", Calendar())
        self._set_today(self.day(self.today))

    @property
    def today(self) -> int:
        return self._calendar.today

    @property
    def current(self) -> Day:
        """Today's. It is another object after each change."""
        return self._day

    def day(self, number: int) -> Day:
        if not 1 <= number <= self.today:
            raise UserError(f"There is no day {number}. Pick one from 1 to {self.today}.")
        return load_record(self._notes, f"day {number}", Day())

    def night_has_passed(self) -> bool:
        wall, last_game = self._wall_clock(), self._calendar.last_game
        leap = wall - self._clock() - self._offset
        if abs(leap) > LEAP_SECONDS:
            if last_game is not None:
                last_game += leap
                self._save_calendar(Calendar(today=self.today, last_game=last_game))
            self._offset += leap
        return last_game is not None and wall - last_game >= NIGHT_SECONDS

    def new_day(self) -> None:
        self._save_calendar(Calendar(today=self.today + 1))
        self._set_today(Day())

    def record(self, number: int, session: int, results: Iterable[Result]) -> None:
        """In day `number`, in place of any for the same game, whose ending the host may have undone."""
        self.night_has_passed()
        rows, wall = list(results), self._wall_clock()
        for row in rows:
            row.ended = wall
        day = self._day if number == self.today else self.day(number)
        earlier = [row for row in day.results if row.session != session]
        self._save(number, Day(results=[*earlier, *rows][-MAX_RESULTS:], removed=day.removed))
        self._save_calendar(Calendar(today=self.today, last_game=wall))

    def remove_name(self, name: str) -> None:
        for row in self._day.results:
            if same_name(row.name, name):
                row.name, row.named = REMOVED, False
        removed = list(dict.fromkeys([*self._day.removed, name_digest(name)]))[-MAX_REMOVED:]
        self._save(self.today, Day(results=self._day.results, removed=removed))

    def rank_of(self, name: str) -> int | None:
        """From 1, however far down the leaderboard it is."""
        return self._ranks.get(name_key(name))

    def names(self) -> set[str]:
        return {row.name for row in self._day.results if row.named}

    def _save_calendar(self, calendar: Calendar) -> None:
        save_record(self._notes, "calendar", calendar)
        self._calendar = calendar

    def _save(self, number: int, day: Day) -> None:
        save_record(self._notes, f"day {number}", day)
        if number == self.today:
            self._set_today(day)

    def _set_today(self, day: Day) -> None:
        self._day = day
        self.games = len({row.session for row in day.results})
        ranking = rank((row.name, row.outcome == "won", row.points) for row in day.results if row.counts)
        self.leaders = ranking[:LEADERS]
        self._ranks = {name_key(leader.name): place for place, leader in enumerate(ranking, 1)}


def as_csv(number: int, day: Day, crowd: Iterable[Onlooker]) -> bytes:
    rows: list[Iterable[object]] = [
        ["day", "game_number", "game", "ended", "seconds", "name", "outcome", "points", "questions"]
    ]
    order = {session: place for place, session in enumerate(dict.fromkeys(r.session for r in day.results), 1)}
    for row in day.results:
        ended = datetime.fromtimestamp(row.ended).astimezone()
        rows.append(
            [number, order[row.session], row.game, ended, row.seconds, row.name, row.outcome, row.points, ""]
        )
    for onlooker in crowd:
        rows.append([number, "", "", "", "", onlooker.name, "played along", onlooker.right, onlooker.asked])
    return files.as_csv(rows)
