"""The shape of `view.extensions.convention`. `make types` turns it into `web/types/convention.d.ts`.

A moment, such as `ends`, is on the table's clock, which `GET /signs` gives. It is None during a pause.
"""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from companion.engine.views import Poll
from companion.features.convention.attract import Teaser
from companion.features.convention.convention import StageName
from companion.features.convention.crowd import Solved
from companion.features.convention.results import GameOutcome, Leader, Onlooker


class TicketView(Struct):
    ticket: int
    name: str
    person: int | None


class CallView(Struct):
    ticket: int
    seat: int | None
    ends: float | None


class PlaceView(Struct):
    colour: str
    ticket: int | None


class WarningView(Struct):
    seat: int
    ends: float | None
    more: bool
    """The player may ask for more time."""
    alone: bool


class AwayView(Struct):
    seat: int
    person: int | None


class ResultView(Struct):
    seat: int
    person: int | None
    outcome: GameOutcome
    moves: int
    seat_moves: int
    rank: int | None


class ConventionView(Struct):
    """A key that is unset has no meaning at this stage."""

    stage: StageName
    edition: str
    game: str
    quick: bool
    crowd: bool
    line: list[TicketView]
    calls: list[CallView]
    leaders: list[Leader]
    crowd_leaders: list[Onlooker]
    tidying: bool | UnsetType = UNSET
    teaser: Teaser | UnsetType | None = UNSET
    places: list[PlaceView] | UnsetType = UNSET
    here: list[int] | UnsetType = UNSET
    ends: float | UnsetType | None = UNSET
    clock: float | UnsetType | None = UNSET
    closing: Literal["empty", "overtime"] | UnsetType | None = UNSET
    results: list[ResultView] | UnsetType = UNSET
    open: list[int] | UnsetType = UNSET
    warned: list[WarningView] | UnsetType = UNSET
    away: list[AwayView] | UnsetType = UNSET
    poll: Poll | UnsetType | None = UNSET
    solved: Solved | UnsetType | None = UNSET
