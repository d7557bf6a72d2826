"""What a report needs of one game. It is made from public events, and holds nobody's name."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from companion.engine.events import Event
from companion.engine.game import AnyGame, AnyPlay
from companion.engine.messages import with_subject
from companion.engine.turns import RoundState

VERSION = 1
# Event cards and questions have ids of their own, which could be alike.
EVENT_CARD = "card:"


class CardLabel(Struct, frozen=True, array_like=True):
    deck: str
    text: str


class Departure(Struct, frozen=True):
    """Somebody stopped playing before the end."""

    round: int
    space: str
    """Where their pawn stood. Empty if it was off the board."""


class GameSummary(Struct, kw_only=True):
    """It is stored. Adding a field with a default is safe; anything else needs a new `VERSION`."""

    version: int = VERSION
    game: str
    title: str
    players: int
    winner: int | None
    winner_order: int | None
    """0 if the winner went first."""
    turns: int
    turn_actions: dict[int, int]
    """How many turns took each number of actions."""
    turn_seconds: dict[int, int]
    """The same for seconds, of people's turns alone."""
    seconds: float | None
    landings: dict[str, int]
    looping: list[str]
    tries: dict[str, int]
    """How often each card was asked, or set a test."""
    misses: dict[str, int]
    labels: dict[str, CardLabel] = {}
    people: int = 0
    bot_won: bool = False
    """Only of a game that people played in."""
    departures: list[Departure] = []
    started: float = 0.0
    options: dict[str, str] = {}
    variant: str = ""
    """Its board, and whether it was a quick game, in words."""
    last_save: int = 0
    """The version of the saved game that it was made from."""


class Summariser:
    """Is given a game's actions in order."""

    def __init__(self) -> None:
        self._actions = Counter[tuple[int, int]]()
        self._turn_seconds: dict[tuple[int, int], float] = {}
        self._seconds: float | None = None
        self._landings, self._tries, self._misses = Counter[str](), Counter[str](), Counter[str]()
        self._looping: set[str] = set()
        self._card = ""

    def add(self, turns: int, seat: int, events: Iterable[Event]) -> None:
        """`turns` had begun before this action, and `seat` was on move."""
        if (turns, seat) not in self._actions:
            self._card = ""
        self._actions[turns, seat] += 1
        for event in events:
            if event.only is None:
                self._follow(event)

    def add_time(self, turns: int, seat: int, seconds: float, *, person: bool) -> None:
        self._seconds = (self._seconds or 0) + seconds
        if person:
            self._turn_seconds[turns, seat] = self._turn_seconds.get((turns, seat), 0) + seconds

    def _follow(self, event: Event) -> None:
        kind, facts = event.kind, event.facts
        if kind == "pawn.moved" and facts.get("space"):
            self._landings[str(facts["space"])] += 1
        elif kind == "turn.limited" and facts.get("space"):
            self._looping.add(str(facts["space"]))
        elif kind == "answer.judged" and facts.get("question"):
            self._try(str(facts["question"]), missed=not facts.get("right"))
        elif kind in ("card.drawn", "card.played") and facts.get("card"):
            self._card = f"{EVENT_CARD}{facts['card']}"
        elif kind == "space.entered":
            # Any test from here on is the space's own.
            self._card = ""
        elif kind in ("test.passed", "test.failed") and self._card:
            self._try(self._card, missed=kind == "test.failed")

    def _try(self, card: str, *, missed: bool) -> None:
        self._tries[card] += 1
        if missed:
            self._misses[card] += 1

    def finish(self, game: AnyGame, play: AnyPlay) -> GameSummary:
        state = play.state
        order, turns, played = state.winner, len(self._actions), list(self._actions)
        if isinstance(state, RoundState):
            order = None if state.winner is None else state.place_in_round(state.winner)
            # Before the first turn come the set-up and the roll for who starts.
            turns, played = state.turns, [turn for turn in played if turn[0]]
        return GameSummary(
            game=game.id,
            title=game.title,
            players=len(state.players),
            winner=state.winner,
            winner_order=order,
            turns=turns,
            turn_actions=Counter(self._actions[turn] for turn in played),
            turn_seconds=Counter(round(self._turn_seconds[t]) for t in played if t in self._turn_seconds),
            seconds=self._seconds and round(self._seconds, 1),
            landings=self._landings,
            looping=sorted(self._looping),
            tries=self._tries,
            misses=self._misses,
        )


def card_labels(game: AnyGame, play: AnyPlay, cards: Iterable[str]) -> dict[str, CardLabel]:
    """A question's label leaves out its answer."""
    labels, event_cards = {}, set()
    for card in cards:
        if card.startswith(EVENT_CARD):
            event_cards.add(card)
        elif facts := game.question_facts(play, card):
            labels[card] = CardLabel(facts.deck, with_subject(facts.subject, facts.text))
    for deck in game.card_decks(play.kit) if event_cards else ():
        faces = ((EVENT_CARD + face.id, face) for face in deck.cards)
        labels |= {card: CardLabel(deck.title, face.title) for card, face in faces if card in event_cards}
    return labels
