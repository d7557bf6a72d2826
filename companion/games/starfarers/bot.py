"""A bot that explores, builds, trades and meets encounters. It keeps nothing between decisions."""

from random import Random

from companion.engine.answers import any_answer
from companion.engine.prompts import Amounts, Answer, Choose, Move, Prompt, Text
from companion.engine.views import Decision, SeatView
from companion.games.starfarers.box import MAX_FAME, RESOURCES
from companion.games.starfarers.chart import FAR
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.outlook import Outlook, pips
from companion.games.starfarers.state import Ship

PATIENCE = 8.0
# How often an easy bot lets a chance to trade or build go by.
EASY_LAPSES = 0.35
_FAVOUR_WORTH = {"fame": 9, "relief": 8, "stores": 8, "tribute": 6, "barter": 6, "science": 5, "jump": 4}


def _ids(prompt: Prompt | None) -> list[str]:
    return [option.id for option in prompt.options] if isinstance(prompt, Choose | Move) else []


class Captain:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def __call__(self, view: SeatView, generator: Random) -> Decision | None:
        prompts = {prompt.key: prompt for prompt in view.prompts}
        outlook = Outlook(self._kit, view)
        if reply := _reply(outlook, prompts):
            return reply
        required = next((prompt for prompt in view.prompts if prompt.required), None)
        if required is None:
            return None
        if isinstance(required, Text):
            return Decision(prompts["deal"], "deal")
        if required.key in ("shake", "done"):
            if "withdraw" in prompts:
                return Decision(prompts["withdraw"], "withdraw", PATIENCE)
            # A bot that takes over a seat cannot see or pay real cards.
            idle = self._kit.real_cards or (view.skill == "easy" and generator.random() < EASY_LAPSES)
            if not idle and (decision := _shop(outlook, prompts, haggles=view.skill != "easy")):
                return decision
        if required.key.startswith(("fly-", "orders")):
            return _fly(outlook, prompts)
        answer = _answer(outlook, required)
        return Decision(required, any_answer(required, generator) if answer is None else answer)


def _reply(outlook: Outlook, prompts: dict[str, Prompt]) -> Decision | None:
    for offer in outlook.public.offers:
        if prompt := prompts.get(f"reply-{offer.seat}"):
            threat = outlook.public.fleets[offer.seat].points >= outlook.public.goal - 2
            fair = "accept" in _ids(prompt) and not threat and outlook.gain(offer.get, offer.give) > 0.1
            return Decision(prompt, "accept" if fair else "decline")
    return None


def _shop(outlook: Outlook, prompts: dict[str, Prompt], *, haggles: bool) -> Decision | None:
    menu = _ids(prompts.get("build"))
    for choice in menu:
        # The last ship stays, as a ship in flight is the way to fame.
        if choice in ("tribute", "claim", "fame") or (
            choice.startswith("scrap") and len(outlook.fleet.ships) > 1
        ):
            return Decision(prompts["build"], choice)
    crowded = outlook.fleet.cards > 7
    for rank, item in enumerate(outlook.wishes):
        saving = outlook.spare(outlook.wishes[0])
        if rank and not crowded and any(saving[r] < n for r, n in outlook.kit.costs[item].items()):
            continue
        if choices := [choice for choice in menu if choice.partition(":")[0] == item]:
            return Decision(prompts["build"], min(choices, key=lambda choice: _remoteness(outlook, choice)))
        if haggles and not rank and (offer := _offer(outlook, prompts, item)):
            return offer
        if (not rank or crowded) and (exchange := _exchange(outlook, prompts, item, crowded and not rank)):
            return exchange
    return _buy_goods_for_fame(outlook, prompts)


def _remoteness(outlook: Outlook, choice: str) -> int:
    """How far a site or dock is from the places still worth flying to."""
    space = choice.rpartition(":")[2]
    if space not in outlook.chart.lanes:
        return 0
    away = outlook.chart.distances(space)
    return sum(sorted(away.get(target, FAR) for target in [*outlook.open_sites, *outlook.open_posts])[:5])


def _offer(outlook: Outlook, prompts: dict[str, Prompt], item: str) -> Decision | None:
    """One offer a turn, when a single card is missing."""
    spare = outlook.spare(item)
    missing = [resource for resource in RESOURCES for _ in range(-spare[resource])]
    surplus = max(RESOURCES, key=spare.__getitem__)
    own_turn = outlook.public.turn == outlook.seat
    if (
        "offer" not in prompts
        or not own_turn
        or outlook.public.offers_made
        or len(missing) != 1
        or spare[surplus] < 1
    ):
        return None
    count = 2 if spare[surplus] >= 2 and outlook.private.rates[surplus] > 2 else 1
    return Decision(prompts["offer"], {f"give-{surplus}": count, f"get-{missing[0]}": 1})


