"""Everything that changes in a game."""

from msgspec import Struct, field

from companion.engine.play import Play
from companion.engine.prompts import Face
from companion.engine.turns import RoundState
from companion.games.starfarers.box import Friendship
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.steps import AnyStep, Cards

BLOCKER = -1
UNNAMED = ""
SOME_NUMBER = "?"


class Ship(Struct):
    """A transporter that carries a colony or a trading post."""

    number: int
    """Its transporter, from 1. The lowest in play is the first ship."""
    item: str
    """"colony_ship" or "trade_ship"."""
    space: str


class Fleet(Struct, omit_defaults=True):
    """One player's cards and pieces."""

    hand: Cards
    parts: dict[str, int]
    fame: int = 1
    colonies: list[str] = []
    """Spaceports included: a spaceport is built round its colony."""
    ports: list[str] = []
    posts: list[str] = []
    ships: list[Ship] = []
    """In order of number."""
    friendships: list[str] = []
    trophies: list[str] = []
    ships_owed: int = 0
    unseen: set[int] = set()
    """The face-down planets that this player has not looked at."""

    @property
    def cards(self) -> int:
        return sum(self.hand.values())


class Offer(Struct, omit_defaults=True):
    """A trade that one player has proposed."""

    seat: int
    give: Cards
    get: Cards
    to: list[int]
    """Those who have not turned it down."""
    words: str


class Flight(Struct, omit_defaults=True):
    """What the mother ship has set going this turn."""

    first: int
    base: int
    spent: list[int] = []
    """Ships that have flown, or are stuck."""
    jumps: list[int] = []
    gift: Cards = {}
    swapped: Cards = {}


class Story(Struct):
    """An encounter, as far as it has unfolded."""

    reader: int
    lines: list[str] = []
    card: str = ""
    """The latest card's id."""


class State(RoundState, kw_only=True, omit_defaults=True):
    """All that changes in a game. It is saved after every action, so a field's name must never change."""

    agenda: list[AnyStep]
    """What is still to happen this turn. The last is happening now."""
    fleets: list[Fleet]
    bank: Cards
    reserve: Cards
    reserve_draws: int = 0
    """With real cards, how many have been drawn from the reserve pile."""
    tokens: list[str]
    """By planet. With real tokens, UNNAMED or SOME_NUMBER until a player says."""
    spare_tokens: list[str]
    face_down: set[int]
    hazards: set[int] = set()
    """Lairs, ice and artifact planets that have been found and not yet won."""
    settled: dict[str, int] = {}
    """The seat, or BLOCKER, on each site and post."""
    allies: dict[str, int] = {}
    """Who holds each race's friendship token."""
    first: int = field(default=0, name="starter")
    """Saved games call it "starter"."""
    dice: list[Face] = []
    balls: list[Face] = []
    used: list[str] = []
    """The once-a-turn effects that the player on move has had."""
    offers: list[Offer] = []
    offered: list[int] = []
    """The seat behind each offer of this turn."""
    flight: Flight | None = None
    discards: list[str] = []
    story: Story | None = None
    mending: str = ""
    """The planet or ship that the host has picked to correct."""

    @property
    def mover(self) -> Fleet:
        return self.fleets[self.turn]

    @property
    def underway(self) -> Flight:
        assert self.flight, "the mother ship has been rolled"
        return self.flight

    def next(self, *steps: AnyStep) -> None:
        """These happen now, in this order, before whatever was under way."""
        self.agenda.extend(reversed(steps))

    def finish(self, *then: AnyStep) -> None:
        self.agenda[-1:] = reversed(then)


StarfarersPlay = Play[Kit, State]


def favours(kit: Kit, fleet: Fleet, effect: str) -> list[Friendship]:
    """A player's friendship cards that have this effect."""
    if not fleet.friendships:
        return []
    return [card for name in fleet.friendships if (card := kit.friendships[name]).effect == effect]


def unused_favour(play: StarfarersPlay, effect: str) -> Friendship | None:
    """A once-a-turn card that the player on move can still use."""
    cards = favours(play.kit, play.state.mover, effect)
    return cards[0] if cards and effect not in play.state.used else None


def pawn_id(play: StarfarersPlay, seat: int, number: int) -> str:
    return f"{play.state.players[seat].colour}-{number}"
