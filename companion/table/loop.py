"""The table's loop: it keeps the sensors, the bots, the lights, the features and the screens in step."""

from collections.abc import Callable
from threading import Thread

from companion.devices.events import DeviceEvent, Forgotten, Health
from companion.devices.interface import Hardware
from companion.engine.events import Event
from companion.table.bots import BotScheduler
from companion.table.claims import Claims
from companion.table.hooks import Hooks
from companion.table.input.expected import ExpectedBoard
from companion.table.input.pawn_tracker import Misplaced
from companion.table.input.physical_input import PhysicalInput
from companion.table.layout import layout_of
from companion.table.lights.controller import LightController
from companion.table.lights.controls import saved_brightness
from companion.table.lights.cues import flashes, standing_cues
from companion.table.notices import Notices
from companion.table.referee import Referee
from companion.table.session import Session
from companion.table.snapshot import Snapshot
from companion.table.threads import TableThread, thread_checked
from companion.table.views import ViewBuilder


@thread_checked
class TableLoop:
    """What happens after a device event, a saved change or a timer. A `Runner` decides when each runs."""

    def __init__(
        self,
        thread: TableThread,
        hardware: Hardware,
        referee: Referee,
        bots: BotScheduler,
        lights: LightController,
        claims: Claims,
        hooks: Hooks,
        notices: Notices,
        views: ViewBuilder,
        clock: Callable[[], float],
    ) -> None:
        self._thread, self._referee, self._bots, self._lights = thread, referee, bots, lights
        self._claims, self._hooks, self._notices = claims, hooks, notices
        self._views, self._clock = views, clock
        self.hardware = hardware
        self.sensors = PhysicalInput(hardware, self._answer_from_the_board)
        self.subscribers: list[Callable[[], None]] = []
        self._health = hardware.health()
        self._laid_out: Session | None = None
        self._by_the_board = False
        hardware.set_brightness(saved_brightness(referee.store) / 100)
        self.on_change([])
        self.snapshot: Snapshot = self._take_snapshot()

    def hand_over(self, owner: Thread) -> None:
        """From now on the table belongs to that thread, which starts with an up-to-date snapshot."""
        self.publish()
        self._thread.owner = owner

    def reset_sensors(self, *, ask_again: bool = True) -> None:
        self._health = self.hardware.health()
        self.sensors.on_device_event(Forgotten(""), self._clock())
        if ask_again and self._referee.session:
            self.hardware.lay_out(layout_of(self._referee.session))

    def replace_hardware(self, hardware: Hardware) -> None:
        """The game goes on, and learns afresh where its pawns are."""
        session, now = self._referee.session, self._clock()
        self.hardware, self._health = hardware, hardware.health()
        self.sensors = PhysicalInput(hardware, self._answer_from_the_board)
        hardware.set_brightness(saved_brightness(self._referee.store) / 100)
        if session:
            hardware.lay_out(layout_of(session))
            self.sensors.follow(ExpectedBoard.of(session), now, paused=self._referee.paused)
        self._lights.replace_hardware(hardware, now)
        self._hooks.on_hardware_replaced()

    def on_device_event(self, event: DeviceEvent) -> None:
        at = self._clock() if event.at is None else event.at
        self.advance_sensors(at)
        if isinstance(event, Health):
            self._health = self.hardware.health()
        if passed := self._hooks.on_device_event(event):
            self._notices.guard("the sensors", self.sensors.on_device_event, passed, at)

    def on_change(self, events: list[Event]) -> None:
        """The referee has saved a change."""
        session, now = self._referee.session, self._clock()
        if switched := session is not self._laid_out:
            self._laid_out = session
            self.sensors = PhysicalInput(self.hardware, self._answer_from_the_board)
            if session:
                self.hardware.lay_out(layout_of(session))
            self._lights.clear(now)
            self._bots.wait(0, now)
        if session:
            self.sensors.follow(ExpectedBoard.of(session), now, paused=self._referee.paused)
            if self._by_the_board:
                # Whoever threw or moved is looking at the board, so it answers before features and screens.
                self._notices.guard("the lights", self._light_now, now)
            self._lights.flash(flashes(session, self.sensors.expected, events, now), now)
        self._bots.on_change(events, now)
        if switched:
            self._hooks.on_game_switched()
        self._hooks.on_change(events)

    def advance_sensors(self, until: float) -> None:
        """Runs the sensors' timers, as far as a moment before which no event is still waiting."""
        self._notices.guard("the sensors", self.sensors.advance, until)

    def tick(self, *, bots: bool = True) -> float | None:
        """Runs the other timers, and publishes. Returns when the next timer of any kind is due."""
        now = self._clock()
        if bots:
            self._notices.guard("the bots", self._bots.tick, now)
        wanted = self._hooks.tick(now)
        self.publish()
        wanted += [self._bots.due, self.sensors.due(now), self._notices.ends, self._claims.due]
        wanted.append(self._lights.running.ends if self._lights.running else None)
        return min((moment for moment in wanted if moment is not None), default=None)

    def publish(self) -> None:
        """Brings the screens up to date, and has `animate` do the same for the lights."""
        if (snapshot := self._take_snapshot()) != self.snapshot:
            self.snapshot = snapshot
            for subscriber in self.subscribers:
                subscriber()

    def animate(self) -> float | None:
        """Draws a frame of the lights if one is due. Returns when the next is."""
        return self._lights.draw_if_due(self._clock())

    def on_idle(self) -> None:
        """Nobody is waiting for the table, so it can do what would hold up a move."""
        self._referee.store.checkpoint_if_due()

    def stop(self) -> None:
        self._hooks.on_stop()

    def _update_cues(self, now: float) -> list[Misplaced]:
        """Returns the pawns that it guides back."""
        session, sensors = self._referee.session, self.sensors
        playing = session is not None and session.winner is None
        misplaced = sensors.sightings.misplaced(sensors.expected, now) if playing else []
        cues = [*standing_cues(session, sensors, misplaced)] if session else []
        self._lights.show([*cues, *self._hooks.cues()], now)
        return misplaced

    def _take_snapshot(self) -> Snapshot:
        misplaced = self._update_cues(self._clock())
        lighting, stops = self._lights.lighting, self._lights.stops()
        lit = self.hardware.can_light(stops) or self._hooks.can_light(stops)
        return self._views.snapshot(self.sensors, misplaced, lighting, lit, self._health)

    def _light_now(self, now: float) -> None:
        self._update_cues(now)
        self.animate()

    def _answer_from_the_board(self, prompt_id: str, answer: object) -> None:
        self._by_the_board = True
        try:
            self._referee.act(self._referee.running().open[prompt_id], answer)
        finally:
            self._by_the_board = False
