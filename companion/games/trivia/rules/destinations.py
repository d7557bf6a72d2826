"""Where a ship may go, as `move` prompts."""

from collections.abc import Iterable

from companion.engine.messages import with_full_stop
from companion.engine.prompts import Move, Option, Tone
from companion.games.trivia.board import Stop
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules.turns import has_had_enough, is_qualified, ship_on_move
from companion.games.trivia.steps import (
    AtWormhole,
    Engaging,
    EnteringCommand,
    Flying,
    LeavingCommand,
    Moving,
    SentToBorg,
)

ONLY_A_ROLL = "No question: roll again"


def free_stops(play: TriviaPlay) -> list[Stop]:
    taken = {ship.space for ship in play.state.ships}
    return [stop for stop in play.kit.track.stops if stop.id not in taken]


def free_wormholes(play: TriviaPlay) -> list[Stop]:
    return [stop for stop in free_stops(play) if stop.kind == "wormhole"]


def free_in_colour(play: TriviaPlay, colour: str) -> list[Stop]:
    return [stop for stop in free_stops(play) if stop.colour == colour]


def _rivals_spaces(play: TriviaPlay) -> set[str]:
    return {play.state.ships[seat].space for seat in play.others(play.state.turn)}


def rolled_route(play: TriviaPlay, count: int) -> tuple[str, ...]:
    ship, taken = ship_on_move(play), _rivals_spaces(play)
    route: list[str] = []
    for stop in play.kit.track.ahead(ship.space):
        route.append(stop.id)
        if stop.kind == "wormhole" and is_qualified(play, ship):
            return (*route, play.kit.track.command.id)
        if len(route) >= count and stop.id not in taken:
            break
    return tuple(route)


def route_to_borg(play: TriviaPlay) -> tuple[str, ...]:
    """Empty if every Borg space is taken."""
    taken = _rivals_spaces(play)
    route: list[str] = []
    for stop in play.kit.track.ahead(ship_on_move(play).space):
        route.append(stop.id)
        if stop.kind == "borg" and stop.id not in taken:
            return tuple(route)
    return ()


def _own_option(play: TriviaPlay, stop: Stop, route: tuple[str, ...] = ()) -> Option:
    ship = ship_on_move(play)
    tone: Tone = "plain"
    hint = ""
    if stop.kind == "command" or (stop.kind == "wormhole" and is_qualified(play, ship)):
        tone, hint = "home", "To the final question"
    elif stop.earns_insignia and stop.colour not in ship.insignia:
        tone, hint = "new", f"Play for the {stop.colour} insignia"
    if stop.kind == "question" and (topic := play.kit.topic(stop.colour, stop.category)):
        hint = f"{topic}. {hint}" if hint else topic
    return Option(stop.id, stop.label, hint, route, tone)


def _stay(play: TriviaPlay, label: str = "Stay here") -> Option:
    return Option(ship_on_move(play).space, label)


def _jumps(play: TriviaPlay, stops: Iterable[Stop]) -> list[Option]:
    """The best come first, for the buttons and for a short list on a phone."""
    return sorted((_own_option(play, stop) for stop in stops), key=lambda option: option.tone == "plain")


def _jumps_after_q(play: TriviaPlay, stops: list[Stop]) -> list[Option]:
    """Q grants no second favour, so his spaces come last."""
    played = _jumps(play, (stop for stop in stops if stop.category != "q"))
    return played + [Option(stop.id, stop.label, ONLY_A_ROLL) for stop in stops if stop.category == "q"]


def _wormhole_options(play: TriviaPlay) -> list[Option]:
    held = ship_on_move(play).insignia
    return [
        Option(stop.id, stop.label)
        if stop.quadrant in held
        else Option(stop.id, stop.label, f"You still need {stop.quadrant}", tone="new")
        for stop in free_wormholes(play)
    ]


def _move(play: TriviaPlay, text: str, why: str, doing: str, lesson: str, options: Iterable[Option]) -> Move:
    seat = play.state.turn
    pawn = play.state.players[seat].colour
    return Move(
        key="move",
        seat=seat,
        text=text,
        why=why,
        doing=doing,
        lesson=lesson,
        pawn=pawn,
        options=tuple(options),
    )


