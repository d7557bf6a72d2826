"""The round of the day: attract, lobby, game, and round again."""

import secrets
from collections.abc import Callable
from random import Random

from msgspec import json
from msgspec.structs import replace

from companion.engine import roll_off
from companion.engine.events import Event
from companion.engine.prompts import Roll
from companion.errors import ConflictError, SaveError, UserError
from companion.features.convention.admission import Admission
from companion.features.convention.attract import Attract, Teasers
from companion.features.convention.crowd import Crowd, Scores
from companion.features.convention.lobby import Lobby
from companion.features.convention.match import Match, Occupant, Progress
from companion.features.convention.power import Power
from companion.features.convention.records import load_record, save_record
from companion.features.convention.results import DailyResults
from companion.features.convention.settings import ConventionSettings, Network, shipped_settings
from companion.features.convention.waiting_list import Ticket, WaitingList
from companion.table import Table

LOOK_AGAIN_SECONDS = 2.0
RETRY_SECONDS = 10.0
SAVE_SECONDS = 20.0
JUST_SEEN_SECONDS = 45.0
MAX_OPENING_ROLLS = 100


class Convention:
    """Moves the table from stage to stage, and keeps what must outlive a restart."""

    def __init__(
        self,
        table: Table,
        wall_clock: Callable[[], float],
        generator: Random,
        power: Power,
        network: Network = "router",
    ) -> None:
        self.table = table
        self.power = power
        self._notes = notes = table.notes
        self.chosen = load_record(notes, "arrangement", ConventionSettings(network=network))
        self.settings = self._playable_settings()
        self.trouble = ""
        """Why the host's choice is not being played."""
        self.edition = secrets.token_hex(4)
        """Changes when the screens should fetch the signs again."""
        self.waiting_list = load_record(notes, "line", WaitingList())
        self.admission = Admission(table, self.waiting_list)
        self.results = DailyResults(notes, table.clock, wall_clock)
        self.crowd = Crowd(load_record(notes, f"crowd {self.results.today}", Scores()))
        self.homes: dict[str, list[str]] = {}
        self.colours_of_pawns: dict[str, str] = {}
        self.stage: Attract | Lobby | Match | None = None
        self.paused_for = 0.0
        self._seed: Callable[[], int] = lambda: generator.getrandbits(128)
        self._teasers = Teasers(table.library, generator)
        self._ticked = table.clock()
        self._was_paused = False
        self._seen: dict[int, float] = {}
        self._saved_line = self._saved_seats = b""
        self._homes_are_for: ConventionSettings | None = None
        self._recorded = False
        self._save_due = self._retry = 0.0
        progress, session = load_record(notes, "progress", Progress()), table.session
        if night := self.results.night_has_passed():
            self.new_day()
        # A win from the evening before is in that day's results already.
        if session and session.number == progress.session and not (night and session.winner is not None):
            self.stage = Match(table, self.waiting_list, progress, self.now)
        self._inherited = session
        self.follow_poll([])

    @property
    def now(self) -> float:
        """Convention time, which stands still while the host has paused the table."""
        return (self._ticked if self._was_paused else self.table.clock()) - self.paused_for

    def playing(self) -> set[int]:
        """The people who hold a seat in an unfinished game, or for whom one is kept."""
        if not isinstance(self.stage, Match) or self.stage.session.winner is not None:
            return set()
        return {occupant.person for occupant in self.stage.progress.occupants.values() if occupant.person}

    def tick(self, now: float) -> float | None:
        if self._was_paused:
            self.paused_for += now - self._ticked
        self._ticked, self._was_paused = now, self.table.paused
        moment, wanted = now - self.paused_for, []
        try:
            if moment >= self._retry:
                wanted = self._advance(moment)
                self._save(moment)
        except UserError as error:
            self._retry = moment + RETRY_SECONDS
            self.table.show_notice(str(error))
        soonest = min((when - moment for when in wanted if when > moment), default=LOOK_AGAIN_SECONDS)
        # A hair late, so that rounding cannot wake it just before the moment.
        return now + min(soonest + 0.001, LOOK_AGAIN_SECONDS)

    def follow_poll(self, events: list[Event]) -> None:
        session, poll = self.table.session, None
        if session and isinstance(self.stage, Match) and session is self.stage.session:
            poll = session.game.poll(session.play)
        solution = next((event.solution for event in events if event.solution), "")
        self.crowd.follow(poll and replace(poll, id=f"{session and session.number}-{poll.id}"), solution)

    # Visitors

    def mark_present(self, ticket: Ticket) -> None:
        """They have just shown that they are at the table."""
        now = self.now
        self._seen = {number: when for number, when in self._seen.items() if now < when + JUST_SEEN_SECONDS}
        self._seen[ticket.number] = now
        self.catch_up()

    def catch_up(self) -> None:
        """So that the view which answers a request already shows what follows from it."""
        self.tick(self.table.clock())

    def take_a_seat(self, ticket: Ticket | None, seat: int | None) -> None:
        self.catch_up()
        if ticket is None:
            raise ConflictError("Join the waiting list first.")
        if not isinstance(self.stage, Match):
            raise ConflictError("No game is under way. You will be seated in the next.")
        seats = self.stage.seats_for(ticket, self.now)
        if seat is None and seats:
            seat = self.stage.calls.get(ticket.number, (seats[0], 0))[0]
        if seat is None or seat not in seats:
            raise ConflictError("That seat is taken, or kept for somebody. You keep your place on the list.")
        self.stage.seat(ticket, seat)

    # From stage to stage

    def _advance(self, now: float) -> list[float]:
        self._follow_the_host(now)
        if self.table.paused and self.stage:
            return []
        wanted: list[float] = []
        if isinstance(match := self.stage, Match):
            wanted += match.tick(now, self.settings)
            if (won := match.session.winner is not None) != self._recorded:
                self._record_results(match)
                self._recorded = won
            if match.ends is not None and now >= match.ends:
                self.end_the_game()
            else:
                wanted.append(match.ends or now)
        self.admission.sweep(now, self.playing())
        if self.results.night_has_passed() and not isinstance(self.stage, Match):
            self.new_day()
        if self.stage is None or (isinstance(self.stage, Attract) and now >= self.stage.ends):
            self._attract(now, tidy=False)
        if isinstance(self.stage, Attract) and self.waiting_list.tickets:
            self._open_a_lobby(now)
        if isinstance(lobby := self.stage, Lobby):
            wanted += self._gather(lobby, now)
        if isinstance(self.stage, Attract):
            wanted.append(self.stage.tick(now))
        return wanted

    def _follow_the_host(self, now: float) -> None:
        """The host may start or resume a game of their own at any time. It is run like any other."""
        session = self.table.session
        if session is getattr(self.stage, "session", None) or (session is self._inherited and not self.stage):
            return
        if isinstance(self.stage, Match):
            self._record_results(self.stage)
        self.stage, self._recorded = None, False
        if session:
            self.stage = Match(self.table, self.waiting_list, Progress(session=session.number), now)
            self.follow_poll([])

    def _gather(self, lobby: Lobby, now: float) -> list[float]:
        for ticket in self.waiting_list.tickets:
            if ticket.number in self._seen and now < self._seen[ticket.number] + JUST_SEEN_SECONDS:
                lobby.arrive(ticket, now)
        lobby.call(now)
        if not self.waiting_list.tickets:
            self._attract(now, tidy=False)
        elif lobby.due is not None and now >= lobby.due:
            self._begin(lobby, now)
        return [lobby.due or now, *lobby.calls.values()]

    def _begin(self, lobby: Lobby, now: float) -> None:
        table, line_up = self.table, lobby.line_up()
        game = table.library.game(self.settings.game)
        entrants = [entrant for entrant, _ in line_up]
        try:
            options = self.settings.sized_for(len(lobby.present()), game, table.library)
            session = table.start_game(game.id, entrants, options, self._seed(), keep=False)
        except SaveError:
            raise
        except UserError:
            # Its files have changed since the last demonstration. The next one will fall back or say why.
            self.stage = None
            raise
        seated = {seat: ticket for seat, (_, ticket) in enumerate(line_up) if ticket}
        occupants = {seat: Occupant(t.name, t.person, t.named) for seat, t in seated.items()}
        self.stage = Match(
            self.table, self.waiting_list, Progress(session=session.number, occupants=occupants), now
        )
        self._recorded = False
        for ticket in seated.values():
            self.waiting_list.drop(ticket)
        for ticket in self.waiting_list.tickets:
            ticket.fresh = False
        self._save(now)
        # Who goes first is no decision, so a stranger's first taps are not spent on it.
        for _ in range(MAX_OPENING_ROLLS):
            if first := [p for p in session.open.values() if isinstance(p, Roll) and p.key == roll_off.KEY]:
                table.act(first[0], None)
        self.stage.tick(now, self.settings)

    def end_the_game(self) -> None:
        if isinstance(self.stage, Match) and not self._recorded:
            self._record_results(self.stage)
        if self.waiting_list.tickets and self._homes_are_for == self.settings:
            self._open_a_lobby(self.now)
        else:
            self._attract(self.now, tidy=True)

    def _open_a_lobby(self, now: float) -> None:
        self.table.clear_game()
        self.stage = Lobby(self.waiting_list, list(self.homes), now)

    def _record_results(self, match: Match) -> None:
        self.results.record(match.session.number, match.results())
        self.table.seats.change_code()

    def _attract(self, now: float, *, tidy: bool) -> None:
        try:
            stage = Attract(self.table, self.settings, self._teasers, self._seed(), now, tidy=tidy)
        except SaveError:
            raise
        except UserError as error:
            self.trouble = f"The shipped board and options are standing in for yours. {error}"
            self.settings = shipped_settings(self.table.library.game(self.settings.game), self.settings)
            stage = Attract(self.table, self.settings, self._teasers, self._seed(), now, tidy=tidy)
        self.stage, self.homes, self._inherited = stage, stage.homes, None
        self.colours_of_pawns, self._homes_are_for = stage.colours_of_pawns, self.settings
        self.follow_poll([])

    # What is kept

    def apply_settings(self, settings: ConventionSettings) -> None:
        """A game under way is played out first."""
        save_record(self._notes, "arrangement", settings)
        self.chosen = self.settings = settings
        self.trouble, self.edition, self._retry = "", secrets.token_hex(4), 0.0
        if not isinstance(self.stage, Match):
            self._attract(self.now, tidy=False)

    def new_day(self) -> None:
        self.save_everything()
        self.results.new_day()
        self.crowd.begin_day(Scores())
        self.follow_poll([])

    def _playable_settings(self) -> ConventionSettings:
        """Until the host has said, the game that was last on the table."""
        library, session = self.table.library, self.table.session
        if self.chosen.game in list(library.games):
            return self.chosen
        return shipped_settings(
            session.game if session else library.game(next(iter(library.games))), self.chosen
        )

    def _save(self, now: float) -> None:
        if (waiting_list := json.encode(self.waiting_list)) != self._saved_line:
            save_record(self._notes, "line", self.waiting_list)
            self._saved_line = waiting_list
        progress = self.stage.progress if isinstance(self.stage, Match) else None
        seats = json.encode(progress and (progress.session, progress.occupants, progress.left))
        if seats != self._saved_seats or now >= self._save_due:
            self.save_everything()
            self._saved_seats, self._save_due = seats, now + SAVE_SECONDS

    def save_everything(self) -> None:
        if isinstance(self.stage, Match):
            save_record(self._notes, "progress", self.stage.progress)
        if self.crowd.unsaved:
            self.crowd.unsaved = False
            try:
                save_record(self._notes, f"crowd {self.results.today}", self.crowd.scores())
            except SaveError:
                self.crowd.unsaved = True
                raise
