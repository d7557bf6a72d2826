"""`companion cards`: make a deck of event cards from a sheet or from photos, and put it into a game."""

import argparse
import sys
from pathlib import Path

import msgspec

from companion.cli.arguments import add_data_folder
from companion.content.decks.importers.mapping import IGNORE, ImportMapping
from companion.content.library import ContentLibrary
from companion.engine.messages import counted
from companion.files import write_safely
from companion.gamefiles.event_decks import jobs
from companion.gamefiles.event_decks.columns import ROLES
from companion.gamefiles.event_decks.data_games import FREE_PLAY
from companion.gamefiles.event_decks.reader import EventImport
from companion.games import Catalogue

_PREVIEWED = 5
_SKIPS_SHOWN = 20


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, job: object, summary: str) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=summary)
        add_data_folder(added)
        added.set_defaults(action=job)
        return added

    read = action("read", _read, "preview a sheet or photos without keeping them")
    read.add_argument("--json", action="store_true", help="every card, note and skipped row, as JSON")
    save = action("import", _import, "keep a sheet or photos as a deck of event cards")
    save.add_argument("--title", default="", help="what players see; default: the file's name")
    save.add_argument("--replace", action="store_true", help="overwrite a deck with that title")
    for each in (read, save):
        _add_files(each)

    use = action("use", _use, "put a deck into a game made of data, or onto Starfarers' encounters")
    use.add_argument("deck", metavar="DECK")
    use.add_argument("game", metavar="GAME")
    place = use.add_mutually_exclusive_group()
    place.add_argument(
        "--on", dest="place", default="", metavar="KIND", help="the kind of space that draws a card"
    )
    place.add_argument(
        "--free-play",
        dest="place",
        action="store_const",
        const=FREE_PLAY,
        help="draw at will, with no referee",
    )

    sheet = action("sheet", _sheet, "write a game's encounters as a sheet to rewrite")
    sheet.add_argument("game", metavar="GAME")
    sheet.add_argument("--out", type=Path, required=True, metavar="FILE.csv")

    action("list", _list, "name every deck of event cards")
    action("remove", _remove, "delete a deck; games keep their copies").add_argument("deck", metavar="DECK")


def _add_files(action: argparse.ArgumentParser) -> None:
    action.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="a sheet; or photos, or a zip or folder of them"
    )
    flags = action.add_argument_group("how to read a sheet", "Whatever is not given is proposed.")
    flags.add_argument("--columns", default="", metavar="ROLE,...", help=f"from the left: {', '.join(ROLES)}")
    flags.add_argument("--header", type=int, metavar="ROW", help="the row of headings, or 0 for none")
    flags.add_argument("--sheet", default="", metavar="NAME", help="which sheet of a workbook")
    flags.add_argument("--separator", default="", help="such as ';' or tab")
    flags.add_argument("--encoding", default="", help="such as utf-8 or cp1252")
    flags.add_argument("--markup", choices=("html", "plain"), default="", help="html removes tags")
    flags.add_argument(
        "--media", type=Path, action="append", default=[], metavar="PATH", help="a zip or folder of pictures"
    )


def run(arguments: argparse.Namespace) -> int:
    arguments.action(ContentLibrary(Catalogue(arguments.data), arguments.data), arguments)
    return 0


def _read_as_told(library: ContentLibrary, arguments: argparse.Namespace) -> EventImport:
    roles = tuple(
        role.strip().lower() or IGNORE for role in arguments.columns.split(",") if arguments.columns
    )
    told = {name: getattr(arguments, name) for name in ("header", "sheet", "separator", "encoding", "markup")}
    first: Path = arguments.files[0]
    twins = [twin for twin in [first.parent / f"{first.stem}.zip"] if twin != first and twin.is_file()]
    upload = [(str(path), path) for path in arguments.files]
    return jobs.read(
        library, upload, ImportMapping(columns=roles, **told), [first.parent, *twins, *arguments.media]
    )


def _read(library: ContentLibrary, arguments: argparse.Namespace) -> None:
    result = _read_as_told(library, arguments)
    if arguments.json:
        found = {"cards": result.cards, "skipped": result.skipped, "notes": result.notes}
        sys.stdout.buffer.write(msgspec.json.encode(found) + b"\n")
    else:
        _preview(result)


def _import(library: ContentLibrary, arguments: argparse.Namespace) -> None:
    result = _read_as_told(library, arguments)
    _preview(result)
    deck = result.deck(library.decks.media, arguments.title)
    name = jobs.store_of(library).save(deck, replace=arguments.replace)
    print(f'Kept {counted(len(deck.cards), "card")} as "{name}". Next: companion cards use {name} GAME')


def _use(library: ContentLibrary, arguments: argparse.Namespace) -> None:
    placed = jobs.use(library, arguments.deck, arguments.game, arguments.place)
    print(f'The cards are in {placed.title} ("{placed.game}").', *placed.notes)


def _sheet(library: ContentLibrary, arguments: argparse.Namespace) -> None:
    write_safely(arguments.out, jobs.encounter_sheet(library, arguments.game))
    print(f"Wrote {arguments.out}. Rewrite it, then: companion cards import {arguments.out}")


def _list(library: ContentLibrary, arguments: argparse.Namespace) -> None:
    decks = jobs.store_of(library).listing()
    lines = [
        f"{deck.name}  {deck.problem or f'{deck.title}, ' + counted(deck.cards, 'card')}" for deck in decks
    ]
    print("\n".join(lines) or "There are no event cards yet. Add some with: companion cards import FILE")


def _remove(library: ContentLibrary, arguments: argparse.Namespace) -> None:
    jobs.store_of(library).remove(arguments.deck)
    print(f'Removed "{arguments.deck}".')


def _preview(result: EventImport) -> None:
    print(f"{result.document.format}: {counted(len(result.cards), 'card')}, {len(result.skipped):,} skipped.")
    if result.columns:
        print(f"Read with --columns {','.join(result.columns.roles)}")
    for note in result.notes:
        print(note)
    for card in result.cards[:_PREVIEWED]:
        print(f"\n  {card['title']}" + (f" [{card['picture']}]" if "picture" in card else ""))
        choices = (f"> {choice['label']}: {choice.get('text', '')}" for choice in card.get("choices", ()))
        for line in filter(None, (card.get("text"), *choices)):
            print(f"    {line.removesuffix(': ')}")
    print()
    for skip in result.skipped[:_SKIPS_SHOWN]:
        print(f"Skipped {skip.where}: {skip.why}")
    if len(result.skipped) > _SKIPS_SHOWN:
        print("`companion cards read FILE --json` lists all that were skipped.")
