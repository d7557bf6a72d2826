"""The game as the table sees it. The rules themselves are in the `rules` folder."""

from collections.abc import Iterable, Mapping

from companion.engine.board import Board
from companion.engine.game import Content, Supplies
from companion.engine.plan import Fault, Plan
from companion.engine.play import Player
from companion.engine.prompts import Move, Prompt
from companion.engine.settings import Setting
from companion.engine.steps import StepGame
from companion.engine.views import Bot, CardDeck, Pawn, Score, Token
from companion.games.starfarers import art, ending, invariants, printing, validation, views
from companion.games.starfarers.board import LEGEND
from companion.games.starfarers.bot import StarfarersBot
from companion.games.starfarers.box import Box, Encounters, Friendships
from companion.games.starfarers.kit import SETTINGS, Kit
from companion.games.starfarers.messages import FORMATS, LESSONS, MESSAGES, SUMMARY
from companion.games.starfarers.rules import (
    corrections,
    flight,
    setup,
    turns,
)
from companion.games.starfarers.rules.index import RULES
from companion.games.starfarers.state import StarfarersPlay, State
from companion.games.starfarers.steps import AnyStep, Contesting, Donating


class StarfarersGame(StepGame[Kit, State]):
    """Joins the files of this folder into the game that the table plays."""

    id = "starfarers"
    title = "Starfarers of Catan"
    summary = SUMMARY
    lessons = LESSONS
    messages = MESSAGES
    formats = FORMATS
    awards = ending.AWARDS
    seats = range(3, 7)
    colours = {c: f"{c.title()} fleet" for c in ("red", "blue", "yellow", "green", "purple", "orange")}
    forms = {"board": Plan, "box": Box, "friendships": Friendships, "encounters": Encounters}
    legend = LEGEND
    quick = {"length": "quick"}
    state_type = State
    rules = RULES
    after_step = staticmethod(turns.watch_goal)
    host_corrections = corrections.CORRECTIONS

    def settings(self, supplies: Supplies) -> list[Setting]:
        return list(SETTINGS)

    def faults(self, files: Content) -> Iterable[Fault]:
        return validation.faults(files)

    def prepare(self, content: Content, options: Mapping[str, str], seats: int) -> Kit:
        return Kit(content, options, seats)

    def start(self, kit: Kit, players: list[Player], seed: str) -> StarfarersPlay:
        return setup.new_game(kit, players, seed)

    def step(self, play: StarfarersPlay) -> AnyStep:
        return play.state.agenda[-1]

    def check(self, play: StarfarersPlay) -> None:
        invariants.check(play)

    def board(self, play: StarfarersPlay) -> Board:
        return art.board(play.kit.plan.name, play.kit.star_map)

    def pawns(self, play: StarfarersPlay) -> list[Pawn]:
        return views.pawns(play)

    def scores(self, play: StarfarersPlay) -> list[Score]:
        return views.scores(play)

    def standing(self, play: StarfarersPlay, seat: int) -> tuple[int, ...]:
        return turns.standing(play.state, seat)

    def public(self, play: StarfarersPlay) -> views.Public:
        return views.public(play)

    def private(self, play: StarfarersPlay, seat: int) -> views.Private:
        return views.private(play, seat)

    def glow(self, play: StarfarersPlay) -> dict[str, str]:
        return views.glow(play)

    def is_incidental(self, play: StarfarersPlay, prompt: Prompt) -> bool:
        return prompt.seat != play.state.turn and isinstance(self.step(play), Contesting | Donating)

    def why_not(self, play: StarfarersPlay, move: Move, space: str) -> str:
        return flight.why_not(play, move, space)

    def bot(self, kit: Kit) -> Bot:
        return StarfarersBot(kit)

    def card_decks(self, kit: Kit) -> list[CardDeck]:
        return printing.card_decks(kit)

    def tokens(self, kit: Kit) -> list[Token]:
        return printing.tokens(kit, list(self.colours)[: 6 if kit.large else 4])
