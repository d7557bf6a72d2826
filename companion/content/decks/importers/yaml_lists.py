"""Red-DiscordBot's YAML lists: each question maps to its accepted answers, and none is a wrong choice.

The parser's events are read directly. Loading would turn `No` and `1:30` into other things, let a repeated
question overwrite the first, and expand aliases without end.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from companion.content.decks import limits
from companion.content.decks.import_result import ImportResult, UnusableQuestionError, check_count
from companion.errors import UserError

_RESERVED = ("AUTHOR", "DESCRIPTION", "CONFIG", "$SCHEMA")
_ENTRY = re.compile(r"[^\s#:%\]}-]|-[^\s-]")
_MAX_DEPTH = 6
_MAX_ALIASES = 1000


def read_yaml(lines: Sequence[str], result: ImportResult) -> None:
    result.format = "Red YAML"
    entries: Sequence[tuple[int, Any, Any]]
    try:
        entries = _entries("\n".join(lines), first_line=0)
    except yaml.YAMLError:
        entries = list(_entry_by_entry(lines))
    for line, text, answers in entries:
        if isinstance(text, str) and text.upper() in _RESERVED:
            continue
        with result.at(f"line {line}"):
            if not isinstance(text, str):
                raise UnusableQuestionError(
                    'It is not valid YAML. Put quotes round text that holds ": ", # or quotes.'
                )
            if re.search("https?://", text):
                raise UnusableQuestionError(
                    "It is a link to a picture, sound or video, which the table cannot show."
                )
            result.add(text, map(_answer, answers if isinstance(answers, list) else [answers]))


def _answer(value: object) -> str:
    match value:
        case str():
            return value
        case ((_, str(before), str(after)),):  # an unquoted "Episode IV: A New Hope"
            return f"{before}: {after}"
    raise UnusableQuestionError("Its answers must be a plain list of text.")


def _entry_by_entry(lines: Sequence[str]) -> Iterator[tuple[int, Any, Any]]:
    """One broken entry should not cost the rest."""
    starts = [at for at, line in enumerate(lines) if _ENTRY.match(line)]
    check_count(len(starts))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        entry = "\n".join(lines[start:end])
        try:
            yield from _entries(entry.replace("\t", "  "), first_line=start)
        except yaml.YAMLError:
            if ":" in entry or start != starts[0]:
                yield start + 1, None, None


def _entries(text: str, first_line: int) -> list[tuple[int, Any, Any]]:
    events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    nodes = _Nodes(events)
    entries: list[tuple[int, Any, Any]] = []
    for event in events:
        if isinstance(event, yaml.NodeEvent) and (document := nodes.read(event, depth=0)):
            if not isinstance(document, tuple):
                raise yaml.YAMLError
            entries += [(first_line + line, question, answers) for line, question, answers in document]
    return entries


class _Nodes:
    """A scalar becomes text, a sequence a list, and a mapping a tuple of (line, key, value)."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, Any] = {}
        self._aliases = 0

    def read(self, event: Any, depth: int) -> Any:
        if depth > _MAX_DEPTH:
            raise UserError("is nested far deeper than a list of questions. Check that it is the right file.")
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), depth)
        node: Any
        if isinstance(event, yaml.ScalarEvent):
            node = event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            node = [self.read(item, depth + 1) for item in self._inside()]
        else:
            node = tuple(
                (key.start_mark.line + 1, self.read(key, depth + 1), self.read(next(self._events), depth + 1))
                for key in self._inside()
            )
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _inside(self) -> Iterator[Any]:
        for count, event in enumerate(self._events):
            if isinstance(event, yaml.CollectionEndEvent):
                return
            check_count(count - len(_RESERVED))
            yield event

    def _alias(self, anchor: str, depth: int) -> Any:
        """Questions may share an answer or a whole list. A list of aliases of lists is a bomb."""
        if anchor not in self._anchors:
            raise yaml.YAMLError
        node = self._anchors[anchor]
        self._aliases += 1
        if (
            self._aliases > _MAX_ALIASES
            or len(node) > limits.MAX_QUESTION_LENGTH
            or (depth > 1 and not isinstance(node, str))
        ):
            raise UserError("uses YAML aliases (*name) past the limit, or inside each other. Write them out.")
        return node
