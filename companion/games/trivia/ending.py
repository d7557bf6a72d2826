"""What this game adds to its recap."""

from companion.engine.awards import Award
from companion.engine.events import Event
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules.dealing import id_of, question_of

AWARDS = (
    Award(
        "Resistance Fighter", "borg.repelled", "Fought off the Borg.", "Fought off the Borg {count} times."
    ),
    Award(
        "Sharpshooter",
        "insignia.captured",
        "Won a phaser duel.",
        "Won {count} phaser duels.",
        to="attacker",
    ),
    Award("Q's Favourite", "q.pleased", "Won a favour from Q.", "Won {count} favours from Q."),
    Award(
        "Wormhole Pilot", "wormhole.crossed", "Flew through a wormhole.", "Flew through {count} wormholes."
    ),
    Award("Borg Magnet", "borg.attacked", "Drew a Borg attack.", "Drew {count} Borg attacks."),
)


def verdicts_between(earlier: TriviaPlay, later: TriviaPlay) -> list[Event]:
    """The first release logged only sentences, but its states hold the last verdict."""
    verdict, was, now = later.state.last, earlier.state.appeal, later.state.appeal
    if verdict is None:
        return []
    if was and now and was.ships == now.ships and was.verdict.right != now.verdict.right:
        kind = "answer.overruled"
    elif _answers(later) > _answers(earlier):
        kind = "answer.judged"
    else:
        return []
    question = question_of(later, verdict.asked)
    facts = {
        "seat": verdict.seat,
        "question": id_of(later, verdict.asked),
        "right": verdict.right,
        "given": verdict.given,
        "answer": question.answers[0] if question else "",
        "by": None,
    }
    return [Event(seat=verdict.seat, kind=kind, facts=facts)]


def _answers(play: TriviaPlay) -> int:
    return sum(ship.right + ship.wrong for ship in play.state.ships)
