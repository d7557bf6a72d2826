"""Looking at number tokens, and winning lairs, ice planets and artifact planets."""

from collections.abc import Iterable
from functools import lru_cache

from companion.engine.prompts import Choose, Option, Prompt
from companion.engine.steps import Rule, Rules
from companion.games.starfarers.box import HAZARDS, is_hazard, token_name
from companion.games.starfarers.state import SOME_NUMBER, UNNAMED, StarfarersPlay, State
from companion.games.starfarers.steps import NamingToken, Peeking


@lru_cache(maxsize=64)
def _needed(hazard: str) -> tuple[str, int]:
    """The kind of expansion that wins it, and how many."""
    kind, strength = hazard.split()
    return HAZARDS[kind][1], int(strength)


def can_win(state: State, planet: int) -> bool:
    part, count = _needed(state.tokens[planet])
    return state.fleets[state.turn].parts[part] >= count


def worth_passing(state: State) -> set[int]:
    """The planets at which something would happen to the player on move. This is no secret."""
    if not state.hazards:
        return state.mover.unseen
    return state.mover.unseen | {planet for planet in state.hazards if can_win(state, planet)}


def explore(play: StarfarersPlay, route: Iterable[str]) -> None:
    """A ship of the player on move passes or stands on these intersections."""
    state, unseen = play.state, play.state.mover.unseen
    if not unseen and not state.hazards:
        return
    for planet in sorted(play.kit.star_map.passed(route)):
        if planet in unseen:
            _look(play, planet)
        if planet in state.hazards and can_win(state, planet):
            _conquer(play, planet)


def turn_up(state: State, planet: int) -> None:
    state.face_down.discard(planet)
    for fleet in state.fleets:
        fleet.unseen.discard(planet)


def _look(play: StarfarersPlay, index: int) -> None:
    state, seat, planet = play.state, play.state.turn, play.kit.star_map.planets[index]
    token = state.tokens[index]
    state.mover.unseen.discard(index)
    if is_hazard(token):
        _expose(play, index)
        return
    play.emit("planet.explored", seat, spaces=(planet.id,), lesson="exploring", planet=planet.id)
    if not play.kit.real_cards:
        play.emit("token.seen", seat, only=(seat,), reveals=True, planet=planet.id, token=token)
    elif token == UNNAMED and any(map(is_hazard, play.kit.stacks[planet.stack])):
        state.next(Peeking(index))


def _expose(play: StarfarersPlay, index: int) -> None:
    state, planet = play.state, play.kit.star_map.planets[index]
    turn_up(state, index)
    state.hazards.add(index)
    play.emit(
        "hazard.found",
        state.turn,
        cue="danger",
        spaces=(planet.id,),
        reveals=True,
        lesson="artifacts" if state.tokens[index].startswith("artifact") else "hazards",
        planet=planet.id,
        token=state.tokens[index],
    )


def _conquer(play: StarfarersPlay, index: int) -> None:
    state, planet = play.state, play.kit.star_map.planets[index]
    hazard = state.tokens[index]
    state.hazards.remove(index)
    state.mover.trophies.append(hazard)
    play.emit("hazard.won", state.turn, cue="gain", spaces=(planet.id,), planet=planet.id, token=hazard)
    if play.kit.real_cards:
        state.tokens[index] = SOME_NUMBER
        play.emit("token.due", planet=planet.id)
        state.next(NamingToken(index))
        return
    # The spares run out only if the host has added hazards.
    state.tokens[index] = token = state.chance.pick("spares", state.spare_tokens or play.kit.number_faces)
    if state.spare_tokens:
        state.spare_tokens.remove(token)
    play.emit("token.replaced", reveals=True, planet=planet.id, token=token)


def token_options(faces: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(face, token_name(face).capitalize()) for face in faces)


def _ask_peek(play: StarfarersPlay, step: Peeking) -> list[Prompt]:
    planet = play.kit.star_map.planets[step.planet]
    hazards = [face for face in play.kit.hazard_faces if face in play.kit.stacks[planet.stack]]
    number = Option("number", "A number", "Keep it secret, and put it back", space=planet.id)
    return [
        Choose(
            key=f"peek-{planet.id}",
            seat=play.state.turn,
            text=f"Look at the token on {planet.name}. What is it?",
            why="A number stays secret until a colony is founded beside it. Anything else is shown to all.",
            doing="is looking at a token",
            lesson="exploring",
            options=(number, *token_options(hazards)),
        )
    ]


def _peek(play: StarfarersPlay, step: Peeking, prompt: Prompt, token: str) -> None:
    state = play.state
    state.finish()
    state.tokens[step.planet] = SOME_NUMBER if token == "number" else token
    if token == "number":
        play.emit("token.returned", prompt.seat, planet=play.kit.star_map.planets[step.planet].id)
        return
    _expose(play, step.planet)
    if can_win(state, step.planet):
        _conquer(play, step.planet)


def _ask_number(play: StarfarersPlay, step: NamingToken) -> list[Prompt]:
    planet = play.kit.star_map.planets[step.planet]
    return [
        Choose(
            key=f"name-{planet.id}",
            seat=play.state.turn,
            text=f"Turn up the token on {planet.name}. What is its number?",
            why="The companion needs it to say who collects.",
            doing="is turning up a token",
            options=token_options(play.kit.number_faces),
        )
    ]


def _name(play: StarfarersPlay, step: NamingToken, prompt: Prompt, token: str) -> None:
    planet = play.kit.star_map.planets[step.planet]
    play.state.tokens[step.planet] = token
    play.emit("token.revealed", prompt.seat, spaces=(planet.id,), planet=planet.id, token=token)
    play.state.finish()


def _already_named(play: StarfarersPlay, step: Peeking | NamingToken) -> bool:
    """The host may have set the token meanwhile."""
    if named := play.state.tokens[step.planet] not in (UNNAMED, SOME_NUMBER):
        play.state.finish()
    return named


RULES: Rules = {
    Peeking: Rule(_ask_peek, _peek, _already_named),
    NamingToken: Rule(_ask_number, _name, _already_named),
}
