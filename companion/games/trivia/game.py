"""The game as the table sees it. The rules themselves are in the `rules` folder."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from companion.content.decks.judge import is_correct
from companion.engine.answers import checked
from companion.engine.board import Board
from companion.engine.events import Event
from companion.engine.game import Content, Supplies
from companion.engine.plan import Fault, Plan
from companion.engine.play import Player
from companion.engine.prompts import Answer, Move, Prompt
from companion.engine.settings import Setting
from companion.engine.steps import StepGame
from companion.engine.views import Bot, CardDeck, Pawn, Poll, QuestionFacts, Score, Token
from companion.games.trivia import ending, invariants, printing, views
from companion.games.trivia.board import LEGEND
from companion.games.trivia.bot import TriviaBot
from companion.games.trivia.box import SHIPS
from companion.games.trivia.kit import Kit, TriviaPlay, gather, prepare, settings
from companion.games.trivia.messages import FORMATS, LESSONS, MESSAGES, SUMMARY
from companion.games.trivia.rules import (
    corrections,
    dealing,
    destinations,
    questions,
    turns,
    verdicts,
)
from companion.games.trivia.rules.index import RULES, SIDE_RULES
from companion.games.trivia.state import State
from companion.games.trivia.steps import (
    Answering,
    AnyStep,
)
from companion.games.trivia.validation import track_faults

# As a multiple of the bots' pace.
TIME_TO_READ_A_QUESTION = 4.0


class TriviaGame(StepGame[Kit, State]):
    """Joins the files of this folder into the game that the table plays."""

    id = "trivia"
    title = "Star Trek Trivia"
    summary = SUMMARY
    lessons = LESSONS
    messages = MESSAGES
    formats = FORMATS
    awards = ending.AWARDS
    seats = range(2, 5)
    colours = SHIPS
    legend = LEGEND
    quick = {"length": "quick"}
    state_type = State
    rules = RULES
    side_rules = SIDE_RULES
    host_corrections = corrections.CORRECTIONS

    def settings(self, supplies: Supplies) -> list[Setting]:
        return settings(supplies)

    def gather(self, supplies: Supplies, options: Mapping[str, str]) -> dict[str, Any]:
        return gather(supplies, options)

    def faults(self, files: Content) -> Iterable[Fault]:
        return track_faults(Plan.model_validate(files["board"]))

    def prepare(self, content: Content, options: Mapping[str, str], seats: int) -> Kit:
        return prepare(content, options, seats)

    def start(self, kit: Kit, players: list[Player], seed: str) -> TriviaPlay:
        return turns.set_up(kit, players, seed)

    def step(self, play: TriviaPlay) -> AnyStep:
        return play.state.step

    def apply(self, play: TriviaPlay, prompt: Prompt, answer: Answer) -> None:
        appeal = play.state.appeal
        super().apply(play, prompt, answer)
        if play.state.appeal is appeal and not prompt.key.endswith("overrule"):
            by_host = corrections.CORRECTIONS.includes(prompt)
            verdicts.note_later_action(play, None if by_host else prompt.seat)

    def rewind(self, play: TriviaPlay, undone: State) -> None:
        dealing.replace_what_was_seen(play, undone)

    def time_limit(self, play: TriviaPlay) -> int | None:
        return verdicts.time_limit(play)

    def time_out(self, play: TriviaPlay) -> None:
        verdicts.time_out(play)

    def events_between(self, earlier: TriviaPlay, later: TriviaPlay) -> list[Event]:
        return ending.verdicts_between(earlier, later)

    def check(self, play: TriviaPlay) -> None:
        invariants.check(play)

    def board(self, play: TriviaPlay) -> Board:
        return play.kit.board

    def pawns(self, play: TriviaPlay) -> list[Pawn]:
        return [
            Pawn(player.colour, seat, SHIPS[player.colour], play.state.ships[seat].space)
            for seat, player in enumerate(play.state.players)
        ]

    def scores(self, play: TriviaPlay) -> list[Score]:
        goal, counts = play.kit.goal, [len(ship.insignia) for ship in play.state.ships]
        return [Score(count, goal, f"{count} of {max(goal, count)} insignia") for count in counts]

    def standing(self, play: TriviaPlay, seat: int) -> tuple[int, ...]:
        return turns.standing(play.state.ships[seat])

    def public(self, play: TriviaPlay) -> views.Public:
        return views.public(play)

    def private(self, play: TriviaPlay, seat: int) -> views.Private | None:
        return views.private(play, seat)

    def why_not(self, play: TriviaPlay, move: Move, space: str) -> str:
        return destinations.why_not(play, move, space)

    def poll(self, play: TriviaPlay) -> Poll | None:
        return questions.open_poll(play)

    def reading_time(self, play: TriviaPlay, events: Sequence[Event]) -> float:
        return TIME_TO_READ_A_QUESTION if self.poll(play) else super().reading_time(play, events)

    def is_own_text(self, play: TriviaPlay, prompt: Prompt, text: str) -> bool:
        """A card's own answer may hold a filtered word, as "Nazi Germany" does, and must still count."""
        asked = play.state.step
        if prompt.key != "answer" or not isinstance(asked, Answering):
            return False
        question = dealing.question_of(play, asked)
        typed = str(checked(prompt, text, play.state.chance))
        return question is not None and is_correct(typed, question.answers, question.wrong)

    def bot(self, kit: Kit) -> Bot:
        return TriviaBot(kit.track)

    def question_facts(self, play: TriviaPlay, question: str) -> QuestionFacts | None:
        return dealing.question_facts(play, question)

    def card_decks(self, kit: Kit) -> list[CardDeck]:
        return printing.card_decks(kit)

    def tokens(self, kit: Kit) -> list[Token]:
        return printing.tokens()
