"""The options, and the board and decks that they make ready."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.content.decks.dealing import SortedDeck, gather_decks, sorted_decks
from companion.engine.board import Board
from companion.engine.game import Content, Supplies
from companion.engine.plan import Plan
from companion.engine.play import Play
from companion.engine.settings import Setting, people_count, people_setting, timer_seconds, timer_setting
from companion.games.trivia.art import draw_board
from companion.games.trivia.board import Track
from companion.games.trivia.box import BOX_TITLES, DECK_COLOURS, STANDARD_DECKS
from companion.games.trivia.state import State

# A win takes five right answers.
RUN_LIMITS = (2, 3, 4)
QUICK_GOAL = 3
QUICK_RUN = 2
QUICK_HEAD_START = 1
QUICK_TURNS = 20
"""Shared out among the seats."""
FEW_PEOPLE = 2
QUICK_TURNS_FOR_FEW = 32


@dataclass(frozen=True)
class Kit:
    """What stays fixed through a game: its board, cards and options, ready for use."""

    track: Track
    decks: dict[str, SortedDeck]
    """By colour. Empty when the cards come from the box."""
    answers: str
    scanning: bool
    quick: bool
    few_people: bool
    """Their rounds go by so fast that a quick game needs more of them, and no head start."""
    run_limit: int | None
    """The die passes on after this many right answers in one turn."""
    timer: int | None
    """The seconds that a person has for a question."""

    @property
    def goal(self) -> int:
        return QUICK_GOAL if self.quick else len(DECK_COLOURS)

    @cached_property
    def titles(self) -> dict[str, str]:
        return {colour: deck.title for colour, deck in self.decks.items()} or BOX_TITLES

    def topic(self, colour: str, symbol: str) -> str:
        """The deck's own words for what it asks under a symbol."""
        topics = self.decks[colour].topics.get(symbol, []) if self.decks else []
        return ", ".join(topics[:3]) + (" and more" if topics[3:] else "")

    @cached_property
    def board(self) -> Board:
        return draw_board(self.track, self.titles)


TriviaPlay = Play[Kit, State]


def settings(supplies: Supplies) -> list[Setting]:
    decks = dict(supplies.deck_names())
    dealt: dict[str, tuple[str, ...]] = {"answers": ("choices", "typed", "aloud")}
    return [
        Setting(
            "length",
            "Length",
            {"full": "Full game", "quick": "Quick game (house rules, about ten minutes)"},
            "A quick game needs three insignia, and passes the die after two right answers.",
        ),
        people_setting(4, "Three or more people start with an insignia. One or two get more rounds instead."),
        Setting(
            "answers",
            "Questions",
            {
                "choices": "Multiple choice",
                "typed": "Typed answers",
                "aloud": "Read aloud by another player",
                "box": "Real cards from the box",
            },
            "If questions are read aloud or come from the box, the reader judges each answer.",
        ),
        Setting(
            "run",
            "Right answers in one turn (house rule)",
            {"any": "No limit"} | {str(count): f"At most {count}" for count in RUN_LIMITS},
            "With a limit, nobody can win before everyone has had a turn. A quick game's is always two.",
            advanced=True,
            only_with={"length": ("full",)},
        ),
        timer_setting(),
        Setting(
            "cards",
            "Dealing",
            {"dealt": "The table deals", "scanned": "Draw printed cards and scan them"},
            "Scanning needs cards printed by this companion.",
            advanced=True,
            only_with=dealt,
        ),
        *(
            Setting(
                f"{colour}_deck",
                f"{colour.title()} deck",
                {name: decks[name]} | decks,
                advanced=True,
                only_with=dealt,
            )
            for colour, name in STANDARD_DECKS.items()
        ),
        Setting(
            "difficulty",
            "Difficulty",
            {"any": "Mixed", "easy": "Easy", "medium": "Medium", "hard": "Hard"},
            "Which questions the table deals to this player.",
            per_seat=True,
            only_with=dealt,
        ),
        Setting(
            "answering",
            "Answers by",
            {"table": "As the table does", "choices": "Multiple choice", "typed": "Typing"},
            "Let an expert type while the others pick.",
            per_seat=True,
            advanced=True,
        ),
    ]


def _deck_names(options: Mapping[str, str]) -> dict[str, str]:
    return (
        {} if options["answers"] == "box" else {colour: options[f"{colour}_deck"] for colour in DECK_COLOURS}
    )


def gather(supplies: Supplies, options: Mapping[str, str]) -> dict[str, Any]:
    return gather_decks(supplies, _deck_names(options).values(), printed=options["cards"] == "scanned")


def prepare(content: Content, options: Mapping[str, str], seats: int) -> Kit:
    names = _deck_names(options)
    decks = sorted_decks(content, names.values())
    return Kit(
        track=Track(Plan.model_validate(content["board"]).sheets[0]),
        decks={colour: decks[name] for colour, name in names.items()},
        answers=options["answers"],
        scanning=options["cards"] == "scanned" and bool(decks),
        quick=options["length"] == "quick",
        few_people=people_count(options, seats) <= FEW_PEOPLE,
        run_limit=_run_limit(options),
        timer=timer_seconds(options),
    )


def _run_limit(options: Mapping[str, str]) -> int | None:
    if options["length"] == "quick":
        return QUICK_RUN
    limit = options.get("run", "any")
    return None if limit == "any" else int(limit)
