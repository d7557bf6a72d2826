"""A hard bot's trades, purchases and answers."""

from collections import Counter
from itertools import combinations_with_replacement

from companion.engine.prompts import Amounts, Answer, Choose, Move, Prompt
from companion.games.starfarers.box import RESOURCES
from companion.games.starfarers.hard_bot.budget import Budget
from companion.games.starfarers.hard_bot.forecast import Forecast
from companion.games.starfarers.hard_bot.odds import Odds
from companion.games.starfarers.kit import ITEMS
from companion.games.starfarers.rules.bank import holds
from companion.games.starfarers.rules.encounters import QUESTIONS
from companion.games.starfarers.state import Offer
from companion.games.starfarers.steps import Cards

# People are given time to answer each offer, so more would try their patience.
MAX_OFFERS = 3
# It never asks for a resource of which it holds this many.
PLENTY = 3
# In cards. A trade helps the other side too.
MIN_GAIN_TO_OFFER = 0.7
MIN_GAIN_TO_ACCEPT = 1.1
# A gift is made after building, so the hand has a round in which to recover.
GIFT_COST = 0.7


def accepts(forecast: Forecast, offer: Offer) -> bool:
    return Budget(forecast).gain(offer.get, offer.give) > MIN_GAIN_TO_ACCEPT


def next_offer(forecast: Forecast, budget: Budget) -> Cards | None:
    """It tries its best swaps of one card for one, and then gives two for one."""
    made = forecast.public.offers_made
    if made >= MAX_OFFERS or not any(rival.cards for rival in forecast.rivals):
        return None
    offers = _offers(forecast, budget, 1)[: MAX_OFFERS - 1]
    if made >= len(offers):
        offers += _offers(forecast, budget, 2)
    return offers[made] if made < len(offers) else None


def _offers(forecast: Forecast, budget: Budget, size: int) -> list[Cards]:
    """Those worth making that give `size` cards for one, best first."""
    gains, wanted = [], [resource for resource in RESOURCES if forecast.hand[resource] < PLENTY]
    for cards in combinations_with_replacement(RESOURCES, size):
        if holds(forecast.hand, give := Counter(cards)):
            gains += [(budget.gain(give, {get: 1}), cards, get) for get in wanted if get not in give]
    return [
        {f"give-{resource}": cards.count(resource) for resource in cards} | {f"get-{get}": 1}
        for gain, cards, get in sorted(gains, reverse=True)
        if gain > MIN_GAIN_TO_OFFER
    ]


def answer(forecast: Forecast, prompt: Prompt) -> Answer | None:
    """None where a normal bot's answer will do."""
    budget = Budget(forecast)
    match prompt:
        case Amounts(key="discard" | "pay"):
            return budget.cheapest(prompt.min)
        case Amounts(key="take"):
            return budget.dearest(prompt.min, {thing.id: thing.max for thing in prompt.things})
        case Amounts(key="gift"):
            odds, stranger = Odds(forecast), "traveler" if "Traveler" in prompt.text else "merchant"
            gifts = [budget.cheapest(size) for size in range(prompt.max + 1)]
            return max(
                gifts,
                key=lambda gift: (
                    odds.gift_worth(stranger, sum(gift.values())) + GIFT_COST * budget.gain(gift, {})
                ),
            )
        case Choose(key="decide"):
            kind = next(kind for kind, (question, _, _) in QUESTIONS.items() if question == prompt.text)
            return "bold" if Odds(forecast).should_dare(kind) else "careful"
        case Choose(key="friendship"):
            cards = [forecast.kit.friendships[option.id] for option in prompt.options]
            return max(cards, key=forecast.friendship_income).id
        case Move():
            item = "trade_ship" if ITEMS["trade_ship"] in prompt.text else "colony_ship"
            return max(
                (option.id for option in prompt.options), key=lambda dock: forecast.launch_worth(item, dock)
            )
    return None
