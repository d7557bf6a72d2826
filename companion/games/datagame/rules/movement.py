"""Throwing, moving, meeting another pawn and landing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.engine.events import Facts
from companion.engine.prompts import Face, Move, Option, Prompt, Roll, Tone
from companion.games.datagame.box import FINAL
from companion.games.datagame.effects import Ask
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.paths import Route, one_for_each_stop, onward_to, walk
from companion.games.datagame.rulebook import Throw
from companion.games.datagame.rules import goal, turns
from companion.games.datagame.state import LastThrow, colours_of, total_of
from companion.games.datagame.steps import AnyStep, Doing, Jumping, Landing, Leaving, Rolling, Walking
from companion.games.datagame.wording import (
    capitalised,
    effects_in_words,
    goal_in_words,
    space_button,
    throw_in_words,
)

MAX_HINT_LENGTH = 32


def doing(path: str, effects: Sequence[object]) -> list[AnyStep]:
    """The steps that carry out the list of effects at `path`."""
    return [Doing(f"{path}[{number}]") for number in range(1, len(effects) + 1)]


def pawn_id(play: DataPlay, seat: int, number: int = 0) -> str:
    colour = play.state.players[seat].colour
    return colour if play.kit.rules.players.pawns == 1 else f"{colour}-{number + 1}"


# Throwing


def roll_prompts(play: DataPlay, step: Rolling) -> Iterator[Prompt]:
    dice = play.kit.box.dice
    yield Roll(
        key="roll",
        seat=play.state.turn,
        text="Roll again." if step.again else "Roll the die." if len(dice) == 1 else "Roll the dice.",
        why=goal_in_words(play.kit.rules, play.kit.goal, play.kit.track.label),
        doing="is rolling",
        dice=dice,
    )


def roll(play: DataPlay, faces: list[Face]) -> None:
    state = play.state
    play.emit("dice.rolled", state.turn, cue="roll", purpose="move", faces=faces, total=total_of(faces))
    state.throw, state.shown, state.answered = LastThrow(tuple(faces), state.mover.spaces[0]), None, None
    state.story, state.rolls = "", state.rolls + 1
    steps: list[AnyStep] = [Walking(total_of(faces), colours_of(faces))]
    for number, throw in enumerate(play.kit.rules.throws, 1):
        if is_thrown(throw, faces, at_start=state.mover.spaces[0] == play.kit.track.home):
            steps = (steps if throw.moves else []) + doing(f"throws[{number}].effects", throw.effects)
            break
    state.replace_step(*steps)


def is_thrown(throw: Throw, faces: Sequence[Face], *, at_start: bool) -> bool:
    if (throw.from_start and not at_start) or (throw.double and len(set(faces)) > 1):
        return False
    return not Counter(throw.faces) - Counter(faces)


# Moving


def routes_of(play: DataPlay, step: Walking | Jumping) -> list[Route]:
    track, movement, here = play.kit.track, play.kit.rules.movement, play.state.mover.spaces[0]
    if isinstance(step, Jumping):
        routes = [Route(None, (space,)) for space in step.spaces]
    else:
        goals = goal.stopping_goals(play)
        routes = walk(track, here, step.count, step.colours, finish=movement.finish, goals=goals)
    if movement.occupied != "skip":
        return routes

    def is_free(space: str | None) -> bool:
        return not _rivals_to_move(play, space)

    return one_for_each_stop(
        onward
        for route in routes
        for onward in ([route] if is_free(route.end) else onward_to(track, route, is_free))
    )


def _rivals_on(play: DataPlay, space: str | None) -> list[int]:
    return [seat for seat in play.others(play.state.turn) if play.state.seats[seat].spaces[0] == space]


def _rivals_to_move(play: DataPlay, space: str | None) -> list[int]:
    """Those who cannot share `space` with the mover. The start, goals and safe spaces are shared."""
    kit = play.kit
    if space is None or kit.rules.movement.occupied == "share":
        return []
    shared = space == kit.track.home or space in kit.goal.spaces or kit.track.kind(space).safe
    return [] if shared else _rivals_on(play, space)


def move_prompts(play: DataPlay, step: Walking | Jumping) -> Iterator[Prompt]:
    track, routes = play.kit.track, routes_of(play, step)
    options = tuple(
        Option(
            route.spaces[-1],
            space_button(track.label(route.end)),
            _hint(play, route.spaces[-1]) if len(routes) > 1 else "",
            route=route.spaces if isinstance(step, Walking) else (),
            tone=_tone(play, route.spaces[-1]),
        )
        for route in routes
    )
    if play.state.story:
        space = track.label(routes[0].end if isinstance(step, Jumping) else play.state.mover.spaces[0])
        why = play.state.story.replace("{space}", space).replace("{player}", play.name(play.state.turn))
    elif isinstance(step, Jumping):
        why = "Lift your piece straight there."
    else:
        why = f"You move {throw_in_words(step.count, step.colours)}."
    bounced = any(route.bounced for route in routes)
    yield Move(
        key="move",
        seat=play.state.turn,
        text=f"Move to {track.label(routes[0].end)}."
        if len(options) == 1
        else "Move to one of the lit spaces.",
        why=why,
        doing="is moving",
        lesson="bounce" if bounced else "fork" if len(options) > 1 else "",
        pawn=pawn_id(play, play.state.turn),
        options=options,
    )


def _hint(play: DataPlay, space: str) -> str:
    """What awaits there, if that can be said in a few words."""
    kit, land = play.kit, play.kit.track.kind(space).land
    if space in kit.track.jumps:
        return f"Leads to {kit.track.label(kit.track.jumps[space][0])}"
    if land and isinstance(land[0], Ask) and land[0].category:
        return kit.headings[land[0].category]
    words = capitalised(effects_in_words(kit.box, land))
    return words if len(words) <= MAX_HINT_LENGTH else ""


def _tone(play: DataPlay, space: str) -> Tone:
    if space in goal.stopping_goals(play):
        return "home"
    return "capture" if _rivals_to_move(play, space) else "plain"


def skip_move(play: DataPlay, step: Walking | Jumping) -> bool:
    """Nobody is asked to move if the pawn can go nowhere, or only to where it stands."""
    routes, here = routes_of(play, step), play.state.mover.spaces[0]
    if not routes:
        exact = play.kit.rules.movement.finish == "exact" and isinstance(step, Walking) and step.count > 0
        play.emit("pawn.blocked", play.state.turn, lesson="exact" if exact else "", space=here or "")
        play.state.replace_step()
    elif len(routes) == 1 and routes[0].end == here:
        _follow(play, step, routes[0])
    else:
        return False
    return True


def move(play: DataPlay, step: Walking | Jumping, prompt: Prompt, space: str) -> None:
    _follow(play, step, next(route for route in routes_of(play, step) if route.end == space))


def _follow(play: DataPlay, step: Walking | Jumping, route: Route) -> None:
    state, seat, space = play.state, play.state.turn, route.spaces[-1]
    origin, state.mover.spaces[0], state.mover.trap = state.mover.spaces[0], space, None
    state.throw = replace(state.throw, backwards=route.backwards)
    state.story = ""
    steps: list[AnyStep] = []
    if route.bounced:
        play.emit("pawn.bounced", seat, space=space)
    emit_move(play, seat, 0, origin, space, route.spaces if isinstance(step, Walking) else ())
    if isinstance(step, Walking) and (route.bounced or not route.backwards):
        for passed in dict.fromkeys(route.spaces[:-1]):
            steps += doing(
                f"kinds.{play.kit.track.spots[passed].kind}.passing", play.kit.track.kind(passed).passing
            )
    _meet(play, space)
    state.replace_step(*steps, *([Landing(space)] if step.land or space in play.kit.goal.spaces else []))


def emit_move(
    play: DataPlay, seat: int, number: int, origin: str | None, space: str, route: tuple[str, ...]
) -> None:
    facts: Facts = {
        "pawn": pawn_id(play, seat, number),
        "owner": seat,
        "origin": origin or "",
        "space": space,
    }
    if route:
        play.emit("pawn.moved", seat, cue="path", spaces=route, how="steps", count=len(route), **facts)
    else:
        play.emit(
            "pawn.moved", seat, cue="warp", spaces=tuple(filter(None, (origin, space))), how="jump", **facts
        )


def _meet(play: DataPlay, space: str) -> None:
    state, swapping = play.state, play.kit.rules.movement.occupied == "swap"
    for rival in _rivals_on(play, space):
        if state.seats[rival].trap:
            turns.free(play, rival, "visitor")
    for rival in _rivals_to_move(play, space):
        to = state.throw.origin if swapping else play.kit.track.home
        if to == space:
            continue
        state.seats[rival].spaces[0] = to
        facts: Facts = {"pawn": pawn_id(play, rival), "by": state.turn, "origin": space, "space": to or ""}
        spaces = tuple(filter(None, (space, to)))
        if swapping:
            play.emit("pawn.swapped", rival, cue="warp", spaces=spaces, lesson="swap", **facts)
        else:
            play.emit("pawn.sent-back", rival, cue="danger", spaces=spaces, lesson="send-back", **facts)


# Landing


def land(play: DataPlay, step: Landing) -> bool:
    state, track = play.state, play.kit.track
    if turns.is_over_the_limit(play):
        return True
    if state.mover.spaces[0] != step.space:
        state.replace_step()
    elif not _finish(play):
        name, kind = track.spots[step.space].kind, track.kind(step.space)
        state.story = kind.text
        if kind.text or kind.land:
            play.emit("space.entered", state.turn, space=step.space, type=name, text=kind.text)
        state.replace_step(*doing(f"kinds.{name}.land", kind.land), Leaving(step.space))
    return True


def leave(play: DataPlay, step: Leaving) -> bool:
    state, mover = play.state, play.state.mover
    state.replace_step()
    if mover.spaces[0] != step.space or mover.trap:
        return True
    if play.kit.goal.type == "reach" and goal.is_at_goal(play):
        goal.win(play, state.turn, "reach")
    elif step.space in play.kit.track.jumps:
        to, name = play.kit.track.jumps[step.space]
        facts: Facts = {
            "origin": step.space,
            "space": to,
            "type": name,
            "text": play.kit.rules.all_jumps[name].text,
        }
        spaces, state.story = (step.space, to), facts["text"]
        if goal.steps_left(play.kit, to) > goal.steps_left(play.kit, step.space):
            play.emit("jump.back", state.turn, cue="danger", spaces=spaces, **facts)
        else:
            play.emit("jump.ahead", state.turn, cue="gain", spaces=spaces, **facts)
        state.agenda.insert(0, Jumping((to,)))
    return True


def _finish(play: DataPlay) -> bool:
    """Win, or go to the final question, if the mover has reached the goal with all that it asks for."""
    if not goal.is_at_goal(play):
        return False
    if play.kit.goal.type == "reach":
        goal.win(play, play.state.turn, "reach")
    else:
        turns.cut_short(play)
        play.state.agenda.insert(0, Doing(FINAL))
    return True
