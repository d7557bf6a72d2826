"""Pictures for cards, which have none of their own."""

from math import cos, sin, tau
from random import Random

from companion.engine.board import Shape, circle, line, polygon
from companion.illustrations.catalogue import shapes_of
from companion.illustrations.painter import HEIGHT, WIDTH
from companion.printing.board_art import paint_art
from companion.printing.canvas import Canvas, box, placement
from companion.printing.colours import FAINT, NIGHT, WHITE, lighten, on_white


def sparkle(x: float, y: float, reach: float) -> str:
    points = ((n * tau / 8, reach * (0.28 if n % 2 else 1)) for n in range(8))
    return polygon(*((x + far * cos(angle), y + far * sin(angle)) for angle, far in points))


def draw_illustration(
    canvas: Canvas, name: str, area: tuple[float, float, float, float], tint: str, light: bool
) -> None:
    """It fills the area, and is cropped about its middle, as it is on a screen."""
    x, y, wide, high = area
    scale = max(wide / WIDTH, high / HEIGHT)
    left, top = (WIDTH - wide / scale) / 2, (HEIGHT - high / scale) / 2
    matrix = placement(x - left * scale, y - top * scale, scale=scale)
    with canvas.transformed(matrix, (left, top, wide / scale, high / scale)):
        paint_art(canvas, shapes_of(name), on_white if light else str)
    canvas.shape(box(*area), stroke=on_white(tint) if light else tint, width=0.4)


def draw_sky(
    canvas: Canvas, name: str, area: tuple[float, float, float, float], tint: str, light: bool
) -> None:
    """A constellation made from the name, so that like cards look alike and others differ."""
    x, y, wide, high = area
    sky, ink = Random(name.encode(errors="replace")), on_white(tint) if light else tint
    outline = box(0, 0, wide, high, 2)
    with canvas.transformed(placement(x, y)):
        canvas.shape(outline, lighten(tint, 0.08) if light else NIGHT)
        centre = sky.uniform(0.1, 0.9) * wide, sky.uniform(0.2, 0.8) * high
        for radius in () if light else (26, 20, 14, 9):
            canvas.shape(circle(*centre, radius), tint, opacity=0.06, clip=outline)
        dust = (circle(sky.uniform(0, wide), sky.uniform(0, high), sky.uniform(0.1, 0.25)) for _ in range(30))
        canvas.shape("".join(dust), FAINT, clip=outline)
        count = sky.randint(4, 7)
        stars = [
            (6 + (wide - 12) * (n + sky.uniform(0, 0.9)) / count, sky.uniform(3.5, high - 3.5))
            for n in range(count)
        ]
        canvas.shape(line(*stars), stroke=ink, width=0.25)
        canvas.shape("".join(sparkle(*star, sky.uniform(1.4, 3)) for star in stars), ink if light else WHITE)


def draw_emblem(
    canvas: Canvas,
    corners: tuple[tuple[float, float], ...],
    area: tuple[float, float, float, float],
    tint: str,
    light: bool,
) -> None:
    """A shape as well as a colour, so that cards differ on a black-and-white printer too."""
    x, y, wide, high = area
    scale = min(wide, high) / 26
    canvas.shape(box(x, y, wide, high, 2), lighten(tint, 0.15) if light else tint)
    outline = polygon(*((x + wide / 2 + a * scale, y + high / 2 + b * scale) for a, b in corners))
    canvas.shape(outline, on_white(tint) if light else NIGHT)


def draw_icon(
    canvas: Canvas, icon: tuple[Shape, ...], x: float, y: float, radius: float, tint: str, light: bool
) -> None:
    """On a dark disc with a ring, or on bare paper."""
    ring = on_white(tint) if light else tint
    canvas.shape(circle(x, y, radius), WHITE if light else NIGHT, ring, radius * 0.05)
    with canvas.transformed(placement(x, y, scale=radius / 15)):
        paint_art(canvas, icon, on_white if light else str)


def draw_planet(canvas: Canvas, colour: str, light: bool) -> None:
    """About the origin, 42 mm across."""
    ground = WHITE if light else NIGHT
    canvas.shape(circle(0, 0, 21), stroke=colour, width=0.2, dash=1.0, opacity=0.7)
    canvas.shape(circle(0, 0, 12.5), ground)
    canvas.shape(circle(0, 0, 12.5), colour, opacity=0.15 if light else 0.3)
    canvas.shape(circle(0, 0, 12.5), stroke=colour, width=0.6)
    with canvas.transformed(placement(0, 0, -22)):
        ring = "M-11.8 -4.4A20 5.5 0 1 0 11.8 -4.4"
        canvas.shape(ring, stroke=ground, width=2.2)
        canvas.shape(ring, stroke=colour, width=1.0)
    canvas.shape(sparkle(-14.8, -14.8, 4), colour)
