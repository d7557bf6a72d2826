"""The shape of a scenes file. docs/reference/scenes.md explains each key."""

from string import Formatter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from companion.engine.colours import COLOURS
from companion.features.scenes.views import NAME_PATTERN, Art, Size
from companion.schemas import Schema
from companion.table import FADE_SECONDS, Effect


def _template(text: str) -> str:
    try:
        facts = [fact for _, fact, _, _ in Formatter().parse(text) if fact is not None]
    except ValueError:
        facts = [""]
    if not all(fact.isidentifier() for fact in facts):
        raise ValueError("has a stray brace. Name a fact in each pair of braces, as in {seat:name}.")
    return text


def _colour(text: str) -> str:
    is_fact = text[:1] + text[-1:] == "{}" and text[1:-1].isidentifier()
    is_code = len(text) == 7 and text[0] == "#" and set(text[1:].lower()) <= set("0123456789abcdef")
    if not (is_fact or is_code or text in COLOURS):
        raise ValueError(f'is no colour. Use "#rrggbb", a fact such as "{{seat}}", or {", ".join(COLOURS)}.')
    return text


Template = Annotated[str, Field(max_length=200), AfterValidator(_template)]
Colour = Annotated[str, AfterValidator(_colour)]
Name = Annotated[str, Field(pattern=NAME_PATTERN)]
Seconds = Annotated[float, Field(ge=0, le=4)]
Ramp = Annotated[float, Field(ge=0.1, le=4)]
Fraction = Annotated[float, Field(ge=0, le=1)]


class WaveRule(Schema):
    effect: Effect
    colour: Colour | None = None
    on: Annotated[list[Name], Field(max_length=8)] = []
    at: Seconds = 0
    travel: Seconds = 1
    rise: Ramp = 0.15
    hold: Seconds = 0
    fade: Ramp = 0.5
    level: Fraction = 1
    reach: Annotated[float, Field(gt=0, le=1)] = 1
    angle: Annotated[float, Field(ge=-360, le=360)] = 0


class SideRule(Schema):
    name: Template
    score: Template = ""
    colour: Colour = "white"


class SceneRule(Schema):
    event: Name
    when: dict[str, bool | int | str | list[int | str]] = {}
    size: Size | Literal["off"] = "medium"
    seconds: Annotated[float, Field(ge=1, le=4)] = 3
    priority: Annotated[int, Field(ge=0, le=9)] = 0
    colour: Colour = "{seat}"
    art: Art = "burst"
    title: Template = ""
    text: Template | None = None
    badge: Template = ""
    sides: Annotated[list[SideRule], Field(max_length=2)] = []
    sound: Name | Literal[""] = ""
    say: Template = ""
    buzz: Annotated[list[Name], Field(max_length=8)] = []
    until: Annotated[list[Name], Field(max_length=8)] = []
    dark: Fraction = 1
    lights: Annotated[list[WaveRule], Field(max_length=8)] = []

    @model_validator(mode="after")
    def _waves_arrive_in_time(self) -> Self:
        for number, wave in enumerate(self.lights, 1):
            arrives = wave.at + wave.rise + (0 if wave.effect == "glow" else wave.travel)
            if arrives > self.seconds - FADE_SECONDS + 1e-9:
                raise ValueError(
                    f"light {number} arrives after {arrives:g} s, and the scene fades out from "
                    f"{self.seconds - FADE_SECONDS:g} s. Lower its `at` or `travel`, or raise `seconds`."
                )
        return self


class ScenesFile(Schema):
    version: Literal[1]
    scene: Annotated[list[SceneRule], Field(max_length=200)] = []
