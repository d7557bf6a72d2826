"""What visitors may ask for, from a phone or at the table screen."""

from companion.errors import ConflictError, ForbiddenError
from companion.features.convention.convention import Convention
from companion.features.convention.lobby import Lobby
from companion.features.convention.match import Match
from companion.features.convention.waiting_list import Ticket
from companion.table import Viewer


class VisitorActions:
    """A phone speaks for its own person. The table screen speaks for whoever is standing at it."""

    def __init__(self, convention: Convention, viewer: Viewer) -> None:
        self._convention, self._viewer = convention, viewer
        convention.catch_up()

    def join_waiting_list(self, name: str, address: str) -> Ticket | None:
        """Returns None for a tap that only repeats an earlier one."""
        convention, person = self._convention, self._viewer.person
        if person is None and not name.strip():
            if convention.is_repeated_tap():
                return None
            ticket = convention.add_guest()
        elif person is None:
            ticket = convention.admission.sign_up(name)
        elif person in convention.playing():
            raise ConflictError("You have a seat in this game.")
        else:
            ticket = convention.waiting_list.of(person) or convention.admission.readmit(
                person, address, convention.settings, convention.playing()
            )
        convention.mark_present(ticket)
        stage = convention.stage
        if person is None and isinstance(stage, Match) and ticket.number in stage.calls:
            convention.take_a_seat(ticket, None)
        return ticket

    def answer_the_call(self, number: int | None) -> None:
        ticket, stage = self._ticket(number), self._convention.stage
        if isinstance(stage, Match) and stage.session.winner is None:
            if ticket.person != self._viewer.person and ticket.number not in stage.calls:
                raise ForbiddenError("That person has not been called.")
            self._convention.take_a_seat(ticket, None)
        else:
            self._convention.mark_present(ticket)

    def wait_for_a_new_game(self, number: int | None) -> None:
        self._own_ticket(number).fresh = True

    def step_out(self, number: int | None) -> None:
        self._convention.waiting_list.drop(self._own_ticket(number))

    def start(self) -> None:
        lobby, person = self._convention.stage, self._viewer.person
        if not isinstance(lobby, Lobby):
            raise ConflictError("The game has started already.")
        if person is not None and all(ticket.person != person for ticket in lobby.present()):
            raise ForbiddenError("Only those who are about to play may start the game.")
        if lobby.calls:
            raise ConflictError("Somebody who has waited their turn is still being called.")
        lobby.hurry(self._convention.now)

    def ask_for_time(self, seat: int) -> None:
        convention = self._convention
        if seat not in convention.table.as_viewer(self._viewer).seats():
            raise ForbiddenError("That is another player's seat.")
        match = self._match()
        match.idle.extend(seat, convention.now, match.progress.patience or convention.settings.patience)

    def come_back(self, seat: int) -> None:
        self._match().take_back(seat, self._viewer.person)

    def _match(self) -> Match:
        if not isinstance(self._convention.stage, Match):
            raise ConflictError("That game is over.")
        return self._convention.stage

    def _ticket(self, number: int | None) -> Ticket:
        waiting_list, person = self._convention.waiting_list, self._viewer.person
        ticket = waiting_list.numbered(number) if person is None else waiting_list.of(person)
        if ticket is None:
            raise ConflictError("That name is no longer on the waiting list. Join it again.")
        return ticket

    def _own_ticket(self, number: int | None) -> Ticket:
        ticket = self._ticket(number)
        if ticket.person != self._viewer.person:
            raise ForbiddenError("Only that person's own phone can give up their place.")
        return ticket
