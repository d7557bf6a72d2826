"""Mission cards: what each asks, how far along it is, and turning it face up."""

from companion.engine.answers import Illegal
from companion.games.missions.box import HAND, HOME, Mission
from companion.games.missions.kit import Kit
from companion.games.missions.rules.turns import dock_if_home, finish_briefing
from companion.games.missions.state import MissionsPlay, galaxy_of, home_of
from companion.games.missions.tiles import port_label


def task(kit: Kit, mission: Mission) -> str:
    """What to do, worded from the card's terms so that the two cannot disagree."""
    match mission.kind:
        case "control" if mission.count == 1:
            return f"Control {place_name(kit, mission.target)}."
        case "control":
            return f"Control {mission.count} {kit.star_cards[mission.target].name} stars at once."
        case "sector":
            stars = "any star" if mission.count == 1 else f"{mission.count} stars at once"
            return f"Control {stars} in the {mission.target.title()} sector."
        case "delivery":
            return f"Stop at {place_name(kit, mission.target)}, then at {place_name(kit, mission.to)}."


def place_name(kit: Kit, place: str) -> str:
    if place in kit.star_cards:
        name = kit.star_cards[place].name
        return f"any {name}" if name.lower().endswith(" star") else f"any {name} star"
    return "your starbase" if place == HOME else port_label(place)


def known_places(play: MissionsPlay, seat: int, place: str) -> list[str]:
    if place in play.kit.star_cards:
        return [space for space, star in play.state.explored.items() if star.card == place]
    return [home_of(play, seat) if place == HOME else galaxy_of(play).ports[place]]


def next_place(play: MissionsPlay, seat: int, mission: Mission) -> str:
    return mission.to if mission.id in play.state.captains[seat].cargo else mission.target


def progress(play: MissionsPlay, seat: int, mission: Mission) -> tuple[int, int, list[str]]:
    """How many parts are done, how many there are, and the spaces known to add one."""
    if mission.kind == "delivery":
        collected = mission.id in play.state.captains[seat].cargo
        return int(collected), 2, known_places(play, seat, next_place(play, seat, mission))
    sector = mission.kind == "sector"
    stars = galaxy_of(play).facing[mission.target] if sector else known_places(play, seat, mission.target)
    explored, visited = play.state.explored, play.state.captains[seat].visited
    others = [star for star in stars if star not in explored or seat not in explored[star].holders]
    return len(stars) - len(others), mission.count, [star for star in others if star not in visited]


def review_missions(play: MissionsPlay, seat: int, stop: str = "") -> None:
    """After the captain's own landing on `stop`. Collecting is silent, as even a private event could show."""
    captain = play.state.captains[seat]
    for mission in [play.kit.missions[name] for name in captain.missions]:
        have, need, useful = progress(play, seat, mission)
        if mission.kind == "delivery" and stop in useful:
            have += 1
            captain.cargo = [name for name in captain.cargo if name != mission.id]
            if have < need:
                captain.cargo.append(mission.id)
        if have >= need:
            captain.missions.remove(mission.id)
            play.emit(
                "mission.completed",
                seat,
                cue="right",
                spaces=(stop,) if stop else (),
                reveals=True,
                lesson="mission",
                mission=mission.id,
                space=captain.space,
            )
            _turn_face_up(play, seat, mission.id)


def declare(play: MissionsPlay, seat: int) -> None:
    play.emit("mission.declared", seat, cue="right", space=play.state.captains[seat].space)
    _turn_face_up(play, seat, "")
    if play.state.captains[seat].landed:
        dock_if_home(play, seat)


def _turn_face_up(play: MissionsPlay, seat: int, mission: str) -> None:
    done = play.state.captains[seat].done
    done.append(mission)
    if len(done) == play.kit.goal:
        home = home_of(play, seat)
        play.emit("ship.homeward", seat, cue="gain", spaces=(home,), lesson="homeward", space=home)


def scan_mission(play: MissionsPlay, seat: int, card: str) -> None:
    """A card in a rival's hand is not refused: the refusal would tell what the rival holds."""
    hand = play.state.captains[seat].missions
    if card not in play.kit.missions:
        raise Illegal("That is not a mission card of this game. Scan one, or let the table deal.")
    if card in hand:
        raise Illegal("You have scanned that mission already. Scan your next card.")
    hand.append(card)
    play.emit("mission.scanned", seat, number=len(hand), of=HAND)
    finish_briefing(play)
