"""What a phone may ask for before it has a seat."""

from companion.errors import ConflictError
from companion.store.records import Person
from companion.table.claims import Claim, Claims
from companion.table.hooks import Hooks
from companion.table.players import plain_name
from companion.table.referee import Referee
from companion.table.seats import Place, Seats
from companion.table.threads import TableThread, thread_checked
from companion.table.viewer import Viewer


@thread_checked
class Joining:
    """`Table.joining`. A person's place is given away only when a `Claim` to it is allowed."""

    def __init__(
        self, thread: TableThread, referee: Referee, seats: Seats, claims: Claims, hooks: Hooks
    ) -> None:
        self._thread = thread
        self._referee, self._seats, self._claims, self._hooks = referee, seats, claims, hooks

    def join(self, code: str, name: str, address: str, token: str, *, exact_name: bool = False) -> Person:
        """A name that is taken is refused if `exact_name`. Otherwise it gets a number, and a claim."""
        if person := self._seats.holder_of(token):
            return person
        place = self._place_of(code, name)
        if place and exact_name:
            raise ConflictError(f"Somebody here is called {place.name}. Add an initial to your name.")
        if person := self._hooks.admit(name, address, token):
            return person
        person = self._seats.admit(name, token)
        if place and self._claims.has_room():
            self._claims.add(place, token, person)
        return person

    def come_back(self, code: str, name: str, token: str) -> Person | Claim:
        """For somebody who is here already, on another phone or on none."""
        if person := self._seats.holder_of(token):
            return person
        if (place := self._place_of(code, name)) is None:
            raise ConflictError("Nobody here has that name any longer. Join as a new player.")
        return self._claims.add(place, token)

    def take_seat(self, person: int, seat: int, *, ask_first: bool = False) -> Claim | None:
        """Returns a claim if somebody plays the seat on the table screen.

        Until the game's first move such a seat is given at once, unless `ask_first`.
        """
        if self._hooks.assign_seat(person, seat):
            return None
        place = next((place for place in self._seats.places() if place.seat == seat), None)
        guest, begun = self._seats.people.get(person), self._referee.running().step.undo is not None
        if guest is None or place is None or not (ask_first or begun):
            self._seats.take(person, seat)
            return None
        return self._claims.add(place, guest.token, guest, guest.name)

    def answer_claim(self, viewer: Viewer, number: int, *, allow: bool) -> None:
        self._claims.answer(viewer, number, allow=allow)

    def _place_of(self, code: str, name: str) -> Place | None:
        self._seats.check_code(code)
        return self._seats.place_named(plain_name(name))
