"""Who is let in, and how many from one address."""

from companion.errors import ConflictError, RateLimitError
from companion.features.convention.name_filter import DEFAULT_WORDS, NameFilter
from companion.features.convention.records import load_record
from companion.features.convention.settings import ConventionSettings
from companion.features.convention.waiting_list import Ticket, WaitingList
from companion.store.records import Person
from companion.table import Table, same_name

MAX_FROM_ONE_ADDRESS = 3
MAX_IDLE = 12
IDLE_SECONDS = 600.0


class Admission:
    """Checks a newcomer's name and address, and lets them join."""

    def __init__(self, table: Table, waiting_list: WaitingList) -> None:
        self.filter = load_record(table.notes, "filter", NameFilter(words=list(DEFAULT_WORDS)))
        self._table, self._waiting_list = table, waiting_list
        self._addresses: dict[int, str] = {}
        self._idle_since: dict[int, float] = {}

    def admit(
        self, name: str, address: str, token: str, settings: ConventionSettings, playing: set[int]
    ) -> Person:
        name = self._free_name(name)
        self._waiting_list.check_room(phone=True)
        self._check_share(address, settings, playing)
        self._forget_namesakes(name)
        person = self._table.seats.admit(name, token)
        self._addresses[person.id] = address
        self._waiting_list.add(person.name, person.id)
        return person

    def readmit(self, person: int, address: str, settings: ConventionSettings, playing: set[int]) -> Ticket:
        if person not in self._table.seats.people:
            raise ConflictError("You have left the table. Scan its code to join again.")
        name = self._table.seats.people[person].name
        if any(same_name(name, ticket.name) for ticket in self._waiting_list.tickets):
            raise ConflictError(
                "Somebody else is waiting under your name. Leave the table, and join with another."
            )
        self._check_share(address, settings, playing - {person})
        self._addresses[person] = address
        return self._waiting_list.add(name, person)

    def sign_up(self, name: str) -> Ticket:
        """At the table itself, with no phone."""
        name = self._free_name(name)
        self._waiting_list.check_room(phone=False)
        self._forget_namesakes(name)
        return self._waiting_list.add(name, None)

    def sweep(self, now: float, playing: set[int]) -> None:
        """Every person costs the table a view at each move, so those who are done are soon forgotten."""
        people = self._table.seats.people
        for ticket in self._waiting_list.tickets:
            if ticket.person is not None and (ticket.person not in people or ticket.person in playing):
                self._waiting_list.drop(ticket)
        busy = playing | {ticket.person for ticket in self._waiting_list.tickets}
        idle = [p.id for p in self._table.seats.waiting() if p.id not in busy]
        self._idle_since = {person: self._idle_since.get(person, now) for person in idle}
        self._addresses = {person: address for person, address in self._addresses.items() if person in people}
        for place, person in enumerate(sorted(idle, key=self._idle_since.__getitem__, reverse=True)):
            if place >= MAX_IDLE or now >= self._idle_since[person] + IDLE_SECONDS:
                self._table.seats.remove(person)

    def _free_name(self, name: str) -> str:
        name, session = self.filter.passed(name), self._table.session
        taken = [ticket.name for ticket in self._waiting_list.tickets]
        taken += [player.name for player in session.players] if session else []
        if any(same_name(name, other) for other in taken):
            raise ConflictError("Somebody here has that name, and we call people by name. Add an initial.")
        return name

    def _forget_namesakes(self, name: str) -> None:
        """They have no seat and no place on the list, or the name would have been refused."""
        for person in self._table.seats.waiting():
            if same_name(person.name, name):
                self._table.seats.remove(person.id)

    def _check_share(self, address: str, settings: ConventionSettings, playing: set[int]) -> None:
        most = max(1, min(MAX_FROM_ONE_ADDRESS, settings.seats - 1))
        holders = playing | {ticket.person for ticket in self._waiting_list.tickets if ticket.person}
        held = sum(self._addresses.get(person) == address for person in holders)
        if held >= most and settings.network != "shared":
            raise RateLimitError(
                "This connection already has its share of places. "
                "Sign up on the table screen, or wait for this game to end."
            )
