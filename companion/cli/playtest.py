"""`companion playtest`: the report on a game, from the games that people have played or from bots'."""

import argparse
import sys
from pathlib import Path

import msgspec

from companion.cli.arguments import add_data_folder
from companion.content.library import ContentLibrary
from companion.content.playtest import bots
from companion.content.playtest.report import Report
from companion.content.playtest.sheet import report_as_csv
from companion.engine.messages import counted
from companion.errors import UserError
from companion.features.playtest.saved_report import Selection, report_on_people
from companion.files import write_safely
from companion.games import Catalogue
from companion.store.database import FILE_NAME

DEFAULT_SECONDS = 60


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="its id, as `companion game list` shows it")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write the whole report there")
    parser.add_argument("--json", action="store_true", help="print the whole report")
    add_data_folder(parser)
    group = parser.add_argument_group("bots' games")
    group.add_argument("--bots", action="store_true", help="have bots play, in place of the saved games")
    group.add_argument("--players", type=int, metavar="N", help=f"default: {bots.DEFAULT_PLAYERS}")
    group.add_argument("--games", type=int, metavar="N", help=f"default: {bots.DEFAULT_GAMES}")
    group.add_argument("--seconds", type=int, metavar="N", help=f"stop sooner (default: {DEFAULT_SECONDS})")
    group.add_argument("--option", action="append", metavar="NAME=VALUE", help="may be repeated")


def run(arguments: argparse.Namespace) -> int:
    library = ContentLibrary(Catalogue(arguments.data), arguments.data)
    report = _of_bots(library, arguments) if arguments.bots else _of_people(library, arguments)
    if arguments.csv:
        write_safely(arguments.csv, report_as_csv(report))
    if arguments.json:
        print(msgspec.json.encode(report).decode())
    else:
        print("\n".join(report.sentences) or f"Nobody has played {report.title} here yet. Try --bots.")
    return 0


def _of_bots(library: ContentLibrary, arguments: argparse.Namespace) -> Report:
    games = bots.DEFAULT_GAMES if arguments.games is None else arguments.games
    seconds = DEFAULT_SECONDS if arguments.seconds is None else arguments.seconds
    if min(games, seconds) < 1:
        raise UserError("--games and --seconds must be 1 or more.")
    options = dict(option.partition("=")[::2] for option in arguments.option or ())
    return bots.report_on_bots(library, arguments.game, arguments.players, options, games, seconds)[0]


def _of_people(library: ContentLibrary, arguments: argparse.Namespace) -> Report:
    for flag in ("players", "games", "seconds", "option"):
        if getattr(arguments, flag) is not None:
            raise UserError(f"--{flag} is for bots' games. Add --bots, or leave it out.")
    if not (arguments.data / FILE_NAME).is_file():
        raise UserError(f"{arguments.data}: holds no saved games. Give the table's --data, or add --bots.")
    made = report_on_people(library, arguments.data, Selection(arguments.game))
    if made.unreadable:
        print(f"{counted(made.unreadable, 'saved game')} could not be read.", file=sys.stderr)
    return made.report
