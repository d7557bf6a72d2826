"""Text in any script: choosing its font, measuring it and setting it. Sizes are in millimetres."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from importlib.util import find_spec

from fpdf import FPDF

from companion.printing.fonts import FontFile, FontFinder

BUILT_IN = "helvetica"
ENCODING = "windows-1252"
POINTS_PER_MM = 72 / 25.4
_JOINERS = "\u200c\u200d"


@dataclass(frozen=True, slots=True)
class Font:
    family: str
    style: str = ""


class TextRenderer:
    """Picks a font for each piece of text, and remembers the letters that no font has."""

    def __init__(self, pdf: FPDF, finder: FontFinder) -> None:
        self._pdf = pdf
        self._finder = finder
        self._families: dict[FontFile, str] = {}
        self._unusable: set[FontFile] = set()
        self._family_of_letter: dict[str, str | None] = {}
        self._widths: dict[tuple[Font, str], float] = {}
        self._missing: dict[str, None] = {}
        self._can_shape = find_spec("uharfbuzz") is not None
        self._wanted_shaping = False
        pdf.core_fonts_encoding = ENCODING

    def prepare(self, text: str, bold: bool = False) -> tuple[str, Font]:
        """The text as it can be printed, and its font."""
        spaced = " ".join(unicodedata.normalize("NFC", text).split())
        letters = [each for each in spaced if each in _JOINERS or _is_visible(each)]
        families: Counter[str] = Counter()
        for place, letter in enumerate(letters):
            if letter.encode(ENCODING, "ignore"):
                continue
            if family := self._family_for(letter):
                families[family] += 1
                self._wanted_shaping |= _needs_shaping(letter)
            elif letter in _JOINERS:
                letters[place] = ""
            else:
                self._missing[letter] = None
                letters[place] = (
                    unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
                )
        font = Font(families.most_common(1)[0][0]) if families else Font(BUILT_IN, "B" if bold else "")
        return "".join(letters), font

    def width(self, text: str, font: Font) -> float:
        """At a size of one."""
        if (font, text) not in self._widths:
            self._use(font, 10)
            self._widths[font, text] = self._pdf.get_string_width(text) / 10
        return self._widths[font, text]

    def draw(self, text: str, font: Font, x: float, baseline: float, size: float) -> None:
        self._use(font, size)
        if font.family == BUILT_IN:
            self._pdf.text(x, baseline, text)
        else:
            # Only a cell shapes text and falls back on other fonts. Its baseline is at 0.8 of its height.
            self._pdf.x, self._pdf.y = x, baseline - 0.8 * size
            self._pdf.cell(h=size, text=text)

    def notes(self) -> list[str]:
        notes = []
        if self._missing:
            notes.append(
                f"No font on this machine has {' '.join(list(self._missing)[:8])} ({len(self._missing)} in "
                "all), so they print as ? or as plain letters. Install one that does (on a Pi: sudo apt "
                "install fonts-noto-core fonts-noto-cjk) and print again. Scanned cards show it all."
            )
        if self._wanted_shaping and not self._can_shape:
            notes.append(
                "Right-to-left and joined scripts print unjoined and out of order. "
                "Install the companion's `scripts` extra and print again."
            )
        return notes

    def _use(self, font: Font, size: float) -> None:
        self._pdf.set_font(font.family, font.style, size * POINTS_PER_MM)
        if self._families and self._can_shape:
            self._pdf.set_text_shaping(font.family != BUILT_IN)

    def _family_for(self, letter: str) -> str | None:
        if letter not in self._family_of_letter:
            usable = (self._families[font] for font in self._finder.fonts_with(letter) if self._load(font))
            self._family_of_letter[letter] = next(usable, None)
        return self._family_of_letter[letter]

    def _load(self, font: FontFile) -> bool:
        """Adds the font to the PDF, and says whether it can be used."""
        if font not in self._families and font not in self._unusable:
            family = f"system{len(self._families)}"
            try:
                self._pdf.add_font(family, fname=font.path, collection_font_number=font.index)
            except Exception:
                # A damaged or unsupported font fails in many ways, and the next one may have the letter.
                self._unusable.add(font)
                return False
            self._families[font] = family
            # A font for one script often has no digits or Latin letters.
            self._family_for("a")
            self._pdf.set_fallback_fonts(list(self._families.values()), exact_match=False)
        return font in self._families


def _is_visible(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cc", "Cf", "Cs") and not "\ufe00" <= letter <= "\ufe0f"


def _needs_shaping(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL") or "\u0900" <= letter <= "\u0dff"
