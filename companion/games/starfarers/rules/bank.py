"""Resource cards changing hands. With real cards nothing is counted: the players are told what to do."""

from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter

from companion.engine.chance import Chance
from companion.engine.prompts import Thing
from companion.games.starfarers.box import RESOURCES
from companion.games.starfarers.kit import RESERVE_OF_EACH
from companion.games.starfarers.state import StarfarersPlay
from companion.games.starfarers.steps import Cards

counts = itemgetter(*RESOURCES)


def tally(cards: Mapping[str, int]) -> Cards:
    """A copy for an event's facts, without the resources that there are none of."""
    return {resource: count for resource, count in cards.items() if count}


def holds(pile: Cards, cards: Mapping[str, int]) -> bool:
    for resource in cards:  # noqa: SIM110 (every open offer is checked at every step, and `all` is slower)
        if pile[resource] < cards[resource]:
            return False
    return True


def shift(cards: Mapping[str, int], source: Cards, target: Cards) -> None:
    for resource, count in cards.items():
        source[resource] -= count
        target[resource] += count


def pay(play: StarfarersPlay, seat: int, cards: Mapping[str, int]) -> None:
    if not play.kit.real_cards:
        shift(cards, play.state.fleets[seat].hand, play.state.bank)


def collect(play: StarfarersPlay, seat: int, cards: Mapping[str, int]) -> Cards:
    """Returns what the bank could pay."""
    if play.kit.real_cards:
        return dict(cards)
    bank, hand, paid = play.state.bank, play.state.fleets[seat].hand, {}
    for resource, count in cards.items():
        paid[resource] = count = min(count, bank[resource])
        bank[resource] -= count
        hand[resource] += count
    return paid


def can_spare(play: StarfarersPlay, seat: int, count: int) -> bool:
    return play.kit.real_cards or play.state.fleets[seat].cards >= count


def _blind_pick(chance: Chance, stream: str, pile: Cards) -> str:
    place = chance.below(stream, sum(pile.values()))
    for resource in RESOURCES:
        place -= pile[resource]
        if place < 0:
            break
    return resource


def _refill_if_empty(play: StarfarersPlay) -> None:
    state = play.state
    if not any(state.reserve.values()) and any(state.bank.values()):
        shift({r: min(play.kit.refill, state.bank[r]) for r in RESOURCES}, state.bank, state.reserve)
        play.emit("reserve.refilled")


def _ask_for_real_draw(play: StarfarersPlay, seat: int, count: int) -> None:
    """A short bank makes a smaller pile than the companion counts on, so the reminder says "if"."""
    play.emit("reserve.due", seat, lesson="reserve", count=count)
    for _ in range(count):
        play.state.reserve_draws += 1
        beyond_first_pile = play.state.reserve_draws - RESERVE_OF_EACH * len(RESOURCES)
        if beyond_first_pile >= 0 and beyond_first_pile % (play.kit.refill * len(RESOURCES)) == 0:
            play.emit("refill.due", count=play.kit.refill)


def draw_reserve(play: StarfarersPlay, seat: int, count: int = 1) -> None:
    state, drawn = play.state, dict.fromkeys(RESOURCES, 0)
    if play.kit.real_cards:
        _ask_for_real_draw(play, seat, count)
        return
    for _ in range(count):
        _refill_if_empty(play)
        if any(state.reserve.values()):
            resource = _blind_pick(state.chance, "reserve", state.reserve)
            shift({resource: 1}, state.reserve, state.fleets[seat].hand)
            drawn[resource] += 1
    if total := sum(drawn.values()):
        play.emit("reserve.drawn", seat, lesson="reserve", count=total)
        play.emit("reserve.seen", seat, only=(seat,), reveals=True, cards=tally(drawn))
        _refill_if_empty(play)


def steal(play: StarfarersPlay, thief: int, victim: int) -> None:
    fleets = play.state.fleets
    if play.kit.real_cards:
        play.emit("theft.due", thief, victim=victim)
    elif fleets[victim].cards:
        resource = _blind_pick(play.state.chance, "theft", fleets[victim].hand)
        shift({resource: 1}, fleets[victim].hand, fleets[thief].hand)
        play.emit("card.stolen", thief, victim=victim)
        play.emit("card.seen", thief, only=(thief, victim), reveals=True, resource=resource)


@lru_cache(maxsize=2048)
def things(most: tuple[int, ...], prefix: str = "", group: str = "") -> tuple[Thing, ...]:
    """The resources of a pile, for an `Amounts` prompt."""
    pile = zip(RESOURCES, most, strict=True)
    return tuple(Thing(prefix + resource, resource.title(), 0, n, group) for resource, n in pile if n)
