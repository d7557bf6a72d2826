"""A visitors' game: its clock, and people dropping in and out of it."""

from collections.abc import Iterator

from msgspec import Struct, field

from companion.engine.colours import COLOURS
from companion.errors import ConflictError
from companion.features.convention.idle_timeout import MAX_EXTENSIONS, Quiet
from companion.features.convention.lobby import CALL_SECONDS, bot_name
from companion.features.convention.records import Note
from companion.features.convention.results import Outcome, Result
from companion.features.convention.settings import Arrangement
from companion.features.convention.waiting_list import Line, Ticket
from companion.table.lights.animation import Cue, cue
from companion.table.table import Table

SEAT_KEPT_SECONDS = 90.0
EMPTY_SECONDS = 45.0
HELD_SECONDS = 30.0
RESULTS_SECONDS = 20.0
UNCLOCKED_SECONDS = 1800.0
"""With no clock, the last round is still called after this long if anyone is waiting."""
OVERTIME_SECONDS = 900.0
"""Somebody who keeps acting without ever ending their turn cannot keep the table."""


class Sitter(Struct):
    name: str
    person: int | None
    named: bool = True
    since: int = 0
    """The game's count of turns when they sat down."""
    away: bool = False
    """A bot is standing in for them."""


class Progress(Note, kw_only=True):
    session: int = field(default=0, name="sitting")
    seconds: float = 0.0
    sitters: dict[int, Sitter] = {}
    left: list[Sitter] = []


class Match:
    def __init__(self, table: Table, line: Line, progress: Progress, now: float) -> None:
        self.session = table.referee.running()
        self.progress = progress
        self.began = now - progress.seconds
        self.quiet = Quiet()
        self.calls: dict[int, tuple[int, float]] = {}
        """By ticket: the bot's seat on offer, and when the offer runs out."""
        self.ends: float | None = None
        """Set once the game is won, or nobody is left."""
        self._table, self._line = table, line
        self._kept_until: dict[int, float] = {}
        self._moved = (self.session.step.version, now)
        self._since: dict[str, float] = {}

    def tick(self, now: float, arrangement: Arrangement) -> list[float]:
        """Returns the moments at which there may be more to do."""
        self._count_heads()
        self.quiet.follow(self.session, now, arrangement.patience)
        if (won := self._began_when("won", self.session.winner is not None, now)) is not None:
            self.calls, self.ends = {}, won + RESULTS_SECONDS
            return []
        self.progress.seconds = now - self.began
        self._replace_the_quiet(now)
        self._call(now)
        self._keep_time(now, arrangement)
        held = self._began_when("held", self.session.step.held, now)
        if held is not None and now >= held + HELD_SECONDS:
            self._table.referee.carry_on()
        empty = self._began_when("empty", all(player.bot for player in self.session.players), now)
        overtime = self._began_when("overtime", self.session.play.state.last_round, now)
        ends = [] if overtime is None else [overtime + OVERTIME_SECONDS]
        if self.session.step.version != self._moved[0]:
            self._moved = (self.session.step.version, now)
        # Longer than any person is waited for, so only a fault in a game's own rules can get this far.
        if now >= self._moved[1] + arrangement.patience * (MAX_EXTENSIONS + 2):
            ends.append(now)
        if empty is not None:
            ends.append(empty + (EMPTY_SECONDS if self.progress.sitters else 0))
        self.ends = min(ends, default=None)
        return [*self.quiet.moments(), *(ends for _, ends in self.calls.values())]

    def _began_when(self, name: str, holds: bool, now: float) -> float | None:
        if not holds:
            self._since.pop(name, None)
            return None
        return self._since.setdefault(name, now)

    def _count_heads(self) -> None:
        """Seats also change hands through the host's console, and by people leaving."""
        sitters, people = self.progress.sitters, self._table.referee.people
        for seat, player in enumerate(self.session.players):
            sitter, person = sitters.get(seat), self.session.step.seating[seat] if player.phone else None
            if player.bot:
                if sitter and not (sitter.away and (sitter.person is None or sitter.person in people)):
                    self._leave(seat)
            elif sitter and sitter.name == player.name:
                sitter.person, sitter.away = person, False
            else:
                self._leave(seat)
                named = player.name not in (player.colour.title(), bot_name(player.colour))
                sitters[seat] = Sitter(player.name, person, named, self.session.play.state.turns)

    def _leave(self, seat: int) -> None:
        if sitter := self.progress.sitters.pop(seat, None):
            self.progress.left.append(sitter)

    def _replace_the_quiet(self, now: float) -> None:
        for seat in [seat for seat, wait in self.quiet.waits.items() if now >= wait.ends]:
            self._table.seats.hand_over(seat, bot=True)
            self.progress.sitters[seat].away = True
            self._kept_until[seat] = now + SEAT_KEPT_SECONDS
            del self.quiet.waits[seat]

    def _keep_time(self, now: float, arrangement: Arrangement) -> None:
        allowed = arrangement.minutes * 60 or (UNCLOCKED_SECONDS if self._line.tickets else None)
        if allowed and now >= self.began + allowed and not self.session.play.state.last_round:
            self._table.referee.call_time()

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
            seats, key=lambda seat: (seat in self.progress.sitters, -scores[seat].points if scores else 0)
        )

    def _call(self, now: float) -> None:
        free, calls = self.open_seats(now) if self._line.tickets else [], {}
        for ticket in self._line.tickets:
            seat, ends = self.calls.get(ticket.number, (None, now + 1))
            ticket.fresh = ticket.fresh or now >= ends
            if seat is not None and seat in free and not ticket.fresh:
                calls[ticket.number] = (seat, ends)
                free.remove(seat)
        for ticket in self._line.tickets:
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
        self._line.drop(ticket)
        self._count_heads()
        self.progress.sitters[seat].named = ticket.named

    def take_back(self, seat: int, person: int | None) -> None:
        sitter = self.progress.sitters.get(seat)
        if not (sitter and sitter.away and sitter.person == person) or self.session.winner is not None:
            raise ConflictError("That seat is no longer yours. Join the waiting list for another.")
        if person is None:
            self._table.seats.hand_over(seat, bot=False)
        else:
            self._table.seats.take(person, seat)

    # Showing

    def cues(self, now: float) -> Iterator[Cue]:
        pawns = self._table.controls.expected.pawns.values()
        for seat in {*self.quiet.warned(now), *(seat for seat, _ in self.calls.values())}:
            spaces = (pawn.space for pawn in pawns if pawn.seat == seat and pawn.space)
            yield cue("call", spaces, COLOURS[self.session.players[seat].colour])

    def results(self) -> Iterator[Result]:
        """A win belongs to somebody who held the seat for at least half of the game, and to its end."""
        session, turns = self.session, self.session.play.state.turns
        scores = session.game.scores(session.play)

        def result(sitter: Sitter, outcome: Outcome, points: int) -> Result:
            title, seconds = session.game.title, round(self.progress.seconds)
            return Result(session.number, title, seconds, sitter.name, sitter.named, outcome, points)

        for seat, sitter in sorted(self.progress.sitters.items()):
            if session.winner is None or sitter.away:
                yield result(sitter, "unfinished", 0)
            elif sitter.since * 2 > turns:
                yield result(sitter, "joined late", 0)
            else:
                yield result(sitter, "won" if seat == session.winner else "finished", scores[seat].points)
        for sitter in self.progress.left:
            yield result(sitter, "unfinished", 0)
