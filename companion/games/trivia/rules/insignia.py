"""Winning and losing insignia: Lock Phasers! and the Borg."""

from companion.engine.prompts import Choose, Option
from companion.games.trivia.kit import TriviaPlay
from companion.games.trivia.rules.turns import end_turn, roll_again, ship_on_move
from companion.games.trivia.steps import BorgAttack, Challenge, LockingPhasers, PickingCategory

DECLINE = "decline"


def gain_insignia(play: TriviaPlay, colour: str) -> None:
    seat, ship = play.state.turn, ship_on_move(play)
    ship.insignia.append(colour)
    # The ship's own space is left to show the verdict.
    quadrant = tuple(
        stop.id for stop in play.kit.track.stops if stop.quadrant == colour and stop.id != ship.space
    )
    play.emit(
        "insignia.won",
        seat,
        cue="gain",
        spaces=quadrant,
        lesson="insignia",
        colour=colour,
        space=ship.space,
        held=len(ship.insignia),
    )
    if len(ship.insignia) == play.kit.goal:
        play.emit("insignia.completed", seat, lesson="command", space=ship.space)


def _targets(play: TriviaPlay) -> list[tuple[int, str]]:
    ships = play.state.ships
    rivals = [seat for seat in play.others(play.state.turn) if not ships[seat].finished]
    return [(seat, colour) for seat in rivals for colour in ships[seat].insignia]


def land_on_phasers(play: TriviaPlay) -> None:
    if _targets(play):
        play.state.step = LockingPhasers()
        return
    play.emit("duel.unavailable", play.state.turn, lesson="phasers")
    roll_again(play)


def phasers_prompt(play: TriviaPlay) -> Choose:
    held = ship_on_move(play).insignia
    targets = (
        Option(
            f"{seat}-{colour}",
            f"{play.name(seat)}'s {colour} insignia",
            "You have one, so it goes to the bin" if colour in held else "",
            space=play.state.ships[seat].space,
            pawn=play.state.players[seat].colour,
            colour=colour,
        )
        for seat, colour in _targets(play)
    )
    return Choose(
        key="challenge",
        seat=play.state.turn,
        text="Attack an insignia, or hold fire.",
        why="A right answer takes it. A miss only ends your turn.",
        doing="is picking a target",
        lesson="phasers",
        options=(*targets, Option(DECLINE, "Hold fire and roll")),
    )


def lock_phasers(play: TriviaPlay, target: str) -> None:
    seat = play.state.turn
    if target == DECLINE:
        play.emit("duel.declined", seat)
        roll_again(play)
        return
    number, colour = target.split("-")
    defender = int(number)
    space = play.state.ships[defender].space
    play.emit(
        "duel.started",
        seat,
        cue="danger",
        spaces=(space,),
        defender=defender,
        colour=colour,
        origin=ship_on_move(play).space,
        space=space,
    )
    play.state.step = PickingCategory(Challenge(defender), colour)


def win_challenge(play: TriviaPlay, defender: int, colour: str) -> None:
    play.state.ships[defender].insignia.remove(colour)
    binned, space = colour in ship_on_move(play).insignia, play.state.ships[defender].space
    play.emit(
        "insignia.captured", defender, attacker=play.state.turn, colour=colour, binned=binned, space=space
    )
    if not binned:
        gain_insignia(play, colour)
    roll_again(play)


def land_in_borg_space(play: TriviaPlay, *, sent_by_q: bool) -> None:
    seat, ship = play.state.turn, ship_on_move(play)
    if not ship.insignia:
        play.emit("borg.scanned", seat, cue="danger", spaces=(ship.space,), lesson="borg", space=ship.space)
        end_turn(play)
        return
    play.emit(
        "borg.attacked", seat, cue="danger", spaces=(ship.space,), colour=ship.insignia[-1], space=ship.space
    )
    play.state.step = PickingCategory(BorgAttack(sent_by_q), ship.insignia[-1])


def beat_borg(play: TriviaPlay, sent_by_q: bool) -> None:
    play.emit("borg.repelled", play.state.turn, space=ship_on_move(play).space)
    if sent_by_q:
        end_turn(play)
    else:
        roll_again(play)


def lose_to_borg(play: TriviaPlay) -> None:
    seat, ship = play.state.turn, ship_on_move(play)
    colour = ship.insignia.pop()
    play.emit("borg.assimilated", seat, cue="danger", spaces=(ship.space,), colour=colour, space=ship.space)
    end_turn(play)
