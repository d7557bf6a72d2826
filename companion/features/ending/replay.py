"""A whole game as a ten-second light show: each player's journey in their colour, and then the winner."""

from itertools import groupby

from companion.engine.colours import COLOURS
from companion.table import GameHistory, LightShow, Wave

SECONDS = 10.0
JOURNEY_SECONDS = 8.0
# The show goes to every screen, so its size must not grow with the game.
MAX_LEGS = 12
MAX_STOPS_IN_A_LEG = 6


def replay_of(history: GameHistory) -> LightShow:
    state = history.play.state
    colours = [COLOURS.get(player.colour, COLOURS["white"]) for player in state.players]
    legs = min(MAX_LEGS, len(history.moments))
    seconds, waves = round(JOURNEY_SECONDS / legs, 2), []
    for seat, colour in enumerate(colours):
        for leg, stops in enumerate(_legs(history, seat, legs)):
            if stops:
                at, travel = round(leg * seconds, 2), round(seconds * (1 - 1 / len(stops)), 2)
                waves.append(Wave("comet", colour, stops, at, travel, hold=round(seconds - travel, 2)))
    home = tuple(filter(None, history.moments[-1].spaces[state.winner]))[:1]
    waves.append(Wave("ripple", colours[state.winner], home, JOURNEY_SECONDS, travel=1.0, hold=1.0))
    return LightShow(SECONDS, tuple(waves))


def _legs(history: GameHistory, seat: int, count: int) -> list[tuple[str, ...]]:
    """For each equal part of the game, where the seat's pawns went, or else where one of them stood."""
    moments, legs = history.moments, []
    for leg in range(count):
        part = range(len(moments) * leg // count, len(moments) * (leg + 1) // count)
        reached = [
            space
            for n in part
            for space in moments[n].spaces[seat]
            if space and (n == 0 or space not in moments[n - 1].spaces[seat])
        ]
        stops = [space for space, _ in groupby(reached)] or [*filter(None, moments[part[-1]].spaces[seat])][
            :1
        ]
        every = -(-len(stops) // MAX_STOPS_IN_A_LEG) or 1
        legs.append(tuple(stops[::-every][::-1]))
    return legs
