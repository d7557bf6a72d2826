"""Bots' turns, at a pace that people can follow."""

import logging
from random import Random

from companion.engine.answers import any_answer
from companion.engine.selfplay import next_decision
from companion.engine.views import Decision
from companion.table.session import Session

# In units of the pace.
TIME_TO_READ_A_QUESTION = 4.0
TIME_TO_READ_A_VERDICT = 2.0


def pause_before(session: Session, pace: float) -> float | None:
    """How long to leave the last change on show. None if no bot has anything to answer."""
    if not any(session.players[prompt.seat].bot for prompt in session.open.values()):
        return None
    if session.game.poll(session.play):
        return pace * TIME_TO_READ_A_QUESTION
    latest = [entry for entry in session.log_for(None, 6) if entry.version == session.step.version]
    return pace * (TIME_TO_READ_A_VERDICT if any(entry.cue in ("right", "wrong") for entry in latest) else 1)


def generator_for(session: Session) -> Random:
    return Random(session.play.state.chance.peek(f"bots/{session.step.count}"))


def decide(session: Session) -> Decision | None:
    prompts, generator = list(session.open.values()), generator_for(session)
    try:
        return next_decision(
            session.game,
            session.play,
            prompts,
            lambda s: session.bot if session.players[s].bot else None,
            generator,
        )
    except Exception:
        logging.getLogger(__name__).exception("A bot could not decide, so it plays at random.")
        return any_decision(session)


def any_decision(session: Session) -> Decision | None:
    """A bot's fault must not stop the game."""
    due = [prompt for prompt in session.open.values() if prompt.required and session.players[prompt.seat].bot]
    return Decision(due[0], any_answer(due[0], generator_for(session))) if due else None
