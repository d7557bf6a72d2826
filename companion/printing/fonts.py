"""Fonts for letters that PDF's own Helvetica lacks. Fontconfig finds and ranks them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.sax.saxutils import escape

import fontconfig
import fontpkg

SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
)
# A fontconfig pattern: regular sans-serif outlines, in a TrueType or OpenType file.
PREFERRED = (
    "DejaVu Sans,Noto Sans,Arial Unicode MS,Noto Sans CJK JP:regular:roman:color=False:fontwrapper=SFNT"
)
# Our own, because a machine with no desktop may have fonts but no /etc/fonts.
# macOS's LastResort claims every letter, and draws a placeholder for each.
CONFIG = """<fontconfig>
<cachedir>{cache}</cachedir>
<selectfont><rejectfont><glob>*LastResort*</glob></rejectfont></selectfont>
</fontconfig>"""


@dataclass(frozen=True, slots=True)
class FontFile:
    path: Path
    index: int
    """Which font, in a file that holds several."""


def font_folders() -> list[Path]:
    """The system's folders, and that of the font we depend on. $COMPANION_FONTS replaces them all."""
    if (chosen := os.environ.get("COMPANION_FONTS")) is not None:
        return [Path(folder) for folder in chosen.split(os.pathsep) if folder]
    return [
        *(Path(os.path.expanduser(folder)) for folder in SYSTEM_FOLDERS),
        fontpkg.path("Noto Sans").parent,
    ]


class FontFinder:
    """Says which fonts in some folders have a letter. It reads them only when it is first asked."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = folders

    def fonts_with(self, letter: str) -> Iterator[FontFile]:
        """The best comes first."""
        for font in self._ranked:
            if letter in font["charset"] and font["outline"] and not font["color"]:
                # The upper bits name an instance of a variable font.
                yield FontFile(Path(font["file"]), font["index"] & 0xFFFF)

    @cached_property
    def _ranked(self) -> list[dict[str, Any]]:
        config = fontconfig.Config.create()
        with TemporaryDirectory() as cache:
            config_file = Path(cache, "fonts.conf")
            config_file.write_text(CONFIG.format(cache=escape(cache)), encoding="utf-8")
            config.parse_and_load(str(config_file))
            for folder in self._folders:
                config.app_font_add_dir(str(folder))
        fields = ("file", "index", "charset", "outline", "color")
        return fontconfig.sort(PREFERRED, select=fields, trim=False, config=config)
