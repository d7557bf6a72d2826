"""The game as the table sees it: which prompt each step opens, and which rule each answer calls."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from companion.content.decks.judge import is_correct
from companion.engine.answers import checked
from companion.engine.board import Board
from companion.engine.events import Event
from companion.engine.game import Content, Game, Supplies
from companion.engine.plan import Fault, Plan
from companion.engine.play import Player
from companion.engine.prompts import D6, Answer, Move, Prompt
from companion.engine.roll_off import RollOff
from companion.engine.settings import Setting
from companion.engine.views import Bot, CardDeck, Pawn, Poll, Score, Token
from companion.games.trivia import (
    corrections,
    dealing,
    flight,
    picking,
    printed,
    quiz,
    red_alert,
    routes,
    turns,
    verdicts,
    views,
)
from companion.games.trivia.bot import Helm
from companion.games.trivia.kit import QUICK_RUN, Kit, Trivia, gather, prepare, settings
from companion.games.trivia.messages import FORMATS, LESSONS, MESSAGES, SUMMARY
from companion.games.trivia.names import DECK_COLOURS, SHIPS
from companion.games.trivia.state import (
    Answering,
    BreakingTie,
    Drawing,
    LockingPhasers,
    MovingAnyShip,
    Over,
    PickingCategory,
    PickingColour,
    Rolling,
    State,
)
from companion.games.trivia.track import LEGEND, track_faults

# As multiples of the bots' pace.
TIME_TO_READ_A_QUESTION = 4.0
TIME_TO_READ_A_VERDICT = 2.0


class TriviaGame(Game[Kit, State]):
    id = "trivia"
    title = "Star Trek Trivia"
    summary = SUMMARY
    lessons = LESSONS
    messages = MESSAGES
    formats = FORMATS
    seats = range(2, 5)
    colours = SHIPS
    legend = LEGEND
    quick = {"length": "quick"}
    state_type = State

    def settings(self, supplies: Supplies) -> list[Setting]:
        return settings(supplies)

    def gather(self, supplies: Supplies, options: Mapping[str, str]) -> dict[str, Any]:
        return gather(supplies, options)

    def faults(self, files: Content) -> Iterable[Fault]:
        return track_faults(Plan.model_validate(files["board"]))

    def prepare(self, content: Content, options: Mapping[str, str], seats: int) -> Kit:
        return prepare(content, options, seats)

    def start(self, kit: Kit, players: list[Player], seed: str) -> Trivia:
        return turns.set_up(kit, players, seed)

    def prompts(self, play: Trivia) -> list[Prompt]:
        if play.state.winner is not None:
            return []
        return [*_step_prompts(play), *verdicts.readers_overrule(play)]

    def apply(self, play: Trivia, prompt: Prompt, answer: Answer) -> None:
        match answer:
            case [int(face)]:
                _apply_roll(play, face)
            case str() if prompt.key == corrections.OVERRULE:
                verdicts.overrule(play, None)
            case str() if prompt.key == "overrule":
                verdicts.overrule(play, prompt.seat)
            case str(space) if prompt.key.startswith(corrections.PLACE):
                corrections.place_ship(play, prompt.seat, space)
            case str(space) if isinstance(prompt, Move):
                flight.move(play, prompt, space)
            case str(choice):
                _apply_choice(play, prompt, choice)

    def corrections(self, play: Trivia) -> list[Prompt]:
        return corrections.corrections(play)

    def rewind(self, play: Trivia, undone: State) -> None:
        dealing.replace_what_was_seen(play, undone)

    def check(self, play: Trivia) -> None:
        state, track = play.state, play.kit.track
        on_track = [ship.space for ship in state.ships if ship.space != track.command.id]
        assert len(on_track) == len(set(on_track)), "ships never share a space on the track"
        for ship in state.ships:
            assert ship.space in track, "every ship is on the board"
            assert len(ship.insignia) == len(set(ship.insignia) & set(DECK_COLOURS)), "one insignia a colour"
        assert isinstance(state.step, Over) == (state.winner is not None), "a game ends with a winner"
        assert not play.kit.quick or state.run <= QUICK_RUN, "nobody keeps the die in a quick game"
        if state.winner is None:
            return
        if play.kit.quick:
            assert state.turns % len(state.ships) == 0, "everyone has had equal turns"
        elif not state.last_round:
            winner = state.ships[state.winner]
            assert winner.space == track.command.id, "the game is won at Star Fleet Command"
            assert turns.is_qualified(play, winner), "the winner holds every insignia"

    def board(self, play: Trivia) -> Board:
        return play.kit.board

    def pawns(self, play: Trivia) -> list[Pawn]:
        return [
            Pawn(player.colour, seat, SHIPS[player.colour], play.state.ships[seat].space)
            for seat, player in enumerate(play.state.players)
        ]

    def scores(self, play: Trivia) -> list[Score]:
        goal, counts = play.kit.goal, [len(ship.insignia) for ship in play.state.ships]
        return [Score(count, goal, f"{count} of {max(goal, count)} insignia") for count in counts]

    def public(self, play: Trivia) -> views.Public:
        return views.public(play)

    def private(self, play: Trivia, seat: int) -> views.Private | None:
        return views.private(play, seat)

    def why_not(self, play: Trivia, move: Move, space: str) -> str:
        return routes.why_not(play, move, space)

    def poll(self, play: Trivia) -> Poll | None:
        return quiz.open_poll(play)

    def reading_time(self, play: Trivia, events: Sequence[Event]) -> float:
        if self.poll(play):
            return TIME_TO_READ_A_QUESTION
        return TIME_TO_READ_A_VERDICT if any(event.cue in ("right", "wrong") for event in events) else 1.0

    def is_own_text(self, play: Trivia, prompt: Prompt, text: str) -> bool:
        """A card's own answer may hold a filtered word, as "Nazi Germany" does, and must still count."""
        asked = play.state.step
        if prompt.key != "answer" or not isinstance(asked, Answering):
            return False
        question = dealing.question_of(play, asked)
        typed = str(checked(prompt, text, play.state.chance))
        return question is not None and is_correct(typed, question.answers, question.wrong)

    def bot(self, kit: Kit) -> Bot:
        return Helm(kit.track)

    def card_decks(self, kit: Kit) -> list[CardDeck]:
        return printed.card_decks(kit)

    def tokens(self, kit: Kit) -> list[Token]:
        return printed.tokens()


