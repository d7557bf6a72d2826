"""Paragraphs, set as large as their box allows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.printing.canvas import Canvas
from companion.printing.colours import INK
from companion.printing.text import Font

LEADING = 1.2
MIN_SIZE = 1.7
"""Just under five points."""
_WORD = re.compile(r"[\u2e80-\u9fff][、。？！」]* ?|[^ \u2e80-\u9fff]+ ?")


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    lead: str = ""
    """A few words that run in before it, in bold."""
    bold: bool = False
    colour: str = INK
    lead_colour: str = INK


class TextBox:
    """Paragraphs wrapped to a box. Call `fit` to choose their size, and then `draw`."""

    def __init__(
        self, canvas: Canvas, paragraphs: Sequence[Paragraph], width: float, height: float, gap: float = 0.45
    ) -> None:
        self._canvas, self._paragraphs = canvas, paragraphs
        self._width, self._height, self._gap = width, height, gap
        self._texts = [canvas.text_renderer.prepare(each.text, each.bold) for each in paragraphs]
        self._leads = [canvas.text_renderer.prepare(each.lead, bold=True) for each in paragraphs]
        self._lines: list[list[str]] = []
        self.size = MIN_SIZE
        self.truncated = False

    def fit(self, largest: float, smallest: float = MIN_SIZE) -> "TextBox":
        """If even the smallest size is too large, the longest paragraphs lose their ends."""
        self.size = largest
        while True:
            self._lines = [list(self._wrapped(n)) for n in range(len(self._paragraphs))]
            if self.height <= self._height or self.size <= smallest:
                break
            self.size = max(smallest, self.size * min(0.96, (self._height / self.height) ** 0.4))
        while self.height > self._height and self._lines:
            self.truncated = True
            longest = max(self._lines, key=len)
            if len(longest) == 1:
                self._lines.pop()
            else:
                longest[-2:] = [longest[-2][:-3].rstrip() + "…"]
        return self

    @property
    def height(self) -> float:
        lines = sum(map(len, self._lines))
        return self.size * (lines * LEADING + self._gap * max(0, len(self._lines) - 1))

    def draw(self, x: float, top: float, *, across: float = 0.0, down: float = 0.0) -> None:
        """`across` and `down` are the shares of the spare room that go before it: 0.5 centres it."""
        canvas, size = self._canvas, self.size
        y = top + down * (self._height - self.height) + size * LEADING / 2
        for n, lines in enumerate(self._lines):
            paragraph, font, indent = self._paragraphs[n], self._texts[n][1], self._indent(n)
            for number, text in enumerate(lines):
                used = canvas.text_renderer.width(text, font) * size + (0 if number else indent)
                start = x + across * (self._width - used)
                if not number:
                    canvas.prepared_text(*self._leads[n], start, y, size, paragraph.lead_colour)
                canvas.prepared_text(text, font, start + (0 if number else indent), y, size, paragraph.colour)
                y += size * LEADING
            y += size * self._gap

    def _indent(self, n: int) -> float:
        lead, font = self._leads[n]
        return (self._canvas.text_renderer.width(lead, font) + 0.35) * self.size if lead else 0.0

    def _wrapped(self, n: int) -> Iterator[str]:
        text, font = self._texts[n]
        line, used = "", self._indent(n)
        for word in self._words(text, font):
            if used and used + self._measure(word.rstrip(), font) > self._width:
                yield line.rstrip()
                line, used = "", 0.0
            line, used = line + word, used + self._measure(word, font)
        yield line.rstrip()

    def _words(self, text: str, font: Font) -> Iterator[str]:
        """A word wider than the box comes letter by letter."""
        for word in _WORD.findall(text):
            if self._measure(word.rstrip(), font) <= self._width:
                yield word
            else:
                yield from word

    def _measure(self, text: str, font: Font) -> float:
        return self._canvas.text_renderer.width(text, font) * self.size
