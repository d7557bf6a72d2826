"""The score over time, and the few moments that most changed it."""

from collections.abc import Iterator
from math import ceil

from companion.engine.events import NOTE, Event
from companion.features.ending.views import ScorePoint, TurningPoint
from companion.table import GameHistory, Moment

MAX_SCORE_POINTS = 80
MAX_TURNING_POINTS = 5
# These come with nearly every action, so another event of the same moment says more.
ROUTINE = ("dice.rolled", "answer.judged", "pawn.moved")

Points = tuple[int, ...]


def scores_by_turn(history: GameHistory) -> list[Points]:
    return [moments[-1].points for moments in history.by_turn]


def score_points(history: GameHistory, keep: set[int]) -> list[ScorePoint]:
    """A long game is thinned out, but never of its last turn or of the turns in `keep`."""
    scores = scores_by_turn(history)
    every = ceil(len(scores) / MAX_SCORE_POINTS)
    return [
        ScorePoint(turn, points)
        for turn, points in enumerate(scores)
        if turn % every == 0 or turn in keep or turn == len(scores) - 1
    ]


def turning_points(history: GameHistory) -> list[TurningPoint]:
    """In the order of play. The last is the win."""
    winner, turns = history.play.state.winner, history.by_turn
    weightiest = sorted(_swings(history, turns), key=lambda weighed: -weighed[0])[: MAX_TURNING_POINTS - 1]
    title = f"{history.play.name(winner)} wins"
    win = TurningPoint(len(turns) - 1, history.round_of(len(turns) - 1), winner, title, headline(history))
    return [*sorted((point for _, point in weightiest), key=lambda point: point.turn), win]


def headline(history: GameHistory) -> str:
    won = [history.sentence(event) for event in history.events("game.won")]
    return won[-1] if won and won[-1] else f"{history.play.name(history.play.state.winner)} wins!"


def leader(points: Points) -> int | None:
    return points.index(max(points)) if points.count(max(points)) == 1 else None


def _swings(history: GameHistory, turns: list[list[Moment]]) -> Iterator[tuple[float, TurningPoint]]:
    """One for each turn that changed a score, with its weight. The last turn is told as the win."""
    scores = [moments[-1].points for moments in turns]
    span = max(map(max, scores)) - min(map(min, scores)) or 1
    last_leader = leader(scores[0])
    for turn in range(1, len(turns) - 1):
        before, after = scores[turn - 1 : turn + 1]
        gains = [now - was for was, now in zip(before, after, strict=True)]
        if not any(gains):
            continue
        seat = max(range(len(gains)), key=lambda each: (abs(gains[each]), gains[each]))
        title, drama = _title(before, after, seat, last_leader)
        last_leader = last_leader if leader(after) is None else leader(after)
        # Late swings matter more than early ones, and the winner's more than another's.
        weight = (drama + 3 * abs(gains[seat]) / span) * (0.4 + turn / len(turns))
        weight *= 1.2 if seat == history.play.state.winner else 1
        moment = _biggest_change(turns[turn], before[seat], seat, gains[seat])
        title, text = title.format(name=history.play.name(seat)), _told(history, moment, seat)
        yield weight, TurningPoint(turn, history.round_of(turn), seat, title, text)


def _title(before: Points, after: Points, seat: int, last_leader: int | None) -> tuple[str, float]:
    if after[seat] < before[seat]:
        lost_the_lead = leader(before) == seat != leader(after)
        return ("{name} loses the lead", 1.0) if lost_the_lead else ("A setback for {name}", 0.4)
    if leader(after) == seat:
        if last_leader is None:
            return "{name} strikes first", 0.6
        if leader(before) == seat:
            return "{name} pulls away", 0.1
        return ("{name} is ahead again", 0.5) if last_leader == seat else ("{name} takes the lead", 1.0)
    if after[seat] == max(after) and before[seat] < max(before):
        return "{name} draws level", 0.5
    return "{name} gains ground", 0.0


def _biggest_change(moments: list[Moment], start: int, seat: int, gain: int) -> Moment:
    points = [start, *(moment.points[seat] for moment in moments)]
    return moments[max(range(len(moments)), key=lambda n: ((points[n + 1] - points[n]) * gain, n))]


def _told(history: GameHistory, moment: Moment, seat: int) -> str:
    """The sentence of the event that best explains the change."""

    def merit(event: Event) -> tuple[bool, int, bool]:
        # Of notes, nothing is known but that what came of an action is told after the action.
        order = moment.events.index(event) if event.kind == NOTE else 0
        routine = len(ROUTINE) - ROUTINE.index(event.kind) if event.kind in ROUTINE else 0
        return event.seat == seat, order - routine * 100, event.kind != NOTE

    told = [event for event in moment.events if history.sentence(event)]
    return history.sentence(max(told, key=merit)) if told else ""
