"""The star map: the frame and each tile drawn from the plan, loose for printing or laid out for play."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, degrees, dist, pi, sin
from random import Random

from companion.engine.board import Board, Photo, Shape, Space, Words, circle, line, polygon
from companion.engine.colours import COLOURS
from companion.engine.plan import Sheet, Spot
from companion.games.missions.board import Galaxy
from companion.games.missions.tiles import (
    PORT_KINDS,
    Frame,
    Matrix,
    Point,
    Tile,
    TileSet,
    at,
    middle,
    moved,
    port_name,
    standing_room,
    starpaths,
)

Art = Iterator[Shape | Words]

NIGHT, PANEL, TRIM, PALE, INK = "#070b18", "#111a30", "#40527f", "#c9d6f2", "#0a0f1f"
STARPATH_COLOURS = {"amber": "#ffab3d", "violet": "#b79bff", "": "#9db0d6"}
SECTOR_TINTS = ("#0d1730", "#151330", "#0a1c2b", "#1a1228", "#0c1d25", "#12162e")
NEBULAE = ("#3b6cff", "#a04dff", "#19b5c9", "#ff4d8d", "#2fd19a", "#6f7dff")
PLANET_COLOURS = {"earth": "#3f8cff", "vulcan": "#e0683c"}
# Sizes are for a tile with sides this long, and scale with the owner's own.
SIDE = 210
RADII = {"step": 5.5, "star": 10.5, "base": 16, "planet": 16}
# Spaces of different tiles this close, as a share of a tile's side, lie over the same fixed light.
SAME_PLACE = 0.025
STILL: Matrix = (1, 0, 0, 1, 0, 0)


def whole_board(tile_set: TileSet, arrangement: Sequence[int], galaxy: Galaxy) -> Board:
    """Spaces come in an order that depends on slot and position alone, and so does the default wiring."""
    frame, places = tile_set.frame, _places(tile_set)
    art, photos, spaces = [*_frame_ground(frame)], _photos(frame.sheet, STILL), []
    for slot, index in enumerate(arrangement):
        tile = tile_set.tiles[index]
        matrix = tile.onto(frame.slots[slot].corners)
        art += _tile_art(tile, matrix)
        photos += _photos(tile.sheet, matrix, polygon(*tile.corners))
        for spot in sorted(standing_room(tile.sheet), key=lambda spot: places[tile.space_id(spot.id)]):
            name = tile.space_id(spot.id)
            alias = f"slot{slot + 1}-{places[name]:02d}"
            radius = RADII[spot.kind] * _scale(frame.slots[slot].corners)
            spaces.append(Space(name, *moved(matrix, at(spot)), radius, galaxy.labels[name], also=(alias,)))
    art += _frame_lines(frame)
    spaces += _frame_spaces(frame, galaxy)
    return Board(tile_set.name, frame.sheet.width, frame.sheet.height, tuple(spaces), tuple(art), photos)


def loose_sheets(tile_set: TileSet, galaxy: Galaxy) -> Iterator[Board]:
    frame, sheet = tile_set.frame, tile_set.frame.sheet
    art = (*_frame_ground(frame), *_empty_slots(frame), *_frame_lines(frame))
    yield Board(
        sheet.name, sheet.width, sheet.height, _frame_spaces(frame, galaxy), art, _photos(sheet, STILL)
    )
    for tile in tile_set.tiles:
        sheet, scale = tile.sheet, _scale(tile.corners)
        spaces = tuple(
            Space(tile.space_id(s.id), s.x, s.y, RADII[s.kind] * scale, galaxy.labels[tile.space_id(s.id)])
            for s in standing_room(sheet)
        )
        photos = _photos(sheet, STILL, polygon(*tile.corners))
        name = f"Tile {tile.number}: {sheet.name}"
        yield Board(name, sheet.width, sheet.height, spaces, tuple(_tile_art(tile, STILL)), photos)


def _places(tile_set: TileSet) -> dict[str, int]:
    """Numbers the positions that any tile uses, in rings from its point and left to right in each."""
    upright = ((0.0, 0.0), (-500.0, 866.0), (500.0, 866.0))
    sites: dict[Point, dict[int, str]] = {}
    for tile in tile_set.tiles:
        for spot in standing_room(tile.sheet):
            point = moved(tile.onto(upright), at(spot))
            shared = (s for s in sites if dist(s, point) < SAME_PLACE * 1000 and tile.number not in sites[s])
            sites.setdefault(next(shared, point), {})[tile.number] = tile.space_id(spot.id)
    ordered = sorted(sites, key=lambda site: (round(dist(site, upright[0]) / 40), site[0]))
    numbers = {name: number for number, site in enumerate(ordered, 1) for name in sites[site].values()}
    # Two spaces of one tile traced on the very same point share a site, and the first loses its number.
    everyone = (tile.space_id(spot.id) for tile in tile_set.tiles for spot in standing_room(tile.sheet))
    return {name: numbers.get(name, 0) for name in everyone}


def _scale(corners: Sequence[Point]) -> float:
    return round(dist(corners[1], corners[2]) / SIDE, 2)


def _photos(sheet: Sheet, matrix: Matrix, clip: str = "") -> tuple[Photo, ...]:
    return (Photo(sheet.photo, sheet.width, sheet.height, matrix, clip),) if sheet.photo else ()


def _frame_spaces(frame: Frame, galaxy: Galaxy) -> tuple[Space, ...]:
    scale = _scale(frame.slots[0].corners)
    return tuple(
        Space(s.id, s.x, s.y, RADII[s.kind] * scale, galaxy.labels[s.id]) for s in standing_room(frame.sheet)
    )


def _within(corners: Sequence[Point], outwards: float, across: float) -> Point:
    """`outwards` is 0 at a tile's point and 1 on its outer edge; `across` runs from left to right."""
    (x, y), (lx, ly), (rx, ry) = corners
    return x + outwards * (lx + across * (rx - lx) - x), y + outwards * (ly + across * (ry - ly) - y)


