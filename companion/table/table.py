"""The table: joins the referee to the devices, the bots, the lights and the screens.

It has no thread and no timer of its own. Its owner calls `feel`, `tick` and `refresh`.
"""

import logging
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from companion.content.library import SHIPPED, ContentLibrary
from companion.devices.events import DeviceEvent, Forgotten, Health
from companion.devices.interface import Hardware, Layout
from companion.engine.answers import Illegal
from companion.engine.board import wiring_order
from companion.engine.play import Event
from companion.engine.views import Decision
from companion.errors import UserError
from companion.store.keys import Keys
from companion.store.store import Store
from companion.table import bots
from companion.table.feature import Feature
from companion.table.input.expected import ExpectedBoard
from companion.table.input.pawn_tracker import Misplaced
from companion.table.input.physical_input import PhysicalInput
from companion.table.lights.animation import LOOKS, Flash, Lighting
from companion.table.lights.cues import flashes, standing_cues
from companion.table.referee import Referee
from companion.table.seats import Seats
from companion.table.session import Session
from companion.table.snapshot import Snapshot
from companion.table.tokens import TokenRegistry
from companion.table.viewer import Viewer
from companion.table.views import take_snapshot

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

DEFAULT_PACE = 1.2
FRAME_SECONDS = 0.04
NOTICE_SECONDS = 6.0
RETRY_SECONDS = 5.0


