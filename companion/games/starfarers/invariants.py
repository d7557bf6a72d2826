"""What must hold after every action."""

from collections import Counter

from companion.games.starfarers.box import (
    MAX_FAME,
    MAX_PARTS,
    RESOURCES,
    SPACEPORT_PIECES,
    TRANSPORTERS,
    is_hazard,
)
from companion.games.starfarers.rules.shipyard import pieces_left
from companion.games.starfarers.state import BLOCKER, Fleet, StarfarersPlay


def check(play: StarfarersPlay) -> None:
    state, kit = play.state, play.kit
    piles = [state.bank, state.reserve, *(fleet.hand for fleet in state.fleets)]
    for resource in RESOURCES:
        held = [pile[resource] for pile in piles]
        assert min(held) >= 0, f"a pile has less than no {resource}"
        assert sum(held) == kit.cards_of_each, f"{resource} is conserved"

    owners = [
        (space, seat) for seat, fleet in enumerate(state.fleets) for space in fleet.colonies + fleet.posts
    ]
    assert sorted(owners) == sorted(item for item in state.settled.items() if item[1] != BLOCKER)
    standing = [ship.space for fleet in state.fleets for ship in fleet.ships] + list(state.settled)
    assert len(standing) == len(set(standing)), "one piece to an intersection"
    assert kit.star_map.lanes.keys() >= set(standing), "pieces stand on intersections"
    for fleet in state.fleets:
        _check_fleet(fleet)
        assert fleet.unseen <= state.face_down

    for race, posts in kit.star_map.posts_of.items():
        built = [state.settled[post] for post in posts if post in state.settled]
        assert all(post in state.settled for post in posts[: len(built)]), "posts are founded in order"
        assert not built or built.count(state.allies[race]) == max(Counter(built).values())
    friendships = [name for fleet in state.fleets for name in fleet.friendships]
    assert len(friendships) == len(set(friendships)), "each friendship card has one holder"
    assert len(state.discards) == len(set(state.discards)), "an encounter is drawn once a shuffle"
    assert state.hazards == {n for n, t in enumerate(state.tokens) if is_hazard(t)} - state.face_down
    won = sum(len(fleet.trophies) for fleet in state.fleets)
    assert kit.real_cards or len(state.spare_tokens) == max(0, len(kit.spare_tokens) - won)


def _check_fleet(fleet: Fleet) -> None:
    assert all(0 <= fleet.parts[part] <= most for part, most in MAX_PARTS.items())
    assert 0 <= fleet.fame <= MAX_FAME
    assert len(fleet.ports) <= SPACEPORT_PIECES
    assert set(fleet.ports) <= set(fleet.colonies)
    assert min(pieces_left(fleet, "colony_ship"), pieces_left(fleet, "trade_ship")) >= 0
    numbers = [ship.number for ship in fleet.ships]
    assert numbers == [number for number in range(1, TRANSPORTERS + 1) if number in numbers]