def _exchange(outlook: Outlook, prompts: dict[str, Prompt], item: str, hurried: bool) -> Decision | None:
    """A bank trade toward an item, if the bank can supply all that is missing or the hand is at risk."""
    spare, rates = outlook.spare(item), outlook.private.rates
    missing = {resource: -count for resource, count in spare.items() if count < 0}
    buys = sum(count // rates[resource] for resource, count in spare.items() if count > 0)
    stocked = all(outlook.public.bank[resource] >= count for resource, count in missing.items())
    if not hurried and (buys < sum(missing.values()) or not stocked):
        return None
    for give in sorted(RESOURCES, key=lambda resource: (rates[resource], -spare[resource])):
        for get in missing:
            if spare[give] >= rates[give] and f"{give}>{get}" in _ids(prompts.get("build")):
                return Decision(prompts["build"], f"{give}>{get}")
    return None


def _buy_goods_for_fame(outlook: Outlook, prompts: dict[str, Prompt]) -> Decision | None:
    cards = [card for card in outlook.kit.friendships.values() if card.title in outlook.fleet.friendships]
    for card in cards:
        if card.effect == "fame" and outlook.fleet.fame < MAX_FAME and not outlook.hand[card.resource]:
            for give in RESOURCES:
                if outlook.hand[give] > 3 and f"{give}>{card.resource}" in _ids(prompts.get("build")):
                    return Decision(prompts["build"], f"{give}>{card.resource}")
    return None


def _fly(outlook: Outlook, prompts: dict[str, Prompt]) -> Decision:
    orders = _ids(prompts.get("orders"))
    for order in orders:
        if order.startswith(("found", "claim")):
            return Decision(prompts["orders"], order)
    for ship in outlook.fleet.ships:
        if isinstance(move := prompts.get(f"fly-{ship.number}"), Move):
            target = outlook.best_target(
                ship, FAR if not move.options[-1].route else outlook.public.speed or 0
            )
            if target is None and "end" in orders:
                continue
            distance = outlook.chart.distances(target or ship.space)
            far_off = distance.get(ship.space, FAR) > 2 * (outlook.public.speed or 0) and target not in _ids(
                move
            )
            if far_off and f"jump:{ship.number}" in orders and _can_land(outlook, ship, target):
                return Decision(prompts["orders"], f"jump:{ship.number}")
            return Decision(move, min(_ids(move), key=lambda stop: distance.get(stop, FAR)))
    return Decision(prompts["orders"], "end")


def _can_land(outlook: Outlook, ship: Ship, target: str | None) -> bool:
    post = outlook.chart.posts.get(target or "")
    return not outlook.kit.real_cards and (not post or post.number <= outlook.fleet.parts["freight"])


def _answer(outlook: Outlook, prompt: Prompt) -> Answer | None:
    """None where any answer is as good as another."""
    fleets, choices = outlook.public.fleets, _ids(prompt)
    match prompt:
        case Amounts(key="discard" | "pay"):
            return outlook.cheapest(prompt.min)
        case Amounts(key="gift"):
            return outlook.cheapest(min(prompt.max, 3 if outlook.fleet.cards > 6 else 2))
        case Amounts(key="take"):
            return outlook.dearest(prompt.min, {thing.id: thing.max for thing in prompt.things})
        case Amounts(key="tribute"):
            leaders = sorted(prompt.things, key=lambda thing: -fleets[int(thing.id)].points)
            return {thing.id: 1 for thing in leaders[: prompt.max]}
        case Choose(key="donate" | "swap"):
            return min(choices, key=lambda resource: outlook.card_worth(resource, outlook.hand[resource]))
        case Choose(key="steal"):
            return max(choices, key=lambda seat: (fleets[int(seat)].points, fleets[int(seat)].cards))
        case Choose(key="draft"):
            return max(choices, key=outlook.site_worth)
        case Choose(key="fit" | "equip"):
            return next((item for item in outlook.wishes if item in choices), choices[0])
        case Choose(key="strip"):
            return next((item for item in reversed(outlook.wishes) if item in choices), choices[0])
        case Choose(key="friendship"):
            return max(choices, key=lambda name: _favour_worth(outlook, name))
        case Choose(key="decide"):
            return _decide(outlook, prompt)
        case Choose(key="report"):
            return "deal" if "deal" in choices else "done"
        case Choose(key="way" | "evade" | "gift"):
            return choices[0]
        case Choose() if prompt.key.startswith("peek"):
            return "number"
        case Move():
            return min(choices, key=lambda dock: _remoteness(outlook, dock))
    return None


def _favour_worth(outlook: Outlook, name: str) -> float:
    card = outlook.kit.friendships[name]
    held = {c.effect for c in outlook.kit.friendships.values() if c.title in outlook.fleet.friendships}
    if card.effect in ("harvest", "rate"):
        return outlook.income[card.resource] / pips("8") * 3
    return 0 if card.effect in held - {"science"} else _FAVOUR_WORTH.get(card.effect, 2)


def _decide(outlook: Outlook, prompt: Choose) -> str:
    """It judges as a person would, by the answers on offer and the mother ships round the table."""
    rivals = [fleet for seat, fleet in enumerate(outlook.public.fleets) if seat != outlook.seat]
    guns = outlook.fleet.firepower - sum(fleet.parts["cannon"] for fleet in rivals) / len(rivals)
    boosters = outlook.fleet.parts["booster"] - sum(fleet.parts["booster"] for fleet in rivals) / len(rivals)
    bold, careful = (option.label for option in prompt.options)
    if careful == "Refuse":
        return "careful"
    if bold == "Dive in":
        return "bold" if boosters > 0.5 else "careful"
    if careful == "Try to flee":
        return "bold" if guns >= min(boosters, 0.5) else "careful"
    return "bold" if (guns if bold.startswith("Fight") else boosters) > -1.5 else "careful"
