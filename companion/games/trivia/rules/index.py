"""The rule for each step of a turn: what it asks, and what the answer does."""

from typing import Any, get_args

from companion.engine.prompts import D6, Prompt
from companion.engine.roll_off import RollOff
from companion.engine.steps import Rule, Rules
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules import (
    categories,
    dealing,
    destinations,
    insignia,
    movement,
    questions,
    turns,
    verdicts,
)
from companion.games.trivia.steps import (
    Answering,
    BreakingTie,
    DrawingQuestion,
    Flying,
    LockingPhasers,
    MovingAnyShip,
    Over,
    PickingCategory,
    PickingColour,
    Rolling,
)


def _move(play: TriviaPlay, step: object, prompt: Any, space: str) -> None:
    movement.move(play, prompt, space)


def _draw(play: TriviaPlay, step: DrawingQuestion, prompt: Prompt, card: str) -> None:
    if prompt.key == "scan":
        dealing.scan(play, step, card)
    else:
        dealing.deal(play, step)


def _answer(play: TriviaPlay, step: Answering, prompt: Prompt, given: str) -> None:
    if not questions.refer_near_miss(play, step, given):
        verdicts.give_verdict(play, questions.judge(play, step, prompt.seat, given))


_FLYING: Rule[Flying] = Rule(ask=lambda play, step: [destinations.move_prompt(play, step)], answer=_move)

RULES: Rules = {
    RollOff: Rule(
        ask=lambda play, step: [step.prompt((D6,))],
        answer=lambda play, step, prompt, faces: turns.roll_for_first(play, step, *faces),
    ),
    Rolling: Rule(
        ask=lambda play, step: [movement.roll_prompt(play)],
        answer=lambda play, step, prompt, faces: movement.roll(play, *faces),
    ),
    **dict.fromkeys(get_args(Flying), _FLYING),
    MovingAnyShip: Rule(ask=lambda play, step: destinations.q_prompts(play), answer=_move),
    LockingPhasers: Rule(
        ask=lambda play, step: [insignia.phasers_prompt(play)],
        answer=lambda play, step, prompt, target: insignia.lock_phasers(play, target),
    ),
    PickingColour: Rule(
        ask=lambda play, step: [categories.colour_prompt(play)],
        answer=lambda play, step, prompt, colour: categories.pick_colour(play, prompt.seat, colour),
    ),
    PickingCategory: Rule(
        ask=lambda play, step: [categories.category_prompt(play, step)],
        answer=lambda play, step, prompt, choice: categories.pick_category(play, step, prompt.seat, choice),
    ),
    DrawingQuestion: Rule(ask=dealing.drawing_prompts, answer=_draw),
    Answering: Rule(
        ask=lambda play, step: [questions.question_prompt(play, step)],
        answer=_answer,
    ),
    BreakingTie: Rule(
        ask=lambda play, step: [turns.tie_prompt(play)],
        answer=lambda play, step, prompt, faces: turns.break_tie(play, step, *faces),
    ),
    Over: Rule(),
}

SIDE_RULES: dict[str, Rule[Any]] = {
    "overrule": Rule(
        ask=lambda play, step: verdicts.readers_overrule(play),
        answer=lambda play, step, prompt, verdict: verdicts.overrule(play, prompt.seat),
    ),
}