def _step_prompts(play: Trivia) -> Iterable[Prompt]:
    match step := play.state.step:
        case RollOff():
            return [step.prompt((D6,))]
        case Rolling():
            return [flight.roll_prompt(play)]
        case MovingAnyShip():
            return routes.q_prompts(play)
        case LockingPhasers():
            return [red_alert.phasers_prompt(play)]
        case PickingColour():
            return [picking.colour_prompt(play)]
        case PickingCategory():
            return [picking.category_prompt(play, step)]
        case Drawing():
            return dealing.drawing_prompts(play, step)
        case Answering():
            return [quiz.question_prompt(play, step)]
        case BreakingTie():
            return [turns.tie_prompt(play)]
        case Over():
            return []
        case _:
            return [routes.move_prompt(play, step)]


def _apply_roll(play: Trivia, face: int) -> None:
    match step := play.state.step:
        case RollOff():
            turns.roll_for_first(play, step, face)
        case BreakingTie():
            turns.break_tie(play, step, face)
        case _:
            flight.roll(play, face)


def _apply_choice(play: Trivia, prompt: Prompt, choice: str) -> None:
    match step := play.state.step:
        case LockingPhasers():
            red_alert.lock_phasers(play, choice)
        case PickingColour():
            picking.pick_colour(play, prompt.seat, choice)
        case PickingCategory():
            picking.pick_category(play, step, prompt.seat, choice)
        case Drawing() if prompt.key == "scan":
            dealing.scan(play, step, choice)
        case Drawing():
            dealing.deal(play, step)
        case Answering():
            verdicts.give_verdict(play, quiz.judge(play, step, choice))
