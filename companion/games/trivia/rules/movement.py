"""Rolling, moving and landing, with the short cuts: wormholes, Engage! and Q."""

from companion.engine.events import Facts
from companion.engine.messages import joined
from companion.engine.prompts import D6, Move, Roll
from companion.games.trivia.board import Stop
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules.dealing import ask
from companion.games.trivia.rules.destinations import free_in_colour, free_wormholes, route_to_borg
from companion.games.trivia.rules.insignia import land_in_borg_space, land_on_phasers
from companion.games.trivia.rules.turns import has_had_enough, is_qualified, roll_again, ship_on_move
from companion.games.trivia.steps import (
    AtWormhole,
    Engaging,
    EnteringCommand,
    LeavingCommand,
    Moving,
    MovingAnyShip,
    OnTrack,
    PickingColour,
    QContinuum,
    SentToBorg,
)


def roll_prompt(play: TriviaPlay) -> Roll:
    ship = ship_on_move(play)
    if is_qualified(play, ship):
        why, lesson = "Reach or pass any wormhole to get to the final question.", "command"
    else:
        lacking = joined(colour for colour in play.kit.titles if colour not in ship.insignia)
        needed = play.kit.goal - len(ship.insignia)
        why, lesson = f"Win insignia on double-ringed spaces. You need {needed} more, from {lacking}.", ""
    text = "Roll again." if play.state.run else "Roll the die."
    return Roll(
        key="roll", seat=play.state.turn, text=text, why=why, doing="is rolling", lesson=lesson, dice=(D6,)
    )


def roll(play: TriviaPlay, face: int) -> None:
    play.emit("dice.rolled", play.state.turn, cue="roll", purpose="move", faces=[face], total=face)
    play.state.step = Moving(face)


def move(play: TriviaPlay, prompt: Move, space: str) -> None:
    state, ship, stop = play.state, ship_on_move(play), play.kit.track[space]
    step = state.step
    seat = [player.colour for player in state.players].index(prompt.pawn)
    route = next(option.route for option in prompt.options if option.id == space)
    origin, state.ships[seat].space = state.ships[seat].space, space
    facts: Facts = {"pawn": prompt.pawn, "owner": seat, "origin": origin, "space": space}
    if seat != state.turn:
        play.emit("pawn.moved", state.turn, cue="warp", spaces=(origin, space), how="send", **facts)
        roll_again(play)
        return
    if route:
        play.emit("pawn.moved", seat, cue="path", spaces=route, how="steps", count=len(route), **facts)
    elif origin != space:
        play.emit("pawn.moved", seat, cue="warp", spaces=(origin, space), how="jump", **facts)
    else:
        play.emit("pawn.stayed", seat, pawn=prompt.pawn, space=space)
    if origin != space and (isinstance(step, AtWormhole | LeavingCommand) or stop.kind == "command"):
        play.emit("wormhole.crossed", seat, origin=origin, space=space)
    match step:
        case SentToBorg():
            land_in_borg_space(play, sent_by_q=True)
        case AtWormhole() | LeavingCommand():
            roll_again(play)
        case Engaging() | MovingAnyShip() if origin == space:
            roll_again(play)
        case MovingAnyShip() | Engaging(sent_by_q=True) if stop.category == "q":
            play.emit("q.refused", seat, space=space)
            roll_again(play)
        case MovingAnyShip() if stop.kind == "wormhole" and is_qualified(play, ship):
            state.step = EnteringCommand()
        case _:
            land(play, stop, sent_by_q=isinstance(step, MovingAnyShip))


def land(play: TriviaPlay, stop: Stop, sent_by_q: bool) -> None:
    state = play.state
    if has_had_enough(play):
        roll_again(play)
        return
    match stop.kind:
        case "question":
            earns = stop.earns_insignia and stop.colour not in ship_on_move(play).insignia
            ask(
                play,
                QContinuum(earns) if stop.category == "q" else OnTrack(earns),
                stop.colour,
                stop.category,
            )
        case "wormhole" if free_wormholes(play):
            state.step = AtWormhole()
        case "engage" if free_in_colour(play, stop.colour):
            state.step = Engaging(stop.colour, sent_by_q)
        case "phasers":
            land_on_phasers(play)
        case "borg":
            land_in_borg_space(play, sent_by_q=False)
        case "command":
            state.step = PickingColour()
        case _:
            play.emit("jump.blocked", state.turn, space=stop.id)
            roll_again(play)


def send_to_borg(play: TriviaPlay) -> None:
    play.emit("q.punished", play.state.turn, lesson="q", space=ship_on_move(play).space)
    if route_to_borg(play):
        play.state.step = SentToBorg()
    else:
        land_in_borg_space(play, sent_by_q=True)
