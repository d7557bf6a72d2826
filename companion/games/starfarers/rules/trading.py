"""Trades with the bank, and offers between players."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from companion.engine.prompts import Amounts, Choose, Option, Prompt, Thing
from companion.games.starfarers.box import RESOURCES
from companion.games.starfarers.messages import listed
from companion.games.starfarers.rules import bank
from companion.games.starfarers.state import Offer, StarfarersPlay, favours, unused_favour
from companion.games.starfarers.steps import Cards

BANK_RATES = {"ore": 3, "fuel": 3, "carbon": 3, "food": 3, "goods": 2}
MAX_OFFER = 12
# So that nobody can bury the player on move in offers.
MAX_OUT_OF_TURN = 4
_MAX_OF_EACH = (6,) * len(RESOURCES)
_TERMS = bank.things(_MAX_OF_EACH, "give-", "You give") + bank.things(_MAX_OF_EACH, "get-", "You get")
_TERM_IDS = [(resource, f"give-{resource}", f"get-{resource}") for resource in RESOURCES]
_name = attrgetter("name")
_ACCEPT, _DECLINE = Option("accept", "Accept"), Option("decline", "No, thanks")
_WITHDRAW = (Option("withdraw", "Withdraw my offer"),)


def rates(play: StarfarersPlay, seat: int) -> Cards:
    """The best price in each resource for one card from the bank."""
    fleet = play.state.fleets[seat]
    if not fleet.friendships:
        return BANK_RATES
    best, cards = dict(BANK_RATES), favours(play.kit, fleet, "rate")
    if seat == play.state.turn and (barter := unused_favour(play, "barter")):
        cards.append(barter)
    for card in cards:
        best[card.resource] = min(best[card.resource], card.amount)
    return best


@lru_cache(maxsize=256)
def _exchanges(give: str, rate: int, stocked: tuple[str, ...]) -> tuple[Option, ...]:
    return tuple(Option(f"{give}>{get}", f"{rate} {give} for 1 {get}") for get in stocked if get != give)


def exchanges(play: StarfarersPlay) -> list[Option]:
    """The bank trades that the player on move can make."""
    state = play.state
    hand, stocked = state.fleets[state.turn].hand, tuple(filter(state.bank.get, RESOURCES))
    options: list[Option] = []
    for give, rate in rates(play, state.turn).items():
        if hand[give] >= rate:
            options += _exchanges(give, rate, stocked)
    return options


def trade_with_bank(play: StarfarersPlay, exchange: str) -> None:
    state, (give, get) = play.state, exchange.split(">")
    rate = rates(play, state.turn)[give]
    if (barter := unused_favour(play, "barter")) and (barter.resource, barter.amount) == (give, rate):
        state.used.append("barter")
    bank.pay(play, state.turn, {give: rate})
    bank.collect(play, state.turn, {get: 1})
    play.emit("bank.traded", state.turn, lesson="bank", give={give: rate}, get={get: 1})


def _offer_form(seat: int, partners: Sequence[tuple[int, str]]) -> Amounts:
    """The same for any hand, so it can lie open on the table screen. Acceptance checks the cards."""
    addressees = tuple(Thing(f"to-{other}", name, 0, 1, "Only to") for other, name in partners)
    return Amounts(
        key="offer",
        seat=seat,
        text="Offer a trade." if len(partners) > 1 else f"Offer {partners[0][1]} a trade.",
        why="Any price will do if both agree. Every trade includes the player on move.",
        doing="is making an offer",
        required=False,
        things=_TERMS + (addressees if len(partners) > 1 else ()),
        min=1,
        max=MAX_OFFER,
    )


@lru_cache(maxsize=64)
def _offer_forms(mover: int, partners: tuple[int, ...], names: tuple[str, ...]) -> tuple[Amounts, ...]:
    """The form of the player on move, and then each partner's."""
    own = _offer_form(mover, [(seat, names[seat]) for seat in partners])
    return (own, *(_offer_form(seat, [(mover, names[mover])]) for seat in partners))