def _along_edge(corners: Sequence[Point], text: str, place: Point, size: float, colour: str) -> Words:
    turn = degrees(atan2(corners[2][1] - corners[1][1], corners[2][0] - corners[1][0]))
    x, y = _within(corners, *place)
    return Words(
        text, round(x, 2), round(y, 2), size * _scale(corners), colour, round((turn + 90) % 180 - 90, 1)
    )


def _spiked(centre: Point, points: int, outer: float, inner: float) -> str:
    turns = [(n * pi / points, inner if n % 2 else outer) for n in range(2 * points)]
    return polygon(*((centre[0] + reach * sin(turn), centre[1] - reach * cos(turn)) for turn, reach in turns))


def _tile_art(tile: Tile, matrix: Matrix) -> Art:
    corners = [moved(matrix, corner) for corner in tile.corners]
    scale, sky = _scale(corners), Random(tile.number)
    yield Shape(polygon(*corners), SECTOR_TINTS[tile.number - 1])
    for _ in range(2):
        x, y = _within(corners, sky.uniform(0.58, 0.74), sky.uniform(0.4, 0.6))
        for radius in (40, 33, 26, 19, 12):
            yield Shape(circle(x, y, radius * scale), NEBULAE[tile.number - 1], opacity=0.035)
    dust = [(_within(corners, sky.uniform(0.01, 0.96) ** 0.5, sky.uniform(0.03, 0.97))) for _ in range(36)]
    yield Shape(
        "".join(circle(*point, sky.uniform(0.25, 0.75) * scale) for point in dust), PALE, opacity=0.55
    )
    yield Shape(polygon(*corners), stroke=TRIM, width=0.9 * scale)
    yield _along_edge(corners, tile.sheet.name.upper()[:9], (0.955, 0.17), 9.5, PALE)
    yield _along_edge(corners, f"TILE {tile.number}", (0.955, 0.84), 8, "#8497c4")
    yield from _paths(tile.sheet, matrix, scale)


def _paths(sheet: Sheet, matrix: Matrix, scale: float) -> Art:
    points = {spot.id: moved(matrix, at(spot)) for spot in sheet.spaces}
    colours: dict[str, set[str]] = {name: set() for name in points}
    for starpath, colour in STARPATH_COLOURS.items():
        links = [(a, b) for a, b, kind in starpaths(sheet) if kind == starpath]
        for end in (end for link in links for end in link):
            colours[end].add(colour)
        if path := "".join(line(points[a], points[b]) for a, b in links):
            yield Shape(path, stroke=colour, width=5 * scale, opacity=0.14)
            yield Shape(path, stroke=colour, width=1.9 * scale, dashed=starpath == "violet")
    for spot in sheet.spaces:
        point, radius = points[spot.id], RADII.get(spot.kind, 2) * scale
        rim = min(colours[spot.id]) if len(colours[spot.id]) == 1 else "#ffffff"
        if spot.kind == "edge":
            yield Shape(circle(*point, 1.5 * scale), PALE)
        elif spot.kind == "step":
            yield Shape(circle(*point, radius), INK, rim, 1.5 * scale)
        elif spot.kind == "star":
            yield Shape(circle(*point, radius * 1.2), "#fff3c4", opacity=0.12)
            yield Shape(_spiked(point, 8, radius * 1.12, radius * 0.78), "#fff3c4", rim, 0.9 * scale)
            yield Words(spot.traits["letter"], *point, 12.5 * scale, INK)
        elif spot.kind in PORT_KINDS:
            yield from _port(spot, radius)


