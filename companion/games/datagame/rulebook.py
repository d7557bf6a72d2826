"""The shape of `game.toml`: the dice, the movement, the kinds of space and the goal."""

from typing import Literal

from pydantic import Field

from companion.games.datagame.effects import Effects
from companion.games.datagame.fields import (
    MAX_COUNT,
    Colour,
    Count,
    DieFace,
    Holding,
    Label,
    Name,
    Sentence,
    Title,
)
from companion.schemas import Schema

MAX_PLAYERS = 8
MAX_ROUNDS = 500
"""Every game ends after this many rounds, whatever its files say."""
PLAIN = "plain"
"""The kind of space that every game has."""
ONE_WAY, TWO_WAY, JUMP = "", "two-way", "jump"
"""The kinds of link that every game has."""


class Players(Schema):
    min: int = Field(default=1, ge=1, le=MAX_PLAYERS)
    max: int = Field(default=MAX_PLAYERS, ge=1, le=MAX_PLAYERS)
    first: Literal["seat", "roll"] = "seat"
    piece: Title = "pawn"
    pawns: int = Field(default=1, ge=1, le=4)
    """For each player. More than one needs free play."""


class DieSpec(Schema):
    name: Title = "die"
    faces: list[DieFace] = Field(default=[1, 2, 3, 4, 5, 6], min_length=1, max_length=100)


class Movement(Schema):
    start: Title
    off_board: bool = False
    """Pawns begin beside the board, and `start` is their first step."""
    finish: Literal["exact", "bounce", "pass"] = "pass"
    occupied: Literal["share", "skip", "swap", "send-back"] = "share"


class Throw(Schema):
    """A throw of the dice that has effects, such as a six or a double."""

    faces: list[DieFace] = Field(default=[], max_length=4)
    """All of these show, in any order."""
    double: bool = False
    from_start: bool = False
    moves: bool = True
    """The pawn makes its usual move before the effects."""
    effects: Effects = []


class Counter(Schema):
    """Something that each player has a number of. With a `max` of 1 it is a token."""

    name: Title
    one: Label = ""
    """What a single one is called, if that is not `name`."""
    start: Count = 0
    max: int = Field(default=MAX_COUNT, ge=1, le=MAX_COUNT)
    secret: bool = False
    points: int = Field(default=1, ge=-100, le=100)
    colour: Colour = "yellow"
    icon: Label = ""

    def counted(self, count: int) -> str:
        if count == 1 == self.max:
            return f"the {self.one or self.name}"
        return f"{count} {self.one if count == 1 and self.one else self.name}"


class Kind(Schema):
    """A kind of space. `board.toml` gives each space one."""

    label: Label = ""
    text: Sentence = ""
    """Told when a pawn lands here."""
    colour: Colour = ""
    icon: Label = ""
    size: float = Field(default=1, ge=0.3, le=4)
    safe: bool = False
    """Pawns always share it."""
    land: Effects = []
    passing: Effects = []


class JumpKind(Schema):
    """A kind of link that carries a pawn which lands on its first space to its second."""

    label: Title = "Jump"
    text: Sentence = ""
    look: Literal["arrow", "ladder", "serpent", "none"] = "arrow"
    colours: list[Colour] = Field(default=[], max_length=12)


class Goal(Schema):
    type: Literal["reach", "hold", "question", "score"]
    spaces: list[Title] = Field(default=[], max_length=20)
    holds: Holding = {}
    any: int = Field(default=0, ge=0, le=16)
    """This many of `holds` are enough. 0 asks for them all."""
    rounds: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)


class Quick(Schema):
    """What changes in the ten-minute game."""

    turns: int = Field(default=48, ge=1, le=MAX_ROUNDS)
    """Shared out among the players."""
    rolls: int | None = Field(default=None, ge=1, le=20)
    """The most throws for a move that one turn can have."""
    holds: Holding = {}
    any: int = Field(default=0, ge=0, le=16)


class Rulebook(Schema):
    version: Literal[1]
    title: Title
    summary: list[Sentence] = Field(default=[], max_length=10)
    free_play: bool = False
    players: Players = Players()
    dice: list[DieSpec] = Field(default=[DieSpec()], min_length=1, max_length=4)
    movement: Movement
    goal: Goal | None = None
    quick: Quick = Quick()
    question_decks: list[Name] = Field(default=[], max_length=4)
    throws: list[Throw] = Field(default=[], max_length=20)
    counters: dict[Name, Counter] = Field(default={}, max_length=16)
    kinds: dict[Name, Kind] = Field(default={}, max_length=200)
    jumps: dict[Name, JumpKind] = Field(default={}, max_length=12)

    @property
    def all_kinds(self) -> dict[str, Kind]:
        return {PLAIN: Kind()} | self.kinds

    @property
    def all_jumps(self) -> dict[str, JumpKind]:
        return {JUMP: JumpKind()} | self.jumps
