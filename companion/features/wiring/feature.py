"""The wiring wizard at a running table. It borrows the lights and sensors, and always gives them back."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.devices.events import Arrived, DeviceEvent, Left, Pressed, Rolled, Tapped
from companion.devices.hardware import RigHardware
from companion.devices.interface import Rgb
from companion.devices.simulated.rig import SimulatedRig
from companion.devices.wiring import BoardMapping
from companion.errors import ConflictError, CorruptDataError, UserError
from companion.features.simulator.feature import Simulator
from companion.features.wiring.draft import MappingChoice, MappingDraft
from companion.features.wiring.mapping_session import MappingSession, stages_for
from companion.features.wiring.survey import BoardSurvey
from companion.table import Feature, Table

IDLE_SECONDS = 120.0
# The pawn that the simulated table lends for mapping.
PROBE = "wiring probe"
IN_USE = "The host is mapping the wiring. Play on the screens meanwhile."

Ending = Literal["saved", "left", "discarded", "idle", "game"]


class WiringView(Struct):
    """Just enough for the host's page to know when to look again."""

    step: int
    asked: str | None
    noted: bool


class WiringWizard(Feature):
    """Leads the host round the board, to learn which LED and sensor lie under each space."""

    name = "wiring"

    def __init__(self, table: Table, hardware: RigHardware) -> None:
        self.hardware = hardware
        self._table = table
        self.walk: MappingSession | None = None
        self.step = 0
        """Rises whenever the question changes, so that a late tap cannot answer the next one."""
        self.ended: Ending | None = None
        """Why the last walk stopped."""
        self._colours: dict[int, Rgb] = {}
        self._idle_ends = 0.0
        self._retire_board_names()

    @property
    def _note_name(self) -> str:
        return f"wiring drafts of {self.hardware.rig.name}"

    def _retire_board_names(self) -> None:
        """A board may have been deleted by hand, or by the first release, which retired no names."""
        for key in {*self.hardware.learned_boards(), *self.drafts()}:
            game, _, board = key.partition("/")
            self._table.library.retire_name(game, board)

    def drafts(self) -> dict[str, MappingDraft]:
        """By board. A draft is not worth refusing to start for, so damaged ones are dropped."""
        try:
            return self._table.notes.get(self._note_name, dict[str, MappingDraft], {})
        except CorruptDataError:
            return {}

    def begin(self, choice: MappingChoice, survey: BoardSurvey, resume: bool) -> None:
        stages = stages_for(self.hardware, choice.parts)
        if stages == ["check"]:
            lacking = "lights or sensors" if choice.parts == "both" else choice.parts
            raise UserError(f"This rig has no {lacking} to map. Add them on the Devices page.")
        draft = self.drafts().get(survey.key) if resume else MappingDraft(choice, stages[0])
        if draft is None or draft.choice != choice:
            raise ConflictError("That mapping is no longer under way. Start it again.")
        self._save_draft(survey.key, draft)
        self.leave()
        self._lay_out_simulated(survey)
        self._table.sensors.reset(ask_again=False)
        self.walk = MappingSession(
            self.hardware, survey, draft, lambda new: self._save_draft(survey.key, new)
        )
        self._moved_on()

    def answer(self, step: int, give: Callable[[MappingSession], None]) -> None:
        walk = self.walking()
        if step != self.step:
            raise ConflictError("The wizard has moved on. Look at the lights again.")
        give(walk)
        self._moved_on()

    def save(self) -> None:
        walk = self.walking()
        if not any(walk.draft.leds) and not walk.draft.sensors:
            raise UserError(
                "No LED or sensor has been mapped, so there is nothing to save. Go back, or leave."
            )
        self.hardware.save_mapping(walk.survey.key, walk.mapping())
        self._save_draft(walk.survey.key, None)
        self.leave("saved")

    def discard(self, key: str) -> None:
        self._save_draft(key, None)
        if self.walk and self.walk.survey.key == key:
            self.leave("discarded")

    def forget(self, key: str) -> None:
        """Back to the rig file's mapping."""
        self.hardware.save_mapping(key, BoardMapping())

    def leave(self, why: Ending = "left") -> None:
        """The game learns afresh where its pawns are, and takes none of that for a move."""
        if self.walk is None:
            return
        self.walk, self.step, self.ended = None, self.step + 1, why
        if isinstance(self.hardware, SimulatedRig) and PROBE in self.hardware.layout.pawns:
            self.hardware.lift(PROBE)
        self._table.sensors.reset()
        self.hardware.show_raw(None)

    def walking(self) -> MappingSession:
        if self.walk is None:
            raise ConflictError("The wizard has given the lights back. Resume it to go on.")
        return self.walk

    def put_probe(self, space: str) -> None:
        """A hand on the simulated table."""
        under = {name: own for own, name in self.walking().survey.names.items()}
        if not isinstance(self.hardware, SimulatedRig):
            raise UserError("This table has a real rig. Put a real pawn on the space.")
        self.hardware.put(PROBE, under.get(space, space))

    def on_device_event(self, event: DeviceEvent) -> DeviceEvent | None:
        if self.walk is None:
            return event
        match event:
            case Arrived(sensor, fresh=True) | Tapped(sensor):
                # Only progress renews the loan, or a game played on a forgotten wizard would keep it.
                if self.walk.sense(sensor):
                    self._moved_on()
                self._colours = self.walk.colours()
            case Rolled() | Pressed():
                self._table.show_notice(IN_USE)
            case Arrived() | Left():
                pass
            case _:
                return event
        return None

    def on_hardware_replaced(self) -> None:
        assert isinstance(self._table.hardware, RigHardware)
        self.leave()
        self.hardware = self._table.hardware
        self._retire_board_names()

    def on_game_switched(self) -> None:
        self.leave("game")

    def tick(self, now: float) -> float | None:
        if self.walk and now >= self._idle_ends:
            self.leave("idle")
        if self.walk is None:
            return None
        self.hardware.show_raw(self._colours)
        return self._idle_ends

    def view(self) -> WiringView | None:
        return WiringView(self.step, self.walk.asked(), bool(self.walk.note)) if self.walk else None

    def _moved_on(self) -> None:
        self.step += 1
        self._idle_ends = self._table.clock() + IDLE_SECONDS
        self._colours = self.walking().colours()
        self.hardware.show_raw(self._colours)

    def _save_draft(self, key: str, draft: MappingDraft | None) -> None:
        others = {board: kept for board, kept in self.drafts().items() if board != key}
        notes = self._table.notes
        with notes.transaction():
            notes.set(self._note_name, others | ({key: draft} if draft else {}))

    def _lay_out_simulated(self, survey: BoardSurvey) -> None:
        """A real rig stays as it is. The simulated one builds itself to fit whatever board is laid on it."""
        if not isinstance(self.hardware, SimulatedRig):
            return
        now = self.hardware.layout
        simulator = self._table.find_feature(Simulator)
        if simulator and (now.key, now.spaces) != (survey.key, survey.layout.spaces):
            simulator.follow()
        self.hardware.lay_out(replace(survey.layout, pawns=[*({*now.pawns} - {PROBE}), PROBE]))
