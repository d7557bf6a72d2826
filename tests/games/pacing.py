"""How long a quick game takes, for people at stated speeds and bots at the table's pace.

docs/guides/convention.md states the same times. They are assumed, not observed.
"""

from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.prompts import Move, Roll
from companion.engine.selfplay import bot_players, next_decision
from companion.table import DEFAULT_PACE

# For each game: a roll, a forced move, a chosen move and any other choice, then the exceptions by prompt.
SECONDS = {
    "trivia": {"roll": 3, "forced": 4, "chosen": 8, "other": 6, "answer": 12},
    "missions": {"roll": 5, "forced": 12, "chosen": 12, "other": 4},
    "starfarers": {"roll": 3, "forced": 3, "chosen": 3, "other": 3, "fly": 7, "build": 5, "reply": 2}
    | {"offer": 10, "decide": 10, "friendship": 10, "gift": 12, "discard": 8},
    "snakes": {"roll": 4, "forced": 5, "chosen": 5, "other": 4},
    "goose": {"roll": 4, "forced": 5, "chosen": 5, "other": 4},
    "wheel": {"roll": 3, "forced": 4, "chosen": 8, "other": 6, "answer": 12},
    "quest": {"roll": 3, "forced": 4, "chosen": 7, "other": 4, "choose": 14},
}
FIRST_LOOK = {"missions": 30}
READING_A_CARD = {"missions": 4}


def seconds_for(game, key, kind, options):
    sort = "roll" if kind == "roll" else "other" if kind != "move" else "chosen" if options > 1 else "forced"
    return SECONDS[game].get(key.split("-")[0], SECONDS[game][sort])


class Timing(NamedTuple):
    seconds: float
    longest_wait: float
    state: object


def timed(game, kit, seats, people, seed):
    """Bots choose for the people too."""
    skills = ["normal" if seat < people and game.id != "missions" else "easy" for seat in range(seats)]
    players = [
        replace(each, skill=skill) for each, skill in zip(bot_players(game, seats), skills, strict=True)
    ]
    play, bot, generator = game.start(kit, players, str(seed)), game.bot(kit), Random(seed)
    now = FIRST_LOOK.get(game.id, 0)
    longest, acted = 0, [now] * people
    while play.state.winner is None:
        decision = next_decision(game, play, game.prompts(play), lambda _: bot, generator)
        prompt = decision.prompt
        longest = max(longest, now - min(acted))
        if prompt.seat < people:
            kind = "roll" if isinstance(prompt, Roll) else "move" if isinstance(prompt, Move) else "other"
            now += seconds_for(game.id, prompt.key, kind, len(getattr(prompt, "options", ())))
        else:
            now += DEFAULT_PACE * game.reading_time(play, play.events) + decision.patience
        play.events.clear()
        game.act(play, prompt, decision.answer)
        if prompt.seat < people:
            now += READING_A_CARD.get(game.id, 0) * sum(event.reveals for event in play.events)
            acted[prompt.seat] = now
    return Timing(now, longest, play.state)


def described(timings):
    minutes, waits = [each.seconds / 60 for each in timings], [each.longest_wait for each in timings]
    return (
        f"median {median(minutes):.1f} min, p90 {quantiles(minutes, n=10)[-1]:.1f} min, "
        f"longest wait {median(waits):.0f} s in the median game and {max(waits):.0f} s in all"
    )
