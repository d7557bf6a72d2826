"""How a bot sizes up the board and its hand, from its own view alone."""

from functools import cached_property

from companion.engine.views import SeatView
from companion.games.starfarers.board import FAR
from companion.games.starfarers.box import HAZARDS, MAX_PARTS, RESOURCES, is_hazard, numbers_on
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.rules import founding
from companion.games.starfarers.state import BLOCKER, Ship
from companion.games.starfarers.steps import Cards
from companion.games.starfarers.views import Private, Public

UNKNOWN_PIPS = 2.6


def pips(token: str) -> float:
    """In how many of 36 rolls a token pays."""
    return sum(6 - abs(7 - number) for number in numbers_on(token)) or UNKNOWN_PIPS


class Evaluation:
    """What sites, ships and purchases are worth to one seat, worked out for one decision."""

    def __init__(self, kit: Kit, view: SeatView) -> None:
        self.kit, self.star_map, self.seat = kit, kit.star_map, view.seat
        self.public: Public = view.public
        self.private: Private = view.private
        self.fleet = self.public.fleets[view.seat]
        self.hand = self.private.hand

    def token(self, planet: int) -> str:
        name = self.star_map.planets[planet].id
        return self.public.tokens[name] or self.private.tokens.get(name, "")

    @cached_property
    def settled(self) -> dict[str, int]:
        owned = {s: seat for seat, f in enumerate(self.public.fleets) for s in f.colonies + f.posts}
        return owned | dict.fromkeys(self.public.blocked, BLOCKER)

    @cached_property
    def income(self) -> dict[str, float]:
        income = dict.fromkeys(RESOURCES, 0.0)
        for site in self.fleet.colonies:
            for planet in self.star_map.sites[site].planets:
                income[self.star_map.planets[planet].resource] += pips(self.token(planet))
        return income

    def shortfall(self, token: str) -> tuple[str, int]:
        """The part that wins a hazard, and how many more of it are needed."""
        kind, strength = token.split()
        part = HAZARDS[kind][1]
        return part, int(strength) - self.fleet.parts[part]

    def site_worth(self, site: str) -> float:
        planets = self.star_map.sites[site].planets
        return sum(
            pips(self.token(p)) * (1 + 2 / (2 + self.income[self.star_map.planets[p].resource]))
            for p in planets
        )

    @cached_property
    def open_sites(self) -> list[str]:
        """Those that could be settled on arrival, as far as it knows."""
        return [
            name
            for name, site in self.star_map.sites.items()
            if founding.is_open(self.kit, self.settled, name)
            and all(not is_hazard(t) or self.shortfall(t)[1] <= 0 for t in map(self.token, site.planets))
        ]

    @cached_property
    def open_posts(self) -> dict[str, float]:
        """Each base's next post, and what founding it is worth."""
        worth = {}
        for race, posts in self.star_map.posts_of.items():
            if post := founding.next_post(self.kit, self.settled, race):
                owners = [self.settled[built] for built in posts if built in self.settled]
                after = [*owners, self.seat]
                held = bool(owners) and max(owners, key=owners.count) == self.seat
                wins = max(after, key=after.count) == self.seat and not held
                lacking = max(0, self.star_map.posts[post].number - self.fleet.parts["freight"])
                worth[post] = (16 if wins else 7) - 3.0 * lacking
        return worth

    def targets(self, ship: Ship) -> dict[str, float]:
        """Where a ship would like to be, and how much."""
        others = {s.space for fleet in self.public.fleets for s in fleet.ships} - {ship.space}
        worth = (
            self.open_posts if ship.item == "trade_ship" else {s: self.site_worth(s) for s in self.open_sites}
        )
        targets = {space: value for space, value in worth.items() if space not in others}
        winnable = {
            n for n, t in enumerate(self.public.tokens.values()) if is_hazard(t) and self.shortfall(t)[1] <= 0
        }
        if winnable:
            for space, planets in self.star_map.touching.items():
                if planets & winnable and (space in targets or space not in self.star_map.sites):
                    targets[space] = targets.get(space, 0) + 10
        return targets

    def best_target(self, ship: Ship, speed: int) -> str | None:
        away, targets = self.star_map.distances(ship.space), self.targets(ship)
        cruise = 3.5 + self.fleet.thrust

        def appeal(space: str) -> float:
            beyond = away.get(space, FAR) - speed
            return targets[space] - (3 + 4 * beyond / cruise if beyond > 0 else 0)

        return max(targets, key=appeal, default=None)

    @cached_property
    def wishes(self) -> list[str]:
        """What to build, best first, allowing for how far off each is."""
        parts, ships = self.fleet.parts, [ship.item for ship in self.fleet.ships]
        posts = self.open_posts
        best_post = max(posts, key=posts.__getitem__, default=None)
        worth = {
            "colony_ship": 10.0 if len(self.open_sites) > ships.count("colony_ship") else 0,
            "trade_ship": posts[best_post] * 0.65 if best_post and "trade_ship" not in ships else 0,
            "spaceport": 8.0,
            "booster": 6.0 - 1.5 * parts["booster"],
            "cannon": 4.0 - parts["cannon"],
            "freight": 0.0,
        }
        if not ships:
            # Encounters, and so fame, come only to those with a ship in flight.
            worth["trade_ship"] = max(worth["trade_ship"], 6)
            worth["colony_ship"] = max(worth["colony_ship"], 5)
        if best_post and self.star_map.posts[best_post].number > parts["freight"]:
            worth["freight"] = 11 if "trade_ship" in ships else 4
        for token in filter(is_hazard, self.public.tokens.values()):
            part, lacking = self.shortfall(token)
            if lacking > 0:
                worth[part] = max(worth[part], 8.5 - 1.2 * lacking)
        for part, most in MAX_PARTS.items():
            worth[part] = max(worth[part], 0.5 * (parts[part] < most))
        quotes = [quote for quote in self.private.quotes if worth[quote.item] > 0 and not quote.obstacle]
        quotes.sort(key=lambda quote: 1.5 * sum(quote.missing.values()) - worth[quote.item])
        return [quote.item for quote in quotes]

    def spare(self, item: str) -> Cards:
        """The hand less an item's cost. What is missing is negative."""
        cost = self.kit.costs.get(item, {})
        return {resource: self.hand[resource] - cost.get(resource, 0) for resource in RESOURCES}

    def card_worth(self, resource: str, held: int) -> float:
        """The worth of the last of `held` such cards."""
        worth = 1.0 + 1 / (2 + self.income[resource]) + (3 - self.private.rates[resource]) * 0.25
        for weight, item in zip((1.5, 0.5), self.wishes, strict=False):
            worth += weight * (held <= self.kit.costs[item].get(resource, 0))
        return worth - 0.05 * held

    def gain(self, give: Cards, get: Cards) -> float:
        won = sum(self.card_worth(r, self.hand[r] + n + 1) for r, count in get.items() for n in range(count))
        return won - sum(
            self.card_worth(r, self.hand[r] - n) for r, count in give.items() for n in range(count)
        )

    def cheapest(self, count: int) -> Cards:
        picked = dict.fromkeys((resource for resource in RESOURCES if self.hand[resource]), 0)
        for _ in range(count):
            left = [resource for resource in picked if self.hand[resource] > picked[resource]]
            picked[min(left, key=lambda r: self.card_worth(r, self.hand[r] - picked[r]))] += 1
        return picked

    def dearest(self, count: int, stock: Cards) -> Cards:
        picked = dict.fromkeys(stock, 0)
        for _ in range(count):
            left = [resource for resource in picked if stock[resource] > picked[resource]]
            picked[max(left, key=lambda r: self.card_worth(r, self.hand[r] + picked[r] + 1))] += 1
        return picked
