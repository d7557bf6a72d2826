"""A board as the wiring sees it."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.content.library import ContentLibrary
from companion.devices.interface import Layout
from companion.engine.board import Board, Space, wiring_order
from companion.engine.selfplay import bot_players
from companion.table import board_key

Anchor = Literal["slots", "tiles"]
# Traced tiles may differ, so a slot has places that only some tiles use. This many deals show them all.
DEALS_SURVEYED = 48


class BoardSurvey(Struct, frozen=True):
    """`board` and `order` call each space what the mapping will call it. `layout` keeps the game's names."""

    key: str
    title: str
    board: Board
    order: list[Space]
    layout: Layout
    names: dict[str, str]
    """From the game's name for a space to the mapping's."""


def deals(library: ContentLibrary, game_id: str, board: str) -> Iterator[Board]:
    """The board as one new game after another would lay it out."""
    game = library.game(game_id)
    kit = library.kit(game, game.seats[-1], {"board": board})
    for seed in range(DEALS_SURVEYED):
        yield game.board(game.start(kit, bot_players(game, game.seats[-1]), str(seed)))


def has_tiles(board: Board) -> bool:
    return any(space.also for space in board.spaces)


def bare_layout(key: str, board: Board) -> Layout:
    """With no pawns."""
    aliases = {alias: space.id for space in board.spaces for alias in space.also}
    return Layout(key, [space.id for space in wiring_order(board)], aliases)


def survey(
    library: ContentLibrary, game_id: str, name: str, anchor: Anchor, in_play: Board | None = None
) -> BoardSurvey:
    """Slow, so not for the table's thread. Tiles lie as they do `in_play`, if that is the same board."""
    dealt = deals(library, game_id, name)
    board = next(dealt)
    if in_play and has_tiles(board) and {s.id for s in in_play.spaces} == {s.id for s in board.spaces}:
        dealt, board = iter([board, *dealt]), in_play
    by_slot = anchor == "slots" and has_tiles(board)
    places: dict[str, Space] = {}
    for deal in (board, *islice(dealt, None if by_slot else 0)):
        for space in deal.spaces:
            called = _called(space, by_slot)
            label = space.label if deal is board else "A place that other tiles use"
            places.setdefault(called, replace(space, id=called, label=label, also=()))
    key = board_key(game_id, name)
    wired = replace(board, spaces=tuple(places.values()))
    return BoardSurvey(
        key,
        f"{library.game(game_id).title}: {library.board_titles(library.game(game_id))[name]}",
        wired,
        wiring_order(wired),
        bare_layout(key, board),
        {space.id: _called(space, by_slot) for space in board.spaces},
    )


def _called(space: Space, by_slot: bool) -> str:
    return space.also[0] if by_slot and space.also else space.id
