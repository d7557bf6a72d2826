"""HTML, as Anki and Moodle keep their text, as plain text and the names of its pictures and sounds."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

from companion.content.decks.importers.mapping import Doubt, Interpretation

LOOKS_LIKE_HTML = re.compile(r"</(?:b|i|u|p|div|span|em|strong|su[bp])>|<br ?/?>|<img |&nbsp;|&quot;|&#0?39;")
_ANKI_SOUND = re.compile(r"\[sound:([^\]]{1,200})\]")
_BREAKS = frozenset(("br", "p", "div", "li", "tr", "td"))
_SCRIPTS = {
    "sup": str.maketrans("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"),
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.files: list[str] = []
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._inside = tag
        self.parts.append(" " * (tag in _BREAKS))
        if source := dict(attrs).get("src"):
            self.files.append(unquote(source).removeprefix("@@PLUGINFILE@@/"))

    def handle_endtag(self, tag: str) -> None:
        self._inside = ""
        self.parts.append(" " * (tag in _BREAKS))

    def handle_data(self, data: str) -> None:
        if self._inside not in ("style", "script"):
            self.parts.append(data.translate(_SCRIPTS.get(self._inside, {})))


def from_html(html: str) -> tuple[str, list[str]]:
    parser = _TextParser()
    # "<![" starts a declaration, and html.parser asserts on one that is malformed.
    parser.feed(_ANKI_SOUND.sub(" ", html).replace("<![", "&lt;!["))
    parser.close()
    return " ".join("".join(parser.parts).split()), parser.files + _ANKI_SOUND.findall(html)


def markup_doubt(where: str) -> Doubt:
    ways = [
        Interpretation("Show it as it is", {"markup": "plain"}),
        Interpretation("Remove it", {"markup": "html"}),
    ]
    return Doubt("Some text holds HTML. What should happen to it?", ways, where=where)
