"""The rule for each step of a turn."""

from collections.abc import Iterator
from typing import Any

from companion.engine.prompts import Prompt
from companion.engine.roll_off import RollOff
from companion.engine.steps import Rule, Rules
from companion.games.datagame import steps
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.rules import (
    cards,
    choices,
    counters,
    effects,
    free_play,
    movement,
    questions,
    reading,
    turns,
)


def _before_the_throw(play: DataPlay, step: steps.Rolling) -> Iterator[Prompt]:
    yield from movement.roll_prompts(play, step)
    yield from cards.use_prompts(play)


def _roll_or_use(play: DataPlay, step: steps.Rolling, prompt: Prompt, answer: Any) -> None:
    if prompt.key == "use":
        cards.use(play, answer)
    else:
        movement.roll(play, answer)


RULES: Rules = {
    RollOff: Rule(turns.roll_off_prompts, turns.roll_for_first),
    steps.Starting: Rule(skip=turns.start_turn),
    steps.Escaping: Rule(turns.escape_prompts, turns.try_to_escape),
    steps.Rolling: Rule(_before_the_throw, _roll_or_use),
    steps.Walking: Rule(movement.move_prompts, movement.move, movement.skip_move),
    steps.Jumping: Rule(movement.move_prompts, movement.move, movement.skip_move),
    steps.Landing: Rule(skip=movement.land),
    steps.Leaving: Rule(skip=movement.leave),
    steps.Doing: Rule(skip=effects.carry_out),
    steps.Choosing: Rule(choices.choice_prompts, choices.choose),
    steps.Testing: Rule(choices.test_prompts, choices.take_test),
    steps.Stealing: Rule(counters.steal_prompts, counters.steal, counters.skip_stealing),
    steps.PickingCategory: Rule(questions.category_prompts, questions.pick_category),
    steps.Answering: Rule(questions.question_prompts, questions.answer),
    steps.Drawing: Rule(cards.drawing_prompts, cards.take, cards.deal_unless_scanning),
    steps.Reading: Rule(reading.reading_prompts, reading.finish_step, reading.skip_unless_read_aloud),
    steps.Discarding: Rule(skip=cards.discard),
    steps.Ending: Rule(skip=turns.end_turn),
    steps.FreeRolling: Rule(free_play.roll_prompts, free_play.roll),
    steps.FreeMoving: Rule(free_play.move_prompts, free_play.move, free_play.skip_move),
    steps.FreeEnding: Rule(free_play.ending_prompts, free_play.end_or_roll),
}
