"""Seated players guess at each other's questions. A guess never changes the game."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.events import ANSWER_JUDGED, ANSWER_OVERRULED, QUESTION_ASKED, Event, overrules
from companion.errors import ConflictError, ForbiddenError
from companion.features.questions.ballot import Ballot, open_poll, solution_in
from companion.features.questions.views import GuessesView, OpenGuessing, Reveal, RevealedGuess
from companion.store.records import game_note
from companion.table import Feature, Notes, Session, Table, Viewer

NOTE = "guesses"
MAX_LINES_SINCE_AN_ANSWER = 600


class GuessRound(Struct, frozen=True, array_like=True):
    """The guesses at one question."""

    version: int
    """Of the step that answered it."""
    right: tuple[int, ...]
    wrong: tuple[int, ...]


class SavedGuesses(Struct, frozen=True):
    """Kept with its game, and deleted with it."""

    version: int = 1
    rounds: tuple[GuessRound, ...] = ()
    poll: str = ""
    picks: dict[int, str] = {}
    readers: tuple[int, ...] = ()
    """The seats that were shown the answer of `poll`."""


def saved_rounds(notes: Notes, number: int) -> tuple[GuessRound, ...]:
    return notes.get(game_note(number, NOTE), SavedGuesses, SavedGuesses()).rounds


def tallies(rounds: Iterable[GuessRound]) -> dict[int, tuple[int, int]]:
    """By seat: how many guesses were right, and of how many."""
    found: dict[int, tuple[int, int]] = {}
    for each in rounds:
        for seat in (*each.right, *each.wrong):
            right, made = found.get(seat, (0, 0))
            found[seat] = (right + (seat in each.right), made + 1)
    return found


class Guessing(Feature):
    """Lets the other seats guess at the open question, and keeps their scores."""

    name = "guesses"

    def __init__(self, table: Table) -> None:
        self._table = table
        self.on_game_switched()

    def on_game_switched(self) -> None:
        session = self._table.session
        self._ballot: Ballot[int] = Ballot()
        self._reveal: Reveal | None = None
        self._saved = SavedGuesses()
        self._readers: set[int] = set()
        """Whoever has been shown the answer of the question that is open."""
        self._undo_to = session.step.undo.to if session and session.step.undo else 0
        if session:
            self._saved = self._table.notes.get(game_note(session.number, NOTE), SavedGuesses, SavedGuesses())
            self._ballot.follow(poll := open_poll(session), "")
            if poll and poll.id == self._saved.poll:
                self._ballot.picks, self._readers = dict(self._saved.picks), set(self._saved.readers)
            self._note_readers(session)

    def on_change(self, events: list[Event]) -> None:
        if (session := self._table.session) is None:
            return
        kinds, rounds = {event.kind for event in events}, self._saved.rounds
        if kinds & {QUESTION_ASKED, ANSWER_JUDGED}:
            self._readers = set()
        self._note_readers(session)
        if kinds & {"action.undone", ANSWER_OVERRULED}:
            until = self._undo_to if "action.undone" in kinds else _overruled_version(session)
            rounds = tuple(each for each in rounds if each.version <= until)
        if kinds & {"action.undone", ANSWER_OVERRULED, ANSWER_JUDGED, QUESTION_ASKED, "dice.rolled"}:
            self._reveal = None
        self._undo_to = session.step.undo.to if session.step.undo else 0
        solution = solution_in(events)
        if (solved := self._ballot.follow(open_poll(session), solution)) and solved[1]:
            poll, picks = solved
            right = tuple(seat for seat in sorted(picks) if picks[seat] == solution)
            rounds += (GuessRound(session.step.version, right, tuple(sorted(picks.keys() - right))),)
            labels, scores = {option.id: option.label for option in poll.options}, tallies(rounds)
            guesses = [
                RevealedGuess(seat, labels[picks[seat]], seat in right, scores[seat])
                for seat in sorted(picks)
            ]
            self._reveal = Reveal(session.step.version, labels[solution], guesses)
        if rounds != self._saved.rounds:
            self._save(SavedGuesses(rounds=rounds))
        if (still_open := self._ballot.poll) and self._readers and still_open.id != self._saved.poll:
            self._save(SavedGuesses(rounds=rounds, poll=still_open.id, readers=tuple(self._readers)))

    def _note_readers(self, session: Session) -> None:
        """A question that was being read aloud turns into a poll if a bot takes over its player's seat."""
        self._readers |= {p.seat for p in session.open.values() if p.secret and p.required}

    def _save(self, saved: SavedGuesses) -> None:
        self._table.notes.set(game_note(self._table.running().number, NOTE), saved)
        self._saved = saved

    def _may_guess(self) -> list[int]:
        """Everyone can see the table screen, so its players guess only when that cannot help a person."""
        session = self._table.running()
        answering = {prompt.seat for prompt in session.open.values() if prompt.required}
        in_the_open = all(session.players[seat].bot for seat in answering)
        return [
            seat
            for seat, player in enumerate(session.players)
            if not player.bot and seat not in answering | self._readers and (player.phone or in_the_open)
        ]

    def guess(self, viewer: Viewer, poll: str, option: str) -> None:
        """The table screen's players guess as one."""
        if self._table.game.paused:
            raise ConflictError("The host has paused the table.")
        own = self._table.as_viewer(viewer).seats()
        seats = [seat for seat in self._may_guess() if seat in own]
        if not seats and self._ballot.poll and self._ballot.poll.id == poll:
            raise ForbiddenError("You cannot guess at a question that you answer, or whose answer you saw.")
        before = dict(self._ballot.picks)
        try:
            self._ballot.pick(seats, poll, option)
            if self._ballot.picks != before:
                picks, readers = dict(self._ballot.picks), tuple(self._readers)
                self._save(replace(self._saved, poll=poll, picks=picks, readers=readers))
        except BaseException:
            self._ballot.picks = before
            raise

    def own_guess(self, viewer: Viewer) -> dict[str, str | None]:
        poll, picks = self._ballot.poll, self._ballot.picks
        guessing = self._may_guess() if poll else []
        own = (picks[s] for s in self._table.as_viewer(viewer).seats() if s in picks and s in guessing)
        return {"poll": poll.id if poll else None, "option": next(own, None)}

    def view(self) -> GuessesView | None:
        poll, guessing = self._ballot.poll, None
        if poll and (seats := self._may_guess()):
            guessing = OpenGuessing(poll, seats, [seat for seat in seats if seat in self._ballot.picks])
        return GuessesView(guessing, self._reveal) if guessing or self._reveal else None


def _overruled_version(session: Session) -> int:
    """Of the answer that the latest overrule went back to."""
    lines = session.log.lines(None, MAX_LINES_SINCE_AN_ANSWER)[::-1]
    overruled = next(line for line in lines if line.kind == ANSWER_OVERRULED)
    found = (line.version for line in lines if overrules(overruled.facts, line.kind, line.facts))
    return next(found, session.step.version)
