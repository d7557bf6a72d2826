"""A convention table's three stages, which follow one another all day: attract, lobby and game."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from random import Random
from typing import Literal

from companion.engine import roll_off
from companion.engine.events import Event
from companion.engine.prompts import Roll
from companion.errors import ConflictError, SaveError, UserError
from companion.features.convention.admission import Admission
from companion.features.convention.attract import Attract, Teasers
from companion.features.convention.autosave import Autosave
from companion.features.convention.crowd import Crowd, Scores
from companion.features.convention.lobby import Lobby
from companion.features.convention.match import Match
from companion.features.convention.power import Power
from companion.features.convention.progress import Occupant, Progress
from companion.features.convention.records import load_record, save_record
from companion.features.convention.results import COUNTED, REMOVED, DailyResults, is_guest
from companion.features.convention.settings import ConventionSettings, Network, shipped_settings
from companion.features.convention.waiting_list import Ticket, WaitingList
from companion.features.questions.ballot import open_poll, solution_in
from companion.table import Table, name_key

MAX_TICK_SECONDS = 2.0
RETRY_SECONDS = 10.0
PRESENT_SECONDS = 45.0
"""Somebody who showed that they are here less than this long ago need not be called."""
REPEATED_TAP_SECONDS = 2.0
MAX_OPENING_ROLLS = 100

StageName = Literal["attract", "lobby", "playing", "results"]


class Convention:
    """Moves the table from stage to stage, and saves what must outlive a restart."""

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
        """What the host saved. `settings` is what is in force, which differs if that cannot be played."""
        self.settings = self._playable_settings()
        self.trouble = ""
        """Why the host's choice is not being played."""
        self.edition = secrets.token_hex(4)
        """Changes when the screens should fetch the Wi-Fi details and QR codes again."""
        self.waiting_list = load_record(notes, "line", WaitingList())
        self.admission = Admission(table, self.waiting_list)
        self.results = DailyResults(notes, table.clock, wall_clock)
        self.crowd = Crowd(load_record(notes, f"crowd {self.results.today}", Scores()))
        self.homes: dict[str, list[str]] = {}
        """Each colour's starting spaces. These and the pawns' colours come from the latest demonstration."""
        self.colours_of_pawns: dict[str, str] = {}
        self.stage: Attract | Lobby | Match | None = None
        self.paused_for = 0.0
        self._new_seed: Callable[[], int] = lambda: generator.getrandbits(128)
        self._teasers = Teasers(table.library, generator)
        self._autosave = Autosave(notes, self.waiting_list)
        self._last_tick = table.clock()
        self._was_paused = False
        self._present_until: dict[int, float] = {}
        self._last_tap: float | None = None
        self._demo_settings: ConventionSettings | None = None
        self._retry_at = 0.0
        progress, session = load_record(notes, "progress", Progress()), table.session
        if night := self.results.night_has_passed():
            self.new_day()
        # A win from the evening before is in that day's results already.
        if session and session.number == progress.session and not (night and session.winner is not None):
            self._enter_match(progress, self.now)
        self._session_at_start = session

    @property
    def now(self) -> float:
        """Convention time, which stands still while the host has paused the table."""
        return (self._last_tick if self._was_paused else self.table.clock()) - self.paused_for

    @property
    def stage_name(self) -> StageName:
        if isinstance(self.stage, Match):
            return "playing" if self.stage.session.winner is None else "results"
        return "lobby" if isinstance(self.stage, Lobby) else "attract"

    @property
    def _progress(self) -> Progress | None:
        return self.stage.progress if isinstance(self.stage, Match) else None

    def playing(self) -> set[int]:
        """The people who hold a seat in an unfinished game, or for whom one is kept."""
        if not isinstance(self.stage, Match) or self.stage.session.winner is not None:
            return set()
        return {occupant.person for occupant in self.stage.progress.occupants.values() if occupant.person}

    def goes_on_record(self, seat: int) -> bool:
        """Of a won game. "Guest 1" is somebody else each day, and so has no lasting record."""
        if not isinstance(match := self.stage, Match) or match.session is not self.table.session:
            return True
        occupant, outcome = match.finishers().get(seat, (None, ""))
        return occupant is not None and outcome in COUNTED and not is_guest(occupant.name)

    def names(self) -> set[str]:
        """Of everyone who is here, and everyone in today's lists."""
        names = self.results.names() | {ticket.name for ticket in self.waiting_list.tickets}
        names |= {onlooker.name for onlooker in self.crowd.scores().onlookers.values()}
        names |= {person.name for person in self.table.seats.waiting()}
        if progress := self._progress:
            names |= {occupant.name for occupant in [*progress.occupants.values(), *progress.left]}
        return names - {"", REMOVED}

    def tick(self, now: float) -> float | None:
        if self._was_paused:
            self.paused_for += now - self._last_tick
        self._last_tick, self._was_paused = now, self.table.game.paused
        moment, deadlines = now - self.paused_for, []
        try:
            if moment >= self._retry_at:
                deadlines = self._advance(moment)
                self._autosave.save_if_due(self._progress, moment)
                self._save_crowd()
        except UserError as error:
            self._retry_at = moment + RETRY_SECONDS
            self.table.show_notice(str(error))
        soonest = min((when - moment for when in deadlines if when > moment), default=MAX_TICK_SECONDS)
        # A millisecond late, so that rounding cannot wake it just before the deadline.
        return now + min(soonest + 0.001, MAX_TICK_SECONDS)

    def catch_up(self) -> None:
        """Ticks at once, so that the view which answers a request already shows what follows from it."""
        self.tick(self.table.clock())

    def on_change(self, events: list[Event]) -> None:
        if isinstance(self.stage, Match) and self.stage.session is self.table.session:
            self.stage.moves.on_change(events)
        solution = solution_in(events)
        self._update_poll(solution)
        if solution:
            # Here, and not at the next tick, so that the scores are saved before any screen shows them.
            self._save_crowd()

    def _update_poll(self, solution: str = "") -> None:
        session, poll = self.table.session, None
        if session and isinstance(self.stage, Match) and session is self.stage.session:
            poll = open_poll(session)
        self.crowd.follow(poll, solution)

    # Visitors

    def add_guest(self) -> Ticket:
        """For somebody who gave no name. The number is new today, so their result is their own."""
        taken = {name_key(name) for name in self.names()}
        name = next(name for number in count(1) if name_key(name := f"Guest {number}") not in taken)
        return self.waiting_list.add(name, None)

    def is_repeated_tap(self) -> bool:
        """Notes a tap on a button that adds a guest. Returns whether it only repeats an earlier one."""
        before, self._last_tap = self._last_tap, self.table.clock()
        # Until the lobby opens, as it cannot during a pause, the screen does not show that a tap counted.
        unseen = self.stage_name == "attract" and bool(self.waiting_list.tickets)
        return unseen or (before is not None and self._last_tap < before + REPEATED_TAP_SECONDS)

    def mark_present(self, ticket: Ticket) -> None:
        """They have just shown that they are at the table."""
        now = self.now
        self._present_until = {number: until for number, until in self._present_until.items() if now < until}
        self._present_until[ticket.number] = now + PRESENT_SECONDS
        self.catch_up()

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
        """Returns the moments at which there may be more to do."""
        self._adopt_hosts_game(now)
        if self.table.game.paused and self.stage:
            return []
        deadlines: list[float] = []
        if isinstance(match := self.stage, Match):
            deadlines += match.tick(now, self.settings)
            if (match.session.winner is not None) != match.progress.win_recorded:
                self._record_results(match)
            if match.ends is not None and now >= match.ends:
                self.end_game()
            else:
                deadlines.append(match.ends or now)
        self.admission.sweep(now, self.playing())
        if self.results.night_has_passed() and not isinstance(self.stage, Match):
            self.new_day()
        if self.stage is None or (isinstance(self.stage, Attract) and now >= self.stage.ends):
            self._enter_attract(now, tidy=False)
        if isinstance(self.stage, Attract) and self.waiting_list.tickets:
            self._enter_lobby(now)
        if isinstance(lobby := self.stage, Lobby):
            deadlines += self._tick_lobby(lobby, now)
        if isinstance(self.stage, Attract):
            deadlines.append(self.stage.tick(now))
        return deadlines

    def _adopt_hosts_game(self, now: float) -> None:
        """The host may start or resume a game of their own at any time. It is run like any other."""
        session, stage = self.table.session, self.stage
        if session is getattr(stage, "session", None) or (session is self._session_at_start and not stage):
            return
        if isinstance(stage, Match) and not stage.progress.win_recorded:
            self._record_results(stage)
        self.stage = None
        if session:
            # A game that is resumed after its end was counted when it was played.
            self._enter_match(Progress(session=session.number, win_recorded=session.winner is not None), now)

    def _tick_lobby(self, lobby: Lobby, now: float) -> list[float]:
        for ticket in self.waiting_list.tickets:
            if now < self._present_until.get(ticket.number, now):
                lobby.arrive(ticket, now)
        lobby.call(now)
        if not self.waiting_list.tickets:
            self._enter_attract(now, tidy=False)
        elif lobby.due is not None and now >= lobby.due:
            self._start_game(lobby, now)
        return [lobby.due or now, *lobby.calls.values()]

    def _start_game(self, lobby: Lobby, now: float) -> None:
        table, line_up = self.table, lobby.line_up()
        game = table.library.game(self.settings.game)
        entrants = [entrant for entrant, _ in line_up]
        try:
            options = self.settings.sized_for(len(lobby.present()), game, table.library)
            session = table.game.start(game.id, entrants, options, self._new_seed(), keep=False)
        except SaveError:
            raise
        except UserError:
            # Its files have changed since the last demonstration. The next one will fall back or say why.
            self.stage = None
            raise
        seated = {seat: ticket for seat, (_, ticket) in enumerate(line_up) if ticket}
        occupants = {seat: Occupant(ticket.name, ticket.person, seat) for seat, ticket in seated.items()}
        match = self._enter_match(Progress(session=session.number, occupants=occupants), now)
        for ticket in seated.values():
            self.waiting_list.drop(ticket)
        for ticket in self.waiting_list.tickets:
            ticket.fresh = False
        self._autosave.save(match.progress)
        # Who goes first is no decision, so a stranger's first taps are not spent on it.
        for _ in range(MAX_OPENING_ROLLS):
            if first := [p for p in session.open.values() if isinstance(p, Roll) and p.key == roll_off.KEY]:
                table.game.act(first[0], None)
        match.tick(now, self.settings)

    def end_game(self) -> None:
        if isinstance(self.stage, Match) and not self.stage.progress.win_recorded:
            self._record_results(self.stage)
        if (
            self.waiting_list.tickets
            and self._demo_settings
            and self._demo_settings.same_game_as(self.settings)
        ):
            self._enter_lobby(self.now)
        else:
            self._enter_attract(self.now, tidy=True)

    def _enter_match(self, progress: Progress, now: float) -> Match:
        match = Match(self.table, self.waiting_list, progress, now, lambda: self._autosave.save(progress))
        self.stage = match
        self._update_poll()
        return match

    def _enter_lobby(self, now: float) -> None:
        with self._staying_paused():
            self.table.game.clear()
            self.stage = Lobby(self.waiting_list, list(self.homes), now)

    def _enter_attract(self, now: float, *, tidy: bool) -> None:
        with self._staying_paused():
            try:
                stage = Attract(self.table, self.settings, self._teasers, self._new_seed(), now, tidy=tidy)
            except SaveError:
                raise
            except UserError as error:
                self.trouble = f"The shipped board and options are standing in for yours. {error}"
                self.settings = shipped_settings(self.table.library.game(self.settings.game), self.settings)
                stage = Attract(self.table, self.settings, self._teasers, self._new_seed(), now, tidy=tidy)
            self.stage, self.homes, self._session_at_start = stage, stage.homes, None
            self.colours_of_pawns, self._demo_settings = stage.colours_of_pawns, self.settings
            self._update_poll()

    @contextmanager
    def _staying_paused(self) -> Iterator[None]:
        """Changing the game ends the table's pause, but here only the host may end it."""
        paused = self.table.game.paused
        yield
        if paused:
            self.table.game.pause(True)

    # Settings, results and saving

    def apply_settings(self, settings: ConventionSettings) -> None:
        """A game under way is played out as it began."""
        save_record(self._notes, "arrangement", settings)
        lobby_stands = isinstance(self.stage, Lobby) and settings.same_game_as(self.settings)
        self.chosen = self.settings = settings
        self.trouble, self.edition, self._retry_at = "", secrets.token_hex(4), 0.0
        if not (isinstance(self.stage, Match) or lobby_stands):
            self._enter_attract(self.now, tidy=False)

    def _playable_settings(self) -> ConventionSettings:
        """Until the host has chosen, the game that was last on the table."""
        library, session = self.table.library, self.table.session
        if self.chosen.game in list(library.games):
            return self.chosen
        return shipped_settings(
            session.game if session else library.game(next(iter(library.games))), self.chosen
        )

    def _record_results(self, match: Match) -> None:
        """A game stays in the day that first counted it, however often its ending is undone."""
        progress = match.progress
        progress.day = min(progress.day or self.results.today, self.results.today)
        self.results.record(progress.day, match.session.number, match.results())
        self.table.seats.change_code()
        progress.win_recorded = match.session.winner is not None

    def new_day(self) -> None:
        self.save_everything()
        self.results.new_day()
        self.crowd.begin_day(Scores())
        self._update_poll()

    def save_everything(self) -> None:
        self._autosave.save(self._progress)
        self._save_crowd()

    def _save_crowd(self) -> None:
        if self.crowd.unsaved:
            self.crowd.unsaved = False
            try:
                save_record(self._notes, f"crowd {self.results.today}", self.crowd.scores())
            except SaveError:
                self.crowd.unsaved = True
                raise
