"""Legal stops against a walk that shares no code with the game.

It glues the pieces together by trigonometry and coincident points, and tries every path one line at a time.
"""

import cmath
import math
from collections import defaultdict
from random import Random

import pytest

from companion.games.missions import GAME
from tests.games.missions.scenario import BLUE, RED, Scenario, shipped_files, small_galaxy


class BruteForceGalaxy:
    def __init__(self, board, tile_numbers):
        frame, *tiles = board["sheets"]
        self.lines, self.kinds, self._crossings = defaultdict(list), {}, []
        self._add(frame, "", lambda point: point)
        for slot, number in enumerate(tile_numbers):
            turn = cmath.rect(1, math.radians(180 + 60 * slot))
            self._add(
                tiles[number - 1],
                f"{tiles[number - 1]['id']}-",
                lambda p, turn=turn: (p - 105) * turn + 230 + 230j,
            )

    def _add(self, sheet, prefix, place):
        names = {}
        for spot in sheet["spaces"]:
            point, name = place(complex(spot["x"], spot["y"])), prefix + spot["id"]
            if spot["kind"] == "edge":
                name = next((other for other, there in self._crossings if abs(there - point) < 3), name)
                self._crossings.append((name, point))
            names[spot["id"]], self.kinds[name] = name, spot["kind"]
        for link in sheet["links"]:
            line = object()
            self.lines[names[link["a"]]].append((line, names[link["b"]], link["kind"]))
            self.lines[names[link["b"]]].append((line, names[link["a"]], link["kind"]))

    def walks(self, here, colour, left, came_by=None, route=()):
        """Every route of 1 to `left` steps, with the colour it ends on."""
        free = not colour or self.kinds[here] in ("edge", "base", "planet")
        ways = [way for way in self.lines[here] if free or way[2] == colour]
        for line, there, kind in [way for way in ways if way[0] is not came_by] or ways:
            if self.kinds[there] == "edge":
                yield from self.walks(there, kind, left, line, route)
                continue
            yield (*route, there), kind
            if left > 1:
                yield from self.walks(there, kind, left - 1, line, (*route, there))

    def colours(self, space):
        return sorted({kind for _, _, kind in self.lines[space]})


def compare(files, seed):
    dice = Random(seed)
    game = Scenario(files=files, sectors="random", seed=str(seed))
    galaxy = BruteForceGalaxy(files["board"], [sector.tile for sector in GAME.public(game.play).sectors])
    stars = [space for space, kind in galaxy.kinds.items() if kind == "star"]
    spaces = [space for space, kind in galaxy.kinds.items() if kind not in ("edge", "clip")]
    cards = ["navigators"] * 2 + [card for card in game.play.kit.star_deck.values() if card != "hostile"][:25]
    explored, bonus = dice.sample(stars, dice.randint(2, 27)), dice.randint(0, 2)
    for n, (star, card) in enumerate(zip(explored, cards, strict=False)):
        game.known(star, card, RED if n < bonus else BLUE) if n < 10 else game.known(star, card)
    game.ship().visited = explored[:bonus]
    for seat in (RED, BLUE):
        start = dice.choice(spaces)
        game.put(seat, start, dice.choice(["", *galaxy.colours(start)]) if start in stars else "")

    def agree(key, seat, counts, short):
        ship = game.ship(seat)
        legal = [
            (route, colour)
            for route, colour in galaxy.walks(ship.space, ship.starpath, max(counts))
            if len(route) in counts
            or (short and galaxy.kinds[route[-1]] != "step" and route[-1] not in explored)
        ]
        assert game.stops(key) == {route[-1] for route, _ in legal}, (seed, key)
        assert {option.route for option in game.options(key).values()} <= {route for route, _ in legal}
        return legal

    agree("impulse", RED, range(1, 2 + bonus), short=False)
    first, second = dice.randint(1, 6), dice.randint(1, 6)
    game.roll(first, second)
    if first == second:
        agree("push-blue", BLUE, [first + second], short=False)
    legal = agree("warp", RED, range(first + second, first + second + bonus + 1), short=True)
    if shared := sorted({route[-1] for route, _ in legal if len(galaxy.colours(route[-1])) > 1}):
        stop = dice.choice(shared)
        colours = {colour for route, colour in legal if route[-1] == stop}
        game.next_card("gateway")
        game.answer("warp", stop)
        assert (game.stops("starpath") if "starpath" in game.asked() else {game.ship().starpath}) == colours


@pytest.mark.parametrize("board", [shipped_files, small_galaxy])
@pytest.mark.parametrize("cases", [120, pytest.param(3000, marks=pytest.mark.soak)])
def test_legal_stops_agree_with_a_brute_force_walk_on_random_arrangements(board, cases):
    files = board()
    for seed in range(cases):
        compare(files, seed)
