"""The board as the rules see it: lanes, systems and bases, worked out from kinds, links and positions."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import dist
from statistics import median

from msgspec import Struct

from companion.engine.plan import Legend, Sheet, SpaceKind, Spot, Trait
from companion.engine.prompts import Option
from companion.games.starfarers.box import FAR_STACKS, HOME_STACKS, RACES, RESOURCES

INTERSECTIONS = ("space", "site", "sun", "post")
# A hex's corners are one lane from its centre and the next nearest are two, so a traced board may wobble.
TOUCHING = 1.4
FAR = 999
_NO_PLANETS = frozenset[int]()


def _starts(players: int) -> dict[str, str]:
    return {
        f"{number}{suffix}": f"Player {number}'s {piece}"
        for number in range(1, players + 1)
        for suffix, piece in (("", "colony"), (" port", "spaceport"))
    }


_STACKS = {
    **{stack: f"Home: {stack}" for stack in HOME_STACKS},
    **{stack: f"Far: {stack} dot" for stack in FAR_STACKS},
    "tinted": "Far: tinted, for 5-6 players",
}

LEGEND = Legend(
    spaces=(
        SpaceKind("space", "Intersection", "white"),
        SpaceKind(
            "site",
            "Colony site",
            "green",
            (
                Trait("four", "Beginners' set-up for 3-4", _starts(4), required=False),
                Trait("six", "Beginners' set-up for 5-6", _starts(6), required=False),
            ),
        ),
        SpaceKind("sun", "Sun", "yellow", (Trait("name", "Name of the system", {}, required=False),)),
        SpaceKind(
            "planet",
            "Planet",
            "blue",
            (
                Trait("resource", "Produces", {resource: resource.title() for resource in RESOURCES}),
                Trait("stack", "Number token", _STACKS),
            ),
        ),
        SpaceKind("base", "Alien base", "purple", (Trait("race", "Race", RACES),)),
        SpaceKind(
            "post", "Trading post site", "orange", (Trait("number", "Number", {n: n for n in "12345"}),)
        ),
        SpaceKind("void", "Empty hex", "white"),
    ),
    links={"": "Flight lane"},
    hex_grid=("space", "void"),
    help="Link every intersection to its neighbours. A system is three planets round a sun, with a colony "
    "site between each two. A base has post sites 1 to 5 on its corners. Planets and bases need no links. "
    "With no beginners' set-up marked on the home sites, games begin with the draft.",
)


class Planet(Struct, frozen=True):
    id: str
    resource: str
    stack: str
    name: str


class Site(Struct, frozen=True):
    planets: tuple[int, ...]
    home: bool
    system: tuple[str, ...]
    """Every site round the same sun, this one included."""


class Post(Struct, frozen=True):
    race: str
    number: int


class Adjacency:
    """Which spots of a sheet touch which."""

    def __init__(self, sheet: Sheet) -> None:
        self.spots = {spot.id: spot for spot in sheet.spaces}
        lanes = [self.distance(self.spots[link.a], self.spots[link.b]) for link in sheet.links]
        self.lane = max(1.0, median(lanes)) if lanes else 25.0
        self._cells: dict[tuple[int, int], list[Spot]] = defaultdict(list)
        for spot in sheet.spaces:
            self._cells[self._cell(spot)].append(spot)

    @staticmethod
    def distance(a: Spot, b: Spot) -> float:
        return dist((a.x, a.y), (b.x, b.y))

    def _cell(self, spot: Spot) -> tuple[int, int]:
        return int(spot.x / self.lane / TOUCHING), int(spot.y / self.lane / TOUCHING)

    def all(self, *kinds: str) -> list[Spot]:
        return [spot for spot in self.spots.values() if spot.kind in kinds]

    def beside(self, spot: Spot, *kinds: str) -> list[Spot]:
        column, row = self._cell(spot)
        near = (s for x in (-1, 0, 1) for y in (-1, 0, 1) for s in self._cells.get((column + x, row + y), ()))
        return [s for s in near if s.kind in kinds and self.distance(s, spot) < self.lane * TOUCHING]

    def is_extra(self, sun_or_base: Spot) -> bool:
        """Whether it is on the board only with five or six players."""
        if sun_or_base.kind == "base":
            return sun_or_base.traits["race"] == "travelers"
        return any(planet.traits["stack"] == "tinted" for planet in self.beside(sun_or_base, "planet"))


class StarMap:
    """With three or four players the extra systems and the Travelers' base are empty space."""

    def __init__(self, sheet: Sheet, *, large: bool) -> None:
        self.sheet = sheet
        self.adjacency = adjacency = Adjacency(sheet)
        self.suns = [sun for sun in adjacency.all("sun") if large or not adjacency.is_extra(sun)]
        self.bases = [base for base in adjacency.all("base") if large or not adjacency.is_extra(base)]
        suns = {sun.id for sun in self.suns}
        self.lanes: dict[str, list[str]] = {
            s.id: [] for s in adjacency.all(*INTERSECTIONS) if s.id not in suns
        }
        for link in sheet.links:
            if link.a in self.lanes and link.b in self.lanes and link.b not in self.lanes[link.a]:
                self.lanes[link.a].append(link.b)
                self.lanes[link.b].append(link.a)
        self.labels = {space: space.upper() for space in self.lanes}
        self.planets: list[Planet] = []
        self.touching: dict[str, frozenset[int]] = dict.fromkeys(self.lanes, frozenset())
        self.corners: dict[int, list[str]] = defaultdict(list)
        """The intersections round each planet."""
        self.sites: dict[str, Site] = {}
        self.system_names: dict[str, str] = {}
        """By site."""
        for number, sun in enumerate(self.suns, 1):
            self._add_system(sun, sun.traits.get("name") or f"System {number}")
        self.posts: dict[str, Post] = {}
        self.posts_of: dict[str, list[str]] = {}
        for base in self.bases:
            self._add_base(base)
        self.posts_by_number = sorted(self.posts, key=lambda post: self.posts[post].number)
        self.berths = frozenset(self.sites.keys() | self.posts.keys())
        """Where something can be founded."""
        self.docks = {site: tuple(s for s in self.lanes[site] if s not in self.berths) for site in self.sites}
        self.open_space = self.lanes.keys() - self.berths.union(*self.docks.values())
        """Where any ship may stop, unless another is there."""
        self.everywhere = tuple(map(self.stop, self.lanes))
        """The stops of a space jump."""
        self.docks_of = lru_cache(maxsize=64)(self._docks_of)
        self.distances = lru_cache(maxsize=400)(self._distances)
        self.ring = lru_cache(maxsize=3000)(self._ring)
        self.within = lru_cache(maxsize=3000)(self._within)
        self.planets_within = lru_cache(maxsize=3000)(self._planets_within)

    def _add_system(self, sun: Spot, name: str) -> None:
        for spot in self.adjacency.beside(sun, "planet"):
            for corner in self.adjacency.beside(spot, *INTERSECTIONS):
                if corner.id in self.touching:
                    self.touching[corner.id] |= {len(self.planets)}
                    self.corners[len(self.planets)].append(corner.id)
            resource = spot.traits["resource"]
            self.planets.append(Planet(spot.id, resource, spot.traits["stack"], f"{name} {resource}"))
        system = tuple(site.id for site in self.adjacency.beside(sun, "site"))
        for site in system:
            planets = tuple(sorted(self.touching[site]))
            home = any(self.planets[planet].stack in HOME_STACKS for planet in planets)
            self.sites[site] = Site(planets, home, system)
            self.system_names[site] = name
            self.labels[site] = f"{name} {'/'.join(self.planets[planet].resource for planet in planets)}"

    def _add_base(self, base: Spot) -> None:
        race = base.traits["race"]
        corners = sorted(self.adjacency.beside(base, "post"), key=lambda post: post.traits["number"])
        self.posts_of[race] = [post.id for post in corners]
        for post in corners:
            self.posts[post.id] = Post(race, int(post.traits["number"]))
            self.labels[post.id] = f"{RACES[race]} post {post.traits['number']}"

    def _docks_of(self, ports: tuple[str, ...]) -> frozenset[str]:
        return frozenset(dock for port in ports for dock in self.docks[port])

    def _distances(self, start: str) -> dict[str, int]:
        """Nearest first."""
        found = {start: 0}
        queue = [start]
        for here in queue:
            for there in self.lanes[here]:
                if there not in found:
                    found[there] = found[here] + 1
                    queue.append(there)
        return found

    def _ring(self, start: str, steps: int) -> tuple[Option, ...]:
        """Every intersection exactly so far away, each with a shortest route."""
        if steps == 0:
            return (self.stop(start),)
        away = self.distances(start)
        routes = {
            there: (*inner.route, there)
            for inner in self.ring(start, steps - 1)
            for there in self.lanes[inner.id]
            if away[there] == steps
        }
        return tuple(map(self.stop, routes, routes.values()))

    def _within(self, start: str, speed: int) -> tuple[Option, ...]:
        return self.within(start, speed - 1) + self.ring(start, speed) if speed > 0 else ()

    def _planets_within(self, start: str, speed: int) -> frozenset[int]:
        return self.passed([stop.id for stop in self.within(start, speed)])

    def stop(self, space: str, route: tuple[str, ...] = ()) -> Option:
        return Option(space, self.labels[space], "", route, "new" if space in self.berths else "plain")

    def passed(self, route: Iterable[str]) -> frozenset[int]:
        """The planets that a route touches."""
        return _NO_PLANETS.union(*map(self.touching.__getitem__, route))
