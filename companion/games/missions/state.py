"""Everything that changes in a game, and the steps of a turn."""

from msgspec import Struct

from companion.engine.events import Facts
from companion.engine.play import GameState, Play
from companion.engine.roll_off import RollOff
from companion.games.missions.chart import Chart
from companion.games.missions.kit import Kit


class Step(Struct, tag_field="step"):
    pass


class Briefing(Step, tag="briefing"):
    """Players scan the printed mission cards that they were dealt."""


class AtHelm(Step, tag="at-helm"):
    """The speed is not yet chosen."""


class Warping(Step, tag="warping"):
    dice: tuple[int, int]


class Teleporting(Step, tag="teleporting"):
    pass


class Arriving(Step, tag="arriving"):
    """A ship could have reached its stop on either starpath, and the mover says which."""

    ship: int


class Sending(Step, tag="sending"):
    rivals: list[int]


class Drawing(Step, tag="drawing"):
    """A real star card is being drawn."""


class Claiming(Step, tag="claiming"):
    """The player on move has no marker left for the star."""


class Captain(Struct, omit_defaults=True):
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
    finished: bool = False
    """Home with enough missions. In the quick variant it waits there for the round to end."""


class Star(Struct):
    card: str
    holders: list[int] = []


class State(GameState, kw_only=True):
    arrangement: tuple[int, ...]
    captains: list[Captain]
    deck: list[str]
    """Star cards, top first."""
    explored: dict[str, Star] = {}
    first: int = 0
    latest: tuple[int, str, str] | None = None
    """The last star card drawn: by whom, where, and which."""
    step: Briefing | RollOff | AtHelm | Warping | Teleporting | Arriving | Sending | Drawing | Claiming


Voyage = Play[Kit, State]


def chart_of(play: Voyage) -> Chart:
    return play.kit.chart(play.state.arrangement)


def on_move(play: Voyage) -> Captain:
    return play.state.captains[play.state.turn]


def home_of(play: Voyage, seat: int) -> str:
    return play.kit.pieces.frame.ports[play.state.players[seat].colour]


def is_homeward(play: Voyage, seat: int) -> bool:
    captain = play.state.captains[seat]
    return len(captain.done) >= play.kit.goal and not captain.finished


def held_by(play: Voyage, seat: int) -> list[str]:
    return [space for space, star in play.state.explored.items() if seat in star.holders]


def place(play: Voyage, space: str) -> Facts:
    """An event's facts about a space: its id, and the star card that lies there now, if any."""
    star = play.state.explored.get(space)
    return {"space": space, "card": star.card if star else ""}


def described(play: Voyage, space: str) -> str:
    """Such as "Orion B (Red Giant)"."""
    label, star = chart_of(play).labels[space], play.state.explored.get(space)
    return f"{label} ({play.kit.star_cards[star.card].name})" if star else label
