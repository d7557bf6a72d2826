"""A bot that explores, builds, trades and meets encounters. It keeps nothing between decisions."""

from random import Random

from companion.engine.answers import any_answer
from companion.engine.prompts import Amounts, Answer, Choose, Move, Prompt, Text
from companion.engine.views import Decision, SeatView
from companion.games.starfarers.board import FAR
from companion.games.starfarers.box import MAX_FAME, RESOURCES
from companion.games.starfarers.evaluation import Evaluation, pips
from companion.games.starfarers.hard_bot import choices as hard
from companion.games.starfarers.hard_bot.budget import Budget
from companion.games.starfarers.hard_bot.forecast import Forecast
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.state import Offer, Ship

PATIENCE = 8.0
# How often an easy bot lets a chance to trade or build go by.
EASY_LAPSES = 0.35
_FAVOUR_WORTH = {"fame": 9, "relief": 8, "stores": 8, "tribute": 6, "barter": 6, "science": 5, "jump": 4}


def _ids(prompt: Prompt | None) -> list[str]:
    return [option.id for option in prompt.options] if isinstance(prompt, Choose | Move) else []


class StarfarersBot:
    """Makes one decision from one seat's view."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def __call__(self, view: SeatView, generator: Random) -> Decision | None:
        prompts = {prompt.key: prompt for prompt in view.prompts}
        plans_ahead = view.skill == "hard" and not self._kit.real_cards
        evaluation = (Forecast if plans_ahead else Evaluation)(self._kit, view)
        if reply := _reply(evaluation, prompts):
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
            if not idle and (decision := _shop(evaluation, prompts, haggles=view.skill != "easy")):
                return decision
        if required.key.startswith(("fly-", "orders")):
            return _fly(evaluation, prompts)
        answer = hard.answer(evaluation, required) if isinstance(evaluation, Forecast) else None
        if answer is None:
            answer = _answer(evaluation, required)
        return Decision(required, any_answer(required, generator) if answer is None else answer)


def _reply(evaluation: Evaluation, prompts: dict[str, Prompt]) -> Decision | None:
    for offer in evaluation.public.offers:
        if prompt := prompts.get(f"reply-{offer.seat}"):
            threat = evaluation.public.fleets[offer.seat].points >= evaluation.public.goal - 2
            fair = "accept" in _ids(prompt) and not threat and _likes(evaluation, offer)
            return Decision(prompt, "accept" if fair else "decline")
    return None


def _likes(evaluation: Evaluation, offer: Offer) -> bool:
    if isinstance(evaluation, Forecast):
        return hard.accepts(evaluation, offer)
    return evaluation.gain(offer.get, offer.give) > 0.1


def _shop(evaluation: Evaluation, prompts: dict[str, Prompt], *, haggles: bool) -> Decision | None:
    menu = _ids(prompts.get("build"))
    for choice in menu:
        # The last ship stays, as a ship in flight is the way to fame.
        if choice in ("tribute", "claim", "fame") or (
            choice.startswith("scrap") and len(evaluation.fleet.ships) > 1
        ):
            return Decision(prompts["build"], choice)
    if isinstance(evaluation, Forecast):
        return _spend_budget(evaluation, prompts) or _buy_goods_for_fame(evaluation, prompts)
    crowded = evaluation.fleet.cards > 7
    for rank, item in enumerate(evaluation.wishes):
        saving = evaluation.spare(evaluation.wishes[0])
        if rank and not crowded and any(saving[r] < n for r, n in evaluation.kit.costs[item].items()):
            continue
        if choices := [choice for choice in menu if choice.partition(":")[0] == item]:
            return Decision(
                prompts["build"], min(choices, key=lambda choice: _remoteness(evaluation, choice))
            )
        if haggles and not rank and (offer := _offer(evaluation, prompts, item)):
            return offer
        if (not rank or crowded) and (exchange := _exchange(evaluation, prompts, item, crowded and not rank)):
            return exchange
    return _buy_goods_for_fame(evaluation, prompts)


def _spend_budget(forecast: Forecast, prompts: dict[str, Prompt]) -> Decision | None:
    """It tries the other players first, as they are cheaper than the bank."""
    budget, menu = Budget(forecast), _ids(prompts.get("build"))
    own_turn = forecast.public.turn == forecast.seat
    if own_turn and "offer" in prompts and (terms := hard.next_offer(forecast, budget)):
        return Decision(prompts["offer"], terms)
    plan = budget.best(forecast.hand)
    if choices := [choice for choice in menu if choice.partition(":")[0] == (plan.exchange or plan.item)]:
        return Decision(prompts["build"], min(choices, key=lambda choice: _remoteness(forecast, choice)))
    return None


def _remoteness(evaluation: Evaluation, choice: str) -> int:
    """How far a site or dock is from the places still worth flying to."""
    space = choice.rpartition(":")[2]
    if space not in evaluation.star_map.lanes:
        return 0
    away = evaluation.star_map.distances(space)
    return sum(
        sorted(away.get(target, FAR) for target in [*evaluation.open_sites, *evaluation.open_posts])[:5]
    )


def _offer(evaluation: Evaluation, prompts: dict[str, Prompt], item: str) -> Decision | None:
    """One offer a turn, when a single card is missing."""
    spare = evaluation.spare(item)
    missing = [resource for resource in RESOURCES for _ in range(-spare[resource])]
    surplus = max(RESOURCES, key=spare.__getitem__)
    own_turn = evaluation.public.turn == evaluation.seat
    if (
        "offer" not in prompts
        or not own_turn
        or evaluation.public.offers_made
        or len(missing) != 1
        or spare[surplus] < 1
    ):
        return None
    count = 2 if spare[surplus] >= 2 and evaluation.private.rates[surplus] > 2 else 1
    return Decision(prompts["offer"], {f"give-{surplus}": count, f"get-{missing[0]}": 1})


def _exchange(
    evaluation: Evaluation, prompts: dict[str, Prompt], item: str, hurried: bool
) -> Decision | None:
    """A bank trade toward an item, if the bank can supply all that is missing or the hand is at risk."""
    spare, rates = evaluation.spare(item), evaluation.private.rates
    missing = {resource: -count for resource, count in spare.items() if count < 0}
    buys = sum(count // rates[resource] for resource, count in spare.items() if count > 0)
    stocked = all(evaluation.public.bank[resource] >= count for resource, count in missing.items())
    if not hurried and (buys < sum(missing.values()) or not stocked):
        return None
    for give in sorted(RESOURCES, key=lambda resource: (rates[resource], -spare[resource])):
        for get in missing:
            if spare[give] >= rates[give] and f"{give}>{get}" in _ids(prompts.get("build")):
                return Decision(prompts["build"], f"{give}>{get}")
    return None


def _buy_goods_for_fame(evaluation: Evaluation, prompts: dict[str, Prompt]) -> Decision | None:
    cards = [
        card for card in evaluation.kit.friendships.values() if card.title in evaluation.fleet.friendships
    ]
    for card in cards:
        if card.effect == "fame" and evaluation.fleet.fame < MAX_FAME and not evaluation.hand[card.resource]:
            for give in RESOURCES:
                if evaluation.hand[give] > 3 and f"{give}>{card.resource}" in _ids(prompts.get("build")):
                    return Decision(prompts["build"], f"{give}>{card.resource}")
    return None


def _fly(evaluation: Evaluation, prompts: dict[str, Prompt]) -> Decision:
    orders = _ids(prompts.get("orders"))
    for order in orders:
        if order.startswith(("found", "claim")):
            return Decision(prompts["orders"], order)
    for ship in evaluation.fleet.ships:
        if isinstance(move := prompts.get(f"fly-{ship.number}"), Move):
            target = evaluation.best_target(
                ship, FAR if not move.options[-1].route else evaluation.public.speed or 0
            )
            if target is None and "end" in orders:
                continue
            distance = evaluation.star_map.distances(target or ship.space)
            far_off = distance.get(ship.space, FAR) > 2 * (
                evaluation.public.speed or 0
            ) and target not in _ids(move)
            if far_off and f"jump:{ship.number}" in orders and _can_land(evaluation, ship, target):
                return Decision(prompts["orders"], f"jump:{ship.number}")
            return Decision(move, min(_ids(move), key=lambda stop: distance.get(stop, FAR)))
    return Decision(prompts["orders"], "end")


def _can_land(evaluation: Evaluation, ship: Ship, target: str | None) -> bool:
    post = evaluation.star_map.posts.get(target or "")
    return not evaluation.kit.real_cards and (not post or post.number <= evaluation.fleet.parts["freight"])


def _answer(evaluation: Evaluation, prompt: Prompt) -> Answer | None:
    """None where any answer is as good as another."""
    fleets, choices = evaluation.public.fleets, _ids(prompt)
    match prompt:
        case Amounts(key="discard" | "pay"):
            return evaluation.cheapest(prompt.min)
        case Amounts(key="gift"):
            return evaluation.cheapest(min(prompt.max, 3 if evaluation.fleet.cards > 6 else 2))
        case Amounts(key="take"):
            return evaluation.dearest(prompt.min, {thing.id: thing.max for thing in prompt.things})
        case Amounts(key="tribute"):
            leaders = sorted(prompt.things, key=lambda thing: -fleets[int(thing.id)].points)
            return {thing.id: 1 for thing in leaders[: prompt.max]}
        case Choose(key="donate" | "swap"):
            return min(
                choices, key=lambda resource: evaluation.card_worth(resource, evaluation.hand[resource])
            )
        case Choose(key="steal"):
            return max(choices, key=lambda seat: (fleets[int(seat)].points, fleets[int(seat)].cards))
        case Choose(key="draft"):
            return max(choices, key=evaluation.site_worth)
        case Choose(key="fit" | "equip"):
            return next((item for item in evaluation.wishes if item in choices), choices[0])
        case Choose(key="strip"):
            return next((item for item in reversed(evaluation.wishes) if item in choices), choices[0])
        case Choose(key="friendship"):
            return max(choices, key=lambda name: _favour_worth(evaluation, name))
        case Choose(key="decide"):
            return _decide(evaluation, prompt)
        case Choose(key="report"):
            return "deal" if "deal" in choices else "done"
        case Choose(key="use-friendship"):
            return choices[-1 if evaluation.kit.real_cards else 0]
        case Choose(key="way" | "evade" | "gift"):
            return choices[0]
        case Choose() if prompt.key.startswith("peek"):
            return "number"
        case Move():
            return min(choices, key=lambda dock: _remoteness(evaluation, dock))
    return None


def _favour_worth(evaluation: Evaluation, name: str) -> float:
    card = evaluation.kit.friendships[name]
    held = {c.effect for c in evaluation.kit.friendships.values() if c.title in evaluation.fleet.friendships}
    if card.effect in ("harvest", "rate"):
        return evaluation.income[card.resource] / pips("8") * 3
    return 0 if card.effect in held - {"science"} else _FAVOUR_WORTH.get(card.effect, 2)


def _decide(evaluation: Evaluation, prompt: Choose) -> str:
    """It judges as a person would, by the answers on offer and the mother ships round the table."""
    rivals = [fleet for seat, fleet in enumerate(evaluation.public.fleets) if seat != evaluation.seat]
    guns = evaluation.fleet.firepower - sum(fleet.parts["cannon"] for fleet in rivals) / len(rivals)
    boosters = evaluation.fleet.parts["booster"] - sum(fleet.parts["booster"] for fleet in rivals) / len(
        rivals
    )
    bold, careful = (option.label for option in prompt.options)
    if careful == "Refuse":
        return "careful"
    if bold == "Dive in":
        return "bold" if boosters > 0.5 else "careful"
    if careful == "Try to flee":
        return "bold" if guns >= min(boosters, 0.5) else "careful"
    return "bold" if (guns if bold.startswith("Fight") else boosters) > -1.5 else "careful"
