"""Getting a question into play: dealt by the table, scanned from a printed card, or drawn from the box."""

from itertools import chain

from companion.content.decks.dealing import shuffled_choices
from companion.content.decks.model import Question
from companion.engine.answers import Illegal
from companion.engine.messages import with_subject
from companion.engine.prompts import Choose, Option, Prompt, Text
from companion.engine.views import QuestionFacts
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.state import State
from companion.games.trivia.steps import Answering, AnyStake, Challenge, Dealt, DrawingQuestion
from companion.illustrations.names import for_question

SCANS_REMEMBERED = 40


def ask(play: TriviaPlay, stake: AnyStake, colour: str, category: str) -> None:
    state = play.state
    by_person = not state.players[state.turn].bot
    if by_person and state.appeal:
        state.appeal.open_to_reader = False
    if not play.kit.decks:
        state.step = Answering(stake, colour, category, None)
        if by_person:
            # The card is read out where the table cannot hear it, so the choice that led here stands.
            play.emit(
                "question.requested",
                state.turn,
                reveals=True,
                colour=colour,
                category=category,
                stake=stake.name,
            )
    elif play.kit.scanning and by_person:
        state.step = DrawingQuestion(stake, colour, category)
    else:
        deal(play, DrawingQuestion(stake, colour, category))


def deal(play: TriviaPlay, wanted: DrawingQuestion) -> None:
    state, deck = play.state, play.kit.decks[wanted.colour]
    difficulty = state.players[state.turn].settings.get("difficulty", "any")
    # Twice round the piles meets every question. If all are retired by now, play goes on with one of them.
    for tries in range(2 * len(deck.ids) + len(state.scanned)):
        place = deck.deal(state.drawn, state.chance, wanted.category, difficulty)
        just_scanned = tries < len(state.scanned) and deck.ids[place] in state.scanned
        if not just_scanned and not deck.is_retired(place, play.retired):
            break
    _put_in_play(play, wanted, *place)


def scan(play: TriviaPlay, wanted: DrawingQuestion, card_id: str) -> None:
    state, deck = play.state, play.kit.decks[wanted.colour]
    card = deck.card_places.get(card_id.lower())
    if card is None:
        raise Illegal(f"That is not a card of the {wanted.colour} deck, {deck.title}. Draw from that deck.")
    line = deck.line_on(card, wanted.category, play.retired)
    if line is None:
        raise Illegal("That card's questions are retired. Draw the next one.")
    question_id = deck.ids[card, line]
    if question_id in state.scanned[-1:]:
        raise Illegal("That card has just been used. Put it at the back and draw the next one.")
    state.scanned = [*state.scanned, question_id][-SCANS_REMEMBERED:]
    _put_in_play(play, wanted, card, line)


def _put_in_play(play: TriviaPlay, wanted: DrawingQuestion, card: int, line: int) -> None:
    state, deck = play.state, play.kit.decks[wanted.colour]
    state.serial += 1
    state.step = Answering(wanted.stake, wanted.colour, wanted.category, Dealt(card, line, state.serial))
    play.emit(
        "question.asked",
        state.turn,
        reveals=True,
        seen=deck.ids[card, line],
        colour=wanted.colour,
        category=wanted.category,
        topic=deck.question((card, line)).topic,
        stake=wanted.stake.name,
    )


def drawing_prompts(play: TriviaPlay, step: DrawingQuestion) -> list[Prompt]:
    reader, deck = reader_for(play, step.stake), play.kit.decks[step.colour]
    seat = play.state.turn if reader is None else reader
    return [
        Text(
            key="scan",
            seat=seat,
            text=f"Draw the front {step.colour} card and scan it.",
            why=f"It holds the next question, from {deck.title}. Put it at the back afterwards.",
            doing=f"is drawing a {step.colour} card",
            deck=deck.name,
            longest=64,
        ),
        Choose(
            key="deal",
            seat=seat,
            text="No card? The table can deal.",
            why="The table can deal this question instead.",
            required=False,
            options=(Option("deal", "Let the table deal"),),
        ),
    ]


def reader_for(play: TriviaPlay, stake: AnyStake, answerer: int | None = None) -> int | None:
    """The defender or the player on the left, or else the next person, preferring one with a phone."""
    players = play.state.players
    answerer = play.state.turn if answerer is None else answerer
    first = stake.defender if isinstance(stake, Challenge) else play.left_of(answerer)
    people = [seat for seat in (first, *play.others(first)) if seat != answerer and not players[seat].bot]
    if not play.kit.decks:
        return next(iter(people), None)
    return min(people, key=lambda seat: not players[seat].phone, default=None)


def question_of(play: TriviaPlay, asked: Answering) -> Question | None:
    if asked.dealt is None:
        return None
    return play.kit.decks[asked.colour].question((asked.dealt.card, asked.dealt.line))


def id_of(play: TriviaPlay, asked: Answering) -> str:
    return play.kit.decks[asked.colour].ids[asked.dealt.card, asked.dealt.line] if asked.dealt else ""


def question_facts(play: TriviaPlay, question_id: str) -> QuestionFacts | None:
    """The cards on the screens come first, because questions with the same words share an id."""
    step, last = play.state.step, play.state.last
    on_screen = [
        (play.kit.decks[asked.colour], (asked.dealt.card, asked.dealt.line), asked is step)
        for asked in (step, last and last.asked)
        if isinstance(asked, Answering) and asked.dealt
    ]
    in_decks = (
        (deck, deck.places[question_id], False)
        for deck in play.kit.decks.values()
        if question_id in deck.places
    )
    for deck, place, is_open in chain(on_screen, in_decks):
        if question_id in deck.both_ids(place):
            question = deck.question(place)
            return QuestionFacts(
                deck.title, deck.cards[place[0]].subject, question.text, question.answers[0], is_open
            )
    return None


def subject_of(play: TriviaPlay, asked: Answering) -> str:
    return play.kit.decks[asked.colour].cards[asked.dealt.card].subject if asked.dealt else ""


def illustration_of(play: TriviaPlay, asked: Answering) -> str:
    """As on the back of a printed card, everyone sees it."""
    question = question_of(play, asked)
    topic = question.topic if question else ""
    return for_question(subject_of(play, asked), play.kit.titles[asked.colour], topic)


def in_full(play: TriviaPlay, asked: Answering, question: Question) -> str:
    return with_subject(subject_of(play, asked), question.text)


def choices_of(play: TriviaPlay, asked: Answering) -> tuple[Option, ...]:
    """Shuffled, and named for their places alone. Empty if the question has no wrong choices."""
    question = question_of(play, asked)
    return (
        shuffled_choices(question, play.state.chance, asked.dealt.serial) if asked.dealt and question else ()
    )


def replace_what_was_seen(play: TriviaPlay, undone: State) -> None:
    """After an undo the decks stay where they had got to, and an open question is changed for a new one."""
    state = play.state
    state.drawn, state.scanned, state.serial = dict(undone.drawn), list(undone.scanned), undone.serial
    if isinstance(state.step, Answering):
        ask(play, state.step.stake, state.step.colour, state.step.category)
