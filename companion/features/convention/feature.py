"""The round of the day: attract, lobby, game, and round again."""

import secrets
from collections.abc import Callable, Iterable
from random import Random

from msgspec import Raw, json
from msgspec.structs import replace

from companion.devices.events import DeviceEvent, Pressed, Rolled, Tapped
from companion.engine.answers import Illegal
from companion.engine.play import Event
from companion.engine.prompts import Prompt, Roll, Text
from companion.errors import ConflictError, SaveError, UserError
from companion.features.convention import views
from companion.features.convention.admission import Door
from companion.features.convention.attract import Attract, Teasers
from companion.features.convention.crowd import Crowd, Scores
from companion.features.convention.lobby import Lobby
from companion.features.convention.lobby_input import hailed
from companion.features.convention.match import Match, Progress, Sitter
from companion.features.convention.power import Power
from companion.features.convention.records import keep, recall
from companion.features.convention.results import Ledger
from companion.features.convention.settings import Arrangement, Network, usual
from companion.features.convention.typed_answers import vet_typing
from companion.features.convention.waiting_list import Line, Ticket
from companion.store.records import Person
from companion.table.feature import Feature
from companion.table.lights.animation import Cue
from companion.table.table import Table

LOOK_AGAIN_SECONDS = 2.0
RETRY_SECONDS = 10.0
SAVE_SECONDS = 20.0
JUST_SEEN_SECONDS = 45.0
MAX_OPENING_ROLLS = 100


