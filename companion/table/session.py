"""One saved game, open on the table."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any
from zlib import crc32

import msgspec
from msgspec import Raw, Struct, json
from msgspec.structs import replace

from companion.engine.answers import BAG_STREAM, DICE_STREAM
from companion.engine.board import Board
from companion.engine.events import Event
from companion.engine.game import AnyGame, AnyPlay
from companion.engine.play import Play, Player
from companion.engine.prompts import Prompt, Roll
from companion.engine.views import Bot, Score
from companion.errors import CorruptDataError, UserError
from companion.store.records import Entry, SeatScore, Setup, Step, Undo
from companion.table.log import GameLog, entry_of


class Change(Struct):
    """What a change does, beside what it does to the game's state."""

    seating: list[int | None]
    undo: Undo | None = None
    held: bool = False
    answered: Prompt | None = None
    by_host: bool = False
    ask_anew: bool = False
    """Every prompt gets a new id, so that an answer which is still on its way is refused."""
    removed_name: str = ""
    time_up: bool = False
    drew: bool = False
    """The generator has decided something, other than a roll that was asked for."""
    seconds: float | None = None


class PendingStep(Struct, frozen=True):
    """A change that is ready to be saved."""

    step: Step
    open: dict[str, Prompt]
    log: list[Entry]
    scores: list[Score]


class Session:
    """A game with its saved state, its open prompts by id, and its log. Only the `Referee` changes it."""

    def __init__(self, game: AnyGame, setup: Setup, play: AnyPlay, step: Step, number: int = 0) -> None:
        self.number = number
        self.game = game
        self.setup = setup
        self.play = play
        self.step = step
        self.scores = game.scores(play)
        self.board: Board = game.board(play)
        self.log = GameLog(game, play, step)
        self._glow: Mapping[str, str | tuple[str, ...]] | None = None
        self.open = {
            f"{step.asked.get(_name(prompt), step.version)}-{_name(prompt)}": prompt
            for prompt in game.prompts(play)
        }

    @cached_property
    def bot(self) -> Bot:
        return self.game.bot(self.play.kit)

    @cached_property
    def board_json(self) -> bytes:
        return json.encode(self.board)

    @property
    def players(self) -> list[Player]:
        players: list[Player] = self.play.state.players
        return players

    @property
    def winner(self) -> int | None:
        return self.step.winner

    @property
    def glow(self) -> Mapping[str, str | tuple[str, ...]]:
        if self._glow is None:
            self._glow = self.game.glow(self.play)
        return self._glow

    def sentence(self, event: Event) -> str:
        """As the log has it."""
        return self.log.text(entry_of(self.step.version, event))

    def check_views(self) -> None:
        """Raises now whatever the game would raise when the screens and lights ask."""
        for show in (self.game.public, self.game.pawns, self.game.glow):
            show(self.play)
        for seat in range(len(self.players)):
            self.game.private(self.play, seat)

    def act(self, change: Change, prompt: Prompt, answer: object) -> None:
        before = dict(self.play.state.chance.drawn)
        self.game.act(self.play, prompt, answer)
        streams = {stream for stream, _ in self.play.state.chance.drawn.items() - before.items()}
        change.answered = prompt
        change.drew = bool(streams - {DICE_STREAM, BAG_STREAM} if isinstance(prompt, Roll) else streams)

    def corrections(self) -> dict[str, Prompt]:
        """By id. An id outlasts what bots do, but not a person's action or a change in the prompt's words."""
        since = self.step.undo.id if self.step.undo else f"g{self.number}"
        return {
            f"{since}-fix-{_name(prompt)}-{crc32((prompt.text + prompt.why).encode()):x}": prompt
            for prompt in self.game.corrections(self.play)
        }

    def go_back(self, earlier: Step) -> None:
        """Who sits where is not part of what is undone."""
        undone = self.play.state
        self.play.state = saved_state(self.game, earlier)
        self.play.state.players = undone.players
        self.game.rewind(self.play, undone)

    def prepare(self, version: int, change: Change) -> PendingStep:
        state = self.play.state
        time_up = state.turns if change.time_up else self.step.time_up
        if time_up is not None and state.turns >= time_up:
            state.last_round = True
        standing = (
            {} if change.ask_anew else {_name(p): p for p in self.open.values() if p is not change.answered}
        )
        asked, prompts = {}, {}
        for prompt in self.game.prompts(self.play):
            name = _name(prompt)
            asked[name] = (
                self.step.asked.get(name, self.step.version) if standing.get(name) == prompt else version
            )
            prompts[f"{asked[name]}-{name}"] = prompt
        scores = self.game.scores(self.play)
        step = Step(
            version=version,
            schema=self.game.schema,
            state=Raw(json.encode(state)),
            asked=asked,
            seating=change.seating,
            undo=self._undo_after(change),
            held=change.held,
            winner=state.winner,
            count=self.step.count + 1,
            scores=seat_scores(self.players, scores),
            removed_names=(*self.step.removed_names, *filter(None, [change.removed_name])),
            time_up=time_up,
            seconds=change.seconds,
        )
        return PendingStep(step, prompts, [entry_of(version, event) for event in self.play.events], scores)

    def commit(self, pending: PendingStep) -> None:
        self.step, self.open, self.scores, self._glow = pending.step, pending.open, pending.scores, None
        self.log.follow(self.play, self.step)
        self.log.extend(pending.log)
        self.play.events = []

    def rollback(self) -> None:
        """Forget a change that was refused or could not be saved."""
        self.play = Play(self.play.kit, saved_state(self.game, self.step))
        self.log.follow(self.play, self.step)

    def _undo_after(self, change: Change) -> Undo | None:
        prompt, events = change.answered, self.play.events
        if prompt is None:
            undo, seating = change.undo, self.step.seating
            # Whoever takes over a seat may not take back what its last player did.
            if undo and undo.seat is not None and change.seating[undo.seat] != seating[undo.seat]:
                return replace(undo, seat=None)
            return undo
        reveals = change.drew or any(event.reveals or event.seen for event in events)
        if self.players[prompt.seat].bot and not change.by_host:
            if change.undo is None:
                return None
            return replace(change.undo, reveals=change.undo.reveals or reveals, seat=None)
        public = (entry_of(0, event) for event in events if event.only is None)
        unnamed = Entry(
            0, "", kind="action.corrected" if change.by_host else "action.chosen", facts={"seat": prompt.seat}
        )
        named = next(filter(self.log.text, public), unnamed)
        # Taking back a roll would let a player throw real dice until they liked the result.
        final = reveals or change.by_host or isinstance(prompt, Roll) or self.play.state.winner is not None
        return Undo(
            self.step.version, named.text, reveals, None if final else prompt.seat, named.kind, named.facts
        )


