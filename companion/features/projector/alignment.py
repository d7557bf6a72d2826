"""Where a board lies in a projector's picture."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.engine.board import Board

# A share of the picture's width or height. A corner that has no spaces near it may lie outside the picture.
Share = Annotated[float, Meta(ge=-1, le=2)]
Pixels = Annotated[int, Meta(ge=1, le=20_000)]
Point = tuple[Share, Share]
Corners = tuple[Point, Point, Point, Point]

# Zooming a browser rounds the size of its page, and leaves the shape all but the same.
SHAPE_TOLERANCE = 0.003
# Twice the area of the triangle at a corner, as a share of the picture.
MIN_CORNER_AREA = 0.002


class PictureSize(Struct, frozen=True, forbid_unknown_fields=True):
    """The size of the projector's page."""

    width: Pixels
    height: Pixels

    def has_the_shape_of(self, other: "PictureSize") -> bool:
        return abs(self.width * other.height / (self.height * other.width) - 1) <= SHAPE_TOLERANCE


class Alignment(Struct, frozen=True, forbid_unknown_fields=True):
    picture: PictureSize
    corners: Corners
    """The board's top left, top right, bottom right and bottom left. Their order holds any turn or mirror."""
    version: Literal[1] = 1

    def __post_init__(self) -> None:
        turns = [_cross(*(self.corners[(first + n) % 4] for n in range(3))) for first in range(4)]
        if min(turns) < MIN_CORNER_AREA and max(turns) > -MIN_CORNER_AREA:
            raise ValueError("the corners cross or lie in a line, so move them apart")

    def spaces_outside(self, board: Board) -> frozenset[str]:
        """Those whose centres the picture does not reach."""
        places = {s.id: self._project(s.x / board.width, s.y / board.height) for s in board.spaces}
        return frozenset(space for space, place in places.items() if min(place) < 0 or max(place) > 1)

    def _project(self, across: float, down: float) -> Point:
        """In perspective, a point is a mean of the corners, each weighted by the triangle opposite to it."""
        a, b, c, d = self.corners
        weights = (
            (1 - across) * (1 - down) * _cross(b, c, d),
            across * (1 - down) * _cross(c, d, a),
            across * down * _cross(d, a, b),
            (1 - across) * down * _cross(a, b, c),
        )
        x, y = (sum(w * at[axis] for w, at in zip(weights, self.corners, strict=True)) for axis in (0, 1))
        return x / sum(weights), y / sum(weights)


def _cross(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
