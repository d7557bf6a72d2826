"""Points are complex numbers here: x is the real part, and multiplying by 1j turns a quarter clockwise."""

from collections.abc import Iterable, Sequence

from companion.engine.board import circle, line, polygon


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def through(points: Iterable[complex]) -> str:
    return line(*((point.real, point.imag) for point in points))


def around(points: Iterable[complex]) -> str:
    return polygon(*((point.real, point.imag) for point in points))


def disc(centre: complex, radius: float) -> str:
    return circle(centre.real, centre.imag, max(radius, 0.01))


def bezier(start: complex, control: complex, end: complex, pieces: int) -> list[complex]:
    shares = (piece / pieces for piece in range(pieces + 1))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t * t * end for t in shares]


def headings(spine: Sequence[complex]) -> list[complex]:
    """The direction of a line at each of its points."""
    last = len(spine) - 1
    return [unit(spine[min(place + 1, last)] - spine[max(place - 1, 0)]) for place in range(last + 1)]


def ribbon(spine: Sequence[complex], half_widths: Sequence[float]) -> str:
    """The outline of a band along a line."""
    offsets = [heading * 1j * half for heading, half in zip(headings(spine), half_widths, strict=True)]
    left = [point + offset for point, offset in zip(spine, offsets, strict=True)]
    right = [point - offset for point, offset in zip(spine, offsets, strict=True)]
    return around([*left, *reversed(right)])
