"""`companion game`: check, try, copy and share games that are made of data, and begin one in Python."""

import argparse
from pathlib import Path
from typing import Any

import msgspec

from companion.cli.arguments import add_data_folder
from companion.content.library import ContentLibrary
from companion.content.playtest.bots import DEFAULT_GAMES
from companion.errors import UserError
from companion.files import write_safely
from companion.gamefiles import report, sharing
from companion.gamefiles.checking import review
from companion.gamefiles.plugin_template import write_plugin
from companion.gamefiles.scenes import read_scenes
from companion.gamefiles.store import GameStore
from companion.games import Catalogue, read_data_files

GAME_HELP = "a game's id, as `list` shows it, or the path of its folder"


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="ACTION", required=True)

    def command(name: str, job: object, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        add_data_folder(added)
        added.set_defaults(game_command=job)
        return added

    command("list", _list, "list the games, and say why any is left out")

    check = command("check", _check, "find mistakes, unreachable spaces, dead ends and endless loops")
    check.add_argument("game", nargs="?", metavar="GAME", help=f"{GAME_HELP} (default: all of your own)")
    check.add_argument("--json", action="store_true", help="a line of JSON for each game")

    trial = command("report", _report, "have bots play many games, and report on them")
    trial.add_argument("game", metavar="GAME", help=GAME_HELP)
    trial.add_argument("--players", type=int, metavar="N", help="default: 4")
    trial.add_argument("--games", type=int, default=DEFAULT_GAMES, metavar="N", help="default: %(default)s")
    trial.add_argument(
        "--seconds", type=int, default=60, metavar="N", help="stop sooner (default: %(default)s)"
    )
    trial.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")
    trial.add_argument("--json", action="store_true")

    save = command("save", _save, "add a copy of a game to the data folder, to change as you like")
    save.add_argument("game", metavar="GAME", help=GAME_HELP)
    save.add_argument("--title", help="of the copy, which is named for it")

    export = command("export", _export, "write a game, its pictures and its decks as one file")
    export.add_argument("game", metavar="GAME", help="its id, as `list` shows it")
    export.add_argument("--out", type=Path, metavar="FILE", help="default: GAME.game.json")

    command("import", _import, "add an exported game").add_argument("file", type=Path, metavar="FILE")
    command("remove", _remove, "delete a game of your own").add_argument("game", metavar="GAME")

    new = command("new", _new, "write a Python package that holds a small game and its test")
    new.add_argument("name", metavar="NAME", help="the game's id")
    new.add_argument("--out", type=Path, metavar="DIR", help="default: NAME")


def run(arguments: argparse.Namespace) -> int:
    store = GameStore(ContentLibrary(Catalogue(arguments.data), arguments.data))
    status: int | None = arguments.game_command(store, arguments)
    return status or 0


def _is_folder(game: str) -> bool:
    return "/" in game or game == "."


def _files(store: GameStore, game: str) -> dict[str, Any]:
    if not _is_folder(game):
        return store.read(game)
    if not (files := read_data_files(Path(game))):
        raise UserError(f"{game}: holds no game.toml. Give the folder of a game.")
    return files


def _list(store: GameStore, arguments: argparse.Namespace) -> None:
    for game in store.library.games.values():
        print(f"{game.id}: {game.title}")
    for name, why in store.library.left_out().items():
        print(f"{name}: LEFT OUT. {why}")


def _check(store: GameStore, arguments: argparse.Namespace) -> int:
    """The status is 1 if anything was found."""
    broken = store.library.left_out()
    own = [each.id for each in store.listing() if not each.shipped]
    names, status = [arguments.game] if arguments.game else list(dict.fromkeys([*own, *broken])), 0
    for name in names:
        if name in broken:
            faults, findings = broken[name].splitlines(), []
        else:
            found = review(store.library, _files(store, name))
            faults, findings = [f"{each.file}.toml: {each.text}" for each in found.faults], found.findings
        status |= bool(faults or findings)
        if arguments.json:
            print(msgspec.json.encode({"game": name, "faults": faults, "findings": findings}).decode())
        else:
            lines = [*faults, *(each.text for each in findings)] or ["Nothing is wrong."]
            print("\n".join(f"{name}: {line}" for line in lines))
    if not names and not arguments.json:
        print(f"There are no games of your own in {arguments.data / 'games'}.")
    return status


def _report(store: GameStore, arguments: argparse.Namespace) -> None:
    if min(arguments.games, arguments.seconds) < 1:
        raise UserError("--games and --seconds must be 1 or more.")
    options = dict(option.partition("=")[::2] for option in arguments.option)
    files = _files(store, arguments.game)
    found = report.play_many(
        store.library, files, arguments.players, arguments.games, arguments.seconds, options
    )
    print(msgspec.json.encode(found).decode() if arguments.json else "\n".join(found.sentences))


def _save(store: GameStore, arguments: argparse.Namespace) -> None:
    files = _files(store, arguments.game)
    if arguments.title and "game" in files:
        files["game"]["title"] = arguments.title
    if _is_folder(arguments.game):
        result = store.save(files, scenes=read_scenes(Path(arguments.game, "scenes.toml")))
    else:
        result = store.copy(files, arguments.game)
    if not result.saved:
        raise UserError("\n".join(f"{fault.file}.toml: {fault.text}" for fault in result.faults))
    print(f'Saved as "{result.id}", in {arguments.data / "games" / result.id}.')


def _export(store: GameStore, arguments: argparse.Namespace) -> None:
    exported = sharing.export_game(store, arguments.game)
    out = arguments.out or Path(f"{arguments.game}.game.json")
    write_safely(out, exported)
    print(f"Wrote {out}.")


def _import(store: GameStore, arguments: argparse.Namespace) -> None:
    result = sharing.import_game(store, arguments.file, str(arguments.file))
    print("\n".join([f'Added as "{result.id}".', *(finding.text for finding in result.findings)]))


def _remove(store: GameStore, arguments: argparse.Namespace) -> None:
    store.remove(arguments.game)
    print(f'Deleted "{arguments.game}". Games of it that are saved can still be played.')


def _new(store: GameStore, arguments: argparse.Namespace) -> None:
    folder = arguments.out or Path(arguments.name)
    write_plugin(arguments.name, folder)
    print(f"Wrote {folder}. Its README.md says how to test and install it.")
