"""`make types`: writes web/types, the pages' declarations of the views that the server sends."""

from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

from companion.content.playtest.report import Report
from companion.engine.prompts import Answer, Face
from companion.features.branding.settings import BrandingView
from companion.features.ending.views import NameRecord, Recap
from companion.features.hall.views import HallView
from companion.features.playtest.ratings import OwnRating
from companion.table import Feature
from companion.table.view_types import PROMPT, VIEW_PARTS
from tests.web.typescript import declarations

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "web/types"
# What features' routes answer, by the feature's folder.
REPLIES = {
    "branding": (BrandingView,),
    "ending": (Recap, NameRecord),
    "hall": (HallView,),
    "playtest": (Report, OwnRating),
}


def generate() -> dict[str, str]:
    """The text of each file, by name: for the table's view, each feature, and each game that has panels."""
    parts = {part.__name__: part for part in VIEW_PARTS}
    view = declarations({"Face": Face, "Answer": Answer, "Prompt": PROMPT, **parts})
    joined = f"export type View = {' & '.join(parts)};\n\n"
    files = {"view.d.ts": _header("companion/table/view_types.py") + joined + view}
    shapes, members = {folder: list(replies) for folder, replies in REPLIES.items()}, []
    for name, folder, shape in feature_views():
        shapes.setdefault(folder, []).append(shape)
        members.append(f'  {name}?: import("./{folder}.js").{shape.__name__};\n')
    for folder, own in shapes.items():
        named = {shape.__name__: shape for shape in own}
        files[f"{folder}.d.ts"] = _header(f"companion/features/{folder}") + declarations(named)
    extensions = f"export interface Extensions {{\n{''.join(members)}}}\n"
    files["extensions.d.ts"] = _header("each feature's `view`") + extensions
    for panels in sorted(ROOT.glob("web/games/*/panels.js")):
        game = panels.parent.name
        views = import_module(f"companion.games.{game}.views")
        returned = {
            "PublicView": get_type_hints(views.public)["return"],
            "PrivateView": get_type_hints(views.private)["return"],
        }
        files[f"{game}.d.ts"] = _header(f"companion/games/{game}/views.py") + declarations(returned)
    return files


def feature_views() -> list[tuple[str, str, type]]:
    """The name, the folder and the view's struct of each feature that has a view."""
    import_module("companion.cli.serve")
    found = []
    for feature in sorted(Feature.__subclasses__(), key=lambda each: each.__module__):
        if feature.__module__.startswith("companion.features.") and feature.view is not Feature.view:
            returned = get_type_hints(feature.view)["return"]
            found.append((feature.name, feature.__module__.split(".")[2], (*get_args(returned), returned)[0]))
    return found


def _header(source: str) -> str:
    return f"// Generated from {source}. Change the Python, then run `make types`.\n\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in generate().items():
        (FOLDER / name).write_text(text)
