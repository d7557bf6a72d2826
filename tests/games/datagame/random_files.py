"""Valid game files, made at random, with no regard for whether they make a good game."""

from random import Random

COUNTERS, CARDS, KINDS = ["gold", "key", "luck"], ["a", "b", "c", "d"], ["plain", "k1", "k2", "k3", "k4"]
DICE = [[1, 2, 3, 4, 5, 6], [1], [0, -2, 3], ["red", "blue"], [2, "red", 40], [0]]


class RandomFiles:
    def __init__(self, seed):
        self.random = Random(seed)
        self.spaces = [str(n) for n in range(self.random.randint(2, 24))]
        self.dice = [{"faces": self.pick(*DICE)} for _ in range(self.pick(1, 1, 2, 3))]

    def pick(self, *options):
        return self.random.choice(options)

    def flag(self, chance=0.5):
        return self.random.random() < chance

    def faces(self):
        return [self.pick(*self.pick(*self.dice)["faces"]) for _ in range(self.pick(0, 1))]

    def effects(self, depth=0):
        return [self.effect(depth) for _ in range(self.random.randint(0, 3 - depth))] if depth < 3 else []

    def choices(self, depth):
        terms = [{"needs": {"key": 1}}, {"costs": {"luck": 2}}, {"needs_card": "a"}, {"spends_card": "s"}]
        picked = [{}, *self.random.sample(terms, self.pick(0, 1, 2))]
        return [
            {"label": "Go", "text": "{player}!", "effects": self.effects(depth + 1), **each}
            for each in picked
        ]

    def effect(self, depth):
        counter = {"counter": self.pick(*COUNTERS), "amount": self.pick(1, 3, "roll")}
        who = {"who": self.pick("player", "rivals", "everyone")}
        keys = {
            "go": lambda: (
                self.pick({"to": self.pick(*self.spaces)}, {"kind": self.pick(*KINDS)})
                | {"land": self.flag(0.8)}
            ),
            "move": lambda: {"by": self.pick(-3, 0, 1, 5, "roll"), "land": self.flag(0.8)},
            "roll-again": dict,
            "miss": lambda: {"turns": self.pick(1, 9)},
            "wait": lambda: {"faces": self.faces(), "turns": self.pick(0, 2)},
            "gain": lambda: counter | who,
            "lose": lambda: counter | who,
            "steal": lambda: counter,
            "draw": lambda: {"deck": self.pick("open", "hidden")},
            "keep": lambda: {"card": self.pick(*CARDS)},
            "ask": lambda: (
                self.pick({"category": "Any"}, {"picked_by": "rival"}, {"picked_by": "player"}, {})
                | {"right": self.effects(depth + 1), "wrong": self.effects(depth + 1)}
            ),
            "test": lambda: (
                {"name": "t", "at_least": 4, "faces": self.faces(), "plus": self.pick("", "gold")}
                | {"success": self.effects(depth + 1), "failure": self.effects(depth + 1)}
            ),
            "choose": lambda: {"choices": self.choices(depth)},
            "say": lambda: {"text": "{player} {space} {}"},
        }
        name = self.pick(*keys)
        return {"do": name, **keys[name]()}

    def card(self, name):
        effects = self.effects(1) + [{"do": "keep"}] * self.pick(0, 1, 2)
        choices = self.choices(1) if self.flag() else []
        card = {"id": name, "title": name, "copies": self.pick(1, 3), "effects": effects, "choices": choices}
        return card | {"use": self.effects(1) + [{"do": "keep"}] * self.flag(0.2), "helps": {"t": 1}}

    def goal(self):
        holds, spaces = self.pick({"gold": 6}, {"key": 1, "luck": 4}), [self.pick(*self.spaces)]
        goal = self.pick(
            {"type": self.pick("reach", "question"), "spaces": spaces, "holds": self.pick({}, holds)},
            {"type": "hold", "holds": holds, "any": self.pick(0, 1)},
            {"type": "score"},
        )
        return goal | {"rounds": self.random.randint(1, 6)}

    def board(self):
        spaces = [
            {
                "id": id,
                "x": self.pick(0, 10, 55, 100),
                "y": self.random.randint(0, 100),
                "kind": self.pick(*KINDS),
            }
            for id in self.spaces
        ]
        chain = [pair for pair in zip(self.spaces, self.spaces[1:], strict=False) if self.flag(0.9)]
        forks = [self.random.sample(self.spaces, 2) for _ in range(self.pick(0, 1, 4))]
        links = [{"a": a, "b": b, "kind": self.pick("", "", "two-way")} for a, b in chain + forks]
        jumps = dict(self.random.sample(self.spaces, 2) for _ in range(self.pick(0, 2, 6)))
        links += [{"a": a, "b": b, "kind": self.pick("jump", "slide")} for a, b in jumps.items()]
        sheet = {"id": "b", "name": "B", "width": 100, "height": 100, "spaces": spaces, "links": links}
        return {"version": 1, "game": "random", "name": "Random", "sheets": [sheet]}

    def files(self):
        free_play = self.flag(0.15)
        throw = {
            "faces": self.faces(),
            "from_start": self.flag(),
            "moves": self.flag(),
            "effects": self.effects(),
        }
        game = {
            "version": 1,
            "title": "Random",
            "free_play": free_play,
            "question_decks": ["small"],
            "players": {"first": self.pick("seat", "roll"), "pawns": self.pick(1, 3) if free_play else 1},
            "dice": self.dice,
            "movement": {
                "start": self.pick(*self.spaces[:3]),
                "off_board": self.flag(),
                "finish": self.pick("exact", "bounce", "pass"),
                "occupied": self.pick("share", "skip", "swap", "send-back"),
            },
            "goal": self.goal(),
            "throws": [throw] * self.flag(),
            "counters": {
                "gold": {"name": "gold", "start": 2},
                "key": {"name": "key", "max": 1, "secret": self.flag()},
                "luck": {"name": "luck", "secret": self.flag(), "points": -1},
            },
            "kinds": {
                name: {
                    "land": self.effects(),
                    "passing": self.effects(2),
                    "colour": self.pick("", "red", "blue"),
                }
                | {"safe": self.flag(0.2), "icon": self.pick("", "star"), "size": self.pick(1, 2.5)}
                for name in KINDS[1:]
            },
            "jumps": {"slide": {"look": self.pick("ladder", "serpent", "none"), "text": "{player}: {space}"}},
        }
        decks = {
            "open": {"title": "Open", "cards": [self.card(name) for name in CARDS]},
            "hidden": {
                "title": "Hidden",
                "secret": True,
                "cards": [{"id": "s", "title": "S", "use": self.effects(1)}],
            },
        }
        art = {"version": 1, "spaces": self.pick("circle", "square", "tile")}
        return {"game": game, "board": self.board(), "cards": {"version": 1, "decks": decks}, "art": art}
