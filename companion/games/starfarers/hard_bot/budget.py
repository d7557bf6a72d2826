"""The best way to spend a hand, which is also what the hand is worth."""

from typing import NamedTuple

from companion.games.starfarers.box import RESOURCES
from companion.games.starfarers.hard_bot.forecast import Forecast
from companion.games.starfarers.rules.production import SAFE_HAND
from companion.games.starfarers.steps import Cards

# Looking further ahead makes a large hand slow to weigh on a Pi.
MAX_PURCHASES = 2
# What is left of a purchase's profit if it must wait a turn, and for each card that it lacks.
WAITING = 0.88
LACKING = 0.65
# What a second such item is worth beside the first.
REPEATED = 0.75


class Spending(NamedTuple):
    worth: float
    item: str = ""
    """What to buy first. Empty if the hand is best kept."""
    exchange: str = ""
    """The bank trade to make before that, such as "ore>food"."""


class Budget:
    """Searches the next few purchases, with the bank trades that they need."""

    def __init__(self, forecast: Forecast) -> None:
        self._forecast = forecast
        self._rates, self._costs = forecast.private.rates, forecast.kit.costs
        # Cards that are still in the hand when the game ends are worth nothing.
        keeping = min(1.0, forecast.rounds / 3)
        self._card = {r: keeping * (0.85 + 1 / (3 + forecast.income[r])) for r in RESOURCES}
        self._prices = {item: self._kept(cost) for item, cost in self._costs.items()}
        self._found: dict[tuple[object, ...], Spending] = {}

    def best(self, hand: Cards, bought: tuple[str, ...] = ()) -> Spending:
        key = (*hand.values(), *sorted(bought))
        if key not in self._found:
            self._found[key] = self._search(hand, bought)
        return self._found[key]

    def _search(self, hand: Cards, bought: tuple[str, ...]) -> Spending:
        prospect, choices = 0.0, []
        for item, full_worth in self._forecast.item_worth.items():
            cost, worth = self._costs[item], full_worth * REPEATED ** bought.count(item)
            if (profit := (worth - self._prices[item]) * WAITING) > prospect:
                missing = sum([n - hand[resource] for resource, n in cost.items() if n > hand[resource]])
                prospect = max(prospect, profit * LACKING**missing)
            if len(bought) < MAX_PURCHASES and (paid := self._pay(hand, cost)):
                left, exchange = paid
                choices.append(Spending(worth + self.best(left, (*bought, item)).worth, item, exchange))
        # A round's production comes in before the next chance to spend, and a 7 may come with it.
        at_risk = min(0.25, max(0, 0.06 * (sum(hand.values()) + 3 - SAFE_HAND)))
        return max([Spending((self._kept(hand) + prospect) * (1 - at_risk)), *choices])

    def _kept(self, cards: Cards) -> float:
        return sum([self._card[resource] * count for resource, count in cards.items()])

    def _pay(self, hand: Cards, cost: Cards) -> tuple[Cards, str] | None:
        """The hand after paying, and the first bank trade needed. None if it cannot be paid."""
        left, first = {resource: count - cost.get(resource, 0) for resource, count in hand.items()}, ""
        for get in cost:
            if -left[get] > self._forecast.public.bank[get]:
                return None
            while left[get] < 0:
                spare = [resource for resource in RESOURCES if left[resource] >= self._rates[resource]]
                if not spare:
                    return None
                give = max(spare, key=lambda resource: left[resource] - 2 * self._rates[resource])
                left[give] -= self._rates[give]
                left[get] += 1
                first = first or f"{give}>{get}"
        return left, first

    def gain(self, give: Cards, get: Cards) -> float:
        hand = self._forecast.hand
        after = {resource: n - give.get(resource, 0) + get.get(resource, 0) for resource, n in hand.items()}
        return self.best(after).worth - self.best(hand).worth

    def cheapest(self, count: int) -> Cards:
        hand, picked = self._forecast.hand, dict.fromkeys(RESOURCES, 0)
        for _ in range(count):
            held = [resource for resource in RESOURCES if hand[resource] > picked[resource]]
            picked[max(held, key=lambda r: self.gain(picked | {r: picked[r] + 1}, {}))] += 1
        return {resource: n for resource, n in picked.items() if n}

    def dearest(self, count: int, stock: Cards) -> Cards:
        picked = dict.fromkeys(stock, 0)
        for _ in range(count):
            left = [resource for resource in stock if stock[resource] > picked[resource]]
            picked[max(left, key=lambda r: self.gain({}, picked | {r: picked[r] + 1}))] += 1
        return picked
