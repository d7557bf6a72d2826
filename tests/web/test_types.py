"""The pages' types are generated from the Python ones, and say what is really sent."""

from typing import Literal

import msgspec
import pytest
from msgspec import UNSET, Struct, UnsetType, defstruct

from tests.web.generate_types import FOLDER, generate
from tests.web.typescript import declarations


class Card(Struct, tag_field="kind", tag="card", omit_defaults=True):
    title: str
    faces: tuple[int | str, ...] = ()


class Hand(Struct):
    cards: dict[str, Card] = {}
    tone: Literal["new", "old"] | None = None
    secret: bool | UnsetType = UNSET


def test_the_generated_files_are_current():
    assert {path.name: path.read_text() for path in FOLDER.iterdir()} == generate(), "Run `make types`."


def test_a_key_is_optional_only_if_it_can_be_left_out():
    assert msgspec.json.encode([Hand(), Card("Ace")]) == (
        b'[{"cards":{},"tone":null},{"kind":"card","title":"Ace"}]'
    )
    assert declarations({"Hands": list[Hand]}).split("\n\n") == [
        "export type Hands = Hand[];",
        'export interface Card {\n  kind: "card";\n  title: string;\n  faces?: (number | string)[];\n}',
        'export interface Hand {\n  cards: Record<string, Card>;\n  tone: "new" | "old" | null;\n'
        "  secret?: boolean;\n}\n",
    ]


def test_two_structs_with_one_name_are_refused():
    with pytest.raises(TypeError, match="share a name"):
        declarations({"One": Card, "Other": defstruct("Card", ["suit"])})


def test_a_type_with_no_typescript_form_is_refused():
    with pytest.raises(TypeError, match="no TypeScript form"):
        declarations({"Photo": bytes})
