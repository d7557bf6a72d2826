"""What the rules expect on the board just now."""

from msgspec import Struct

from companion.engine.prompts import Move, Prompt, Roll
from companion.engine.views import Pawn
from companion.table.session import Session


class ExpectedBoard(Struct, frozen=True):
    """Where the rules put the pawns, and which rolls and moves they wait for."""

    prompts: dict[str, Prompt] = {}
    """People's open prompts. Devices never answer for a bot."""
    pawns: dict[str, Pawn] = {}
    bots_pawns: frozenset[str] = frozenset()
    turn: int = 0

    @classmethod
    def of(cls, session: Session) -> "ExpectedBoard":
        players = session.players
        pawns = {pawn.id: pawn for pawn in session.game.pawns(session.play)}
        return cls(
            {key: prompt for key, prompt in session.open.items() if not players[prompt.seat].bot},
            pawns,
            frozenset(pawn.id for pawn in pawns.values() if players[pawn.seat].bot),
            session.play.state.turn,
        )

    def belongs(self, pawn: str) -> str | None:
        return self.pawns[pawn].space

    def roll(self) -> tuple[str, Roll] | None:
        return next(((key, p) for key, p in self.prompts.items() if isinstance(p, Roll)), None)

    def moves(self, pawn: str | None = None) -> list[tuple[str, Move]]:
        """Required ones first."""
        moves = [
            (key, p) for key, p in self.prompts.items() if isinstance(p, Move) and pawn in (None, p.pawn)
        ]
        return sorted(moves, key=lambda move: not move[1].required)

    def is_on_the_way(self, pawn: str, space: str) -> bool:
        return any(space == o.id or space in o.route for _, move in self.moves(pawn) for o in move.options)
