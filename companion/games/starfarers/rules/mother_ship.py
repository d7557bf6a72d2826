"""The mother ship: a die of coloured balls, and the measure of speed and strength."""

from companion.engine.prompts import Face, Prompt, Roll
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.rules.turns import end_turn
from companion.games.starfarers.state import Fleet, Flight, StarfarersPlay, favours
from companion.games.starfarers.steps import Evading, Flying, Shaking

BASE_AFTER_ENCOUNTER = 3


def thrust(kit: Kit, fleet: Fleet) -> int:
    boosters, cards = fleet.parts["booster"], favours(kit, fleet, "science")
    return boosters + sum([card.speed for card in cards]) if cards else boosters


def firepower(kit: Kit, fleet: Fleet) -> int:
    return fleet.parts["cannon"] + sum([card.combat for card in favours(kit, fleet, "science")])


def speed(play: StarfarersPlay) -> int:
    return play.state.underway.base + thrust(play.kit, play.state.mover)


def shown(play: StarfarersPlay, balls: list[Face]) -> int:
    """Notes the balls for the screens, and returns their sum."""
    play.state.balls = balls
    return sum([play.kit.ball_values[ball] for ball in balls])


def flight_roll(play: StarfarersPlay, text: str, doing: str) -> Prompt:
    return Roll(
        key="shake",
        seat=play.state.turn,
        text=text,
        why="The two balls and your boosters are your speed. Black means an encounter.",
        doing=doing,
        lesson="mother-ship",
        dice=play.kit.balls,
        bag=True,
    )


def take_off(play: StarfarersPlay, balls: list[Face]) -> None:
    state, seat = play.state, play.state.turn
    first = state.mover.ships[0]
    state.offers = []
    total = shown(play, balls)
    state.flight = Flight(first.number, total)
    state.finish(Flying())
    if play.kit.encounter_balls.isdisjoint(balls):
        play.emit(
            "dice.rolled",
            seat,
            cue="roll",
            purpose="speed",
            faces=list(balls),
            total=total,
            speed=speed(play),
        )
    else:
        state.flight.base = BASE_AFTER_ENCOUNTER
        play.emit(
            "dice.rolled",
            seat,
            cue="danger",
            spaces=(first.space,),
            lesson="encounter",
            purpose="speed",
            faces=list(balls),
            total=total,
            speed=None,
        )
        play.emit("encounter.started", seat, ship=first.number, space=first.space)
        state.next(Evading())


def _no_ship_no_roll(play: StarfarersPlay, step: Shaking) -> bool:
    if grounded := not play.state.mover.ships:
        end_turn(play)
    return grounded


RULES: Rules = {
    Shaking: Rule(
        lambda play, step: [flight_roll(play, "Roll the mother ship to fly.", "is rolling the mother ship")],
        lambda play, step, prompt, balls: take_off(play, balls),
        _no_ship_no_roll,
    )
}
