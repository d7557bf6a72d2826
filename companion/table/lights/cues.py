"""Choosing what to light, from public facts alone."""

from collections import defaultdict
from collections.abc import Iterator

from companion.engine.colours import COLOURS
from companion.engine.play import Event
from companion.engine.prompts import Choose, Move, Roll
from companion.table.input.expected import ExpectedBoard
from companion.table.input.pawn_tracker import Misplaced
from companion.table.input.physical_input import PhysicalInput
from companion.table.lights.animation import Flash, LightCue, cue, shared
from companion.table.session import Session

FLASH_SECONDS = 1.5


def lit_move(session: Session, sensors: PhysicalInput) -> Move | None:
    """Of several ships that may move, only one has its stops lit."""
    moves = {key: p for key, p in session.open.items() if isinstance(p, Move) and p.lit and not p.secret}
    picked = sensors.countdown or sensors.cursor
    for key in (picked.prompt if picked else None, sensors.selected):
        if key in moves:
            return moves[key]
    required = [move for move in moves.values() if move.required]
    if required:
        return required[0]
    # Lighting a move that is only an alternative to rolling would suggest that the dice had been thrown.
    return (
        None if any(isinstance(p, Roll) for p in session.open.values()) else next(iter(moves.values()), None)
    )


def standing_cues(session: Session, sensors: PhysicalInput, misplaced: list[Misplaced]) -> Iterator[LightCue]:
    expected, players = sensors.expected, session.players
    if session.winner is not None:
        yield cue(
            "victory", (space.id for space in session.board.spaces), COLOURS[players[session.winner].colour]
        )
        return
    owned = defaultdict(list)
    for space, colour in session.glow.items():
        owned[colour].append(space)
    for colour, spaces in owned.items():
        if isinstance(colour, str):
            yield cue("owned", spaces, COLOURS.get(colour, colour))
        else:
            yield shared(spaces, (COLOURS.get(owner, owner) for owner in colour))
    # A bot's pawn need not be on the board, so its light stands in for it.
    for seat, player in enumerate(players):
        if player.bot and seat != expected.turn:
            yield cue("owned", _spaces_of(expected, seat), COLOURS[player.colour])
    yield cue("turn", _spaces_of(expected, expected.turn), COLOURS[players[expected.turn].colour])
    if move := lit_move(session, sensors):
        yield from _move_cues(move, sensors)
    for prompt in session.open.values():
        if isinstance(prompt, Choose) and prompt.required and not prompt.secret:
            places = (
                o.space or (o.pawn in expected.pawns and expected.belongs(o.pawn)) for o in prompt.options
            )
            yield cue("stop", (place for place in places if place))
    if sensors.countdown and sensors.countdown.seconds >= 1:
        yield cue("cursor", [sensors.countdown.space])
    elif sensors.cursor:
        option = sensors.cursor.option
        is_move = isinstance(expected.prompts[sensors.cursor.prompt], Move)
        place = (
            option.id
            if is_move
            else option.space or (option.pawn in expected.pawns and expected.belongs(option.pawn))
        )
        yield cue("cursor", [place] if place else [])
    yield from _guidance(session, sensors, misplaced)


def _move_cues(move: Move, sensors: PhysicalInput) -> Iterator[LightCue]:
    # Many routes at once would hide the stops, so then only the one being looked at is traced.
    routes = [option.route for option in move.options] if len(move.options) <= 2 else []
    if sensors.cursor:
        routes = [sensors.cursor.option.route]
    stops = {option.id for option in move.options}
    yield cue("path", (space for route in routes for space in route if space not in stops))
    for tone in dict.fromkeys(option.tone for option in move.options):
        yield cue("stop" if tone == "plain" else tone, (o.id for o in move.options if o.tone == tone))


def _guidance(session: Session, sensors: PhysicalInput, misplaced: list[Misplaced]) -> Iterator[LightCue]:
    for stray in misplaced:
        owner = session.players[sensors.expected.pawns[stray.pawn].seat]
        yield cue("belongs", [stray.belongs] if stray.belongs else [], COLOURS[owner.colour])
    seen_at = [sensors.sightings.seen[stray.pawn].space for stray in misplaced]
    if question := sensors.which():
        seen_at.append(question[0].space)
    yield cue("misplaced", (space for space in seen_at if space))


def flashes(session: Session, expected: ExpectedBoard, events: list[Event], now: float) -> Iterator[Flash]:
    for event in events:
        if event.cue and event.only is None:
            seat = expected.turn if event.seat is None else event.seat
            meaning = "trail" if event.cue == "path" else event.cue
            spaces = event.spaces or _spaces_of(expected, seat)
            yield Flash(cue(meaning, spaces, COLOURS[session.players[seat].colour]), now + FLASH_SECONDS)


def _spaces_of(expected: ExpectedBoard, seat: int) -> list[str]:
    return [pawn.space for pawn in expected.pawns.values() if pawn.seat == seat and pawn.space]
