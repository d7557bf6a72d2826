"""What each answer to an encounter is worth, averaged over every card in the box that asks that question."""

from itertools import combinations
from statistics import fmean

from companion.games.starfarers.box import MAX_FAME, Consequence, Encounter
from companion.games.starfarers.hard_bot.forecast import POINT, Forecast
from companion.games.starfarers.rules.contests import PLACES
from companion.games.starfarers.rules.encounters import TOLL

# In cards.
EXPANSION = 2.2
STUCK = 2.0
JUMP = 3.0
FREE_SHIP = 4.5


class Odds:
    """It does not count the cards that have been played."""

    def __init__(self, forecast: Forecast) -> None:
        self._forecast, self._fleet, kit = forecast, forecast.fleet, forecast.kit
        self._rolls = [
            kit.ball_values[a] + kit.ball_values[b] for a, b in combinations(kit.balls[0].faces, 2)
        ]

    def _cards(self, *kinds: str) -> list[Encounter]:
        return [card for card in self._forecast.kit.encounters.values() if card.kind in kinds]

    def _worth(self, outcome: Consequence, gift: int = 0) -> float:
        fleet, rivals = self._fleet, self._forecast.rivals
        fame = max(-fleet.fame, min(MAX_FAME - fleet.fame, outcome.fame))
        return (
            fame * POINT / 2
            + sum(outcome.cards.values())
            + 1.3 * outcome.choice
            + EXPANSION * outcome.part * (outcome.part > 0 or any(fleet.parts.values()))
            + (JUMP * outcome.jump - STUCK * outcome.stuck + FREE_SHIP * outcome.ship)
            + 1.2 * (outcome.rob + outcome.alms) * sum(rival.cards > 0 for rival in rivals)
            + (gift * outcome.refund - 2.6 * outcome.forfeit + outcome.again)
        )

    def _chance(self, card: Encounter, part: str) -> float:
        """Of beating the player who stands in for the other side."""
        seat, fleets = self._forecast.seat, self._forecast.public.fleets
        theirs = [*fleets[seat + 1 :], *fleets[:seat]][PLACES[card.rival]].parts[part]
        if card.kind == "wormhole":
            return float(self._fleet.parts[part] > theirs)
        own = self._fleet.firepower if part == "cannon" else self._fleet.thrust
        return fmean(own + mine > theirs + other for mine in self._rolls for other in self._rolls)

    def _bold(self, card: Encounter, gift: int = 2) -> float:
        worth = {ending: self._worth(outcome, gift) for ending, outcome in card.endings.items()}
        if card.kind in ("swap", "plunder"):
            rolled = fmean(worth["low" if n < 3 else "middle" if n == 3 else "high"] for n in self._rolls)
            return rolled + (1.6 if card.kind == "swap" else -1)
        chance = self._chance(card, "booster" if card.kind in ("distress", "wormhole") else "cannon")
        return chance * worth["win"] + (1 - chance) * worth["lose"]

    def _careful(self, card: Encounter) -> float:
        worth = self._worth(card.endings["avoid"])
        if card.kind == "attack":
            chance = self._chance(card, "booster")
            return chance * worth + (1 - chance) * self._bold(card)
        return worth - TOLL * (card.kind == "demand")

    def should_dare(self, kind: str) -> bool:
        return sum(self._bold(card) - self._careful(card) for card in self._cards(kind)) > 0

    def gift_worth(self, stranger: str, size: int) -> float:
        """What comes back for a gift. A merchant may be a pirate in disguise."""
        cards = self._cards("traveler") if stranger == "traveler" else self._cards("merchant", "disguise")
        return fmean(
            max(self._bold(card, size), self._careful(card))
            if card.kind == "disguise"
            else self._worth({str(name): end for name, end in card.endings.items()}[f"give{size}"], size)
            for card in cards
        )
