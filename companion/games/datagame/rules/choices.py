"""Choices, and tests of a throw. Each leads to further effects."""

from collections.abc import Iterator

from companion.engine.events import Facts
from companion.engine.prompts import Choose, Face, Option, Prompt, Roll
from companion.games.datagame.effects import Choice, OfferChoices, RollTest
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.rules import cards, counters, reading
from companion.games.datagame.rules.movement import doing
from companion.games.datagame.state import total_of
from companion.games.datagame.steps import Choosing, Reading, Testing
from companion.games.datagame.wording import target_in_words, terms_in_words


def emit_story(play: DataPlay, text: str, seat: int | None = None) -> None:
    """A sentence from the game's files. It is added to the card on show, if there is one."""
    seat, reader = play.state.turn if seat is None else seat, reading.reader_now(play)
    if text:
        play.state.story = text if reader is None else ""
        play.emit(
            "story.told",
            seat,
            only=None if reader is None else (reader,),
            reveals=reader is not None,
            text=text,
        )
        if play.state.shown and play.state.shown.seat == seat:
            play.state.shown.told = [*play.state.shown.told[-2:], text]


def offer_of(play: DataPlay, step: Choosing) -> OfferChoices:
    effect = play.kit.box.effects[step.path]
    assert isinstance(effect, OfferChoices)
    return effect


def _is_open(play: DataPlay, choice: Choice) -> bool:
    mover = play.state.mover
    wanted = [*choice.needs.items(), *choice.costs.items()]
    has_cards = all(card in mover.hand for card in (choice.needs_card, choice.spends_card) if card)
    return has_cards and all(mover.counters[name] >= count for name, count in wanted)


def _needs_a_secret(play: DataPlay, choice: Choice) -> bool:
    box = play.kit.box
    return any(box.rules.counters[name].secret for name in (*choice.needs, *choice.costs)) or any(
        box.is_secret(card) for card in (choice.needs_card, choice.spends_card) if card
    )


def choice_prompts(play: DataPlay, step: Choosing) -> Iterator[Prompt]:
    offer = offer_of(play, step)
    yield Choose(
        key="choose",
        seat=play.state.turn,
        text=offer.text.replace("{player}", play.name(play.state.turn)) or "What do you do?",
        doing="is deciding what to do",
        secret=any(_needs_a_secret(play, choice) for choice in offer.choices),
        cover="Your choice",
        options=tuple(
            Option(str(number), choice.label, terms_in_words(play.kit.box, choice))
            for number, choice in enumerate(offer.choices, 1)
            if _is_open(play, choice)
        ),
    )


def choose(play: DataPlay, step: Choosing, prompt: Prompt, number: str) -> None:
    choice = offer_of(play, step).choices[int(number) - 1]
    play.emit("choice.made", play.state.turn, reveals=_needs_a_secret(play, choice), label=choice.label)
    for name, count in choice.costs.items():
        counters.change(play, play.state.turn, name, -count)
    if choice.spends_card:
        cards.spend(play, choice.spends_card)
    emit_story(play, choice.text)
    if not choice.text:
        reading.finish(play)
    play.state.replace_step(Reading(), *doing(f"{step.path}.choices[{number}].effects", choice.effects))


def _test_of(play: DataPlay, step: Testing) -> RollTest:
    effect = play.kit.box.effects[step.path]
    assert isinstance(effect, RollTest)
    return effect


def _helpers(play: DataPlay, test: RollTest) -> dict[str, int]:
    """What each card in the hand adds. A second copy adds nothing."""
    known = play.kit.box.cards
    return {
        card: known[card].helps[test.name] for card in play.state.mover.hand if test.name in known[card].helps
    }


def test_prompts(play: DataPlay, step: Testing) -> Iterator[Prompt]:
    box, test = play.kit.box, _test_of(play, step)
    bonuses = {
        box.cards[card].title: by for card, by in _helpers(play, test).items() if not box.is_secret(card)
    }
    if test.plus:
        bonuses[box.rules.counters[test.plus].name] = play.state.mover.counters[test.plus]
    added = ", ".join(f"{by:+} for {name}" for name, by in bonuses.items() if by)
    yield Roll(
        key="test",
        seat=play.state.turn,
        text=f"Roll {target_in_words(test)}" + (f" for {test.name}." if test.name else "."),
        why=f"You add {added}." if added else "",
        doing="is rolling a test",
        lesson="test",
        dice=box.dice,
    )


def take_test(play: DataPlay, step: Testing, prompt: Prompt, faces: list[Face]) -> None:
    state, test = play.state, _test_of(play, step)
    helpers = _helpers(play, test)
    bonus = sum(helpers.values()) + (state.mover.counters[test.plus] if test.plus else 0)
    total = total_of(faces) + bonus
    play.emit("dice.rolled", state.turn, cue="roll", purpose="test", faces=faces, total=total_of(faces))
    facts: Facts = {
        "test": test.name,
        "total": total,
        "bonus": bonus,
        "needed": test.at_least,
        "cards": list(helpers),
    }
    if set(faces) & set(test.faces) or (test.at_least is not None and total >= test.at_least):
        play.emit("test.passed", state.turn, cue="right", **facts)
        state.replace_step(*doing(f"{step.path}.success", test.success))
    else:
        play.emit("test.failed", state.turn, cue="wrong", **facts)
        state.replace_step(*doing(f"{step.path}.failure", test.failure))
