"""Where the next LEDs of a string probably lie, from where the last ones did."""

from collections.abc import Sequence
from math import dist

from msgspec import Struct

from companion.engine.board import Space

# A step this many times longer than the way to the nearest space is a jump to a new run.
JUMP = 1.6


class Stretch(Struct):
    """The LEDs under one space, and those skipped after it."""

    space: str
    lit: int = 0
    skipped: int = 0


def guess(order: Sequence[Space], leds: Sequence[str], count: int) -> list[str]:
    """Up to `count` more entries for `leds`, each a space or "" for an LED under none."""
    ahead: list[str] = []
    while len(ahead) < count and (entry := _next_entry(order, [*leds, *ahead])) is not None:
        ahead.append(entry)
    return ahead


def _next_entry(order: Sequence[Space], leds: Sequence[str]) -> str | None:
    stretches = _stretches(leds)
    if len(stretches) >= 3:
        *_, earlier, before, last = stretches
        if (earlier.lit, earlier.skipped) == (before.lit, before.skipped):
            if last.lit < before.lit and not last.skipped:
                return last.space
            if last.skipped < before.skipped:
                return ""
    return _next_space(order, [stretch.space for stretch in stretches])


def _stretches(leds: Sequence[str]) -> list[Stretch]:
    stretches: list[Stretch] = []
    for space in leds:
        if space and not (stretches and stretches[-1].space == space):
            stretches.append(Stretch(space))
        if stretches:
            stretches[-1].lit += bool(space)
            stretches[-1].skipped += not space
    return stretches


def _next_space(order: Sequence[Space], visited: Sequence[str]) -> str | None:
    """Along the default wiring while the string follows it, either way; else straight on, or nearby."""
    taken = set(visited)
    free = {at for at, space in enumerate(order) if space.id not in taken}
    if not free or not visited:
        return order[0].id if free else None
    index = {space.id: at for at, space in enumerate(order)}
    here, before = index[visited[-1]], index[visited[-2:][0]]
    if abs(here - before) == 1 and 2 * here - before in free:
        return order[2 * here - before].id

    def distance(at: int, point: tuple[float, float]) -> float:
        return dist((order[at].x, order[at].y), point)

    x, y = aim = order[here].x, order[here].y
    if 0 < distance(before, aim) <= JUMP * min(distance(at, aim) for at in free):
        aim = (x + (x - order[before].x) / 2, y + (y - order[before].y) / 2)
    elif beside := [at for at in (here + 1, here - 1) if at in free]:
        return order[beside[0]].id
    return order[min(free, key=lambda at: (distance(at, aim), at))].id
