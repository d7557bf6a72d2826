"""Answers to a newcomer's questions."""

from random import Random
from typing import Any

from msgspec.structs import replace

from companion.engine.prompts import Amounts, Answer, Choose, Move, Prompt, Roll
from companion.errors import UserError
from companion.table.session import Session


def hint(session: Session, seat: int) -> dict[str, Any]:
    """What a bot would do, knowing only what the seat knows."""
    view = replace(session.game.seat_view(session.play, seat, session.open.values()), skill="hard")
    decision = None if session.game.poll(session.play) else session.bot(view, Random(session.step.version))
    if decision is None:
        asked = session.game.poll(session.play)
        text = (
            "A bot would only be guessing. This one is yours."
            if asked
            else "A bot would leave things as they are."
        )
        return {"prompt": None, "answer": None, "text": text}
    prompt_id = next(key for key, prompt in session.open.items() if prompt == decision.prompt)
    return {
        "prompt": prompt_id,
        "answer": decision.answer,
        "text": _in_words(decision.prompt, decision.answer),
    }


def _in_words(prompt: Prompt, answer: Answer | None) -> str:
    match prompt, answer:
        case Roll(), _:
            return "A bot would roll."
        case Move() | Choose(), _:
            label = next(option.label for option in prompt.options if option.id == answer)
            return f"A bot would {'move to' if isinstance(prompt, Move) else 'pick'}: {label}"
        case Amounts(), dict(counts):
            things = (
                f"{t.group} {counts[t.id]} {t.label}".strip() for t in prompt.things if counts.get(t.id)
            )
            return f"A bot would pick: {', '.join(things) or 'nothing'}"
    return "A bot would only be guessing. This one is yours."


def why_not(session: Session, prompt: Prompt, space: str) -> str:
    if not isinstance(prompt, Move) or all(space != known.id for known in session.board.spaces):
        raise UserError("Ask about a move prompt, and a space of this board.")
    if any(option.id == space for option in prompt.options):
        return "You can stop there."
    return session.game.why_not(session.play, prompt, space)
