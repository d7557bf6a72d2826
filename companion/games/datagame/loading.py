"""From a game's files, as plain values, to a game or to the reasons why there is none."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from companion.engine.plan import Fault, Plan, drawing_faults
from companion.errors import UserError
from companion.games.datagame.board import legend_of
from companion.games.datagame.box import EMPTY_FILE, SCHEMAS, Box
from companion.games.datagame.game import DataGame
from companion.games.datagame.validation import board_faults, box_faults
from companion.schemas import Schema, validate

FILES: dict[str, type[Schema]] = {"board": Plan, **SCHEMAS}
NEEDED = ("game", "board")
MAX_FAULTS = 200
MAX_FAULTS_SHOWN = 20


def faults_of(files: Mapping[str, Any]) -> list[Fault]:
    """Why these files cannot be played. Each fault's `file` is one of `FILES`."""
    faults = [
        Fault(f"is not one of a game's files, which are: {', '.join(FILES)}.", file=str(name)[:40])
        for name in files.keys() - FILES.keys()
    ]
    for name, schema in FILES.items():
        if name in NEEDED and name not in files:
            faults.append(Fault("is missing. Every game needs game.toml and board.toml.", file=name))
            continue
        try:
            validate(schema, files.get(name, EMPTY_FILE), "")
        except UserError as error:
            faults += [Fault(line.removeprefix(": "), file=name) for line in str(error).splitlines()]
    if not faults:
        box, plan = Box.of(files), Plan.model_validate(files["board"])
        faults = [*box_faults(box), *drawing_faults(plan, legend_of(box.rules))] or [*board_faults(box, plan)]
    return faults[:MAX_FAULTS]


def checked_game(game_id: str, files: Mapping[str, Any], folder: Path = Path()) -> DataGame:
    """Raises UserError with a line for each fault, which names its file in `folder`."""
    faults = faults_of(files)
    if not faults and files["board"]["game"] != game_id:
        faults = [Fault(f'game: must be "{game_id}", the name of its folder. Change one or the other.')]
    if faults:
        lines = (f"{folder / fault.file}.toml: {fault.text}" for fault in faults[:MAX_FAULTS_SHOWN])
        raise UserError("\n".join(lines))
    return DataGame(game_id, files, folder)
