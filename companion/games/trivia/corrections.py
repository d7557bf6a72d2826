"""What the host may overrule: the last verdict, and where a ship stands."""

from companion.engine.prompts import Move, Option, Prompt
from companion.engine.roll_off import RollOff
from companion.games.trivia.kit import Trivia
from companion.games.trivia.routes import free_stops
from companion.games.trivia.state import BreakingTie
from companion.games.trivia.turns import is_qualified, take_the_helm
from companion.games.trivia.verdicts import overrule_prompt

OVERRULE = "host-overrule"
PLACE = "host-place-"


def corrections(play: Trivia) -> list[Prompt]:
    state = play.state
    prompts: list[Prompt] = []
    if state.appeal:
        prompts.append(overrule_prompt(play, state.appeal, state.appeal.verdict.seat, OVERRULE))
    if state.winner is None:
        prompts += [_placing(play, seat) for seat, ship in enumerate(state.ships) if not ship.finished]
    return prompts


def _placing(play: Trivia, seat: int) -> Move:
    ship, centre, pawn = play.state.ships[seat], play.kit.track.command, play.state.players[seat].colour
    stops = free_stops(play)
    if is_qualified(play, ship) and ship.space != centre.id:
        stops.append(centre)
    return Move(
        key=PLACE + pawn,
        seat=seat,
        text=f"Put {play.name(seat)}'s ship on another space.",
        why="The new space has no effect, and an open question stays open.",
        required=False,
        pawn=pawn,
        options=tuple(Option(stop.id, stop.label) for stop in stops),
    )


def place_ship(play: Trivia, seat: int, space: str) -> None:
    state = play.state
    origin, state.ships[seat].space = state.ships[seat].space, space
    play.emit(
        "pawn.placed", seat, cue="warp", spaces=(origin, space), pawn=state.players[seat].colour, space=space
    )
    crossed = play.kit.track.command.id in (origin, space)
    if crossed and seat == state.turn and not isinstance(state.step, RollOff | BreakingTie):
        take_the_helm(play)
