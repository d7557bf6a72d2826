"""Why a game's files cannot be played: names that lead nowhere, and settings that contradict each other."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from companion.engine.plan import Fault, Plan
from companion.games.datagame import effects
from companion.games.datagame.art.icons import icon_names, is_photo
from companion.games.datagame.box import Box
from companion.games.datagame.rulebook import ONE_WAY, TWO_WAY, Goal

MAX_SPACES = 1000
MAX_LINKS_FROM_A_SPACE = 12
MAX_NESTING = 6


def box_faults(box: Box) -> Iterator[Fault]:
    """What is wrong whatever the board."""
    for text in _rule_faults(box):
        yield Fault(text, file="game")
    for text in _card_faults(box):
        yield Fault(text, file="cards")
    for path, effect in box.effects.items():
        for text in _effect_faults(box, path, effect):
            yield Fault(f"{path}{text}", file=_file_of(path))
    for layer, decorations in (("under", box.art.under), ("over", box.art.over)):
        for number, decoration in enumerate(decorations, 1):
            for text in _unknown(f"{layer}[{number}].icon", [decoration.icon], icon_names(box), "icon"):
                yield Fault(text, file="art")


def board_faults(box: Box, plan: Plan) -> Iterator[Fault]:
    sheet, rules = plan.sheets[0], box.rules
    if len(plan.sheets) > 1 or not 2 <= len(sheet.spaces) <= MAX_SPACES:
        yield Fault(f"The board must be one sheet with 2 to {MAX_SPACES:,} spaces.", sheet.id)
        return
    spaces = [spot.id for spot in sheet.spaces]
    for text in _unknown("movement.start", [rules.movement.start], spaces, "space"):
        yield Fault(text, file="game")
    for text in _unknown("goal.spaces", rules.goal.spaces if rules.goal else [], spaces, "space"):
        yield Fault(text, file="game")
    for path, effect in box.effects.items():
        if isinstance(effect, effects.GoTo):
            for text in _unknown(f"{path}.to", [effect.to], spaces, "space"):
                yield Fault(text, file=_file_of(path))
    jumps = Counter(link.a for link in sheet.links if link.kind not in (ONE_WAY, TWO_WAY))
    for space in (space for space, count in jumps.items() if count > 1):
        yield Fault(f'Space "{space}" has more than one jump. Delete all but one.', sheet.id, (space,))
    ends = Counter(end for link in sheet.links if link.kind in (ONE_WAY, TWO_WAY) for end in (link.a, link.b))
    for space in (space for space, count in ends.items() if count > MAX_LINKS_FROM_A_SPACE):
        yield Fault(
            f'Space "{space}" has over {MAX_LINKS_FROM_A_SPACE} links. Delete some.', sheet.id, (space,)
        )


def _file_of(path: str) -> str:
    return "cards" if path.startswith("cards.") else "game"


def _unknown(where: str, names: Iterable[str], known: Collection[str], noun: str) -> Iterator[str]:
    for name in names:
        if name and name not in known:
            some = ", ".join(list(known)[:12]) + (" and so on" if len(known) > 12 else "")
            yield f'{where}: there is no {noun} "{name}". ' + (
                f"Use one of: {some}." if known else "Add it first."
            )


def _rule_faults(box: Box) -> Iterator[str]:
    rules = box.rules
    if rules.players.min > rules.players.max:
        yield "players.min: is more than players.max. Lower it."
    if rules.players.pawns > 1 and not rules.free_play:
        yield "players.pawns: the referee knows one pawn for each player. Make it 1, or set free_play = true."
    if TWO_WAY in rules.jumps:
        yield f"jumps.{TWO_WAY}: that is the name of a link that goes both ways. Rename it."
    for name, counter in rules.counters.items():
        if counter.start > counter.max:
            yield f"counters.{name}.start: is more than its max. Lower it."
        yield from _unknown(f"counters.{name}.icon", [counter.icon], icon_names(box), "icon")
    for name, kind in rules.kinds.items():
        yield from _unknown(f"kinds.{name}.icon", [kind.icon], icon_names(box), "icon")
    for number, throw in enumerate(rules.throws, 1):
        yield from _unknown_faces(box, f"throws[{number}].faces", throw.faces)
        if throw.double and len(rules.dice) < 2:
            yield f"throws[{number}].double: a double needs two dice. Add a die, or remove this."
    if rules.goal:
        yield from _goal_faults(box, rules.goal)
    elif not rules.free_play:
        yield "goal: is missing. Say how the game is won, or set free_play = true."
    if not (rules.goal and rules.goal.holds) and (rules.quick.holds or rules.quick.any):
        yield "quick: the goal asks for nothing to be held. Remove holds and any."


def _goal_faults(box: Box, goal: Goal) -> Iterator[str]:
    counters, quick = box.rules.counters, box.rules.quick
    if bool(goal.spaces) != (goal.type in ("reach", "question")):
        yield f'goal.spaces: a goal of type "{goal.type}" ' + (
            "has none. Remove them." if goal.spaces else "needs one."
        )
    if goal.type == "hold" and not goal.holds:
        yield "goal.holds: is missing. Say what a player must hold, such as { coins = 10 }."
    if goal.type == "score" and goal.holds:
        yield 'goal.holds: a goal of type "score" has none. Remove it.'
    if goal.type == "score" and not goal.rounds:
        yield "goal.rounds: is missing. Say after how many rounds the best score wins."
    for where, holds, enough in (
        ("goal", goal.holds, goal.any),
        ("quick", quick.holds or goal.holds, quick.any),
    ):
        if enough > len(holds) and (where == "goal" or goal.holds):
            yield f"{where}.any: is more than the number of things in holds. Lower it."
    for where, holds in (("goal", goal.holds), ("quick", quick.holds)):
        yield from _unknown(f"{where}.holds", holds, counters, "counter")
        for name, count in holds.items():
            if name in counters and count > counters[name].max:
                yield f"{where}.holds.{name}: is more than that counter's max. Lower it."
        if goal.type == "hold" and any(
            name in counters and counters[name].start >= n for name, n in holds.items()
        ):
            yield f"{where}.holds: players start with that already. Ask for more."


def _card_faults(box: Box) -> Iterator[str]:
    ids = Counter(card.id for deck in box.cards_file.decks.values() for card in deck.cards)
    yield from (f'Two cards have the id "{name}". Rename one.' for name, count in ids.items() if count > 1)
    for name, deck in box.cards_file.decks.items():
        yield from _unknown(f"decks.{name}.icon", [deck.icon], icon_names(box), "icon")
    for card in box.cards.values():
        if not is_photo(card.picture):
            yield from _unknown(f"cards.{card.id}.picture", [card.picture], icon_names(box), "icon")
        if box.is_secret(card.id) and not box.rules.free_play and (card.effects or card.choices):
            yield f"cards.{card.id}: a secret card goes straight to the hand. Put its effects under `use`."


def _unknown_faces(box: Box, where: str, faces: Iterable[int | str]) -> Iterator[str]:
    known = dict.fromkeys(str(face) for die in box.dice for face in die.faces)
    return _unknown(where, map(str, faces), known, "face")


def _effect_faults(box: Box, path: str, effect: effects.Effect) -> Iterator[str]:
    """Each begins with what follows `path`."""
    counters = box.rules.counters
    if path.count("[") > 2 * MAX_NESTING:
        yield ": is nested too deeply. Put part of it on a card."
    match effect:
        case effects.GoTo():
            if bool(effect.to) == bool(effect.kind):
                yield ": needs either `to`, which is a space, or `kind`, which is a kind of space."
            yield from _unknown(".kind", [effect.kind], box.rules.all_kinds, "kind")
        case effects.Gain() | effects.Lose() | effects.Steal():
            yield from _unknown(".counter", [effect.counter], counters, "counter")
        case effects.Draw():
            yield from _unknown(".deck", [effect.deck], box.cards_file.decks, "deck")
        case effects.Keep():
            if not effect.card and not path.startswith("cards."):
                yield ".card: is missing. Only a card can keep itself."
            yield from _unknown(".card", [effect.card], box.cards, "card")
            if effect.card in box.cards and box.cards_file.decks[box.deck_of[effect.card]].secret:
                yield ".card: is in a secret deck, so it can only be drawn. Use draw."
        case effects.Wait():
            yield from _unknown_faces(box, ".faces", effect.faces)
        case effects.Ask() if effect.category and effect.picked_by != "nobody":
            yield ": has both a category and picked_by. Remove one."
        case effects.RollTest():
            if effect.at_least is None and not effect.faces:
                yield ": needs `at_least` or `faces`, to say what succeeds."
            yield from _unknown_faces(box, ".faces", effect.faces)
            yield from _unknown(".plus", [effect.plus], counters, "counter")
            if effect.plus in counters and counters[effect.plus].secret:
                yield ".plus: is a secret counter, which the total would give away. Use a public one."
        case effects.OfferChoices():
            if not any(choice.is_free for choice in effect.choices):
                yield ".choices: a player might be able to take none. Add one that needs and costs nothing."
            for number, choice in enumerate(effect.choices, 1):
                yield from _unknown(
                    f".choices[{number}]", [*choice.needs, *choice.costs], counters, "counter"
                )
                yield from _unknown(
                    f".choices[{number}]", [choice.needs_card, choice.spends_card], box.cards, "card"
                )
