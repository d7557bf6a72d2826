"""`make types`: writes web/types, the pages' declarations of the views that the server sends."""

from importlib import import_module
from pathlib import Path
from typing import get_type_hints

from companion.content.playtest.report import Report
from companion.engine.prompts import Answer, Face
from companion.features.branding.settings import BrandingView
from companion.features.convention.view_types import ConventionView
from companion.features.ending.views import EndingView, NameRecord, Recap
from companion.features.hall.views import HallView
from companion.features.playtest.ratings import OwnRating
from companion.features.projector.views import ProjectorView
from companion.features.questions.views import GuessesView, TimerView
from companion.features.scenes.views import ScenesView
from companion.table.view_types import PROMPT, VIEW_PARTS
from tests.web.typescript import declarations

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "web/types"


def generate() -> dict[str, str]:
    """The text of each file, by name: one for the table's view, and one for each game that has panels."""
    parts = {part.__name__: part for part in VIEW_PARTS}
    view = declarations({"Face": Face, "Answer": Answer, "Prompt": PROMPT, **parts})
    joined = f"export type View = {' & '.join(parts)};\n\n"
    files = {"view.d.ts": _header("companion/table/view_types.py") + joined + view}
    files["scenes.d.ts"] = _header("companion/features/scenes/views.py") + declarations(
        {"ScenesView": ScenesView}
    )
    for feature, shapes in (
        ("ending", (Recap, EndingView, NameRecord)),
        ("projector", (ProjectorView,)),
        ("hall", (HallView,)),
        ("questions", (GuessesView, TimerView)),
    ):
        named = {shape.__name__: shape for shape in shapes}
        files[f"{feature}.d.ts"] = _header(f"companion/features/{feature}/views.py") + declarations(named)
    for feature, shapes in (("branding", (BrandingView,)), ("playtest", (Report, OwnRating))):
        named = {shape.__name__: shape for shape in shapes}
        files[f"{feature}.d.ts"] = _header(f"companion/features/{feature}") + declarations(named)
    files["convention.d.ts"] = _header("companion/features/convention/view_types.py") + declarations(
        {"ConventionView": ConventionView}
    )
    for panels in sorted(ROOT.glob("web/games/*/panels.js")):
        game = panels.parent.name
        views = import_module(f"companion.games.{game}.views")
        returned = {
            "PublicView": get_type_hints(views.public)["return"],
            "PrivateView": get_type_hints(views.private)["return"],
        }
        files[f"{game}.d.ts"] = _header(f"companion/games/{game}/views.py") + declarations(returned)
    return files


def _header(source: str) -> str:
    return f"// Generated from {source}. Change the Python, then run `make types`.\n\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in generate().items():
        (FOLDER / name).write_text(text)
