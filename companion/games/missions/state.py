"""Everything that changes in a game, and the steps of a turn."""

from msgspec import Struct

from companion.engine.events import Facts
from companion.engine.play import Play
from companion.engine.turns import RoundState
from companion.games.missions.board import Galaxy
from companion.games.missions.kit import Kit
from companion.games.missions.steps import AnyStep


class Captain(Struct, omit_defaults=True):
    """One player's ship, missions and gifts."""

    space: str
    starpath: str = ""
    """The colour that the ship must leave by. Empty where either will do."""
    missions: list[str] = []
    """Face down."""
    cargo: list[str] = []
    """The face-down deliveries that have been collected."""
    done: list[str] = []
    """Face up. A mission declared from the real box is an empty string."""
    declares: bool = False
    """The missions are real cards that the table has never seen."""
    visited: list[str] = []
    """Advanced Civilization stars."""
    teleports: int = 0
    boosted: bool = False
    landed: bool = False
    """The ship is where it is by its captain's own move."""
    disabled: bool = False
    """Hostile Aliens sent the ship to its starbase, and it has not left yet."""
    finished: bool = False
    """Home with enough missions. In the quick game it waits there for the round to end."""


class Star(Struct):
    """An explored star: its card, and the seats that have a marker on it."""

    card: str
    holders: list[int] = []


class State(RoundState, kw_only=True):
    """All that changes in a game. It is saved after every action, so a field's name must never change."""

    arrangement: tuple[int, ...]
    captains: list[Captain]
    deck: list[str]
    """Star cards, top first."""
    explored: dict[str, Star] = {}
    latest: tuple[int, str, str] | None = None
    """The last star card drawn: by whom, where, and which."""
    step: AnyStep


MissionsPlay = Play[Kit, State]


def galaxy_of(play: MissionsPlay) -> Galaxy:
    return play.kit.galaxy(play.state.arrangement)


def on_move(play: MissionsPlay) -> Captain:
    return play.state.captains[play.state.turn]


def home_of(play: MissionsPlay, seat: int) -> str:
    return play.kit.tile_set.frame.ports[play.state.players[seat].colour]


def is_homeward(play: MissionsPlay, seat: int) -> bool:
    captain = play.state.captains[seat]
    return len(captain.done) >= play.kit.goal and not captain.finished


def held_by(play: MissionsPlay, seat: int) -> list[str]:
    return [space for space, star in play.state.explored.items() if seat in star.holders]


def place(play: MissionsPlay, space: str) -> Facts:
    """An event's facts about a space: its id, and the star card that lies there now, if any."""
    star = play.state.explored.get(space)
    return {"space": space, "card": star.card if star else ""}


def described(play: MissionsPlay, space: str) -> str:
    """Such as "Orion B (Red Giant)"."""
    label, star = galaxy_of(play).labels[space], play.state.explored.get(space)
    return f"{label} ({play.kit.star_cards[star.card].name})" if star else label
