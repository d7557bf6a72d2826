"""What the host may put right. Every correction is logged for all to see."""

from collections.abc import Iterator

from companion.engine.prompts import Choose, Move, Option, Prompt
from companion.engine.roll_off import RollOff
from companion.games.missions import travel
from companion.games.missions.orders import review_missions
from companion.games.missions.stars import put_marker
from companion.games.missions.state import (
    AtHelm,
    Teleporting,
    Voyage,
    Warping,
    chart_of,
    described,
    held_by,
    on_move,
    place,
)
from companion.games.missions.turns import end_turn

PREFIX = "host-"
DOING = "is being overruled"


def corrections(play: Voyage) -> Iterator[Prompt]:
    state = play.state
    if state.winner is not None:
        return
    if state.turns:
        options = [Option("skip", f"End {play.name(state.turn)}'s turn")]
        yield _choice("skip", state.turn, "End this turn now.", "Play passes to the left.", options)
    # A landing that is half done depends on where the ships and markers are.
    if not isinstance(state.step, RollOff | AtHelm | Warping | Teleporting):
        return
    for seat, captain in enumerate(state.captains):
        if not captain.finished:
            yield from _for_seat(play, seat)
    if state.explored:
        options = [Option(space, described(play, space), space=space) for space in state.explored]
        why = "For a card that was named wrongly. It goes under the deck, and its markers come off."
        yield _choice("unexplore", state.turn, "Make a star unexplored again.", why, options)


def _choice(key: str, seat: int, text: str, why: str, options: list[Option]) -> Choose:
    return Choose(
        key=PREFIX + key, seat=seat, text=text, why=why, doing=DOING, options=tuple(options), required=False
    )


def _for_seat(play: Voyage, seat: int) -> Iterator[Prompt]:
    name, colour, held = play.name(seat), play.state.players[seat].colour, held_by(play, seat)
    yield Move(
        key=f"{PREFIX}put-{colour}",
        seat=seat,
        pawn=colour,
        text=f"Put {name}'s ship somewhere else.",
        why="It draws nothing and takes no control there.",
        doing=DOING,
        options=tuple(Option(space, label) for space, label in chart_of(play).labels.items()),
        required=False,
    )
    markers = [
        Option(
            space,
            described(play, space),
            "Remove the marker" if space in held else "Give control",
            space=space,
        )
        for space in play.state.explored
        if space in held or len(held) < play.kit.markers
    ]
    if markers:
        text, why = f"Add or remove one of {name}'s markers.", "A mission that this completes turns face up."
        yield _choice(f"marker-{colour}", seat, text, why, markers)
    if "" in play.state.captains[seat].done and play.state.captains[seat].declares:
        text, why = f"Take back a mission that {name} declared.", "For one that was not really done."
        yield _choice(f"undeclare-{colour}", seat, text, why, [Option("undeclare", "Take it back")])


def overrule(play: Voyage, prompt: Prompt, answer: str) -> None:
    seat, state = prompt.seat, play.state
    match prompt.key.split("-")[1]:
        case "skip":
            play.emit("turn.skipped", seat)
            if isinstance(state.step, AtHelm | Teleporting):
                on_move(play).boosted = False
            end_turn(play)
        case "put":
            play.emit("pawn.placed", seat, pawn=state.players[seat].colour, **place(play, answer))
            travel.put(play, seat, answer)
        case "marker" if seat in state.explored[answer].holders:
            play.emit("marker.removed", seat, **place(play, answer))
            state.explored[answer].holders.remove(seat)
        case "marker":
            play.emit("marker.added", seat, **place(play, answer))
            put_marker(play, seat, answer)
            visited = state.captains[seat].visited
            if play.kit.is_civilization(state.explored[answer].card) and answer not in visited:
                visited.append(answer)
            review_missions(play, seat)
        case "undeclare":
            play.emit("mission.revoked", seat)
            state.captains[seat].done.remove("")
        case "unexplore":
            play.emit("star.reset", **place(play, answer))
            _unexplore(play, answer)


def _unexplore(play: Voyage, space: str) -> None:
    state = play.state
    card = state.explored.pop(space).card
    drawn = [copy for copy, kind in play.kit.star_deck.items() if kind == card and copy not in state.deck]
    if len(drawn) > sum(star.card == card for star in state.explored.values()):
        state.deck.append(drawn[0])
    state.latest = None
    for captain in state.captains:
        captain.visited = [star for star in captain.visited if star != space]
