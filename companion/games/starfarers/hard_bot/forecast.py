"""What sites, posts, friendship cards and purchases should bring in before the game ends, in cards."""

from collections import Counter
from functools import cached_property
from statistics import fmean

from companion.engine.views import SeatView
from companion.games.starfarers.board import FAR
from companion.games.starfarers.box import MAX_FAME, Friendship, is_hazard, numbers_on
from companion.games.starfarers.evaluation import UNKNOWN_PIPS, Evaluation, pips
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.state import Ship

AVERAGE_ROLL = 3.5
# The weights below were chosen by self-play against normal bots.
POINT = 8.0
ROUNDS_A_POINT = 0.8
# What is left of a gain for each turn that it lies ahead, and when a rival can get there first.
PATIENCE = 0.92
CONTESTED = 0.65
# In points. A friendship token can be lost again, and one that is taken also sets a rival back.
COLONY = 1.25
FREE_TOKEN, TAKEN_TOKEN, HALF_WAY_TO_A_TOKEN, SAFER_TOKEN = 2.1, 2.8, 0.55, 0.3
HAZARD = 0.22
# In cards for each round that is left.
BOOSTER = 2.3
CANNON = 0.28
SECOND_PORT = 0.25
# In cards. Encounters, and so fame, come only to those with a ship in flight.
ONLY_SHIP = 2.4
FIRST_RING = 2.6


