"""A game's rules, cards and art, checked for shape and indexed for play."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.engine.prompts import Die
from companion.games.datagame.artwork import Artwork
from companion.games.datagame.cards import CardsFile, EventCard
from companion.games.datagame.effects import Ask, Effect, OfferChoices, with_paths
from companion.games.datagame.rulebook import Rulebook
from companion.schemas import Schema, validate

SCHEMAS: dict[str, type[Schema]] = {"game": Rulebook, "cards": CardsFile, "art": Artwork}
"""The files beside `board.toml`. Only the first is needed."""
EMPTY_FILE = {"version": 1}
FINAL = "goal"
"""The path of the final question."""
SEAT_COLOURS = ("red", "green", "purple", "blue", "yellow", "orange", "white", "pink")


@dataclass(frozen=True)
class Box:
    rules: Rulebook
    cards_file: CardsFile
    art: Artwork

    @classmethod
    def of(cls, files: Mapping[str, Any]) -> "Box":
        """Raises UserError for a file of the wrong shape."""
        return cls(
            validate(Rulebook, files["game"], "game.toml"),
            validate(CardsFile, files.get("cards", EMPTY_FILE), "cards.toml"),
            validate(Artwork, files.get("art", EMPTY_FILE), "art.toml"),
        )

    @cached_property
    def dice(self) -> tuple[Die, ...]:
        return tuple(Die(die.name, tuple(die.faces)) for die in self.rules.dice)

    @cached_property
    def cards(self) -> dict[str, EventCard]:
        return {card.id: card for deck in self.cards_file.decks.values() for card in deck.cards}

    @cached_property
    def deck_of(self) -> dict[str, str]:
        """By card id."""
        return {card.id: name for name, deck in self.cards_file.decks.items() for card in deck.cards}

    def is_secret(self, card: str) -> bool:
        return self.is_dealt_to_the_hand(self.deck_of[card])

    def is_dealt_to_the_hand(self, deck: str) -> bool:
        found = self.cards_file.decks[deck]
        return found.secret or (self.rules.free_play and not found.read_aloud)

    @cached_property
    def effects(self) -> dict[str, Effect]:
        """Every effect by its path. A card's choices count as one, and so does a final question."""
        return dict(self._effects())

    @cached_property
    def categories(self) -> list[str]:
        """The names of the categories that are asked for, in the order of the files."""
        asked = (effect.category for effect in self.effects.values() if isinstance(effect, Ask))
        return list(dict.fromkeys(filter(None, asked)))

    @cached_property
    def asks_questions(self) -> bool:
        return not self.rules.free_play and any(isinstance(each, Ask) for each in self.effects.values())

    def _effects(self) -> Iterator[tuple[str, Effect]]:
        for name, kind in self.rules.kinds.items():
            yield from with_paths(f"kinds.{name}.land", kind.land)
            yield from with_paths(f"kinds.{name}.passing", kind.passing)
        for number, throw in enumerate(self.rules.throws, 1):
            yield from with_paths(f"throws[{number}].effects", throw.effects)
        for card in self.cards.values():
            yield from with_paths(f"cards.{card.id}.effects", card.effects)
            yield from with_paths(f"cards.{card.id}.use", card.use)
            if card.choices:
                yield f"cards.{card.id}", OfferChoices(do="choose", choices=card.choices)
            for number, choice in enumerate(card.choices, 1):
                yield from with_paths(f"cards.{card.id}.choices[{number}].effects", choice.effects)
        if self.rules.goal and self.rules.goal.type == "question":
            yield FINAL, Ask(do="ask", picked_by="rival")
