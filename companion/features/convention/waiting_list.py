"""The waiting list."""

from msgspec import Struct

from companion.errors import ConflictError
from companion.features.convention.records import Record

MAX_TICKETS = 40
MAX_WITHOUT_PHONES = 8


class Ticket(Struct):
    number: int
    name: str
    person: int | None = None
    """None for somebody who signed up at the table."""
    fresh: bool = False
    """Waits for a new game, so is not called to a bot's seat."""


class WaitingList(Record, kw_only=True):
    tickets: list[Ticket] = []
    issued: int = 0

    def check_room(self, *, phone: bool) -> None:
        without_phones = sum(ticket.person is None for ticket in self.tickets)
        if len(self.tickets) >= MAX_TICKETS or (not phone and without_phones >= MAX_WITHOUT_PHONES):
            raise ConflictError("The waiting list is full. Watch this game, and try again when it ends.")

    def add(self, name: str, person: int | None) -> Ticket:
        self.check_room(phone=person is not None)
        self.issued += 1
        self.tickets.append(Ticket(self.issued, name, person))
        return self.tickets[-1]

    def of(self, person: int | None) -> Ticket | None:
        return next((ticket for ticket in self.tickets if person and ticket.person == person), None)

    def numbered(self, number: int | None) -> Ticket | None:
        return next((ticket for ticket in self.tickets if ticket.number == number), None)

    def drop(self, ticket: Ticket) -> None:
        self.tickets = [other for other in self.tickets if other.number != ticket.number]
