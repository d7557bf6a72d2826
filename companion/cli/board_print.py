"""`companion board print`: a board, its wiring plan, pieces and cards as a PDF."""

import argparse
from pathlib import Path
from typing import get_args

from companion.cli.arguments import add_data_folder
from companion.content.library import SHIPPED, ContentLibrary
from companion.errors import UserError
from companion.files import write_safely
from companion.games import Catalogue
from companion.pi import hotspot
from companion.pi.machine import Machine
from companion.pi.record import read_record
from companion.printing.job import make_pdf
from companion.printing.request import ALL_DECKS, Faces, Layer, Paper, PrintLook, PrintRequest
from companion.server.address import origin

DEFAULT_PORT = 8000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(Catalogue()))
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: GAME.pdf")
    add_data_folder(parser)

    what = parser.add_argument_group("what to print (default: the board, its wiring and the pieces)")
    what.add_argument(
        "--layers", nargs="+", choices=get_args(Layer), default=[], help="underside is the wiring, mirrored"
    )
    what.add_argument("--pieces", action="store_true", help="pawn stands and tokens")
    what.add_argument("--cards", nargs="*", metavar="DECK", help="these decks (default: all of the game's)")
    what.add_argument(
        "--stickers", type=int, nargs="?", const=1, metavar="SHEETS", help="spare sticker codes, to enrol"
    )

    how = parser.add_argument_group("how")
    how.add_argument("--board", default=SHIPPED, metavar="NAME", help="as `companion board list` shows it")
    how.add_argument("--players", type=int, metavar="N", help="default: 4")
    how.add_argument(
        "--option", action="append", default=[], metavar="NAME=VALUE", help="one of the game's options"
    )
    how.add_argument("--paper", type=str.lower, choices=get_args(Paper), default="a4", help="default: a4")
    how.add_argument("--poster", action="store_true", help="each sheet of the board on one large page")
    how.add_argument(
        "--look", choices=get_args(PrintLook), default="dark", help="light saves ink (default: dark)"
    )
    how.add_argument(
        "--faces",
        choices=get_args(Faces),
        default="full",
        help="cards with their text, with the code alone, or as stickers for real cards (default: full)",
    )
    how.add_argument("--first-card", type=int, default=1, metavar="N", help="to go on with a large deck")
    how.add_argument("--address", metavar="URL", help="where QR codes lead (default: this machine)")


def run(arguments: argparse.Namespace) -> int:
    library = ContentLibrary(Catalogue(arguments.data), arguments.data)
    out = arguments.out or Path(f"{library.game(arguments.game).id}.pdf")
    if out.exists() and not out.is_file():
        raise UserError(f"{out}: is not an ordinary file. Give --out a file name.")
    printout = make_pdf(library, _request(arguments))
    write_safely(out, printout.pdf)
    print(f"Wrote {out}: {printout.pages} page(s), to print at 100%.", *printout.notes, sep="\n")
    return 0


def _request(arguments: argparse.Namespace) -> PrintRequest:
    cards = () if arguments.cards is None else tuple(arguments.cards or [ALL_DECKS])
    default_parts = not (arguments.layers or arguments.pieces or cards) and arguments.stickers is None
    return PrintRequest(
        game=arguments.game,
        options={"board": arguments.board} | dict(map(_option, arguments.option)),
        players=arguments.players,
        paper=arguments.paper,
        poster=arguments.poster,
        look=arguments.look,
        layers=("board", "wiring") if default_parts else tuple(arguments.layers),
        pieces=default_parts or arguments.pieces,
        cards=cards,
        faces=arguments.faces,
        first_card=arguments.first_card,
        stickers=arguments.stickers or 0,
        address=(arguments.address or (_default_address() if cards or arguments.stickers else "")).rstrip(
            "/"
        ),
    )


def _default_address() -> str:
    installed = read_record(Machine(Path("/")))
    if installed is None:
        return origin("", DEFAULT_PORT)
    return origin(hotspot.ADDRESS if installed.hotspot else "", installed.port)


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise UserError(f'--option "{text[:40]}" has no value. Write it as NAME=VALUE.')
    return name, value
