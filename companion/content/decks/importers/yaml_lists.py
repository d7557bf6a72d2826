"""Red-DiscordBot's YAML lists: each question maps to its accepted answers, and none is a wrong choice.
YAML that holds records instead is read as JSON is.

The file is composed into nodes, and not loaded. Loading would turn `No` and `1:30` into other things, and let
a repeated question overwrite the first.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import yaml

from companion.content.decks import limits
from companion.content.decks.importers.records import read_values
from companion.content.decks.importers.rows import Document, Record, UnusableRowError, sheet_of
from companion.content.decks.text import check_count
from companion.errors import UserError

_RESERVED = ("AUTHOR", "DESCRIPTION", "CONFIG", "$SCHEMA")
_ENTRY = re.compile(r"[^\s#:%\]}-]|-[^\s-]")
_MAX_DEPTH = 6
_MAX_ALIASES = 1000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Entry(NamedTuple):
    """The nodes are None if the entry is not valid YAML."""

    line: int
    question: yaml.Node | None = None
    answers: yaml.Node | None = None


def read_yaml(lines: Sequence[str], as_records: bool, document: Document) -> None:
    text = "\n".join(lines)
    entries: Iterable[_Entry]
    try:
        if as_records:
            _check_limits(text)
            read_values(list(yaml.load_all(text, _LOADER)), "YAML", document)
            return
        entries = _entries(text, first_line=1)
    except yaml.YAMLError as error:
        if as_records:
            raise UserError(f"is not valid YAML: {' '.join(str(error).split())}. Correct it there.") from None
        entries = _entry_by_entry(lines)
    wanted = (
        entry
        for entry in entries
        if not (isinstance(entry.question, yaml.ScalarNode) and _text(entry.question).upper() in _RESERVED)
    )
    document.format = "Red YAML"
    document.sheets = [sheet_of((f"line {entry.line}", partial(_record, entry)) for entry in wanted)]


def _record(entry: _Entry) -> Record:
    _, question, answers = entry
    if not isinstance(question, yaml.ScalarNode):
        raise UnusableRowError('It is not valid YAML. Put quotes round text that holds ": ", # or quotes.')
    if re.search("https?://", _text(question)):
        raise UnusableRowError("It is a link to a picture, sound or video, which the table cannot fetch.")
    listed = answers.value if isinstance(answers, yaml.SequenceNode) else [answers]
    if len(listed) > 2 * limits.MAX_ANSWERS:
        raise UnusableRowError(f"It has more than {limits.MAX_ANSWERS} answers.")
    return {"Question": _text(question), "Right answer": [_answer(node) for node in listed]}


def _answer(node: yaml.Node | None) -> str:
    match node:
        case yaml.ScalarNode():
            return _text(node)
        case yaml.MappingNode(value=[(yaml.ScalarNode() as before, yaml.ScalarNode() as after)]):
            return f"{_text(before)}: {_text(after)}"  # an unquoted "Episode IV: A New Hope"
    raise UnusableRowError("Its answers must be a plain list of text.")


def _text(node: yaml.ScalarNode) -> str:
    """Cut well past the limits, because aliases can name one huge text many times."""
    return str(node.value[: 4 * limits.MAX_QUESTION_LENGTH])


def _entry_by_entry(lines: Sequence[str]) -> Iterator[_Entry]:
    """One broken entry should not cost the rest."""
    starts = [at for at, line in enumerate(lines) if _ENTRY.match(line)]
    check_count(len(starts))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        entry = "\n".join(lines[start:end])
        try:
            yield from _entries(entry.replace("\t", "  "), first_line=start + 1)
        except yaml.YAMLError:
            if ":" in entry or start != starts[0]:
                yield _Entry(start + 1)


def _entries(text: str, first_line: int) -> list[_Entry]:
    _check_limits(text)
    entries = []
    for document in yaml.compose_all(text, _LOADER):
        if isinstance(document, yaml.MappingNode):
            entries += [_Entry(first_line + key.start_mark.line, key, value) for key, value in document.value]
        elif document.value:
            raise yaml.YAMLError
    return entries


def _check_limits(text: str) -> None:
    """This comes before composing, because libyaml's composer recurses with no limit and would crash."""
    sizes: list[int] = []  # nodes so far in each list or mapping that is open
    aliases = 0
    anchored_lists = set()
    for event in yaml.parse(text, _LOADER):
        if sizes and isinstance(event, yaml.NodeEvent):
            sizes[-1] += 1
            check_count(sizes[-1] // 2 - len(_RESERVED))
        if isinstance(event, yaml.CollectionStartEvent):
            sizes.append(0)
            anchored_lists.add(event.anchor)
            if len(sizes) > _MAX_DEPTH:
                raise UserError(
                    "is nested far deeper than a list of questions. Check that it is the right file."
                )
        elif isinstance(event, yaml.CollectionEndEvent):
            sizes.pop()
        elif isinstance(event, yaml.AliasEvent):
            aliases += 1
            if aliases > _MAX_ALIASES or (len(sizes) > 1 and event.anchor in anchored_lists):
                raise UserError(
                    "uses YAML aliases (*name) past the limit, or inside each other. Write them out."
                )
