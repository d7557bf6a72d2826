"""One walk round a board: what is asked next, what is lit for it, and what the answers add up to."""

from collections.abc import Callable

from companion.devices.hardware import RigHardware
from companion.devices.interface import Rgb
from companion.devices.wiring import BoardMapping, Wiring
from companion.errors import ConflictError, UserError
from companion.features.wiring.draft import MappingDraft, Parts, Stage
from companion.features.wiring.guesses import guess
from companion.features.wiring.survey import BoardSurvey

WHITE: Rgb = (255, 255, 255)
DIM_GREEN: Rgb = (0, 90, 0)
# The LED in question and those after it. All differ, so that a reversed run cannot pass for the guess.
RUN_COLOURS: dict[str, Rgb] = {
    "white": WHITE,
    "red": (190, 0, 0),
    "green": (0, 190, 0),
    "blue": (0, 0, 190),
    "yellow": (190, 160, 0),
    "purple": (150, 0, 190),
}


def stages_for(hardware: RigHardware, parts: Parts) -> list[Stage]:
    senses = any(device.can & {"tags", "magnets"} for device in hardware.capabilities())
    able: dict[Stage, bool] = {"lights": hardware.has_lights, "sensors": senses}
    return [*(stage for stage, can in able.items() if can and parts in ("both", stage)), "check"]


