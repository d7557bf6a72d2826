"""A captain who plans from one seat's view: what each space is worth, and how many turns away it is."""

from collections import Counter
from functools import cache
from random import Random

from companion.engine.prompts import Choose, Move, Prompt
from companion.engine.views import Decision, SeatView
from companion.games.missions.box import DEAL
from companion.games.missions.kit import Kit
from companion.games.missions.rules.landing import DECLINE
from companion.games.missions.views import Private, Public

# Worth is measured in missions.
WIN = 10.0
PATIENCE = 0.72
"""What a gain is worth for each turn that it lies ahead."""
GIFTS = {"plus-1": 0.3, "teleport": 0.45, "move-12": 0.05}
TELEPORT_KEPT = 0.6
CATCH = 1.5
CARELESSNESS = {"easy": 0.4, "normal": 0.05, "hard": 0.0}
"""How often it picks a stop without thinking."""
ODDS = {count: (6 - abs(count - 7)) / 36 for count in range(2, 13)}


@cache
def _discount(steps: int, may_stop_short: bool, warp_bonus: int, impulse_bonus: int) -> float:
    """For a gain this far off, by a rough count of turns. Needing an exact count costs a turn or two."""
    crawling = -(-steps // (1 + impulse_bonus))
    warping = 1 + max(0, steps - 3 - warp_bonus) / 7
    return float(PATIENCE ** min(crawling, warping if may_stop_short else warping + 1.6))


class Navigator:
    """One decision's thinking."""

    def __init__(self, kit: Kit, view: SeatView) -> None:
        self.kit, self.seat = kit, view.seat
        self.public: Public = view.public
        self.private: Private = view.private
        self.ship = self.public.ships[view.seat]
        self.galaxy = kit.galaxy(tuple(sector.tile - 1 for sector in self.public.sectors))
        self.havens = self.galaxy.port_at.keys() | (self.galaxy.stars.keys() - self.public.explored.keys())
        self.gains = {self.ship.home: WIN} if self.ship.homeward else self._mission_gains()
        self.catches = {
            ship.space: CATCH
            for seat, ship in enumerate(self.public.ships)
            if ship.homeward and seat != self.seat
        }
        self._worth: dict[tuple[str, str], float] = {}

    def _mission_gains(self) -> dict[str, float]:
        kit, explored = self.kit, self.public.explored
        unseen = Counter(kit.star_deck.values()) - Counter(star.card for star in explored.values())
        odds = {card: copies / unseen.total() for card, copies in unseen.items()}
        aliens = sum(chance for card, chance in odds.items() if kit.star_cards[card].effect == "hostile")
        unknown = sum(chance * GIFTS.get(kit.star_cards[card].effect, 0.03) for card, chance in odds.items())
        gains: dict[str, float] = {}
        for mission in self.private.missions:
            part = (1.0, 0.5, 0.3)[min(2, mission.need - mission.have - 1)]
            unknown += part * odds.get(mission.seeks, 0)
            for lead in mission.leads:
                sure = lead.space in explored or lead.space not in self.galaxy.stars
                gains[lead.space] = gains.get(lead.space, 0) + part * (1 if sure else 1 - aliens)
        for space in self.galaxy.stars:
            if space not in explored:
                gains[space] = gains.get(space, 0) + unknown * (1 - aliens)
            elif space not in self.ship.visited and self.seat not in explored[space].holders:
                gains[space] = gains.get(space, 0) + GIFTS.get(
                    kit.star_cards[explored[space].card].effect, 0.01
                )
        return gains

    def worth(self, space: str, starpath: str = "") -> float:
        """Of landing there: what it gives at once, and the best that lies beyond."""
        if (space, starpath) not in self._worth:
            steps = self.galaxy.distances(space, starpath)
            warp_bonus, impulse_bonus = self.ship.warp_bonus, self.ship.impulse_bonus
            ahead = [
                gain * _discount(steps[target], target in self.havens, warp_bonus, impulse_bonus)
                for target, gain in self.gains.items()
                if target != space
            ]
            best, second = [*sorted(ahead, reverse=True), 0.0, 0.0][:2]
            here = self.gains.get(space, 0) + self.catches.get(space, 0)
            self._worth[space, starpath] = here + best + 0.3 * second
        return self._worth[space, starpath]

    def worth_of_rolling(self) -> float:
        flights = self.galaxy.flights(self.ship.space, self.ship.starpath, self.kit.longest_move)
        exact = [max((self.worth(*berth) for berth in berths), default=0.0) for berths in flights]
        short = [
            max((self.worth(*b) for b in berths if b[0] in self.havens), default=0.0) for berths in flights
        ]
        reach = 1 + self.ship.warp_bonus
        return sum(
            odds * max(*exact[count : count + reach], *short[: count + reach]) for count, odds in ODDS.items()
        )

    def best_stop(self, move: Move) -> tuple[float, str]:
        return max((self.worth(option.id), option.id) for option in move.options)

    def best_jump(self) -> float:
        return max(
            (self.worth(space) for space in self.gains | self.catches if space != self.ship.space), default=0
        )

    def setback(self, move: Move) -> tuple[float, str]:
        """The stop that leaves a rival furthest from home, and what that is worth."""
        rival = next(ship for ship in self.public.ships if ship.home == self.galaxy.ports[move.pawn])
        steps = self.galaxy.distances(rival.home, "") | {rival.home: -1000}
        furthest, stop = max((steps[option.id], option.id) for option in move.options)
        if not rival.homeward or rival.teleports or stop == rival.home:
            return -WIN, stop
        return (furthest - max(0, steps[rival.space])) / 7 * (WIN / 5 if self.ship.homeward else 0.8), stop


def decide(kit: Kit, view: SeatView, generator: Random) -> Decision | None:
    asked = {prompt.key: prompt for prompt in view.prompts}
    # A bot holds no cardboard, so it has the table deal.
    for key, answer in (("deal-missions", "deal-missions"), ("declare", DEAL), (DEAL, DEAL), ("draw", DEAL)):
        if key in asked and not (key == "declare" and view.private.declares):
            return Decision(asked[key], answer)
    prompt = next((prompt for prompt in view.prompts if prompt.required), None)
    if prompt is None or prompt.key == "first":
        return Decision(prompt, None) if prompt else None
    navigator = Navigator(kit, view)
    match prompt:
        case Choose(key="starpath"):
            space = navigator.ship.space
            own = [option.id for option in prompt.options if navigator.galaxy.leaving(space, option.id)]
            return Decision(
                prompt, max(own, key=lambda c: navigator.worth(space, c), default=prompt.options[0].id)
            )
        case Choose(key="claim"):
            return Decision(prompt, _spare_marker(navigator, prompt))
        case Move(key="send"):
            return Decision(prompt, navigator.setback(prompt)[1])
        case Move(key="warp") if generator.random() < CARELESSNESS[view.skill]:
            homes = [option for option in prompt.options if option.tone == "home" and navigator.ship.homeward]
            return Decision(prompt, generator.choice(homes or prompt.options).id)
    plans = [_plan(navigator, each) for each in view.prompts if each.key not in ("keep-teleport", "declare")]
    return max(plans, key=lambda plan: plan[0])[1]


def _plan(navigator: Navigator, prompt: Prompt) -> tuple[float, Decision]:
    match prompt:
        case Move(key="warp" | "impulse" | "teleport"):
            worth, stop = navigator.best_stop(prompt)
            return worth + 1e-6, Decision(prompt, stop)
        case Move():
            worth, stop = navigator.setback(prompt)
            staying = navigator.worth(navigator.ship.space) - navigator.gains.get(navigator.ship.space, 0)
            return worth + staying, Decision(prompt, stop)
        case Choose(key="use-teleport"):
            return navigator.best_jump() - TELEPORT_KEPT * (not navigator.ship.homeward), Decision(
                prompt, prompt.key
            )
    return navigator.worth_of_rolling(), Decision(prompt, None)


def _spare_marker(navigator: Navigator, prompt: Choose) -> str:
    """From a star that no face-down mission is counting."""
    missions = [navigator.kit.missions[mission.id] for mission in navigator.private.missions]
    sectors = {star for m in missions if m.kind == "sector" for star in navigator.galaxy.facing[m.target]}
    cards = {mission.target for mission in missions if mission.kind == "control"}
    markers = [option.id for option in prompt.options if option.id != DECLINE]
    return min(markers, key=lambda star: (star in sectors) + (navigator.public.explored[star].card in cards))
