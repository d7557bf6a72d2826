"""What a game must provide. A game's folder exports one instance of this as `GAME`."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol

from companion.engine.answers import checked
from companion.engine.awards import Award
from companion.engine.board import Board
from companion.engine.events import NOTE, Event
from companion.engine.messages import MESSAGES, Format, Message, sentence
from companion.engine.play import K, Play, Player, S
from companion.engine.prompts import Answer, Move, Prompt
from companion.engine.settings import Setting
from companion.engine.views import Bot, CardDeck, Pawn, Poll, QuestionFacts, Score, SeatView, Token

# These load pydantic, which a table with no game on it can do without.
if TYPE_CHECKING:
    from companion.engine.plan import Fault, Legend
    from companion.schemas import Schema

# The game's files by name ("board", "cards") and whatever `gather` adds, as plain JSON-like values.
Content = Mapping[str, Any]

# A success or a failure stays on show for this multiple of the bots' pace.
TIME_TO_READ_A_RESULT = 2.0


class Supplies(Protocol):
    """What the table keeps outside any one game."""

    def deck_names(self) -> Mapping[str, str]: ...

    def deck(self, name: str, *, printed: bool = False, among_others: bool = False) -> Any:
        """A question deck as plain values.

        Of a large deck, it is a random sample, which is smaller if the game deals it `among_others`.
        For play with `printed` cards, it is the first cards instead.
        """

    def seen(self, among: Collection[str] | None = None) -> Mapping[str, int]:
        """Question id to when it was last asked. Higher is more recent. `among` limits it to those ids."""

    def retired(self) -> Sequence[str]: ...


class Game(ABC, Generic[K, S]):
    """The rules of one board game: what it asks, what each answer does, and what everyone may see.

    It holds no state. K is its kit (the board, cards and options, ready for use), and S its saved state.
    """

    id: str
    title: str
    summary: tuple[str, ...]
    """How to play, on one screen. The first line is the pitch."""
    lessons: ClassVar[Mapping[str, str]] = {}
    """One sentence for each rule, told to a newcomer when it first matters."""
    messages: ClassVar[Mapping[str, Message]] = {}
    """The sentence for each kind of event that it emits, beyond the engine's own."""
    formats: ClassVar[Mapping[str, Format]] = {}
    """Ways of putting a fact into words, for its messages."""
    awards: ClassVar[Sequence[Award]] = ()
    """What its ending can praise a player for, beside the awards that any game has."""
    seats: range
    colours: Mapping[str, str]
    """Each seat's colour, in the order they are given out, and what to call its piece."""
    forms: ClassVar[Mapping[str, "type[Schema]"]]
    """Its files, by default just the board: NAME.toml in its folder, unless the owner has corrected it."""
    legend: "Legend"
    quick: ClassVar[Mapping[str, str]] = {}
    """The options that make a ten-minute game."""
    panels: ClassVar[str] = ""
    """The folder under web/games/ that holds its panels, if that is not named for its id."""
    schema: ClassVar[int] = 1
    state_type: type[S]

    def __init_subclass__(cls) -> None:
        from companion.engine.plan import Plan

        super().__init_subclass__()
        cls.forms = getattr(cls, "forms", {"board": Plan})

    @property
    def folder(self) -> Path:
        """Where its files are. A plug-in keeps its panels in `web` inside it."""
        return Path(inspect.getfile(type(self))).parent

    # Setting up

    def settings(self, supplies: Supplies) -> list[Setting]:
        return []

    def gather(self, supplies: Supplies, options: Mapping[str, str]) -> dict[str, Any]:
        """Content beyond its files. It is stored with the game, each value once however many games use it."""
        return {}

    def faults(self, files: Content) -> Iterable["Fault"]:
        """Why these files cannot be played. They have passed their forms and `drawing_faults`."""
        return ()

    @abstractmethod
    def prepare(self, content: Content, options: Mapping[str, str], seats: int) -> K:
        """A kit can serve many games. Raises UserError if the options or seats do not suit the content."""

    @abstractmethod
    def start(self, kit: K, players: list[Player], seed: str) -> Play[K, S]: ...

    def migrate(self, schema: int, state: dict[str, Any]) -> dict[str, Any]:
        """Turn a state saved under `schema` into one of `schema + 1`."""
        raise NotImplementedError

    def events_between(self, earlier: Play[K, S], later: Play[K, S]) -> list[Event]:
        """For an action that was logged with notes alone: the public events that its two states show."""
        return []

    # Playing

    @abstractmethod
    def prompts(self, play: Play[K, S]) -> list[Prompt]:
        """Changes nothing. None once won; before that at least one is required, and at most one is a roll."""

    @abstractmethod
    def apply(self, play: Play[K, S], prompt: Prompt, answer: Answer) -> None:
        """Carry out an answer that fits its prompt. Only typed text may still be refused, with `Illegal`."""

    def act(self, play: Play[K, S], prompt: Prompt, answer: object) -> None:
        self.apply(play, prompt, checked(prompt, answer, play.state.chance))

    def corrections(self, play: Play[K, S]) -> list[Prompt]:
        """What the host may overrule now, as prompts that `apply` takes. Their terms tell no secret."""
        return []

    def rewind(self, play: Play[K, S], undone: S) -> None:
        """`play` has been taken back from the state `undone`. Replace whatever cannot be unseen."""

    def time_limit(self, play: Play[K, S]) -> int | None:
        """The seconds allowed for the one required prompt that is open, if it is timed."""
        return None

    def time_out(self, play: Play[K, S]) -> None:
        """Carry out what happens when `time_limit` has passed with no answer."""
        raise NotImplementedError

    def check(self, play: Play[K, S]) -> None:
        """Raise AssertionError if something that must always hold does not."""

    # Showing

    @abstractmethod
    def board(self, play: Play[K, S]) -> Board:
        """Fixed from the start of a game."""

    @abstractmethod
    def pawns(self, play: Play[K, S]) -> list[Pawn]:
        """Every pawn of every seat, in play or not."""

    @abstractmethod
    def scores(self, play: Play[K, S]) -> list[Score]: ...

    def standing(self, play: Play[K, S], seat: int) -> tuple[int, ...]:
        """Ranks the players behind the winner, tie-breaks included. Higher is better."""
        return (self.scores(play)[seat].points,)

    def public(self, play: Play[K, S]) -> Any:
        """What anyone may know, for the game's panels and its bot. It is sent with every action."""
        return None

    def private(self, play: Play[K, S], seat: int) -> Any:
        """What this seat alone knows."""
        return None

    def describe(self, play: Play[K, S], event: Event) -> str:
        """The event's sentence, with the names that the players have now."""
        if event.kind == NOTE:
            return event.text
        message = self.messages[event.kind] if event.kind in self.messages else MESSAGES[event.kind]
        return sentence(message, event.facts, play, self.formats)

    def reading_time(self, play: Play[K, S], events: Sequence[Event]) -> float:
        """How long bots leave these latest events on show before they act, as a multiple of their pace."""
        return TIME_TO_READ_A_RESULT if any(event.cue in ("right", "wrong") for event in events) else 1.0

    def is_incidental(self, play: Play[K, S], prompt: Prompt) -> bool:
        """It is a small part in another player's turn, which a bot may play for a newcomer."""
        return False

    def is_own_text(self, play: Play[K, S], prompt: Prompt, text: str) -> bool:
        """The typed answer is in the game's own content, so a filter on public screens should let it by."""
        return False

    def glow(self, play: Play[K, S]) -> Mapping[str, str | tuple[str, ...]]:
        """Spaces that stay lit in a named colour, to show who owns them. Several owners take turns."""
        return {}

    def why_not(self, play: Play[K, S], move: Move, space: str) -> str:
        """Why `space` is not among a move's options, from public facts."""
        return "That is not one of the lit spaces."

    def poll(self, play: Play[K, S]) -> Poll | None:
        return None

    @abstractmethod
    def bot(self, kit: K) -> Bot:
        """It may use the kit's board and public lists, and nothing else but the view."""

    def seat_view(self, play: Play[K, S], seat: int, prompts: Iterable[Prompt]) -> SeatView:
        own = [prompt for prompt in prompts if prompt.seat == seat]
        return SeatView(
            seat, play.state.players[seat].skill, self.public(play), self.private(play, seat), own
        )

    # Printing

    def sheets(self, play: Play[K, S]) -> list[Board]:
        """The pieces of cardboard to print."""
        return [self.board(play)]

    def question_facts(self, play: Play[K, S], question: str) -> QuestionFacts | None:
        """What to tell the host about a flagged question, if this game has it."""
        return None

    def card_decks(self, kit: K) -> list[CardDeck]:
        return []

    def tokens(self, kit: K) -> list[Token]:
        return []


AnyGame = Game[Any, Any]
AnyPlay = Play[Any, Any]