class MappingSession:
    """`save` puts a draft on disk before it counts."""

    def __init__(
        self,
        hardware: RigHardware,
        survey: BoardSurvey,
        draft: MappingDraft,
        save: Callable[[MappingDraft], None],
    ) -> None:
        self.survey = survey
        self._hardware = hardware
        self._save = save
        self._spaces = {space.id: space for space in survey.order}
        self._standing = [space.id for space in survey.order if space.stand]
        self.draft = draft.within(self._spaces)
        self.stages = stages_for(hardware, draft.choice.parts)
        self.note = ""
        self._picked: str | None = None

    # What is asked

    def guesses(self) -> list[str]:
        if self.draft.stage != "lights":
            return []
        left = self._hardware.led_count - len(self.draft.leds)
        # The very first LED lights alone, so that there is no doubt which is meant.
        wanted = len(RUN_COLOURS) if any(self.draft.leds) else 1
        return guess(self.survey.order, self.draft.leds, min(left, wanted))

    def asked(self) -> str | None:
        """The space that waits for a pawn, or that is being checked."""
        if self._picked or self.draft.stage != "sensors":
            return self._picked
        return self._next_to_sense(self.draft)

    def colours(self) -> dict[int, Rgb]:
        if self.draft.stage == "lights":
            run = list(RUN_COLOURS.values())[: max(1, len(self.guesses()))]
            return dict(enumerate(run, len(self.draft.leds)))
        asked, checking = self.asked(), self.draft.stage == "check"
        return {
            led: WHITE if space == asked else DIM_GREEN
            for space, leds in self.wired()[0].items()
            for led in leds
            if checking or space == asked
        }

    # Answers

    def point(self, space: str) -> None:
        """A tap on the picture of the board."""
        if space not in self._spaces:
            raise UserError(f'This board has no space "{space[:60]}". Tap one of its spaces.')
        if self.draft.stage == "lights":
            self._add_leds([space])
        elif self.draft.stage == "sensors" and not self._spaces[space].stand:
            raise UserError(f"No pawn stands on {self._spaces[space].label}. Tap a space that takes one.")
        else:
            self._picked, self.note = space, ""

    def accept(self, count: int) -> None:
        guesses = self.guesses()
        if not 0 < count <= len(guesses):
            raise ConflictError("There is no such guess to accept. Tap the space that is lit.")
        self._add_leds(guesses[:count])

    def skip(self) -> None:
        if self.draft.stage == "lights":
            self._add_leds([""])
        elif self.draft.stage == "sensors":
            self._add_placing("")

    def finish(self) -> None:
        """The rest of the string is unused, or there are no more sensors."""
        if self.draft.stage != "check":
            self._become(self.draft.then(self._stage_after()))

    def back(self) -> None:
        self._become(self.draft.back())

    def sense(self, sensor: str) -> bool:
        """Something was put on a sensor. True if that taught anything."""
        if self.draft.stage == "check":
            self._picked = self.wired()[1].get(sensor)
            self.note = "" if self._picked else f"The sensor {sensor} lies under no space."
        if self.draft.stage != "sensors":
            return False
        known = self.draft.sensors.get(sensor)
        if known and not self._picked:
            # A pawn slid across a space that is done, or wobbled on the last one.
            if known != self.draft.placings[-1][0]:
                self.note = (
                    f"That sensor is already under {self._spaces[known].label}. "
                    "If it is really here, tap this space and put the pawn down again."
                )
            return False
        self._add_placing(sensor)
        return True

    # The result

    def mapping(self) -> BoardMapping:
        """A part of which nothing was learned stays as it is."""
        before, sensors = self._hardware.mapping(self.survey.key, self.survey.layout), self.draft.sensors
        return BoardMapping(
            self.draft.leds if any(self.draft.leds) else before.leds,
            self._disproved(sensors) | sensors if sensors else before.sensors,
        )

    def wired(self) -> tuple[dict[str, list[int]], dict[str, str]]:
        """Each space's LEDs and each sensor's space, as they would be once saved."""
        return self._wired(self.mapping())

    def _wired(self, mapping: BoardMapping) -> tuple[dict[str, list[int]], dict[str, str]]:
        names, count = self.survey.names, self._hardware.led_count
        wiring = Wiring(self.survey.layout, mapping, self._hardware.capabilities())
        leds = {names[space]: lit for space, lit in wiring.leds.items() if lit[0] < count}
        sensors = {sensor: names[space] for sensor, space in wiring.space_of.items()}
        # Places that only other tiles use are not in the layout.
        others = self._spaces.keys() - names.values()
        for led, space in enumerate(mapping.leds or ()):
            if space in others:
                leds.setdefault(space, []).append(led)
        return leds, sensors | {s: space for s, space in (mapping.sensors or {}).items() if space in others}

    def _disproved(self, sensors: dict[str, str]) -> dict[str, str]:
        """Once one magnet of a chain is out of its default place, the rest cannot be trusted to theirs."""
        usual = self._wired(BoardMapping())[1]
        chains = (
            [f"{device.name}/m{number}" for number in range(device.magnets)]
            for device in self._hardware.capabilities()
        )
        return {
            magnet: ""
            for chain in chains
            if any(magnet in sensors and sensors[magnet] != usual.get(magnet) for magnet in chain)
            for magnet in chain
        }

    def _add_leds(self, spaces: list[str]) -> None:
        ended = len(self.draft.leds) + len(spaces) >= self._hardware.led_count
        self._become(self.draft.then(self._stage_after() if ended else "lights", leds=spaces))

    def _add_placing(self, sensor: str) -> None:
        placings = [(self.asked() or "", sensor)]
        more = self._next_to_sense(self.draft.then("sensors", placings=placings))
        self._become(self.draft.then("sensors" if more else "check", placings=placings))

    def _next_to_sense(self, draft: MappingDraft) -> str | None:
        """On from the last, so that the hand never has far to go."""
        done = dict(draft.placings)
        last = draft.placings[-1][0] if draft.placings else ""
        start = self._standing.index(last) if last in self._standing else 0
        return next((s for s in self._standing[start:] + self._standing[:start] if s not in done), None)

    def _stage_after(self) -> Stage:
        return "sensors" if self.draft.stage == "lights" and "sensors" in self.stages else "check"

    def _become(self, draft: MappingDraft) -> None:
        self._save(draft)
        self.draft, self._picked, self.note = draft, None, ""
