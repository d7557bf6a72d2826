"""Flying ships: where they may stop, who must move on, and space jumps."""

from collections.abc import Set

from companion.engine.events import Facts
from companion.engine.messages import counted
from companion.engine.prompts import Choose, Move, Option, Prompt
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.board import FAR
from companion.games.starfarers.box import with_rings
from companion.games.starfarers.kit import ITEMS
from companion.games.starfarers.rules import advice, bank, exploring, founding, routing, shipyard
from companion.games.starfarers.rules.mother_ship import speed
from companion.games.starfarers.rules.turns import end_turn
from companion.games.starfarers.state import Ship, StarfarersPlay, pawn_id, unused_favour
from companion.games.starfarers.steps import Flying, Paying

_END = Option("end", "End turn")


def _rival_docks(play: StarfarersPlay) -> frozenset[str]:
    state, docks = play.state, play.kit.star_map.docks_of
    every = tuple([port for fleet in state.fleets for port in fleet.ports])
    return docks(every) - docks(tuple(state.mover.ports))


def _occupied(play: StarfarersPlay) -> set[str]:
    return shipyard.ship_spaces(play.state).union(play.state.settled)


def _wrong_berths(play: StarfarersPlay, ship: Ship) -> Set[str]:
    """Colony ships keep off posts. Trade ships keep off colony sites, and off posts they cannot found."""
    kit, settled = play.kit, play.state.settled
    if ship.item == "colony_ship":
        return kit.star_map.posts.keys()
    barred, freight = founding.open_sites(kit, settled), play.state.mover.parts["freight"]
    barred.update(kit.star_map.posts)
    for posts in kit.star_map.posts_of.values():
        for post in posts[:freight]:
            if post not in settled:
                barred.remove(post)
                break
    return barred


def _stops(play: StarfarersPlay, ship: Ship, pace: int, taken: set[str]) -> tuple[Option, ...]:
    """`taken` is where no ship of the player on move may stop."""
    star_map, barred = play.kit.star_map, taken.union(_wrong_berths(play, ship))
    reach = star_map.within(ship.space, pace)
    if ship.number in play.state.underway.jumps:
        near = {stop.id for stop in reach}
        reach += tuple([stop for stop in star_map.everywhere if stop.id not in near])
    return tuple([stop for stop in reach if stop.id not in barred])


def _can_fly(play: StarfarersPlay, ships: list[Ship]) -> bool:
    """Whether any of these ships has somewhere to stop."""
    star_map, pace, taken = play.kit.star_map, speed(play), shipyard.ship_spaces(play.state)
    # Nearly always the first has open space close by, which saves listing every stop.
    for stop in star_map.within(ships[0].space, pace):
        if stop.id in star_map.open_space and stop.id not in taken:
            return True
    taken = _occupied(play) | _rival_docks(play)
    return any(_stops(play, ship, pace, taken) for ship in ships)


def _is_blockading(play: StarfarersPlay, ship: Ship, rival_docks: frozenset[str]) -> bool:
    kit = play.kit
    if ship.space in kit.star_map.sites:
        return founding.is_open(kit, play.state.settled, ship.space)
    return ship.space in kit.star_map.posts or ship.space in rival_docks


def _waiting(play: StarfarersPlay) -> list[Ship]:
    spent = play.state.underway.spent
    return [ship for ship in play.state.mover.ships if ship.number not in spent]


