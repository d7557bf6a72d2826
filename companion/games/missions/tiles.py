"""The cardboard: one frame and six triangular tiles, read from the plan by kinds and positions alone."""

from collections.abc import Iterable, Iterator, Sequence
from math import atan2, dist

from msgspec import Struct

from companion.engine.plan import Legend, Plan, Sheet, SpaceKind, Spot, Trait

Point = tuple[float, float]
Matrix = tuple[float, float, float, float, float, float]
# Where two pieces meet: "outer" or "side", the slot, and which edge mark along that boundary.
Junction = tuple[str, int, int]

SLOTS = 6
LETTERS = "ABCDE"
STARPATHS = ("amber", "violet")
BASES = ("red", "blue", "green", "yellow")
PLANETS = ("earth", "vulcan")
PORT_KINDS = ("base", "planet")
MARK_KINDS = ("edge", "clip")


def _named(values: Iterable[str]) -> dict[str, str]:
    return {value: value.title() for value in values}


LEGEND = Legend(
    spaces=(
        SpaceKind("step", "Space on a starpath", "white"),
        SpaceKind("star", "Star", "yellow", (Trait("letter", "Letter", _named(LETTERS)),)),
        SpaceKind("edge", "Edge mark: a starpath leaves the piece here", "purple"),
        SpaceKind("base", "Starbase", "red", (Trait("colour", "Colour", _named(BASES)),)),
        SpaceKind("planet", "Planet", "blue", (Trait("name", "Planet", _named(PLANETS)),)),
        SpaceKind("clip", "Clip: a corner of the frame's hexagon", "green"),
    ),
    links={
        "amber": "A tile's first starpath colour",
        "violet": "A tile's second starpath colour",
        "lane": "Line on the frame",
    },
    help=(
        "Trace the frame on one sheet, with a clip on each corner of its hexagon, and each of the six tiles "
        "on its own, with its outer edge along the bottom. Wherever a line leaves a piece, end it on an edge "
        "mark. Edge marks are not spaces: they pair off in order along a boundary and cost no step."
    ),
)


class Tile(Struct, frozen=True):
    """Left and right are as seen with its point up."""

    sheet: Sheet
    number: int
    corners: tuple[Point, Point, Point]
    """The point, the left corner and the right corner."""
    left: tuple[str, ...]
    right: tuple[str, ...]
    """Edge marks from the point outwards."""
    outer: tuple[str, ...]
    """Edge marks from left to right."""

    def space_id(self, spot_id: str) -> str:
        return f"{self.sheet.id}-{spot_id}"

    def junctions(self, slot: int) -> dict[str, Junction]:
        sides = (
            ("outer", slot, self.outer),
            ("side", slot, self.left),
            ("side", (slot - 1) % SLOTS, self.right),
        )
        return {mark: (side, place, n) for side, place, marks in sides for n, mark in enumerate(marks)}

    def onto(self, corners: Sequence[Point]) -> Matrix:
        """The SVG matrix that takes its three corners to these."""
        (x, y), (lx, ly), (rx, ry) = self.corners
        (u, v), (lu, lv), (ru, rv) = corners
        area = _turning(*self.corners)
        a = ((lu - u) * (ry - y) - (ru - u) * (ly - y)) / area
        b = ((lv - v) * (ry - y) - (rv - v) * (ly - y)) / area
        c = ((ru - u) * (lx - x) - (lu - u) * (rx - x)) / area
        d = ((rv - v) * (lx - x) - (lv - v) * (rx - x)) / area
        return a, b, c, d, u - a * x - c * y, v - b * x - d * y


class Slot(Struct, frozen=True):
    corners: tuple[Point, Point, Point]
    """Where a tile's point, left corner and right corner go."""
    marks: tuple[str, ...]
    faces: str
    """The nearest planet or starbase: "earth" or "red"."""


class Frame(Struct, frozen=True):
    sheet: Sheet
    slots: tuple[Slot, ...]
    """Clockwise from the one that faces Earth."""
    ports: dict[str, str]
    """Each planet's name and each starbase's colour, to its space."""

    def junctions(self) -> dict[str, Junction]:
        return {
            mark: ("outer", place, n)
            for place, slot in enumerate(self.slots)
            for n, mark in enumerate(slot.marks)
        }

    def slot_facing(self, port: str) -> int:
        spot = next(spot for spot in self.sheet.spaces if spot.id == self.ports[port])
        return min(range(SLOTS), key=lambda slot: dist(at(spot), middle(self.slots[slot].corners[1:])))


