"""What is saved of a visitors' game beside the game itself, and the rule for whose result counts."""

from msgspec import Struct, field

from companion.features.convention.records import Record
from companion.features.convention.results import GameOutcome


class Occupant(Struct):
    """A person who has, or had, a seat in this game."""

    name: str
    person: int | None
    seat: int | None = None
    since: int = 0
    """How many moves the seat had made when they first sat down."""
    moves: int = 0
    """How many they have made themselves."""
    away: bool = False
    """A bot is standing in for them."""
    kept_until: float = 0.0
    """While they are away, nobody else is offered the seat until the game is this many seconds old."""


class Progress(Record, kw_only=True):
    session: int = field(default=0, name="sitting")
    seconds: float = 0.0
    minutes: int | None = None
    patience: int | None = None
    """With `minutes`, as the settings had it when the game began. None until the first tick."""
    occupants: dict[int, Occupant] = field(default_factory=dict, name="sitters")
    left: list[Occupant] = []
    moves: dict[int, int] = {}
    """By seat, whoever made them."""
    day: int | None = None
    """The day whose results hold this game, once any does."""
    win_recorded: bool = False

    def who_left(self, seat: int, name: str) -> Occupant | None:
        return next((each for each in self.left if (each.seat, each.name) == (seat, name)), None)

    def outcome(self, occupant: Occupant, seat: int, winner: int) -> GameOutcome:
        """A result counts for somebody who made at least half of the seat's moves themselves."""
        moves = self.moves.get(seat, 0)
        if occupant.moves * 2 >= moves:
            return "won" if seat == winner else "finished"
        return "joined late" if occupant.since * 2 > moves else "bot played"
