"""Games from other Python packages."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from companion.cli import main
from companion.content.library import ContentLibrary
from companion.games import Catalogue

ROOT = Path(__file__).parents[2]


def declare(folder, entry_points):
    """The record that pip leaves beside an installed package."""
    record = folder / "plug-0.1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: plug\nVersion: 0.1\n")
    lines = [f"{name} = {value}\n" for name, value in entry_points.items()]
    (record / "entry_points.txt").write_text("".join(["[companion.games]\n", *lines]))


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "package"
    assert main(["game", "new", "dice-run", "--out", str(folder)]) == 0
    return folder


def test_a_new_package_passes_its_own_test(package):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    quiet = {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = subprocess.run(command, cwd=package, env=quiet, capture_output=True, text=True, check=False)
    assert "2 passed" in result.stdout, result.stdout


def test_a_new_package_never_overwrites_a_folder(package):
    assert main(["game", "new", "dice-run", "--out", str(package)]) == 2


def test_the_table_serves_a_plug_in_with_its_panels_and_names_a_broken_one(package, serve, monkeypatch):
    declared = tomllib.loads((package / "pyproject.toml").read_text())["project"]["entry-points"]
    declare(package, declared["companion.games"] | {"broken": "no_such_module:GAME"})
    monkeypatch.syspath_prepend(package)
    monkeypatch.setenv("PYTHONPATH", str(package))
    served = serve()
    games = [game["id"] for game in served.get("/api/catalogue").json]
    assert ("dice-run" in games, "broken" in games) == (True, False)
    served.new_game("dice-run", [{"name": "Ada"}])
    assert served.view()["public"] == {"run": 0}
    assert b"Run so far" in served.get("/static/games/dice-run/panels.js").raw
    assert served.get("/static/games/dice-run/%2e%2e/__init__.py").status == 404


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("GAME = (", "SyntaxError"),
        ("GAME = 7", "must name an instance"),
        ("from docs.examples.race import GAME", "must be the entry point's name"),
        ("from docs.examples.race import Race\nclass Odd(Race):\n    id = 'odd'\nGAME = Odd()", "board.toml"),
    ],
)
def test_a_broken_plug_in_is_named_and_left_out(tmp_path, monkeypatch, source, words):
    module = f"odd_{tmp_path.name}"
    (tmp_path / f"{module}.py").write_text(source)
    declare(tmp_path, {"odd": f"{module}:GAME"})
    monkeypatch.syspath_prepend(tmp_path)
    library = ContentLibrary(Catalogue())
    assert "odd" not in list(library.games)
    assert words in library.left_out()["odd"]