class Forecast(Evaluation):
    """Weighs points against income by the rounds that are likely to be left."""

    def __init__(self, kit: Kit, view: SeatView) -> None:
        super().__init__(kit, view)
        to_go = self.public.goal - max(fleet.points for fleet in self.public.fleets)
        self.rounds = min(max(1.0, to_go * ROUNDS_A_POINT), self.public.rounds_left or FAR)
        self.rivals = [fleet for seat, fleet in enumerate(self.public.fleets) if seat != self.seat]
        self.cruise: float = AVERAGE_ROLL + self.fleet.thrust
        self._asked: set[str] = {prompt.key for prompt in view.prompts}

    @cached_property
    def _unseen_tokens(self) -> dict[str, list[str]]:
        """What each stack may still hide."""
        left = {name: Counter(stack) for name, stack in self.kit.stacks.items()}
        won = Counter(trophy for fleet in self.public.fleets for trophy in fleet.trophies)
        for index, planet in enumerate(self.star_map.planets):
            left[planet.stack][self.token(index)] -= 1
        return {name: list((stack - won).elements()) for name, stack in left.items()}

    @cached_property
    def _planets(self) -> list[tuple[float, float]]:
        """Each planet's expected pips, and the chance that a hazard keeps this seat off it."""
        found = []
        for index, planet in enumerate(self.star_map.planets):
            tokens = [known] if (known := self.token(index)) else self._unseen_tokens[planet.stack]
            usable = [token for token in tokens if not is_hazard(token) or self.shortfall(token)[1] <= 0]
            expected = fmean(map(pips, usable)) if usable else UNKNOWN_PIPS
            found.append((expected, 1 - len(usable) / len(tokens) if tokens else 0))
        return found

    def _site(self, site: str) -> tuple[float, float]:
        income, clear = 0.0, 1.0
        for planet in self.star_map.sites[site].planets:
            expected, blocked = self._planets[planet]
            scarcity = 0.8 + 2 / (3 + self.income[self.star_map.planets[planet].resource])
            income += expected * scarcity * self.kit.seats / 36
            # A ship that finds a hazard can still try the next site.
            clear *= 1 - 0.55 * blocked
        return COLONY * POINT * clear, income * clear

    def _paying_rolls(self, resource: str = "") -> float:
        """How many rolls of a round bring this seat that resource, or any."""
        numbers = {
            number
            for site in self.fleet.colonies
            for planet in self.star_map.sites[site].planets
            if resource in ("", self.star_map.planets[planet].resource)
            for number in numbers_on(self.token(planet))
        }
        return sum(pips(str(number)) for number in numbers) * self.kit.seats / 36

    def friendship_income(self, card: Friendship) -> float:
        """In cards a round."""
        held = {c.effect for c in self.kit.friendships.values() if c.title in self.fleet.friendships}
        match card.effect:
            case "harvest":
                return card.amount * self._paying_rolls(card.resource)
            case "rate":
                return 0.2 * self._paying_rolls(card.resource)
            case "science":
                return 0.25 * card.speed + 0.15 * card.combat
            case effect if effect in held:
                return 0
            case "relief":
                return card.amount * (self.kit.seats * 5 / 6 - self._paying_rolls())
            case "fame":
                return (POINT / 2 - 1.5 * card.amount) * min(1, (MAX_FAME - self.fleet.fame) / 6)
            case "barter":
                return min(1, self._paying_rolls(card.resource))
        return {"stores": 0.7, "tribute": 0.7, "jump": 0.5}.get(card.effect, 0.2)

    def _post(self, post: str) -> tuple[float, float]:
        race = self.star_map.posts[post].race
        owners = [self.settled[built] for built in self.star_map.posts_of[race] if built in self.settled]
        after = [*owners, self.seat]
        if owners and max(owners, key=owners.count) == self.seat:
            points = SAFER_TOKEN
        elif max(after, key=after.count) == self.seat:
            points = TAKEN_TOKEN if owners else FREE_TOKEN
        else:
            points = HALF_WAY_TO_A_TOKEN if len(owners) == 1 else 0
        taken = {title for fleet in self.public.fleets for title in fleet.friendships}
        cards = [c for c in self.kit.friendships.values() if c.race == race and c.title not in taken]
        return points * POINT, max(map(self.friendship_income, cards), default=0)

    @cached_property
    def _prizes(self) -> dict[str, dict[str, tuple[float, float]]]:
        """For each kind of ship, where it could found: what that is worth at once, and in each round."""
        ships = {ship.space for fleet in self.rivals for ship in fleet.ships}
        return {
            "colony_ship": {site: self._site(site) for site in self.open_sites if site not in ships},
            "trade_ship": {post: self._post(post) for post in self.open_posts if post not in ships},
        }

    def _rings_lacking(self, target: str) -> int:
        """The freight rings still needed to stop there."""
        post = self.star_map.posts.get(target)
        return max(0, post.number - self.fleet.parts["freight"]) if post else 0

    def _turns(self, start: str, target: str, speed: float, cruise: float) -> float:
        """How many turns after this one a ship should arrive."""
        beyond: float = self.star_map.distances(target).get(start, FAR) - speed
        if beyond <= 0:
            return 0
        # Until the mother ship is rolled, a stop just beyond the average speed may yet be reached.
        return (0.6 if self.public.speed else 0.3) + beyond / cruise

    def _voyages(self, item: str, start: str, speed: float) -> dict[str, float]:
        """What each place is worth to a ship that sets out from `start`."""
        racing = [
            (ship.space, AVERAGE_ROLL + fleet.thrust)
            for fleet in self.rivals
            for ship in fleet.ships
            if ship.item == item
        ]
        worth = {}
        for target, (at_once, income) in self._prizes[item].items():
            lacking = self._rings_lacking(target)
            turns = max(self._turns(start, target, speed, self.cruise), 0.8 * lacking)
            value = (at_once + income * max(0, self.rounds - turns - 0.5)) * PATIENCE**turns
            value *= min(1, max(0.1, (self.rounds + 1 - turns) / 2))
            if any(self._turns(space, target, cruise, cruise) + 0.5 < turns for space, cruise in racing):
                value *= CONTESTED
            worth[target] = value - 2.0 * lacking
        return worth

    def _range(self, ship: Ship) -> float:
        """How far it can still fly this turn."""
        if self.public.speed is None:
            return self.cruise
        return self.public.speed if f"fly-{ship.number}" in self._asked else 0

    @cached_property
    def _courses(self) -> dict[int, tuple[str, float]]:
        """A different target for each ship, and its worth. The best voyage is given out first."""
        voyages = [
            (value, ship.number, target)
            for ship in self.fleet.ships
            for target, value in self._voyages(ship.item, ship.space, self._range(ship)).items()
        ]
        courses: dict[int, tuple[str, float]] = {}
        for value, number, target in sorted(voyages, reverse=True):
            if number not in courses and all(target != other for other, _ in courses.values()):
                courses[number] = target, value
        return courses

    def best_target(self, ship: Ship, speed: int) -> str | None:
        voyages = self._voyages(ship.item, ship.space, speed)
        for number, (target, _) in self._courses.items():
            if number != ship.number:
                voyages.pop(target, None)
        away = self.star_map.distances(ship.space)
        for space, planets in self.star_map.touching.items() if self._winnable else ():
            if planets & self._winnable and (space in voyages or space not in self.star_map.sites):
                turns = max(0, away.get(space, FAR) - speed) / self.cruise
                onward = voyages.get(space, 0.6 * max(voyages.values(), default=0) * (not turns))
                voyages[space] = onward + POINT * (0.6 * PATIENCE**turns if turns else 1)
        return max(voyages, key=voyages.__getitem__, default=None)

    @cached_property
    def _winnable(self) -> set[int]:
        tokens = enumerate(self.public.tokens.values())
        return {index for index, token in tokens if is_hazard(token) and self.shortfall(token)[1] <= 0}

    def launch_worth(self, item: str, dock: str) -> float:
        voyages = self._voyages(item, dock, self.public.speed or self.cruise)
        taken = {target for target, _ in self._courses.values()}
        return max((value for target, value in voyages.items() if target not in taken), default=0)

    @cached_property
    def item_worth(self) -> dict[str, float]:
        """Of everything that this seat has room for."""
        parts = self.fleet.parts
        docks = [dock for port in self.fleet.ports for dock in self.star_map.docks[port]]
        worth = {
            item: max((self.launch_worth(item, dock) for dock in docks), default=0)
            + ONLY_SHIP * (not self.fleet.ships)
            for item in ("colony_ship", "trade_ship")
        }
        worth["spaceport"] = POINT + (SECOND_PORT * self.rounds if len(self.fleet.ports) == 1 else 0)
        worth["booster"] = BOOSTER * (self.rounds + len(self.fleet.ships)) / (self.cruise + parts["booster"])
        worth["cannon"] = CANNON * self.rounds * 0.8 ** parts["cannon"]
        worth["freight"] = max(
            [FIRST_RING * (not parts["freight"])]
            + [2 + value / 2 for target, value in self._courses.values() if self._rings_lacking(target)]
        )
        for token in filter(is_hazard, self.public.tokens.values()):
            part, lacking = self.shortfall(token)
            if lacking > 0:
                worth[part] += HAZARD * POINT / lacking**1.5
        return {quote.item: worth[quote.item] for quote in self.private.quotes if not quote.obstacle}

    @cached_property
    def wishes(self) -> list[str]:
        worth = self.item_worth
        return sorted(worth, key=lambda item: sum(self.kit.costs[item].values()) - worth[item])
