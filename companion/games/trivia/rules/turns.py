"""Setting up, whose turn it is, and how the game ends."""

from math import ceil

from companion.engine.chance import Chance
from companion.engine.play import Play, Player
from companion.engine.prompts import D6, Roll
from companion.engine.roll_off import RollOff
from companion.engine.turns import TurnOrder
from companion.games.trivia.kit import (
    QUICK_HEAD_START,
    QUICK_TURNS,
    QUICK_TURNS_FOR_FEW,
    Kit,
    TriviaPlay,
)
from companion.games.trivia.state import Starship, State
from companion.games.trivia.steps import BreakingTie, LeavingCommand, Over, PickingColour, Rolling


def set_up(kit: Kit, players: list[Player], seed: str) -> TriviaPlay:
    ships = [Starship(kit.track.home(player.colour).id) for player in players]
    play = Play(
        kit, State(players=players, chance=Chance(seed), ships=ships, step=RollOff([*range(len(ships))]))
    )
    if kit.quick and kit.few_people:
        play.emit("quick.started", goal=kit.goal, head_start=False)
    elif kit.quick:
        for ship in ships:
            quadrants = [stop.colour for stop in kit.track.ahead(ship.space) if stop.kind == "engage"]
            # The lap ends at home, so those just before it are the furthest to fly to.
            ship.insignia = quadrants[-1 - QUICK_HEAD_START : -1]
        play.emit("quick.started", goal=kit.goal, head_start=True)
    return play


def ship_on_move(play: TriviaPlay) -> Starship:
    return play.state.ships[play.state.turn]


def is_qualified(play: TriviaPlay, ship: Starship) -> bool:
    return len(ship.insignia) >= play.kit.goal


class TriviaTurns(TurnOrder[Kit, State]):
    last_round_lesson = "equal-turns"

    def set_up_turn(self, play: TriviaPlay) -> None:
        play.state.run = 0
        set_first_step(play)

    def end_game(self, play: TriviaPlay) -> None:
        _rank_the_ships(play)

    def round_limit(self, play: TriviaPlay) -> int | None:
        turns = QUICK_TURNS_FOR_FEW if play.kit.few_people else QUICK_TURNS
        return ceil(turns / len(play.state.ships)) if play.kit.quick else None

    def has_finished(self, play: TriviaPlay, seat: int) -> bool:
        return play.state.ships[seat].finished


TURNS = TriviaTurns()
end_turn = TURNS.end_turn


def roll_for_first(play: TriviaPlay, step: RollOff, face: int) -> None:
    if (first := step.record(play, face, [face])) is not None:
        play.state.first = first
        TURNS.begin_turn(play, first)


def set_first_step(play: TriviaPlay) -> None:
    """The space that a ship starts from has no effect, unless it is the centre."""
    ship = ship_on_move(play)
    if ship.space != play.kit.track.command.id:
        play.state.step = Rolling()
    else:
        play.state.step = PickingColour() if is_qualified(play, ship) else LeavingCommand()


def has_had_enough(play: TriviaPlay) -> bool:
    return play.kit.run_limit is not None and play.state.run >= play.kit.run_limit


def roll_again(play: TriviaPlay) -> None:
    if has_had_enough(play):
        play.emit("turn.limited", play.state.turn, lesson="run", run=play.kit.run_limit)
        end_turn(play)
    else:
        play.state.step = Rolling()


def pass_the_final(play: TriviaPlay) -> None:
    seat = play.state.turn
    if not play.kit.quick:
        _win(play, seat, "final")
        return
    ship_on_move(play).finished = True
    if play.left_of(seat) != play.state.first:
        play.emit("final.passed", seat, lesson="equal-turns", space=ship_on_move(play).space)
    end_turn(play)


def standing(ship: Starship) -> tuple[int, ...]:
    return ship.finished, len(ship.insignia), ship.right, -ship.wrong


def _rank_the_ships(play: TriviaPlay) -> None:
    marks = [standing(ship) for ship in play.state.ships]
    leaders = list(range(len(marks)))
    for test, reason in enumerate(("final", "insignia", "right", "wrong")):
        best = max(marks[seat][test] for seat in leaders)
        leaders = [seat for seat in leaders if marks[seat][test] == best]
        if len(leaders) == 1:
            _win(play, leaders[0], reason)
            return
    _roll_to_win(play, tuple(leaders))


def _roll_to_win(play: TriviaPlay, contenders: tuple[int, ...]) -> None:
    play.emit("game.tied", seats=list(contenders))
    play.state.step, play.state.turn = BreakingTie(contenders), contenders[0]


def tie_prompt(play: TriviaPlay) -> Roll:
    return Roll(
        key="tie",
        seat=play.state.turn,
        text="Roll to break the tie.",
        why="You are level on insignia and on answers, so the highest roll wins the game.",
        doing="is rolling to break the tie",
        dice=(D6,),
    )


def break_tie(play: TriviaPlay, step: BreakingTie, face: int) -> None:
    state, rolls = play.state, (*step.rolls, face)
    play.emit("dice.rolled", state.turn, cue="roll", purpose="tie", faces=[face], total=face)
    if len(rolls) < len(step.contenders):
        state.step, state.turn = BreakingTie(step.contenders, rolls), step.contenders[len(rolls)]
        return
    best = tuple(seat for seat, roll in zip(step.contenders, rolls, strict=True) if roll == max(rolls))
    if len(best) == 1:
        _win(play, best[0], "roll")
    else:
        _roll_to_win(play, best)


def _win(play: TriviaPlay, seat: int, reason: str) -> None:
    play.state.winner, play.state.turn, play.state.step = seat, seat, Over()
    play.emit("game.won", seat, reason=reason, space=play.state.ships[seat].space)
