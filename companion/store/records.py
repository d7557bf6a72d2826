"""What is saved. Adding a field with a default is safe; anything else needs a new `FORMAT`."""

from typing import Any

from msgspec import Raw, Struct

FORMAT = 1


def game_note(session: int, name: str) -> str:
    """The name for a note that is deleted along with a saved game."""
    return f"game {session} {name}"


class Setup(Struct, frozen=True):
    """What never changes in a saved game."""

    game: str
    options: dict[str, str]
    players: list[str]
    started: float
    keep: bool = True
    """False for a game that is thrown away once it is put aside, such as a demonstration."""
    people: int = 0
    """How many of its first players were not bots. The first release did not note it."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """An event in the log."""

    version: int
    text: str
    """The sentence of a note. Other kinds get theirs when they are shown."""
    seat: int | None = None
    cue: str = ""
    spaces: tuple[str, ...] = ()
    lesson: str = ""
    only: tuple[int, ...] | None = None
    kind: str = "note"
    facts: dict[str, Any] = {}


class Undo(Struct, frozen=True):
    to: int
    """The version of the step before a person's last action."""
    label: str
    """With `kind` and `facts`, the event that names the action. Only a note has words here."""
    reveals: bool
    seat: int | None
    """The seat that may take it back by itself."""
    kind: str = "note"
    facts: dict[str, Any] = {}

    @property
    def id(self) -> str:
        """No two actions share it, in any game on this table."""
        return str(self.to)

    def as_entry(self) -> Entry:
        return Entry(self.to, self.label, self.facts.get("seat"), kind=self.kind, facts=self.facts)


class SeatScore(Struct, frozen=True):
    name: str
    points: int
    text: str


class Step(Struct, frozen=True):
    """A game as it stood at one version."""

    version: int
    schema: int
    state: Raw
    asked: dict[str, int]
    """The version at which each open prompt was first asked, by "seat-key"."""
    seating: list[int | None]
    """The id of the person whose token holds each seat."""
    undo: Undo | None = None
    held: bool = False
    winner: int | None = None
    count: int = 0
    """How many steps this game has had, so that a seeded game's bots play the same on any table."""
    removed_names: tuple[str, ...] = ()
    """Names that the host has taken off the screens, and that the log's notes may still hold."""
    scores: tuple[SeatScore, ...] = ()
    """Kept so that the game can be listed without loading its board and decks."""
    time_up: int | None = None
    """The game's count of turns when the clock ran out. No undo turns the clock back."""
    seconds: float | None = None
    """Since the step before, if the game was running all that time. The first release did not note it."""


class Person(Struct, frozen=True):
    id: int
    token: str
    name: str
    joined: bool
    """Came by the join code, and so waits in the lobby between games."""


class Flag(Struct, frozen=True):
    id: str
    text: str
    retired: bool
