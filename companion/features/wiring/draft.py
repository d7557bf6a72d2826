"""A mapping that is being made. Every change gives a new draft, so one that cannot be saved is dropped."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.features.wiring.survey import Anchor

Stage = Literal["lights", "sensors", "check"]
Parts = Literal["both", "lights", "sensors"]


class MappingChoice(Struct, frozen=True):
    game: str
    board: str = "standard"
    parts: Parts = "both"
    anchor: Anchor = "slots"


class MappingDraft(Struct, frozen=True):
    choice: MappingChoice
    stage: Stage
    leds: tuple[str, ...] = ()
    """As in `BoardMapping`."""
    placings: tuple[tuple[str, str], ...] = ()
    """Each space that has been asked about, and its sensor or ""."""
    history: tuple[tuple[Stage, int, int], ...] = ()
    """The stage, and how many LEDs and placings there were, before each step."""
    version: Literal[1] = 1

    @property
    def sensors(self) -> dict[str, str]:
        """Each sensor's space. A later word on either replaces an earlier."""
        found: dict[str, str] = {}
        for space, sensor in self.placings:
            if sensor:
                found[sensor] = space
        latest = dict(self.placings)
        return {sensor: space for sensor, space in found.items() if latest[space] == sensor}

    def then(
        self, stage: Stage, leds: Collection[str] = (), placings: Collection[tuple[str, str]] = ()
    ) -> "MappingDraft":
        return replace(
            self,
            stage=stage,
            leds=(*self.leds, *leds),
            placings=(*self.placings, *placings),
            history=(*self.history, (self.stage, len(self.leds), len(self.placings))),
        )

    def back(self) -> "MappingDraft":
        if not self.history:
            return self
        stage, leds, placings = self.history[-1]
        return MappingDraft(self.choice, stage, self.leds[:leds], self.placings[:placings], self.history[:-1])

    def within(self, spaces: Collection[str]) -> "MappingDraft":
        """The board may have been edited since the draft was left."""
        return replace(
            self,
            leds=tuple(space if space in spaces else "" for space in self.leds),
            placings=tuple(placing if placing[0] in spaces else ("", "") for placing in self.placings),
        )
