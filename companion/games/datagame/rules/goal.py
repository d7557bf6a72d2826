"""Who has won, and who is ahead."""

from collections.abc import Mapping

from companion.games.datagame.kit import DataPlay, Kit


def progress(kit: Kit, counters: Mapping[str, int]) -> tuple[int, int]:
    """How much of what the goal asks for is held, and how much that is in all."""
    holds, enough = kit.goal.holds, kit.goal.any
    if enough:
        return min(enough, sum(counters.get(name, 0) >= count for name, count in holds.items())), enough
    return sum(min(count, counters.get(name, 0)) for name, count in holds.items()), sum(holds.values())


def holds_enough(kit: Kit, counters: Mapping[str, int]) -> bool:
    held, needed = progress(kit, counters)
    return held >= needed


def is_goal_secret(kit: Kit) -> bool:
    return any(kit.rules.counters[name].secret for name in kit.goal.holds)


def is_at_goal(play: DataPlay) -> bool:
    mover = play.state.mover
    return mover.spaces[0] in play.kit.goal.spaces and holds_enough(play.kit, mover.counters)


def stopping_goals(play: DataPlay) -> list[str]:
    """The goals at which the mover's walk can end early. Lit stops must not betray a secret counter."""
    kit = play.kit
    return kit.goal.spaces if is_goal_secret(kit) or holds_enough(kit, play.state.mover.counters) else []


def points_of(kit: Kit, counters: Mapping[str, int]) -> int:
    return sum(kit.rules.counters[name].points * count for name, count in counters.items())


def steps_left(kit: Kit, space: str | None) -> int:
    """To the nearest goal, leaving out jumps."""
    return kit.track.distances_to(kit.goal.spaces).get(space, len(kit.track.spots)) if kit.goal.spaces else 0


def standing(play: DataPlay, seat: int) -> tuple[int, int, int]:
    """Higher is better: what is held of the goal, then nearness to it, then points."""
    kit, own = play.kit, play.state.seats[seat]
    return (
        progress(kit, own.counters)[0],
        -sum(steps_left(kit, space) for space in own.spaces),
        points_of(kit, own.counters),
    )


def win(play: DataPlay, seat: int, reason: str) -> None:
    play.state.winner = seat
    # Secret counters are shown at the end.
    reveals = any(counter.secret for counter in play.kit.rules.counters.values())
    play.emit("game.won", seat, reveals=reveals, reason=reason, space=play.state.seats[seat].spaces[0] or "")


def win_by_standing(play: DataPlay) -> None:
    standings = [standing(play, seat) for seat in range(len(play.state.seats))]
    best = [seat for seat, each in enumerate(standings) if each == max(standings)]
    if len(best) == 1:
        win(play, best[0], "score" if play.kit.goal.type == "score" else "ahead")
    else:
        play.emit("game.tied", seats=best)
        win(play, play.state.chance.pick("tie", best), "lot")


def check_holdings(play: DataPlay) -> None:
    """The mover comes first, if one effect gives several players enough."""
    state, kit = play.state, play.kit
    if kit.goal.type == "hold" and state.winner is None and not kit.rules.free_play:
        for seat in (state.turn, *play.others(state.turn)):
            if holds_enough(kit, state.seats[seat].counters):
                win(play, seat, "hold")
                return
