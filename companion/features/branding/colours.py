"""Readable colours from any two, by the contrast ratio of WCAG 2."""

from msgspec import Struct

# The lightest ground that the pages put coloured text on: a pressed button.
LIGHTEST_GROUND = "#17405f"
MIN_CONTRAST = 4.5
DEFAULT_BANNER = "#172947"


class BrandPalette(Struct, frozen=True):
    banner: str
    """The ground behind the title and the logo, exactly as it was chosen."""
    on_banner: str
    heading: str
    """This and `button` are light enough to read on the dark pages. Empty keeps the usual colour."""
    button: str


def palette_of(colour: str, accent: str) -> BrandPalette:
    banner = colour or DEFAULT_BANNER
    ink = max("#ffffff", "#000000", key=lambda ink: contrast(ink, banner))
    return BrandPalette(banner, ink, colour and _lightened(colour), accent and _lightened(accent))


def contrast(one: str, other: str) -> float:
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def _lightened(colour: str) -> str:
    """With no more white mixed in than it needs."""
    tints = (
        "#" + bytes(round(level + (255 - level) * white / 50) for level in bytes.fromhex(colour[1:])).hex()
        for white in range(51)
    )
    return next(tint for tint in tints if contrast(tint, LIGHTEST_GROUND) >= MIN_CONTRAST)


def _luminance(colour: str) -> float:
    levels = (level / 255 for level in bytes.fromhex(colour[1:]))
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
