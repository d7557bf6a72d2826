"""What the hardware is told of the board that is on the table."""

from companion.content.library import SHIPPED
from companion.devices.interface import Layout
from companion.engine.board import wiring_order
from companion.table.session import Session


def board_key(game_id: str, board: str) -> str:
    return game_id if board == SHIPPED else f"{game_id}/{board}"


def layout_of(session: Session) -> Layout:
    return Layout(
        board_key(session.game.id, session.setup.options["board"]),
        [space.id for space in wiring_order(session.board)],
        {alias: space.id for space in session.board.spaces for alias in space.also},
        [pawn.id for pawn in session.game.pawns(session.play)],
    )
