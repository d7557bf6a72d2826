"""`companion board`: check, list, print, export and import boards."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from companion.cli.arguments import add_data_folder
from companion.content.board_editor import BoardEditor
from companion.content.board_export import export_board, import_board
from companion.content.library import SHIPPED, ContentLibrary
from companion.content.validation import describe, inspect_file, inspect_folder
from companion.errors import UserError
from companion.files import write_safely
from companion.games import Catalogue


class LazyParser(argparse.ArgumentParser):
    """Takes its arguments from the module `source`, which is imported only if its command is given."""

    source = ""

    def parse_known_args(self, args: Sequence[str] | None = None, namespace: Any = None) -> Any:  # type: ignore[override]
        if self.source:
            module = import_module(self.source)
            module.configure(self)
            self.set_defaults(board_command=module.run)
        return super().parse_known_args(args, namespace)


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="ACTION", required=True, parser_class=LazyParser)

    def command(name: str, job: object, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        add_data_folder(added)
        added.set_defaults(board_command=job)
        return added

    check = command("check", _check, "find what is wrong with the data folder's boards and cards, or a file")
    check.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a TOML file or an exported board")
    check.add_argument("--game", help="whose cards FILE holds, if its keys do not tell")

    command("list", _list, "list each game's boards and corrected files")

    export = command("export", _export, "write a board, its photos and your corrections as one file")
    export.add_argument("game", metavar="GAME", help=", ".join(Catalogue()))
    export.add_argument("board", metavar="BOARD", help="its name, as `list` shows it")
    export.add_argument("--out", type=Path, metavar="FILE", help="default: GAME-BOARD.board.json")

    take = command("import", _import, "add an exported board, once bots have played on it")
    take.add_argument("file", type=Path, metavar="FILE")
    take.add_argument(
        "--corrections", action="store_true", help="also take its corrected cards, in place of your own"
    )

    summary = "make a true-size PDF of a board"
    commands.add_parser("print", help=summary, description=summary).source = "companion.cli.board_print"


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.board_command(arguments)
    return status


def _editor(arguments: argparse.Namespace) -> BoardEditor:
    return BoardEditor(ContentLibrary(Catalogue(arguments.data), arguments.data))


def _check(arguments: argparse.Namespace) -> int:
    editor = _editor(arguments)
    file = arguments.file
    reports = [inspect_file(editor, file, arguments.game)] if file else inspect_folder(editor)
    problems: dict[str, None] = {}
    for report in reports:
        print(f"{'FAULTY' if report.problems else 'ok':6}  {report.about}")
        problems |= dict.fromkeys(report.problems)
    if problems:
        sys.stdout.flush()
        raise UserError("\n".join(problems))
    return 0


def _list(arguments: argparse.Namespace) -> int:
    editor = _editor(arguments)
    for game in editor.library.games.values():
        print(f"{game.id}: {game.title}")
        for board in editor.library.boards(game):
            try:
                plan = editor.read(game, "board", board)
                print(f"  {board:24}  {plan['name']!r}, {describe(plan)}")
            except UserError:
                print(f"  {board:24}  cannot be read; run `companion board check`")
        for file in game.forms:
            if file != "board" and (path := editor.own_path(game, file)).exists():
                print(f"  corrected {file:14}  {path}")
    return 0


def _export(arguments: argparse.Namespace) -> int:
    editor = _editor(arguments)
    game = editor.library.game(arguments.game)
    export = export_board(editor, game, arguments.board)
    out = arguments.out or Path(f"{game.id}-{arguments.board}.board.json")
    if out.exists() and not out.is_file():
        raise UserError(f"{out}: is not an ordinary file. Give --out a file name.")
    write_safely(out, export)
    print(f"Wrote {out}.")
    return 0


def _import(arguments: argparse.Namespace) -> int:
    file = arguments.file
    result = import_board(_editor(arguments), file, str(file), corrections=arguments.corrections)
    for played in result.trial.games if result.trial else ():
        print(f"{played.players} bots: {played.winner} won on turn {played.turns}.")
    if result.board == SHIPPED:
        print(
            f"Took the corrections to {result.game}. The board is the shipped one.", *result.notes, sep="\n"
        )
    else:
        print(f'Added the {result.game} board "{result.board}".', *result.notes, sep="\n")
    return 0
