"""A won game's recap, made from its history."""

from collections.abc import Mapping

from companion.engine.messages import with_subject
from companion.features.ending.awards import give_awards
from companion.features.ending.turning_points import (
    headline,
    score_points,
    turning_points,
)
from companion.features.ending.views import MissedQuestion, Ranked, Recap
from companion.table import GameHistory

MAX_MISSED = 40


def recap_of(history: GameHistory, guesses: Mapping[int, tuple[int, int]]) -> Recap:
    points = turning_points(history)
    scores = score_points(history, {point.turn for point in points})
    return Recap(
        id=history.number,
        game=history.game.id,
        title=history.game.title,
        started=history.setup.started,
        winner=history.play.state.winner,
        headline=headline(history),
        turns=scores[-1].turn,
        rounds=history.round_of(scores[-1].turn),
        ranking=_ranking(history, guesses),
        scores=scores,
        turning_points=points,
    )


def _ranking(history: GameHistory, guesses: Mapping[int, tuple[int, int]]) -> list[Ranked]:
    game, play = history.game, history.play
    marks = [
        (seat == play.state.winner, game.standing(play, seat)) for seat in range(len(play.state.players))
    ]
    scores, awards, ranking = game.scores(play), give_awards(history, guesses), []
    for seat, player in enumerate(play.state.players):
        answers = [event.facts for event in history.events("answer.judged") if event.seat == seat]
        wrong = [facts for facts in answers if not facts.get("right")]
        ranking.append(
            Ranked(
                seat=seat,
                name=player.name,
                points=scores[seat].points,
                place=1 + sum(other > marks[seat] for other in marks),
                score=scores[seat].text,
                colour=player.colour,
                bot=player.bot,
                award=awards[seat],
                asked=len(answers),
                right=len(answers) - len(wrong),
                missed=list(filter(None, (_missed(history, facts) for facts in wrong[-MAX_MISSED:]))),
            )
        )
    return sorted(ranking, key=lambda ranked: ranked.place)


def _missed(history: GameHistory, facts: Mapping[str, str]) -> MissedQuestion | None:
    """None for a card from the real box, whose words the table never had."""
    card = history.game.question_facts(history.play, facts["question"]) if facts.get("question") else None
    if card is None:
        return None
    text = with_subject(card.subject, card.text)
    return MissedQuestion(text, facts.get("given", ""), facts.get("answer") or card.answer)
