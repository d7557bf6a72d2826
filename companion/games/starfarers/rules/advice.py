"""What a person is told of a ship's stops: where it can found, why not, and the way there.

It rests on public facts alone, as the stops are lit for everyone.
"""

from itertools import filterfalse
from math import ceil

from msgspec.structs import replace

from companion.engine.messages import counted
from companion.engine.prompts import Option
from companion.games.starfarers.board import FAR
from companion.games.starfarers.box import HAZARDS, PARTS, RACES, token_name
from companion.games.starfarers.rules import exploring, founding
from companion.games.starfarers.state import Ship, StarfarersPlay

MAX_GOALS = 4
FULL_SYSTEM = "Three players may settle only two sites of a system"


def hazard_at(play: StarfarersPlay, site: str) -> int | None:
    """A planet beside the site whose face-up hazard the player on move cannot win."""
    state = play.state
    planets = play.kit.star_map.sites[site].planets
    return next((p for p in planets if p in state.hazards and not exploring.can_win(state, p)), None)


def obstacle(play: StarfarersPlay, site: str) -> str:
    """Why the player on move could not found a colony on this free site. Empty if nothing is known."""
    if not founding.is_open(play.kit, play.state.settled, site):
        return FULL_SYSTEM
    if (planet := hazard_at(play, site)) is None:
        return ""
    token = play.state.tokens[planet]
    part = HAZARDS[token.split()[0]][1]
    held = counted(play.state.mover.parts[part], PARTS[part])
    return f"Blocked by the {token_name(token)}. You have {held}"


def _next_posts(play: StarfarersPlay) -> dict[str, int]:
    """The next free post at each base, and the freight rings that it needs."""
    kit = play.kit
    posts = (founding.next_post(kit, play.state.settled, race) for race in kit.star_map.posts_of)
    return {post: kit.star_map.posts[post].number for post in posts if post}


def freight_warning(play: StarfarersPlay, seat: int) -> str:
    """Empty if a trade ship of this seat could found somewhere, or if no post is left."""
    star_map, held = play.kit.star_map, play.state.fleets[seat].parts["freight"]
    lowest = next(filterfalse(play.state.settled.__contains__, star_map.posts_by_number), None)
    needed = star_map.posts[lowest].number if lowest else 0
    return f"A post needs {counted(needed, 'freight ring')}, and you have {held}" if held < needed else ""


def _goals(play: StarfarersPlay, ship: Ship) -> dict[str, str]:
    """The spaces worth making for, each with the name of its system or base."""
    star_map = play.kit.star_map
    if ship.item == "colony_ship":
        free = (site for site in star_map.sites if site not in play.state.settled)
        return {site: star_map.system_names[site] for site in free if not obstacle(play, site)}
    posts = _next_posts(play)
    able = [post for post, needed in posts.items() if needed <= play.state.mover.parts["freight"]]
    # A ship that lacks rings can still get under way while they are built.
    return {post: f"the {RACES[star_map.posts[post].race]}" for post in able or posts}


def advised(play: StarfarersPlay, ship: Ship, stops: tuple[Option, ...], speed: int) -> tuple[Option, ...]:
    """The same stops, with the tone "new" on those that are worth picking and on no others."""
    goals = _goals(play, ship)
    marked = {stop.id: _marked(play, ship, stop, goals) for stop in stops}
    ways = _waypoints(play, ship, stops, goals, speed) if goals.keys().isdisjoint(marked) else {}
    return (*ways.values(), *(stop for stop in marked.values() if stop.id not in ways))


def _marked(play: StarfarersPlay, ship: Ship, stop: Option, goals: dict[str, str]) -> Option:
    if stop.tone == "plain" or stop.id in goals:
        return stop
    return replace(stop, tone="plain", hint=obstacle(play, stop.id) if ship.item == "colony_ship" else "")


def _waypoints(
    play: StarfarersPlay, ship: Ship, stops: tuple[Option, ...], goals: dict[str, str], speed: int
) -> dict[str, Option]:
    """For each of the nearest goals, the stop that gets closest to it. The nearest is first."""
    star_map = play.kit.star_map
    away = star_map.distances(ship.space)
    plain = [stop for stop in stops if stop.tone == "plain"]
    nearest: dict[str, str] = {}
    for goal in sorted(goals, key=lambda goal: away.get(goal, FAR)):
        nearest.setdefault(goals[goal], goal)
    found: dict[str, Option] = {}
    for name, goal in list(nearest.items())[:MAX_GOALS]:
        left = star_map.distances(goal)
        # Of stops that are equally good, one that no other goal has taken.
        stop = min(plain, key=lambda stop: (left.get(stop.id, FAR), stop.id in found), default=None)
        if stop is None or left.get(stop.id, FAR) >= away.get(goal, FAR):
            continue
        turns = counted(ceil(left[stop.id] / speed), "more turn")
        if first := found.get(stop.id):
            found[stop.id] = replace(first, hint=f"{first.hint}. To {name}, {turns}")
        else:
            hint = f"Stop at {stop.label}. {turns} at this speed"
            found[stop.id] = replace(stop, label=f"Towards {name}", hint=hint, tone="new")
    return found
