"""People coming and going."""

import secrets
from collections.abc import Callable, Mapping

from msgspec import Struct

from companion.errors import ConflictError, UnauthorizedError, UserError
from companion.store.keys import new_token
from companion.store.records import Person
from companion.table.players import bot_name, distinct_name, plain_name, same_name
from companion.table.referee import Referee
from companion.table.threads import TableThread, thread_checked

# No letters that look alike, since people read it off a small screen.
CODE_LETTERS = "ACDEFHJKMNPRTUVWXY3479"
MAX_WAITING = 64
OLD_CODE_SECONDS = 180.0


class Place(Struct, frozen=True):
    """What somebody has at the table under their name: a phone, a seat with no phone, or both."""

    name: str
    person: int | None
    seat: int | None
    """Only a seat that is played on the table screen. Any other goes with `person`."""


@thread_checked
class Seats:
    """`Table.seats`: the people at the table, the code that they join by, and who plays each seat."""

    def __init__(self, thread: TableThread, referee: Referee, clock: Callable[[], float]) -> None:
        self._thread = thread
        self._referee, self._clock = referee, clock
        self._old_codes: dict[str, float] = {}
        self._store = referee.store
        self.join_code = self._store.note("join code", str, "")
        if not self.join_code:
            self.change_code(at_once=True)

    @property
    def people(self) -> Mapping[int, Person]:
        """Everyone whose token is still good, by id."""
        return self._referee.people

    def check_code(self, code: str) -> None:
        good = [self.join_code, *self._recent_codes()]
        if not any(secrets.compare_digest(code.strip().upper().encode(), each.encode()) for each in good):
            raise UnauthorizedError("That is not this table's code. Scan the one on the table screen.")

    def change_code(self, *, at_once: bool = False) -> None:
        """Unless `at_once`, the old one works a little longer, for whoever has just scanned it."""
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(6))
        self._store.set_note("join code", code)
        recent = self._recent_codes() | {self.join_code: self._clock() + OLD_CODE_SECONDS}
        self.join_code, self._old_codes = code, {} if at_once else recent

    def _recent_codes(self) -> dict[str, float]:
        return {code: ends for code, ends in self._old_codes.items() if self._clock() < ends}

    def holder_of(self, token: str) -> Person | None:
        return next((p for p in self.people.values() if secrets.compare_digest(p.token, token)), None)

    def seat_of(self, person: int | None) -> int | None:
        session = self._referee.session
        if person is None or session is None or person not in session.step.seating:
            return None
        return session.step.seating.index(person)

    def waiting(self) -> list[Person]:
        """Those who have joined and have no seat, first come first."""
        return [p for p in self._referee.people.values() if p.joined and self.seat_of(p.id) is None]

    def places(self) -> list[Place]:
        """One for each person who is here, those with a seat first."""
        session, waiting, seated = self._referee.session, self.waiting(), []
        for seat, player in enumerate(session.players if session else []):
            if session and player.phone:
                seated.append(Place(player.name, session.step.seating[seat], None))
            elif not player.bot:
                # The host may have moved the seat to the table screen because its phone went flat.
                person = next((p.id for p in waiting if same_name(p.name, player.name)), None)
                seated.append(Place(player.name, person, seat))
        return [*seated, *(Place(person.name, person.id, None) for person in waiting)]

    def place_named(self, name: str) -> Place | None:
        return next((place for place in self.places() if same_name(place.name, name)), None)

    def admit(self, name: str, token: str = "") -> Person:
        """As a guest with no seat. A name that somebody here has already is given a number."""
        name = distinct_name(plain_name(name), (place.name for place in self.places()))
        with self._referee.changing_notes():
            for earliest in self.waiting()[: -(MAX_WAITING - 1)]:
                self._store.drop_person(earliest.id)
            return self._store.add_person(token or new_token(), name, joined=True)

    def move_to_phone(self, place: Place, token: str) -> None:
        """From now on `token` holds the place, and any phone that held it before is shut out."""
        guest = self.holder_of(token)
        with self._referee.changing_notes():
            if guest:
                self._store.drop_person(guest.id)
            if place.person is None:
                person = self._store.add_person(token, place.name, joined=True).id
            else:
                person = place.person
                self._store.update_person(Person(person, token, place.name, joined=True))
        if place.seat is not None:
            self.take(person, place.seat)

    def take(self, person: int, seat: int) -> None:
        session = self._referee.running()
        self._check(seat)
        if person not in self._referee.people or self.seat_of(person) is not None:
            raise ConflictError("You have a seat already, or have left the table.")
        if session.players[seat].phone:
            raise ConflictError("Somebody has that seat. Pick another, or ask the host to free it.")
        with self._referee.changing() as change:
            player = session.players[seat]
            player.name = self._name_for(seat, self._referee.people[person].name)
            player.bot, player.phone = False, True
            change.seating[seat] = person
            session.play.emit("seat.taken", seat, colour=player.colour, person=person)

    def hand_over(self, seat: int, *, bot: bool, name: str = "", revoke: bool = False) -> None:
        """Give a seat to a bot, or else to the table screen."""
        session = self._referee.running()
        self._check(seat)
        with self._referee.changing() as change:
            player, person = session.players[seat], change.seating[seat]
            player.name, player.bot, player.phone = self._name_for(seat, name or player.name), bot, False
            change.seating[seat] = None
            if revoke and person is not None:
                self._store.drop_person(person)
            session.play.emit("seat.handed-over", seat, colour=player.colour, bot=bot)

    def remove(self, person: int) -> None:
        if person not in self._referee.people:
            raise ConflictError("That person has left already.")
        seat = self.seat_of(person)
        if seat is None:
            with self._referee.changing_notes():
                self._store.drop_person(person)
        else:
            colour = self._referee.running().players[seat].colour
            self.hand_over(seat, bot=True, name=bot_name(colour), revoke=True)

    def remove_name(self, name: str) -> None:
        """Sends away whoever has this name, and takes it out of the running game's log for good."""
        for person in list(self.people.values()):
            if same_name(person.name, name):
                self.remove(person.id)
        if session := self._referee.session:
            for seat, player in enumerate(session.players):
                if same_name(player.name, name):
                    self.hand_over(seat, bot=True, name=bot_name(player.colour))
            with self._referee.changing() as change:
                change.removed_name = name

    def _name_for(self, seat: int, name: str) -> str:
        players = self._referee.running().players
        return distinct_name(name, (player.name for other, player in enumerate(players) if other != seat))

    def _check(self, seat: int) -> None:
        if seat not in range(len(self._referee.running().players)):
            raise UserError("There is no such seat. Seats count from 0.")
