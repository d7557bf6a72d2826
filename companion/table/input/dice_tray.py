"""Gathering electronic dice, which land one at a time, into a whole roll."""

from itertools import permutations

from companion.devices.events import Rolled
from companion.engine.answers import Illegal, checked_faces
from companion.engine.prompts import Face, Roll


class DiceTray:
    def __init__(self, single_die: bool) -> None:
        self._single_die = single_die
        self._landed: dict[str, Face] = {}

    @property
    def faces(self) -> list[Face]:
        return list(self._landed.values())

    def clear(self) -> None:
        self._landed.clear()

    def pick_up(self, die: str) -> None:
        self._landed.pop(die, None)

    def land(self, roll: Roll, thrown: Rolled) -> list[Face] | None:
        """The roll's faces, once all are in."""
        known = {str(face).lower(): face for die in roll.dice for face in die.faces}
        self.pick_up(thrown.die)
        if len(thrown.faces) not in (1, len(roll.dice)) or any(f.lower() not in known for f in thrown.faces):
            raise Illegal(
                f"That throw does not fit this roll, which needs {len(roll.dice)} of: {', '.join(known)}."
            )
        faces = [known[face.lower()] for face in thrown.faces]
        if len(faces) < len(roll.dice):
            # A name with a blank in it cannot be a real die's, so no later throw replaces it.
            self._landed[f"throw {len(self._landed)}" if self._single_die else thrown.die] = faces[0]
            if len(self._landed) < len(roll.dice):
                return None
            faces = self.faces
        self.clear()
        return checked_faces(roll, _in_order(roll, faces))


def _in_order(roll: Roll, faces: list[Face]) -> list[Face]:
    """Unlike dice may land in any order, so each face goes to a die that has it."""
    for order in permutations(faces):
        if all(face in die.faces for die, face in zip(roll.dice, order, strict=True)):
            return list(order)
    return faces
