"""What the host may overrule: the last verdict, and where a ship stands."""

from companion.engine.corrections import PREFIX, Corrections
from companion.engine.prompts import Move, Option, Prompt
from companion.engine.roll_off import RollOff
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules.destinations import free_stops
from companion.games.trivia.rules.turns import is_qualified, set_first_step
from companion.games.trivia.rules.verdicts import overrule, overrule_prompt
from companion.games.trivia.steps import BreakingTie


def _offer(play: TriviaPlay) -> list[Prompt]:
    state = play.state
    prompts: list[Prompt] = []
    if state.appeal:
        prompts.append(overrule_prompt(play, state.appeal, state.appeal.verdict.seat, f"{PREFIX}overrule"))
    if state.winner is None:
        prompts += [_placing(play, seat) for seat, ship in enumerate(state.ships) if not ship.finished]
    return prompts


def _placing(play: TriviaPlay, seat: int) -> Move:
    ship, centre, pawn = play.state.ships[seat], play.kit.track.command, play.state.players[seat].colour
    stops = free_stops(play)
    if is_qualified(play, ship) and ship.space != centre.id:
        stops.append(centre)
    return Move(
        key=f"{PREFIX}place-{pawn}",
        seat=seat,
        text=f"Put {play.name(seat)}'s ship on another space.",
        why="The new space has no effect, and an open question stays open.",
        required=False,
        pawn=pawn,
        options=tuple(Option(stop.id, stop.label) for stop in stops),
    )


def _place_ship(play: TriviaPlay, prompt: Prompt, space: str) -> None:
    state, seat = play.state, prompt.seat
    origin, state.ships[seat].space = state.ships[seat].space, space
    play.emit(
        "pawn.placed", seat, cue="warp", spaces=(origin, space), pawn=state.players[seat].colour, space=space
    )
    crossed = play.kit.track.command.id in (origin, space)
    if crossed and seat == state.turn and not isinstance(state.step, RollOff | BreakingTie):
        set_first_step(play)


def _overrule(play: TriviaPlay, prompt: Prompt, answer: str) -> None:
    overrule(play, None)


CORRECTIONS = Corrections(_offer, {"overrule": _overrule, "place": _place_ship})
