"""Tokens, the roll for first, and the beginners' layout or the draft."""

from companion.engine.chance import Chance
from companion.engine.play import Play, Player
from companion.engine.prompts import D6, Choose, Option, Prompt
from companion.engine.roll_off import RollOff
from companion.engine.steps import Rule, Rules
from companion.errors import UserError
from companion.games.starfarers.board import FAR
from companion.games.starfarers.box import HOME_STACKS, PARTS, RESOURCES
from companion.games.starfarers.kit import RESERVE_OF_EACH, Kit
from companion.games.starfarers.rules import bank, shipyard
from companion.games.starfarers.rules.turns import TURNS
from companion.games.starfarers.state import BLOCKER, UNNAMED, Fleet, StarfarersPlay, State
from companion.games.starfarers.steps import AnyStep, Drafting, Equipping, Launching, NamingToken, Starting

STARTING_CARDS = 3


def new_game(kit: Kit, players: list[Player], seed: str) -> StarfarersPlay:
    if kit.real_cards and any(player.bot for player in players):
        raise UserError("Bots cannot hold real cards. Seat only people, or let the companion keep the hands.")
    chance, planets = Chance(seed), kit.star_map.planets
    stacks = {name: chance.shuffled("tokens", stack) for name, stack in kit.stacks.items()}
    far = {index for index, planet in enumerate(planets) if planet.stack not in HOME_STACKS}
    state = State(
        players=players,
        chance=chance,
        agenda=[RollOff(list(range(len(players))))],
        fleets=[
            Fleet(dict.fromkeys(RESOURCES, 0), dict.fromkeys(PARTS, 0), unseen=set(far)) for _ in players
        ],
        bank=dict.fromkeys(RESOURCES, kit.cards_of_each - RESERVE_OF_EACH),
        reserve=dict.fromkeys(RESOURCES, RESERVE_OF_EACH),
        tokens=[UNNAMED if kit.real_cards else stacks[planet.stack].pop() for planet in planets],
        spare_tokens=list(kit.spare_tokens),
        face_down=far,
    )
    for fleet in state.fleets:
        fleet.parts["booster"] = kit.large + (kit.quick.boosters if kit.quick else 0)
        fleet.parts["freight"] = kit.quick.freight if kit.quick else 0
    play = Play(kit, state)
    if kit.real_cards:
        play.emit("tokens.due", tinted=kit.large)
    for site, mark in kit.layout.items():
        if (seat := int(mark[0]) - 1) < len(players):
            _settle(state, seat, site, port=mark.endswith("port"))
    if kit.layout:
        _block_free_sites(play)
        for seat in range(len(players)):
            for item, dock in zip(_starting_ships(kit), _outward_docks(play, seat), strict=False):
                shipyard.place(state, seat, shipyard.free_transporters(state.fleets[seat])[0], item, dock)
    return play


def _starting_ships(kit: Kit) -> tuple[str, ...]:
    return ("colony_ship", "trade_ship") if kit.quick else ("colony_ship",)


def _outward_docks(play: StarfarersPlay, seat: int) -> list[str]:
    star_map = play.kit.star_map
    far = [name for name, site in star_map.sites.items() if not site.home]
    docks = shipyard.free_docks(play, seat)
    return sorted(docks, key=lambda dock: min((star_map.distances(dock).get(s, FAR) for s in far), default=0))


def _settle(state: State, seat: int, site: str, *, port: bool) -> None:
    state.settled[site] = seat
    state.fleets[seat].colonies.append(site)
    if port:
        state.fleets[seat].ports.append(site)


def _free_home_sites(play: StarfarersPlay) -> list[str]:
    return [
        name for name, site in play.kit.star_map.sites.items() if site.home and name not in play.state.settled
    ]


def _block_free_sites(play: StarfarersPlay) -> None:
    play.state.settled.update(dict.fromkeys(_free_home_sites(play), BLOCKER))


def _roll_for_first(play: StarfarersPlay, step: RollOff, prompt: Prompt, faces: list[int]) -> None:
    state, kit = play.state, play.kit
    if (first := step.record(play, sum(faces), faces)) is None:
        return
    state.turn = state.first = first
    order = [first, *play.others(first)]
    steps: list[AnyStep] = []
    if kit.real_cards:
        steps += [NamingToken(planet) for planet in range(len(state.tokens)) if planet not in state.face_down]
    if not kit.layout:
        rounds = [order, order[::-1]] if kit.large else [order, order[::-1], order]
        steps += [
            Drafting(seat, port=n == len(rounds)) for n, seats in enumerate(rounds, 1) for seat in seats
        ]
        steps += [Launching(seat, item, "start") for seat in order for item in _starting_ships(kit)]
    if kit.large:
        steps.append(Equipping(order))
    state.finish(*steps, Starting())


def _ask_draft(play: StarfarersPlay, step: Drafting) -> list[Prompt]:
    star_map, tokens = play.kit.star_map, play.state.tokens
    options = tuple(
        Option(
            site,
            star_map.labels[site],
            ", ".join(f"{star_map.planets[p].resource} on {tokens[p]}" for p in star_map.sites[site].planets),
            space=site,
        )
        for site in _free_home_sites(play)
    )
    return [
        Choose(
            key="draft",
            seat=step.seat,
            text=f"Pick a home site for your {'spaceport' if step.port else 'colony'}.",
            why="It collects from both planets beside it. Numbers near 7 come up most often.",
            doing="is picking a home site",
            lesson="production",
            options=options,
        )
    ]


def _draft(play: StarfarersPlay, step: Drafting, prompt: Prompt | None, site: str) -> None:
    _settle(play.state, step.seat, site, port=step.port)
    piece = "spaceport" if step.port else "colony"
    play.emit("site.drafted", step.seat, cue="gain", spaces=(site,), item=piece, space=site)
    play.state.finish()


def _take_last_site(play: StarfarersPlay, step: Drafting) -> bool:
    if len(sites := _free_home_sites(play)) == 1:
        _draft(play, step, None, sites[0])
    return len(sites) == 1


def _ask_equipment(play: StarfarersPlay, step: Equipping) -> list[Prompt]:
    return [
        Choose(
            key="equip",
            seat=seat,
            text="Pick your starting expansion.",
            why="With five or six players, everyone starts with a booster and one of these.",
            doing="is picking an expansion",
            options=(shipyard.PART_OPTIONS["cannon"], shipyard.PART_OPTIONS["freight"]),
        )
        for seat in step.seats
    ]


def _equip(play: StarfarersPlay, step: Equipping, prompt: Prompt, part: str) -> None:
    shipyard.fit(play, prompt.seat, part)
    step.seats.remove(prompt.seat)
    if not step.seats:
        play.state.finish()


def _start(play: StarfarersPlay, step: Starting) -> bool:
    _block_free_sites(play)
    hand = play.kit.quick.cards if play.kit.quick else STARTING_CARDS
    if play.kit.real_cards:
        play.emit("pile.due", lesson="reserve", count=RESERVE_OF_EACH, hand=hand)
        play.state.reserve_draws = hand * play.kit.seats
    else:
        for seat in range(play.kit.seats):
            bank.draw_reserve(play, seat, hand)
    TURNS.begin_turn(play, play.state.first)
    return True


RULES: Rules = {
    RollOff: Rule(lambda play, step: [step.prompt((D6, D6))], _roll_for_first),
    Drafting: Rule(_ask_draft, _draft, _take_last_site),
    Equipping: Rule(_ask_equipment, _equip),
    Starting: Rule(skip=_start),
}
