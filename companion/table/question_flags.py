"""Questions that players have flagged, and that the host may retire."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.views import QuestionFacts
from companion.store.records import Flag
from companion.table.question_history import ids_of
from companion.table.referee import Referee
from companion.table.threads import TableThread, thread_checked


class FlagDetails(Struct, frozen=True, omit_defaults=True):
    """Kept in a note, because the flags' own table has only an id, a text and whether it is retired."""

    deck: str = ""
    subject: str = ""
    answer: str = ""
    dismissed: bool = False


class FlaggedQuestion(FlagDetails, frozen=True, kw_only=True):
    id: str
    text: str
    retired: bool


@thread_checked
class QuestionFlags:
    """`Table.flags`: the host's list. The game on the table knows more of a question than its id."""

    def __init__(self, thread: TableThread, referee: Referee) -> None:
        self._thread = thread
        self._referee, self._store = referee, referee.store

    def all(self, *, dismissed: bool = False) -> list[FlaggedQuestion]:
        """With `dismissed`, it includes the retired questions that the host has taken off the list."""
        listed = map(self._described, self._store.flags())
        return [flag for flag in listed if dismissed or not flag.dismissed]

    def ids(self) -> set[str]:
        return {question for flag in self._store.flags() for question in ids_of(flag)}

    def add(self, question: str, text: str) -> None:
        facts = self._facts(question)
        with self._store.transaction():
            self._store.add_flag(question, facts.text if facts else text)
            details = (
                FlagDetails(facts.deck, facts.subject, facts.answer) if facts else self._details(question)
            )
            self._store.set_note(_note(question), replace(details, dismissed=False))

    def retire(self, question: str, retired: bool) -> None:
        self._referee.questions.invalidate()
        with self._store.transaction():
            self._store.retire(question, retired)
            self._store.set_note(_note(question), replace(self._details(question), dismissed=False))

    def dismiss(self, question: str) -> None:
        """A retired question leaves the list, and stays retired."""
        with self._store.transaction():
            if any(flag.id == question and flag.retired for flag in self._store.flags()):
                self._store.set_note(_note(question), replace(self._details(question), dismissed=True))
            else:
                self._store.drop_flag(question)
                self._store.drop_note(_note(question))

    def _described(self, flag: Flag) -> FlaggedQuestion:
        details, facts = self._details(flag.id), self._facts(flag.id)
        known = details if details.deck or not facts else facts
        # The host may be playing.
        answer = "" if facts and facts.open else known.answer
        return FlaggedQuestion(
            known.deck,
            known.subject,
            answer,
            details.dismissed,
            id=flag.id,
            text=flag.text,
            retired=flag.retired,
        )

    def _details(self, question: str) -> FlagDetails:
        return self._store.note(_note(question), FlagDetails, FlagDetails())

    def _facts(self, question: str) -> QuestionFacts | None:
        session = self._referee.session
        return session.game.question_facts(session.play, question) if session else None


def _note(question: str) -> str:
    return f"flag/{question}"
