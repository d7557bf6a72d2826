"""Drawing a board, shipped or traced, from its track alone."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import atan2, dist, tau
from random import Random

from companion.content.decks.model import CATEGORIES
from companion.engine.board import Board, Photo, Shape, Space, Words, circle, line, polygon
from companion.engine.colours import COLOURS
from companion.games.trivia.board import Stop, Track
from companion.games.trivia.box import SPECIAL_SPACES
from companion.games.trivia.symbols import symbol_path

Art = Iterator[Shape | Words]

NIGHT = "#070b18"
PANEL = "#111a30"
PALE = COLOURS["white"]
SPECIAL_COLOURS = {
    "wormhole": PALE,
    "phasers": COLOURS["orange"],
    "borg": "#aab4c4",
    "command": COLOURS["yellow"],
}
# What each quadrant's share of the key explains.
KEYS = {
    "red": ("tricorder", "lifeforms"),
    "green": ("astrometrics", "temporal"),
    "purple": ("q", "phasers"),
    # The shortest words are nearest the track, clear of the letters beside its spaces.
    "blue": ("borg", "wormhole", "engage"),
}


def draw_board(track: Track, titles: Mapping[str, str]) -> Board:
    sheet, centre = track.sheet, track.command
    gap = min(dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(track.stops, 2))
    radius = min(max(gap * 0.455, 4), 22)
    clearing = min(dist((stop.x, stop.y), (centre.x, centre.y)) for stop in track.stops)
    hub = max(radius, min(clearing * 0.21, radius * 3.2))
    art = [*_sky(track), *_quadrants(track, radius), *_command(centre, hub)]
    for colour, title in titles.items():
        art += _caption(track, colour, title, clearing)
    for stop in track.stops:
        art += _space(track, stop, radius)
    spaces = [Space(stop.id, stop.x, stop.y, radius, stop.label) for stop in track.stops]
    spaces.append(Space(centre.id, centre.x, centre.y, hub, centre.label))
    photos = (Photo(sheet.photo, sheet.width, sheet.height),) if sheet.photo else ()
    return Board(sheet.name, sheet.width, sheet.height, tuple(spaces), tuple(art), photos)


def _sky(track: Track) -> Art:
    width, height, scatter = track.sheet.width, track.sheet.height, Random(1701)
    corners = [(x, y) for x, y in track.sheet.outline] or [(0, 0), (width, 0), (width, height), (0, height)]
    yield Shape(polygon(*corners), fill=NIGHT)
    stars = (
        circle(scatter.uniform(2, width - 2), scatter.uniform(2, height - 2), scatter.uniform(0.25, 0.8))
        for _ in range(110)
    )
    yield Shape("".join(stars), fill=PALE, opacity=0.35)


def _quadrants(track: Track, radius: float) -> Art:
    """A tinted wedge and a rail for each run of spaces in one quadrant."""
    centre, stops = (track.command.x, track.command.y), track.stops
    runs: list[tuple[str, list[tuple[float, float]]]] = []
    for before, stop, after in zip([stops[-1], *stops[:-1]], stops, [*stops[1:], stops[0]], strict=True):
        if not runs or runs[-1][0] != stop.quadrant:
            runs.append((stop.quadrant, [_between(before, stop, 0.5)]))
        runs[-1][1].extend([(stop.x, stop.y), _between(stop, after, 0.5)])
    for colour, points in runs:
        yield Shape(polygon(centre, *points), fill=COLOURS[colour], opacity=0.1)
        yield Shape(line(centre, points[0]), stroke=NIGHT, width=radius * 0.25)
        yield Shape(line(*points), stroke=COLOURS[colour], width=radius * 2.5, opacity=0.2)


def _between(a: Stop, b: Stop, share: float) -> tuple[float, float]:
    return a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share


def _command(centre: Stop, hub: float) -> Art:
    gold, x, y = SPECIAL_COLOURS["command"], centre.x, centre.y
    yield Shape(circle(x, y, hub * 1.14), fill=NIGHT, stroke=gold, width=hub * 0.015, dashed=True)
    yield Shape(circle(x, y, hub), fill=PANEL, stroke=gold, width=hub * 0.05)
    yield Shape(symbol_path("command", x, y - hub * 0.4, hub * 0.36), fill=gold)
    yield Words("STAR FLEET", x, y + hub * 0.17, hub * 0.24, gold)
    yield Words("COMMAND", x, y + hub * 0.47, hub * 0.24, gold)


def _caption(track: Track, colour: str, title: str, clearing: float) -> Art:
    """The quadrant's name and part of the key, between its spaces and the centre."""
    stops, centre = [stop for stop in track.stops if stop.quadrant == colour], track.command
    x = centre.x + (sum(stop.x for stop in stops) / len(stops) - centre.x) * 0.66
    y = centre.y + (sum(stop.y for stop in stops) / len(stops) - centre.y) * 0.66
    unit = clearing / 17
    y -= unit * 0.6
    name = title.upper() if title.isascii() else ""
    name = name if len(name) <= 24 else f"{name[:21]}..."
    yield Words(f"{colour.upper()} QUADRANT", x, y - unit * 2.5, unit * 0.75, PALE)
    if name:
        yield Words(name, x, y - unit * 1.1, min(unit * 1.3, unit * 18.5 / len(name)), COLOURS[colour])
    yield Shape(line((x - unit * 5.6, y), (x + unit * 5.6, y)), stroke=COLOURS[colour], width=unit * 0.12)
    symbols = KEYS[colour]
    for column, symbol in enumerate(symbols):
        middle = x + unit * max(12, 4.8 * len(symbols)) * ((column + 0.5) / len(symbols) - 0.5)
        ink = SPECIAL_COLOURS.get(symbol, PALE)
        yield Shape(symbol_path(symbol, middle, y + unit * 1.4, unit * 0.75), stroke=ink, width=unit * 0.13)
        for row, word in enumerate((CATEGORIES | SPECIAL_SPACES)[symbol].split()):
            yield Words(word, middle, y + unit * (2.9 + row), unit * 0.8, "#c3cce0")


