"""Gathering the next game's players. Those who have waited are called, since many will have wandered off."""

from collections.abc import Sequence

from companion.features.convention.waiting_list import Ticket, WaitingList
from companion.table import Entrant, bot_name

GATHER_SECONDS = 30.0
FULL_TABLE_SECONDS = 8.0
CALL_SECONDS = 40.0
MAX_WAIT_SECONDS = 75.0
"""From the first person's arrival, however many absent names come before theirs."""


class Lobby:
    """The stage between a first visitor's arrival and the start of their game."""

    def __init__(self, waiting_list: WaitingList, colours: Sequence[str], now: float) -> None:
        self.opened = now
        self.places: dict[str, Ticket | None] = dict.fromkeys(colours)
        self.calls: dict[int, float] = {}
        """When each call runs out, by ticket."""
        self.starts: float | None = None
        self._waiting_list = waiting_list
        self._here: set[int] = set()
        self._limit: float | None = None

    def arrive(self, ticket: Ticket, now: float) -> None:
        if ticket.number not in self._here:
            self._here.add(ticket.number)
            self._limit = self._limit or now + MAX_WAIT_SECONDS
            full = len(self.present()) == len(self.places)
            self.starts = min(self._limit, now + (FULL_TABLE_SECONDS if full else GATHER_SECONDS))

    def move(self, ticket: Ticket, colour: str) -> None:
        """To a colour that is free."""
        self.places = {each: None if held is ticket else held for each, held in self.places.items()}
        self.places[colour] = ticket

    def is_here(self, ticket: Ticket) -> bool:
        return ticket.number in self._here

    def present(self) -> list[Ticket]:
        return [ticket for ticket in self._waiting_list.tickets if self.is_here(ticket)][: len(self.places)]

    def call(self, now: float) -> None:
        """Drop those who have not answered, and call the next."""
        for ticket in self._waiting_list.tickets:
            if not self.is_here(ticket) and now >= self.calls.get(ticket.number, now + 1):
                self._waiting_list.drop(ticket)
        front = self._waiting_list.tickets[: len(self.places)]
        self._place(front)
        self.calls = {
            ticket.number: self.calls.get(ticket.number, now + CALL_SECONDS)
            for ticket in front
            if not self.is_here(ticket)
        }
        if not self.present():
            self.starts = self._limit = None

    @property
    def due(self) -> float | None:
        """When the game starts, unless someone answers or arrives first."""
        return self._limit if self.calls else self.starts

    def hurry(self, now: float) -> None:
        if self.present():
            self.starts = now

    def line_up(self) -> list[tuple[Entrant, Ticket | None]]:
        self._place(self.present())
        return [(_entrant(colour, ticket), ticket) for colour, ticket in self.places.items()]

    def _place(self, tickets: list[Ticket]) -> None:
        """Nobody's colour changes once they have been shown it."""
        kept = {colour: ticket if ticket in tickets else None for colour, ticket in self.places.items()}
        unplaced = (ticket for ticket in tickets if ticket not in kept.values())
        self.places = {colour: ticket or next(unplaced, None) for colour, ticket in kept.items()}


def _entrant(colour: str, ticket: Ticket | None) -> Entrant:
    if ticket is None:
        return Entrant(bot_name(colour), bot=True, skill="easy", colour=colour)
    return Entrant(ticket.name, phone=ticket.person is not None, guest=ticket.person, colour=colour)
