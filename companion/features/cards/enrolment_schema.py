"""The shape of the file of enrolled cards."""

from typing import Literal, Self

from pydantic import Field, model_validator

from companion.devices.uids import normalise_uid
from companion.printing.codes import code_in, is_sticker
from companion.schemas import Schema


class EnrolledCard(Schema):
    game: str = Field(max_length=100)
    deck: str = Field(max_length=100)
    card: str = Field(max_length=100)
    tag: str = ""
    sticker: str = ""

    @model_validator(mode="after")
    def _has_one_mark(self) -> Self:
        if bool(self.tag) == bool(self.sticker):
            raise ValueError("needs either a tag or a sticker. Give one of them.")
        if self.tag and not normalise_uid(self.tag):
            raise ValueError('its tag is not a uid. Give letters and digits, as in "04A1B2C3".')
        if self.sticker and not is_sticker(code_in(self.sticker) or ""):
            raise ValueError('its sticker is not a code. Copy it from the sticker, as in "SACD-EFHJ".')
        return self


class EnrolmentForm(Schema):
    version: Literal[1]
    cards: list[EnrolledCard] = []
