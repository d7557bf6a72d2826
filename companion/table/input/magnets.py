"""Working out which pawn a magnet is. A magnet sensor cannot count, so on a shared space it tells little."""

from msgspec import Struct
from msgspec.structs import replace

from companion.table.input.expected import ExpectedBoard
from companion.table.input.pawn_tracker import PawnTracker, Sighting


class Stray(Struct, frozen=True):
    """Something on a space, not yet named."""

    space: str
    sensor: str
    fresh: bool


class Magnets:
    """Matches the magnets that appear and vanish to the pawns that could have moved."""

    def __init__(self, sightings: PawnTracker) -> None:
        self._sightings = sightings
        self.strays: dict[str, Stray] = {}

    def forget(self, prefix: str) -> None:
        self.strays = {space: s for space, s in self.strays.items() if not s.sensor.startswith(prefix)}

    def suspects(
        self, expected: ExpectedBoard, stray: Stray, in_hand: str | None = None
    ) -> tuple[list[str], bool]:
        """The pawns that it may be, and whether that is certain. Several that belong there are all there."""
        lifted = self._sightings.lifted()
        unseen = [pawn for pawn in expected.pawns if self._could_move_unseen(pawn)]
        if in_hand and stray.fresh and in_hand in lifted + unseen:
            return [in_hand], True
        pool = lifted if lifted and stray.fresh else lifted + unseen
        at_home = [pawn for pawn in pool if expected.belongs(pawn) == stray.space]
        movers = [pawn for pawn in pool if stray.fresh and expected.is_on_the_way(pawn, stray.space)]
        # A bot's pawn is seldom on the board, so a mover counting across its space is the likelier.
        if at_home and not (movers and expected.bots_pawns.issuperset(at_home)):
            return at_home, True
        likely = movers or [pawn for pawn in pool if pawn in lifted or self._is_a_persons(expected, pawn)]
        # While a hub is still restating its sensors, a pawn that is unaccounted for may yet turn up.
        return likely, len(likely) == 1 and (stray.fresh or likely[0] in lifted or len(self.strays) == 1)

    def follow(self, expected: ExpectedBoard, now: float) -> None:
        """Joining another pawn makes no signal, so one that the rules send there is taken to have arrived."""
        self.strays = {space: replace(stray, fresh=False) for space, stray in self.strays.items()}
        seen = self._sightings.seen
        if not any(sighting.by_magnet for sighting in seen.values()):
            return
        for pawn in expected.pawns:
            belongs = expected.belongs(pawn)
            company = (
                [seen[other] for other in self._sightings.on(belongs) if other != pawn] if belongs else []
            )
            unheard = pawn in self._sightings.lifted() or self._could_move_unseen(pawn)
            if company and company[0].by_magnet and unheard and pawn not in expected.bots_pawns:
                seen[pawn] = Sighting(belongs, company[0].sensor, now, by_magnet=True)

    def _could_move_unseen(self, pawn: str) -> bool:
        sighting = self._sightings.seen.get(pawn)
        if sighting is None:
            return True
        return (
            sighting.by_magnet and sighting.space is not None and len(self._sightings.on(sighting.space)) > 1
        )

    @staticmethod
    def _is_a_persons(expected: ExpectedBoard, pawn: str) -> bool:
        return pawn not in expected.bots_pawns and expected.belongs(pawn) is not None
