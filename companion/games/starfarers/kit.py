"""Board, cards and options, made ready for play."""

from collections.abc import Mapping
from functools import lru_cache
from operator import ge

from companion.engine.game import Content
from companion.engine.plan import Plan
from companion.engine.prompts import Die, Face
from companion.engine.settings import Setting, people_count, people_setting
from companion.games.starfarers.board import StarMap
from companion.games.starfarers.box import (
    RESOURCES,
    Box,
    Encounter,
    Encounters,
    Friendships,
    is_hazard,
    numbers_on,
)

ITEMS = {
    "colony_ship": "colony ship",
    "trade_ship": "trade ship",
    "spaceport": "spaceport",
    "booster": "booster",
    "cannon": "cannon",
    "freight": "freight ring",
}
BOTS_SHARE_OF_A_TURN = 0.25
# Against bots alone, the usual quick goal is reached in about five minutes.
LONE_GOAL = 14
FULL_GOAL = 15
RESERVE_OF_EACH = 12

SETTINGS = (
    Setting(
        "length",
        "Length",
        {"full": "Full game, to 15 points", "quick": "Quick game, about ten minutes"},
        "The quick game gives a head start, a lower goal and a few rounds with equal turns.",
    ),
    people_setting(6, "Bots play fast, so fewer people get more rounds, and one person plays to 14 points."),
    Setting("setup", "Set-up", {"beginners": "Beginners' layout", "draft": "Draft the home sites"}),
    Setting(
        "cards",
        "Resource cards and number tokens",
        {"companion": "The companion keeps them", "real": "Real ones, on the table"},
        "With real ones the companion says who collects what, and bots cannot play.",
    ),
    Setting(
        "encounters",
        "Encounter cards",
        {
            "table": "The companion deals them",
            "scan": "Draw printed cards and scan them",
            "real": "Read the real deck and enter the result",
        },
    ),
)


class Kit:
    """What stays fixed through a game: its board, cards and options, ready for use."""

    def __init__(self, content: Content, options: Mapping[str, str], seats: int) -> None:
        self.seats = seats
        self.large = seats > 4
        self.opponents = [(*range(seat + 1, seats), *range(seat)) for seat in range(seats)]
        """Of each seat, clockwise from its left."""
        self.plan = Plan.model_validate(content["board"])
        self.star_map = StarMap(self.plan.sheets[0], large=self.large)
        self.real_cards = options.get("cards") == "real"
        self.encounter_deck = options.get("encounters", "table")
        self.layout = {} if options.get("setup") == "draft" else self._beginners_layout()

        box = Box.model_validate(content["box"])
        self.costs: dict[str, dict[str, int]] = box.costs.model_dump()
        self.cheapest = min(sum(cost.values()) for cost in self.costs.values())
        self._prices = {item: [cost.get(r, 0) for r in RESOURCES] for item, cost in self.costs.items()}
        self.affordable = lru_cache(maxsize=4096)(self._affordable)
        self.cards_of_each = 30 if self.large else 20
        self.refill = 10 if self.large else 6

        self.stacks: dict[str, list[str]] = box.tokens.model_dump()
        self.spare_tokens = box.tokens.reserve + (box.tokens.tinted_reserve if self.large else [])
        printed = {token for stack in self.stacks.values() for token in stack}
        plain = {str(number) for number in range(2, 13) if number != 7}
        self.number_faces = sorted({t for t in printed if not is_hazard(t)} | plain, key=numbers_on)
        in_play = {token for planet in self.star_map.planets for token in self.stacks[planet.stack]}
        self.hazard_faces = sorted(filter(is_hazard, in_play))
        self.paying = {n: {t for t in self.number_faces if n in numbers_on(t)} for n in range(2, 13)}
        """The tokens that pay on each roll."""

        self.ball_values: dict[Face, int] = {ball.colour: ball.value for ball in box.balls}
        self.encounter_balls: set[Face] = {ball.colour for ball in box.balls if ball.encounter}
        self.balls = (Die("ball", tuple(ball.colour for ball in box.balls)),) * 2

        self.quick = box.quick if options.get("length") == "quick" else None
        people = min(seats, people_count(options, seats))
        self.goal = (3 if self.large else 4) + self.quick.gain if self.quick else FULL_GOAL
        if self.quick and people == 1:
            self.goal = max(self.goal, LONE_GOAL)
        turns_a_round = people + (seats - people) * BOTS_SHARE_OF_A_TURN
        self.rounds = max(2, int(self.quick.turns / turns_a_round)) if self.quick else None

        friendships = Friendships.model_validate(content["friendships"]).cards
        self.friendships = {card.id: card for card in friendships if card.race in self.star_map.posts_of}
        deck = Encounters.model_validate(content["encounters"])
        self.openings = deck.openings
        self.encounters = {card.id: card for card in deck.cards}

    def opening_of(self, card: Encounter) -> str:
        return card.text or self.openings["merchant" if card.kind == "disguise" else card.kind]

    def _beginners_layout(self) -> dict[str, str]:
        trait = "six" if self.large else "four"
        marks = {site: self.star_map.adjacency.spots[site].traits.get(trait) for site in self.star_map.sites}
        return {site: mark for site, mark in marks.items() if mark}

    def _affordable(self, counts: tuple[int, ...]) -> tuple[str, ...]:
        return tuple([item for item, price in self._prices.items() if all(map(ge, counts, price))])