def _withdrawal(maker: int, words: str) -> Choose:
    return Choose(
        key="withdraw",
        seat=maker,
        text=f"You are offering {words}.",
        why="An offer stands until it is taken, turned down or withdrawn.",
        doing="is waiting for an answer",
        required=False,
        options=_WITHDRAW,
    )


def _reply(seat: int, maker: int, name: str, words: str, can_pay: bool) -> Choose:
    return Choose(
        key=f"reply-{maker}",
        seat=seat,
        text=f"{name} offers you {words}.",
        why="You may also answer with an offer of your own.",
        doing="is weighing an offer",
        required=False,
        secret=True,
        cover=f"Answer {name}'s offer.",
        lesson="offers",
        options=(_ACCEPT, _DECLINE) if can_pay else (_DECLINE,),
    )


def offer_prompts(play: StarfarersPlay, partners: tuple[int, ...]) -> list[Prompt]:
    """The player on move may deal with any of `partners`, and each of them with that player alone."""
    state = play.state
    names = tuple(map(_name, state.players))
    forms = _offer_forms(state.turn, partners, names)
    prompts: list[Prompt] = [*forms]
    if len(state.offered) >= MAX_OUT_OF_TURN:
        prompts[1:] = [form for form in forms[1:] if state.offered.count(form.seat) < MAX_OUT_OF_TURN]
    for offer in state.offers:
        maker, words = offer.seat, offer.words
        prompts.append(_withdrawal(maker, words))
        for seat in offer.to:
            can_pay = bank.holds(state.fleets[seat].hand, offer.get)
            prompts.append(_reply(seat, maker, names[maker], words, can_pay))
    return prompts


def haggle(play: StarfarersPlay, prompt: Prompt, answer: str | Cards, partners: Sequence[int]) -> None:
    seat = prompt.seat
    if isinstance(answer, dict):
        _make_offer(play, seat, answer, partners if seat == play.state.turn else [play.state.turn])
    elif answer == "withdraw":
        _drop_offers(play, seat)
        play.emit("offer.withdrawn", seat)
    else:
        maker = int(prompt.key.removeprefix("reply-"))
        offer = next(offer for offer in play.state.offers if offer.seat == maker)
        (_accept if answer == "accept" else _decline)(play, seat, offer)


def _drop_offers(play: StarfarersPlay, *seats: int) -> None:
    if offers := play.state.offers:
        play.state.offers = [offer for offer in offers if offer.seat not in seats]


def _make_offer(play: StarfarersPlay, seat: int, terms: Cards, partners: Sequence[int]) -> None:
    """It replaces the seat's last offer. A resource named on both sides cancels out."""
    state = play.state
    give: Cards = {}
    get: Cards = {}
    for resource, given, got in _TERM_IDS:
        if (net := terms[given] - terms[got]) > 0:
            give[resource] = net
        elif net < 0:
            get[resource] = -net
    _drop_offers(play, seat)
    state.offered.append(seat)
    if not give and not get:
        play.emit("offer.cleared", seat)
        return
    to = list(partners)
    if len(to) > 1:
        to = [other for other in to if terms[f"to-{other}"]] or to
    words = f"{listed(give)} for {listed(get)}"
    state.offers.append(Offer(seat, give, get, to, words))
    play.emit("offer.made", seat, give=dict(give), get=dict(get), to=list(to))


def _decline(play: StarfarersPlay, seat: int, offer: Offer) -> None:
    offer.to.remove(seat)
    play.emit("offer.declined", seat, maker=offer.seat)
    if not offer.to:
        _drop_offers(play, offer.seat)


def _accept(play: StarfarersPlay, seat: int, offer: Offer) -> None:
    maker, taker = play.state.fleets[offer.seat].hand, play.state.fleets[seat].hand
    if not bank.holds(maker, offer.give):
        _drop_offers(play, offer.seat)
        play.emit("offer.lapsed", seat, reveals=True, maker=offer.seat)
        return
    bank.shift(offer.give, maker, taker)
    bank.shift(offer.get, taker, maker)
    _drop_offers(play, offer.seat, seat)
    play.emit(
        "offer.accepted",
        seat,
        reveals=True,
        cue="gain",
        maker=offer.seat,
        give=dict(offer.get),
        get=dict(offer.give),
    )
