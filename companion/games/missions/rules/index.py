"""The rule for each step of a turn: what it asks, and what the answer does."""

from typing import Any

from companion.engine.prompts import Move, Prompt, Roll
from companion.engine.roll_off import RollOff
from companion.engine.steps import Rule, Rules
from companion.games.missions.box import DEAL
from companion.games.missions.rules import landing, missions, movement, prompts, turns
from companion.games.missions.state import MissionsPlay
from companion.games.missions.steps import (
    Arriving,
    AtHelm,
    Briefing,
    Claiming,
    DrawingStarCard,
    Sending,
    Teleporting,
    Warping,
)


def _deal_missions(play: MissionsPlay, seat: int) -> None:
    play.emit("missions.dealt", seat, reveals=True)
    turns.deal_missions(play, seat)


def _brief(play: MissionsPlay, step: Briefing, prompt: Prompt, card: str) -> None:
    if prompt.key == "mission":
        missions.scan_mission(play, prompt.seat, card)
    else:
        _deal_missions(play, prompt.seat)
        turns.finish_briefing(play)


def _declare(play: MissionsPlay, step: object, prompt: Prompt, choice: str) -> None:
    if choice == DEAL:
        _deal_missions(play, prompt.seat)
        missions.review_missions(play, prompt.seat)
    else:
        missions.declare(play, prompt.seat)


def _set_off(play: MissionsPlay, step: AtHelm | Warping, prompt: Prompt, answer: Any) -> None:
    if isinstance(prompt, Roll):
        movement.throw(play, *answer)
    elif isinstance(prompt, Move):
        movement.fly(play, movement.ship_of(play, prompt), answer)
    else:
        play.emit("teleport.readied", prompt.seat)
        play.state.step = Teleporting()


def _teleport(play: MissionsPlay, step: Teleporting, prompt: Prompt, space: str) -> None:
    if isinstance(prompt, Move):
        movement.teleport(play, space)
    else:
        play.emit("teleport.kept", prompt.seat)
        play.state.step = AtHelm()


def _pick_starpath(play: MissionsPlay, step: Arriving, prompt: Prompt, starpath: str) -> None:
    play.emit("starpath.picked", prompt.seat, starpath=starpath)
    movement.arrive(play, step.ship, starpath)


RULES: Rules = {
    Briefing: Rule(ask=lambda play, step: prompts.briefing(play), answer=_brief),
    RollOff: Rule(
        ask=lambda play, step: [step.prompt(prompts.DICE)],
        answer=lambda play, step, prompt, faces: turns.roll_for_first(play, step, faces),
    ),
    AtHelm: Rule(ask=lambda play, step: prompts.at_helm(play), answer=_set_off),
    Warping: Rule(ask=lambda play, step: prompts.warping(play, step.dice), answer=_set_off),
    Teleporting: Rule(ask=lambda play, step: prompts.teleporting(play), answer=_teleport),
    Arriving: Rule(ask=lambda play, step: [prompts.arriving(play, step.ship)], answer=_pick_starpath),
    Sending: Rule(
        ask=lambda play, step: [prompts.sending(play, step.rivals[0])],
        answer=lambda play, step, prompt, space: movement.send(play, step.rivals, space),
    ),
    DrawingStarCard: Rule(
        ask=lambda play, step: prompts.drawing(play),
        answer=lambda play, step, prompt, card: landing.draw(play, card),
    ),
    Claiming: Rule(
        ask=lambda play, step: [prompts.claiming(play)],
        answer=lambda play, step, prompt, star: landing.claim(play, star),
    ),
}

SIDE_RULES: dict[str, Rule[Any]] = {
    "declare": Rule(ask=lambda play, step: prompts.declarations(play), answer=_declare),
}
