"""Starfarers as the engine sees it. Each chapter of the rules plays its own steps."""

from collections.abc import Iterable, Mapping

from companion.engine.board import Board
from companion.engine.game import Content, Game, Supplies
from companion.engine.plan import Fault, Plan
from companion.engine.play import Player
from companion.engine.prompts import Answer, Move, Prompt
from companion.engine.settings import Setting
from companion.engine.views import Bot, CardDeck, Pawn, Score, Token
from companion.games.starfarers import (
    art,
    building,
    contests,
    corrections,
    drawing,
    encounters,
    exploring,
    faults,
    flight,
    founding,
    invariants,
    mother_ship,
    printing,
    production,
    rewards,
    routing,
    setup,
    shipyard,
    turns,
    views,
)
from companion.games.starfarers.bot import Captain
from companion.games.starfarers.box import Box, Encounters, Friendships
from companion.games.starfarers.kit import Kit
from companion.games.starfarers.legend import LEGEND
from companion.games.starfarers.messages import FORMATS, LESSONS, MESSAGES, SUMMARY
from companion.games.starfarers.state import Rules, State, Voyage

RULES: Rules = (
    setup.RULES | production.RULES | building.RULES | shipyard.RULES | mother_ship.RULES
    | drawing.RULES | encounters.RULES | contests.RULES | rewards.RULES
    | flight.RULES | routing.RULES | exploring.RULES | founding.RULES
)  # fmt: skip

SETTINGS = (
    Setting(
        "length",
        "Length",
        {"full": "Full game, to 15 points", "quick": "Quick variant, about ten minutes"},
        "The quick variant gives a head start, a lower goal and a few rounds with equal turns.",
    ),
    Setting(
        "people",
        "Quick game sized for",
        {"all": "The people playing", "1": "1 person"} | {str(n): f"{n} people" for n in range(2, 7)},
        "Bots play fast, so fewer people get more rounds, and one person plays to 14 points.",
        advanced=True,
    ),
    Setting("setup", "Set-up", {"beginners": "Beginners' layout", "draft": "Draft the home sites"}),
    Setting(
        "cards",
        "Resource cards and number tokens",
        {"companion": "The companion keeps them", "real": "Real ones, on the table"},
        "With real ones the companion says who collects what, and bots cannot play.",
    ),
    Setting(
        "encounters",
        "Encounter cards",
        {
            "table": "The companion deals them",
            "scan": "Draw printed cards and scan them",
            "real": "Read the real deck and enter the result",
        },
    ),
)


class Starfarers(Game[Kit, State]):
    id = "starfarers"
    title = "Starfarers of Catan"
    summary = SUMMARY
    lessons = LESSONS
    messages = MESSAGES
    formats = FORMATS
    seats = range(3, 7)
    colours = {c: f"{c.title()} fleet" for c in ("red", "blue", "yellow", "green", "purple", "orange")}
    forms = {"board": Plan, "box": Box, "friendships": Friendships, "encounters": Encounters}
    legend = LEGEND
    quick = {"length": "quick"}
    state_type = State

    def settings(self, supplies: Supplies) -> list[Setting]:
        return list(SETTINGS)

    def faults(self, files: Content) -> Iterable[Fault]:
        return faults.faults(files)

    def prepare(self, content: Content, options: Mapping[str, str], seats: int) -> Kit:
        return Kit(content, options, seats)

    def start(self, kit: Kit, players: list[Player], seed: str) -> Voyage:
        return setup.new_game(kit, players, seed)

    def prompts(self, play: Voyage) -> list[Prompt]:
        if play.state.winner is not None:
            return []
        step = play.state.agenda[-1]
        ask = RULES[type(step)].ask
        assert ask, "play rests only on a step that asks"
        return ask(play, step)

    def apply(self, play: Voyage, prompt: Prompt, answer: Answer) -> None:
        step = play.state.agenda[-1]
        if prompt.key.startswith(corrections.PREFIX):
            corrections.correct(play, prompt, str(answer))
        elif carry_out := RULES[type(step)].answer:
            carry_out(play, step, prompt, answer)
        play_on(play)

    def corrections(self, play: Voyage) -> list[Prompt]:
        return corrections.corrections(play)

    def check(self, play: Voyage) -> None:
        invariants.check(play)

    def board(self, play: Voyage) -> Board:
        return art.board(play.kit.plan.name, play.kit.chart)

    def pawns(self, play: Voyage) -> list[Pawn]:
        return views.pawns(play)

    def scores(self, play: Voyage) -> list[Score]:
        return views.scores(play)

    def public(self, play: Voyage) -> views.Public:
        return views.public(play)

    def private(self, play: Voyage, seat: int) -> views.Private:
        return views.private(play, seat)

    def glow(self, play: Voyage) -> dict[str, str]:
        return views.glow(play)

    def why_not(self, play: Voyage, move: Move, space: str) -> str:
        return flight.why_not(play, move, space)

    def bot(self, kit: Kit) -> Bot:
        return Captain(kit)

    def card_decks(self, kit: Kit) -> list[CardDeck]:
        return printing.card_decks(kit)

    def tokens(self, kit: Kit) -> list[Token]:
        return printing.tokens(kit, list(self.colours)[: 6 if kit.large else 4])


def play_on(play: Voyage) -> None:
    """Go through every step that needs no answer, until one does or somebody has won."""
    state = play.state
    while state.winner is None:
        step = state.agenda[-1]
        skip = RULES[type(step)].skip
        skipped = skip and skip(play, step)
        turns.watch_goal(play)
        if not skipped:
            return
