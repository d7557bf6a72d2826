"""Colours on paper."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache

from companion.engine.colours import COLOURS

NIGHT, INK, GREY, FAINT, WHITE = "#0a1124", "#10182b", "#59647a", "#b9c0cd", "#ffffff"


@lru_cache(maxsize=512)
def to_rgb(colour: str) -> tuple[float, float, float]:
    """Red, green and blue from 0 to 1, for a named colour, "#rgb" or "#rrggbb"."""
    digits = COLOURS.get(colour, colour).removeprefix("#")
    digits = "".join(2 * digit for digit in digits) if len(digits) == 3 else digits
    try:
        red, green, blue = bytes.fromhex(digits[:6])
    except ValueError:
        return 0.5, 0.5, 0.5
    return red / 255, green / 255, blue / 255


def _to_hex(red: float, green: float, blue: float) -> str:
    return "#" + bytes(round(level * 255) for level in (red, green, blue)).hex()


def lighten(colour: str, strength: float) -> str:
    return _to_hex(*(1 - strength * (1 - level) for level in to_rgb(colour)))


def on_white(colour: str) -> str:
    """Art drawn for a night sky, redone for bare paper: the dark goes white, and hues stay what they were."""
    red, green, blue = to_rgb(colour)
    hue, lightness, saturation = rgb_to_hls(red, green, blue)
    if lightness < 0.14:
        return WHITE
    if lightness < 0.3:
        return _to_hex(*hls_to_rgb(hue, 1.14 - lightness, saturation))
    if max(red, green, blue) - min(red, green, blue) < 0.2 or (saturation < 0.5 and lightness > 0.5):
        return _to_hex(*hls_to_rgb(hue, max(0.16, 1 - lightness), saturation * 0.6))
    # Yellows and greens look lighten than their lightness says.
    brightness = 0.3 * red + 0.59 * green + 0.11 * blue
    return _to_hex(*hls_to_rgb(hue, min(0.56, max(0.41, 0.92 - 0.66 * brightness)), saturation * 0.85))
