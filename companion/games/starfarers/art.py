"""The board's picture, drawn from its plan. Number tokens and pieces are laid on top by the screens."""

from collections.abc import Iterator
from math import atan2, cos, dist, pi, sin
from random import Random

from companion.engine.board import Board, Photo, Shape, Space, Words, circle, line, polygon
from companion.engine.plan import Spot
from companion.games.starfarers.board import INTERSECTIONS, StarMap
from companion.games.starfarers.box import HOME_STACKS, RACES

Art = Iterator[Shape | Words]
Outline = tuple[tuple[float, float], ...]

NIGHT, LANE, PALE, SUN = "#070b18", "#34456e", "#dfe8fa", "#ffd98a"
# Each resource's lit side and its shadow.
PLANET_COLOURS = {
    "ore": ("#e0705a", "#9c4031"),
    "fuel": ("#f2ae45", "#b0731c"),
    "carbon": ("#6db4f0", "#3a73ad"),
    "food": ("#6fd08a", "#368c52"),
    "goods": ("#c492f2", "#8455b3"),
}
# Outlines on a square from -10 to 10: peaks, a bolt, a gem, a leaf and stacked crates.
EMBLEMS: dict[str, Outline] = {
    "ore": ((-10, 8), (-3, -8), (1, 1), (5, -4), (10, 8)),
    "fuel": ((4, -10), (-7, 2), (-1, 2), (-4, 10), (7, -2), (1, -2)),
    "carbon": ((-5, -8), (5, -8), (10, -2), (0, 10), (-10, -2)),
    "food": ((-10, 10), (-7, 4), (-7, -3), (0, -8), (9, -9), (8, 0), (3, 7), (-4, 7)),
    "goods": ((-9, 0), (-4, 0), (-4, -8), (4, -8), (4, 0), (9, 0), (9, 8), (-9, 8)),
}
RACE_COLOURS = dict(zip(RACES, ("#6fd08a", "#6db4f0", "#f2ae45", "#f08fb4", "#c492f2"), strict=True))
_DOTS = {"red": "#ff5a52", "blue": "#56c2ff", "yellow": "#ffd84a", "tinted": "#9fe8e0"}


def board(name: str, star_map: StarMap) -> Board:
    sheet = star_map.sheet
    art = (
        *_sky(star_map),
        *_hexes(star_map),
        *_lanes(star_map),
        *_systems(star_map),
        *_bases(star_map),
        *_berths(star_map),
    )
    photos = (Photo(sheet.photo, sheet.width, sheet.height),) if sheet.photo else ()
    return Board(name, sheet.width, sheet.height, tuple(_spaces(star_map)), art, photos)


def _spaces(star_map: StarMap) -> Iterator[Space]:
    """The same for any number of players, so that one wiring serves every game."""
    adjacency, unit = star_map.adjacency, star_map.adjacency.lane
    names = {planet.id: planet.name for planet in star_map.planets}
    for spot in adjacency.all("planet", *INTERSECTIONS):
        if spot.kind == "planet":
            yield Space(spot.id, spot.x, spot.y, unit * 0.66, names.get(spot.id, "Empty space"), stand=False)
        elif spot.kind != "sun" or adjacency.is_extra(spot):
            label, minor = star_map.labels.get(spot.id, "Sun"), spot.kind in ("space", "sun")
            radius = unit * (0.3 if spot.id in star_map.sites or spot.id in star_map.posts else 0.22)
            yield Space(spot.id, spot.x, spot.y, radius, label, minor=minor, stand=spot.id in star_map.lanes)


def _sky(star_map: StarMap) -> Art:
    width, height = star_map.sheet.width, star_map.sheet.height
    yield Shape(polygon((0, 0), (width, 0), (width, height), (0, height)), fill=NIGHT)
    stars = Random(1999)
    for colour, x, y in (("#3b2a86", 0.3, 0.42), ("#0f5a78", 0.68, 0.5)):
        for size in (0.4, 0.33, 0.26, 0.18):
            yield Shape(
                circle(width * x, height * y, min(width / 2, height) * size), fill=colour, opacity=0.06
            )
    for size, count, opacity in ((0.35, 110, 0.45), (0.6, 30, 0.6)):
        field = (
            circle(stars.uniform(2, width - 2), stars.uniform(2, height - 2), size) for _ in range(count)
        )
        yield Shape("".join(field), fill=PALE, opacity=opacity)


def _hex(star_map: StarMap, centre: Spot) -> str:
    corners = star_map.adjacency.beside(centre, *INTERSECTIONS)
    corners.sort(key=lambda corner: atan2(corner.y - centre.y, corner.x - centre.x))
    return polygon(*((corner.x, corner.y) for corner in corners or [centre]))