class TileSet(Struct, frozen=True):
    """The frame and the six tiles, before they are laid out."""

    name: str
    frame: Frame
    tiles: tuple[Tile, ...]


def at(spot: Spot) -> Point:
    return spot.x, spot.y


def middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def moved(matrix: Matrix, point: Point) -> Point:
    a, b, c, d, e, f = matrix
    return round(a * point[0] + c * point[1] + e, 2), round(b * point[0] + d * point[1] + f, 2)


def of_kind(sheet: Sheet, *kinds: str) -> list[Spot]:
    return [spot for spot in sheet.spaces if spot.kind in kinds]


def standing_room(sheet: Sheet) -> list[Spot]:
    return [spot for spot in sheet.spaces if spot.kind not in MARK_KINDS]


def port_name(spot: Spot) -> str:
    return spot.traits["colour" if spot.kind == "base" else "name"]


def port_label(port: str) -> str:
    return f"{port.title()} starbase" if port in BASES else port.title()


def is_frame(sheet: Sheet) -> bool:
    return bool(of_kind(sheet, "clip", *PORT_KINDS))


def starpaths(sheet: Sheet) -> Iterator[tuple[str, str, str]]:
    """Each link once, with its colour. The frame's lines have none."""
    plain = is_frame(sheet)
    yield from dict.fromkeys(
        (min(link.a, link.b), max(link.a, link.b), "" if plain else link.kind) for link in sheet.links
    )


def gap(point: Point, start: Point, end: Point) -> float:
    """From a point to the line through two others."""
    return abs(_turning(start, end, point)) / max(dist(start, end), 1e-9)


def _turning(origin: Point, first: Point, second: Point) -> float:
    return (first[0] - origin[0]) * (second[1] - origin[1]) - (first[1] - origin[1]) * (second[0] - origin[0])


def _marks_along(sheet: Sheet, sides: Sequence[tuple[Point, Point]]) -> list[tuple[str, ...]]:
    """Each edge mark goes to the nearest side, in order from that side's first end."""
    found: list[list[Spot]] = [[] for _ in sides]
    for spot in of_kind(sheet, "edge"):
        found[min(range(len(sides)), key=lambda side: gap(at(spot), *sides[side]))].append(spot)
    return [
        tuple(spot.id for spot in sorted(spots, key=lambda spot: dist(at(spot), start)))
        for spots, (start, _) in zip(found, sides, strict=True)
    ]


def read_tile(sheet: Sheet, number: int) -> Tile:
    """The outer edge is the most nearly level side, so a tile may be traced point up or point down."""
    drawn = [(x, y) for x, y in sheet.outline]
    points = drawn or [(sheet.width / 2, 0), (0, sheet.height), (sheet.width, sheet.height)]
    tip = min(range(3), key=lambda corner: abs(points[corner - 1][1] - points[corner - 2][1]))
    point, left, right = points[tip], points[tip - 1], points[tip - 2]
    if _turning(point, left, right) > 0:
        left, right = right, left
    on_left, on_right, outer = _marks_along(sheet, [(point, left), (point, right), (left, right)])
    return Tile(sheet, number, (point, left, right), on_left, on_right, outer)


def read_frame(sheet: Sheet) -> Frame:
    clips = [at(spot) for spot in of_kind(sheet, "clip")]
    centre = middle(clips)
    clips.sort(key=lambda clip: atan2(clip[1] - centre[1], clip[0] - centre[0]))
    ports = {port_name(spot): spot for spot in of_kind(sheet, *PORT_KINDS)}
    sides = [(clips[(n + 1) % SLOTS], clips[n]) for n in range(SLOTS)]
    first = min(range(SLOTS), key=lambda n: dist(middle(sides[n]), at(ports["earth"])))
    sides = sides[first:] + sides[:first]
    slots = tuple(
        Slot((centre, *side), marks, min(ports, key=lambda port: dist(at(ports[port]), middle(side))))
        for side, marks in zip(sides, _marks_along(sheet, sides), strict=True)
    )
    return Frame(sheet, slots, {name: spot.id for name, spot in ports.items()})


def read_tile_set(plan: Plan) -> TileSet:
    tiles = [sheet for sheet in plan.sheets if not is_frame(sheet)]
    frame = read_frame(next(filter(is_frame, plan.sheets)))
    return TileSet(plan.name, frame, tuple(read_tile(sheet, n) for n, sheet in enumerate(tiles, 1)))
