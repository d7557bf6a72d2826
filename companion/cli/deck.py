"""`companion deck`: read, check, import and export question decks."""

import argparse
import sys
from pathlib import Path

import msgspec

from companion.cli.arguments import add_data_folder
from companion.content.decks import export
from companion.content.decks.check import DeckProblem, check_decks
from companion.content.decks.grouping import categories_of
from companion.content.decks.import_result import ImportResult
from companion.content.decks.importers.layout import ROLES
from companion.content.decks.importers.mapping import IGNORE, ImportMapping
from companion.content.decks.judge import judge_answer
from companion.content.decks.library import SHIPPED, SHIPPED_FOLDER, DeckLibrary, name_for
from companion.content.decks.model import CATEGORIES
from companion.content.decks.read import read_file
from companion.errors import UserError
from companion.files import write_safely

_PREVIEWED = 5
_SKIPS_SHOWN = 20
_CATEGORIES_SHOWN = 20
_ENDINGS = ", ".join(f".{ending}" for ending in export.FORMATS)


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    read = actions.add_parser("read", help="preview a question file without keeping it")
    read.set_defaults(action=_read)
    read.add_argument("file", type=Path, metavar="FILE")
    read.add_argument("--json", action="store_true", help="every question and every skipped row, as JSON")

    save = actions.add_parser("import", help="keep a question file as a deck")
    save.set_defaults(action=_import)
    save.add_argument("file", type=Path, metavar="FILE")
    save.add_argument("--name", help="default: made from the file's name")
    save.add_argument("--title", default="", help="what players see; default: from the file")
    save.add_argument("--replace", action="store_true", help="overwrite an imported deck of that name")

    save.add_argument(
        "--symbol",
        action="append",
        default=[],
        metavar="CATEGORY=SYMBOL",
        help=f"where the Trivia Game asks a category: {', '.join(CATEGORIES)}; may be repeated",
    )
    for action in (read, save):
        _add_mapping(action)

    write = actions.add_parser("export", help="write a deck as a spreadsheet or JSON")
    write.set_defaults(action=_export)
    write.add_argument("deck", metavar="DECK", help=f"{', '.join(SHIPPED)} or an imported name")
    target = write.add_mutually_exclusive_group(required=True)
    target.add_argument("--json", action="store_true", help="print it as JSON")
    target.add_argument("--out", type=Path, metavar="FILE", help=f"ending in {_ENDINGS}")

    check = actions.add_parser("check", help="find duplicates, give-aways and malformed cards")
    check.set_defaults(action=_check)
    check.add_argument("decks", nargs="*", metavar="DECK", help="names or files; default: the shipped decks")
    check.add_argument("--json", action="store_true", help="the findings as JSON")

    judge = actions.add_parser("judge", help="exit 0 if a typed guess counts, 1 if not")
    judge.set_defaults(action=_judge)
    judge.add_argument("answer", metavar="ANSWER")
    judge.add_argument("guess", metavar="GUESS")
    judge.add_argument("--wrong", action="append", default=[], metavar="CHOICE", help="may be repeated")

    listing = actions.add_parser("list", help="name every deck")
    listing.set_defaults(action=_list)

    remove = actions.add_parser("remove", help="delete an imported deck")
    remove.set_defaults(action=_remove)
    remove.add_argument("deck", metavar="DECK")

    tidy = actions.add_parser("tidy", help="delete the pictures and sounds that nothing uses")
    tidy.set_defaults(action=_tidy)

    for action in (save, write, check, listing, remove, tidy):
        add_data_folder(action)


def _add_mapping(action: argparse.ArgumentParser) -> None:
    flags = action.add_argument_group("how to read the file", "Whatever is not given is proposed.")
    flags.add_argument("--columns", metavar="ROLE,...", help=f"from the left; each one of {', '.join(ROLES)}")
    flags.add_argument("--header", type=int, metavar="ROW", help="the row of headings, or 0 for none")
    flags.add_argument(
        "--keys", choices=("from-0", "from-1", "text"), help="how a key names the right choice"
    )
    flags.add_argument("--sheet", metavar="NAME", help="read only this sheet of a workbook")
    flags.add_argument("--separator", help="such as ';' or tab, or none for text that is not a table")
    flags.add_argument("--encoding", help="such as utf-8, cp1252 or cp850")
    flags.add_argument("--markup", choices=("html", "plain"), help="whether HTML tags are removed or shown")
    flags.add_argument(
        "--media",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a zip or folder of pictures and sounds",
    )


def _read_as_told(arguments: argparse.Namespace) -> ImportResult:
    told = {name: getattr(arguments, name) for name in ImportMapping.__struct_fields__}
    if arguments.columns:
        told["columns"] = tuple(role.strip().lower() or IGNORE for role in arguments.columns.split(","))
    mapping = ImportMapping(**{name: value for name, value in told.items() if value is not None})
    kept = DeckLibrary(getattr(arguments, "data", None)).media.folders()
    return read_file(arguments.file, mapping, [*kept, *arguments.media])


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.action(arguments)
    return status


def _read(arguments: argparse.Namespace) -> int:
    result = _read_as_told(arguments)
    if arguments.json:
        questions = [{"text": q.text, "answers": q.answers, "wrong": q.wrong} for q in result.questions]
        _print_json(
            msgspec.json.encode({"questions": questions, "skipped": result.skipped, "notes": result.notes})
        )
        for note in result.notes:
            print(note, file=sys.stderr)
    else:
        _preview(result)
    return 0


