"""The roll for who goes first: highest wins, and those tied roll again."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from companion.engine.play import Play
from companion.engine.prompts import Die, Roll

KEY = "first"


class RollOff(Struct, tag="roll-off", tag_field="step"):
    """A step for any game's union of steps, which must use the same `tag_field`."""

    contenders: list[int]
    totals: list[int] = []

    def prompt(self, dice: tuple[Die, ...]) -> Roll:
        return Roll(
            key=KEY,
            seat=self.contenders[len(self.totals)],
            text="Roll to see who goes first.",
            why="The highest roll starts.",
            doing="is rolling for first",
            dice=dice,
        )

    def record(self, play: Play[Any, Any], total: int, faces: Sequence[int] = ()) -> int | None:
        """Returns the seat that starts, once that is settled."""
        seat = self.contenders[len(self.totals)]
        self.totals.append(total)
        play.emit("dice.rolled", seat, cue="roll", purpose="first", faces=list(faces), total=total)
        if len(self.totals) == len(self.contenders):
            best = max(self.totals)
            self.contenders = [s for s, t in zip(self.contenders, self.totals, strict=True) if t == best]
            self.totals = []
            if len(self.contenders) == 1:
                play.emit("rolloff.won", self.contenders[0])
                return self.contenders[0]
            play.emit("rolloff.tied", seats=list(self.contenders))
        play.state.turn = self.contenders[len(self.totals)]
        return None
