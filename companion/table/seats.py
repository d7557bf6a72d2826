"""People coming and going."""

import secrets
from collections.abc import Mapping

from companion.errors import ConflictError, UnauthorizedError, UserError
from companion.store.keys import new_token
from companion.store.records import Person
from companion.table.players import bot_name, plain_name
from companion.table.referee import Referee

# No letters that look alike, since people read it off a small screen.
CODE_LETTERS = "ACDEFHJKMNPRTUVWXY3479"
MAX_WAITING = 64


class Seats:
    """The people at the table, the code that they join by, and who plays each seat."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._store = referee.store
        self.join_code = self._store.note("join code", str, "")
        if not self.join_code:
            self.change_code()

    @property
    def people(self) -> Mapping[int, Person]:
        """Everyone whose token is still good, by id."""
        return self._referee.people

    def check_code(self, code: str) -> None:
        if not secrets.compare_digest(code.strip().upper().encode(), self.join_code.encode()):
            raise UnauthorizedError("That is not this table's code. Scan the one on the table screen.")

    def change_code(self) -> None:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(6))
        self._store.set_note("join code", code)
        self.join_code = code

    def seat_of(self, person: int | None) -> int | None:
        session = self._referee.session
        if person is None or session is None or person not in session.step.seating:
            return None
        return session.step.seating.index(person)

    def waiting(self) -> list[Person]:
        """Those who have joined and have no seat, first come first."""
        return [p for p in self._referee.people.values() if p.joined and self.seat_of(p.id) is None]

    def admit(self, name: str) -> Person:
        name = plain_name(name)
        with self._referee.changing_notes():
            for earliest in self.waiting()[: -(MAX_WAITING - 1)]:
                self._store.drop_person(earliest.id)
            person = self._store.add_person(new_token(), name, joined=True)
        session = self._referee.session
        for seat, player in enumerate(session.players if session else []):
            if not player.bot and not player.phone and player.name.casefold() == name.casefold():
                self.take(person.id, seat)
                break
        return person

    def take(self, person: int, seat: int) -> None:
        session = self._referee.running()
        self._check(seat)
        if person not in self._referee.people or self.seat_of(person) is not None:
            raise ConflictError("You have a seat already, or have left the table.")
        if session.players[seat].phone:
            raise ConflictError("Somebody has that seat. Pick another, or ask the host to free it.")
        with self._referee.changing() as change:
            player = session.players[seat]
            player.name, player.bot, player.phone = self._referee.people[person].name, False, True
            change.seating[seat] = person
            session.play.emit("seat.taken", seat, colour=player.colour, person=person)

    def hand_over(self, seat: int, *, bot: bool, name: str = "", revoke: bool = False) -> None:
        """Give a seat to a bot, or else to the table screen."""
        session = self._referee.running()
        self._check(seat)
        with self._referee.changing() as change:
            player, person = session.players[seat], change.seating[seat]
            player.name, player.bot, player.phone = name or player.name, bot, False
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
            if person.name.casefold() == name.casefold():
                self.remove(person.id)
        if session := self._referee.session:
            for seat, player in enumerate(session.players):
                if player.name.casefold() == name.casefold():
                    self.hand_over(seat, bot=True, name=bot_name(player.colour))
            with self._referee.changing() as change:
                change.removed_name = name

    def _check(self, seat: int) -> None:
        if seat not in range(len(self._referee.running().players)):
            raise UserError("There is no such seat. Seats count from 0.")
