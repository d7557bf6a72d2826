"""A game's scenes, on their way to a copy or to another table.

Only their outline is checked here. The table checks the rest as it does for any scenes file: it names a
faulty one to the host, and plays the game without it.
"""

from pathlib import Path
from typing import Any, Literal

from companion.content.toml_writer import as_toml
from companion.errors import UserError
from companion.files import MAX_SCENES_BYTES, read_toml
from companion.schemas import Schema, validate

Plain = bool | int | float | str
Value = Plain | list[Plain]


class ScenesOutline(Schema):
    version: Literal[1]
    scene: list[dict[str, Value | dict[str, Value] | list[dict[str, Value]]]] = []


def read_scenes(*paths: Path) -> dict[str, Any] | None:
    """The scenes of those files that exist, as the values of one file."""
    scenes = [
        scene
        for path in filter(Path.exists, paths)
        for scene in validate(ScenesOutline, read_toml(path, MAX_SCENES_BYTES), str(path)).scene
    ]
    return {"version": 1, "scene": scenes} if scenes else None


def scenes_file(scenes: dict[str, Any]) -> bytes:
    text = as_toml("scenes", validate(ScenesOutline, scenes, "scenes.toml"))
    if len(text) > MAX_SCENES_BYTES:
        raise UserError(f"Its scenes take over {MAX_SCENES_BYTES:,} bytes. Remove some of them.")
    return text
