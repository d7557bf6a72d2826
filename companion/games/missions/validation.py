"""Why a traced frame and tiles cannot be played, in every arrangement."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from math import dist

from msgspec import Struct

from companion.engine.plan import Fault, Plan, Sheet
from companion.games.missions.tiles import (
    BASES,
    LETTERS,
    PLANETS,
    PORT_KINDS,
    SLOTS,
    STARPATHS,
    Junction,
    Point,
    TileSet,
    at,
    gap,
    is_frame,
    middle,
    of_kind,
    port_label,
    port_name,
    read_tile,
    read_tile_set,
    standing_room,
    starpaths,
)

MAX_SPACES = 150
MAX_LINKS_AT_A_SPACE = 8
# How far an edge mark may be from its side, as a share of that side's length.
EDGE_TOLERANCE = 0.08


class Network(Struct, frozen=True):
    """Spaces of one piece that a ship can fly between without leaving it, and the ways out."""

    spaces: tuple[str, ...]
    marks: tuple[str, ...]


def board_faults(plan: Plan) -> list[Fault]:
    frames = [sheet for sheet in plan.sheets if is_frame(sheet)]
    if len(frames) != 1:
        found = f"They are on {', '.join(sheet.name for sheet in frames)}" if frames else "No sheet has any"
        return [
            Fault(
                f"The starbases, planets and clips belong on one sheet, the frame. {found}. Put them on one."
            )
        ]
    if len(plan.sheets) != SLOTS + 1:
        return [
            Fault(f"There are {len(plan.sheets) - 1} sector tiles. Trace six, each on a sheet of its own.")
        ]
    faults = [
        Fault(f"{sheet.name}: {text}", sheet.id, spaces)
        for sheet in plan.sheets
        for text, spaces in (
            *(_frame_faults if is_frame(sheet) else _tile_faults)(sheet),
            *_link_faults(sheet),
        )
    ]
    if faults:
        return faults
    tile_set = read_tile_set(plan)
    return [*_boundary_faults(tile_set), *_name_faults(tile_set)] or list(_reach_faults(tile_set))


Finding = tuple[str, tuple[str, ...]]


def _one_each(found: Mapping[str, str], wanted: Iterable[str]) -> Iterator[Finding]:
    for name in wanted:
        spaces = tuple(space for space, called in found.items() if called == name)
        if len(spaces) != 1:
            yield (
                f"{name} appears {len(spaces)} times. Keep one." if spaces else f"{name} is missing. Add it.",
                spaces,
            )


def _frame_faults(sheet: Sheet) -> Iterator[Finding]:
    ports = {spot.id: port_label(port_name(spot)) for spot in of_kind(sheet, *PORT_KINDS)}
    yield from _one_each(ports, map(port_label, (*PLANETS, *BASES)))
    clips = of_kind(sheet, "clip")
    names = tuple(spot.id for spot in clips)
    if len(clips) != SLOTS:
        yield f"there are {len(clips)} clips. Put one on each of the hexagon's six corners.", names
    else:
        radii = [dist(at(clip), middle([at(each) for each in clips])) for clip in clips]
        if min(*radii, *(dist(at(a), at(b)) for a, b in permutations(clips, 2))) < max(10, 0.7 * max(radii)):
            yield "the clips do not make a hexagon. Put one on each corner of the tiles' recess.", names
    if stars := of_kind(sheet, "star"):
        yield "stars belong on the tiles. Remove these from the frame.", tuple(spot.id for spot in stars)


def _tile_faults(sheet: Sheet) -> Iterator[Finding]:
    stars = {spot.id: f"star {spot.traits['letter']}" for spot in of_kind(sheet, "star")}
    yield from _one_each(stars, (f"star {letter}" for letter in LETTERS))
    if len(sheet.outline) not in (0, 3):
        yield f"its outline has {len(sheet.outline)} corners. A sector tile needs three.", ()
    elif gap(*read_tile(sheet, 0).corners) < 10:
        yield "its outline is flat. Put its three corners on the corners of the tile.", ()
    for link in sheet.links:
        if link.kind not in STARPATHS:
            yield (
                f'the link from "{link.a}" to "{link.b}" needs one of the two starpath colours.',
                (link.a, link.b),
            )


def _link_faults(sheet: Sheet) -> Iterator[Finding]:
    if len(sheet.spaces) > MAX_SPACES:
        yield f"it has {len(sheet.spaces)} spaces and marks. Keep to {MAX_SPACES}.", ()
        return
    kinds = {spot.id: spot.kind for spot in sheet.spaces}
    links = Counter(end for a, b, _ in starpaths(sheet) for end in (a, b))
    for name, kind in kinds.items():
        if kind == "clip" and links[name]:
            yield f'the clip "{name}" is not a space. Remove its links.', (name,)
        elif kind != "clip" and not links[name]:
            yield f'"{name}" is on no starpath, so it cannot be reached. Link it or delete it.', (name,)
        elif links[name] > MAX_LINKS_AT_A_SPACE:
            yield f'"{name}" has {links[name]} links. Keep to {MAX_LINKS_AT_A_SPACE}.', (name,)
    for a, b, _ in starpaths(sheet):
        if kinds[a] == kinds[b] == "edge":
            yield f'the edge marks "{a}" and "{b}" are linked directly. Put a space between them.', (a, b)


def _boundary_faults(tile_set: TileSet) -> Iterator[Fault]:
    outer: list[tuple[Sheet, str, tuple[str, ...], Sequence[Point]]] = [
        (tile_set.frame.sheet, f"slot {n}", slot.marks, slot.corners[1:])
        for n, slot in enumerate(tile_set.frame.slots, 1)
    ]
    outer += [(tile.sheet, "the outer edge", tile.outer, tile.corners[1:]) for tile in tile_set.tiles]
    sides: list[tuple[Sheet, str, tuple[str, ...], Sequence[Point]]] = []
    for tile in tile_set.tiles:
        sides.append((tile.sheet, "the left side", tile.left, tile.corners[:2]))
        sides.append((tile.sheet, "the right side", tile.right, tile.corners[::2]))
    for boundaries in (outer, sides):
        usual = Counter(len(marks) for _, _, marks, _ in boundaries).most_common(1)[0][0]
        for sheet, called, marks, ends in boundaries:
            if len(marks) != usual:
                text = f"{called} has {len(marks)} edge mark(s), but the edges it can meet have {usual}."
                yield Fault(f"{sheet.name}: {text} Make them match.", sheet.id, marks)
            for spot in sheet.spaces:
                if spot.id in marks and gap(at(spot), *ends) > EDGE_TOLERANCE * dist(*ends):
                    text = (
                        f'the edge mark "{spot.id}" is not on a boundary. Move it to where its line leaves.'
                    )
                    yield Fault(f"{sheet.name}: {text}", sheet.id, (spot.id,))


def _name_faults(tile_set: TileSet) -> Iterator[Fault]:
    taken = {spot.id for spot in tile_set.frame.sheet.spaces}
    for tile in tile_set.tiles:
        for spot in standing_room(tile.sheet):
            if (name := tile.space_id(spot.id)) in taken:
                text = f'{tile.sheet.name}: "{spot.id}" shares the id "{name}" with another space. Rename it.'
                yield Fault(text, tile.sheet.id, (spot.id,))
            taken.add(name)


def _joined(groups: Sequence[Sequence[Hashable]], start: int) -> set[int]:
    """The groups that share a member with group `start`, directly or through others."""
    holding = defaultdict(list)
    for number, group in enumerate(groups):
        for member in group:
            holding[member].append(number)
    found, front = {start}, [start]
    while front:
        for member in groups[front.pop()]:
            front += [number for number in holding.pop(member, ()) if number not in found]
        found.update(front)
    return found


def _networks(sheet: Sheet) -> list[Network]:
    marks = {spot.id for spot in of_kind(sheet, "edge")}
    links = [((a, colour), (b, colour)) for a, b, colour in starpaths(sheet)]
    left, networks = set(range(len(links))), []
    while left:
        joined = _joined(links, min(left))
        left -= joined
        names = {name for number in joined for name, _ in links[number]}
        networks.append(Network(tuple(sorted(names - marks)), tuple(sorted(names & marks))))
    return networks


def _reach_faults(tile_set: TileSet) -> Iterator[Fault]:
    def placed(
        sheet: Sheet, junctions: Mapping[str, Junction]
    ) -> list[tuple[Sheet, Network, list[Junction]]]:
        return [(sheet, net, [junctions[mark] for mark in net.marks]) for net in networks[sheet.id]]

    frame = tile_set.frame
    networks = {
        sheet.id: _networks(sheet) for sheet in (frame.sheet, *(tile.sheet for tile in tile_set.tiles))
    }
    fixed = placed(frame.sheet, frame.junctions())
    laid = [[placed(tile.sheet, tile.junctions(slot)) for slot in range(SLOTS)] for tile in tile_set.tiles]
    earth = next(n for n, (_, network, _) in enumerate(fixed) if frame.ports["earth"] in network.spaces)
    for arrangement in permutations(range(SLOTS)):
        parts = fixed + [part for slot, tile in enumerate(arrangement) for part in laid[tile][slot]]
        reached = _joined([junctions for _, _, junctions in parts], earth)
        if len(reached) < len(parts):
            order = ", ".join(tile_set.tiles[tile].sheet.name for tile in arrangement)
            for sheet, network, _ in (part for n, part in enumerate(parts) if n not in reached):
                text = (
                    f"{sheet.name}: the path through {', '.join(network.spaces[:8])} cannot be reached "
                    f"from Earth with the tiles in the order {order}. Link it to an edge mark that leads on."
                )
                yield Fault(text, sheet.id, network.spaces)
            return
