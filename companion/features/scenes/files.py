"""Finding and reading scenes files, and the owner's sounds."""

import inspect
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from companion.content.library import ContentLibrary
from companion.engine.game import AnyGame
from companion.errors import UserError
from companion.features.scenes.views import NAME_PATTERN
from companion.files import MAX_SCENES_BYTES, read_toml

if TYPE_CHECKING:
    from companion.features.scenes.schema import SceneRule

DEFAULTS = Path(__file__).with_name("defaults.toml")
MAX_SOUND_BYTES = 2_000_000
MAX_SOUNDS = 100
SOUND_TYPES = {".mp3": "audio/mpeg", ".wav": "audio/wav", ".ogg": "audio/ogg"}


def load_rules(library: ContentLibrary, game: AnyGame) -> tuple[list["SceneRule"], list[str]]:
    """A game's scenes in the order that they are tried, and why any file had to be left out."""
    rules, faults = [], []
    for path in _paths(library, game):
        try:
            if path.exists():
                status = path.stat()
                rules += _read(path, (status.st_mtime_ns, status.st_size))
        except UserError as error:
            faults.append(str(error))
        except OSError as error:
            faults.append(f"{path}: cannot be read ({error.strerror}). Check its permissions.")
    return rules, faults


def _paths(library: ContentLibrary, game: AnyGame) -> Iterator[Path]:
    if library.folder:
        yield library.folder / "scenes" / f"{game.id}.toml"
    # A saved data game is rebuilt with no folder, so the catalogue is asked where its files are now.
    folders = [library.games[game.id].folder] if game.id in library.games else []
    # All data games share one class, and so the file beside it.
    for folder in dict.fromkeys([*folders, Path(inspect.getfile(type(game))).parent]):
        yield folder / "scenes.toml"
    yield DEFAULTS


@lru_cache(maxsize=16)
def _read(path: Path, stamp: tuple[int, int]) -> list["SceneRule"]:
    # These load pydantic, which a table with no game on it can do without.
    from companion.features.scenes.schema import ScenesFile
    from companion.schemas import validate

    return validate(ScenesFile, read_toml(path, MAX_SCENES_BYTES), str(path)).scene


def find_sounds(data_folder: Path) -> tuple[dict[str, Path], list[str]]:
    """The owner's sound files by name, and why any was left out."""
    folder, faults = data_folder / "scenes" / "sounds", []
    sounds: dict[str, Path] = {}
    try:
        for path in sorted(folder.glob("[!.]*")):
            if len(sounds) == MAX_SOUNDS:
                faults.append(f"{folder}: holds more than {MAX_SOUNDS} sounds. Remove some.")
                break
            if fault := _sound_fault(path):
                faults.append(f"{folder}: {path.name!a} {fault}")
            else:
                sounds[path.stem] = path
    except OSError as error:
        faults.append(f"{folder}: cannot be read ({error.strerror}). Check its permissions.")
    return sounds, faults


def _sound_fault(path: Path) -> str:
    if path.suffix.lower() not in SOUND_TYPES or not path.is_file():
        return f"is not a sound. Use a file that ends in {', '.join(SOUND_TYPES)}."
    if not re.fullmatch(NAME_PATTERN, path.stem):
        return "needs a name of small letters, digits and hyphens. Rename it."
    if path.stat().st_size > MAX_SOUND_BYTES:
        return f"is larger than the limit of {MAX_SOUND_BYTES:,} bytes. Shorten it."
    return ""
