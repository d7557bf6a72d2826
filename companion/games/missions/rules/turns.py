"""Setting up, taking turns, and winning."""

from companion.engine.chance import Chance
from companion.engine.play import Play, Player
from companion.engine.roll_off import RollOff
from companion.engine.turns import TurnOrder
from companion.games.missions.box import HAND
from companion.games.missions.kit import Kit
from companion.games.missions.state import (
    Captain,
    MissionsPlay,
    State,
    galaxy_of,
    held_by,
    home_of,
    is_homeward,
    on_move,
)
from companion.games.missions.steps import AtHelm, Briefing, Teleporting, Warping
from companion.games.missions.tiles import SLOTS


def set_up(kit: Kit, players: list[Player], seed: str) -> MissionsPlay:
    chance = Chance(seed)
    loose = [tile for tile in range(SLOTS) if tile not in kit.laid.values()]
    pile = iter(chance.shuffled("tiles", loose) if kit.shuffle_tiles else loose)
    state = State(
        players=players,
        chance=chance,
        arrangement=tuple(kit.laid[slot] if slot in kit.laid else next(pile) for slot in range(SLOTS)),
        captains=[Captain(kit.tile_set.frame.ports[p.colour], teleports=int(kit.quick)) for p in players],
        deck=chance.shuffled("stars", kit.star_deck),
        step=Briefing(),
    )
    play = Play(kit, state)
    play.emit("tiles.laid", tiles=[kit.tile_set.tiles[index].number for index in state.arrangement])
    if kit.quick:
        play.emit("quick.started", goal=kit.goal)
    for seat, player in enumerate(players):
        if kit.cards == "table" or player.bot:
            deal_missions(play, seat)
        else:
            state.captains[seat].declares = kit.cards == "box"
    finish_briefing(play)
    return play


def deal_missions(play: MissionsPlay, seat: int) -> None:
    """Each seat has its own part of one shuffle, so a hand never depends on what a rival has scanned."""
    captain = play.state.captains[seat]
    pile = sorted(play.kit.mission_deck, key=lambda mission: play.state.chance.peek(f"missions/{mission}"))
    cut = pile[seat * HAND :] + pile[: seat * HAND]
    wanted = max(0, HAND - len(captain.missions) - len(captain.done))
    captain.missions += [mission for mission in cut if mission not in captain.missions][:wanted]
    captain.declares = False


def unbriefed(play: MissionsPlay) -> list[int]:
    return [seat for seat, c in enumerate(play.state.captains) if len(c.missions) < HAND and not c.declares]


def finish_briefing(play: MissionsPlay) -> None:
    if not unbriefed(play):
        play.state.step = RollOff(list(range(len(play.state.players))))


def roll_for_first(play: MissionsPlay, step: RollOff, faces: list[int]) -> None:
    if (first := step.record(play, sum(faces), faces)) is not None:
        play.state.first = first
        TURNS.begin_turn(play, first)


class MissionsTurns(TurnOrder[Kit, State]):
    def set_up_turn(self, play: MissionsPlay) -> None:
        play.state.step = AtHelm()

    def end_game(self, play: MissionsPlay) -> None:
        _win_on_standing(play)

    def round_limit(self, play: MissionsPlay) -> int | None:
        return play.kit.quick_turns // len(play.state.players) if play.kit.quick else None

    def has_finished(self, play: MissionsPlay, seat: int) -> bool:
        return play.kit.quick and play.state.captains[seat].finished


TURNS = MissionsTurns()
end_turn = TURNS.end_turn


def excuse_if_home(play: MissionsPlay) -> None:
    """A declaration or the host can finish a ship's voyage in the middle of its own turn."""
    if on_move(play).finished and isinstance(play.state.step, AtHelm | Warping | Teleporting):
        end_turn(play)


def dock_if_home(play: MissionsPlay, seat: int) -> None:
    captain, home = play.state.captains[seat], home_of(play, seat)
    if captain.space != home or not is_homeward(play, seat):
        return
    captain.finished = True
    if play.kit.quick:
        play.emit("ship.docked", seat, cue="right", spaces=(home,), space=home)
    else:
        play.state.winner = seat
        play.emit(
            "game.won",
            seat,
            cue="right",
            spaces=(home,),
            reason="first",
            tie_break=False,
            missions=len(captain.done),
            space=home,
        )


def _win_on_standing(play: MissionsPlay) -> None:
    reasons = ("home", "missions", "stars", "nearest", "later")
    ranked = sorted(((standing(play, seat), seat) for seat in range(len(play.state.players))), reverse=True)
    (best, winner), (second, _) = ranked[:2]
    level = next(n for n in range(len(reasons)) if best[n] != second[n])
    tie_break = level > 1 or bool(level and best[0])
    play.state.winner = winner
    captain = play.state.captains[winner]
    play.emit(
        "game.won",
        winner,
        cue="right",
        reason=reasons[level],
        tie_break=tie_break,
        missions=len(captain.done),
        space=captain.space,
    )


def standing(play: MissionsPlay, seat: int) -> tuple[int, ...]:
    captain, home = play.state.captains[seat], home_of(play, seat)
    away = 0 if captain.space == home else galaxy_of(play).distances(captain.space, captain.starpath)[home]
    return (
        captain.finished,
        len(captain.done),
        len(held_by(play, seat)),
        -away,
        play.state.place_in_round(seat),
    )
