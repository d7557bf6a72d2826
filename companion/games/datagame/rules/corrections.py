"""What the host may put right: a verdict, where a pawn stands, a counter, and who must wait."""

from collections.abc import Iterator

from companion.engine.corrections import PREFIX, Corrections
from companion.engine.prompts import Choose, Move, Option, Prompt
from companion.games.datagame.kit import DataPlay
from companion.games.datagame.rules import counters, questions
from companion.games.datagame.rules.movement import pawn_id
from companion.games.datagame.steps import Escaping, Rolling
from companion.games.datagame.wording import space_button


def _offer(play: DataPlay) -> Iterator[Prompt]:
    state = play.state
    if state.appeal:
        answered = state.appeal.answered
        was, instead = ("right", "wrong") if answered.right else ("wrong", "right")
        yield Choose(
            key=f"{PREFIX}overrule",
            seat=answered.seat,
            text=f"{play.name(answered.seat)}'s last answer was counted as {was}.",
            why=f"The card says “{questions.question_of(play, answered.asked).answers[0]}”. "
            "Overruling takes play back to that moment.",
            required=False,
            options=(Option(instead, f"Overrule: count it as {instead}"),),
        )
    if state.winner is None:
        spaces = tuple(
            Option(space, space_button(play.kit.track.label(space))) for space in play.kit.track.spots
        )
        for seat in range(len(state.seats)):
            yield from _for_seat(play, seat, spaces)


def _for_seat(play: DataPlay, seat: int, spaces: tuple[Option, ...]) -> Iterator[Prompt]:
    own, name, rules = play.state.seats[seat], play.name(seat), play.kit.rules
    for number in range(len(own.spaces)):
        which = f"{rules.players.piece} {number + 1}" if len(own.spaces) > 1 else rules.players.piece
        yield Move(
            key=f"{PREFIX}place-{number}",
            seat=seat,
            text=f"Put {name}'s {which} on another space.",
            why="The new space has no effect.",
            required=False,
            pawn=pawn_id(play, seat, number),
            options=spaces,
        )
    if rules.counters:
        yield Choose(
            key=f"{PREFIX}counter",
            seat=seat,
            text=f"Change {name}'s counters.",
            required=False,
            options=tuple(
                Option(f"{sign}{key}", f"{verb} {counter.counted(1)}")
                for key, counter in rules.counters.items()
                for sign, verb in (("+", "Give"), ("-", "Take away"))
            ),
        )
    if own.trap or own.misses:
        options = (Option("free", "Let them play on"),)
        yield Choose(
            key=f"{PREFIX}free", seat=seat, text=f"{name} is waiting.", required=False, options=options
        )


def _release(play: DataPlay, seat: int) -> None:
    state = play.state
    state.seats[seat].trap = None
    if seat == state.turn and isinstance(state.agenda[0], Escaping):
        state.replace_step(Rolling())


def _place(play: DataPlay, prompt: Prompt, space: str) -> None:
    number = int(prompt.key.rpartition("-")[2])
    play.state.seats[prompt.seat].spaces[number] = space
    _release(play, prompt.seat)
    pawn = pawn_id(play, prompt.seat, number)
    play.emit("pawn.placed", prompt.seat, cue="warp", spaces=(space,), pawn=pawn, space=space)


def _counter(play: DataPlay, prompt: Prompt, answer: str) -> None:
    play.emit("counter.corrected", prompt.seat, counter=answer[1:])
    counters.change(play, prompt.seat, answer[1:], 1 if answer[0] == "+" else -1)


def _free(play: DataPlay, prompt: Prompt, answer: str) -> None:
    own = play.state.seats[prompt.seat]
    own.misses = 0
    _release(play, prompt.seat)
    play.emit("pawn.freed", prompt.seat, how="host", space=own.spaces[0] or "")


def _overrule(play: DataPlay, prompt: Prompt, answer: str) -> None:
    questions.overrule(play)


CORRECTIONS = Corrections(
    _offer, {"overrule": _overrule, "place": _place, "counter": _counter, "free": _free}
)
