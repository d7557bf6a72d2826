"""The shape of the hall's view. `make types` turns it into `web/types/hall.d.ts`."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.features.broker.messages import Problem, PublishedSeat
from companion.features.convention.results import Leader
from companion.features.hall.leaderboard import Leaderboard
from companion.features.hall.tables import HeardTable
from companion.table import REMOVED_NAME


class TableCard(Struct):
    name: str
    """As it stands in the table's topics."""
    label: str
    address: str
    stage: str
    """As in the table's state, or else offline or paused."""
    title: str = ""
    seats: list[PublishedSeat] = []
    turn: int | None = None
    winner: int | None = None
    free: int = 0
    waiting: int = 0
    wait: int | None = None


class HostView(Struct):
    broker: str
    trouble: list[str]
    """What is wrong with the hall itself."""
    problems: dict[str, list[Problem]]
    uncounted: list[str]
    """The tables that are not in convention mode, and so keep no results."""
    removed: int


class HallView(Struct):
    role: Literal["host", "spectator"]
    connected: bool
    tables: list[TableCard]
    best: str | None
    """The name of the table with the shortest wait."""
    leaders: list[Leader]
    games: int
    host: HostView | None = None


def table_card(table: HeardTable, leaderboard: Leaderboard, is_up: bool) -> TableCard:
    state = table.state
    if not is_up:
        return TableCard(table.name, table.label, state.address, "offline", state.title or "")
    return TableCard(
        table.name,
        table.label,
        state.address,
        "paused" if state.paused else state.stage,
        state.title or "",
        [replace(s, name=REMOVED_NAME) if leaderboard.hides(s.name, table) else s for s in state.seats],
        state.turn,
        state.winner,
        state.free,
        state.waiting,
        state.wait,
    )


def shortest_wait(cards: list[TableCard], ailing: set[str]) -> str | None:
    """Among equals, a table that needs no help, then a game that has yet to start, then the emptiest."""
    ranked = [
        (card.wait, card.name in ailing, card.stage == "playing", -card.free, place, card.name)
        for place, card in enumerate(cards)
        if card.wait is not None
    ]
    return min(ranked)[-1] if ranked else None
