"""The galaxy as it is laid out for one game, and where a ship can fly in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from companion.games.missions.tiles import Junction, TileSet, of_kind, port_label, standing_room, starpaths

Route = tuple[str, ...]
# A space, and the starpath that a ship there must leave by. "" is either.
Berth = tuple[str, str]


class Hop(Struct, frozen=True, gc=False):
    """One step. Across a boundary it uses two links, which may differ in colour."""

    to: str
    first_link: int
    last_link: int
    leaves_on: str
    arrives_on: str


class Galaxy:
    """The spaces and starpaths of one arrangement of the tiles."""

    def __init__(self, tile_set: TileSet, arrangement: Sequence[int]) -> None:
        """`arrangement` holds the tile in each slot, as an index into the set's tiles."""
        self.ports = tile_set.frame.ports
        self.port_at = {space: port for port, space in self.ports.items()}
        self.labels = _labels(tile_set, arrangement)
        self.sectors = [
            [
                tile.space_id(s.id)
                for s in sorted(of_kind(tile.sheet, "star"), key=lambda s: s.traits["letter"])
            ]
            for tile in (tile_set.tiles[index] for index in arrangement)
        ]
        self.stars = {star: slot for slot, stars in enumerate(self.sectors) for star in stars}
        self.facing = {port: self.sectors[tile_set.frame.slot_facing(port)] for port in self.ports}
        self._hops = _hops(list(_links(tile_set, arrangement)))
        self._two_coloured = {
            space for space, hops in self._hops.items() if len({hop.leaves_on for hop in hops}) > 1
        }
        self._onward = {hop: self._after(hop) for hops in self._hops.values() for hop in hops}
        self._beside = lru_cache(maxsize=None)(self._berths_beside)
        self.flights = lru_cache(maxsize=16)(self._flights)
        self.distances = lru_cache(maxsize=256)(self._distances)

    def leaving(self, space: str, colour: str) -> list[Hop]:
        return [hop for hop in self._hops[space] if not colour or hop.leaves_on == colour]

    def berth(self, hop: Hop) -> Berth:
        return hop.to, hop.arrives_on if hop.to in self._two_coloured else ""

    def _berths_beside(self, berth: Berth) -> list[Berth]:
        return [self.berth(hop) for hop in self.leaving(*berth)]

    def _after(self, hop: Hop) -> list[Hop]:
        """No reversing, except at a dead end."""
        ways = self.leaving(*self.berth(hop))
        return [way for way in ways if way.first_link != hop.last_link] or ways

    def _flights(self, space: str, colour: str, most: int) -> list[dict[Berth, Route]]:
        """For each count up to `most`, every berth exactly that many steps away, with one route to it."""
        reached: list[dict[Berth, Route]] = [{}]
        front: dict[Hop, Route] = {hop: (hop.to,) for hop in self.leaving(space, colour)}
        for _ in range(most):
            reached.append({self.berth(hop): route for hop, route in front.items()})
            front = {way: (*route, way.to) for hop, route in front.items() for way in self._onward[hop]}
        return reached

    def _distances(self, space: str, colour: str) -> dict[str, int]:
        """The fewest steps to each space. The start's own figure is the way out and back."""
        steps: dict[str, int] = {}
        seen: set[Berth] = set()
        front, count = [(space, colour)], 0
        while front:
            count += 1
            front = list({near for berth in front for near in self._beside(berth)} - seen)
            seen.update(front)
            for reached, _ in front:
                steps.setdefault(reached, count)
        return steps

    def steps_ignoring_colour(self, start: str, end: str) -> int:
        front, count = {start}, 0
        while end not in front and count < len(self.labels):
            front, count = {hop.to for space in front for hop in self._hops[space]}, count + 1
        return count


def _labels(tile_set: TileSet, arrangement: Iterable[int]) -> dict[str, str]:
    labels = {spot.id: f"Frame space {spot.id}" for spot in standing_room(tile_set.frame.sheet)}
    labels |= {space: port_label(port) for port, space in tile_set.frame.ports.items()}
    for tile in (tile_set.tiles[index] for index in arrangement):
        for spot in standing_room(tile.sheet):
            called = spot.traits["letter"] if spot.kind == "star" else f"space {spot.id.lstrip('0') or 0}"
            labels[tile.space_id(spot.id)] = f"{tile.sheet.name} {called}"
    return labels


def _links(
    tile_set: TileSet, arrangement: Iterable[int]
) -> Iterator[tuple[str | Junction, str | Junction, str]]:
    junctions = tile_set.frame.junctions()
    for a, b, colour in starpaths(tile_set.frame.sheet):
        yield junctions.get(a, a), junctions.get(b, b), colour
    for slot, index in enumerate(arrangement):
        tile = tile_set.tiles[index]
        junctions = tile.junctions(slot)
        for a, b, colour in starpaths(tile.sheet):
            yield junctions.get(a, tile.space_id(a)), junctions.get(b, tile.space_id(b)), colour


def _hops(links: Sequence[tuple[str | Junction, str | Junction, str]]) -> dict[str, list[Hop]]:
    ends: dict[str | Junction, list[tuple[int, str | Junction, str]]] = defaultdict(list)
    for number, (a, b, colour) in enumerate(links):
        ends[a].append((number, b, colour))
        ends[b].append((number, a, colour))
    return {
        space: [
            Hop(to, first, last, leaves_on, arrives_on)
            for first, far, leaves_on in ways
            for last, to, arrives_on in ([(first, far, leaves_on)] if isinstance(far, str) else ends[far])
            if isinstance(to, str) and (isinstance(far, str) or last != first)
        ]
        for space, ways in ends.items()
        if isinstance(space, str)
    }
