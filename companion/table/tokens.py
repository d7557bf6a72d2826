"""Who holds which token and seat. Hundreds may be remembered, so it is worked out only when it changes."""

from companion.store.keys import Keys
from companion.table.referee import Referee
from companion.table.snapshot import encode_part, fingerprint
from companion.table.view_types import IdentityView, Me, PersonView
from companion.table.viewer import HOST, SCREEN, SPECTATOR, Viewer


class TokenRegistry:
    def __init__(self, referee: Referee, keys: Keys) -> None:
        self._people, self._basis = referee.people, _basis(referee, keys)
        self.viewers = {fingerprint(keys.screen): SCREEN, fingerprint(keys.host): HOST}
        self.identities = {viewer: _identity(viewer) for viewer in (HOST, SCREEN, SPECTATOR)}
        self.seated: list[Viewer] = []
        self.present: list[PersonView] = []
        """Everyone with a phone who is seated or waiting."""
        session = referee.session
        seats = {person: seat for seat, person in enumerate(session.step.seating if session else [])}
        for person in self._people.values():
            seat = seats.get(person.id)
            viewer = Viewer("guest" if seat is None else "seat", seat, person.id)
            self.viewers[fingerprint(person.token)] = viewer
            self.identities[viewer] = _identity(viewer, Me(person.id, person.name))
            if seat is not None:
                self.seated.append(viewer)
            if person.joined if session is None or seat is None else session.players[seat].phone:
                self.present.append(PersonView(person.id, person.name, seat))
        self.seats = {viewer: referee.seats_of(viewer) for viewer in (SCREEN, *self.seated)}
        """The seats that each viewer answers for."""

    def is_current(self, referee: Referee, keys: Keys) -> bool:
        return referee.people is self._people and _basis(referee, keys) == self._basis


def _identity(viewer: Viewer, me: Me | None = None) -> bytes:
    return encode_part(IdentityView(viewer.role, me))


def _basis(referee: Referee, keys: Keys) -> object:
    session = referee.session
    seats = session and (session.step.seating, [(player.phone, player.bot) for player in session.players])
    return keys.host, keys.screen, seats
