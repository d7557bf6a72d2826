"""The `companion` command.

Each command is a module here with `configure(parser)` and `run(arguments) -> int`.
Only the one asked for is imported, which keeps start-up short on a small Pi.
"""

import argparse
import gc
import io
import os
import sys
from importlib import import_module
from types import ModuleType

from companion.errors import UserError

COMMANDS = {
    "serve": "run the table",
    "selfplay": "let bots play whole games",
    "deck": "read, check, import and export question decks",
    "cards": "make event cards from a sheet or photos, and put them into a game",
    "board": "check, print, export and import boards",
    "game": "check, try and share games of your own",
    "playtest": "report on a game, as people or bots have played it",
    "doctor": "test every device of a rig",
    "firmware": "put the hub or die firmware on a Pico",
    "install": "set up a Raspberry Pi to boot into the game",
    "link": "show the host's link and QR code again",
    "events": "print a running table's public events as JSON lines",
    "hall": "show many tables on one screen, with one leaderboard",
}


def _load(command: str) -> ModuleType:
    """What imports make lasts for good. Searching it for rubbish would slow the start, and stall play."""
    gc.disable()
    try:
        return import_module(f"companion.cli.{command}")
    finally:
        gc.freeze()
        gc.enable()


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.encoding.lower().startswith("utf"):
        # A name from the user's files may have letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    words = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="companion", description="A referee under your board game.")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = _load(name)
            module.configure(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except UserError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader of a pipe left early; stop Python complaining again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
