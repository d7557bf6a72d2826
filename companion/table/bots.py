"""Bots' turns, at a pace that people can follow."""

import logging
from math import inf
from random import Random

from companion.engine.answers import Illegal, any_answer
from companion.engine.events import Event
from companion.engine.prompts import Prompt
from companion.engine.selfplay import next_decision
from companion.engine.views import Decision
from companion.table.referee import Referee
from companion.table.session import Session
from companion.table.threads import TableThread, thread_checked

DEFAULT_PACE = 1.2
RETRY_SECONDS = 5.0
MAX_SKIPPED_ACTIONS = 60
WRITING_SECONDS = 20.0
"""How long bots wait after each sign that somebody is filling in an optional prompt."""
MAX_WRITING_SECONDS = 60.0
"""In one turn, so that nobody can stall a game this way."""


class BotScheduler:
    """Decides when a bot acts, and makes its move. `pace` is the usual wait between actions, in seconds."""

    def __init__(self, referee: Referee, pace: float) -> None:
        self._referee, self._pace = referee, pace
        self._due: float | None = None
        self._delayed: Decision | None = None
        self._not_before = -inf
        self._writers: dict[str, float] = {}
        """Until when bots wait, by the id of the prompt that is being filled in."""
        self._writing_limit = ((0, -1), -inf)
        """The game and turn in which somebody last wrote, and when that turn's allowance ends."""

    @property
    def due(self) -> float | None:
        session = self._referee.session
        if self._due is None or self._referee.paused or (session and session.step.held):
            return None
        return max(self._due, self._not_before, *self._writers.values())

    def wait(self, seconds: float, now: float) -> None:
        """No bot acts for this long, in place of any earlier wait. Bots that are set to hurry wait less."""
        self._not_before = now + seconds * min(1.0, self._pace / DEFAULT_PACE)

    def wait_for_writer(self, prompt_id: str, now: float) -> None:
        """A person is filling in a form, such as a counter-offer, that a bot's move could close."""
        session = self._referee.running()
        if self._writing_limit[0] != (turn := (session.number, session.play.state.turns)):
            self._writing_limit = (turn, now + MAX_WRITING_SECONDS)
        self._writers[prompt_id] = min(now + WRITING_SECONDS, self._writing_limit[1])

    def on_change(self, events: list[Event], now: float) -> None:
        self._delayed = self._due = None
        session = self._referee.session
        # Once a writer has acted, the bots have something to answer.
        acted = {event.seat for event in events}
        self._writers = {
            key: until
            for key, until in self._writers.items()
            if session and key in session.open and session.open[key].seat not in acted
        }
        if session and any(session.players[prompt.seat].bot for prompt in session.open.values()):
            self._due = now + self._pace * session.game.reading_time(session.play, events)

    def tick(self, now: float) -> None:
        if self.due is None or now < self.due:
            return
        session = self._referee.running()
        # Stands only if this fails; a saved action sets its own time.
        self._due = now + RETRY_SECONDS
        decision = self._delayed or _decide(session)
        if decision is None:
            self._due = None
        elif decision.patience and not self._delayed:
            self._delayed = decision
            self._due = now + decision.patience * min(1.0, self._pace / DEFAULT_PACE)
        else:
            try:
                self._referee.act(decision.prompt, decision.answer)
            except Illegal:
                self._delayed = _random_decision(session)

    def finish_turn(self) -> None:
        """Answers for whoever holds up play, to the end of the turn. They keep their seats."""
        session = self._referee.running()
        slow, turn = {p.seat for p in session.open.values() if p.required}, session.play.state.turns
        for _ in range(MAX_SKIPPED_ACTIONS):
            due = [prompt for prompt in session.open.values() if prompt.required and prompt.seat in slow]
            if not due or session.play.state.turns != turn:
                break
            self.stand_in(due[0])
        # This comes last, since a view holds only the latest lines of the log.
        if session.winner is None and (people := [s for s in sorted(slow) if not session.players[s].bot]):
            with self._referee.changing():
                for seat in people:
                    session.play.emit("seat.skipped", seat)

    def stand_in(self, prompt: Prompt) -> None:
        """Makes one move for the seat that this required prompt waits on."""
        session = self._referee.running()
        own, generator = [p for p in session.open.values() if p.seat == prompt.seat], _generator(session)
        decision = next_decision(session.game, session.play, own, lambda _: session.bot, generator)
        try:
            if decision:
                self._referee.act(decision.prompt, decision.answer)
                return
        except Illegal:
            pass
        self._referee.act(prompt, any_answer(prompt, generator))


@thread_checked
class BotControls:
    """`Table.bots`: holding the bots back, and having one act for a person."""

    def __init__(self, thread: TableThread, referee: Referee, scheduler: BotScheduler) -> None:
        self._thread, self._referee, self._scheduler = thread, referee, scheduler

    def hold(self, held: bool) -> None:
        """Bots that are held wait until they are let go, or a person acts."""
        self._referee.hold_bots(held)

    def skip_turn(self) -> None:
        """A bot answers for whoever holds up play, to the end of the turn."""
        self._scheduler.finish_turn()

    def stand_in(self, prompt: Prompt) -> None:
        """A bot makes one move for the person whom this prompt waits on."""
        self._scheduler.stand_in(prompt)


def _generator(session: Session) -> Random:
    return Random(session.play.state.chance.peek(f"bots/{session.step.count}"))


def _decide(session: Session) -> Decision | None:
    try:
        return next_decision(
            session.game,
            session.play,
            list(session.open.values()),
            lambda seat: session.bot if session.players[seat].bot else None,
            _generator(session),
        )
    except Exception:
        logging.getLogger(__name__).exception("A bot could not decide, so it plays at random.")
        return _random_decision(session)


def _random_decision(session: Session) -> Decision | None:
    """A bot's fault must not stop the game."""
    due = [prompt for prompt in session.open.values() if prompt.required and session.players[prompt.seat].bot]
    return Decision(due[0], any_answer(due[0], _generator(session))) if due else None
