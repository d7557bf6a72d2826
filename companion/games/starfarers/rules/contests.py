"""Fights, races and escapes, in which another player rolls for the other side."""

from companion.engine.prompts import Face, Prompt, Roll
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.rules import mother_ship
from companion.games.starfarers.state import StarfarersPlay
from companion.games.starfarers.steps import Concluding, Contesting

PLACES = {"left": 0, "second left": 1, "right": -1, "second right": -2}


def rival(play: StarfarersPlay, place: str) -> int:
    return play.others(play.state.turn)[PLACES[place]]


def encounter_space(play: StarfarersPlay) -> str:
    """Where the first ship is, which meets the encounters."""
    return next(ship.space for ship in play.state.mover.ships if ship.number == play.state.underway.first)


def has_more_boosters(play: StarfarersPlay, other: int) -> bool:
    seat = play.state.turn
    own, theirs = (play.state.fleets[each].parts["booster"] for each in (seat, other))
    play.emit("boosters.compared", seat, boosters=own, rival=other, rival_boosters=theirs)
    return own > theirs


def begin(play: StarfarersPlay, step: Contesting) -> None:
    play.emit(
        "contest.started",
        step.rival,
        lesson="contest",
        contest=step.contest,
        player=play.state.turn,
        space=encounter_space(play),
    )
    play.state.next(step)


def _bonus(play: StarfarersPlay, step: Contesting) -> int:
    """Of whoever rolls next. The Scientists help only the player on move."""
    fighting = step.contest == "fight"
    if step.total is None:
        return (mother_ship.firepower if fighting else mother_ship.thrust)(play.kit, play.state.mover)
    return play.state.fleets[step.rival].parts["cannon" if fighting else "booster"]


def _ask_roll(play: StarfarersPlay, step: Contesting) -> list[Prompt]:
    if step.total is None:
        seat, text = play.state.turn, f"Roll the mother ship for the {step.contest}."
    else:
        seat, text = step.rival, f"Roll your mother ship against {play.name(play.state.turn)}'s {step.total}."
    return [
        Roll(
            key=step.contest,
            seat=seat,
            text=f"{text} You add {_bonus(play, step)}.",
            why="Black counts 0. A tie is lost. Whoever rolls for the other side wins and loses nothing.",
            doing=f"is rolling for the {step.contest}",
            lesson="contest",
            dice=play.kit.balls,
            bag=True,
        )
    ]


def _roll(play: StarfarersPlay, step: Contesting, prompt: Prompt, balls: list[Face]) -> None:
    state, rolled, bonus = play.state, mother_ship.shown(play, balls), _bonus(play, step)
    play.emit(
        "dice.rolled",
        prompt.seat,
        cue="roll",
        purpose=step.contest,
        faces=list(balls),
        total=rolled,
        bonus=bonus,
        strength=rolled + bonus,
    )
    if step.total is None:
        step.total = rolled + bonus
        return
    won = step.total > rolled + bonus
    play.emit(
        "contest.ended",
        state.turn,
        cue="right" if won else "wrong",
        contest=step.contest,
        won=won,
        strength=step.total,
        rival=step.rival,
        rival_strength=rolled + bonus,
        space=encounter_space(play),
    )
    state.finish()
    if step.contest == "escape" and not won:
        state.next(Contesting(step.card, "fight", step.rival))
    elif step.card:
        state.next(Concluding(step.card, "avoid" if step.contest == "escape" else "win" if won else "lose"))


RULES: Rules = {Contesting: Rule(_ask_roll, _roll)}
