"""People at a physical table. The game's bot decides, and their hands do it on the devices."""

from collections import Counter
from random import Random

from companion.engine.prompts import D6, Choose, Move, Roll
from companion.engine.selfplay import next_decision
from companion.table import Entrant

MAX_BUTTON_STEPS = 12


class SimulatedPlayers:
    """`by` counts how each action was made. A screen is used only for what the rig cannot say."""

    def __init__(self, built, game, seats, seed, options):
        self.built, self.controls = built, lambda: built.table.loop.sensors
        self.referee, self.chance = built.table._referee, Random(seed)
        self.by, self.standing, self.answers = Counter(), {}, []
        self.sensed_moves = 0
        self.referee.start(game, [Entrant() for _ in range(seats)], options, seed)
        self.session = self.referee.running()
        act = self.referee.act
        self.referee.act = lambda prompt, answer: (self.answers.append((prompt, answer)), act(prompt, answer))
        maker = "04A1B2C3D4E5" if built.hub else "0C000621"
        self.tags = {pawn: f"{maker}{number:02X}" for number, pawn in enumerate(self.belongs())}
        if not built.has_buttons:
            # A reader that types gives decimal digits.
            self.tags = {pawn: f"00123456{number:02}" for number, pawn in enumerate(self.tags)}
        for pawn in self.tags:
            built.doctor.enrol(pawn)
            built.tap(self.tags[pawn])
        assert all(uid in built.hardware.tags()[pawn] for pawn, uid in self.tags.items())

    def belongs(self):
        return {pawn.id: pawn.space for pawn in self.session.game.pawns(self.session.play)}

    def play(self):
        game, bot = self.session.game, self.session.bot
        while self.session.winner is None:
            self.tidy()
            assert self.answers == [], "the table invented an action"
            prompts = list(self.session.open.values())
            decision = next_decision(game, self.session.play, prompts, lambda _: bot, self.chance)
            answer = self.act(decision.prompt, decision.answer)
            assert self.answers == [(decision.prompt, answer)]
            self.answers.clear()

    def tidy(self):
        """Put each pawn where the rules have sent it. Then the table must agree with the board."""
        for pawn, space in self.belongs().items():
            if self.standing.get(pawn) != space:
                self.carry(pawn, space)
        self.built.wait(5)
        sensors = self.controls()
        misplaced = sensors.sightings.misplaced(sensors.expected, self.built.table.clock())
        assert (misplaced, sensors.which()) == ([], None), self.standing

    def carry(self, pawn, space):
        before = self.standing.pop(pawn, None)
        for place, present in ((before, False), (space, True)):
            self.built.sense_pawn(self.tags[pawn], place, present, place not in self.standing.values())
            if place == before == space and not present:
                self.built.wait(0.5)
        self.standing[pawn] = space
        if (question := self.controls().which()) and pawn in question[1]:
            self.by["asked which"] += 1
            self.built.tap(self.tags[pawn])

    def act(self, prompt, answer):
        if isinstance(prompt, Roll):
            return self.roll(prompt)
        if isinstance(prompt, Move):
            self.see_the_stop_lit(prompt, answer)
            # A sensor cannot count, so it notices only a pawn that comes to an empty space.
            taken = {space for pawn, space in self.standing.items() if pawn != prompt.pawn}
            noticed = self.built.hardware.senses(answer) and answer not in taken
            self.carry(prompt.pawn, answer)
            self.built.wait(4)
            how = "pawn" if self.answers else self.pick(prompt, answer)
            self.sensed_moves += noticed
        else:
            how = self.pick(prompt, answer) if isinstance(prompt, Choose) else None
        if how is None:
            self.referee.act(prompt, answer)
        self.by[how or f"screen {type(prompt).__name__}"] += 1
        return answer

    def roll(self, prompt):
        if self.built.die and all(die.faces == D6.faces for die in prompt.dice):
            faces = [self.chance.randint(1, 6) for _ in prompt.dice]
            for face in faces:
                self.built.throw(face)
            self.by["die"] += 1
            return faces
        if not self.built.has_buttons:
            self.referee.act(prompt, None)
            self.by["screen Roll"] += 1
            return None
        self.built.press("roll")
        self.by["roll button"] += 1
        return None

    def pick(self, prompt, answer):
        """Step to it with one button. A tap of the pawn confirms a move, and the other button a choice."""
        if not self.built.has_buttons:
            return self.tap_the_only_stop(prompt)
        far = [option.id for option in prompt.options].index(answer) >= MAX_BUTTON_STEPS
        for _ in range(0 if far or prompt.secret else MAX_BUTTON_STEPS):
            self.built.press("next")
            cursor = self.controls().cursor
            if cursor and (self.session.open[cursor.prompt], cursor.option.id) == (prompt, answer):
                if isinstance(prompt, Move):
                    self.built.tap(self.tags[prompt.pawn])
                    return "tap"
                self.built.press("confirm")
                return "buttons"
        return None

    def tap_the_only_stop(self, prompt):
        if isinstance(prompt, Move) and prompt.required and len(prompt.options) == 1:
            self.built.tap(self.tags[prompt.pawn])
            return "tap"
        return None

    def see_the_stop_lit(self, prompt, stop):
        hardware = self.built.hardware
        wired = hardware.layout.spaces[: None if self.built.projector else hardware.led_count]
        if prompt.required and len(self.controls().expected.moves()) == 1 and stop in wired:
            assert any(self.built.wait(0.2) or stop in self.built.lit() for _ in range(10))
            self.by["seen lit"] += 1
