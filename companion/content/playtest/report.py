"""The playtest report: many games' summaries, added up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, sqrt
from typing import TypeVar

from msgspec import Struct

from companion.content.playtest.spread import Spread, spread_of
from companion.content.playtest.summary import CardLabel, GameSummary
from companion.engine.board import Board
from companion.engine.messages import counted, joined

T = TypeVar("T")

MAX_STARS = 5
BUSIEST_NAMED = 5
# With fewer wins than this for each seat, the margin of luck is too rough to judge by.
MIN_WINS_TO_JUDGE = 5


class Wins(Struct, frozen=True):
    """Of the finished games that had one number of players."""

    players: int
    games: int
    by_seat: list[int]
    by_order: list[int]
    """The first is whoever went first."""
    margin: float
    """Luck alone would keep a share of the wins this near to a fair one, 19 times in 20."""


class SpaceUse(Struct, frozen=True):
    id: str
    label: str
    landings: int
    left: int
    """How many people stopped playing while their pawn was here."""


class CardUse(Struct, frozen=True):
    id: str
    deck: str
    text: str
    tries: int
    misses: int


class Review(Struct, frozen=True):
    """One player's rating of one game."""

    game: int
    seat: int
    started: float
    name: str
    """Empty if the host has removed it."""
    stars: int
    comment: str
    won: bool


class Report(Struct, kw_only=True):
    game: str
    title: str
    bots: bool
    games: int
    finished: int
    won_by_bots: int
    """Of the games that people played in."""
    wins: list[Wins]
    """The commonest number of players first."""
    game_turns: Spread | None
    game_minutes: Spread | None
    turn_actions: Spread | None
    turn_seconds: Spread | None
    people: int
    left: int
    left_by_round: Spread | None
    spaces: list[SpaceUse]
    """The busiest first."""
    cards: list[CardUse]
    """The most often missed first."""
    looping: list[str]
    """The spaces on which a turn was cut short for having too many effects."""
    stars: list[int]
    """How many gave one star, how many two, and so on."""
    reviews: list[Review]
    sentences: list[str] = []
    """The main findings, in plain words."""


def build_report(
    game: str,
    title: str,
    summaries: Sequence[GameSummary],
    board: Board | None,
    reviews: Sequence[Review] = (),
    *,
    bots: bool = False,
) -> Report:
    finished = [summary for summary in summaries if summary.winner is not None]
    departures = [departure for summary in summaries for departure in summary.departures]
    labels = {space.id: space.label for space in board.spaces} if board else {}
    landings = _total(summary.landings for summary in summaries)
    left = Counter(departure.space for departure in departures if departure.space)
    visited = sorted({**landings, **left}, key=lambda space: -landings[space])
    report = Report(
        game=game,
        title=title,
        bots=bots,
        games=len(summaries),
        finished=len(finished),
        won_by_bots=sum(summary.bot_won for summary in finished),
        wins=[_wins(finished, players) for players, _ in Counter(s.players for s in finished).most_common()],
        game_turns=spread_of(Counter(summary.turns for summary in finished)),
        game_minutes=spread_of(Counter(ceil(s.seconds / 60) for s in finished if s.seconds is not None)),
        turn_actions=spread_of(_total(summary.turn_actions for summary in summaries)),
        turn_seconds=spread_of(_total(summary.turn_seconds for summary in summaries)),
        people=sum(summary.people for summary in summaries),
        left=len(departures),
        left_by_round=spread_of(Counter(departure.round for departure in departures)),
        spaces=[SpaceUse(space, labels.get(space, space), landings[space], left[space]) for space in visited],
        cards=_cards(summaries),
        looping=sorted({space for summary in summaries for space in summary.looping}),
        stars=[sum(review.stars == stars for review in reviews) for stars in range(1, MAX_STARS + 1)],
        reviews=list(reviews),
    )
    report.sentences = list(_sentences(report, labels))
    return report


def _total(counts: Iterable[Mapping[T, int]]) -> Counter[T]:
    total = Counter[T]()
    for each in counts:
        total.update(each)
    return total


def _wins(finished: Sequence[GameSummary], players: int) -> Wins:
    games = [summary for summary in finished if summary.players == players]
    by_seat, by_order = Counter(game.winner for game in games), Counter(game.winner_order for game in games)
    fair, seats = 1 / players, range(players)
    margin = round(1.96 * sqrt(fair * (1 - fair) / len(games)), 3)
    return Wins(players, len(games), [by_seat[n] for n in seats], [by_order[n] for n in seats], margin)


def _cards(summaries: Sequence[GameSummary]) -> list[CardUse]:
    tries, misses = _total(s.tries for s in summaries), _total(s.misses for s in summaries)
    labels = {card: label for summary in summaries for card, label in summary.labels.items()}
    cards = []
    for card, times in tries.items():
        label = labels.get(card, CardLabel("", card))
        cards.append(CardUse(card, label.deck, label.text, times, misses[card]))
    # The added hit and miss put 9 misses in 10 ahead of 1 in 1, which says far less.
    return sorted(cards, key=lambda card: (-(card.misses + 1) / (card.tries + 2), card.id))


def _sentences(report: Report, labels: Mapping[str, str]) -> Iterator[str]:
    if not report.games:
        return
    yield _length(report)
    if report.wins and report.wins[0].players > 1:
        yield _fairness(report.wins[0], say_players=len(report.wins) > 1)
    if report.won_by_bots:
        yield f"Bots won {report.won_by_bots} of {counted(report.finished, 'finished game')}."
    if busiest := [space.label for space in report.spaces[:BUSIEST_NAMED] if space.landings]:
        yield f"Pawns landed most often on {joined(dict.fromkeys(busiest))}."
    if report.left_by_round:
        yield (
            f"{report.left} of {counted(report.people, 'player')} left before the end, "
            f"typically in round {int(report.left_by_round.median)}."
        )
    if report.reviews:
        mean = sum(review.stars for review in report.reviews) / len(report.reviews)
        ratings = counted(len(report.reviews), "rating")
        yield f"Players gave it {mean:.1f} stars out of {MAX_STARS}, in {ratings}."
    if looping := [labels.get(space, space) for space in report.looping[:BUSIEST_NAMED]]:
        yield f"Turns went on without end at {joined(looping)}."


def _length(report: Report) -> str:
    who = counted(report.wins[0].players, "bot") if report.bots else "People"
    text = f"{who} played {counted(report.games, 'game')}"
    text += "." if report.finished == report.games else f", and finished {report.finished}."
    if turns := report.game_turns:
        low, high = turns.usual
        text += f" A game took {turns.mean} turns on average, and most took from {low} to {high}."
    return text


def _fairness(wins: Wins, *, say_players: bool) -> str:
    share, fair = wins.by_order[0] / wins.games, 1 / wins.players
    if wins.games < MIN_WINS_TO_JUDGE * wins.players:
        verdict = "There are too few games to tell that from luck."
    elif abs(share - fair) <= wins.margin:
        verdict = "That could be luck."
    else:
        verdict = f"Going first seems to be {'an edge' if share > fair else 'a handicap'}."
    who = f"With {wins.players} players, the first" if say_players else "The first player"
    return f"{who} won {share:.1%}, and a fair share is {fair:.1%}. {verdict}"
