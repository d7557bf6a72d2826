"""The options, and the board and decks that they make ready."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Any

from companion.content.decks.dealing import SortedDeck, gather_decks, sorted_decks
from companion.engine.board import Board
from companion.engine.game import Content, Supplies
from companion.engine.plan import Plan
from companion.engine.play import Play
from companion.engine.settings import Setting, people_count, people_setting, timer_seconds, timer_setting
from companion.errors import UserError
from companion.games.datagame.art.picture import draw_board
from companion.games.datagame.board import Track
from companion.games.datagame.box import Box
from companion.games.datagame.rulebook import MAX_ROUNDS, Goal, Rulebook
from companion.games.datagame.state import State

OWN_DECKS = "*"
"""The choice of the decks that the game names. No deck can be called this."""
DECKS_BY_DEFAULT = 4
A_BOTS_TURN = 0.4
"""As a share of the time that a person's takes."""


@dataclass(frozen=True)
class Kit:
    """What stays fixed through a game: its rules, board, cards and options, ready for use."""

    box: Box
    track: Track
    goal: Goal
    rounds: int | None
    """The limit that players are told of."""
    quick: bool
    answers: str
    scanning: bool
    """People draw printed event cards, and scan them."""
    decks: dict[str, SortedDeck]
    timer: int | None
    """The seconds that a person has for a question."""

    @property
    def rules(self) -> Rulebook:
        return self.box.rules

    @cached_property
    def deck_categories(self) -> list[str]:
        """Their names, those with the most questions first."""
        sizes: Counter[str] = Counter()
        for deck in self.decks.values():
            for pile in deck.piles:
                sizes[pile.category] += len(pile)
        return [name for name, _ in sizes.most_common()]

    @cached_property
    def categories(self) -> dict[str, list[str]]:
        """The decks' categories that each of the game's stands for.

        A name that the decks have means that category. The other names share out the other categories.
        """
        known = {name.casefold(): name for name in self.deck_categories}
        named = {name: [known[name.casefold()]] for name in self.box.categories if name.casefold() in known}
        others = [name for name in self.box.categories if name not in named]
        spare = [key for key in self.deck_categories if [key] not in named.values()] or self.deck_categories
        for place, name in enumerate(others if spare else ()):
            named[name] = spare[place :: len(others)] or [spare[place % len(spare)]]
        return named

    @cached_property
    def headings(self) -> dict[str, str]:
        """What the decks call each of the game's categories."""
        return {name: keys[0] + " and more" * (len(keys) > 1) for name, keys in self.categories.items()}

    @cached_property
    def board(self) -> Board:
        return draw_board(self.box, self.track, self.headings)


DataPlay = Play[Kit, State]


def settings(box: Box, supplies: Supplies) -> list[Setting]:
    lengths = {"full": "Full game", "quick": "Quick game (about ten minutes)"}
    offered = [
        Setting("length", "Length", lengths, "A quick game has a limit on its rounds."),
        people_setting(box.rules.players.max, "Bots play fast, so fewer people get more rounds."),
    ]
    if box.cards:
        ways = {"dealt": "The table deals them", "scanned": "Draw printed cards and scan them"}
        offered.append(Setting("cards", "Event cards", ways))
    if box.asks_questions:
        titles = supplies.deck_names()
        own = ", ".join(titles.get(name, name) for name in _own_decks(box, supplies))
        offered += [
            Setting("deck", "Question deck", {OWN_DECKS: own, **titles}),
            Setting(
                "answers",
                "Questions",
                {
                    "choices": "Multiple choice",
                    "typed": "Typed answers",
                    "aloud": "Read aloud by another player",
                },
            ),
            timer_setting(),
            Setting(
                "difficulty",
                "Difficulty",
                {"any": "Mixed", "easy": "Easy", "medium": "Medium", "hard": "Hard"},
                "Which questions the table deals to this player.",
                per_seat=True,
            ),
        ]
    return offered


def _own_decks(box: Box, supplies: Supplies) -> list[str]:
    return box.rules.question_decks or list(supplies.deck_names())[:DECKS_BY_DEFAULT]


def gather_questions(box: Box, supplies: Supplies, options: Mapping[str, str]) -> dict[str, Any]:
    if not box.asks_questions:
        return {}
    names = _own_decks(box, supplies) if options["deck"] == OWN_DECKS else [options["deck"]]
    if missing := [name for name in names if name not in supplies.deck_names()]:
        raise UserError(
            f'{box.rules.title} asks questions from the deck "{missing[0]}", which this table does not have. '
            "Import it, or pick another question deck."
        )
    return gather_decks(supplies, names) | {"question_decks": names}


def prepare(box: Box, content: Content, options: Mapping[str, str], seats: int) -> Kit:
    rules, quick = box.rules, options.get("length") == "quick"
    goal = rules.goal or Goal(type="score")
    rounds = goal.rounds
    if quick:
        goal = quick_goal(rules)
        people = min(seats, people_count(options, seats))
        rounds = min(
            rounds or MAX_ROUNDS, ceil(rules.quick.turns / (people + (seats - people) * A_BOTS_TURN))
        )
    return Kit(
        box=box,
        track=Track(Plan.model_validate(content["board"]).sheets[0], rules),
        goal=goal,
        rounds=rounds,
        quick=quick,
        answers=options.get("answers", "choices"),
        scanning=options.get("cards") == "scanned",
        decks=sorted_decks(content, content["question_decks"], by_name=True) if box.asks_questions else {},
        timer=timer_seconds(options),
    )


def quick_goal(rules: Rulebook) -> Goal:
    goal, quick = rules.goal or Goal(type="score"), rules.quick
    enough = quick.any or (0 if quick.holds else goal.any)
    return goal.model_copy(update={"holds": quick.holds or goal.holds, "any": enough})
