"""Putting a question to a player, and judging the answer."""

from msgspec.structs import replace

from companion.content.decks.dealing import bot_answer
from companion.content.decks.judge import is_correct, judge_answer
from companion.content.decks.model import CATEGORIES
from companion.content.decks.near_miss import near_miss_counts, near_miss_prompt
from companion.engine.prompts import Choose, Option, Prompt, Text
from companion.engine.views import Poll
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules.dealing import (
    choices_of,
    id_of,
    illustration_of,
    in_full,
    question_of,
    reader_for,
)
from companion.games.trivia.state import Manner, Verdict
from companion.games.trivia.steps import Answering, BorgAttack, Challenge, Final, OnTrack, QContinuum

VERDICTS = (Option("right", "Right"), Option("wrong", "Wrong"))


def manner_of(play: TriviaPlay, asked: Answering) -> Manner:
    """Worked out afresh each time, as people come and go in mid-question."""
    question, player = question_of(play, asked), play.state.players[play.state.turn]
    if question is None:
        return "box"
    if asked.near_miss:
        return "typed"
    own = player.settings.get("answering", "table")
    wanted = "choices" if player.bot else play.kit.answers if own == "table" else own
    if wanted == "aloud" and reader_for(play, asked.stake) is not None:
        return "aloud"
    return "typed" if wanted == "typed" or not question.wrong else "choices"


def what_is_at_stake(play: TriviaPlay, asked: Answering) -> tuple[str, str]:
    """A sentence that suits every screen, and the rule behind it."""
    insignia = f"the {asked.colour} insignia"
    match asked.stake:
        case OnTrack(earns=True):
            return f"A right answer wins {insignia}.", "insignia"
        case OnTrack():
            return "A right answer keeps the turn going.", "question"
        case QContinuum(earns):
            prize = f"wins {insignia} and moves" if earns else "moves"
            return f"A right answer {prize} any ship. A wrong one leads to the Borg.", "q"
        case Challenge(defender):
            return f"A right answer takes {insignia} from {play.name(defender)}.", "phasers"
        case BorgAttack():
            return f"A right answer saves {insignia} from the Borg.", "borg"
        case Final():
            return (
                f"A right answer {'passes the final test' if play.kit.quick else 'wins the game'}.",
                "final",
            )


def question_prompt(play: TriviaPlay, asked: Answering) -> Prompt:
    seat, question, manner = play.state.turn, question_of(play, asked), manner_of(play, asked)
    why, lesson = what_is_at_stake(play, asked)
    doing = "is answering"
    if asked.near_miss and question:
        return near_miss_prompt(play, question, asked.near_miss, reader_for(play, asked.stake))
    if manner == "choices" and question:
        options = choices_of(play, asked)
        return Choose(
            key="answer", seat=seat, text=question.text, why=why, doing=doing, lesson=lesson, options=options
        )
    if play.state.players[seat].bot:
        text = question.text if question else f"Answer a {asked.colour} question."
        return Choose(
            key="answer", seat=seat, text=text, why=why, doing=doing, options=(Option("try", "Answer"),)
        )
    if manner == "typed" and question:
        why = f"Type your answer; small slips are forgiven. {why}"
        return Text(
            key="answer", seat=seat, text=question.text, why=why, doing="is typing an answer", lesson=lesson
        )
    return _reading_prompt(play, asked)


def _reading_prompt(play: TriviaPlay, asked: Answering) -> Choose:
    seat, question, reader = play.state.turn, question_of(play, asked), reader_for(play, asked.stake)
    why, lesson = what_is_at_stake(play, asked)
    card = f"Draw the front {asked.colour} card and"
    why = f"Afterwards, put the card at the back of its deck. {why}"
    if question:
        text = f"Read to {play.name(seat)}: {in_full(play, asked, question)}"
        why = f"The answer is: {question.answers[0]}"
    elif reader is None:
        text = f"{card} answer its {CATEGORIES[asked.category]} question. Were you right?"
    else:
        text = (
            f"{card} read {play.name(seat)} its {CATEGORIES[asked.category]} question. Is the answer right?"
        )
    return Choose(
        key="verdict",
        seat=seat if reader is None else reader,
        text=text,
        why=why,
        doing="is answering a card" if reader is None else f"is reading a question to {play.name(seat)}",
        secret=question is not None,
        lesson=lesson,
        options=VERDICTS,
    )


def refer_near_miss(play: TriviaPlay, asked: Answering, answer: str) -> bool:
    """Puts a typed answer to a person if the judge is not sure of it, and says whether it did."""
    seat, question = play.state.turn, question_of(play, asked)
    typed = manner_of(play, asked) == "typed" and not asked.near_miss and not play.state.players[seat].bot
    if not (question and typed and judge_answer(answer, question.answers, question.wrong).is_near_miss):
        return False
    play.state.step = replace(asked, near_miss=answer)
    play.emit(
        "answer.referred",
        seat,
        reveals=True,
        question=id_of(play, asked),
        given=answer,
        answer=question.answers[0],
    )
    return True


def judge(play: TriviaPlay, asked: Answering, by: int, answer: str) -> Verdict:
    seat, question, manner = play.state.turn, question_of(play, asked), manner_of(play, asked)
    if asked.near_miss and question:
        given, right = asked.near_miss, near_miss_counts(play, question, asked.near_miss, by, answer)
    elif play.state.players[seat].bot:
        given, right = bot_answer(question, play.state.players[seat].skill, play.state.chance)
    elif manner == "choices" and question:
        given = next(option.label for option in choices_of(play, asked) if option.id == answer)
        right = given == question.answers[0]
    elif manner == "typed" and question:
        given, right = answer, is_correct(answer, question.answers, question.wrong)
    else:
        given, right = "", answer == "right"
    return Verdict(seat, asked, manner, given, right)


def open_poll(play: TriviaPlay) -> Poll | None:
    asked = play.state.step
    if not isinstance(asked, Answering) or manner_of(play, asked) != "choices":
        return None
    question = question_of(play, asked)
    assert question
    assert asked.dealt
    return Poll(
        f"{asked.dealt.serial}-{id_of(play, asked)}",
        in_full(play, asked, question),
        choices_of(play, asked),
        "" if question.picture else illustration_of(play, asked),
    )
