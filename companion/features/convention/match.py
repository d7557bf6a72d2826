"""A visitors' game: its clock, and people dropping in and out of it."""

from collections.abc import Iterator

from msgspec import Struct, field

from companion.engine.colours import COLOURS
from companion.errors import ConflictError
from companion.features.convention.idle_timeout import MAX_EXTENSIONS, IdleTimeout
from companion.features.convention.lobby import CALL_SECONDS
from companion.features.convention.records import Record
from companion.features.convention.results import GameOutcome, Result
from companion.features.convention.settings import ConventionSettings
from companion.features.convention.waiting_list import Ticket, WaitingList
from companion.table import LightCue, Table, bot_name, cue

SEAT_KEPT_SECONDS = 90.0
EMPTY_SECONDS = 45.0
HELD_SECONDS = 30.0
RESULTS_SECONDS = 20.0
UNCLOCKED_SECONDS = 1800.0
"""With no clock, the last round is still called after this long if anyone is waiting."""
OVERTIME_SECONDS = 900.0
"""Somebody who keeps acting without ever ending their turn cannot keep the table."""


class Occupant(Struct):
    name: str
    person: int | None
    named: bool = True
    since: int = 0
    """The game's count of turns when they sat down."""
    away: bool = False
    """A bot is standing in for them."""


class Progress(Record, kw_only=True):
    session: int = field(default=0, name="sitting")
    seconds: float = 0.0
    occupants: dict[int, Occupant] = field(default_factory=dict, name="sitters")
    left: list[Occupant] = []


