"""Requests for a place that a person already has. A name is no proof, so somebody at the table must agree."""

import secrets
from collections.abc import Callable
from itertools import count

from msgspec import Struct

from companion.errors import ConflictError, ForbiddenError
from companion.store.records import Person
from companion.table.referee import Referee
from companion.table.seats import Place, Seats
from companion.table.view_types import ClaimView
from companion.table.viewer import Viewer

CLAIM_SECONDS = 120.0
MAX_CLAIMS = 3


class Claim(Struct, frozen=True):
    id: int
    """The phone that asks shows it, so that two which ask for one place can be told apart."""
    place: Place
    token: str
    guest: int | None
    """Who asks. None for a phone that has not joined, whose token is good only once the claim is allowed."""
    new_name: str
    """Empty if they say that they are the person whose place it is."""
    session: int | None
    ends: float


class Claims:
    """The claims that wait for an answer. They are not saved: after a restart the phone asks again."""

    def __init__(self, referee: Referee, seats: Seats, clock: Callable[[], float]) -> None:
        self._referee, self._seats, self._clock = referee, seats, clock
        self._claims: list[Claim] = []
        self._ids = count(100 + secrets.randbelow(700))

    def pending(self) -> list[Claim]:
        self._claims = [claim for claim in self._claims if self._stands(claim)]
        return self._claims

    @property
    def due(self) -> float | None:
        return min((claim.ends for claim in self.pending()), default=None)

    def has_room(self) -> bool:
        return len(self.pending()) < MAX_CLAIMS

    def add(self, place: Place, token: str, guest: Person | None = None, new_name: str = "") -> Claim:
        """A phone has one claim at a time, so asking twice asks the table once."""
        for claim in self.pending():
            if (claim.token, claim.place, claim.new_name) == (token, place, new_name):
                return claim
        self._claims = [claim for claim in self._claims if claim.token != token]
        if not self.has_room():
            raise ConflictError("Others are asking already. Answer them on the table screen, then try again.")
        guest_id, ends = guest.id if guest else None, self._clock() + CLAIM_SECONDS
        self._claims.append(Claim(next(self._ids), place, token, guest_id, new_name, self._session(), ends))
        return self._claims[-1]

    def answer(self, viewer: Viewer, number: int, *, allow: bool) -> None:
        claim = next((claim for claim in self.pending() if claim.id == number), None)
        if claim is None:
            raise ConflictError("That request has been answered, or has run out. The phone can ask again.")
        if viewer.person is not None and viewer.person != claim.place.person:
            raise ForbiddenError("Answer that on the table screen, or ask the host.")
        if allow and claim.new_name:
            self._seats.take(claim.guest or 0, claim.place.seat or 0)
        elif allow:
            self._seats.move_to_phone(claim.place, claim.token)
        # Once one phone has the place, a second tap must not give it to the next.
        self._claims = [c for c in self._claims if c is not claim and not (allow and c.place == claim.place)]

    def view(self) -> list[ClaimView]:
        return [ClaimView(c.id, c.place.name, c.place.person, c.guest, c.new_name) for c in self.pending()]

    def _stands(self, claim: Claim) -> bool:
        holder = self._seats.holder_of(claim.token)
        return (
            self._clock() < claim.ends
            and (holder.id if holder else None) == claim.guest
            and self._seats.seat_of(claim.guest) is None
            and (claim.place.seat is None or claim.session == self._session())
            and claim.place == self._seats.place_named(claim.place.name)
        )

    def _session(self) -> int | None:
        return self._referee.session.number if self._referee.session else None
