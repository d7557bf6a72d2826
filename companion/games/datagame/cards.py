"""The shape of `cards.toml`: decks of event cards."""

from typing import Annotated, Literal

from pydantic import Field

from companion.games.datagame.effects import Choice, Effects
from companion.games.datagame.fields import Colour, Label, Name, Sentence, Title
from companion.schemas import Schema


class EventCard(Schema):
    id: Name
    title: Title
    text: Sentence = ""
    picture: Label = ""
    """The name of an icon, or of a picture among the table's media."""
    copies: int = Field(default=1, ge=1, le=20)
    effects: Effects = []
    """What happens when it is drawn, before any choice."""
    choices: list[Choice] = Field(default=[], max_length=6)
    use: Effects = []
    """What happens when it is played from the hand, which a player may do before a throw."""
    helps: dict[Title, Annotated[int, Field(ge=-20, le=20)]] = Field(default={}, max_length=6)
    """What it adds to tests of each name while it is kept."""


class EventDeck(Schema):
    title: Title
    icon: Label = ""
    """For the backs of printed cards."""
    colour: Colour = "blue"
    secret: bool = False
    """Its cards go straight to the hand, unseen by the others."""
    read_aloud: bool = False
    """Its words go to the phone of the player on the left, who reads them out as the card unfolds."""
    cards: list[EventCard] = Field(min_length=1, max_length=500)


class CardsFile(Schema):
    version: Literal[1]
    decks: dict[Name, EventDeck] = Field(default={}, max_length=8)
