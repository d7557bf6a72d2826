"""Every change to the game and its seats. Each is saved whole before anyone hears of it."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager

from msgspec.structs import replace

from companion.content.library import ContentLibrary, GameSupplies
from companion.engine.play import Event, Play
from companion.engine.prompts import Prompt
from companion.errors import ConflictError, CorruptDataError, ForbiddenError, UserError
from companion.store.keys import new_token
from companion.store.records import Person, Setup, Step, Undo
from companion.store.store import Store
from companion.table.players import Entrant, create_players
from companion.table.question_history import QuestionHistory
from companion.table.session import Change, Session, saved_state, seat_named_in, unsaved_step
from companion.table.viewer import Viewer

# Tokens of people from earlier games stay good, up to this many, so that their phones carry on.
PEOPLE_REMEMBERED = 256
LOG_STEPS_LOADED = 300
HELD_NOTE = "held games"
# Version 1 saved whole decks with each game. Opening a huge one could get a small Pi killed at every start.
MAX_BYTES_RESUMED_AT_START = 8 * 1024 * 1024


class Referee:
    """Applies each change to the running game, saves it, and only then calls `announce` with its events."""

    def __init__(
        self,
        store: Store,
        library: ContentLibrary,
        announce: Callable[[list[Event]], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.store = store
        self.library = library
        self.questions = QuestionHistory(store)
        self._announce, self._clock = announce, clock
        self._last_step_at: float | None = None
        self.holds_cleared = False
        """A game of people that is not to be kept stays on the disk until `SavedGames.discard`."""
        self.paused = store.note("paused", bool, False)
        self.session: Session | None = None
        trouble = ""
        if number := store.note("sitting", int, 0):
            try:
                if store.is_larger(number, MAX_BYTES_RESUMED_AT_START):
                    raise UserError("It holds very large decks. The host can open it from the saved games.")
                self.session = self._load(number)
            except UserError as error:
                trouble = f"The last game could not be resumed. {error}"
        self.people: dict[int, Person] = {}
        self._load_people()
        # Any read above may have found damage, and mending moves the version on.
        self.version = store.version()
        self.warning = f"{store.warning} {trouble}".strip()
        """What went wrong at the start. It is shown until a person plays, or a game is started."""

    def running(self) -> Session:
        if self.session is None:
            raise ConflictError("No game is running. The host can start one.")
        return self.session

    def _load_people(self) -> None:
        seated = self.session.step.seating if self.session else []
        self.people = {person.id: person for person in self.store.people(PEOPLE_REMEMBERED, seated)}

    # Saving

    def _transaction(self) -> AbstractContextManager[None]:
        """A change is announced when this ends, so nothing outside it may still roll it back."""
        if self.store.in_transaction:
            raise RuntimeError(
                "The game cannot be changed inside `Notes.transaction`. Change it before or after."
            )
        return self.store.transaction()

    def changing(self) -> AbstractContextManager[Change]:
        """Alter the running game inside this. It is saved and announced at the end, or put back as it was."""
        session = self.running()
        step = session.step
        return self._changing(session, Change(list(step.seating), step.undo, step.held))

    @contextmanager
    def _changing(self, session: Session, change: Change) -> Iterator[Change]:
        session.play.retired = self.questions.retired()
        now = self._clock()
        if self._last_step_at is not None and session is self.session and not self.paused:
            change.seconds = round(now - self._last_step_at, 2)
        try:
            with self._transaction():
                yield change
                pending, events = session.prepare(self.version + 1, change), session.play.events
                self.store.add_step(
                    session.number, pending.step, pending.log, [e.seen for e in events if e.seen]
                )
        except BaseException:
            session.rollback()
            raise
        reseated = session is not self.session or pending.step.seating != session.step.seating
        self.paused = self.paused and session is self.session
        by_a_person = change.answered and not session.players[change.answered.seat].bot
        if by_a_person or (session is not self.session and session.setup.keep):
            self.warning = ""
        session.commit(pending)
        self._last_step_at = now
        self.session, self.version = session, pending.step.version
        if reseated:
            self._load_people()
        self._announce(events)

    @contextmanager
    def changing_notes(self) -> Iterator[None]:
        """Write to the store inside this, for a change that leaves the game as it is."""
        with self._transaction():
            yield
            self.store.set_note("version", self.version + 1)
        self.version += 1
        self._load_people()
        self._announce([])

    # Games

    def start(
        self,
        game_id: str,
        entrants: Sequence[Entrant],
        options: Mapping[str, object] | None = None,
        seed: int | str | None = None,
        *,
        keep: bool = True,
    ) -> Session:
        game = self.library.game(game_id)
        players = create_players(game, self.library, entrants, self.people)
        chosen = self.library.options(game, options or {})
        seed = secrets.token_hex(16) if seed is None else str(seed)
        content = self.library.content(game, chosen, GameSupplies(self.library, self.questions, seed))
        kit = game.prepare(content, chosen, len(players))
        play = game.start(kit, players, seed)
        people = sum(not player.bot for player in players)
        setup = Setup(game.id, chosen, [player.name for player in players], time.time(), keep, people)
        session = Session(game, setup, play, unsaved_step(game, play, [None] * len(players)))
        with self._changing(session, Change([], ask_anew=True)) as change:
            session.number = self.store.add_session(setup, content)
            for entrant, player in zip(entrants, players, strict=True):
                if entrant.guest is None and (keep or player.phone):
                    change.seating.append(self.store.add_person(new_token(), player.name, joined=False).id)
                else:
                    change.seating.append(entrant.guest)
            self._put_aside(session.number)
        return session

    def resume(self, number: int) -> None:
        if self.session and self.session.number == number:
            return
        session = self._load(number)
        step = session.step
        with self._changing(
            session, Change(list(step.seating), step.undo, step.held, ask_anew=True)
        ) as change:
            present = {person.id for person in self.store.people(0, step.seating)}
            for seat, person in enumerate(step.seating):
                if person not in present:
                    change.seating[seat] = None
                    session.players[seat].phone = False
            session.play.emit("game.resumed")
            self._put_aside(number)

    def clear(self) -> None:
        """Put the running game aside, leaving none."""
        with self._transaction():
            self._put_aside(0)
            self.store.set_note("version", self.version + 1)
        self.session, self.version, self.paused = None, self.version + 1, False
        self._announce([])

    def _put_aside(self, successor: int) -> None:
        # The last game may be in the store without being open, if it could not be resumed.
        last = self.store.note("sitting", int, 0)
        setup = None if last in (0, successor) else self.store.setup(last)
        if setup and not setup.keep:
            if setup.people and self.holds_cleared:
                self.store.set_note(HELD_NOTE, [*self.store.note(HELD_NOTE, list[int], []), last])
            else:
                self.store.drop_session(last)
        self.store.set_note("sitting", successor)
        self.store.set_note("paused", False)

    def _load(self, number: int) -> Session:
        setup, content = self.store.session(number)
        game, step = self.library.saved_game(setup.game, content), self.store.last_step(number)
        try:
            kit = game.prepare(content, setup.options, len(setup.players))
            session = Session(game, setup, Play(kit, saved_state(game, step)), step, number)
            session.check_views()
        except UserError:
            raise
        except Exception:
            # Or one saved game that trips its rules would stop the table at every start.
            logging.getLogger(__name__).exception("Saved game %d cannot be opened.", number)
            raise CorruptDataError(f"This game of {game.title} cannot be opened. Start another.") from None
        session.log.extend(self.store.log(number, LOG_STEPS_LOADED))
        return session

    def pause(self, paused: bool) -> None:
        with self._transaction():
            self.store.set_note("paused", paused)
            self.store.set_note("version", self.version + 1)
        if self.paused:
            self._last_step_at = self._clock()
        self.version, self.paused = self.version + 1, paused
        self._announce([])

    # Playing

    def seats_of(self, viewer: Viewer) -> list[int]:
        """The seats that a viewer answers for."""
        if self.session is None:
            return []
        seating = self.session.step.seating
        return [
            seat
            for seat, player in enumerate(self.session.players)
            if not player.bot
            and (
                not player.phone
                if viewer.role == "screen"
                else viewer.person and seating[seat] == viewer.person
            )
        ]

    def prompt_of(self, viewer: Viewer, prompt_id: str) -> Prompt:
        prompt, seat = self.running().open.get(prompt_id), seat_named_in(prompt_id)
        if seat is not None and seat not in self.seats_of(viewer):
            raise ForbiddenError("That is for another player to answer.")
        if prompt is None or seat != prompt.seat:
            raise ConflictError("That has been answered already, or the game has moved on.")
        return prompt

    def act(self, prompt: Prompt, answer: object) -> None:
        self._refuse_if_paused()
        session = self.running()
        with self.changing() as change:
            change.held = False
            session.act(change, prompt, answer)

    def correct(self, prompt_id: str, answer: object) -> None:
        session = self.running()
        if (prompt := session.corrections().get(prompt_id)) is None:
            raise ConflictError(
                "The game has moved on, so nothing was changed. Look again at what can be overruled."
            )
        with self.changing() as change:
            change.by_host = True
            session.act(change, prompt, answer)

    def time_out(self, prompt: Prompt) -> None:
        self._refuse_if_paused()
        session = self.running()
        with self.changing() as change:
            # As with a correction, the host may undo it and the player may not.
            change.answered, change.by_host, change.held = prompt, True, False
            session.game.time_out(session.play)

    def take_back(self, seats: Sequence[int], undo_id: str | None = None) -> None:
        """An undo by the player of one of these seats, of their own last action."""
        self._refuse_if_paused()
        undo = self.running().step.undo
        if undo and undo.seat not in seats:
            raise ConflictError("It is too late to take that back. The host can still undo it.")
        self.undo(undo_id)

    def undo(self, undo_id: str | None = None) -> None:
        """With an `undo_id`, only if that is still the action that would be undone."""
        session = self.running()
        undo = session.step.undo
        if undo is None:
            raise ConflictError("There is nothing to undo.")
        if undo_id not in (None, undo.id):
            raise ConflictError(
                "Play has moved on since then, so nothing was undone. Look again at what is next."
            )
        earlier = self.store.step(undo.to)
        with self.changing() as change:
            undone = {"kind": undo.kind, "facts": undo.facts}
            session.play.events.append(Event(undo.label, kind="action.undone", facts=undone))
            session.go_back(earlier)
            change.undo, change.ask_anew = _undo_before(undo, earlier, session.step), True
            change.held = any(player.bot for player in session.players)

    def hold_bots(self, held: bool) -> None:
        if self.running().step.held != held:
            with self.changing() as change:
                change.held = held

    def call_time(self) -> None:
        session = self.running()
        if session.step.time_up is None:
            with self.changing() as change:
                change.time_up = True
                session.play.emit("game.time-up")

    def _refuse_if_paused(self) -> None:
        if self.paused:
            raise ConflictError("The host has paused the table.")


def _undo_before(undone: Undo, earlier: Step, latest: Step) -> Undo | None:
    """What is next to undo. Nobody can forget what they have seen, so going further back is a reveal too."""
    undo = earlier.undo
    if undo and undone.seat is None:
        return replace(undo, reveals=undo.reveals or undone.reveals, seat=None)
    if undo and undo.seat is not None and earlier.seating[undo.seat] != latest.seating[undo.seat]:
        return replace(undo, seat=None)
    return undo
