"""The game as the table sees it. The rules themselves are in the `rules` folder."""

from collections.abc import Iterable, Mapping
from functools import partial

from companion.engine.board import Board
from companion.engine.game import Content, Supplies
from companion.engine.plan import Fault, Plan
from companion.engine.play import Player
from companion.engine.prompts import Move
from companion.engine.settings import Setting
from companion.engine.steps import StepGame
from companion.engine.views import Bot, CardDeck, Pawn, Score, Token
from companion.games.missions import art, bot, ending, invariants, printing, views
from companion.games.missions.box import Cards, card_faults
from companion.games.missions.kit import SETTINGS, Kit
from companion.games.missions.messages import FORMATS, LESSONS, MESSAGES, SUMMARY
from companion.games.missions.rules import corrections, movement, turns
from companion.games.missions.rules.index import RULES, SIDE_RULES
from companion.games.missions.state import MissionsPlay, State, galaxy_of, is_homeward
from companion.games.missions.steps import AnyStep
from companion.games.missions.tiles import BASES, LEGEND
from companion.games.missions.validation import board_faults


class MissionsGame(StepGame[Kit, State]):
    """Joins the files of this folder into the game that the table plays."""

    id = "missions"
    title = "Star Trek Game (1979)"
    summary = SUMMARY
    lessons = LESSONS
    messages = MESSAGES
    formats = FORMATS
    awards = ending.AWARDS
    seats = range(2, 5)
    colours = {colour: f"{colour.title()} starship" for colour in BASES}
    forms = {"board": Plan, "cards": Cards}
    legend = LEGEND
    # Nobody at a demo table will lay the tiles afresh for each game.
    quick = {"length": "quick", "sectors": "numbered"}
    state_type = State
    rules = RULES
    side_rules = SIDE_RULES
    host_corrections = corrections.CORRECTIONS

    def settings(self, supplies: Supplies) -> list[Setting]:
        return list(SETTINGS)

    def faults(self, files: Content) -> Iterable[Fault]:
        return [
            *board_faults(Plan.model_validate(files["board"])),
            *card_faults(Cards.model_validate(files["cards"])),
        ]

    def prepare(self, content: Content, options: Mapping[str, str], seats: int) -> Kit:
        return Kit(content, options, seats)

    def start(self, kit: Kit, players: list[Player], seed: str) -> MissionsPlay:
        return turns.set_up(kit, players, seed)

    def step(self, play: MissionsPlay) -> AnyStep:
        return play.state.step

    def after_step(self, play: MissionsPlay) -> None:
        turns.excuse_if_home(play)

    def check(self, play: MissionsPlay) -> None:
        invariants.check(play)

    def board(self, play: MissionsPlay) -> Board:
        return art.whole_board(play.kit.tile_set, play.state.arrangement, galaxy_of(play))

    def pawns(self, play: MissionsPlay) -> list[Pawn]:
        return [
            Pawn(player.colour, seat, self.colours[player.colour], play.state.captains[seat].space)
            for seat, player in enumerate(play.state.players)
        ]

    def scores(self, play: MissionsPlay) -> list[Score]:
        goal, scores = play.kit.goal, []
        for seat, captain in enumerate(play.state.captains):
            done = min(len(captain.done), goal)
            news = "Home" if captain.finished else "Heading home" if is_homeward(play, seat) else ""
            scores.append(Score(done, goal, news or f"{done} of {goal} missions"))
        return scores

    def standing(self, play: MissionsPlay, seat: int) -> tuple[int, ...]:
        return turns.standing(play, seat)

    def public(self, play: MissionsPlay) -> views.Public:
        return views.public(play)

    def private(self, play: MissionsPlay, seat: int) -> views.Private:
        return views.private(play, seat)

    def glow(self, play: MissionsPlay) -> Mapping[str, str | tuple[str, ...]]:
        players, explored = play.state.players, play.state.explored
        owners = {space: tuple(players[s].colour for s in star.holders) for space, star in explored.items()}
        return {space: held if len(held) > 1 else held[0] for space, held in owners.items() if held}

    def why_not(self, play: MissionsPlay, move: Move, space: str) -> str:
        if space not in galaxy_of(play).labels:
            return "That is not a space on this board."
        if move.key == "teleport":
            return "The ship is there already. Teleport to any other space."
        return movement.why_not(play, movement.ship_of(play, move), space)

    def bot(self, kit: Kit) -> Bot:
        return partial(bot.decide, kit)

    def sheets(self, play: MissionsPlay) -> list[Board]:
        return list(art.loose_sheets(play.kit.tile_set, galaxy_of(play)))

    def card_decks(self, kit: Kit) -> list[CardDeck]:
        return printing.card_decks(kit)

    def tokens(self, kit: Kit) -> list[Token]:
        return printing.tokens(kit)