def _hexes(star_map: StarMap) -> Art:
    for planet in star_map.planets:
        fill = "#1b2a52" if planet.stack in HOME_STACKS else "#131b38"
        yield Shape(_hex(star_map, star_map.adjacency.spots[planet.id]), fill=fill)
    for base in star_map.bases:
        yield Shape(_hex(star_map, base), fill=RACE_COLOURS[base.traits["race"]], opacity=0.2)


def _lanes(star_map: StarMap) -> Art:
    spots, unit = star_map.adjacency.spots, star_map.adjacency.lane
    pairs = [(spots[a], spots[b]) for a, others in star_map.lanes.items() for b in others if a < b]
    yield Shape("".join(line((a.x, a.y), (b.x, b.y)) for a, b in pairs), stroke=LANE, width=unit * 0.04)
    yield Shape("".join(circle(spots[s].x, spots[s].y, unit * 0.075) for s in star_map.lanes), fill="#7186b8")
    # Screens and the log call a plain intersection by its id.
    for name, others in star_map.lanes.items():
        if len(name) <= 4 and name not in star_map.sites and name not in star_map.posts:
            spot = spots[name]
            lane_below = any(spots[other].y > spot.y + unit * 0.8 for other in others)
            yield Words(
                name.upper(), spot.x, spot.y + unit * (-0.21 if lane_below else 0.21), unit * 0.13, "#6679a8"
            )


def _star(x: float, y: float, points: int, outer: float, inner: float) -> str:
    angles = [(n * pi / points, inner if n % 2 else outer) for n in range(2 * points)]
    return polygon(*((x + reach * sin(angle), y - reach * cos(angle)) for angle, reach in angles))


def _systems(star_map: StarMap) -> Art:
    unit = star_map.adjacency.lane
    for planet in star_map.planets:
        spot, (lit, shadow) = star_map.adjacency.spots[planet.id], PLANET_COLOURS[planet.resource]
        x, y = spot.x, spot.y
        yield Shape(circle(x, y, unit * 0.7), fill=shadow)
        yield Shape(circle(x - unit * 0.04, y - unit * 0.04, unit * 0.64), fill=lit)
        yield Shape(
            polygon(*((x + a * unit / 60, y + (b / 60 - 0.46) * unit) for a, b in EMBLEMS[planet.resource])),
            fill=NIGHT,
        )
        rim = _DOTS.get(planet.stack, PALE)
        yield Shape(circle(x, y + unit * 0.2, unit * 0.42), fill=NIGHT, stroke=rim, width=unit * 0.04)
        yield Words(planet.resource.upper(), x, y + unit * 0.13, unit * 0.17, lit)
        yield Words(planet.stack, x, y + unit * 0.36, unit * 0.15, PALE)
    for sun in star_map.suns:
        yield Shape(circle(sun.x, sun.y, unit * 0.36), fill=SUN, opacity=0.18)
        yield Shape(_star(sun.x, sun.y, 10, unit * 0.3, unit * 0.18), fill=SUN)
        yield from _system_name(star_map, sun)


def _system_name(star_map: StarMap, sun: Spot) -> Art:
    """In the empty hex beyond one of its sites, as far from other systems as there is room."""
    unit, sheet = star_map.adjacency.lane, star_map.sheet
    places = [(2 * site.x - sun.x, 2 * site.y - sun.y) for site in star_map.adjacency.beside(sun, "site")]
    inside = [(x, y) for x, y in places if unit < x < sheet.width - unit and unit < y < sheet.height - unit]
    others = [(other.x, other.y) for other in star_map.suns if other is not sun]
    if inside and sun.traits.get("name"):
        x, y = max(inside, key=lambda place: round(min(dist(place, other) for other in others) / unit * 2))
        yield Words(sun.traits["name"].upper(), x, y, unit * 0.3, "#9fb2dd")


def _bases(star_map: StarMap) -> Art:
    unit = star_map.adjacency.lane
    for base in star_map.bases:
        race = base.traits["race"]
        colour, points = RACE_COLOURS[race], 3 + list(RACES).index(race)
        yield Shape(_star(base.x, base.y - unit * 0.2, points, unit * 0.36, unit * 0.15), fill=colour)
        yield Shape(circle(base.x, base.y - unit * 0.2, unit * 0.26), stroke=colour, width=unit * 0.03)
        yield Words(RACES[race], base.x, base.y + unit * 0.28, unit * 0.23, PALE)


def _berths(star_map: StarMap) -> Art:
    spots, unit = star_map.adjacency.spots, star_map.adjacency.lane
    sites = "".join(circle(spots[site].x, spots[site].y, unit * 0.2) for site in star_map.sites)
    yield Shape(sites, fill=NIGHT, stroke=PALE, width=unit * 0.05)
    for name, post in star_map.posts.items():
        x, y = spots[name].x, spots[name].y
        yield Shape(
            _star(x, y, 2, unit * 0.3, unit * 0.3),
            fill=NIGHT,
            stroke=RACE_COLOURS[post.race],
            width=unit * 0.05,
        )
        yield Words(str(post.number), x, y, unit * 0.3, PALE)
