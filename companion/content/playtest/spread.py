"""How a measure, such as a game's length, is spread."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate, count

from msgspec import Struct

MAX_BINS = 12


class Bin(Struct, frozen=True):
    least: int
    most: int
    count: int


class Spread(Struct, frozen=True):
    count: int
    mean: float
    least: int
    median: int | float
    most: int
    usual: tuple[int, int]
    """Eight in ten were from the first to the second."""
    bins: list[Bin]


def spread_of(counts: Counter[int]) -> Spread | None:
    """`counts` says how often each value came up. None if none did."""
    values = sorted(counts)
    if not values:
        return None
    reached = list(accumulate(counts[value] for value in values))
    total = reached[-1]

    def at(rank: int) -> int:
        return values[bisect_right(reached, rank)]

    def percentile(percent: int) -> int:
        return at(total * percent // 100)

    middle_two = at((total - 1) // 2) + at(total // 2)
    median = middle_two / 2 if middle_two % 2 else middle_two // 2
    mean = round(sum(value * counts[value] for value in values) / total, 1)
    usual, bins = (percentile(10), percentile(90)), _bins(counts, values[0], percentile(98), values[-1])
    return Spread(total, mean, values[0], median, values[-1], usual, bins)


def _bins(counts: Counter[int], least: int, high: int, most: int) -> list[Bin]:
    """All above `high` share the last bin, so that one freak cannot squash the chart."""
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if high // width - least // width < MAX_BINS)
    first, last = least // width, high // width
    filled = Counter[int]()
    for value, times in counts.items():
        filled[min(last, value // width)] += times
    return [
        Bin(n * width, max((n + 1) * width - 1, most if n == last else 0), filled[n])
        for n in range(first, last + 1)
    ]