class Convention(Feature):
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
        self._store = store = table.referee.store
        self.chosen = recall(store, "arrangement", Arrangement(network=network))
        self.arrangement = self._standing_in()
        self.trouble = ""
        """Why the host's choice is not being played."""
        self.edition = secrets.token_hex(4)
        """Changes when the screens should fetch the signs again."""
        self.line = recall(store, "line", Line())
        self.door = Door(table, self.line)
        self.ledger = Ledger(store, table.clock, wall_clock)
        self.crowd = Crowd(recall(store, f"crowd {self.ledger.today}", Scores()))
        self.homes: dict[str, list[str]] = {}
        self.colours_of_pawns: dict[str, str] = {}
        self.stage: Attract | Lobby | Match | None = None
        self.paused_for = 0.0
        self._seed: Callable[[], int] = lambda: generator.getrandbits(128)
        self._teasers = Teasers(table.referee.library, generator)
        self._ticked = table.clock()
        self._was_paused = False
        self._seen: dict[int, float] = {}
        self._shown = self._saved_line = self._saved_seats = b""
        self._homes_are_for: Arrangement | None = None
        self._recorded = False
        self._save_due = self._retry = 0.0
        progress, session = recall(store, "progress", Progress()), table.referee.session
        if night := self.ledger.night_has_passed():
            self.new_day()
        # A win from the evening before is in that day's results already.
        if session and session.number == progress.session and not (night and session.winner is not None):
            self.stage = Match(table, self.line, progress, self.now)
        self._inherited = session
        self.changed([])

    @property
    def now(self) -> float:
        """Convention time, which stands still while the host has paused the table."""
        return (self._ticked if self._was_paused else self.table.clock()) - self.paused_for

    def playing(self) -> set[int]:
        """The people who hold a seat in an unfinished game, or for whom one is kept."""
        if not isinstance(self.stage, Match) or self.stage.session.winner is not None:
            return set()
        return {sitter.person for sitter in self.stage.progress.sitters.values() if sitter.person}

    # The table's hooks

    def tick(self, now: float) -> float | None:
        if self._was_paused:
            self.paused_for += now - self._ticked
        self._ticked, self._was_paused = now, self.table.referee.paused
        moment, wanted = now - self.paused_for, []
        try:
            if moment >= self._retry:
                wanted = self._advance(moment)
                self._save(moment)
        except UserError as error:
            self._retry = moment + RETRY_SECONDS
            self.table.tell(str(error))
        if (shown := json.encode(views.facts(self, moment))) != self._shown:
            self._shown = shown
            self.table.touch()
        soonest = min((when - moment for when in wanted if when > moment), default=LOOK_AGAIN_SECONDS)
        # A hair late, so that rounding cannot wake it just before the moment.
        return now + min(soonest + 0.001, LOOK_AGAIN_SECONDS)

    def changed(self, events: list[Event]) -> None:
        session, poll = self.table.referee.session, None
        if session and isinstance(self.stage, Match) and session is self.stage.session:
            poll = session.game.poll(session.play)
        solution = next((event.solution for event in events if event.solution), "")
        self.crowd.follow(poll and replace(poll, id=f"{session and session.number}-{poll.id}"), solution)

    def feel(self, event: DeviceEvent) -> bool:
        if isinstance(self.stage, Match) or not isinstance(event, Rolled | Pressed | Tapped):
            return False
        if not self.table.referee.paused:
            hailed(self, event)
        return True

    def cues(self) -> Iterable[Cue]:
        return views.cues(self)

    def public(self) -> object:
        return Raw(json.encode(views.facts(self, self.now)))

    def admit(self, name: str, address: str) -> Person:
        person = self.door.admit(name, address, self.arrangement, self.playing())
        self.greet(self.line.tickets[-1])
        return person

    def seat(self, person: int, seat: int) -> bool:
        self.take_a_seat(self.line.of(person), seat)
        return True

    def vet(self, prompt: Prompt, answer: object) -> None:
        if isinstance(prompt, Roll) and answer is not None:
            raise Illegal("Typed-in dice are off at this table. Throw its own dice, or press Roll.")
        if isinstance(prompt, Text) and not prompt.deck and isinstance(answer, str):
            vet_typing(self.door.filter, self.table.referee.running(), prompt, answer)

    # Visitors

    def greet(self, ticket: Ticket) -> None:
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
        if self.table.referee.paused and self.stage:
            return []
        wanted: list[float] = []
        if isinstance(match := self.stage, Match):
            wanted += match.tick(now, self.arrangement)
            if (won := match.session.winner is not None) != self._recorded:
                self._close_the_books(match)
                self._recorded = won
            if match.ends is not None and now >= match.ends:
                self.end_the_game()
            else:
                wanted.append(match.ends or now)
        self.door.sweep(now, self.playing())
        if self.ledger.night_has_passed() and not isinstance(self.stage, Match):
            self.new_day()
        if self.stage is None or (isinstance(self.stage, Attract) and now >= self.stage.ends):
            self._attract(now, tidy=False)
        if isinstance(self.stage, Attract) and self.line.tickets:
            self._open_a_lobby(now)
        if isinstance(lobby := self.stage, Lobby):
            wanted += self._gather(lobby, now)
        if isinstance(self.stage, Attract):
            wanted.append(self.stage.tick(now))
        return wanted

    def _follow_the_host(self, now: float) -> None:
        """The host may start or resume a game of their own at any time. It is minded like any other."""
        session = self.table.referee.session
        if session is getattr(self.stage, "session", None) or (session is self._inherited and not self.stage):
            return
        if isinstance(self.stage, Match):
            self._close_the_books(self.stage)
        self.stage, self._recorded = None, False
        if session:
            self.stage = Match(self.table, self.line, Progress(session=session.number), now)
            self.changed([])

    def _gather(self, lobby: Lobby, now: float) -> list[float]:
        for ticket in self.line.tickets:
            if ticket.number in self._seen and now < self._seen[ticket.number] + JUST_SEEN_SECONDS:
                lobby.arrive(ticket, now)
        lobby.call(now)
        if not self.line.tickets:
            self._attract(now, tidy=False)
        elif lobby.due is not None and now >= lobby.due:
            self._begin(lobby, now)
        return [lobby.due or now, *lobby.calls.values()]

    def _begin(self, lobby: Lobby, now: float) -> None:
        referee, line_up = self.table.referee, lobby.line_up()
        game = referee.library.game(self.arrangement.game)
        entrants = [entrant for entrant, _ in line_up]
        try:
            options = self.arrangement.sized_for(len(lobby.present()), game, referee.library)
            session = referee.start(game.id, entrants, options, self._seed(), keep=False)
        except SaveError:
            raise
        except UserError:
            # Its files have changed since the last demonstration. The next one will fall back or say why.
            self.stage = None
            raise
        seated = {seat: ticket for seat, (_, ticket) in enumerate(line_up) if ticket}
        sitters = {seat: Sitter(t.name, t.person, t.named) for seat, t in seated.items()}
        self.stage = Match(self.table, self.line, Progress(session=session.number, sitters=sitters), now)
        self._recorded = False
        for ticket in seated.values():
            self.line.drop(ticket)
        for ticket in self.line.tickets:
            ticket.fresh = False
        self._save(now)
        # Who goes first is no decision, so a stranger's first taps are not spent on it.
        for _ in range(MAX_OPENING_ROLLS):
            if first := [p for p in session.open.values() if isinstance(p, Roll) and p.key == "first"]:
                referee.act(first[0], None)
        self.stage.tick(now, self.arrangement)

    def end_the_game(self) -> None:
        if isinstance(self.stage, Match) and not self._recorded:
            self._close_the_books(self.stage)
        if self.line.tickets and self._homes_are_for == self.arrangement:
            self._open_a_lobby(self.now)
        else:
            self._attract(self.now, tidy=True)

    def _open_a_lobby(self, now: float) -> None:
        self.table.referee.clear()
        self.stage = Lobby(self.line, list(self.homes), now)

    def _close_the_books(self, match: Match) -> None:
        self.ledger.record(match.session.number, match.results())
        self.table.seats.change_code()
        self.table.touch()

    def _attract(self, now: float, *, tidy: bool) -> None:
        try:
            stage = Attract(self.table, self.arrangement, self._teasers, self._seed(), now, tidy=tidy)
        except SaveError:
            raise
        except UserError as error:
            self.trouble = f"The shipped board and options are standing in for yours. {error}"
            self.arrangement = usual(self.table.referee.library.game(self.arrangement.game), self.arrangement)
            stage = Attract(self.table, self.arrangement, self._teasers, self._seed(), now, tidy=tidy)
        self.stage, self.homes, self._inherited = stage, stage.homes, None
        self.colours_of_pawns, self._homes_are_for = stage.colours_of_pawns, self.arrangement
        self.changed([])

    # What is kept

    def arrange(self, arrangement: Arrangement) -> None:
        """A game under way is played out first."""
        keep(self._store, "arrangement", arrangement)
        self.chosen = self.arrangement = arrangement
        self.trouble, self.edition, self._retry = "", secrets.token_hex(4), 0.0
        if not isinstance(self.stage, Match):
            self._attract(self.now, tidy=False)

    def new_day(self) -> None:
        self.save_everything()
        self.ledger.new_day()
        self.crowd.begin_day(Scores())
        self.changed([])

    def _standing_in(self) -> Arrangement:
        """Until the host has said, the game that was last on the table."""
        library, session = self.table.referee.library, self.table.referee.session
        if self.chosen.game in list(library.games):
            return self.chosen
        return usual(session.game if session else library.game(next(iter(library.games))), self.chosen)

    def _save(self, now: float) -> None:
        if (line := json.encode(self.line)) != self._saved_line:
            keep(self._store, "line", self.line)
            self._saved_line = line
        progress = self.stage.progress if isinstance(self.stage, Match) else None
        seats = json.encode(progress and (progress.session, progress.sitters, progress.left))
        if seats != self._saved_seats or now >= self._save_due:
            self.save_everything()
            self._saved_seats, self._save_due = seats, now + SAVE_SECONDS

    def save_everything(self) -> None:
        if isinstance(self.stage, Match):
            keep(self._store, "progress", self.stage.progress)
        if self.crowd.unsaved:
            self.crowd.unsaved = False
            try:
                keep(self._store, f"crowd {self.ledger.today}", self.crowd.scores())
            except SaveError:
                self.crowd.unsaved = True
                raise
