"""The way that a ship takes to its stop, where that changes which planets it passes."""

from collections.abc import Set

from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.board import FAR, StarMap
from companion.games.starfarers.rules import exploring
from companion.games.starfarers.state import StarfarersPlay
from companion.games.starfarers.steps import Routing

MAX_WAYS = 6
# A fast ship has many thousands of ways to wander. Following only the most fruitful keeps a Pi quick.
MAX_FOLLOWED = 48

Route = tuple[str, ...]


def best_ways(star_map: StarMap, start: str, stop: str, speed: int, wanted: Set[int]) -> list[Route]:
    """Routes that pass wanted planets, leaving out any that another outdoes. The most fruitful is first."""
    remaining, lanes = star_map.distances(stop), star_map.lanes
    sights = {corner: star_map.touching[corner] & wanted for p in wanted for corner in star_map.corners[p]}
    seen_none = frozenset[int]()
    routes: dict[tuple[str, frozenset[int]], Route] = {(start, seen_none): ()}
    edge = [(start, seen_none)]
    for steps_left in reversed(range(speed)):
        onward = []
        for here, seen in edge:
            for there in lanes[here]:
                if remaining.get(there, FAR) <= steps_left:
                    reached = there, (seen | sights[there] if there in sights else seen)
                    if reached not in routes:
                        routes[reached] = (*routes[here, seen], there)
                        onward.append(reached)
        if len(onward) > MAX_FOLLOWED:
            onward.sort(key=lambda reached: (-len(reached[1]), remaining[reached[0]]))
        edge = onward[:MAX_FOLLOWED]
    best: list[frozenset[int]] = []
    for seen in sorted((seen for space, seen in routes if space == stop and seen), key=len, reverse=True):
        if len(best) < MAX_WAYS and not any(seen < other for other in best):
            best.append(seen)
    return [routes[stop, seen] for seen in best]


def _on_the_way(star_map: StarMap, start: str, stop: str, speed: int, wanted: Set[int]) -> set[int]:
    """The wanted planets that a ship is fast enough to go by before it reaches its stop."""
    near = (star_map.planets_within(start, speed) | star_map.touching[start]) & wanted
    if not near:
        return set()
    out, back = star_map.distances(start), star_map.distances(stop)
    return {
        planet
        for planet in near
        for corner in star_map.corners[planet]
        if out.get(corner, FAR) + back.get(corner, FAR) <= speed
    }


def travel(play: StarfarersPlay, start: str, shortest: Route, speed: int) -> None:
    """Explore on the way to a stop. The player is asked only if no one way sees all that the others do."""
    star_map, stop = play.kit.star_map, shortest[-1] if shortest else start
    wanted = _on_the_way(star_map, start, stop, speed, exploring.worth_passing(play.state))
    ways = best_ways(star_map, start, stop, speed, wanted) if wanted else []
    if len(ways) > 1:
        play.state.next(Routing(ways))
    else:
        _follow(play, ways[0] if ways else shortest)


def _follow(play: StarfarersPlay, route: Route) -> None:
    play.emit("route.flown", play.state.turn, cue="path", spaces=route, route=list(route))
    exploring.explore(play, route)


def _ask_way(play: StarfarersPlay, step: Routing) -> list[Prompt]:
    star_map, wanted = play.kit.star_map, exploring.worth_passing(play.state)
    options = []
    for number, way in enumerate(step.ways):
        names = ", ".join(star_map.planets[planet].name for planet in sorted(star_map.passed(way) & wanted))
        options.append(Option(str(number), f"Past {names or 'nothing new'}", route=way))
    return [
        Choose(
            key="way",
            seat=play.state.turn,
            text="Which way did you fly?",
            why="You see the token of every planet that you pass.",
            doing="is picking a route",
            lesson="exploring",
            options=tuple(options),
        )
    ]


def _take_way(play: StarfarersPlay, step: Routing, prompt: Prompt, number: str) -> None:
    play.state.finish()
    play.emit("route.picked", prompt.seat)
    _follow(play, step.ways[int(number)])


RULES: Rules = {Routing: Rule(_ask_way, _take_way)}
