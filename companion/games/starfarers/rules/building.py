"""The trade and build phase, and building out of turn."""

from functools import lru_cache
from typing import Any

from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.box import PARTS
from companion.games.starfarers.kit import ITEMS
from companion.games.starfarers.rules import advice, bank, diplomacy, founding, mother_ship, shipyard, trading
from companion.games.starfarers.state import StarfarersPlay, pawn_id
from companion.games.starfarers.steps import Building, BuildingOutOfTurn, Launching, Shaking

_NOTHING = Option("nothing", "Nothing is affordable yet")
_OPTIONS = {item: Option(item, name.capitalize(), shipyard.USES[item]) for item, name in ITEMS.items()}


@lru_cache(maxsize=256)
def _spaceport(site: str, label: str) -> Option:
    return Option(f"spaceport:{site}", f"Spaceport at {label}", shipyard.USES["spaceport"], space=site)


def _purchases(play: StarfarersPlay, seat: int) -> list[Option]:
    kit, fleet = play.kit, play.state.fleets[seat]
    options = []
    for item in ITEMS if kit.real_cards else kit.affordable(bank.counts(fleet.hand)):
        if shipyard.obstacle(play, seat, item):
            continue
        if item == "spaceport":
            options += [
                _spaceport(site, kit.star_map.labels[site])
                for site in fleet.colonies
                if site not in fleet.ports
            ]
        elif item == "trade_ship" and (warning := advice.freight_warning(play, seat)):
            options.append(Option(item, _OPTIONS[item].label, f"Warning: {warning.lower()}"))
        elif item in PARTS or founding.places_left(play, item):
            options.append(_OPTIONS[item])
        else:
            options.append(Option(item, _OPTIONS[item].label, "Warning: it has nowhere left to found"))
    return options


def _privileges(play: StarfarersPlay) -> list[Option]:
    """What the player on move may do besides building."""
    state = play.state
    fleet = state.fleets[state.turn]
    options = [shipyard.CLAIM] if fleet.ships_owed and shipyard.can_claim_ship(play) else []
    if fleet.friendships:
        options += diplomacy.options(play)
    for ship in fleet.ships:
        if not founding.places_left(play, ship.item):
            label, pawn = f"Scrap {ITEMS[ship.item]} {ship.number}", pawn_id(play, state.turn, ship.number)
            options.append(
                Option(f"scrap:{ship.number}", label, "Nowhere left to found. No refund", pawn=pawn)
            )
    return options


def _menu(play: StarfarersPlay, seat: int, options: list[Option]) -> list[Prompt]:
    player = play.state.players[seat]
    if not options:
        if player.phone or player.bot or play.kit.real_cards:
            return []
        # Everyone sees the table screen, where a missing menu would betray a poor hand.
        options = [_NOTHING]
    text = "Build, or trade with the bank." if seat == play.state.turn else "Build something."
    return [
        Choose(
            key="build",
            seat=seat,
            text="Pay the bank, and tap what you build." if play.kit.real_cards else text,
            why="Trade and build as much as you like, in any order, before the mother ship is rolled.",
            doing="is building",
            required=False,
            secret=not play.kit.real_cards,
            cover=text,
            lesson="building",
            options=tuple(options),
        )
    ]


def _buy(play: StarfarersPlay, seat: int, choice: str) -> None:
    state, (item, _, site) = play.state, choice.partition(":")
    if choice == _NOTHING.id:
        return
    if item in ("colony_ship", "trade_ship"):
        play.emit("ship.ordered", seat, item=item)
        state.next(Launching(seat, item, "bought"))
        return
    bank.pay(play, seat, play.kit.costs[item])
    shipyard.note_building(state)
    if item == "spaceport":
        state.fleets[seat].ports.append(site)
        play.emit("spaceport.built", seat, cue="gain", spaces=(site,), space=site)
    else:
        shipyard.fit(play, seat, item)