def _port(spot: Spot, radius: float) -> Art:
    name, (x, y) = port_name(spot), at(spot)
    colour = PLANET_COLOURS.get(name) or COLOURS[name]
    yield Shape(circle(x, y, radius * 1.22), colour, opacity=0.18)
    if spot.kind == "base":
        yield Shape(_spiked((x, y), 3, radius * 1.1, radius * 1.1), INK, colour, radius * 0.12)
        # An upturned hull and two engines.
        yield Shape(circle(x, y - radius * 0.25, radius * 0.38), colour)
        for side in (-0.42, 0, 0.42):
            top, bottom = (0.2, 0.68) if side else (0, 0.45)
            ends = (x + side * radius, y + top * radius), (x + side * radius, y + bottom * radius)
            yield Shape(line(*ends), stroke=colour, width=radius * 0.15)
        yield Shape(
            line((x - 0.42 * radius, y + 0.42 * radius), (x + 0.42 * radius, y + 0.42 * radius)),
            stroke=colour,
            width=radius * 0.1,
        )
        return
    yield Shape(circle(x, y, radius), colour, PALE, radius * 0.05)
    land = "#5fd68b" if name == "earth" else "#9c3d20"
    for across, down, size in (
        (-0.38, -0.42, 0.3),
        (-0.12, -0.55, 0.22),
        (0.35, 0.5, 0.28),
        (0.55, 0.32, 0.2),
    ):
        yield Shape(circle(x + across * radius, y + down * radius, size * radius), land)


def _frame_ground(frame: Frame) -> Art:
    width, height = frame.sheet.width, frame.sheet.height
    centre, scale = frame.slots[0].corners[0], _scale(frame.slots[0].corners)
    yield Shape(polygon((0, 0), (width, 0), (width, height), (0, height)), NIGHT)
    sky = Random(0)
    dust = (
        circle(sky.uniform(2, width - 2), sky.uniform(2, height - 2), sky.uniform(0.3, 0.8))
        for _ in range(150)
    )
    yield Shape("".join(dust), PALE, opacity=0.5)
    rim = [_within(slot.corners, 1.085, 0) for slot in frame.slots]
    yield Shape(polygon(*rim), PANEL, TRIM, 0.6 * scale)
    for number, slot in enumerate(frame.slots, 1):
        colour = COLOURS.get(slot.faces, PALE)
        yield _along_edge(slot.corners, f"{slot.faces.upper()} SECTOR", (1.043, 0.21), 8.5, colour)
        yield _along_edge(slot.corners, f"SLOT {number}", (1.043, 0.8), 7.5, "#8497c4")
    # The key needs a corner clear of the hexagon, which a traced frame may not have.
    if dist(centre, (75 * scale, height - 35 * scale)) > SIDE * scale:
        for row, starpath in enumerate(("amber", "violet")):
            y, colour = height - (29 - 14 * row) * scale, STARPATH_COLOURS[starpath]
            yield Shape(
                line((10 * scale, y), (36 * scale, y)), stroke=colour, width=1.9 * scale, dashed=bool(row)
            )
            yield Words(starpath.upper(), 58 * scale, y, 8.5 * scale, colour)


def _empty_slots(frame: Frame) -> Art:
    for number, slot in enumerate(frame.slots, 1):
        yield Shape(polygon(*slot.corners), NIGHT, TRIM, dashed=True)
        yield Words(f"SLOT {number}", *middle(slot.corners), 14 * _scale(slot.corners), TRIM)


def _frame_lines(frame: Frame) -> Art:
    scale = _scale(frame.slots[0].corners)
    yield from _paths(frame.sheet, STILL, scale)
    for spot in frame.sheet.spaces:
        if spot.kind == "planet":
            yield Words(port_name(spot).upper(), spot.x + 42 * scale, spot.y, 10 * scale, PALE)
        elif spot.kind == "base":
            y = spot.y + (27 if spot.y > frame.slots[0].corners[0][1] else -27) * scale
            x = spot.x + (12 if spot.x > frame.slots[0].corners[0][0] else -12) * scale
            yield Words(f"{port_name(spot).upper()} BASE", x, y, 9 * scale, COLOURS[port_name(spot)])