def _can_scout(play: StarfarersPlay, ship: Ship, pace: int, wanted: Set[int]) -> bool:
    """Whether flying out and back to the same spot would pass a wanted planet."""
    return bool(wanted) and not wanted.isdisjoint(play.kit.star_map.planets_within(ship.space, pace // 2))


def _foundings(play: StarfarersPlay) -> list[Option]:
    return [
        Option(
            f"found:{ship.number}",
            f"Found {'a colony at ' * (ship.item == 'colony_ship')}{play.kit.star_map.labels[ship.space]}",
            tone="new",
            space=ship.space,
            pawn=pawn_id(play, play.state.turn, ship.number),
        )
        for ship in play.state.mover.ships
        if founding.can_found(play, ship)
    ]


def _ask_flight(play: StarfarersPlay, step: Flying) -> list[Prompt]:
    state, seat = play.state, play.state.turn
    moves: list[Prompt] = []
    orders = _foundings(play)
    door = unused_favour(play, "jump")
    may_end, rival_docks = True, _rival_docks(play)
    taken = _occupied(play) | rival_docks
    pace, jumps, wanted = speed(play), state.underway.jumps, exploring.worth_passing(state)
    for ship in _waiting(play):
        name, jumping = f"{ITEMS[ship.item]} {with_rings(ship.number)}", ship.number in jumps
        if door and not jumping and bank.can_spare(play, seat, door.amount):
            price = f"{door.title}: pay {counted(door.amount, 'card')}"
            orders.append(Option(f"jump:{ship.number}", f"Space jump for {name}", price))
        if not (options := _stops(play, ship, pace, taken)):
            continue
        # Bots find their own way, and self-play is quicker without this.
        if not state.players[seat].bot:
            options = advice.advised(play, ship, options, pace)
        warning = advice.freight_warning(play, seat) if ship.item == "trade_ship" else ""
        if blockading := _is_blockading(play, ship, rival_docks):
            may_end = False
        elif _can_scout(play, ship, pace, wanted):
            orders.append(
                Option(f"scout:{ship.number}", f"Scout with {name}", "Fly out, look, and come back")
            )
        moves.append(
            Move(
                key=f"fly-{ship.number}",
                seat=seat,
                text=(f"Jump {name} anywhere." if jumping else f"Fly {name} up to {pace} spaces.")
                + (" It may not wait where it is." if blockading else "")
                + (f" {warning}." if warning else ""),
                why="Colony ships make for a site between two planets, and trade ships for an alien base.",
                doing="is flying",
                lesson="jump" if jumping else "flight",
                pawn=pawn_id(play, seat, ship.number),
                options=options,
            )
        )
    if shipyard.can_claim_ship(play):
        orders.append(shipyard.CLAIM)
    if may_end:
        orders.append(_END)
    if not orders:
        return moves
    can_found = orders[0].id.startswith("found")
    choose = Choose(
        key="orders",
        seat=seat,
        text="Your ship has arrived. Settle here, or end your turn." if can_found else "Other orders",
        why="If it waits, it must settle or leave next turn." if can_found else "No ship has to fly.",
        doing="is deciding whether to found" if can_found else "is flying",
        required=not moves,
        lesson="founding" if can_found else "",
        options=tuple(orders),
    )
    return [*moves, choose]


def _ship(play: StarfarersPlay, number: str) -> Ship:
    return next(ship for ship in play.state.mover.ships if ship.number == int(number))


def _fly(play: StarfarersPlay, ship: Ship, stop: Option) -> None:
    seat, start = play.state.turn, ship.space
    ship.space = stop.id
    play.state.underway.spent.append(ship.number)
    facts: Facts = {
        "pawn": pawn_id(play, seat, ship.number),
        "owner": seat,
        "origin": start,
        "space": stop.id,
        "item": ship.item,
        "ship": ship.number,
    }
    if stop.route:
        play.emit("pawn.moved", seat, how="steps", count=len(stop.route), **facts)
        routing.travel(play, start, stop.route, speed(play))
    else:
        play.emit("pawn.moved", seat, cue="warp", spaces=(start, stop.id), how="jump", **facts)
        exploring.explore(play, (stop.id,))


def _command(play: StarfarersPlay, step: Flying, prompt: Prompt, answer: str) -> None:
    state, seat = play.state, play.state.turn
    if isinstance(prompt, Move):
        stop = next(option for option in prompt.options if option.id == answer)
        _fly(play, _ship(play, prompt.key.removeprefix("fly-")), stop)
        return
    match answer.split(":"):
        case ["found", number]:
            founding.found(play, _ship(play, number))
        case ["scout", number]:
            state.underway.spent.append(int(number))
            play.emit("ship.scouted", seat, ship=int(number), space=_ship(play, number).space)
            routing.travel(play, _ship(play, number).space, (), speed(play))
        case ["jump", number] if door := unused_favour(play, "jump"):
            state.used.append("jump")
            state.underway.jumps.append(int(number))
            play.emit("friendship.used", seat, card=door.id)
            state.next(Paying(door.amount))
        case ["claim"]:
            shipyard.claim_ship(play)
        case _:
            _tell_of_blocked_ships(play)
            play.emit("turn.ended", seat)
            end_turn(play)


def _all_flown(play: StarfarersPlay, step: Flying) -> bool:
    state = play.state
    exploring.explore(play, [ship.space for ship in state.mover.ships])
    if state.agenda[-1] is not step:
        return True
    if (waiting := _waiting(play)) and _can_fly(play, waiting):
        return False
    if _foundings(play) or shipyard.can_claim_ship(play):
        return False
    _tell_of_blocked_ships(play)
    end_turn(play)
    return True


def _tell_of_blocked_ships(play: StarfarersPlay) -> None:
    """Otherwise a turn that was spent flying to a site would end with no colony and no reason."""
    state, star_map = play.state, play.kit.star_map
    for ship in state.mover.ships:
        arrived = ship.item == "colony_ship" and ship.number in state.underway.spent
        if arrived and ship.space in star_map.sites and advice.obstacle(play, ship.space):
            planet = advice.hazard_at(play, ship.space)
            token = None if planet is None else state.tokens[planet]
            play.emit("colony.blocked", state.turn, space=ship.space, token=token)


def why_not(play: StarfarersPlay, move: Move, space: str) -> str:
    star_map = play.kit.star_map
    if space not in star_map.lanes:
        return "Ships stop on intersections, never on a planet, a sun or a base."
    if space in _occupied(play):
        return "That intersection is taken. A ship may pass through it, but not stop."
    if not move.key.startswith("fly-"):
        return "A new ship starts on a free intersection beside one of your spaceports."
    ship = _ship(play, move.key.removeprefix("fly-"))
    if space in _rival_docks(play):
        return "Only its owner's ships may stop beside a spaceport."
    if space in _wrong_berths(play, ship):
        if space in star_map.sites:
            return "A trade ship may not stop on a colony site."
        if ship.item == "colony_ship":
            return "A colony ship may not stop on a trading post site."
        if founding.next_post(play.kit, play.state.settled, star_map.posts[space].race) != space:
            return "Trading posts are founded in order. Fly to the lowest free number."
        return f"That post needs {counted(star_map.posts[space].number, 'freight ring')}."
    distance = star_map.distances(ship.space).get(space, FAR)
    return f"That is {distance} spaces away, and your speed is {speed(play)}."


RULES: Rules = {Flying: Rule(_ask_flight, _command, _all_flown)}
