"""A game of Starfarers that a test can arrange and play. Red, in seat 0, goes first."""

from functools import cache

import msgspec

from companion.content.library import ContentLibrary
from companion.engine.play import Player
from companion.engine.selfplay import check_play
from companion.games.starfarers import GAME
from companion.games.starfarers.box import RESOURCES
from companion.games.starfarers.rules import bank, shipyard
from companion.games.starfarers.rules.exploring import turn_up
from companion.games.starfarers.rules.turns import points
from companion.games.starfarers.state import State
from companion.games.starfarers.steps import Building

RED, BLUE, YELLOW, GREEN, PURPLE, ORANGE = range(6)
BALLS = {
    1: ["black", "blue"],
    2: ["black", "yellow"],
    3: ["blue", "yellow"],
    4: ["blue", "red"],
    5: ["yellow", "red"],
}
LIBRARY = ContentLibrary({"starfarers": GAME})
# Far from every planet, base and starting ship.
OPEN_SPACE = "g10"


@cache
def shipped_files():
    return LIBRARY.files(GAME)


@cache
def make_kit(seats=4, **options):
    return GAME.prepare(shipped_files(), LIBRARY.options(GAME, options), seats)


def encoded(value):
    return msgspec.json.encode(value)


class Scenario:
    def __init__(self, seats=4, seed="1", phones=True, **options):
        self.kit = make_kit(seats, **options)
        self.star_map = self.kit.star_map
        players = [Player(colour.title(), colour, phone=phones) for colour in list(GAME.colours)[:seats]]
        self.play = GAME.start(self.kit, players, seed)
        for seat in range(seats):
            self.answer("first", [6, 6] if seat == RED else [1, 2])

    @classmethod
    def rolling(cls, seats=4, **options):
        """Before Red's production roll. Every hand is empty, and every token is a 12."""
        game = cls(seats, **options)
        while not game.state.turns:
            prompt = game.prompts()[0]
            game.answer(prompt.key, prompt.options[0].id, prompt.seat)
        for fleet in game.state.fleets:
            bank.shift(dict(fleet.hand), fleet.hand, game.state.bank)
            fleet.parts.update(booster=0, cannon=0, freight=0)
        if not game.kit.real_cards:
            game.state.tokens = ["12"] * len(game.state.tokens)
        game.play.events.clear()
        return game

    @classmethod
    def building(cls, seats=4, hand=None, **options):
        """After Red's production, with nothing left to explore."""
        game = cls.rolling(seats, **options)
        game.state.agenda = [Building()]
        game.give(RED, **(hand or {}))
        for fleet in game.state.fleets:
            fleet.unseen.clear()
        return game

    @property
    def state(self):
        return self.play.state

    @property
    def red(self):
        return self.state.fleets[RED]

    def fleet(self, seat):
        return self.state.fleets[seat]

    # Arranging

    def give(self, seat, **cards):
        for resource, count in cards.items():
            from_bank = min(count, self.state.bank[resource])
            bank.shift({resource: from_bank}, self.state.bank, self.fleet(seat).hand)
            bank.shift({resource: count - from_bank}, self.state.reserve, self.fleet(seat).hand)

    def leave_in_bank(self, **cards):
        for resource, count in cards.items():
            bank.shift({resource: self.state.bank[resource] - count}, self.state.bank, self.state.reserve)

    def ships(self, seat, *ships):
        """Each is (item, space), and they are numbered from 1."""
        self.fleet(seat).ships = []
        for number, (item, space) in enumerate(ships, 1):
            shipyard.place(self.state, seat, number, f"{item}_ship", space)

    def settle(self, seat, *spaces):
        for space in spaces:
            self.state.settled[space] = seat
            if space in self.star_map.posts:
                self.fleet(seat).posts.append(space)
                owners = [
                    self.state.settled.get(post)
                    for post in self.star_map.posts_of[self.star_map.posts[space].race]
                ]
                owners = [owner for owner in owners if owner is not None]
                self.state.allies[self.star_map.posts[space].race] = max(owners, key=owners.count)
            else:
                self.fleet(seat).colonies.append(space)
                for planet in self.star_map.sites[space].planets:
                    turn_up(self.state, planet)

    def planet(self, name):
        return [planet.id for planet in self.star_map.planets].index(name)

    def token(self, name, face):
        """A face-down one is again unseen by all."""
        self.state.tokens[planet := self.planet(name)] = face
        for fleet in self.state.fleets:
            fleet.unseen |= {planet} & self.state.face_down

    def site(self, label):
        return next(space for space, each in self.star_map.labels.items() if each == label)

    def beside(self, space):
        """A plain intersection one step away."""
        return next(
            s
            for s in self.star_map.lanes[space]
            if s not in self.star_map.sites and s not in self.star_map.posts
        )

    def stack(self, card):
        self.state.discards = [name for name in self.kit.encounters if name != card]

    # Playing

    def prompts(self, seat=None):
        return [prompt for prompt in GAME.prompts(self.play) if seat in (None, prompt.seat)]

    def prompt(self, key, seat=None):
        return next((prompt for prompt in self.prompts(seat) if prompt.key == key), None)

    def options(self, key, seat=None):
        prompt = self.prompt(key, seat)
        return [option.id for option in prompt.options] if prompt else []

    def waiting(self):
        return [(prompt.seat, prompt.key) for prompt in self.prompts() if prompt.required]

    def answer(self, key, answer=None, seat=None):
        prompt = self.prompt(key, seat)
        assert prompt, f"No {key} among {[(each.seat, each.key) for each in self.prompts()]}"
        self._act(prompt, answer)

    def correct(self, key, answer):
        self._act(next(each for each in GAME.corrections(self.play) if each.key == f"fix-{key}"), answer)

    def _act(self, prompt, answer):
        GAME.act(self.play, prompt, answer)
        self.play.state = msgspec.json.decode(encoded(self.state), type=State)
        check_play(GAME, self.play)

    def roll(self, total):
        self.answer("produce", [total // 2, total - total // 2])

    def shake(self, speed=3):
        self.answer("shake", BALLS[speed])

    def found_post(self, race):
        """Red's only ship stands on the base's first post site, and founds it."""
        self.red.parts["freight"] = 1
        self.ships(RED, ("trade", self.star_map.posts_of[race][0]))
        self.shake()
        self.answer("orders", "found:1")

    def meet(self, card):
        self.stack(card)
        self.answer("shake", BALLS[1])

    def contest(self, key, own, theirs):
        self.answer(key, BALLS[own])
        self.answer(key, BALLS[theirs])

    # Looking

    def hand(self, seat=RED):
        return {
            resource: self.fleet(seat).hand[resource]
            for resource in RESOURCES
            if self.fleet(seat).hand[resource]
        }

    def points(self, seat=RED):
        return points(self.state, seat)

    def log(self, seat=None):
        events = [event for event in self.play.events if event.only is None or seat in event.only]
        return " ".join(GAME.describe(self.play, event) for event in events)

    def seen_by(self, seat):
        """All that reaches a seat, or with None a spectator."""
        play, prompts = self.play, self.prompts()
        shared = [
            GAME.public(play),
            GAME.pawns(play),
            GAME.scores(play),
            GAME.glow(play),
            GAME.corrections(play),
        ]
        lit = [prompt for prompt in prompts if not prompt.secret]
        waited_on = [(prompt.seat, prompt.key, prompt.doing) for prompt in prompts if prompt.required]
        events = [event for event in play.events if event.only is None or seat in event.only]
        own = None if seat is None else [GAME.private(play, seat), self.prompts(seat)]
        return encoded([shared, lit, waited_on, events, own])
