"""The shapes that the ending sends to the screens."""

from msgspec import Struct


class AwardView(Struct, frozen=True):
    title: str
    text: str


class MissedQuestion(Struct, frozen=True):
    text: str
    given: str
    answer: str


class Tally(Struct, frozen=True):
    played: int = 0
    won: int = 0


class Ranked(Struct, frozen=True):
    """One player's part of a recap."""

    seat: int
    name: str
    points: int
    place: int
    """From 1. Players whom no tie-break parts have the same."""
    score: str
    colour: str
    bot: bool
    award: AwardView
    asked: int
    right: int
    missed: list[MissedQuestion]
    record: Tally | None = None
    """Over every game that this name has finished at this table."""


class ScorePoint(Struct, frozen=True):
    turn: int
    points: tuple[int, ...]


class TurningPoint(Struct, frozen=True):
    turn: int
    round: int
    seat: int
    title: str
    text: str


class Recap(Struct, frozen=True):
    id: int
    game: str
    title: str
    started: float
    winner: int
    headline: str
    turns: int
    rounds: int
    ranking: list[Ranked]
    scores: list[ScorePoint]
    turning_points: list[TurningPoint]
    withheld: bool = False
    """The missed questions are left out for now, as one of them could be the question that is open."""


class RematchView(Struct, frozen=True):
    ready: list[int]
    """The seats that have asked for it."""
    needed: list[int]
    """The seats of all who must."""


class EndingView(Struct, frozen=True):
    edition: int
    """Changes when a recap should be fetched again, though the game has not changed."""
    rematch: RematchView | None
    replay: str | None
    """The id of the light show that is the replay, while it plays."""


class NameRecord(Struct, frozen=True):
    name: str
    played: int
    won: int
    games: dict[str, Tally]
