"""Writing a Python package that adds one game, from the templates in `plugin_files/`."""

import re
from pathlib import Path
from string import Template

from companion.errors import UserError
from companion.files import write_safely
from companion.games import Catalogue

TEMPLATES = Path(__file__).with_name("plugin_files")
# Where each template goes.
PLACES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "game.py": "$package/__init__.py",
    "board.toml": "$package/board.toml",
    "panels.js": "$package/web/panels.js",
    "panels.css": "$package/web/panels.css",
    "test_game.py": "tests/test_game.py",
}


def write_plugin(name: str, folder: Path) -> None:
    if not re.fullmatch("[a-z]([a-z0-9-]{0,38}[a-z0-9])?", name):
        raise UserError(
            f'"{name[:40]}" cannot name a game. Use up to 40 small letters, digits and hyphens, '
            "and begin with a letter."
        )
    if Catalogue().is_shipped(name):
        raise UserError(f'"{name}" is the name of a shipped game. Choose another.')
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder}: is there already. Choose another name, or another folder with --out.")
    words = {
        "name": name,
        "package": f"{name.replace('-', '_')}_game",
        "title": name.replace("-", " ").title(),
    }
    for template, place in PLACES.items():
        text = Template((TEMPLATES / f"{template}.template").read_text(encoding="utf-8")).substitute(words)
        write_safely(folder / Template(place).substitute(words), text.encode())
