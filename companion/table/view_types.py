"""The shape of a view. `make types` turns these into the front end's `web/types/view.d.ts`.

A view is one JSON object, joined from the parts in `VIEW_PARTS`. A part holds keys that tend to change
together. It is encoded once for all who share it, and a stream may leave it out while it stays the same. So a
part must always give one viewer the same keys.
"""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from companion.engine.play import Skill
from companion.engine.prompts import Face, Prompt
from companion.engine.views import Score
from companion.table.input.pawn_tracker import Misplaced
from companion.table.lights.animation import LightCue
from companion.table.lights.shows import ShowView
from companion.table.log import LogLine
from companion.table.viewer import Role


class Policy(Struct, frozen=True):
    """House rules, which a feature may change and every screen follows."""

    typed_dice: bool = True
    """Players may type in what a real die shows."""
    quick_label: str | None = "Quick game"
    """What a game's panels call its quick variant. None where a feature shows that itself."""
    screen_starts: bool = False
    """The table screen may start games."""
    rematch: bool = True
    """The players of a won game may start it again."""


class PawnView(Struct):
    id: str
    label: str
    mark: str


class SeatSummary(Struct):
    seat: int
    name: str
    colour: str
    bot: bool
    phone: bool
    skill: Skill
    person: int | None
    score: Score
    pawns: list[PawnView]


class PersonView(Struct):
    id: int
    name: str
    seat: int | None


class WaitingView(Struct):
    seat: int
    kind: str
    text: str


class SetupView(Struct):
    people: list[PersonView]
    game: str | None = None
    title: str | None = None
    sitting: int | None = None
    options: dict[str, str] = {}


class SeatsView(Struct):
    seats: list[SeatSummary] = []


class GameView(Struct):
    """What everyone knows of the saved game."""

    version: int
    paused: bool
    turn: int | None = None
    winner: int | None = None
    last_round: bool = False
    held: bool = False
    pawns: dict[str, str] = {}
    waiting: list[WaitingView] = []
    public: Any = None


class CursorView(Struct):
    prompt: str
    option: str
    label: str


class CountdownView(Struct):
    pawn: str
    space: str
    seconds: float


class WhichPawnView(Struct):
    space: str
    pawns: list[str]


class ClaimView(Struct):
    """A phone asks for the place of the person called `name`."""

    id: int
    name: str
    person: int | None
    guest: int | None
    new_name: str
    """Empty if it says that it is that person's. Otherwise somebody of this name would take over the seat."""


class LiveView(Struct):
    """What everyone knows that is not saved, apart from the lights and the features."""

    sensed: dict[str, str | None]
    misplaced: list[Misplaced]
    cursor: CursorView | None
    countdown: CountdownView | None
    half_roll: list[Face]
    which: WhichPawnView | None
    claims: list[ClaimView]
    policy: Policy
    notice: str


class LightsView(Struct):
    focus: str | None
    cues: tuple[LightCue, ...]
    lit: bool
    """The lights are working, and there is one under every stop that is cued."""


class FeaturesView(Struct):
    show: ShowView | None
    extensions: dict[str, Any]


class LogView(Struct):
    log: list[LogLine]


class UndoView(Struct):
    id: str
    label: str
    reveals: bool


class OwnView(Struct):
    """What one viewer knows of the saved game."""

    seat: int | None = None
    prompts: list[dict[str, Any]] = []
    """Each is a `Prompt` with its `id`."""
    mine: Any = None
    take_back: str | None = None
    take_back_id: str | None = None
    undo: UndoView | UnsetType | None = UNSET


class DeviceDownView(Struct):
    name: str
    detail: str | UnsetType = UNSET


class RigView(Struct):
    """Only the host and the table screen are given the details and the code."""

    down: list[DeviceDownView]
    join_code: str | UnsetType = UNSET


class Me(Struct):
    id: int
    name: str


class IdentityView(Struct):
    role: Role
    me: Me | None = None


VIEW_PARTS = (
    SetupView,
    SeatsView,
    GameView,
    LiveView,
    LightsView,
    FeaturesView,
    LogView,
    OwnView,
    RigView,
    IdentityView,
)
PROMPT = Prompt