class Table:
    def __init__(
        self,
        store: Store,
        library: ContentLibrary,
        hardware: Hardware,
        keys: Keys,
        clock: Callable[[], float],
        pace: float = DEFAULT_PACE,
    ) -> None:
        self.hardware = hardware
        self.keys = keys
        self.clock = clock
        self.pace = pace
        self.referee = Referee(store, library, self._changed)
        self.seats = Seats(self.referee)
        self._register = TokenRegistry(self.referee, keys)
        self.controls = PhysicalInput(hardware, clock, self._answer_from_the_board)
        self.extensions: dict[str, Feature] = {}
        self.listeners: list[Callable[[], None]] = []
        """Called, on the table's thread, when there is a new `snapshot`."""
        self.lighting = Lighting()
        self.misplaced: list[Misplaced] = []
        self.health: list[Health] = hardware.health()
        self.notice = ""
        self._notice_ends = 0.0
        self._laid_out: Session | None = None
        self._flashes: list[Flash] = []
        self._next_frame: float | None = None
        self._bots_due: float | None = None
        self._patient_decision: Decision | None = None
        self._stale = True
        self._faults_logged: set[tuple[str, type]] = set()
        if (percent := store.note("brightness", int, 0)) > 0:
            hardware.set_brightness(percent / 100)
        self._changed([])
        self.snapshot: Snapshot
        self.refresh()

    def touch(self) -> None:
        """Something that screens or lights show has changed, without being saved."""
        self._stale = True

    def tell(self, notice: str) -> None:
        self.notice, self._notice_ends = notice, self.clock() + NOTICE_SECONDS
        self.touch()

    def answer(self, viewer: Viewer, prompt_id: str, answer: object) -> None:
        """An answer from a phone or the table screen."""
        prompt = self.referee.prompt_of(viewer, prompt_id)
        for extension in self.extensions.values():
            extension.vet(prompt, answer)
        self.controls.settle_before(prompt, answer)
        # The settled move may have raised a question of its own, which then comes first.
        if still_open := self.referee.running().open.get(prompt_id):
            self.referee.act(still_open, answer)

    def feel(self, event: DeviceEvent) -> None:
        self.touch()
        if isinstance(event, Health):
            self.health = self.hardware.health()
        try:
            if not any(extension.feel(event) for extension in list(self.extensions.values())):
                self.controls.feel(event)
        except UserError as error:
            self.tell(str(error))

    def feel_afresh(self) -> None:
        """Device events were dropped, so what the sensors hold is asked for again."""
        self.health = self.hardware.health()
        self.feel(Forgotten(""))
        if self.referee.session:
            self.hardware.lay_out(layout_of(self.referee.session))

    def _alone(self, part: Callable[[*Arguments], T], *arguments: *Arguments) -> T | None:
        """One part's failure must not starve the others, nor make a saved change look refused."""
        try:
            return part(*arguments)
        except UserError as error:
            self.tell(str(error))
        except Exception as error:
            if (fault := (part.__qualname__, type(error))) not in self._faults_logged:
                self._faults_logged.add(fault)
                logging.getLogger(__name__).exception("The table hit a fault, and carries on.")
            # When the notice ends, the part is tried again.
            self.tell("The companion hit a fault of its own, and carries on.")
        return None

    def tick(self) -> float | None:
        """Do whatever has come due. Returns when to call again, at the latest."""
        now = self.clock()
        self._alone(self.controls.tick)
        if self._bots_due is not None and now >= self._bots_due and not self._bots_wait():
            self._alone(self._play_a_bot, now)
        wanted = [self._alone(extension.tick, now) for extension in list(self.extensions.values())]
        if self.notice and now >= self._notice_ends:
            self.notice = ""
            self.touch()
        if self._misplaced_now(now) != self.misplaced:
            self.touch()
        self.refresh()
        if self._next_frame is not None and now >= self._next_frame:
            self._show(now)
        wanted += [
            self._next_frame,
            None if self._bots_wait() else self._bots_due,
            self.controls.countdown.ends if self.controls.countdown else None,
            self.controls.sightings.grace_ends(now),
            self._notice_ends if self.notice else None,
        ]
        return min((moment for moment in wanted if moment is not None), default=None)

    def refresh(self) -> None:
        """Bring the lights and then the screens up to date."""
        if not self._stale:
            return
        self._stale = False
        now, session = self.clock(), self.referee.session
        self.misplaced = self._misplaced_now(now)
        cues = [*standing_cues(session, self.controls, self.misplaced)] if session else []
        cues += [cue for extension in self.extensions.values() for cue in extension.cues()]
        lit = tuple(sorted((cue for cue in cues if cue.spaces), key=lambda cue: LOOKS[cue.meaning].priority))
        if (lit, tuple(self._flashes)) != (self.lighting.cues, self.lighting.flashes):
            self.lighting = Lighting(lit, tuple(self._flashes), now)
            self._show(now)
        if not self._register.is_current(self.referee, self.keys):
            self._register = TokenRegistry(self.referee, self.keys)
        self.snapshot = take_snapshot(self, self._register)
        for listener in self.listeners:
            listener()

    def _misplaced_now(self, now: float) -> list[Misplaced]:
        session = self.referee.session
        if session is None or session.winner is not None:
            return []
        return self.controls.sightings.misplaced(self.controls.expected, now)

    def _show(self, now: float) -> None:
        if self.hardware.has_lights:
            self.hardware.show(self.lighting.frame(now))
            self._next_frame = now + FRAME_SECONDS if self.lighting.is_moving(now) else None

    def _changed(self, events: list[Event]) -> None:
        session, now = self.referee.session, self.clock()
        if session is not self._laid_out:
            self._laid_out = session
            self.controls = PhysicalInput(self.hardware, self.clock, self._answer_from_the_board)
            self._flashes, self.lighting = [], Lighting(since=now)
            if session:
                self.hardware.lay_out(layout_of(session))
            self._show(now)
        self._patient_decision = self._bots_due = None
        if session:
            self.controls.follow(ExpectedBoard.of(session))
            running = [flash for flash in self._flashes[-8:] if flash.ends > now]
            self._flashes = [*running, *flashes(session, self.controls.expected, events, now)]
            if (pause := bots.pause_before(session, self.pace)) is not None:
                self._bots_due = now + pause
        for extension in self.extensions.values():
            self._alone(extension.changed, events)
        self.touch()

    def _answer_from_the_board(self, prompt_id: str, answer: object) -> None:
        self.referee.act(self.referee.running().open[prompt_id], answer)

    def _bots_wait(self) -> bool:
        return self.referee.paused or (self.referee.session is not None and self.referee.session.step.held)

    def _play_a_bot(self, now: float) -> None:
        session = self.referee.running()
        # Stands only if this fails; a saved action sets its own time.
        self._bots_due = now + RETRY_SECONDS
        decision = self._patient_decision or bots.decide(session)
        if decision is None:
            self._bots_due = None
        elif decision.patience and not self._patient_decision:
            self._patient_decision = decision
            self._bots_due = now + decision.patience * min(1.0, self.pace / DEFAULT_PACE)
        else:
            try:
                self.referee.act(decision.prompt, decision.answer)
            except Illegal:
                self._patient_decision = bots.any_decision(session)


def board_key(game_id: str, board: str) -> str:
    return game_id if board == SHIPPED else f"{game_id}/{board}"


def layout_of(session: Session) -> Layout:
    return Layout(
        board_key(session.game.id, session.setup.options["board"]),
        [space.id for space in wiring_order(session.board)],
        {alias: space.id for space in session.board.spaces for alias in space.also},
        [pawn.id for pawn in session.game.pawns(session.play)],
    )
