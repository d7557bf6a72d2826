"""A projector above a table, as rays of light. It shares no sums with the product."""

from dataclasses import dataclass
from math import cos, hypot, radians, sin

PICTURE = {"width": 1280, "height": 720}


def _turned(vector, first, second, degrees):
    vector, angle = list(vector), radians(degrees)
    a, b = vector[first], vector[second]
    vector[first], vector[second] = a * cos(angle) - b * sin(angle), a * sin(angle) + b * cos(angle)
    return vector


@dataclass(frozen=True)
class Optics:
    """The lens is `distance` mm from the middle of the board, and aimed at it. Angles are in degrees."""

    board: dict
    distance: float
    tilt: float = 24
    swing: float = 13
    spin: float = 6
    mirrored: bool = False
    focal_pixels: float = 1500

    def pixel(self, x, y):
        """The pixel whose light falls on this point of the board."""
        ray = (x - self.board["width"] / 2, y - self.board["height"] / 2, 0)
        across, down, deep = _turned(
            _turned(_turned(ray, 1, 2, self.tilt), 0, 2, self.swing), 0, 1, self.spin
        )
        scale = self.focal_pixels / (self.distance + deep)
        across *= -1 if self.mirrored else 1
        return PICTURE["width"] / 2 + across * scale, PICTURE["height"] / 2 + down * scale

    def lands(self, column, row):
        """Where this pixel's light meets the board."""
        across = (column - PICTURE["width"] / 2) * (-1 if self.mirrored else 1)
        lens, ray = (
            _turned(_turned(_turned(vector, 0, 1, -self.spin), 0, 2, -self.swing), 1, 2, -self.tilt)
            for vector in ((0, 0, -self.distance), (across, row - PICTURE["height"] / 2, self.focal_pixels))
        )
        x, y = (lens[axis] - ray[axis] * lens[2] / ray[2] for axis in (0, 1))
        return x + self.board["width"] / 2, y + self.board["height"] / 2

    def corners(self):
        width, height = self.board["width"], self.board["height"]
        return [(0, 0), (width, 0), (width, height), (0, height)]

    def alignment(self):
        pixels = [self.pixel(*corner) for corner in self.corners()]
        corners = [[x / PICTURE["width"], y / PICTURE["height"]] for x, y in pixels]
        return {"picture": PICTURE, "corners": corners, "version": 1}

    def miss(self, screenshot, space, within):
        """How many mm the middle of the light is from the space's. Only light `within` so many mm counts."""
        x, y = space["x"], space["y"]
        columns, rows = zip(
            *(self.pixel(x + a, y + b) for a in (-within, within) for b in (-within, within)), strict=True
        )
        lit = [
            self.lands(column + 0.5, row + 0.5)
            for column in range(max(0, int(min(columns))), min(screenshot.width, int(max(columns)) + 1))
            for row in range(max(0, int(min(rows))), min(screenshot.height, int(max(rows)) + 1))
            if max(screenshot.getpixel((column, row))) > 50
        ]
        lit = [point for point in lit if hypot(point[0] - x, point[1] - y) <= within]
        assert lit, f"No light falls near {space['id']}."
        return hypot(sum(p[0] for p in lit) / len(lit) - x, sum(p[1] for p in lit) / len(lit) - y)
