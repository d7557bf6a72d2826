"""An award for each player, for something that they really did."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from statistics import fmean

from msgspec import Struct

from companion.engine.messages import counted
from companion.features.ending.turning_points import leader, scores_by_turn
from companion.features.ending.views import AwardView
from companion.table import GameHistory

MIN_ROLLS = 4


class Contest(Struct, frozen=True):
    """One award, and each seat's claim to it."""

    title: str
    values: Sequence[float]
    text: Callable[[int], str]
    """What a seat did. It claims no more than that, since the best at it may get another award."""
    least: float = 1
    best_only: bool = False
    """Its title would be untrue of anyone but the best."""


def give_awards(history: GameHistory, guesses: Mapping[int, tuple[int, int]]) -> list[AwardView]:
    """By seat, with no contest won twice. `guesses` holds how many each got right, and of how many."""
    seats = range(len(history.play.state.players))
    contests = [*_questions(history, guesses), *_games_own(history), *_scores(history), *_travels(history)]
    claims = []
    for order, contest in enumerate(contests):
        best = max(contest.values)
        for seat, value in enumerate(contest.values):
            if value >= contest.least and (value == best or not contest.best_only):
                alone = value == best and contest.values.count(best) == 1
                claims.append(((not alone, -value / best, order), seat, contest))
    given: dict[int, AwardView] = {}
    for _, seat, contest in sorted(claims, key=lambda claim: claim[:2]):
        if seat not in given and all(award.title != contest.title for award in given.values()):
            given[seat] = AwardView(contest.title, contest.text(seat))
    return [given.get(seat) or _for_taking_part(history, seat) for seat in seats]


def _for_taking_part(history: GameHistory, seat: int) -> AwardView:
    turns = sum(moments[0].turn == seat for moments in history.by_turn[1:])
    if not turns:
        return AwardView("Patience of a Saint", "The game was over before their first turn.")
    return AwardView("Stayed the Course", f"Played {counted(turns, 'turn')}, right to the end.")


def _games_own(history: GameHistory) -> Iterator[Contest]:
    for award in history.game.awards:
        earned = Counter(map(award.earned_by, history.events(award.kind)))
        counts = [earned[seat] for seat in range(len(history.play.state.players))]
        yield Contest(award.title, counts, _counting(award.text, counts))


def _counting(text: Callable[[int], str], counts: Sequence[int]) -> Callable[[int], str]:
    return lambda seat: text(counts[seat])


def _questions(history: GameHistory, guesses: Mapping[int, tuple[int, int]]) -> Iterator[Contest]:
    seats = range(len(history.play.state.players))
    answers = [
        [bool(event.facts.get("right")) for event in history.events("answer.judged") if event.seat == seat]
        for seat in seats
    ]
    runs = [max((len(list(run)) for right, run in groupby(own) if right), default=0) for own in answers]
    yield Contest("On Fire", runs, lambda seat: f"Got {runs[seat]} answers right in a row.", least=4)
    right = [sum(own) for own in answers]
    yield Contest(
        "Quick Study", right, lambda seat: f"Got {right[seat]} of {len(answers[seat])} answers right.", 2
    )
    yield Contest(
        "Back-Seat Expert",
        [guesses.get(seat, (0, 0))[0] for seat in seats],
        lambda seat: "Guessed right at {} of {} questions for others.".format(*guesses[seat]),
        least=2,
    )


def _scores(history: GameHistory) -> Iterator[Contest]:
    scores = scores_by_turn(history)
    seats, last = range(len(scores[0])), scores[-1]
    made_up = [
        max(max(points) - points[seat] for points in scores) if last[seat] == max(last) else 0
        for seat in seats
    ]
    yield Contest("Comeback", made_up, lambda seat: f"Came back from {made_up[seat]} behind.", least=2)
    led = [sum(leader(points) == seat for points in scores[1:]) for seat in seats]
    yield Contest("Pacesetter", led, lambda seat: f"Led for {led[seat]} of {len(scores) - 1} turns.", least=3)
    leaps = [max((now[seat] - was[seat] for was, now in pairwise(scores)), default=0) for seat in seats]
    yield Contest("Giant Leap", leaps, lambda seat: f"Gained {leaps[seat]} in a single turn.", least=2)


def _travels(history: GameHistory) -> Iterator[Contest]:
    seats = range(len(history.play.state.players))
    visited = [
        len({space for moment in history.moments for space in moment.spaces[seat] if space}) for seat in seats
    ]
    yield Contest("Explorer", visited, lambda seat: f"Stopped on {visited[seat]} different spaces.", least=3)
    rolls: list[list[int]] = [[] for _ in seats]
    for event in history.events("dice.rolled"):
        # Rolls for other purposes may use other dice, or be no better for being high.
        if event.seat is not None and event.facts.get("purpose") == "move" and event.facts.get("total"):
            rolls[event.seat].append(event.facts["total"])
    if min(map(len, rolls)) >= MIN_ROLLS:
        means = [fmean(own) for own in rolls]
        yield Contest(
            "Hot Dice",
            means,
            lambda seat: f"Rolled highest: {means[seat]:.1f} on average.",
            0,
            best_only=True,
        )
        yield Contest(
            "Against the Odds",
            [1 / mean for mean in means],
            lambda seat: f"Had the lowest rolls, {means[seat]:.1f} on average, and played on.",
            least=0,
            best_only=True,
        )