class Match:
    """The stage in which visitors play, and then read the result."""

    def __init__(self, table: Table, waiting_list: WaitingList, progress: Progress, now: float) -> None:
        self.session = table.running()
        self.progress = progress
        self.began = now - progress.seconds
        self.idle = IdleTimeout()
        self.calls: dict[int, tuple[int, float]] = {}
        """By ticket: the bot's seat on offer, and when the offer runs out."""
        self.ends: float | None = None
        """Set once the game is won, or nobody is left."""
        self._table, self._waiting_list = table, waiting_list
        self._kept_until: dict[int, float] = {}
        self._moved = (self.session.step.version, now)
        self._since: dict[str, float] = {}

    def tick(self, now: float, settings: ConventionSettings) -> list[float]:
        """Returns the moments at which there may be more to do."""
        self._sync_occupants()
        self.idle.follow(self.session, now, settings.patience)
        if (won := self._began_when("won", self.session.winner is not None, now)) is not None:
            self.calls, self.ends = {}, won + RESULTS_SECONDS
            return []
        self.progress.seconds = now - self.began
        self._replace_idle_players(now)
        self._call(now)
        self._keep_time(now, settings)
        held = self._began_when("held", self.session.step.held, now)
        if held is not None and now >= held + HELD_SECONDS:
            self._table.hold_bots(False)
        empty = self._began_when("empty", all(player.bot for player in self.session.players), now)
        overtime = self._began_when("overtime", self.session.play.state.last_round, now)
        ends = [] if overtime is None else [overtime + OVERTIME_SECONDS]
        if self.session.step.version != self._moved[0]:
            self._moved = (self.session.step.version, now)
        # Longer than any person is waited for, so only a fault in a game's own rules can get this far.
        if now >= self._moved[1] + settings.patience * (MAX_EXTENSIONS + 2):
            ends.append(now)
        if empty is not None:
            ends.append(empty + (EMPTY_SECONDS if self.progress.occupants else 0))
        self.ends = min(ends, default=None)
        return [*self.idle.moments(), *(ends for _, ends in self.calls.values())]

    def _began_when(self, name: str, holds: bool, now: float) -> float | None:
        if not holds:
            self._since.pop(name, None)
            return None
        return self._since.setdefault(name, now)

    def _sync_occupants(self) -> None:
        """Seats also change hands through the host's console, and by people leaving."""
        occupants, people = self.progress.occupants, self._table.seats.people
        for seat, player in enumerate(self.session.players):
            occupant, person = occupants.get(seat), self.session.step.seating[seat] if player.phone else None
            if player.bot:
                if occupant and not (
                    occupant.away and (occupant.person is None or occupant.person in people)
                ):
                    self._leave(seat)
            elif occupant and occupant.name == player.name:
                occupant.person, occupant.away = person, False
            else:
                self._leave(seat)
                named = player.name not in (player.colour.title(), bot_name(player.colour))
                occupants[seat] = Occupant(player.name, person, named, self.session.play.state.turns)

    def _leave(self, seat: int) -> None:
        if occupant := self.progress.occupants.pop(seat, None):
            self.progress.left.append(occupant)

    def _replace_idle_players(self, now: float) -> None:
        for seat in [seat for seat, wait in self.idle.waits.items() if now >= wait.ends]:
            self._table.seats.hand_over(seat, bot=True)
            self.progress.occupants[seat].away = True
            self._kept_until[seat] = now + SEAT_KEPT_SECONDS
            del self.idle.waits[seat]

    def _keep_time(self, now: float, settings: ConventionSettings) -> None:
        allowed = settings.minutes * 60 or (UNCLOCKED_SECONDS if self._waiting_list.tickets else None)
        if allowed and now >= self.began + allowed and not self.session.play.state.last_round:
            self._table.call_time()

    # Bots' seats

    def open_seats(self, now: float) -> list[int]:
        """The best placed first. Nobody is offered the last moments of a game."""
        if self.session.winner is not None or self.session.play.state.last_round:
            return []
        seats = [
            seat
            for seat, player in enumerate(self.session.players)
            if player.bot and now >= self._kept_until.get(seat, now)
        ]
        scores = self.session.game.scores(self.session.play) if len(seats) > 1 else None
        return sorted(
            seats, key=lambda seat: (seat in self.progress.occupants, -scores[seat].points if scores else 0)
        )

    def _call(self, now: float) -> None:
        free, calls = self.open_seats(now) if self._waiting_list.tickets else [], {}
        for ticket in self._waiting_list.tickets:
            seat, ends = self.calls.get(ticket.number, (None, now + 1))
            ticket.fresh = ticket.fresh or now >= ends
            if seat is not None and seat in free and not ticket.fresh:
                calls[ticket.number] = (seat, ends)
                free.remove(seat)
        for ticket in self._waiting_list.tickets:
            if free and not ticket.fresh and ticket.number not in calls:
                calls[ticket.number] = (free.pop(0), now + CALL_SECONDS)
        self.calls = calls

    def seats_for(self, ticket: Ticket | None, now: float) -> list[int]:
        """The one that this ticket is called to, and those that nobody is."""
        own = self.calls.get(ticket.number) if ticket else None
        promised = {call[0] for call in self.calls.values() if call is not own}
        return [seat for seat in self.open_seats(now) if seat not in promised]

    def seat(self, ticket: Ticket, seat: int) -> None:
        if ticket.person is None:
            self._table.seats.hand_over(seat, bot=False, name=ticket.name)
        else:
            self._table.seats.take(ticket.person, seat)
        self._waiting_list.drop(ticket)
        self._sync_occupants()
        self.progress.occupants[seat].named = ticket.named

    def take_back(self, seat: int, person: int | None) -> None:
        occupant = self.progress.occupants.get(seat)
        if not (occupant and occupant.away and occupant.person == person) or self.session.winner is not None:
            raise ConflictError("That seat is no longer yours. Join the waiting list for another.")
        if person is None:
            self._table.seats.hand_over(seat, bot=False)
        else:
            self._table.seats.take(person, seat)

    # Showing

    def cues(self, now: float) -> Iterator[LightCue]:
        pawns = self._table.expected.pawns.values()
        for seat in {*self.idle.warned(now), *(seat for seat, _ in self.calls.values())}:
            spaces = (pawn.space for pawn in pawns if pawn.seat == seat and pawn.space)
            yield cue("call", spaces, COLOURS[self.session.players[seat].colour])

    def results(self) -> Iterator[Result]:
        """A win belongs to somebody who held the seat for at least half of the game, and to its end."""
        session, turns = self.session, self.session.play.state.turns
        scores = session.game.scores(session.play)

        def result(occupant: Occupant, outcome: GameOutcome, points: int) -> Result:
            title, seconds = session.game.title, round(self.progress.seconds)
            return Result(session.number, title, seconds, occupant.name, occupant.named, outcome, points)

        for seat, occupant in sorted(self.progress.occupants.items()):
            if session.winner is None or occupant.away:
                yield result(occupant, "unfinished", 0)
            elif occupant.since * 2 > turns:
                yield result(occupant, "joined late", 0)
            else:
                yield result(occupant, "won" if seat == session.winner else "finished", scores[seat].points)
        for occupant in self.progress.left:
            yield result(occupant, "unfinished", 0)
