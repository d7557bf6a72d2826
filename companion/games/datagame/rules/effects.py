"""Carrying out one effect."""

from companion.games.datagame import effects
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.paths import Route, onward_to
from companion.games.datagame.rules import cards, choices, counters, questions, turns
from companion.games.datagame.state import Trap
from companion.games.datagame.steps import (
    AnyStep,
    Choosing,
    Doing,
    Drawing,
    Jumping,
    Rolling,
    Stealing,
    Testing,
    Walking,
)


def carry_out(play: DataPlay, step: Doing) -> bool:
    if turns.is_over_the_limit(play):
        return True
    effect = play.kit.box.effects[step.path]
    if isinstance(effect, effects.Ask):
        questions.ask(play, step.path)
    else:
        play.state.replace_step()
        following = _apply(play, step.path, effect)
        play.state.agenda[:0] = following
    return True


def _apply(play: DataPlay, path: str, effect: effects.Effect) -> list[AnyStep]:
    """Returns the steps that the effect needs."""
    state = play.state
    match effect:
        case effects.GoTo():
            return [Jumping(_destinations(play, effect), effect.land)]
        case effects.MoveBy():
            again = abs(state.throw.total) * (-1 if state.throw.backwards else 1)
            return [Walking(again if effect.by == "roll" else effect.by, land=effect.land)]
        case effects.RollAgain():
            _roll_again(play)
        case effects.MissTurns():
            state.mover.misses = max(state.mover.misses, effect.turns)
            play.emit("turn.lost", state.turn, cue="danger", turns=effect.turns)
            _roll_no_more(play)
        case effects.Wait():
            state.mover.trap = Trap(path, state.turns)
            play.emit(
                "pawn.trapped", state.turn, cue="danger", lesson="wait", space=state.mover.spaces[0] or ""
            )
            _roll_no_more(play)
        case effects.Gain() | effects.Lose():
            counters.gain_or_lose(play, effect)
        case effects.Steal():
            return [Stealing(path)]
        case effects.Draw():
            return [Drawing(effect.deck)]
        case effects.Keep():
            cards.keep(play, effect.card)
        case effects.RollTest():
            return [Testing(path)]
        case effects.OfferChoices():
            return [Choosing(path)]
        case effects.Say():
            choices.emit_story(play, effect.text)
    return []


def _destinations(play: DataPlay, effect: effects.GoTo) -> tuple[str, ...]:
    if effect.to:
        return (effect.to,)
    track, here = play.kit.track, Route(play.state.mover.spaces[0])
    return tuple(
        route.spaces[-1] for route in onward_to(track, here, lambda to: track.spots[to].kind == effect.kind)
    )


def _roll_again(play: DataPlay) -> None:
    """The throw comes after everything else in the turn. Several reasons for one still give only one."""
    state = play.state
    if play.kit.quick and state.rolls == play.kit.rules.quick.rolls:
        play.emit("turn.capped", state.turn, rolls=state.rolls)
    elif not (
        state.mover.misses or state.mover.trap or any(isinstance(step, Rolling) for step in state.agenda)
    ):
        state.agenda.insert(-1, Rolling(again=True))
        play.emit("turn.extended", state.turn)


def _roll_no_more(play: DataPlay) -> None:
    play.state.agenda = [step for step in play.state.agenda if not isinstance(step, Rolling)]