def _name(prompt: Prompt) -> str:
    return f"{prompt.seat}-{prompt.key}"


def seat_named_in(prompt_id: str) -> int | None:
    """Whose prompt an id claims to be, whether or not it is open: being open may be a secret."""
    match prompt_id.split("-", 2):
        case [_, seat, _] if seat.isascii() and seat.isdecimal() and len(seat) <= 4:
            return int(seat)
    return None


def seat_scores(players: list[Player], scores: list[Score]) -> tuple[SeatScore, ...]:
    scored = zip(players, scores, strict=True)
    return tuple(SeatScore(player.name, score.points, score.text) for player, score in scored)


def saved_state(game: AnyGame, step: Step) -> Any:
    if step.schema > game.schema:
        raise UserError(f"This game of {game.title} was saved by a newer companion. Upgrade to open it.")
    try:
        if step.schema == game.schema:
            return json.decode(step.state, type=game.state_type)
        state = json.decode(step.state)
        for schema in range(step.schema, game.schema):
            state = game.migrate(schema, state)
        return json.decode(json.encode(state), type=game.state_type)
    except msgspec.DecodeError:
        raise CorruptDataError(
            f"This game of {game.title} is damaged. Restore a backup, or start another."
        ) from None


def unsaved_step(game: AnyGame, play: AnyPlay, seating: Iterable[int | None]) -> Step:
    return Step(0, game.schema, Raw(json.encode(play.state)), {}, list(seating))
