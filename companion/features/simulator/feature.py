"""Throwing dice and moving pawns on the simulated table."""

from random import SystemRandom
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.engine.answers import checked_faces
from companion.engine.prompts import D6, Face, Roll
from companion.errors import ConflictError, UserError
from companion.table import Feature, Table

if TYPE_CHECKING:
    from companion.devices.simulated.rig import SimulatedRig

PUT_BACK_SECONDS = 0.3


class SimulatorView(Struct):
    following: bool
    placed: dict[str, str | None]
    """Where each pawn that is moved by hand stands."""


class Simulator(Feature):
    """Until someone takes them over, the pawns are on no sensor, and screens draw them where they belong."""

    name = "simulator"

    def __init__(self, table: Table, rig: "SimulatedRig") -> None:
        self.rig = rig
        self._table = table
        self._following = True
        self._in_the_air: dict[str, tuple[str, float]] = {}
        self._dice = SystemRandom()

    def on_game_switched(self) -> None:
        self.follow()

    def view(self) -> SimulatorView:
        expected, placed = self._table.sensors.expected, self.rig.placed()
        by_hand = (
            {}
            if self._following
            else {p: placed.get(p) for p in expected.pawns if p not in expected.bots_pawns}
        )
        return SimulatorView(self._following, by_hand)

    def throw(self, given: list[Face] | None) -> list[Face]:
        asked, session = self._table.sensors.expected.roll(), self._table.session
        if asked is None and session and not all(player.bot for player in session.players):
            raise ConflictError("Nobody needs to roll just now.")
        # With nobody playing, a throw is how a visitor wakes an idle table.
        roll = asked[1] if asked else Roll(key="idle", seat=0, text="", dice=(D6,))
        if given is not None:
            faces = checked_faces(roll, given)
        elif roll.bag:
            faces = self._dice.sample(roll.dice[0].faces, len(roll.dice))
        else:
            faces = [self._dice.choice(die.faces) for die in roll.dice]
        if roll.bag:
            self.rig.throw("shaker", faces)
        else:
            for number, face in enumerate(faces, 1):
                self.rig.throw(f"die{number}", face)
        return faces

    def lift(self, pawn: str) -> None:
        self._take_over(pawn)
        self.rig.lift(pawn)

    def put(self, pawn: str, space: str) -> None:
        self._take_over(pawn)
        if self.rig.placed().get(pawn) == space:
            # Or the table would take it for a sensor's flicker.
            self.rig.lift(pawn)
            self._in_the_air[pawn] = (space, self._table.clock() + PUT_BACK_SECONDS)
        else:
            self.rig.put(pawn, space)

    def tick(self, now: float) -> float | None:
        for pawn, (space, lands) in list(self._in_the_air.items()):
            if now >= lands:
                del self._in_the_air[pawn]
                self.rig.put(pawn, space)
        return min((lands for _, lands in self._in_the_air.values()), default=None)

    def follow(self) -> None:
        if not self._following:
            self._following = True
            self._in_the_air.clear()
            self.rig.clear()

    def _take_over(self, wanted: str) -> None:
        expected = self._table.sensors.expected
        if wanted not in expected.pawns:
            raise UserError(
                f"That pawn is not in this game. Pick from: {', '.join(expected.pawns) or 'none'}."
            )
        self._in_the_air.pop(wanted, None)
        if self._following:
            self._following = False
            for pawn in expected.pawns.values():
                if pawn.space and pawn.id not in expected.bots_pawns:
                    self.rig.put(pawn.id, pawn.space, fresh=False)
