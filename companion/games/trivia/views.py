"""What the screens and the bots are told. Each view is built from what its viewer may know."""

from msgspec import Struct

from companion.content.decks.model import CATEGORIES
from companion.engine.prompts import Option
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules.dealing import (
    choices_of,
    id_of,
    illustration_of,
    question_of,
    reader_for,
    subject_of,
)
from companion.games.trivia.rules.questions import manner_of, what_is_at_stake
from companion.games.trivia.rules.turns import TURNS
from companion.games.trivia.state import Manner, Starship, Verdict
from companion.games.trivia.steps import Answering


class CardView(Struct, omit_defaults=True):
    """A card on a screen. What its viewer may not know is never filled in."""

    seat: int
    colour: str
    deck: str
    category: str
    heading: str
    manner: Manner
    stake: str = ""
    reader: int | None = None
    id: str = ""
    subject: str = ""
    text: str = ""
    choices: tuple[Option, ...] = ()
    answer: str = ""
    also: tuple[str, ...] = ()
    given: str = ""
    right: bool | None = None
    overruled: bool = False
    picture: str = ""
    sound: str = ""
    illustration: str = ""


class Public(Struct):
    step: str
    ships: list[Starship]
    goal: int
    decks: dict[str, str]
    quick: bool
    round: int
    rounds: int | None
    last_round: bool
    card: CardView | None
    """The open question."""
    last: CardView | None
    """The question before, with its verdict, until the next is asked."""


class Private(Struct):
    card: CardView


def public(play: TriviaPlay) -> Public:
    state, kit = play.state, play.kit
    card = _open_card(play, state.step) if isinstance(state.step, Answering) else None
    return Public(
        step=str(state.step.__struct_config__.tag),
        ships=[Starship(s.space, list(s.insignia), s.right, s.wrong, s.finished) for s in state.ships],
        goal=kit.goal,
        decks=kit.titles,
        quick=kit.quick,
        round=play.state.round_number(),
        rounds=TURNS.round_limit(play),
        last_round=TURNS.is_last_round(play),
        card=card,
        last=_judged_card(play, state.last) if state.last and not card else None,
    )


def private(play: TriviaPlay, seat: int) -> Private | None:
    asked = play.state.step
    if not isinstance(asked, Answering) or manner_of(play, asked) != "aloud":
        return None
    if seat != reader_for(play, asked.stake):
        return None
    card = _open_card(play, asked)
    _add_question(play, card, asked)
    _add_answer(play, card, asked)
    return Private(card)


def _blank(play: TriviaPlay, seat: int, asked: Answering, manner: Manner) -> CardView:
    title = play.kit.titles[asked.colour]
    question = question_of(play, asked)
    heading = (question and question.topic) or CATEGORIES[asked.category]
    card = CardView(seat, asked.colour, title, asked.category, heading, manner)
    if question:  # even one that is read aloud must be seen or heard by whoever answers
        card.picture, card.sound = question.picture, question.sound
    card.illustration = illustration_of(play, asked)
    return card


def _open_card(play: TriviaPlay, asked: Answering) -> CardView:
    card = _blank(play, play.state.turn, asked, manner_of(play, asked))
    card.stake = what_is_at_stake(play, asked)[0]
    if card.manner in ("choices", "typed"):
        _add_question(play, card, asked)
    elif not play.state.players[card.seat].bot:
        card.reader = reader_for(play, asked.stake)
    return card


def _judged_card(play: TriviaPlay, verdict: Verdict) -> CardView:
    card = _blank(play, verdict.seat, verdict.asked, verdict.manner)
    _add_question(play, card, verdict.asked)
    _add_answer(play, card, verdict.asked)
    card.given, card.right, card.overruled = verdict.given, verdict.right, verdict.overruled
    return card


def _add_question(play: TriviaPlay, card: CardView, asked: Answering) -> None:
    if question := question_of(play, asked):
        card.id, card.text = id_of(play, asked), question.text
        card.subject = subject_of(play, asked)
        card.choices = () if card.manner == "typed" else choices_of(play, asked)


def _add_answer(play: TriviaPlay, card: CardView, asked: Answering) -> None:
    if question := question_of(play, asked):
        card.answer, card.also = question.answers[0], question.answers[1:4]
