"""Checking an answer against its prompt, and making one up."""

from collections import Counter
from functools import lru_cache
from random import Random

from companion.engine.chance import Chance
from companion.engine.prompts import Amounts, Answer, Choose, Face, Move, Prompt, Roll, Thing
from companion.errors import UserError

# The generator's streams for the rolls that it makes in place of real dice.
DICE_STREAM, BAG_STREAM = "dice", "bag"


class Illegal(UserError):
    """An answer that the prompt does not allow. Its message holds nothing that the seat may not know."""


def checked(prompt: Prompt, answer: object, chance: Chance) -> Answer:
    """The answer as the rules take it. A roll left to the table is drawn here, so the rules cannot tell."""
    if isinstance(prompt, Amounts):
        return _checked_amounts(prompt, answer)
    if isinstance(prompt, (Choose, Move)):
        for option in prompt.options:
            if option.id == answer:
                return option.id
        raise Illegal("That is not one of the options. Answer with an option's id.")
    if isinstance(prompt, Roll):
        return _thrown(prompt, chance) if answer is None else checked_faces(prompt, answer)
    if not isinstance(answer, str) or not answer.strip() or len(answer) > prompt.longest:
        raise Illegal(f"Type an answer of 1 to {prompt.longest} characters.")
    return "".join(letter if letter.isprintable() else " " for letter in answer).strip()


def _thrown(roll: Roll, chance: Chance) -> list[Face]:
    if roll.bag:
        return chance.shuffled(BAG_STREAM, roll.dice[0].faces)[: len(roll.dice)]
    return [chance.pick(DICE_STREAM, die.faces) for die in roll.dice]


def checked_faces(roll: Roll, answer: object) -> list[Face]:
    if not isinstance(answer, list) or len(answer) != len(roll.dice):
        raise Illegal(f"Give a list of {len(roll.dice)} face(s), or null to have the table roll.")
    for die, face in zip(roll.dice, answer, strict=True):
        if type(face) not in (int, str) or face not in die.faces:
            raise Illegal(f"The {die.name} shows one of: {', '.join(map(str, dict.fromkeys(die.faces)))}.")
    if roll.bag and Counter(answer) - Counter(roll.dice[0].faces):
        raise Illegal(f"The same {roll.dice[0].name} cannot show twice. Look again.")
    return list(answer)


def _checked_amounts(prompt: Amounts, answer: object) -> dict[str, int]:
    if not isinstance(answer, dict):
        raise _not_counts(prompt)
    counts: dict[str, int] = {}
    for thing in prompt.things:
        counts[thing.id] = count = answer.get(thing.id, 0)
        if type(count) is not int or count < thing.min or count > thing.max:
            raise Illegal(f"{thing.label} must be a whole number from {thing.min} to {thing.max}.")
    if not answer.keys() <= counts.keys():
        raise _not_counts(prompt)
    if not prompt.min <= sum(counts.values()) <= prompt.max:
        wanted = str(prompt.min) if prompt.min == prompt.max else f"from {prompt.min} to {prompt.max}"
        raise Illegal(f"The total must be {wanted}.")
    return counts


def _not_counts(prompt: Amounts) -> Illegal:
    return Illegal(f"Give an object of counts for: {', '.join(thing.id for thing in prompt.things)}.")


def any_answer(prompt: Prompt, generator: Random) -> Answer | None:
    """A legal answer, picked at random."""
    if isinstance(prompt, Amounts):
        return _any_amounts(prompt, generator)
    if isinstance(prompt, (Choose, Move)):
        return generator.choice(prompt.options).id
    return None if isinstance(prompt, Roll) else "no idea"[: prompt.longest]


def _any_amounts(prompt: Amounts, generator: Random) -> dict[str, int]:
    minimums, spare = _leeway(tuple(prompt.things))
    counts, least = minimums.copy(), sum(minimums.values())
    extra = generator.randrange(max(0, prompt.min - least), min(len(spare), prompt.max - least) + 1)
    for thing_id in generator.sample(spare, extra):
        counts[thing_id] += 1
    return counts


@lru_cache(maxsize=32)
def _leeway(things: tuple[Thing, ...]) -> tuple[dict[str, int], list[str]]:
    """The least of each thing, and its id once for every one that may be added."""
    spare: list[str] = []
    for thing in things:
        spare += [thing.id] * (thing.max - thing.min)
    return {thing.id: thing.min for thing in things}, spare