def move_prompt(play: TriviaPlay, step: Flying) -> Move:
    match step:
        case Moving(count):
            return _rolled_move(play, count)
        case EnteringCommand():
            return _into_the_centre(play, (play.kit.track.command.id,))
        case AtWormhole():
            text, why = "Jump to another wormhole, or stay.", "You roll again either way."
            return _move(
                play, text, why, "is at a wormhole", "wormhole", [*_wormhole_options(play), _stay(play)]
            )
        case Engaging(colour, sent_by_q):
            text = f"Engage! Jump to any free {colour} space, or stay."
            why = "You play the space that you jump to. If you stay, you roll again."
            stops = free_in_colour(play, colour)
            options = [*(_jumps_after_q(play, stops) if sent_by_q else _jumps(play, stops)), _stay(play)]
            return _move(play, text, why, "is setting a course", "engage", options)
        case SentToBorg():
            route = route_to_borg(play)
            stop = Option(route[-1], play.kit.track[route[-1]].label, route=route) if route else _stay(play)
            text, why = "Move your ship to the lit Borg space.", "Q sends you there for a wrong answer."
            return _move(play, text, why, "is moving to Borg space", "q", [stop])
        case LeavingCommand():
            text = "Move your ship out to a wormhole."
            why = "You have lost an insignia, and must win it back before the final question."
            return _move(play, text, why, "is leaving Star Fleet Command", "command", _wormhole_options(play))


def _into_the_centre(play: TriviaPlay, route: tuple[str, ...]) -> Move:
    text = "Move your ship to Star Fleet Command, in the centre."
    why = "You hold enough insignia, so the wormhole takes you in."
    return _move(play, text, why, "is moving", "command", [_own_option(play, play.kit.track.command, route)])


def _rolled_move(play: TriviaPlay, count: int) -> Move:
    route = rolled_route(play, count)
    stop = play.kit.track[route[-1]]
    text = with_full_stop(f"Move {len(route)} clockwise to {stop.label}")
    why, lesson = f"You rolled {count}.", "move"
    if stop.kind == "command":
        return _into_the_centre(play, route)
    if len(route) > count:
        why, lesson = f"You rolled {count}, but that space is taken, so you fly on.", "occupied"
    return _move(play, text, why, "is moving", lesson, [_own_option(play, stop, route)])


def q_prompts(play: TriviaPlay) -> list[Move]:
    """One for each ship on the track. Answering any of them uses up the favour."""
    state, stops = play.state, free_stops(play)
    anywhere = tuple(Option(stop.id, stop.label) for stop in stops)
    why = "Your own ship plays the space that you put it on. Move a rival, or nobody, and you roll again."
    options = _jumps_after_q(play, stops)
    if has_had_enough(play):
        why, options = "Then the die passes on, so the new space is not played.", list(anywhere)
    own = _move(
        play,
        "Q grants a favour: move any one ship to any free space.",
        why,
        "is using Q's favour",
        "q",
        [_stay(play, "Move nobody"), *options],
    )
    rivals = (
        Move(
            key=f"move-{state.players[seat].colour}",
            seat=state.turn,
            text=f"Or move {play.name(seat)}'s ship.",
            why="Their new space has no effect on them.",
            doing=own.doing,
            required=False,
            pawn=state.players[seat].colour,
            options=anywhere,
        )
        for seat in play.others(state.turn)
        if state.ships[seat].space != play.kit.track.command.id
    )
    return [own, *rivals]


def why_not(play: TriviaPlay, move: Move, space: str) -> str:
    track, state = play.kit.track, play.state
    if space not in track:
        return "That is not a space on this board."
    if space == track.command.id:
        return f"Star Fleet Command is reached only through a wormhole, with {play.kit.goal} insignia."
    for seat, ship in enumerate(state.ships):
        if ship.space == space and state.players[seat].colour != move.pawn:
            return f"{play.name(seat)}'s ship is there, and ships never share a space."
    match state.step:
        case Moving(count):
            return with_full_stop(f"You rolled {count}, which takes you clockwise to {move.options[0].label}")
        case AtWormhole() | LeavingCommand():
            return "That is not a wormhole."
        case Engaging(colour):
            return f"This Engage! space leads only to {colour} spaces."
        case EnteringCommand():
            return "The wormhole takes you to Star Fleet Command."
        case SentToBorg():
            return "Q sends you to the next free Borg space clockwise."
    return "That ship is there already."
