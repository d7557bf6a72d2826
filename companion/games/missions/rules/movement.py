"""Moving: warp, impulse, teleport, doubles, and being sent away."""

from collections.abc import Collection

from msgspec import Struct

from companion.engine.events import Facts
from companion.engine.messages import counted
from companion.engine.prompts import Move
from companion.games.missions.board import Route
from companion.games.missions.kit import BOOST
from companion.games.missions.rules.landing import land, send_next
from companion.games.missions.rules.turns import dock_if_home, end_turn
from companion.games.missions.state import MissionsPlay, galaxy_of, on_move, place
from companion.games.missions.steps import Arriving, Warping

# Each stop, with a route for every starpath that the ship could arrive on.
Stops = dict[str, dict[str, Route]]


class Speed(Struct, frozen=True):
    counts: tuple[int, ...]
    """The full counts allowed, the plain one first."""
    may_stop_short: bool


def bonuses(play: MissionsPlay, seat: int) -> tuple[int, int]:
    """At warp, one for each +1 Civilization visited; at impulse, one for each controlled."""
    visited = [play.state.explored[space] for space in play.state.captains[seat].visited]
    helping = [star for star in visited if play.kit.star_cards[star.card].effect == "plus-1"]
    return len(helping), sum(seat in star.holders for star in helping)


def speed(play: MissionsPlay, ship: int) -> Speed:
    """How far the player on move may fly this ship now."""
    step = play.state.step
    warp, impulse = bonuses(play, ship)
    if isinstance(step, Warping):
        count, own = sum(step.dice), ship == play.state.turn
        return Speed(tuple(range(count, count + 1 + warp * own)), own)
    crawl = tuple(range(1, 2 + impulse))
    if play.state.captains[ship].boosted:
        return Speed((*range(BOOST, BOOST + 1 + warp), *crawl), True)
    return Speed(crawl, False)


def havens(play: MissionsPlay) -> Collection[str]:
    """Where a ship may stop short of the full count."""
    galaxy = galaxy_of(play)
    return galaxy.port_at.keys() | (galaxy.stars.keys() - play.state.explored.keys())


def stops(play: MissionsPlay, ship: int) -> Stops:
    captain, allowed = play.state.captains[ship], speed(play, ship)
    flights = galaxy_of(play).flights(captain.space, captain.starpath, play.kit.longest_move)
    short = havens(play) if allowed.may_stop_short else ()
    found: Stops = {}
    for count in range(1, max(allowed.counts) + 1):
        for (space, starpath), route in flights[count].items():
            if count in allowed.counts or space in short:
                found.setdefault(space, {}).setdefault(starpath, route)
    if captain.disabled and ship == play.state.turn and len(found) > 1:
        found.pop(captain.space, None)
    return found


def ship_of(play: MissionsPlay, move: Move) -> int:
    """The seat whose ship is to be moved. On doubles it may be a rival's."""
    return [player.colour for player in play.state.players].index(move.pawn)


def throw(play: MissionsPlay, first: int, second: int) -> None:
    play.state.step = Warping((first, second))
    play.emit(
        "dice.rolled",
        play.state.turn,
        cue="roll",
        purpose="move",
        faces=[first, second],
        total=first + second,
    )


def _trip(play: MissionsPlay, ship: int, stop: str) -> Facts:
    """The facts of a move that is about to be made."""
    pawn, origin = play.state.players[ship].colour, play.state.captains[ship].space
    return {"pawn": pawn, "owner": ship, "origin": origin, **place(play, stop)}


def fly(play: MissionsPlay, ship: int, stop: str) -> None:
    seat, captain = play.state.turn, play.state.captains[ship]
    ways = stops(play, ship)[stop]
    starpath, route = next(iter(ways.items()))
    how = "steps" if ship == seat else "push"
    play.emit(
        "pawn.moved", seat, cue="path", spaces=route, how=how, count=len(route), **_trip(play, ship, stop)
    )
    on_move(play).boosted = False
    captain.disabled &= stop == captain.space and ship != seat
    captain.space, captain.starpath = stop, ""
    if len(ways) > 1:
        play.state.step = Arriving(ship)
    else:
        arrive(play, ship, starpath)


def arrive(play: MissionsPlay, ship: int, starpath: str) -> None:
    play.state.captains[ship].starpath = starpath
    if ship == play.state.turn:
        land(play)
    else:
        play.state.captains[ship].landed = False
        dock_if_home(play, ship)
        end_turn(play)


def teleport(play: MissionsPlay, stop: str) -> None:
    seat, captain = play.state.turn, on_move(play)
    play.emit(
        "pawn.moved", seat, cue="warp", spaces=(captain.space, stop), how="jump", **_trip(play, seat, stop)
    )
    captain.teleports -= 1
    captain.disabled = False
    captain.space, captain.starpath, captain.boosted = stop, "", False
    land(play)


def put(play: MissionsPlay, ship: int, stop: str) -> None:
    """By another's hand, so it lands on nothing."""
    captain = play.state.captains[ship]
    captain.disabled &= stop == captain.space
    captain.space, captain.starpath, captain.landed = stop, "", False
    dock_if_home(play, ship)


def send(play: MissionsPlay, rivals: list[int], stop: str) -> None:
    seat, rival, here = play.state.turn, rivals[0], on_move(play).space
    if stop == here:
        play.emit("rival.spared", seat, rival=rival, space=here)
    else:
        play.emit(
            "pawn.moved", seat, cue="danger", spaces=(here, stop), how="send", **_trip(play, rival, stop)
        )
        put(play, rival, stop)
    send_next(play, rivals[1:])


def why_not(play: MissionsPlay, ship: int, space: str) -> str:
    galaxy, captain, allowed = galaxy_of(play), play.state.captains[ship], speed(play, ship)
    label, most = galaxy.labels[space], max(allowed.counts)
    away = galaxy.distances(captain.space, captain.starpath)[space]
    if space == captain.space and captain.disabled and ship == play.state.turn:
        return "After Hostile Aliens, a ship must end its next move off its starbase."
    if space == captain.space:
        return "The ship is there already. It must move, and no loop brings it back on this count."
    if away > most >= galaxy.steps_ignoring_colour(captain.space, space):
        return (
            f"Getting to {label} means changing starpath inside a sector. "
            "A ship changes colour only at a sector boundary, a planet or a starbase."
        )
    if away > most:
        return f"{label} is {counted(away, 'space')} away, and this move is {most} at most."
    count = " or ".join(map(str, allowed.counts))
    if ship != play.state.turn:
        return f"A rival must be moved the full {count}, and no route of that length ends on {label}."
    if space in play.state.explored:
        return f"{label} is explored, so it needs an exact count, and no route of {count} ends there."
    return f"No route of {count} ends there. Only an unexplored star, a planet or a base lets you stop early."