def _space(track: Track, stop: Stop, radius: float) -> Art:
    """Dark inside, so that pawns and lights stand out."""
    x, y, pen = stop.x, stop.y, radius * 0.12
    ink = COLOURS[stop.colour] if stop.colour else SPECIAL_COLOURS[stop.kind]
    if stop.kind == "engage":
        after = next(track.ahead(stop.id))
        heading = atan2(after.y - y, after.x - x) / tau
        yield Shape(_square(x, y, radius * 0.92), fill=NIGHT, stroke=ink, width=pen)
        yield Shape(symbol_path("engage", x, y, radius * 0.7, heading), stroke=ink, width=pen * 1.7)
    elif stop.earns_insignia:
        yield Shape(circle(x, y, radius * 0.97), fill=NIGHT, stroke=ink, width=pen * 0.6)
        yield Shape(circle(x, y, radius * 0.78), fill=ink, opacity=0.3)
        yield Shape(circle(x, y, radius * 0.78), stroke=ink, width=pen * 0.6)
        yield Shape(symbol_path(stop.category, x, y, radius * 0.54), stroke=PALE, width=pen)
    elif stop.kind == "question":
        yield Shape(circle(x, y, radius * 0.86), fill=PANEL, stroke=ink, width=pen * 0.7)
        yield Shape(symbol_path(stop.category, x, y, radius * 0.54), stroke=ink, width=pen)
    else:
        yield Shape(_square(x, y, radius * 0.92), fill=NIGHT, stroke=ink, width=pen * 0.6)
        yield Shape(symbol_path(stop.kind, x, y, radius * 0.7), stroke=ink, width=pen * 0.9)
    if stop.kind == "engage" or (stop.colour and not stop.earns_insignia):
        # A letter tells the colour, where the quadrant's name does not.
        share = radius * 1.75 / max(dist((x, y), (track.command.x, track.command.y)), radius)
        yield Words(stop.colour[0].upper(), *_between(stop, track.command, share), radius * 0.72, ink)


def _square(x: float, y: float, half: float) -> str:
    """With its corners cut."""
    cut = half * 0.55
    corners = [
        (-cut, -half),
        (cut, -half),
        (half, -cut),
        (half, cut),
        (cut, half),
        (-cut, half),
        (-half, cut),
        (-half, -cut),
    ]
    return polygon(*((x + a, y + b) for a, b in corners))
