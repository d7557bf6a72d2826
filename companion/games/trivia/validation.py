"""Why a traced board cannot be played, in words that say what to change."""

from collections import Counter
from collections.abc import Iterator

from companion.engine.plan import Fault, Plan, Sheet
from companion.games.trivia.board import Track, loop_of, track_links
from companion.games.trivia.box import DECK_COLOURS


def track_faults(plan: Plan) -> list[Fault]:
    if len(plan.sheets) > 1:
        return [Fault("A trivia board is one sheet. Delete the others.", plan.sheets[1].id)]
    sheet = plan.sheets[0]
    found = [*_miscounted(sheet), *_loose_ends(sheet)] or [*_cut_off(sheet)] or [*_lacking(Track(sheet))]
    return [Fault(text, sheet.id, spaces) for text, spaces in found]


Finding = tuple[str, tuple[str, ...]]


def _miscounted(sheet: Sheet) -> Iterator[Finding]:
    singles = {"Star Fleet Command": tuple(spot.id for spot in sheet.spaces if spot.kind == "command")}
    for colour in DECK_COLOURS:
        singles[f"{colour} Engage!"] = tuple(
            spot.id for spot in sheet.spaces if spot.kind == "engage" and spot.traits["colour"] == colour
        )
    for name, spaces in singles.items():
        if not spaces:
            yield f"The board has no {name} space. Add one.", ()
        elif len(spaces) > 1:
            yield f"The board has {len(spaces)} {name} spaces: {', '.join(spaces)}. Keep one.", spaces


def _loose_ends(sheet: Sheet) -> Iterator[Finding]:
    links = track_links(sheet)
    out, into = Counter(a for a, _ in links), Counter(b for _, b in links)
    for space in (spot.id for spot in sheet.spaces if spot.kind != "command"):
        if not out[space]:
            yield f'The track stops at "{space}". Link it to the next space clockwise.', (space,)
        elif out[space] > 1:
            yield f'The track forks at "{space}". Keep only its link to the next space clockwise.', (space,)
        if not into[space]:
            yield f'Space "{space}" cannot be reached. Link the space before it to it.', (space,)


def _cut_off(sheet: Sheet) -> Iterator[Finding]:
    reached = {spot.id for spot in loop_of(sheet)}
    if apart := tuple(spot.id for spot in sheet.spaces if spot.kind != "command" and spot.id not in reached):
        yield (
            f"These spaces make a loop of their own: {', '.join(apart[:12])}. Join them to the track.",
            apart,
        )


def _lacking(track: Track) -> Iterator[Finding]:
    for colour in DECK_COLOURS:
        stops = [stop for stop in track.stops if stop.quadrant == colour]
        spaces = tuple(stop.id for stop in stops)
        if not any(stop.kind == "wormhole" for stop in stops):
            yield f"The {colour} quadrant has no wormhole. Add one.", spaces
        if not any(stop.earns_insignia for stop in stops):
            yield f"The {colour} quadrant has no {colour} question to earn its insignia on. Add one.", spaces
