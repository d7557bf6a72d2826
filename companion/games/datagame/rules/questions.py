"""Asking a question from the table's decks, judging the answer, and turning a verdict round."""

from collections.abc import Iterator
from copy import deepcopy

from msgspec.structs import replace

from companion.content.decks.dealing import bot_answer, shuffled_choices
from companion.content.decks.judge import judge_answer
from companion.content.decks.model import Question
from companion.content.decks.near_miss import near_miss_counts, near_miss_prompt
from companion.engine.messages import with_subject
from companion.engine.prompts import Choose, Option, Prompt, Text
from companion.engine.views import Poll, QuestionFacts
from companion.games.datagame.box import FINAL
from companion.games.datagame.effects import Ask
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.rules import goal
from companion.games.datagame.rules.movement import doing
from companion.games.datagame.state import Answered, BeforeAnswer, Manner, State
from companion.games.datagame.steps import Answering, PickingCategory
from companion.games.datagame.wording import prize_in_words
from companion.illustrations.names import for_subject

MAX_CATEGORIES_OFFERED = 12
VERDICTS = (Option("right", "Right"), Option("wrong", "Wrong"))


def ask_of(play: DataPlay, path: str) -> Ask:
    effect = play.kit.box.effects[path]
    assert isinstance(effect, Ask)
    return effect


def ask(play: DataPlay, path: str) -> None:
    kit, state, effect = play.kit, play.state, ask_of(play, path)
    if path == FINAL:
        play.emit("final.reached", state.turn, lesson="final", space=state.mover.spaces[0])
    can_pick = effect.picked_by == "player" or (effect.picked_by == "rival" and len(state.seats) > 1)
    if can_pick and len(kit.deck_categories) > 1:
        state.replace_step(PickingCategory(path))
    else:
        keys = kit.categories[effect.category] if effect.category else kit.deck_categories
        _deal(play, path, state.chance.pick("categories", keys))


def category_prompts(play: DataPlay, step: PickingCategory) -> Iterator[Prompt]:
    turn, by_rival = play.state.turn, ask_of(play, step.path).picked_by == "rival"
    yield Choose(
        key="category",
        seat=play.left_of(turn) if by_rival else turn,
        text=f"Pick the category of {play.name(turn)}'s question." if by_rival else "Pick a category.",
        why=prize_in_words(play.kit.box, step.path),
        doing="is picking a category",
        options=tuple(Option(key, key) for key in play.kit.deck_categories[:MAX_CATEGORIES_OFFERED]),
    )


def pick_category(play: DataPlay, step: PickingCategory, prompt: Prompt, category: str) -> None:
    play.emit("category.picked", prompt.seat, category=category)
    _deal(play, step.path, category)


def _deal(play: DataPlay, path: str, category: str) -> None:
    state = play.state
    decks = [
        deck for deck in play.kit.decks.values() if any(pile.category == category for pile in deck.piles)
    ]
    deck = state.chance.pick("question-decks", decks)
    difficulty = state.players[state.turn].settings.get("difficulty", "any")
    # Twice round the piles meets every question. If all are retired by now, play goes on with one of them.
    for _ in range(2 * len(deck.ids)):
        place = deck.deal(state.drawn, state.chance, category, difficulty)
        if not deck.is_retired(place, play.retired):
            break
    state.serial += 1
    state.replace_step(Answering(path, deck.name, place, state.serial))
    heading = deck.question(place).category_name
    play.emit("question.asked", state.turn, reveals=True, seen=deck.ids[place], category=heading)


def question_of(play: DataPlay, asked: Answering) -> Question:
    return play.kit.decks[asked.deck].question(asked.place)


def id_of(play: DataPlay, asked: Answering) -> str:
    return play.kit.decks[asked.deck].ids[asked.place]


def subject_of(play: DataPlay, asked: Answering) -> str:
    return play.kit.decks[asked.deck].cards[asked.place[0]].subject


def illustration_of(play: DataPlay, asked: Answering) -> str:
    return for_subject(subject_of(play, asked) or question_of(play, asked).category_name)


def in_full(play: DataPlay, asked: Answering) -> str:
    return with_subject(subject_of(play, asked), question_of(play, asked).text)


def choices_of(play: DataPlay, asked: Answering) -> tuple[Option, ...]:
    return shuffled_choices(question_of(play, asked), play.state.chance, asked.serial)


def reader_of(play: DataPlay) -> int | None:
    """The next person on the left, preferring one with a phone."""
    players = play.state.players
    people = [seat for seat in play.others(play.state.turn) if not players[seat].bot]
    return min(people, key=lambda seat: not players[seat].phone, default=None)


def manner_of(play: DataPlay, asked: Answering) -> Manner:
    """Worked out afresh each time, as people come and go in mid-question."""
    if asked.near_miss:
        return "typed"
    wanted = "choices" if play.state.players[play.state.turn].bot else play.kit.answers
    if wanted == "aloud" and reader_of(play) is not None:
        return "aloud"
    return "typed" if wanted == "typed" or not question_of(play, asked).wrong else "choices"


def question_prompts(play: DataPlay, asked: Answering) -> Iterator[Prompt]:
    seat, question, manner = play.state.turn, question_of(play, asked), manner_of(play, asked)
    why, reader = prize_in_words(play.kit.box, asked.path), reader_of(play)
    if asked.near_miss:
        yield near_miss_prompt(play, question, asked.near_miss, reader)
    elif manner == "aloud" and reader is not None:
        yield Choose(
            key="verdict",
            seat=reader,
            text=f"Read to {play.name(seat)}: {in_full(play, asked)}",
            why=f"The answer is: {question.answers[0]}",
            doing=f"is reading a question to {play.name(seat)}",
            secret=True,
            options=VERDICTS,
        )
    elif manner == "typed" and not play.state.players[seat].bot:
        why = f"Type your answer; small slips are forgiven. {why}"
        yield Text(key="answer", seat=seat, text=question.text, why=why.strip(), doing="is typing an answer")
    else:
        options = choices_of(play, asked) or (Option("try", "Answer"),)
        yield Choose(
            key="answer", seat=seat, text=question.text, why=why, doing="is answering", options=options
        )


