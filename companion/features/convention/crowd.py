"""Onlookers who answer along with the players.

They are not among the table's people. Their answers come straight from the server's threads, under a lock, so
they never queue behind or ahead of a move, and the view holds the same few facts however many there are. The
right option is not known here until everyone is told it.
"""

import threading
from collections.abc import Iterable
from heapq import nsmallest

from msgspec import Struct

from companion.engine.views import Poll
from companion.errors import ConflictError, ForbiddenError
from companion.features.convention.records import Record
from companion.features.convention.results import LEADERS, Onlooker
from companion.features.questions.ballot import Ballot
from companion.store.keys import new_token
from companion.table import name_key, same_name

MAX_ONLOOKERS = 1000


class Scores(Record, kw_only=True):
    onlookers: dict[str, Onlooker] = {}
    """By token, the least recently heard from first."""


class Solved(Struct, frozen=True):
    poll: Poll
    option: str
    votes: dict[str, int]


class Standing(Struct, frozen=True):
    token: str
    name: str
    right: int
    asked: int
    poll: str | None
    option: str | None
    """What they have answered to the open poll."""


class Crowd:
    """The onlookers' answers and scores. It has a lock, so that their answers need not wait for the table."""

    def __init__(self, scores: Scores) -> None:
        self._lock = threading.Lock()
        self.begin_day(scores)

    def begin_day(self, scores: Scores) -> None:
        with self._lock:
            self._onlookers = scores.onlookers
            self._ballot: Ballot[str] = Ballot()
            self.solved: Solved | None = None
            self.unsaved = False
            self._rank()

    # From any thread

    @property
    def poll(self) -> Poll | None:
        return self._ballot.poll

    def enter(self, token: str, name: str) -> Standing:
        """An unknown token gets a new one. A name is needed only to be listed."""
        with self._lock:
            others = (name_key(o.name) for key, o in self._onlookers.items() if o.name and key != token)
            if name and name_key(name) in others:
                raise ConflictError("Somebody in the crowd has that name. Add an initial.")
            if token not in self._onlookers:
                if len(self._onlookers) >= MAX_ONLOOKERS:
                    lowest = min(self._onlookers, key=lambda key: self._onlookers[key].right)
                    del self._onlookers[lowest]
                token = new_token()
                self._onlookers[token] = Onlooker()
            if name:
                self._onlookers[token].name, self.unsaved = name, True
                self._rank()
            return self._standing(token)

    def answer(self, token: str, poll: str, option: str) -> Standing:
        with self._lock:
            if token not in self._onlookers:
                raise ForbiddenError("Your play-along score has lapsed. Answer again to start a new one.")
            self._ballot.pick([token], poll, option)
            self._onlookers[token] = self._onlookers.pop(token)
            return self._standing(token)

    def scores(self) -> Scores:
        with self._lock:
            copies = {key: Onlooker(o.name, o.right, o.asked) for key, o in self._onlookers.items()}
        return Scores(onlookers=copies)

    def remove_name(self, name: str) -> None:
        with self._lock:
            for onlooker in self._onlookers.values():
                if same_name(onlooker.name, name):
                    onlooker.name, self.unsaved = "", True
            self._rank()

    # From the table's thread

    def follow(self, poll: Poll | None, solution: str) -> None:
        with self._lock:
            if solved := self._ballot.follow(poll, solution):
                self._score(*solved, solution)

    def forget_verdict(self) -> None:
        self.solved = None

    def _score(self, poll: Poll, picks: dict[str, str], solution: str) -> None:
        votes = dict.fromkeys((option.id for option in poll.options), 0)
        for token, option in picks.items():
            votes[option] += 1
            if onlooker := self._onlookers.get(token):
                onlooker.asked += 1
                onlooker.right += option == solution
        self.solved = Solved(poll, solution, votes)
        if picks:
            self.unsaved = True
            self._rank()

    def _rank(self) -> None:
        listed = (onlooker for onlooker in self._onlookers.values() if onlooker.name and onlooker.right)
        self.leaders = [Onlooker(o.name, o.right, o.asked) for o in nsmallest(LEADERS, listed, key=_merit)]

    def _standing(self, token: str) -> Standing:
        onlooker, poll = self._onlookers[token], self.poll.id if self.poll else None
        return Standing(
            token, onlooker.name, onlooker.right, onlooker.asked, poll, self._ballot.picks.get(token)
        )


def ranked(onlookers: Iterable[Onlooker]) -> list[Onlooker]:
    return sorted((onlooker for onlooker in onlookers if onlooker.asked), key=_merit)


def _merit(onlooker: Onlooker) -> tuple[int, int]:
    return -onlooker.right, onlooker.asked
