"""The limits on pieces, fitting expansions, and launching ships."""

from companion.engine.prompts import Choose, Move, Option, Prompt
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.box import (
    COLONY_PIECES,
    MAX_FAME,
    MAX_PARTS,
    PARTS,
    POST_PIECES,
    SPACEPORT_PIECES,
    TRANSPORTERS,
    with_rings,
)
from companion.games.starfarers.kit import ITEMS
from companion.games.starfarers.rules import bank, exploring, founding
from companion.games.starfarers.state import Fleet, Ship, StarfarersPlay, State, pawn_id
from companion.games.starfarers.steps import Building, Launching

USES = {
    "colony_ship": "Fly it to a far site: 1 point and more cards",
    "trade_ship": "Fly it to an alien base: a friendship card, and maybe 2 points",
    "spaceport": "1 more point, and ships can start there",
    "booster": "Every ship flies 1 further",
    "cannon": "Wins fights and pirate lairs",
    "freight": "Needed for trading posts and ice planets",
}
PART_OPTIONS = {part: Option(part, name.capitalize(), USES[part]) for part, name in PARTS.items()}


def free_transporters(fleet: Fleet) -> list[int]:
    flying = [ship.number for ship in fleet.ships]
    return [number for number in range(1, TRANSPORTERS + 1) if number not in flying]


def ship_spaces(state: State) -> set[str]:
    return {ship.space for fleet in state.fleets for ship in fleet.ships}


def free_docks(play: StarfarersPlay, seat: int) -> list[str]:
    taken = ship_spaces(play.state)
    docks = [dock for port in play.state.fleets[seat].ports for dock in play.kit.star_map.docks[port]]
    return [dock for dock in dict.fromkeys(docks) if dock not in taken]


def _has_a_free_dock(play: StarfarersPlay, fleet: Fleet) -> bool:
    return not play.kit.star_map.docks_of(tuple(fleet.ports)) <= ship_spaces(play.state)


def pieces_left(fleet: Fleet, item: str) -> int:
    left = COLONY_PIECES - len(fleet.colonies) if item == "colony_ship" else POST_PIECES - len(fleet.posts)
    return left - [ship.item for ship in fleet.ships].count(item)


def obstacle(play: StarfarersPlay, seat: int, item: str) -> str:
    """Why a player cannot have this, cost aside. Empty if they can."""
    fleet = play.state.fleets[seat]
    if item in PARTS:
        return "Your mother ship holds no more" if fleet.parts[item] >= MAX_PARTS[item] else ""
    if item == "spaceport":
        if len(fleet.ports) >= SPACEPORT_PIECES:
            return "All three are built"
        return "No colony to upgrade" if len(fleet.ports) == len(fleet.colonies) else ""
    if len(fleet.ships) >= TRANSPORTERS:
        return "All three transporters are flying"
    if not pieces_left(fleet, item):
        return "No colony pieces left" if item == "colony_ship" else "No trading posts left"
    return "" if _has_a_free_dock(play, fleet) else "No free space beside a spaceport"


def can_claim_ship(play: StarfarersPlay) -> bool:
    return bool(play.state.mover.ships_owed) and not obstacle(play, play.state.turn, "trade_ship")


CLAIM = Option("claim", "Launch your free trade ship")


def claim_ship(play: StarfarersPlay) -> None:
    play.state.mover.ships_owed -= 1
    play.emit("ship.claimed", play.state.turn)
    play.state.next(Launching(play.state.turn, "trade_ship", "gift"))


def fit(play: StarfarersPlay, seat: int, part: str) -> None:
    play.state.fleets[seat].parts[part] += 1
    play.emit("expansion.fitted", seat, cue="gain", item=part)


def change_fame(play: StarfarersPlay, seat: int, change: int) -> None:
    fleet = play.state.fleets[seat]
    change = max(-fleet.fame, min(MAX_FAME - fleet.fame, change))
    fleet.fame += change
    if change > 0:
        play.emit("fame.gained", seat, cue="gain", lesson="fame", count=change)
    elif change < 0:
        play.emit("fame.lost", seat, cue="wrong", lesson="fame", count=-change)


def note_building(state: State) -> None:
    """Once the player on move has built, five or six players all may."""
    if isinstance(step := state.agenda[-1], Building):
        step.built = True


def place(state: State, seat: int, number: int, item: str, dock: str) -> None:
    ships = state.fleets[seat].ships
    ships.append(Ship(number, item, dock))
    ships.sort(key=lambda ship: ship.number)


def _ask_launch(play: StarfarersPlay, step: Launching) -> list[Prompt]:
    fleet = play.state.fleets[step.seat]
    docks = tuple(Option(d, play.kit.star_map.labels[d], tone="home") for d in free_docks(play, step.seat))
    prompts: list[Prompt] = []
    for number in free_transporters(fleet):
        first = fleet.ships and number < fleet.ships[0].number
        prompts.append(
            Move(
                key=f"launch-{number}",
                seat=step.seat,
                text=f"Put transporter {with_rings(number)} beside your spaceport, as a {ITEMS[step.item]}."
                + (" It becomes your first ship." if first else ""),
                why="Any free transporter will do. Your ship with the fewest rings meets the encounters.",
                doing=f"is launching a {ITEMS[step.item]}",
                lesson="first-ship",
                pawn=pawn_id(play, step.seat, number),
                options=docks,
            )
        )
    if step.terms != "start":
        stranded = not founding.places_left(play, step.item)
        prompts.append(
            Choose(
                key="cancel",
                seat=step.seat,
                text="It has nowhere left to found." if stranded else "Or do without it.",
                why="Nothing is paid until the ship is on the board.",
                doing="is thinking again",
                required=False,
                options=(Option("cancel", "Decline the ship" if step.terms == "gift" else "Cancel"),),
            )
        )
    return prompts


def _launch(play: StarfarersPlay, step: Launching, prompt: Prompt, dock: str) -> None:
    state, seat = play.state, step.seat
    state.finish()
    if not isinstance(prompt, Move):
        play.emit("ship.declined", seat, item=step.item)
        return
    number = int(prompt.key.removeprefix("launch-"))
    if step.terms == "bought":
        bank.pay(play, seat, play.kit.costs[step.item])
        note_building(state)
    place(state, seat, number, step.item, dock)
    play.emit(
        "ship.launched",
        seat,
        cue="gain",
        spaces=(dock,),
        item=step.item,
        ship=number,
        pawn=prompt.pawn,
        space=dock,
    )
    if flight := state.flight:
        # Its transporter may have flown earlier this turn, but this is a new ship.
        flight.spent = [other for other in flight.spent if other != number]
        flight.jumps = [other for other in flight.jumps if other != number]
        exploring.explore(play, (dock,))


def _cannot_launch(play: StarfarersPlay, step: Launching) -> bool:
    fleet = play.state.fleets[step.seat]
    paid_for = (
        step.terms != "bought" or play.kit.real_cards or bank.holds(fleet.hand, play.kit.costs[step.item])
    )
    if paid_for and not obstacle(play, step.seat, step.item):
        return False
    if step.terms == "gift":
        fleet.ships_owed += 1
        play.emit("ship.owed", step.seat)
    play.state.finish()
    return True


RULES: Rules = {Launching: Rule(_ask_launch, _launch, _cannot_launch)}
