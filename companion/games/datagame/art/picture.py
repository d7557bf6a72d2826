"""The whole board: background, links, spaces, jumps and labels, painted in that order."""

from collections.abc import Iterator, Mapping
from math import inf
from statistics import median

from companion.engine.board import Board, Photo, Shape, Space, Words, polygon
from companion.games.datagame.art.geometry import around, bezier, disc, ribbon, through, unit
from companion.games.datagame.art.icons import LIGHT, ink_on, shapes_of, stamp
from companion.games.datagame.art.jumps import LOOKS
from companion.games.datagame.artwork import Decoration
from companion.games.datagame.board import Track
from companion.games.datagame.box import Box

Art = Iterator[Shape | Words]

MAX_SIZE = 60
SHORT_LABEL = 12
LARGE = 2


def draw_board(box: Box, track: Track, headings: Mapping[str, str]) -> Board:
    """`headings` are what the decks call the game's categories."""
    sheet, art, painter = track.sheet, box.art, _Painter(box, track)
    corners = [(x, y) for x, y in sheet.outline] or [
        (0, 0),
        (sheet.width, 0),
        (sheet.width, sheet.height),
        (0, sheet.height),
    ]
    picture = [
        Shape(polygon(*corners), fill=art.background),
        *_decorations(box, art.under, headings),
        *painter.links(),
        *painter.spaces(),
        *painter.jumps(),
        *painter.labels(),
        *_decorations(box, art.over, headings),
    ]
    spaces = tuple(
        Space(spot.id, spot.x, spot.y, painter.radius(spot.id), track.label(spot.id)) for spot in sheet.spaces
    )
    photos = (Photo(sheet.photo, sheet.width, sheet.height),) if sheet.photo else ()
    return Board(sheet.name, sheet.width, sheet.height, spaces, tuple(picture), photos)


def _decorations(box: Box, decorations: list[Decoration], headings: Mapping[str, str]) -> Art:
    paper = box.art.background
    for each in decorations:
        ink = {"": ink_on(paper), "ink": ink_on(paper), "paper": paper}.get(each.fill, each.fill)
        yield from shapes_of([each], ink_on(paper), paper)
        yield from stamp(box, each.icon, (each.x, each.y), each.size, ink, paper, each.turn)
        if text := each.text or headings.get(each.category, each.category):
            # A deck's own name for a category may be longer than the room that was left for it.
            size = each.size * min(1, 20 / len(text)) if each.category else each.size
            yield Words(text, each.x, each.y, size, ink, each.turn)


class _Painter:
    def __init__(self, box: Box, track: Track) -> None:
        self._box, self._art, self._track = box, box.art, track
        self._at = {spot.id: complex(spot.x, spot.y) for spot in track.sheet.spaces}
        plain, colours = box.art.colours, enumerate(self._at)
        self._colours = {space: track.colour(space) or plain[n % len(plain)] for n, space in colours}
        gaps = [abs(self._at[a] - self._at[b]) for a in self._at for b in track.ahead[a]]
        fit = median(gaps) * (0.82 if box.art.spaces == "circle" else 1) if gaps else 20
        self._size = box.art.size or max(4, min(MAX_SIZE, fit))

    def width(self, space: str) -> float:
        return self._size * self._track.kind(space).size

    def radius(self, space: str) -> float:
        """Of its light. A tile may be shorter than it is wide."""
        gaps = [abs(self._at[space] - self._at[other]) for other in self._track.ahead[space]]
        room = min(gaps, default=inf) if self._track.kind(space).size <= 1 else inf
        return round(max(2, min(self.width(space), room) * 0.46), 2)

    def links(self) -> Art:
        """Where spaces do not touch, a line joins them, with an arrowhead if it goes one way."""
        lines, heads = [], []
        for a, start in self._at.items():
            for b in self._track.ahead[a]:
                ahead, near, far = unit(self._at[b] - start), self.width(a) / 2, self.width(b) / 2
                gap = abs(self._at[b] - start) - near - far
                lines.append(through((start, self._at[b])))
                if a not in self._track.ahead[b] and gap > self._size * 0.15:
                    middle = start + ahead * (near + gap / 2)
                    heads.append(
                        around(middle + ahead * self._size * to for to in (0.1, -0.07 + 0.12j, -0.07 - 0.12j))
                    )
        if lines and self._art.line:
            yield Shape("".join(lines), stroke=self._art.line, width=self._size * 0.06)
        if heads and self._art.line:
            yield Shape("".join(heads), fill=self._art.line)

    def spaces(self) -> Art:
        # Larger spaces lie over their neighbours.
        for space in sorted(self._at, key=self.width):
            yield Shape(self._outline(space), self._colours[space], self._art.background, self._size * 0.045)

    def _outline(self, space: str) -> str:
        at, half = self._at[space], self.width(space) / 2
        neighbours = list(dict.fromkeys([*self._track.behind[space], *self._track.ahead[space]]))
        if len(neighbours) == 2:
            # The last tile before a large space keeps its line, and does not swerve into it.
            neighbours = [each for each in neighbours if self._track.kind(each).size < LARGE] or neighbours
        if self._art.spaces == "square":
            return around(at + half * corner for corner in (1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j))
        if self._art.spaces == "circle" or len(neighbours) not in (1, 2) or self._track.kind(space).size > 1:
            return disc(at, half)
        after = (at + self._at[neighbours[-1]]) / 2
        before = (at + self._at[neighbours[0]]) / 2 if len(neighbours) == 2 else 2 * at - after
        spine = bezier(before, at, after, 6)
        # Two tiles meet square to the link between them, so that their edges match.
        spine[1:-1] = [before + (at - before) * 0.1, *spine[1:-1], after + (at - after) * 0.1]
        return ribbon(spine, [half] * len(spine))

    def jumps(self) -> Art:
        kinds = self._box.rules.all_jumps
        for name, kind in kinds.items():
            ends = [(start, end) for start, (end, its) in self._track.jumps.items() if its == name]
            # Short ones lie on top, so that no long one hides them.
            ends.sort(key=lambda pair: -abs(self._at[pair[0]] - self._at[pair[1]]))
            for number, (start, end) in enumerate(ends if kind.look != "none" else ()):
                colour = kind.colours[number % len(kind.colours)] if kind.colours else ""
                yield from LOOKS[kind.look](
                    self._at[start], self._at[end], self._size, colour or LIGHT, number
                )

    def labels(self) -> Art:
        for space, at in self._at.items():
            icon, width, colour = self._track.kind(space).icon, self.width(space), self._colours[space]
            label, ink = self._track.spots[space].traits.get("label", ""), ink_on(colour)
            text = (
                space if self._art.numbers and space.isdecimal() else label[:SHORT_LABEL] if not icon else ""
            )
            if self._art.spaces == "square" and text == space:
                corner = at - width * complex(0.41 - 0.065 * len(text), 0.33)
                yield Shape(disc(corner, width * 0.15), fill=colour)
                yield Words(text, corner.real, corner.imag, width * 0.23, ink)
                yield from stamp(self._box, icon, (at.real, at.imag + width * 0.1), width * 0.56, ink, colour)
            elif text and icon:
                width = min(width, self.radius(space) * 2.55)
                yield from stamp(self._box, icon, (at.real, at.imag - width * 0.1), width * 0.58, ink, colour)
                yield Words(text, at.real, at.imag + width * 0.31, width * 0.2, ink)
            elif text:
                yield Words(text, at.real, at.imag, width * min(0.4, 1.35 / len(text)), ink)
            else:
                yield from stamp(self._box, icon, (at.real, at.imag), width * 0.62, ink, colour)
