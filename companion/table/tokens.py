"""Who holds which token and seat. Hundreds may be remembered, so it is worked out only when it changes."""

from typing import Any

from msgspec import json

from companion.store.keys import Keys
from companion.store.records import Person
from companion.table.referee import Referee
from companion.table.snapshot import fingerprint
from companion.table.viewer import HOST, SCREEN, SPECTATOR, Viewer


class TokenRegistry:
    def __init__(self, referee: Referee, keys: Keys) -> None:
        self._people, self._basis = referee.people, _basis(referee, keys)
        self.viewers = {fingerprint(keys.screen): SCREEN, fingerprint(keys.host): HOST}
        self.seated: dict[Viewer, Person] = {}
        self.onlookers = {SPECTATOR: json.encode(identity(SPECTATOR))}
        self.present: list[dict[str, Any]] = []
        """Everyone with a phone who is seated or waiting."""
        session = referee.session
        seats = {person: seat for seat, person in enumerate(session.step.seating if session else [])}
        for person in self._people.values():
            seat = seats.get(person.id)
            viewer = Viewer("guest" if seat is None else "seat", seat, person.id)
            self.viewers[fingerprint(person.token)] = viewer
            if seat is None:
                self.onlookers[viewer] = json.encode(identity(viewer, person))
            else:
                self.seated[viewer] = person
            if person.joined if session is None or seat is None else session.players[seat].phone:
                self.present.append({"id": person.id, "name": person.name, "seat": seat})

    def is_current(self, referee: Referee, keys: Keys) -> bool:
        return referee.people is self._people and _basis(referee, keys) == self._basis


def identity(viewer: Viewer, person: Person | None = None) -> dict[str, Any]:
    return {"role": viewer.role, "me": person and {"id": person.id, "name": person.name}}


def _basis(referee: Referee, keys: Keys) -> object:
    session = referee.session
    seats = session and (session.step.seating, [player.phone for player in session.players])
    return keys.host, keys.screen, seats
