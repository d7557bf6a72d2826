"""Whole games between bots, with no table."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from msgspec import Struct, json

from companion.engine.answers import any_answer
from companion.engine.events import Event
from companion.engine.game import AnyGame, AnyPlay
from companion.engine.play import Player
from companion.engine.prompts import Move, Prompt, Roll
from companion.engine.views import Bot, Decision, SeatView
from companion.errors import UserError

MAX_ACTIONS = 50_000
MOST_ACTIONS = MAX_ACTIONS  # Its released name.


class Outcome(Struct, frozen=True):
    """How one game between bots ended."""

    seed: int
    winner: int
    turns: int
    actions: int


def random_bot(view: SeatView, generator: Random) -> Decision:
    prompt = generator.choice(view.prompts)
    return Decision(prompt, any_answer(prompt, generator))


def bot_players(game: AnyGame, count: int, settings: dict[str, str] | None = None) -> list[Player]:
    return [
        Player(colour.title(), colour, bot=True, phone=False, settings=dict(settings or {}))
        for colour in list(game.colours)[:count]
    ]


def next_decision(
    game: AnyGame, play: AnyPlay, prompts: list[Prompt], bots: Callable[[int], Bot | None], generator: Random
) -> Decision | None:
    """Seats that merely may act speak first, or those that must would always move on without them."""
    required = {prompt.seat for prompt in prompts if prompt.required}
    patient = None
    for seat in sorted({prompt.seat for prompt in prompts}, key=lambda seat: (seat in required, seat)):
        bot = bots(seat)
        decision = bot(game.seat_view(play, seat, prompts), generator) if bot else None
        if decision and not decision.patience:
            return decision
        patient = patient or decision
    return patient


def decisions(game: AnyGame, play: AnyPlay, bots: Sequence[Bot], generator: Random) -> Iterator[Decision]:
    """Play to the end, yielding each decision once it is carried out. `play.events` holds what it caused."""
    while play.state.winner is None:
        decision = next_decision(game, play, game.prompts(play), bots.__getitem__, generator)
        if decision is None:
            raise UserError("The bots reached a position where nobody can act. Check the board and cards.")
        play.events.clear()
        game.act(play, decision.prompt, decision.answer)
        yield decision


def play_out(
    game: AnyGame,
    kit: Any,
    players: list[Player],
    seed: int,
    bots: Sequence[Bot] | None = None,
    *,
    checking: bool = False,
    most_actions: int = MAX_ACTIONS,
) -> Outcome:
    play = game.start(kit, players, str(seed))
    actions = 0
    for actions, _ in enumerate(
        decisions(game, play, bots or [game.bot(kit)] * len(players), Random(seed)), 1
    ):
        if checking:
            check_play(game, play)
        if actions >= most_actions:
            raise UserError(
                f"Nobody had won after {actions:,} actions (seed {seed}). Check the board and cards."
            )
    return Outcome(seed, play.state.winner, play.state.turns, actions)


def check_play(game: AnyGame, play: AnyPlay) -> None:
    """The game's own invariants, and those that the table relies on."""
    game.check(play)
    for event in play.events:
        saved = json.decode(json.encode(event), type=Event)
        assert game.describe(play, saved) == game.describe(play, event), f"{event.kind} needs plain facts"
    prompts = game.prompts(play)
    if play.state.winner is not None:
        assert not prompts, "a finished game asks nothing"
        return
    assert any(prompt.required for prompt in prompts), "somebody must be waited on"
    assert sum(isinstance(prompt, Roll) for prompt in prompts) <= 1, "one roll at a time"
    assert len({(prompt.seat, prompt.key) for prompt in prompts}) == len(prompts), "keys are unique"
    for prompt in prompts:
        options = getattr(prompt, "options", None)
        assert options is None or 0 < len(options) == len({option.id for option in options}), prompt.key
        assert not prompt.lesson or prompt.lesson in game.lessons, prompt.lesson
        if isinstance(prompt, Move):
            assert all(option.route[-1] == option.id for option in prompt.options if option.route), prompt.key
