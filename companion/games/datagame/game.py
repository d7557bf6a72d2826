"""A data game as the table sees it. The rules themselves are in the `rules` folder."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.content.decks.judge import is_correct
from companion.engine.board import Board
from companion.engine.events import Event
from companion.engine.game import Content, Supplies
from companion.engine.plan import Fault, Plan
from companion.engine.play import Player
from companion.engine.prompts import Answer, Prompt
from companion.engine.settings import Setting
from companion.engine.steps import StepGame
from companion.engine.views import Bot, CardDeck, Pawn, Poll, QuestionFacts, Score, Token
from companion.games.datagame import ending, invariants, printing, views
from companion.games.datagame.board import legend_of
from companion.games.datagame.bot import DataBot
from companion.games.datagame.box import SCHEMAS, SEAT_COLOURS, Box
from companion.games.datagame.kit import DataPlay, Kit, gather_questions, prepare, settings
from companion.games.datagame.messages import FORMATS, LESSONS, MESSAGES
from companion.games.datagame.rules import corrections, free_play, goal, questions, turns
from companion.games.datagame.rules.index import RULES
from companion.games.datagame.rules.movement import pawn_id
from companion.games.datagame.state import State
from companion.games.datagame.steps import AnyStep
from companion.games.datagame.validation import board_faults
from companion.games.datagame.wording import summary_of

SAVED_FILES = "data-game"
"""The key under which a saved game keeps its own copy of the files."""
# As multiples of the bots' pace.
TIME_TO_READ = {
    "question.asked": 4.0,
    "card.drawn": 4.0,
    "card.played": 3.0,
    "story.told": 3.0,
    "space.entered": 1.5,
}


class DataGame(StepGame[Kit, State]):
    """One game, made from files that have passed `box_faults`. A change to them makes a new `DataGame`."""

    lessons = LESSONS
    messages = MESSAGES
    formats = FORMATS
    awards = ending.AWARDS
    quick = {"length": "quick"}
    panels = "datagame"
    state_type = State
    rules = RULES
    host_corrections = corrections.CORRECTIONS

    def __init__(self, game_id: str, files: Mapping[str, Any], folder: Path = Path()) -> None:
        self.files = {name: files[name] for name in SCHEMAS if name in files}
        self.box = Box.of(files)
        self._folder = folder
        rules = self.box.rules
        self.id, self.title, self.summary = game_id, rules.title, summary_of(rules)
        self.seats = range(rules.players.min, rules.players.max + 1)
        self.colours = {colour: f"{colour.title()} {rules.players.piece}" for colour in SEAT_COLOURS}
        self.legend = legend_of(rules)

    @classmethod
    def from_saved(cls, game_id: str, content: Content) -> "DataGame | None":
        return cls(game_id, content[SAVED_FILES]) if SAVED_FILES in content else None

    @property
    def folder(self) -> Path:
        return self._folder

    def settings(self, supplies: Supplies) -> list[Setting]:
        return settings(self.box, supplies)

    def gather(self, supplies: Supplies, options: Mapping[str, str]) -> dict[str, Any]:
        return {SAVED_FILES: self.files} | gather_questions(self.box, supplies, options)

    def faults(self, files: Content) -> Iterable[Fault]:
        # To the board editor, a space that the rules name and the board lacks is a fault of the board.
        return [
            replace(fault, file="board")
            for fault in board_faults(self.box, Plan.model_validate(files["board"]))
        ]

    def prepare(self, content: Content, options: Mapping[str, str], seats: int) -> Kit:
        return prepare(self.box, content, options, seats)

    def start(self, kit: Kit, players: list[Player], seed: str) -> DataPlay:
        play = turns.set_up(kit, players, seed)
        self._play_on(play)
        return play

    def step(self, play: DataPlay) -> AnyStep:
        return play.state.agenda[0]

    def after_step(self, play: DataPlay) -> None:
        goal.check_holdings(play)

    def prompts(self, play: DataPlay) -> list[Prompt]:
        prompts = super().prompts(play)
        return [*prompts, *free_play.side_prompts(play)] if prompts and play.kit.rules.free_play else prompts

    def apply(self, play: DataPlay, prompt: Prompt, answer: Answer) -> None:
        if play.kit.rules.free_play and free_play.is_on_the_side(prompt):
            free_play.act_on_the_side(play, prompt, answer)
            self._play_on(play)
        else:
            super().apply(play, prompt, answer)

    def rewind(self, play: DataPlay, undone: State) -> None:
        questions.replace_what_was_seen(play, undone)

    def time_limit(self, play: DataPlay) -> int | None:
        return questions.time_limit(play)

    def time_out(self, play: DataPlay) -> None:
        questions.time_out(play)
        self._play_on(play)

    def check(self, play: DataPlay) -> None:
        invariants.check(play)

    def board(self, play: DataPlay) -> Board:
        return play.kit.board

    def pawns(self, play: DataPlay) -> list[Pawn]:
        pawns = []
        for seat, (player, own) in enumerate(zip(play.state.players, play.state.seats, strict=True)):
            for number, space in enumerate(own.spaces):
                mark = str(number + 1) if len(own.spaces) > 1 else ""
                label = f"{self.colours[player.colour]} {mark}".strip()
                pawns.append(Pawn(pawn_id(play, seat, number), seat, label, space, mark))
        return pawns

    def scores(self, play: DataPlay) -> list[Score]:
        return views.scores(play)

    def standing(self, play: DataPlay, seat: int) -> tuple[int, ...]:
        return goal.standing(play, seat)

    def public(self, play: DataPlay) -> views.Public:
        return views.public(play)

    def private(self, play: DataPlay, seat: int) -> views.Private:
        return views.private(play, seat)

    def describe(self, play: DataPlay, event: Event) -> str:
        facts = event.facts
        if text := facts.get("text"):
            space = play.kit.track.label(facts.get("space"))
            return str(text).replace("{space}", space).replace("{player}", play.name(facts["seat"]))
        if "amount" in facts:
            what = play.kit.rules.counters[facts["counter"]].counted(facts["amount"])
            event = replace(event, facts=facts | {"what": what})
        return super().describe(play, event)

    def poll(self, play: DataPlay) -> Poll | None:
        return questions.open_poll(play)

    def reading_time(self, play: DataPlay, events: Sequence[Event]) -> float:
        return max(
            [super().reading_time(play, events), *(TIME_TO_READ.get(event.kind, 0) for event in events)]
        )

    def is_own_text(self, play: DataPlay, prompt: Prompt, text: str) -> bool:
        asked = questions.open_question(play)
        question = questions.question_of(play, asked) if asked else None
        return question is not None and is_correct(text[:200], question.answers, question.wrong)

    def question_facts(self, play: DataPlay, question: str) -> QuestionFacts | None:
        return questions.question_facts(play, question)

    def bot(self, kit: Kit) -> Bot:
        return DataBot(kit)

    def card_decks(self, kit: Kit) -> list[CardDeck]:
        return printing.card_decks(kit)

    def tokens(self, kit: Kit) -> list[Token]:
        return printing.tokens(kit)
