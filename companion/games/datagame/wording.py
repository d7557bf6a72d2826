"""A game's own rules, put into plain words for prompts, cards and the summary."""

from collections.abc import Callable, Mapping, Sequence

from companion.engine.messages import counted, joined
from companion.games.datagame import effects
from companion.games.datagame.box import FINAL, Box
from companion.games.datagame.rulebook import Goal, Rulebook

_FINISHES = {
    "exact": "You need the exact number to finish. A throw that is too high does not move you.",
    "bounce": "You need the exact number to finish. If you throw too high, you bounce back.",
    "pass": "",
}
_MEETINGS = {
    "share": "",
    "skip": "If a space is taken, you go on to the next free one.",
    "swap": "Land on a rival, and they go back to where you came from.",
    "send-back": "Land on a rival, and they go back to the start.",
}


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def space_button(label: str) -> str:
    return f"Space {label}" if label.isdecimal() else capitalised(label)


def summary_of(rules: Rulebook) -> tuple[str, ...]:
    if rules.summary:
        return tuple(rules.summary)
    if rules.free_play:
        return (
            "Play by your own rules, while the table keeps track.",
            "A throw lights where you could go, and you may put your piece anywhere.",
            "Draw cards and change your counters whenever your rules say so.",
        )
    lines = (
        goal_in_words(rules, rules.goal, str) if rules.goal else "",
        "Roll, and move your piece to a lit space. The table tells you what happens there.",
        _FINISHES[rules.movement.finish],
        _MEETINGS[rules.movement.occupied],
    )
    return tuple(filter(None, lines))


def holding_in_words(rules: Rulebook, holding: Mapping[str, int]) -> str:
    return joined(rules.counters[name].counted(count) for name, count in holding.items())


def goal_in_words(rules: Rulebook, goal: Goal, label: Callable[[str], str]) -> str:
    holding, where = holding_in_words(rules, goal.holds), " or ".join(map(label, goal.spaces[:3]))
    if len(goal.holds) > 2 and set(goal.holds.values()) == {1}:
        holding = f"{goal.any} different tokens" if goal.any else f"all {len(goal.holds)} tokens"
    elif goal.any:
        holding = f"any {goal.any} of {holding}"
    reach = f"Collect {holding}, then reach {where}" if holding else f"Reach {where}"
    return {
        "reach": f"{reach} to win.",
        "question": f"{reach} for the final question.",
        "hold": f"Collect {holding} to win.",
        "score": "The best score wins.",
    }[goal.type]


def throw_in_words(count: int, colours: Sequence[str]) -> str:
    legs = [f"to the next {colour} space" for colour in colours]
    if count or not legs:
        legs.append(f"back {counted(-count, 'space')}" if count < 0 else counted(count, "space"))
    return ", then ".join(legs)


def target_in_words(test: effects.RollTest) -> str:
    total = [] if test.at_least is None else [f"{test.at_least} or more"]
    return " or ".join([*total, *map(str, test.faces)])


def terms_in_words(box: Box, choice: effects.Choice) -> str:
    """What a choice asks of the player, and the test that it leads to."""
    test = next((each for each in choice.effects if isinstance(each, effects.RollTest)), None)
    terms = (
        choice.needs and f"Needs {holding_in_words(box.rules, choice.needs)}",
        choice.needs_card and f"Needs {box.cards[choice.needs_card].title}",
        choice.costs and f"Costs {holding_in_words(box.rules, choice.costs)}",
        choice.spends_card and f"Uses up {box.cards[choice.spends_card].title}",
        test and f"{test.name.capitalize() or 'Roll'}: {target_in_words(test)}",
    )
    return ". ".join(term for term in terms if isinstance(term, str) and term)


def prize_in_words(box: Box, path: str) -> str:
    ask = box.effects[path]
    if path == FINAL:
        return "A right answer wins the game."
    prize = effects_in_words(box, ask.right) if isinstance(ask, effects.Ask) else ""
    return f"If right: {prize}." if prize else ""


def effects_in_words(box: Box, listed: Sequence[effects.Effect]) -> str:
    return ", ".join(filter(None, (_effect_in_words(box, effect) for effect in listed)))


def _effect_in_words(box: Box, effect: effects.Effect) -> str:
    match effect:
        case effects.GoTo(to=""):
            return f"go to the next {box.rules.all_kinds[effect.kind].label or effect.kind}"
        case effects.GoTo():
            return f"go to {effect.to}"
        case effects.MoveBy():
            return "move as far again" if effect.by == "roll" else f"move {throw_in_words(effect.by, ())}"
        case effects.RollAgain():
            return "roll again"
        case effects.MissTurns():
            return f"miss {counted(effect.turns, 'turn')}"
        case effects.Wait():
            return "wait to be freed"
        case effects.Gain() | effects.Lose() | effects.Steal():
            counter = box.rules.counters[effect.counter]
            what = (
                f"your throw in {counter.name}" if effect.amount == "roll" else counter.counted(effect.amount)
            )
            who = "player" if isinstance(effect, effects.Steal) else effect.who
            return {
                "player": f"{effect.do} {what}",
                "rivals": f"each rival {effect.do}s {what}",
                "everyone": f"everyone {effect.do}s {what}",
            }[who]
        case effects.Draw():
            return f"draw from {box.cards_file.decks[effect.deck].title}"
        case effects.Keep():
            return f"take {box.cards[effect.card].title}" if effect.card else "keep this card"
        case effects.Ask():
            return _either(box, "answer a question", effect.right, effect.wrong)
        case effects.RollTest():
            return _either(
                box, f"roll {target_in_words(effect)} {effect.name}".strip(), effect.success, effect.failure
            )
        case effects.OfferChoices():
            return " or ".join(f"“{choice.label}”" for choice in effect.choices)
        case effects.Say():
            return ""


def _either(box: Box, trial: str, good: Sequence[effects.Effect], bad: Sequence[effects.Effect]) -> str:
    prize, penalty = effects_in_words(box, good), effects_in_words(box, bad)
    return trial + (f" to {prize}" if prize else "") + (f"; or else {penalty}" if penalty else "")
