"""The keys of each kind of `[[device]]` in a rig file."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from companion.devices.rig import MAX_LEDS
from companion.schemas import Schema

Gpio = Annotated[int, Field(ge=0, le=27)]
Baud = Annotated[int, Field(ge=300, le=4_000_000)]
SPI_SELECT_PINS = {0: (8, 7), 1: (18, 17, 16)}


class DeviceForm(Schema):
    name: str
    driver: str

    @field_validator("name")
    @classmethod
    def _one_word(cls, name: str) -> str:
        if not re.fullmatch(r"[^/\x00-\x1f]{1,40}", name):
            raise ValueError('must be 1 to 40 characters with no "/". Choose a short name, such as "pad".')
        return name


class PortForm(DeviceForm):
    port: str

    @field_validator("port")
    @classmethod
    def _a_path(cls, port: str) -> str:
        if not port or "\0" in port:
            raise ValueError('is not a path. Give one such as "/dev/ttyUSB0".')
        return port


class ReaderForm(DeviceForm):
    """One antenna. With no space on the board in play, it is a tap pad."""

    space: str | None = None


class HubForm(PortForm):
    baud: Baud = 115200
    spaces: Literal["all"] | list[str] = []
    pads: list[str] = ["pad"]
    magnets: Annotated[int, Field(ge=0, le=2048)] = 0
    strict: bool = False

    @field_validator("spaces", mode="before")
    @classmethod
    def _all_or_some(cls, spaces: Any) -> Any:
        if spaces == "all" or (isinstance(spaces, list) and all(isinstance(name, str) for name in spaces)):
            return spaces
        raise ValueError('must be "all" or a list of spaces in quotes. Change it, or remove it.')


class EmReaderForm(PortForm, ReaderForm):
    baud: Baud = 9600


class Pn532Form(PortForm, ReaderForm):
    baud: Baud = 115200


class KeyboardForm(PortForm, ReaderForm):
    pass


class Mfrc522Form(ReaderForm):
    bus: Literal[0, 1] = 0
    select: Literal[0, 1, 2] = 0

    @model_validator(mode="after")
    def _select_exists(self) -> Self:
        if self.select >= len(SPI_SELECT_PINS[self.bus]):
            raise ValueError("SPI0 has no select 2. Use select 0 or 1, or bus 1.")
        return self


class PixelsForm(DeviceForm):
    die: Annotated[str, Field(min_length=1)]


class ButtonsForm(DeviceForm):
    roll: Gpio | None = None
    next: Gpio | None = None
    confirm: Gpio | None = None

    @property
    def pins(self) -> dict[str, int]:
        pins = {"roll": self.roll, "next": self.next, "confirm": self.confirm}
        return {button: pin for button, pin in pins.items() if pin is not None}

    @model_validator(mode="after")
    def _some_button(self) -> Self:
        if not self.pins:
            raise ValueError("has no buttons. Give roll, next or confirm a GPIO number, as in roll = 17.")
        return self


class LightsForm(DeviceForm):
    count: Annotated[int, Field(ge=1, le=MAX_LEDS)]
    order: Literal["GRB", "RGB", "BGR", "BRG", "RBG", "GBR", "GRBW", "RGBW"] = "GRB"
    gamma: Annotated[float, Field(ge=1, le=3)] = 2.2
    max_milliamps: Annotated[int, Field(ge=50, le=300_000)] = 1000

    @model_validator(mode="after")
    def _current_to_spare(self) -> Self:
        if self.max_milliamps < self.count + 20:
            raise ValueError(
                f"{self.count} LEDs draw about {self.count} mA when dark, which leaves nothing of "
                f"max_milliamps = {self.max_milliamps}. Raise it to what their supply can give."
            )
        return self


class NeoPixelForm(LightsForm):
    pin: Gpio = 18


class NeoPixelSpiForm(LightsForm):
    pass


FORMS: dict[str, type[DeviceForm]] = {
    "hub": HubForm,
    "rdm6300": EmReaderForm,
    "id12": EmReaderForm,
    "pn532": Pn532Form,
    "mfrc522": Mfrc522Form,
    "keyboard": KeyboardForm,
    "pixels": PixelsForm,
    "buttons": ButtonsForm,
    "neopixel": NeoPixelForm,
    "neopixel_spi": NeoPixelSpiForm,
}
