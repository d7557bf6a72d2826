"""Gaining, losing and stealing counters and tokens."""

from collections.abc import Iterator

from companion.engine.events import Facts
from companion.engine.prompts import Choose, Option, Prompt
from companion.games.datagame.effects import Gain, Lose, Steal
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.rules import goal
from companion.games.datagame.rules.movement import pawn_id
from companion.games.datagame.steps import Stealing


def amount_of(play: DataPlay, effect: Gain | Lose | Steal) -> int:
    return abs(play.state.throw.total) if effect.amount == "roll" else effect.amount


def gain_or_lose(play: DataPlay, effect: Gain | Lose) -> None:
    seat = play.state.turn
    seats = {"player": [seat], "rivals": play.others(seat), "everyone": [seat, *play.others(seat)]}
    for each in seats[effect.who]:
        change(play, each, effect.counter, amount_of(play, effect) * (1 if isinstance(effect, Gain) else -1))


def change(play: DataPlay, seat: int, name: str, by: int) -> None:
    """A count stays between 0 and its counter's `max`."""
    counter, counters = play.kit.rules.counters[name], play.state.seats[seat].counters
    before, was_ready = counters[name], goal.holds_enough(play.kit, counters)
    counters[name] = max(0, min(counter.max, before + by))
    only = (seat,) if counter.secret else None
    facts: Facts = {"counter": name, "amount": abs(counters[name] - before), "held": counters[name]}
    if counter.secret:
        play.emit("counter.changed", seat, counter=name)
    if counters[name] > before and counter.max == 1:
        play.emit("token.won", seat, cue="gain", only=only, **facts)
    elif counters[name] > before:
        play.emit("counter.gained", seat, cue="gain", only=only, **facts)
    elif counters[name] < before:
        play.emit("counter.lost", seat, cue="danger", only=only, **facts)
    _tell_if_ready(play, seat, was_ready)


def _tell_if_ready(play: DataPlay, seat: int, was_ready: bool) -> None:
    kit = play.kit
    is_news = not was_ready and goal.holds_enough(kit, play.state.seats[seat].counters)
    if is_news and kit.goal.spaces and not goal.is_goal_secret(kit):
        play.emit("goal.ready", seat, space=kit.goal.spaces[0])


def _steal_of(play: DataPlay, step: Stealing) -> Steal:
    effect = play.kit.box.effects[step.path]
    assert isinstance(effect, Steal)
    return effect


def _victims(play: DataPlay, effect: Steal) -> list[int]:
    """Of a secret counter, nobody can tell who has any."""
    state, counter = play.state, play.kit.rules.counters[effect.counter]
    if not counter.secret and state.mover.counters[effect.counter] == counter.max:
        return []
    return [
        seat
        for seat in play.others(state.turn)
        if counter.secret or state.seats[seat].counters[effect.counter]
    ]


def steal_prompts(play: DataPlay, step: Stealing) -> Iterator[Prompt]:
    effect = _steal_of(play, step)
    counter = play.kit.rules.counters[effect.counter]
    yield Choose(
        key="steal",
        seat=play.state.turn,
        text=f"Take {counter.counted(amount_of(play, effect))} from a rival.",
        doing="is picking a rival",
        options=tuple(
            Option(
                str(seat),
                play.name(seat),
                ""
                if counter.secret
                else f"Has {counter.counted(play.state.seats[seat].counters[effect.counter])}",
                pawn=pawn_id(play, seat),
                colour=play.state.players[seat].colour,
            )
            for seat in _victims(play, effect)
        ),
    )


def skip_stealing(play: DataPlay, step: Stealing) -> bool:
    effect = _steal_of(play, step)
    victims = _victims(play, effect)
    if len(victims) > 1:
        return False
    if victims:
        _take(play, effect, victims[0])
    else:
        play.emit("steal.failed", play.state.turn, counter=effect.counter)
        play.state.replace_step()
    return True


def steal(play: DataPlay, step: Stealing, prompt: Prompt, victim: str) -> None:
    _take(play, _steal_of(play, step), int(victim))


def _take(play: DataPlay, effect: Steal, victim: int) -> None:
    state, name, counter = play.state, effect.counter, play.kit.rules.counters[effect.counter]
    own, theirs = state.mover.counters, state.seats[victim].counters
    was_ready = goal.holds_enough(play.kit, own)
    amount = min(amount_of(play, effect), theirs[name], counter.max - own[name])
    own[name] += amount
    theirs[name] -= amount
    if counter.secret:
        play.emit("counter.raided", state.turn, reveals=True, counter=name, victim=victim)
    only = (state.turn, victim) if counter.secret else None
    play.emit("counter.stolen", state.turn, cue="gain", only=only, counter=name, amount=amount, victim=victim)
    _tell_if_ready(play, state.turn, was_ready)
    state.replace_step()