def _import(arguments: argparse.Namespace) -> int:
    result = _read_as_told(arguments)
    _preview(result)
    if not result.questions:
        first = result.skipped[0]
        raise UserError(
            f"{arguments.file} has no usable question, so nothing was kept. {first.where}: {first.why}"
        )
    name = name_for(arguments.file.stem) if arguments.name is None else arguments.name
    symbols: dict[str, list[str]] = {}
    for topic, _, chosen in (flag.rpartition("=") for flag in arguments.symbol):
        symbols.setdefault(topic, []).extend(chosen.split(","))
    library = DeckLibrary(arguments.data)
    result.keep_media(library.media)
    deck = result.deck(arguments.title, symbols)
    library.save(name, deck, replace=arguments.replace)
    for category in categories_of(deck)[:_CATEGORIES_SHOWN]:
        print(f"{category.name} is asked on {' and '.join(CATEGORIES[each] for each in category.symbols)}.")
    print(f'Kept {_counted(len(deck.cards), "card")} as the deck "{name}".')
    return 0


def _export(arguments: argparse.Namespace) -> int:
    library = DeckLibrary(arguments.data)
    deck = library.load(arguments.deck)
    if arguments.json:
        _print_json(export.as_json(deck))
        return 0
    ending = arguments.out.suffix.lower().removeprefix(".")
    if ending not in export.FORMATS:
        raise UserError(f"{arguments.out}: not a format that decks export to. End it in {_ENDINGS}.")
    write_safely(arguments.out, export.as_file(deck, ending, library.media))
    if ending != "zip" and any(question.media for question in deck.questions):
        print("The pictures and sounds are named but not included. Export to a .zip to include them.")
    print(f"Wrote {_counted(len(deck.questions), 'question')} to {arguments.out}.")
    return 0


def _check(arguments: argparse.Namespace) -> int:
    library = DeckLibrary(arguments.data)
    decks, findings, whole = {}, [], set()
    for name in arguments.decks or SHIPPED:
        if name not in SHIPPED and (name in library.names() or not (Path(name).exists() or "." in name)):
            decks[name] = library.load(name)
            continue
        result = read_file(SHIPPED_FOLDER / f"{name}.toml" if name in SHIPPED else Path(name))
        decks[name] = result.deck()
        findings += [DeckProblem(name, skip.where, f"Malformed: {skip.why}") for skip in result.skipped]
        if result.whole_cards:
            whole.add(name)
    findings += check_decks(decks, whole)
    if arguments.json:
        _print_json(msgspec.json.encode({"findings": findings}))
    else:
        for finding in findings:
            print(f"{finding.deck}, {finding.where}: {finding.why}")
        checked = sum(len(deck.questions) for deck in decks.values())
        print(f"{_counted(len(findings), 'finding')} in {_counted(checked, 'question')}.")
    return 1 if findings else 0


def _judge(arguments: argparse.Namespace) -> int:
    if not arguments.answer.strip():
        raise UserError("The answer is blank. Give the right answer first, then the guess.")
    judgement = judge_answer(arguments.guess, [arguments.answer], arguments.wrong)
    print("Counts." if judgement.counts else "Does not count.")
    if judgement.is_near_miss:
        print("It is a near miss, so in a game a player would decide.", file=sys.stderr)
    return 0 if judgement.counts else 1


def _list(arguments: argparse.Namespace) -> int:
    names = DeckLibrary(arguments.data).names()
    width = max(map(len, names))
    for name, title in names.items():
        print(f"{name:{width}}  {title}")
    return 0


def _remove(arguments: argparse.Namespace) -> int:
    DeckLibrary(arguments.data).remove(arguments.deck)
    print(f'Removed the deck "{arguments.deck}".')
    return 0


def _tidy(arguments: argparse.Namespace) -> int:
    from companion.store.unused_media import delete_unused_media

    tidied = delete_unused_media(arguments.data)
    print(f"Deleted {_counted(tidied.deleted, 'unused file')}, {tidied.freed_bytes / 2**20:.1f} MB.")
    if tidied.recent:
        print(f"Kept {tidied.recent:,} more, added within the last hour.")
    return 0


def _preview(result: ImportResult) -> None:
    print(f"{result.format}: {_counted(len(result.questions), 'question')}, {len(result.skipped):,} skipped.")
    if result.layout and result.layout.roles:
        print(f"Read with --columns {','.join(result.layout.roles)}")
    for note in result.notes:
        print(note)
    for question in result.questions[:_PREVIEWED]:
        print(f"\n  {question.text}\n    Right: {' | '.join(question.answers)}")
        print(f"    Wrong: {' | '.join(question.wrong)}" if question.wrong else "    Typed or read aloud")
    print()
    for skip in result.skipped[:_SKIPS_SHOWN]:
        print(f"Skipped {skip.where}: {skip.why}")
    if len(result.skipped) > _SKIPS_SHOWN:
        print("`companion deck read FILE --json` lists all that were skipped.")


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _print_json(encoded: bytes) -> None:
    """As bytes, because JSON is UTF-8 whatever the terminal's encoding."""
    sys.stdout.buffer.write(encoded + b"\n")
