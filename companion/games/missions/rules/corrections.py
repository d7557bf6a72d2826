"""What the host may put right. Every correction is logged for all to see."""

from collections.abc import Iterator

from companion.engine.corrections import PREFIX, Corrections
from companion.engine.prompts import Choose, Move, Option, Prompt
from companion.engine.roll_off import RollOff
from companion.games.missions.rules import movement
from companion.games.missions.rules.landing import put_marker
from companion.games.missions.rules.missions import review_missions
from companion.games.missions.rules.turns import end_turn
from companion.games.missions.state import MissionsPlay, described, galaxy_of, held_by, on_move, place
from companion.games.missions.steps import AtHelm, Teleporting, Warping

DOING = "is being overruled"


def _offer(play: MissionsPlay) -> Iterator[Prompt]:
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


def _for_seat(play: MissionsPlay, seat: int) -> Iterator[Prompt]:
    name, colour, held = play.name(seat), play.state.players[seat].colour, held_by(play, seat)
    yield Move(
        key=f"{PREFIX}put-{colour}",
        seat=seat,
        pawn=colour,
        text=f"Put {name}'s ship somewhere else.",
        why="It draws nothing and takes no control there.",
        doing=DOING,
        options=tuple(Option(space, label) for space, label in galaxy_of(play).labels.items()),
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


def _skip_turn(play: MissionsPlay, prompt: Prompt, answer: str) -> None:
    play.emit("turn.skipped", prompt.seat)
    if isinstance(play.state.step, AtHelm | Teleporting):
        on_move(play).boosted = False
    end_turn(play)


def _put_ship(play: MissionsPlay, prompt: Prompt, space: str) -> None:
    play.emit("pawn.placed", prompt.seat, pawn=play.state.players[prompt.seat].colour, **place(play, space))
    movement.put(play, prompt.seat, space)


def _toggle_marker(play: MissionsPlay, prompt: Prompt, space: str) -> None:
    seat, star = prompt.seat, play.state.explored[space]
    if seat in star.holders:
        play.emit("marker.removed", seat, **place(play, space))
        star.holders.remove(seat)
        return
    play.emit("marker.added", seat, **place(play, space))
    put_marker(play, seat, space)
    visited = play.state.captains[seat].visited
    if play.kit.is_civilization(star.card) and space not in visited:
        visited.append(space)
    review_missions(play, seat)


def _undeclare(play: MissionsPlay, prompt: Prompt, answer: str) -> None:
    play.emit("mission.revoked", prompt.seat)
    play.state.captains[prompt.seat].done.remove("")


def _unexplore(play: MissionsPlay, prompt: Prompt, space: str) -> None:
    state = play.state
    play.emit("star.reset", **place(play, space))
    card = state.explored.pop(space).card
    drawn = [copy for copy, kind in play.kit.star_deck.items() if kind == card and copy not in state.deck]
    if len(drawn) > sum(star.card == card for star in state.explored.values()):
        state.deck.append(drawn[0])
    state.latest = None
    for captain in state.captains:
        captain.visited = [star for star in captain.visited if star != space]


CORRECTIONS = Corrections(
    _offer,
    {
        "skip": _skip_turn,
        "put": _put_ship,
        "marker": _toggle_marker,
        "undeclare": _undeclare,
        "unexplore": _unexplore,
    },
)
