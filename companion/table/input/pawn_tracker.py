"""Where the sensors say the pawns are, against where the rules say they belong."""

from collections.abc import Callable

from msgspec import Struct

from companion.table.input.expected import ExpectedBoard

# Picking a pawn up to look at it is no mistake.
LIFT_GRACE = 3.0


class Sighting(Struct, frozen=True):
    space: str | None
    """None while it is lifted."""
    sensor: str
    since: float
    during: frozenset[str] = frozenset()
    """The move prompts that were open when it was put down."""
    by_magnet: bool = False


class Misplaced(Struct, frozen=True):
    pawn: str
    belongs: str | None


class PawnTracker:
    """The last that the sensors said of each pawn. One that is not in `seen` is unknown."""

    def __init__(self, senses: Callable[[str], bool]) -> None:
        self._senses = senses
        self.seen: dict[str, Sighting] = {}

    def on(self, space: str) -> list[str]:
        return [pawn for pawn, sighting in self.seen.items() if sighting.space == space]

    def lifted(self) -> list[str]:
        return [pawn for pawn, sighting in self.seen.items() if sighting.space is None]

    def lift(self, pawn: str, space: str, now: float) -> bool:
        sighting = self.seen.get(pawn)
        if sighting is None or sighting.space != space:
            return False
        self.seen[pawn] = Sighting(None, sighting.sensor, now, by_magnet=sighting.by_magnet)
        return True

    def let_go(self, pawn: str, expected: ExpectedBoard) -> None:
        """A pawn on its way off the board, or to a space with no sensor, is not the next magnet to arrive."""
        belongs = expected.belongs(pawn)
        if not expected.moves(pawn) and (belongs is None or not self._senses(belongs)):
            self.seen.pop(pawn, None)

    def forget(self, prefix: str) -> None:
        self.seen = {pawn: s for pawn, s in self.seen.items() if not s.sensor.startswith(prefix)}

    def follow(self, expected: ExpectedBoard) -> None:
        """The rules have moved on: drop what no sensor is ever going to correct."""
        for pawn, sighting in list(self.seen.items()):
            belongs = expected.belongs(pawn) if pawn in expected.pawns else None
            out_of_sight = belongs is None or not self._senses(belongs)
            if sighting.space is None:
                lost = (out_of_sight or pawn in expected.bots_pawns) and not expected.moves(pawn)
            else:
                # A magnet that leaves company makes no signal.
                slips_away = out_of_sight and sighting.by_magnet and len(self.on(sighting.space)) > 1
                lost = sighting.space != belongs and (slips_away or not self._senses(sighting.space))
            if lost or pawn not in expected.pawns:
                del self.seen[pawn]

    def misplaced(self, expected: ExpectedBoard, now: float) -> list[Misplaced]:
        found = []
        for pawn, sighting in self.seen.items():
            belongs, moves = expected.belongs(pawn), expected.moves(pawn)
            if pawn in expected.bots_pawns or sighting.space == belongs:
                continue
            if sighting.space is None:
                if not moves and belongs and self._senses(belongs) and now >= sighting.since + LIFT_GRACE:
                    found.append(Misplaced(pawn, belongs))
            elif not any(key in sighting.during for key, _ in moves):
                found.append(Misplaced(pawn, belongs))
            elif not expected.is_on_the_way(pawn, sighting.space):
                move = moves[0][1]
                only_stop = move.required and len(moves) == len(move.options) == 1
                found.append(Misplaced(pawn, move.options[0].id if only_stop else belongs))
        return found

    def grace_ends(self, now: float) -> float | None:
        ends = [
            s.since + LIFT_GRACE for s in self.seen.values() if s.space is None and s.since + LIFT_GRACE > now
        ]
        return min(ends, default=None)
