"""Someone who looks at the table's lights and answers the wizard, and a count of what their hands do."""

from collections import Counter
from math import cos, pi, sin

import tomli_w

from companion.devices.simulated.rig import SimulatedRig
from companion.features.wiring.draft import MappingChoice
from companion.features.wiring.feature import WiringWizard
from companion.features.wiring.mapping_session import RUN_COLOURS, WHITE, MappingSession
from companion.features.wiring.survey import survey
from companion.games import Catalogue
from docs.examples.race import GAME as RACE
from tests.support.tabletop import Tabletop

# Assumed, not timed on people. docs/guides/wiring.md gives the same figures.
SECONDS = {"menu": 5, "point": 3, "accept": 4, "put": 2.5}


def write_oval(folder, count=60):
    """A race board of one loop, called "oval"."""
    turns = [2 * pi * n / count for n in range(count)]
    spaces = [
        {"id": f"o{n}", "x": 400 + 370 * cos(turn), "y": 300 + 270 * sin(turn), "kind": "track"}
        for n, turn in enumerate(turns)
    ]
    sheet = {"id": "board", "name": "Oval", "width": 800, "height": 600, "spaces": spaces}
    (folder / "boards/race").mkdir(parents=True, exist_ok=True)
    plan = {"version": 1, "game": "race", "name": "Oval", "sheets": [sheet]}
    (folder / "boards/race/oval.toml").write_text(tomli_w.dumps(plan))


class Owner(Tabletop):
    """`rig` makes the hardware from the data folder. By default it is the simulated table, miswired."""

    def __init__(self, folder, scramble=7, rig=None, games=()):
        self._make_rig = rig or (lambda folder: SimulatedRig(folder, scramble, lambda: self.now))
        self.hands = Counter()
        super().__init__(folder, {"race": RACE} | {game: Catalogue()[game] for game in games})

    def make_rig(self):
        return self._make_rig(self.folder)

    def open(self):
        super().open()
        self.wizard = self.table.features.add(WiringWizard(self.table, self.rig))

    @property
    def walk(self):
        return self.wizard.walk

    @property
    def seconds(self):
        return sum(SECONDS[what] * count for what, count in self.hands.items())

    def begin(self, game="race", board="standard", resume=False, **choice):
        choice = MappingChoice(game, board, **choice)
        self.wizard.begin(choice, survey(self.referee.library, game, board, choice.anchor), resume)
        self.hands["menu"] += 3  # the game, the board and Start
        self.wait(0)

    def do(self, way, *words):
        self.wizard.answer(self.wizard.step, lambda walk: way(walk, *words))
        self.hands[way.__name__] += 1
        self.wait(0)

    def seen(self):
        return {colour: self.walk.survey.names[space] for space, colour in self.rig.leds().items()}

    def answer_the_lights(self):
        seen, right = self.seen(), 0
        for guess, colour in zip(self.walk.guesses(), RUN_COLOURS.values(), strict=False):
            if seen.get(colour) != guess:
                break
            right += 1
        self.do(MappingSession.accept, right) if right else self.do(MappingSession.point, seen[WHITE])

    def place(self, space):
        self.wizard.put_probe(space)
        self.hands["put"] += 1
        self.wait(0)

    def map_the_rest(self):
        while self.walk.draft.stage == "lights":
            self.answer_the_lights()
        while self.walk.draft.stage == "sensors":
            self.place(self.seen()[WHITE])
        self.wizard.save()
        self.hands["menu"] += 1
        self.wait(0)