def _order(play: StarfarersPlay, choice: str) -> None:
    state, seat = play.state, play.state.turn
    match choice.split(":"):
        case ["claim"]:
            shipyard.claim_ship(play)
        case ["fame" | "tribute"]:
            diplomacy.use(play, choice)
        case ["scrap", number]:
            state.mover.ships = [ship for ship in state.mover.ships if ship.number != int(number)]
            play.emit("ship.scrapped", seat, ship=int(number))
        case _:
            _buy(play, seat, choice)


def _others_may_build(play: StarfarersPlay, step: Building) -> bool:
    return step.built and play.kit.large


@lru_cache(maxsize=32)
def _done(seat: int, has_ships: bool, others_may_build: bool) -> Choose:
    return Choose(
        key="done",
        seat=seat,
        text="Trade and build, then say that you are done.",
        why="Then the others may build too." if others_may_build else "You have no ship to fly.",
        doing="is trading and building",
        options=(Option("done", "Done building" if has_ships else "End turn"),),
    )


def _ask_building(play: StarfarersPlay, step: Building) -> list[Prompt]:
    seat = play.state.turn
    has_ships, others_may_build = bool(play.state.fleets[seat].ships), _others_may_build(play, step)
    if has_ships and not others_may_build:
        text = "Trade and build, then roll the mother ship to fly."
        prompts = [mother_ship.flight_roll(play, text, "is trading and building")]
    else:
        prompts = [_done(seat, has_ships, others_may_build)]
    prompts += _menu(play, seat, [*_purchases(play, seat), *_privileges(play), *trading.exchanges(play)])
    if not play.kit.real_cards:
        prompts += trading.offer_prompts(play, play.kit.opponents[seat])
    return prompts


def _build(play: StarfarersPlay, step: Building, prompt: Prompt, answer: Any) -> None:
    state = play.state
    match prompt.key:
        case "shake":
            mother_ship.take_off(play, answer)
        case "done":
            state.offers = []
            play.emit("building.finished", state.turn)
            joining = play.kit.opponents[state.turn] if _others_may_build(play, step) else ()
            state.finish(*map(BuildingOutOfTurn, joining), Shaking())
        case "build" if ">" in answer:
            trading.trade_with_bank(play, answer)
        case "build":
            _order(play, answer)
        case _:
            trading.haggle(play, prompt, answer, play.kit.opponents[state.turn])


def _nothing_to_do(play: StarfarersPlay, step: Building) -> bool:
    state = play.state
    if state.fleets[state.turn].ships or bank.can_spare(play, state.turn, 1) or _privileges(play):
        return False
    state.offers = []
    joining = play.kit.opponents[state.turn] if _others_may_build(play, step) else ()
    state.finish(*map(BuildingOutOfTurn, joining), Shaking())
    return True


def _ask_joining(play: StarfarersPlay, step: BuildingOutOfTurn) -> list[Prompt]:
    done = Choose(
        key="done",
        seat=step.seat,
        text=f"{play.name(play.state.turn)} has built, so you may build too.",
        why="With five or six players everyone gets the chance. You may trade only with the player on move.",
        doing="may build out of turn",
        lesson="joining",
        options=(Option("done", "Done"),),
    )
    offers = [] if play.kit.real_cards else trading.offer_prompts(play, (step.seat,))
    return [done, *_menu(play, step.seat, _purchases(play, step.seat)), *offers]


def _join(play: StarfarersPlay, step: BuildingOutOfTurn, prompt: Prompt, answer: Any) -> None:
    match prompt.key:
        case "done":
            play.state.offers = []
            play.emit("building.finished", step.seat)
            play.state.finish()
        case "build":
            _buy(play, step.seat, answer)
        case _:
            trading.haggle(play, prompt, answer, (step.seat,))


def _too_few_cards(play: StarfarersPlay, step: BuildingOutOfTurn) -> bool:
    if bank.can_spare(play, step.seat, play.kit.cheapest):
        return False
    play.state.offers = []
    play.state.finish()
    return True


RULES: Rules = {
    Building: Rule(_ask_building, _build, _nothing_to_do),
    BuildingOutOfTurn: Rule(_ask_joining, _join, _too_few_cards),
}
