"""Setting up, beginning and ending turns, and the turns that are missed."""

from collections.abc import Iterator

from companion.engine.chance import Chance
from companion.engine.play import Play, Player
from companion.engine.prompts import D6, Face, Prompt, Roll
from companion.engine.roll_off import RollOff
from companion.engine.turns import TurnOrder
from companion.games.datagame.box import FINAL
from companion.games.datagame.effects import Wait
from companion.games.datagame.kit import DataPlay, Kit
from companion.games.datagame.rulebook import MAX_ROUNDS
from companion.games.datagame.rules import goal
from companion.games.datagame.state import Seat, State, Trap, total_of
from companion.games.datagame.steps import Discarding, Doing, Ending, Escaping, FreeRolling, Rolling, Starting

MAX_EFFECTS_IN_A_TURN = 100


class Turns(TurnOrder[Kit, State]):
    last_round_lesson = "last-round"

    def set_up_turn(self, play: DataPlay) -> None:
        play.state.rolls = play.state.effects_done = 0
        play.state.agenda = [FreeRolling() if play.kit.rules.free_play else Starting(), Ending()]

    def end_game(self, play: DataPlay) -> None:
        goal.win_by_standing(play)

    def round_limit(self, play: DataPlay) -> int:
        return play.kit.rounds or MAX_ROUNDS


TURNS = Turns()


def set_up(kit: Kit, players: list[Player], seed: str) -> DataPlay:
    counters = {name: counter.start for name, counter in kit.rules.counters.items()}
    seats = [Seat([kit.track.home] * kit.rules.players.pawns, dict(counters)) for _ in players]
    play = Play(kit, State(players=players, chance=Chance(seed), seats=seats))
    if kit.quick:
        play.emit("quick.started", rounds=kit.rounds)
    if kit.rules.players.first == "roll" and len(players) > 1:
        play.state.agenda = [RollOff(list(range(len(players))))]
    else:
        TURNS.begin_turn(play, 0)
    return play


def roll_off_prompts(play: DataPlay, step: RollOff) -> Iterator[Prompt]:
    """The game's own dice serve, unless their totals could never differ."""
    dice = play.kit.box.dice
    varied = any(len({total_of([face]) for face in die.faces}) > 1 for die in dice)
    yield step.prompt(dice if varied else (D6,))


def roll_for_first(play: DataPlay, step: RollOff, prompt: Prompt, faces: list[Face]) -> None:
    first = step.record(play, total_of(faces), [face for face in faces if isinstance(face, int)])
    if first is not None:
        play.state.first = first
        TURNS.begin_turn(play, first)


def start_turn(play: DataPlay, step: Starting) -> bool:
    state, mover = play.state, play.state.mover
    _free_if_all_are_stuck(play)
    if mover.trap:
        limit = wait_of(play, mover.trap).turns
        if limit and (state.turns - mover.trap.since) > limit * len(state.seats):
            free(play, state.turn, "time")
    if mover.misses:
        mover.misses -= 1
        play.emit("turn.missed", state.turn, left=mover.misses)
        state.replace_step()
    elif mover.trap and wait_of(play, mover.trap).faces:
        state.replace_step(Escaping())
    elif mover.trap:
        play.emit("pawn.waiting", state.turn, space=mover.spaces[0] or "")
        state.replace_step()
    elif play.kit.goal.type == "question" and goal.is_at_goal(play):
        state.replace_step(Doing(FINAL))
    else:
        state.replace_step(Rolling())
    return True


def end_turn(play: DataPlay, step: Ending) -> bool:
    TURNS.end_turn(play)
    return True


def cut_short(play: DataPlay) -> None:
    """Drop whatever is left of the turn."""
    state = play.state
    state.agenda = [step for step in state.agenda if isinstance(step, Discarding | Ending)]


def is_over_the_limit(play: DataPlay) -> bool:
    """Counts one effect. A turn that has had too many is ended, so that no loop in a file can hang a game."""
    play.state.effects_done += 1
    if play.state.effects_done <= MAX_EFFECTS_IN_A_TURN:
        return False
    play.emit("turn.limited", play.state.turn, space=play.state.mover.spaces[0] or "")
    cut_short(play)
    return True


# Waiting to be freed


def wait_of(play: DataPlay, trap: Trap) -> Wait:
    effect = play.kit.box.effects[trap.path]
    assert isinstance(effect, Wait)
    return effect


def free(play: DataPlay, seat: int, how: str) -> None:
    own = play.state.seats[seat]
    own.trap = None
    play.emit("pawn.freed", seat, cue="gain", how=how, space=own.spaces[0] or "")


def _free_if_all_are_stuck(play: DataPlay) -> None:
    """If nobody is left who could come to the rescue, the player who has waited longest goes free."""
    traps = [seat.trap for seat in play.state.seats if seat.trap]
    waits = [wait_of(play, trap) for trap in traps]
    if len(traps) == len(play.state.seats) and not any(wait.faces or wait.turns for wait in waits):
        free(play, min(range(len(traps)), key=lambda seat: traps[seat].since), "stuck")


def escape_prompts(play: DataPlay, step: Escaping) -> Iterator[Prompt]:
    trap = play.state.mover.trap
    assert trap
    faces = " or ".join(map(str, wait_of(play, trap).faces))
    yield Roll(
        key="escape",
        seat=play.state.turn,
        text="Roll to get free.",
        why=f"You need to throw {faces}.",
        doing="is trying to get free",
        lesson="wait",
        dice=play.kit.box.dice,
    )


def try_to_escape(play: DataPlay, step: Escaping, prompt: Prompt, faces: list[Face]) -> None:
    state, trap = play.state, play.state.mover.trap
    assert trap
    play.emit("dice.rolled", state.turn, cue="roll", purpose="escape", faces=faces, total=total_of(faces))
    if set(faces) & set(wait_of(play, trap).faces):
        free(play, state.turn, "roll")
        state.replace_step(Rolling())
    else:
        play.emit("pawn.waiting", state.turn, space=state.mover.spaces[0] or "")
        state.replace_step()
