"""Where a throw can take a pawn. It never turns round in mid-move, except to bounce off an end."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.games.datagame.board import Track


class Route(NamedTuple):
    origin: str | None
    spaces: tuple[str, ...] = ()
    backwards: bool = False
    bounced: bool = False

    @property
    def end(self) -> str | None:
        return self.spaces[-1] if self.spaces else self.origin

    @property
    def came_from(self) -> str | None:
        return self.spaces[-2] if len(self.spaces) > 1 else self.origin if self.spaces else None

    @property
    def heading(self) -> tuple[str | None, str | None, bool]:
        """Routes that share this go on alike, so only one of them need be followed."""
        return self.end, self.came_from, self.backwards

    def then(self, space: str) -> "Route":
        return Route(self.origin, (*self.spaces, space), self.backwards, self.bounced)


def walk(
    track: Track,
    origin: str | None,
    count: int,
    colours: Sequence[str] = (),
    *,
    finish: str,
    goals: Collection[str] = (),
) -> list[Route]:
    """Go to the next space of each colour, and then `count` steps. Each stop has one route."""
    routes = [Route(origin)]
    for colour in colours:
        routes = _distinct(found for route in routes for found in _to_colour(track, route, colour, goals))
    if count < 0:
        routes = [route._replace(backwards=True) for route in routes]
    for _ in range(abs(count)):
        routes = _distinct(onward for route in routes for onward in _step(track, route, finish, goals))
    return one_for_each_stop(routes)


def one_for_each_stop(routes: Iterable[Route]) -> list[Route]:
    stops: dict[str | None, Route] = {}
    for route in routes:
        if route.spaces:
            stops.setdefault(route.end, route)
    return list(stops.values())


def onward_to(track: Track, route: Route, is_wanted: Callable[[str], bool]) -> Iterator[Route]:
    """The first wanted space along each way on."""
    queue, seen = deque([route]), {route.end}
    while queue:
        route = queue.popleft()
        for space in _ways_on(track, route):
            if space not in seen:
                seen.add(space)
                if is_wanted(space):
                    yield route.then(space)
                else:
                    queue.append(route.then(space))


def _to_colour(track: Track, route: Route, colour: str, goals: Collection[str]) -> Iterable[Route]:
    """A goal counts as every colour."""
    if route.spaces and route.end in goals:
        return [route]
    return onward_to(track, route, lambda space: space in goals or track.colour(space) == colour)


def _ways_on(track: Track, route: Route) -> list[str]:
    came_from = route.came_from
    return [way for way in (track.behind if route.backwards else track.ahead)[route.end] if way != came_from]


def _step(track: Track, route: Route, finish: str, goals: Collection[str]) -> list[Route]:
    stops_here = finish != "exact" and route.spaces and route.end in goals and not route.backwards
    if not stops_here and (ways := _ways_on(track, route)):
        return [route.then(space) for space in ways]
    if route.backwards or finish == "pass":
        return [route]
    if finish == "exact":
        return []
    turned = route._replace(backwards=True, bounced=True)
    ways = [route.came_from] if route.came_from else track.behind[route.end]
    return [turned.then(space) for space in ways] or [route]


def _distinct(routes: Iterable[Route]) -> list[Route]:
    kept: dict[object, Route] = {}
    for route in routes:
        kept.setdefault(route.heading, route)
    return list(kept.values())