def answer(play: DataPlay, asked: Answering, prompt: Prompt, given: str) -> None:
    state, question, manner = play.state, question_of(play, asked), manner_of(play, asked)
    player, choices = state.players[state.turn], choices_of(play, asked) if manner == "choices" else ()
    if asked.near_miss:
        given, right = asked.near_miss, near_miss_counts(play, question, asked.near_miss, prompt.seat, given)
    elif player.bot:
        given, right = bot_answer(question, player.skill, state.chance)
    elif manner == "choices":
        given = next(option.label for option in choices if option.id == given)
        right = given == question.answers[0]
    elif manner == "typed":
        judgement = judge_answer(given, question.answers, question.wrong)
        if judgement.is_near_miss:
            _refer(play, asked, given)
            return
        right = judgement.counts
    else:
        given, right = "", given == "right"
    _judge(play, Answered(state.turn, asked, manner, given, right))


def time_limit(play: DataPlay) -> int | None:
    """A reader keeps their own time, and a bot needs none."""
    asked = open_question(play)
    if asked is None or asked.near_miss or play.state.players[play.state.turn].bot:
        return None
    return None if manner_of(play, asked) == "aloud" else play.kit.timer


def time_out(play: DataPlay) -> None:
    asked = open_question(play)
    assert asked
    play.emit("question.expired", play.state.turn)
    _judge(play, Answered(play.state.turn, asked, manner_of(play, asked), "", right=False))


def _judge(play: DataPlay, answered: Answered) -> None:
    state, asked, right = play.state, answered.asked, answered.right
    question, choices = (
        question_of(play, asked),
        choices_of(play, asked) if answered.manner == "choices" else (),
    )
    if not state.players[state.turn].bot:
        state.appeal = BeforeAnswer(
            answered,
            deepcopy(state.seats),
            list(state.agenda),
            list(state.discards),
            state.throw,
            state.turns,
            state.rolls,
        )
    play.emit(
        "answer.judged",
        state.turn,
        cue="right" if right else "wrong",
        reveals=True,
        solution=next((option.id for option in choices if option.label == question.answers[0]), ""),
        question=id_of(play, asked),
        right=right,
        given=answered.given,
        answer=question.answers[0],
        category=question.category_name,
    )
    _carry_out(play, answered)


def _refer(play: DataPlay, asked: Answering, given: str) -> None:
    play.state.replace_step(replace(asked, near_miss=given))
    play.emit(
        "answer.referred",
        play.state.turn,
        reveals=True,
        question=id_of(play, asked),
        given=given,
        answer=question_of(play, asked).answers[0],
    )


def _carry_out(play: DataPlay, answered: Answered) -> None:
    path, effect = answered.asked.path, ask_of(play, answered.asked.path)
    play.state.answered = answered
    if answered.right:
        play.state.replace_step(*doing(f"{path}.right", effect.right))
    else:
        play.state.replace_step(*doing(f"{path}.wrong", effect.wrong))
    if answered.right and path == FINAL:
        goal.win(play, answered.seat, "final")


def overrule(play: DataPlay) -> None:
    """Play goes back to a person's last answer, which now counts the other way."""
    state, before = play.state, play.state.appeal
    assert before
    answered = before.answered = replace(before.answered, right=not before.answered.right)
    state.seats, state.agenda, state.discards = (
        deepcopy(before.seats),
        list(before.agenda),
        list(before.discards),
    )
    state.throw, state.turns, state.turn = before.throw, before.turns, answered.seat
    state.winner, state.shown, state.effects_done, state.rolls = None, None, 0, before.rolls
    play.emit(
        "answer.overruled",
        answered.seat,
        cue="right" if answered.right else "wrong",
        question=id_of(play, answered.asked),
        right=answered.right,
    )
    _carry_out(play, answered)


def open_question(play: DataPlay) -> Answering | None:
    step = play.state.agenda[0] if play.state.winner is None else None
    return step if isinstance(step, Answering) else None


def open_poll(play: DataPlay) -> Poll | None:
    asked = open_question(play)
    if asked is None or manner_of(play, asked) != "choices":
        return None
    picture = "" if question_of(play, asked).picture else illustration_of(play, asked)
    return Poll(
        f"{asked.serial}-{id_of(play, asked)}", in_full(play, asked), choices_of(play, asked), picture
    )


def question_facts(play: DataPlay, question_id: str) -> QuestionFacts | None:
    asked = open_question(play)
    places = [(play.kit.decks[asked.deck], asked.place, True)] if asked else []
    places += [
        (deck, deck.places[question_id], False)
        for deck in play.kit.decks.values()
        if question_id in deck.places
    ]
    for deck, place, is_open in places:
        if question_id in deck.both_ids(place):
            question = deck.question(place)
            return QuestionFacts(
                deck.title, deck.cards[place[0]].subject, question.text, question.answers[0], is_open
            )
    return None


def replace_what_was_seen(play: DataPlay, undone: State) -> None:
    """After an undo the decks stay where they had got to, and an open question is changed for a new one."""
    play.state.drawn, play.state.serial = dict(undone.drawn), undone.serial
    if asked := open_question(play):
        _deal(play, asked.path, question_of(play, asked).category_name)
