"""The board as the rules see it: spaces, the links between them, and jumps."""

from collections import deque
from collections.abc import Iterable

from companion.engine.colours import COLOURS
from companion.engine.plan import Legend, Sheet, SpaceKind, Trait
from companion.games.datagame.rulebook import ONE_WAY, TWO_WAY, Kind, Rulebook

_TRAITS = (
    Trait("label", "Name", {}, required=False),
    Trait("colour", "Colour", {colour: colour.title() for colour in COLOURS}, required=False),
)


def legend_of(rules: Rulebook) -> Legend:
    return Legend(
        spaces=tuple(
            SpaceKind(name, (kind.label or name).capitalize(), kind.colour or "white", _TRAITS)
            for name, kind in rules.all_kinds.items()
        ),
        links={name: jump.label for name, jump in rules.all_jumps.items()}
        | {ONE_WAY: "Next space", TWO_WAY: "Both ways"},
        one_way=True,
        help="Link each space to the next. A jump carries a pawn from its first space to its second.",
    )


class Track:
    """Built from a sheet that has no faults. A pawn that is off the board stands on None."""

    def __init__(self, sheet: Sheet, rules: Rulebook) -> None:
        self.sheet = sheet
        self.spots = {spot.id: spot for spot in sheet.spaces}
        self.start = rules.movement.start
        self.home = None if rules.movement.off_board else self.start
        """Where pawns begin."""
        self._kinds = rules.all_kinds
        self.ahead: dict[str | None, list[str]] = {None: [self.start]} | {each: [] for each in self.spots}
        self.behind: dict[str | None, list[str]] = {each: [] for each in self.ahead}
        self.jumps: dict[str, tuple[str, str]] = {}
        """From a space to where its jump leads, and the jump's kind."""
        for link in sheet.links:
            if link.kind in (ONE_WAY, TWO_WAY):
                self._join(link.a, link.b)
                if link.kind == TWO_WAY:
                    self._join(link.b, link.a)
            else:
                self.jumps[link.a] = (link.b, link.kind)
        self._distances: dict[frozenset[str], dict[str | None, int]] = {}

    def _join(self, a: str, b: str) -> None:
        if b not in self.ahead[a]:
            self.ahead[a].append(b)
            self.behind[b].append(a)

    def kind(self, space: str) -> Kind:
        return self._kinds[self.spots[space].kind]

    def colour(self, space: str) -> str:
        return self.spots[space].traits.get("colour") or self.kind(space).colour

    def label(self, space: str | None) -> str:
        if space is None:
            return "the start"
        name = self.spots[space].traits.get("label") or self.kind(space).label
        return f"{name} ({space})" if name and space.isdecimal() else name or space

    def distances_to(self, targets: Iterable[str]) -> dict[str | None, int]:
        """Steps along the track to the nearest target, from each space that leads to one."""
        key = frozenset(targets)
        if key not in self._distances:
            found: dict[str | None, int] = dict.fromkeys(key, 0)
            queue = deque(key)
            while queue:
                here = queue.popleft()
                for before in self.behind[here]:
                    if before not in found:
                        found[before] = found[here] + 1
                        queue.append(before)
            if self.start in found:
                found[None] = found[self.start] + 1
            self._distances[key] = found
        return self._distances[key]
