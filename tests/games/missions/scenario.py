"""A game of missions that a test can arrange and play in a few words."""

import copy
from functools import cache

import msgspec

from companion.content.library import ContentLibrary
from companion.engine.play import Play, Player
from companion.engine.selfplay import check_play
from companion.games import Catalogue
from companion.games.missions import GAME
from companion.games.missions.state import Star, State

LIBRARY = ContentLibrary(Catalogue())
RED, BLUE, GREEN, YELLOW = range(4)
# None of these is done by a test that does not ask for it.
IDLE_MISSIONS = ["fuel-reserve", "twin-colonies", "steady-beat", "mind-the-gap"]


@cache
def _shipped():
    return LIBRARY.files(GAME)


def shipped_files():
    return copy.deepcopy(_shipped())


def kit_of(files=None, **options):
    return GAME.prepare(files or _shipped(), LIBRARY.options(GAME, options), 4)


def people(count):
    return [Player(colour.title(), colour) for colour in list(GAME.colours)[:count]]


def reloaded(play):
    return Play(play.kit, msgspec.json.decode(msgspec.json.encode(play.state), type=State))


def small_galaxy():
    """Six identical tiles, simple enough to count on. Each has these starpaths, where | is a boundary:

    amber    | 1 - a - 2 - b |      round the galaxy, anticlockwise to clockwise
    amber            2 - 3 |        out to the planet or starbase
    violet   | 4 - c - b - 5 |      round the galaxy too; b is a star of both colours
    violet         c - d - e        a dead end
    violet     4 - 6 |              out to the planet or starbase

    The amber ring's end meets the next tile's violet start, and the violet ring's end its amber start.
    """
    files = shipped_files()
    marks = {
        "r1": (135, 52),
        "r2": (170, 112),
        "l1": (75, 52),
        "l2": (40, 112),
        "o1": (83, 181),
        "o2": (127, 181),
    }
    paths = [
        ("amber", "r1 1 a 2 b l2"),
        ("amber", "2 3 o1"),
        ("violet", "r2 4 c b 5 l1"),
        ("violet", "c d e"),
        ("violet", "4 6 o2"),
    ]
    spaces = [{"id": name, "x": x, "y": y, "kind": "edge"} for name, (x, y) in marks.items()]
    for n, name in enumerate("123456abcde"):
        star = {"kind": "star", "traits": {"letter": name.upper()}} if name.isalpha() else {"kind": "step"}
        spaces.append({"id": name, "x": 70 + 24 * (n % 4), "y": 90 + 30 * (n // 4), **star})
    links = [
        {"a": a, "b": b, "kind": colour}
        for colour, path in paths
        for a, b in zip(path.split(), path.split()[1:], strict=False)
    ]
    for n, sheet in enumerate(files["board"]["sheets"][1:], 1):
        sheet.update(id=f"t{n}", name=f"T{n}", spaces=copy.deepcopy(spaces), links=copy.deepcopy(links))
    return files


class Scenario:
    """Tile t1 faces Earth, t2 Red, t3 Blue, t4 Vulcan, t5 Green and t6 Yellow. Red goes first."""

    def __init__(self, seats=2, *, files=None, begin=True, players=None, seed="1", **options):
        kit = kit_of(files or small_galaxy(), **{"sectors": "numbered", **options})
        self.play = GAME.start(kit, players or people(seats), seed)
        if not begin:
            return
        while "deal-missions" in self.asked():
            self.answer("deal-missions", "deal-missions")
        for seat in range(len(self.state.players)):
            self.answer("first", [6, 5] if seat == RED else [1, 2])
            if self.ship(seat).missions:
                self.hand(seat)

    @property
    def state(self):
        return self.play.state

    @property
    def log(self):
        return " ".join(GAME.describe(self.play, event) for event in self.play.events)

    def ship(self, seat=RED):
        return self.state.captains[seat]

    def asked(self):
        return [prompt.key for prompt in GAME.prompts(self.play)]

    def prompt(self, key, seat=None):
        prompts = [*GAME.prompts(self.play), *GAME.corrections(self.play)]
        return next(prompt for prompt in prompts if prompt.key == key and seat in (None, prompt.seat))

    def options(self, key="warp"):
        return {option.id: option for option in self.prompt(key).options}

    def stops(self, key="warp"):
        return set(self.options(key))

    def answer(self, key, answer, seat=None):
        self.play.events.clear()
        GAME.act(self.play, self.prompt(key, seat), answer)
        check_play(GAME, self.play)
        self.play.state = reloaded(self.play).state

    def roll(self, first, second):
        self.answer("roll", [first, second])

    def put(self, seat, space, starpath=""):
        self.ship(seat).space, self.ship(seat).starpath = space, starpath

    def hand(self, seat, *missions):
        self.ship(seat).missions = [*missions, *(m for m in IDLE_MISSIONS if m not in missions)][:4]

    def completed(self, seat, count):
        captain = self.ship(seat)
        captain.done, captain.missions = captain.missions[4 - count :], captain.missions[: 4 - count]

    def _take(self, card):
        found = next(name for name in self.state.deck if self.play.kit.star_deck[name] == card)
        self.state.deck.remove(found)
        return found

    def next_card(self, card):
        self.state.deck.insert(0, self._take(card))

    def known(self, space, card, *holders):
        self._take(card)
        self.state.explored[space] = Star(card, list(holders))

    def holders(self, space):
        return self.state.explored[space].holders

    def step_onto(self, space, card=None):
        """The player on move lands there on impulse, from a space beside it."""
        if card:
            self.next_card(card)
        galaxy = self.play.kit.galaxy(self.state.arrangement)
        self.put(self.state.turn, galaxy.leaving(space, "")[0].to)
        self.answer("warp" if self.ship(self.state.turn).boosted else "impulse", space)
        if "starpath" in self.asked():
            self.answer("starpath", "amber")

    def idle(self):
        """The player on move spends a turn out of everyone's way."""
        self.step_onto("t6-3")
