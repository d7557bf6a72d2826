"""A visitors' game: its clock, and people dropping in and out of it."""

from collections.abc import Callable, Iterator
from typing import Literal

from companion.engine.colours import COLOURS
from companion.errors import ConflictError
from companion.features.convention.idle_timeout import MAX_EXTENSIONS, IdleTimeout
from companion.features.convention.lobby import CALL_SECONDS
from companion.features.convention.move_counter import MoveCounter
from companion.features.convention.progress import Occupant, Progress
from companion.features.convention.results import COUNTED, REMOVED, GameOutcome, Result
from companion.features.convention.settings import ConventionSettings
from companion.features.convention.waiting_list import Ticket, WaitingList
from companion.table import LightCue, Table, cue

SEAT_KEPT_SECONDS = 90.0
EMPTY_SECONDS = 45.0
HELD_SECONDS = 30.0
RESULTS_SECONDS = 20.0
UNCLOCKED_SECONDS = 1800.0
"""With no clock, the last round is still called after this long if anyone is waiting."""
OVERTIME_SECONDS = 900.0
"""Somebody who keeps acting without ever ending their turn cannot keep the table."""
OVERTIME_WARNING_SECONDS = 120.0


class Match:
    """The stage in which visitors play, and then read the result."""

    def __init__(
        self,
        table: Table,
        waiting_list: WaitingList,
        progress: Progress,
        now: float,
        save: Callable[[], None],
    ) -> None:
        self.session = table.running()
        self.progress = progress
        self.began = now - progress.seconds
        self.idle = IdleTimeout()
        self.moves = MoveCounter(self.session, progress)
        self.calls: dict[int, tuple[int, float]] = {}
        """By ticket: the bot's seat on offer, and when the offer runs out."""
        self.ends: float | None = None
        """Set once the game is won, or nobody is left."""
        self.closing: Literal["empty", "overtime"] | None = None
        """Why the game is about to be abandoned, which the screens count down to."""
        self._table, self._waiting_list, self._save = table, waiting_list, save
        self._moved = (self.session.step.version, now)
        self._deserted = False
        # Those who are seated when a game is picked up after a restart have had their first turn.
        self._started = {(seat, each.name) for seat, each in progress.occupants.items() if each.moves}
        self._since: dict[str, float] = {}

    def tick(self, now: float, settings: ConventionSettings) -> list[float]:
        """Returns the moments at which there may be more to do."""
        progress = self.progress
        if progress.minutes is None or progress.patience is None:
            progress.minutes, progress.patience = settings.minutes, settings.patience
        self._sync_occupants()
        self._spare_newcomers()
        self.idle.follow(self.session, now, progress.patience)
        if (won := self._began_when("won", self.session.winner is not None, now)) is not None:
            self.calls, self.ends, self.closing = {}, won + RESULTS_SECONDS, None
            return []
        progress.seconds = now - self.began
        self._replace_idle_players(now)
        self._call(now)
        self._keep_time(now, progress.minutes)
        self._hold_or_release_bots(now)
        self._plan_abandoning(now, progress.patience)
        return [*self.idle.moments(), *(ends for _, ends in self.calls.values())]

    def _spare_newcomers(self) -> None:
        """A stranger's first prompt is for their own turn, as a part in another's means nothing yet."""
        session, play = self.session, self.session.play
        for seat, occupant in self.progress.occupants.items():
            if seat == play.state.turn and play.state.turns:
                self._started.add((seat, occupant.name))
            if (seat, occupant.name) in self._started or session.players[seat].bot or session.step.held:
                continue
            due = next((p for p in session.open.values() if p.required and p.seat == seat), None)
            if due and session.game.is_incidental(play, due):
                with self.moves.standing_in():
                    self._table.bots.stand_in(due)

    def _hold_or_release_bots(self, now: float) -> None:
        """Bots wait while every person is away, or they would finish the game within the time kept."""
        deserted = bool(self.progress.occupants) and all(player.bot for player in self.session.players)
        held = self._began_when("held", self.session.step.held, now)
        if deserted or self._deserted or (held is not None and now >= held + HELD_SECONDS):
            self._table.bots.hold(deserted)
        self._deserted = deserted

    def _plan_abandoning(self, now: float, patience: int) -> None:
        ends: list[float] = []
        self.closing = None
        if (overtime := self._began_when("overtime", self.session.play.state.last_round, now)) is not None:
            ends.append(overtime + OVERTIME_SECONDS)
            if now >= ends[-1] - OVERTIME_WARNING_SECONDS:
                self.closing = "overtime"
        if (empty := self._began_when("empty", all(p.bot for p in self.session.players), now)) is not None:
            kept = [self._kept_until(seat) for seat in self.progress.occupants]
            ends.append(max(empty + EMPTY_SECONDS, *kept) if kept else empty)
            self.closing = "empty"
        if self.session.step.version != self._moved[0]:
            self._moved = (self.session.step.version, now)
        # Longer than any person is waited for, so only a fault in a game's own rules can get this far.
        if now >= self._moved[1] + patience * (MAX_EXTENSIONS + 2):
            ends.append(now)
        self.ends = min(ends, default=None)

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
                occupant.person, occupant.seat, occupant.away = person, seat, False
            else:
                self._leave(seat)
                self._sit(seat, player.name, person)

    def _sit(self, seat: int, name: str, person: int | None) -> None:
        """Somebody who had this seat before keeps the moves that they made."""
        progress = self.progress
        if occupant := progress.who_left(seat, name):
            progress.left.remove(occupant)
            occupant.person, occupant.away = person, False
        progress.occupants[seat] = occupant or Occupant(name, person, seat, progress.moves.get(seat, 0))

    def _leave(self, seat: int) -> None:
        if occupant := self.progress.occupants.pop(seat, None):
            self.progress.left.append(occupant)

    def _replace_idle_players(self, now: float) -> None:
        for seat in [seat for seat, wait in self.idle.waits.items() if now >= wait.ends]:
            occupant = self.progress.occupants[seat]
            occupant.away, occupant.kept_until = True, self.progress.seconds + SEAT_KEPT_SECONDS
            # First, or after a kill it would look as if they had given the seat up.
            self._save()
            self._table.seats.hand_over(seat, bot=True)
            del self.idle.waits[seat]

    def _keep_time(self, now: float, minutes: int) -> None:
        allowed = minutes * 60 or (UNCLOCKED_SECONDS if self._waiting_list.tickets else None)
        if allowed and now >= self.began + allowed and not self.session.play.state.last_round:
            self._table.game.call_time()

    def skip_turn(self) -> None:
        with self.moves.standing_in():
            self._table.bots.skip_turn()

    # Bots' seats

    def _kept_until(self, seat: int) -> float:
        occupant = self.progress.occupants.get(seat)
        return self.began + (occupant.kept_until if occupant and occupant.away else 0)

    def open_seats(self, now: float) -> list[int]:
        """The best placed first. Nobody is offered the last moments of a game."""
        if self.session.winner is not None or self.session.play.state.last_round:
            return []
        seats = [
            seat
            for seat, player in enumerate(self.session.players)
            if player.bot and now >= self._kept_until(seat)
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
        pawns = self._table.sensors.expected.pawns.values()
        for seat in {*self.idle.warned(now), *(seat for seat, _ in self.calls.values())}:
            spaces = (pawn.space for pawn in pawns if pawn.seat == seat and pawn.space)
            yield cue("call", spaces, COLOURS[self.session.players[seat].colour])

    def finishers(self) -> dict[int, tuple[Occupant, GameOutcome]]:
        """Once the game is won: each person whose name is on a seat, whether or not a bot now plays it."""
        progress, winner = self.progress, self.session.winner
        return {
            seat: (occupant, progress.outcome(occupant, seat, winner))
            for seat, player in enumerate(self.session.players)
            if winner is not None
            and (occupant := progress.occupants.get(seat) or progress.who_left(seat, player.name))
        }

    def results(self) -> Iterator[Result]:
        session, progress, finishers = self.session, self.progress, self.finishers()
        scores = session.game.scores(session.play)

        def result(occupant: Occupant, outcome: GameOutcome, points: int) -> Result:
            title, seconds, name = session.game.title, round(progress.seconds), occupant.name
            return Result(session.number, title, seconds, name, name != REMOVED, outcome, points)

        for seat, (occupant, outcome) in finishers.items():
            yield result(occupant, outcome, scores[seat].points if outcome in COUNTED else 0)
        for occupant in [*progress.occupants.values(), *progress.left]:
            if all(occupant is not finisher for finisher, _ in finishers.values()):
                yield result(occupant, "unfinished", 0)
