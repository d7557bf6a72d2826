"""Who holds which token and seat."""

from pathlib import Path

from msgspec.structs import replace

from companion.store.keys import Keys, new_token, write_keys
from companion.table.referee import Referee
from companion.table.snapshot import encode_part, fingerprint
from companion.table.threads import TableThread, thread_checked
from companion.table.view_types import IdentityView, Me, PersonView
from companion.table.viewer import HOST, SCREEN, SPECTATOR, Viewer


@thread_checked
class TableKeys:
    """`Table.keys`: the host's key and the table screen's token."""

    def __init__(self, thread: TableThread, folder: Path, keys: Keys) -> None:
        self._thread, self._folder, self._keys = thread, folder, keys

    @property
    def host(self) -> str:
        return self._keys.host

    @property
    def screen(self) -> str:
        return self._keys.screen

    def revoke_screens(self) -> None:
        keys = replace(self._keys, screen=new_token())
        write_keys(self._folder, keys)
        self._keys = keys


class TokenRegistry:
    """Hundreds of people may be remembered, so it is built anew only when it is no longer current."""

    def __init__(self, referee: Referee, keys: TableKeys) -> None:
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

    def is_current(self, referee: Referee, keys: TableKeys) -> bool:
        return referee.people is self._people and _basis(referee, keys) == self._basis


def _identity(viewer: Viewer, me: Me | None = None) -> bytes:
    return encode_part(IdentityView(viewer.role, me))


def _basis(referee: Referee, keys: TableKeys) -> object:
    session = referee.session
    seats = session and (session.step.seating, [(player.phone, player.bot) for player in session.players])
    return keys.host, keys.screen, seats
