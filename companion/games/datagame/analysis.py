"""Flaws in a game that has no faults: unreachable spaces, dead ends and endless loops."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct

from companion.engine.messages import joined
from companion.games.datagame import effects
from companion.games.datagame.board import Track
from companion.games.datagame.box import Box
from companion.games.datagame.paths import Route, onward_to, walk

MAX_STEPS_WALKED = 1_000_000
"""With more throws and spaces than this allows, only the smallest throws are followed."""
SPACES_NAMED = 8

Throw = tuple[int, tuple[str, ...]]
"""A total, and the colours that show."""


class Finding(Struct, frozen=True):
    kind: Literal["unreachable", "dead-end", "loop", "unobtainable"]
    text: str
    spaces: tuple[str, ...] = ()


def analyse(box: Box, track: Track) -> list[Finding]:
    """In free play a pawn may be put anywhere, so there is nothing to find."""
    return [] if box.rules.free_play else list(_Analysis(box, track).findings())


class _Analysis:
    """Follows every throw and every branch of every effect, as if any of them could happen."""

    def __init__(self, box: Box, track: Track) -> None:
        assert box.rules.goal
        self._box, self._track, self._goal = box, track, box.rules.goal
        self._throws = _throws(box, len(track.spots))
        self._walk = cache(self._routes)
        self._moves = cache(self._moves_under)

    def findings(self) -> Iterator[Finding]:
        onward: dict[str | None, set[str]] = {}
        touched, queue = {self._track.home}, [self._track.home]
        while queue:
            if (here := queue.pop()) not in onward:
                routes = list(self._ways_out(here))
                onward[here] = {route.spaces[-1] for route in routes}
                touched.update(space for route in routes for space in route.spaces)
                queue += onward[here]
        if unreachable := self._in_order(self._track.spots.keys() - touched):
            text = f"No pawn can get to {_named(unreachable)}. Add a link that leads there."
            yield Finding("unreachable", text, unreachable)
        if looping := self._in_order(self._loops() & onward.keys()):
            text = f"A pawn is sent round and round from {_named(looping)}. Change a jump or an effect."
            yield Finding("loop", text, looping)
        if stuck := self._in_order(self._dead_ends(onward) - set(looping)):
            trouble = "can never finish" if self._goal.spaces else "can never move again"
            yield Finding(
                "dead-end", f"A pawn on {_named(stuck)} {trouble}. Add a link that leads on.", stuck
            )
        gains = {
            each.counter
            for each in self._box.effects.values()
            if isinstance(each, effects.Gain | effects.Steal)
        }
        for name, count in self._goal.holds.items():
            counter = self._box.rules.counters[name]
            if name not in gains and counter.start < count:
                text = f"The goal asks for {counter.counted(count)}, but no space or card gives any. Add one."
                yield Finding("unobtainable", text)

    def _in_order(self, spaces: Iterable[str | None]) -> tuple[str, ...]:
        wanted = set(spaces)
        return tuple(space for space in self._track.spots if space in wanted)

    def _routes(self, here: str | None, throw: Throw) -> list[Route]:
        finish = self._box.rules.movement.finish
        routes = walk(self._track, here, *throw, finish=finish, goals=self._goal.spaces)
        return routes + (walk(self._track, here, *throw, finish=finish) if self._goal.holds else [])

    def _ways_out(self, here: str | None) -> Iterator[Route]:
        if here in self._goal.spaces and not self._goal.holds and here != self._track.home:
            return
        moves = [*self._moves("throws"), *self._moves("use")]
        if here is not None:
            moves += self._moves(f"kinds.{self._track.spots[here].kind}.land")
            moves += self._moves("passing")
            if here in self._track.jumps:
                yield Route(here, (self._track.jumps[here][0],))
        if here is None or here == self._track.home or self._forced(here) is None:
            for throw in self._throws:
                yield from self._walk(here, throw)
        for move in moves:
            for total in {total for total, _ in self._throws} if _by_roll(move) else (0,):
                yield from self._carried(here, move, total)

    def _moves_under(self, where: str) -> list[effects.GoTo | effects.MoveBy]:
        """The effects that move a pawn, in one part of the files or on the cards that it draws."""

        def is_under(path: str) -> bool:
            return path.startswith(f"{where}[") or (where in ("use", "passing") and f".{where}[" in path)

        found = [effect for path, effect in self._box.effects.items() if is_under(path)]
        if any(isinstance(effect, effects.Draw) for effect in found):
            found += [effect for path, effect in self._box.effects.items() if path.startswith("cards.")]
        return list(
            {repr(each): each for each in found if isinstance(each, effects.GoTo | effects.MoveBy)}.values()
        )

    def _carried(self, here: str | None, move: effects.GoTo | effects.MoveBy, total: int) -> list[Route]:
        if isinstance(move, effects.MoveBy):
            return self._walk(here, (total if move.by == "roll" else move.by, ()))
        if move.to:
            return [Route(here, (move.to,))]
        ahead = onward_to(self._track, Route(here), lambda space: self._track.spots[space].kind == move.kind)
        return [Route(here, route.spaces[-1:]) for route in ahead]

    def _forced(self, space: str, total: int | None = None) -> set[str] | None:
        """Where a pawn that lands here must land next, after a throw of `total`. None if it may stay."""
        if space in self._goal.spaces:
            return None
        for effect in self._track.kind(space).land:
            if isinstance(effect, effects.GoTo | effects.MoveBy):
                if not effect.land or (_by_roll(effect) and total is None):
                    return None
                routes = self._carried(space, effect, total or 0)
                # After a bounce, a repeated throw goes the other way.
                turned = _by_roll(effect) and any(route.bounced for route in routes)
                return None if turned else {route.spaces[-1] for route in routes} or None
            if isinstance(effect, effects.Wait):
                return None
        return {self._track.jumps[space][0]} if space in self._track.jumps else None

    def _loops(self) -> set[str]:
        looping: set[str] = set()
        repeats = any(map(_by_roll, self._box.effects.values()))
        for total in {total for total, _ in self._throws} if repeats else (0,):
            forced = {space: ends for space in self._track.spots if (ends := self._forced(space, total))}
            while free := [space for space, ends in forced.items() if not ends <= forced.keys()]:
                for space in free:
                    del forced[space]
            looping |= forced.keys()
        return looping

    def _dead_ends(self, onward: dict[str | None, set[str]]) -> set[str | None]:
        stuck = {space for space, ends in onward.items() if not ends - {space}}
        if not self._goal.spaces:
            return stuck
        hopeful: set[str | None] = {*self._goal.spaces}
        while more := {space for space, ends in onward.items() if space not in hopeful and ends & hopeful}:
            hopeful |= more
        # A pawn that gets to the goal too soon must be able to leave it.
        return (onward.keys() - hopeful) | (stuck if self._goal.holds else set())


def _by_roll(effect: effects.Effect) -> bool:
    return isinstance(effect, effects.MoveBy) and effect.by == "roll"


def _throws(box: Box, spaces: int) -> list[Throw]:
    throws: list[Throw] = [(0, ())]
    for die in box.dice:
        throws = list(
            {
                (total + face, colours) if isinstance(face, int) else (total, (*colours, face))
                for total, colours in throws
                for face in set(die.faces)
            }
        )
    kept, steps = [], 0
    for total, colours in sorted(throws, key=lambda throw: (abs(throw[0]), throw)):
        steps += spaces * (abs(total) + 6 * len(colours))
        if steps > MAX_STEPS_WALKED:
            break
        kept.append((total, colours))
    return kept


def _named(spaces: Sequence[str]) -> str:
    more = [f"{len(spaces) - SPACES_NAMED} more"] if len(spaces) > SPACES_NAMED else []
    return ("space " if len(spaces) == 1 else "spaces ") + joined([*spaces[:SPACES_NAMED], *more])
