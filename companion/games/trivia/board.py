"""The track: what a trivia board is made of, and the way round it."""

from collections.abc import Iterator

from msgspec import Struct

from companion.content.decks.model import CATEGORIES
from companion.engine.plan import Legend, Sheet, SpaceKind, Spot, Trait
from companion.games.trivia.box import DECK_COLOURS, SPECIAL_SPACES

_COLOURS = {colour: colour.title() for colour in DECK_COLOURS}
_COLOUR = Trait("colour", "Colour", _COLOURS)
_QUADRANT = Trait(
    "quadrant", "Quadrant, if not that of the Engage! space behind it", _COLOURS, required=False
)

LEGEND = Legend(
    spaces=(
        SpaceKind(
            "question", "Question", "white", (_COLOUR, Trait("category", "Category", CATEGORIES), _QUADRANT)
        ),
        SpaceKind("engage", SPECIAL_SPACES["engage"], "blue", (_COLOUR,)),
        SpaceKind("wormhole", SPECIAL_SPACES["wormhole"], "purple", (_QUADRANT,)),
        SpaceKind("phasers", SPECIAL_SPACES["phasers"], "orange", (_QUADRANT,)),
        SpaceKind("borg", SPECIAL_SPACES["borg"], "green", (_QUADRANT,)),
        SpaceKind("command", SPECIAL_SPACES["command"], "yellow"),
    ),
    links={"": "Next space clockwise"},
    one_way=True,
    help="Link each space to the next one clockwise, making one loop. Star Fleet Command needs no link. "
    "A quadrant runs from its Engage! space to the next, unless you set a space's quadrant.",
)


class Stop(Struct, frozen=True):
    id: str
    x: float
    y: float
    kind: str
    colour: str
    category: str
    quadrant: str

    @property
    def earns_insignia(self) -> bool:
        return self.kind == "question" and self.colour == self.quadrant

    @property
    def label(self) -> str:
        if self.kind == "command":
            return SPECIAL_SPACES["command"]
        if self.kind == "engage":
            return f"{self.colour.title()} Engage!"
        name = SPECIAL_SPACES.get(self.kind) or f"{self.colour.title()} {CATEGORIES[self.category]}"
        return name if self.earns_insignia else f"{name} in the {self.quadrant} quadrant"


class Track:
    """Built from a sheet that has passed `track_faults`."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.stops: list[Stop] = []
        """Clockwise, from an Engage! space."""
        quadrant = ""
        for spot in loop_of(sheet):
            quadrant = spot.traits["colour"] if spot.kind == "engage" else quadrant
            self.stops.append(_stop(spot, quadrant))
        self.command = _stop(next(spot for spot in sheet.spaces if spot.kind == "command"), "")
        self._by_id = {stop.id: stop for stop in (*self.stops, self.command)}
        self._places = {stop.id: place for place, stop in enumerate(self.stops)}

    def __getitem__(self, space: str) -> Stop:
        return self._by_id[space]

    def __contains__(self, space: str) -> bool:
        return space in self._by_id

    def ahead(self, space: str) -> Iterator[Stop]:
        """One lap clockwise, ending where it began."""
        start = self._places[space]
        for steps in range(1, len(self.stops) + 1):
            yield self.stops[(start + steps) % len(self.stops)]

    def home(self, colour: str) -> Stop:
        return next(stop for stop in self.stops if stop.kind == "engage" and stop.colour == colour)


def _stop(spot: Spot, quadrant: str) -> Stop:
    colour, category = spot.traits.get("colour", ""), spot.traits.get("category", "")
    return Stop(spot.id, spot.x, spot.y, spot.kind, colour, category, spot.traits.get("quadrant") or quadrant)


def track_links(sheet: Sheet) -> list[tuple[str, str]]:
    """Lines drawn to the centre are decoration: the wormholes lead there whatever is drawn."""
    centre = {spot.id for spot in sheet.spaces if spot.kind == "command"}
    return list(dict.fromkeys((link.a, link.b) for link in sheet.links if not {link.a, link.b} & centre))


def loop_of(sheet: Sheet) -> list[Spot]:
    spots, following = {spot.id: spot for spot in sheet.spaces}, dict(track_links(sheet))
    loop = [next(spot for spot in sheet.spaces if spot.kind == "engage")]
    while following[loop[-1].id] != loop[0].id:
        loop.append(spots[following[loop[-1].id]])
    return loop
