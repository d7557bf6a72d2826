"""The table: joins the referee to the devices, the bots, the lights, the features and the screens."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from companion.content.library import ContentLibrary
from companion.devices.events import DeviceEvent, Forgotten, Health
from companion.devices.interface import Hardware
from companion.engine.events import Event
from companion.engine.prompts import Prompt
from companion.store.keys import Keys, new_token, write_keys
from companion.store.store import Store
from companion.table.bots import DEFAULT_PACE as DEFAULT_PACE
from companion.table.bots import BotScheduler
from companion.table.claims import Claims
from companion.table.feature import Feature
from companion.table.hooks import Hooks
from companion.table.input.expected import ExpectedBoard
from companion.table.input.pawn_tracker import Misplaced
from companion.table.input.physical_input import PhysicalInput
from companion.table.joining import Joining
from companion.table.layout import layout_of
from companion.table.lights.controller import LightController
from companion.table.lights.controls import BRIGHTNESS_NOTE, LightControls
from companion.table.lights.cues import flashes, standing_cues
from companion.table.notes import Notes
from companion.table.notices import Notices
from companion.table.players import Entrant
from companion.table.question_flags import QuestionFlags
from companion.table.referee import Referee
from companion.table.saved_games import SavedGames
from companion.table.seats import Seats
from companion.table.session import Session
from companion.table.snapshot import Snapshot
from companion.table.view_types import Policy
from companion.table.viewer import Viewer
from companion.table.viewer_actions import ViewerActions
from companion.table.views import ViewBuilder, prompt_view

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Feature)


def on_own_thread(method: Callable[Concatenate["Table", P], T]) -> Callable[Concatenate["Table", P], T]:
    @wraps(method)
    def checked(table: "Table", /, *arguments: P.args, **named: P.kwargs) -> T:
        if threading.current_thread() is not table.thread:
            raise RuntimeError(f"Table.{method.__name__} was used from another thread. Use Runner.call.")
        return method(table, *arguments, **named)

    return checked


class Table:
    """The one way to the game in play, for routes and features alike.

    One thread owns it, and has no need of locks. Other threads send work there through a `Runner`, and may
    themselves use only the plain attributes and `feature`. Nobody has to ask for a redraw: after each job,
    device event and timer the table takes a new snapshot, and tells its subscribers if it differs.
    """

    def __init__(
        self,
        store: Store,
        library: ContentLibrary,
        hardware: Hardware,
        keys: Keys,
        clock: Callable[[], float],
        pace: float = DEFAULT_PACE,
    ) -> None:
        self.library = library
        self.hardware = hardware
        self.keys = keys
        self.clock = clock
        self.data_folder = store.folder
        self.thread = threading.current_thread()
        self._store = store
        self._notices = Notices(clock)
        self._hooks = Hooks(self._notices)
        self._referee = Referee(store, library, self._on_change, clock)
        self._seats = Seats(self._referee, clock)
        self._claims = Claims(self._referee, self._seats, clock)
        self._bots = BotScheduler(self._referee, pace)
        self._sensors = PhysicalInput(hardware, self._answer_from_the_board)
        self._lights = LightController(hardware)
        self._views = ViewBuilder(self._referee, self._seats, self._claims, self._hooks, self._notices, keys)
        self._health = hardware.health()
        self._subscribers: list[Callable[[], None]] = []
        self._laid_out: Session | None = None
        self._by_the_board = False
        if (percent := store.note(BRIGHTNESS_NOTE, int, 0)) > 0:
            hardware.set_brightness(percent / 100)
        self._on_change([])
        self.snapshot: Snapshot = self._take_snapshot()

    # Setting up

    @on_own_thread
    def add_feature(self, feature: F) -> F:
        """Its hooks run after those of the features that were added before it."""
        self._hooks.use([*self._hooks.features, feature])
        return feature

    @on_own_thread
    def remove_feature(self, kind: type[Feature]) -> None:
        self._hooks.use(each for each in self._hooks.features if not isinstance(each, kind))

    def feature(self, kind: type[F]) -> F | None:
        return next((feature for feature in self._hooks.features if isinstance(feature, kind)), None)

    def subscribe(self, subscriber: Callable[[], None]) -> None:
        """`subscriber` is called on the table's thread whenever there is a new `snapshot`."""
        self._subscribers.append(subscriber)

    # How things stand

    @property
    @on_own_thread
    def session(self) -> Session | None:
        """The game on the table. It is for reading: every change goes through a method here."""
        return self._referee.session

    @on_own_thread
    def running(self) -> Session:
        """As `session`, but raises ConflictError if there is none."""
        return self._referee.running()

    @property
    @on_own_thread
    def version(self) -> int:
        return self._referee.version

    @property
    @on_own_thread
    def paused(self) -> bool:
        return self._referee.paused

    @property
    @on_own_thread
    def warning(self) -> str:
        """What went wrong at the start, if anything did."""
        return self._referee.warning

    @property
    @on_own_thread
    def cannot_save(self) -> bool:
        return self._store.is_failing

    @property
    @on_own_thread
    def expected(self) -> ExpectedBoard:
        """Where the rules put the pawns, and which rolls and moves they wait for."""
        return self._sensors.expected

    @on_own_thread
    def stray_spaces(self) -> list[str]:
        """Where the sensors have something that does not belong there."""
        return self._sensors.stray_spaces()

    @on_own_thread
    def senses_pawn(self, pawn: str) -> bool:
        """The sensors have seen this pawn, so they will notice it move."""
        return pawn in self._sensors.sightings.seen

    @property
    @on_own_thread
    def policy(self) -> Policy:
        return self._hooks.policy()

    @on_own_thread
    def counts_for_records(self, seat: int) -> bool:
        return self._hooks.counts_for_records(seat)

    # Its parts

    @on_own_thread
    def as_viewer(self, viewer: Viewer) -> ViewerActions:
        return ViewerActions(
            viewer, self._referee, self._seats, self._sensors, self._hooks, self._bots, self.clock()
        )

    @property
    @on_own_thread
    def seats(self) -> Seats:
        return self._seats

    @property
    @on_own_thread
    def joining(self) -> Joining:
        return Joining(self._referee, self._seats, self._claims, self._hooks)

    @property
    @on_own_thread
    def claims(self) -> Claims:
        return self._claims

    @property
    @on_own_thread
    def lights(self) -> LightControls:
        return LightControls(self._lights, self.hardware, self._referee, self._bots, self.clock())

    @property
    @on_own_thread
    def saved_games(self) -> SavedGames:
        return SavedGames(self._referee)

    @property
    @on_own_thread
    def flags(self) -> QuestionFlags:
        return QuestionFlags(self._store, self._referee.questions, self._referee.session)

    @property
    @on_own_thread
    def notes(self) -> Notes:
        return Notes(self._store)

    # Running a game

    @on_own_thread
    def start_game(
        self,
        game_id: str,
        entrants: Sequence[Entrant],
        options: Mapping[str, object] | None = None,
        seed: int | str | None = None,
        *,
        keep: bool = True,
    ) -> Session:
        """Unless `keep`, the game is deleted when another takes its place."""
        return self._referee.start(game_id, entrants, options, seed, keep=keep)

    @on_own_thread
    def resume_game(self, number: int) -> None:
        self._referee.resume(number)

    @on_own_thread
    def clear_game(self) -> None:
        self._referee.clear()

    @on_own_thread
    def act(self, prompt: Prompt, answer: object) -> None:
        """Answers an open prompt, whoever's it is. What comes from a screen goes through `as_viewer`."""
        self._referee.act(prompt, answer)

    @on_own_thread
    def undo(self, undo_id: str | None = None) -> None:
        """With the id from the host's view, it is refused if another action has become the last."""
        self._referee.undo(undo_id)

    @on_own_thread
    def corrections(self) -> list[dict[str, Any]]:
        """What the host may overrule, as a view shows prompts."""
        prompts = self._referee.session.corrections() if self._referee.session else {}
        return [prompt_view(key, prompt) for key, prompt in prompts.items()]

    @on_own_thread
    def correct(self, prompt_id: str, answer: object) -> None:
        self._referee.correct(prompt_id, answer)

    @on_own_thread
    def pause(self, paused: bool) -> None:
        self._referee.pause(paused)

    @on_own_thread
    def hold_bots(self, held: bool) -> None:
        """Bots that are held wait until they are let go, or a person acts."""
        self._referee.hold_bots(held)

    @on_own_thread
    def skip_turn(self) -> None:
        """A bot answers for whoever holds up play, to the end of the turn."""
        self._bots.finish_turn()

    @on_own_thread
    def stand_in(self, prompt: Prompt) -> None:
        """A bot makes one move for the person whom this prompt waits on."""
        self._bots.stand_in(prompt)

    @on_own_thread
    def call_time(self) -> None:
        self._referee.call_time()

    @on_own_thread
    def time_out(self, prompt: Prompt) -> None:
        """The time that the rules allow for this prompt has passed."""
        self._referee.time_out(prompt)

    @on_own_thread
    def remove_name(self, name: str) -> None:
        """From the seats, the running game's log and whatever the features keep."""
        self._seats.remove_name(name)
        self.forget_name(name)

    @on_own_thread
    def forget_name(self, name: str) -> None:
        """From whatever the features keep. Anyone who is playing under it plays on."""
        self._hooks.on_name_removed(name)

    # Screens and devices

    @on_own_thread
    def show_notice(self, text: str) -> None:
        self._notices.show(text)

    @on_own_thread
    def revoke_screens(self) -> None:
        keys = replace(self.keys, screen=new_token())
        write_keys(self.data_folder, keys)
        self.keys = keys

    @on_own_thread
    def reset_sensors(self, *, ask_again: bool = True) -> None:
        """Forgets where the pawns were seen. What the sensors then restate is taken for no move."""
        self._health = self.hardware.health()
        self._sensors.on_device_event(Forgotten(""), self.clock())
        if ask_again and self._referee.session:
            self.hardware.lay_out(layout_of(self._referee.session))

    # The loop, which a `Runner` drives

    @on_own_thread
    def replace_hardware(self, hardware: Hardware) -> None:
        """The game goes on, and learns afresh where its pawns are."""
        session, now = self._referee.session, self.clock()
        self.hardware, self._health = hardware, hardware.health()
        self._sensors = PhysicalInput(hardware, self._answer_from_the_board)
        hardware.set_brightness(self.lights.brightness / 100)
        if session:
            hardware.lay_out(layout_of(session))
            self._sensors.follow(ExpectedBoard.of(session), now, paused=self._referee.paused)
        self._lights.replace_hardware(hardware, now)
        self._hooks.on_hardware_replaced()

    @on_own_thread
    def on_device_event(self, event: DeviceEvent) -> None:
        at = self.clock() if event.at is None else event.at
        self.advance_sensors(at)
        if isinstance(event, Health):
            self._health = self.hardware.health()
        if passed := self._hooks.on_device_event(event):
            self._notices.guard("the sensors", self._sensors.on_device_event, passed, at)

    @on_own_thread
    def advance_sensors(self, until: float) -> None:
        """Runs the sensors' timers, as far as a moment before which no event is still waiting."""
        self._notices.guard("the sensors", self._sensors.advance, until)

    @on_own_thread
    def tick(self, *, bots: bool = True) -> float | None:
        """Runs the other timers, and publishes. Returns when the next timer of any kind is due."""
        now = self.clock()
        if bots:
            self._notices.guard("the bots", self._bots.tick, now)
        wanted = self._hooks.tick(now)
        self.publish()
        wanted += [self._bots.due, self._sensors.due(now), self._notices.ends, self._claims.due]
        wanted.append(self._lights.running.ends if self._lights.running else None)
        return min((moment for moment in wanted if moment is not None), default=None)

    @on_own_thread
    def publish(self) -> None:
        """Brings the screens up to date, and has `animate` do the same for the lights."""
        if (snapshot := self._take_snapshot()) != self.snapshot:
            self.snapshot = snapshot
            for subscriber in self._subscribers:
                subscriber()

    @on_own_thread
    def animate(self) -> float | None:
        """Draws a frame of the lights if one is due. Returns when the next is."""
        if self._lights.next_frame is not None and (now := self.clock()) >= self._lights.next_frame:
            self._lights.draw(now)
        return self._lights.next_frame

    @on_own_thread
    def on_idle(self) -> None:
        """Nobody is waiting for the table, so it can do what would hold up a move."""
        self._store.checkpoint_if_due()

    @on_own_thread
    def flush(self) -> None:
        self._hooks.flush()

    @on_own_thread
    def stop(self) -> None:
        self._hooks.on_stop()

    def _update_cues(self, now: float) -> list[Misplaced]:
        """Returns the pawns that it guides back."""
        session, sensors = self._referee.session, self._sensors
        playing = session is not None and session.winner is None
        misplaced = sensors.sightings.misplaced(sensors.expected, now) if playing else []
        cues = [*standing_cues(session, sensors, misplaced)] if session else []
        self._lights.show([*cues, *self._hooks.cues()], now)
        return misplaced

    def _take_snapshot(self) -> Snapshot:
        misplaced = self._update_cues(self.clock())
        lighting, stops = self._lights.lighting, self._lights.stops()
        lit = self.hardware.can_light(stops) or self._hooks.can_light(stops)
        return self._views.snapshot(self.keys, self._sensors, misplaced, lighting, lit, self._health)

    def _light_now(self, now: float) -> None:
        self._update_cues(now)
        self.animate()

    def _on_change(self, events: list[Event]) -> None:
        session, now = self._referee.session, self.clock()
        if switched := session is not self._laid_out:
            self._laid_out = session
            self._sensors = PhysicalInput(self.hardware, self._answer_from_the_board)
            if session:
                self.hardware.lay_out(layout_of(session))
            self._lights.clear(now)
            self._bots.wait(0, now)
        if session:
            self._sensors.follow(ExpectedBoard.of(session), now, paused=self._referee.paused)
            if self._by_the_board:
                # Whoever threw or moved is looking at the board, so it answers before features and screens.
                self._notices.guard("the lights", self._light_now, now)
            self._lights.flash(flashes(session, self._sensors.expected, events, now), now)
        self._bots.on_change(events, now)
        if switched:
            self._hooks.on_game_switched()
        self._hooks.on_change(events)

    def _answer_from_the_board(self, prompt_id: str, answer: object) -> None:
        self._by_the_board = True
        try:
            self._referee.act(self._referee.running().open[prompt_id], answer)
        finally:
            self._by_the_board = False
