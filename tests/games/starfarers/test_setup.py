from collections import Counter

import pytest

from companion.engine.prompts import Roll
from companion.engine.selfplay import bot_players
from companion.games.starfarers import GAME
from companion.games.starfarers.state import BLOCKER
from tests.games.starfarers.scenario import BLUE, GREEN, RED, YELLOW, Scenario, make_kit


def test_the_highest_roll_starts():
    play = GAME.start(make_kit(3), bot_players(GAME, 3), "1")
    for faces in ([1, 2], [6, 5], [4, 4]):
        [prompt] = GAME.prompts(play)
        assert isinstance(prompt, Roll)
        GAME.act(play, prompt, faces)
    assert [(prompt.seat, prompt.key) for prompt in GAME.prompts(play)] == [(BLUE, "produce")]


def test_each_player_starts_with_two_colonies_a_spaceport_a_ship_three_cards_and_a_fame_ring():
    game = Scenario()
    for seat, fleet in enumerate(game.state.fleets):
        assert (len(fleet.colonies), len(fleet.ports), fleet.cards, fleet.fame) == (3, 1, 3, 1)
        [ship] = fleet.ships
        assert ship.item == "colony_ship"
        assert ship.space in game.star_map.lanes[fleet.ports[0]]
        assert game.points(seat) == 4
    assert set(game.state.bank.values()) == {8}
    assert sum(game.state.reserve.values()) == 60 - 12


def test_tokens_are_dealt_by_greek_letter_and_by_dot_and_only_the_home_ones_are_face_up():
    game = Scenario()
    dealt = {}
    for planet, token in zip(game.star_map.planets, game.state.tokens, strict=True):
        dealt.setdefault(planet.stack, Counter())[token] += 1
    assert dealt == {stack: Counter(game.kit.stacks[stack]) for stack in dealt}
    assert sorted(dealt) == ["alpha", "beta", "blue", "delta", "gamma", "red", "yellow"]
    assert len(game.state.tokens) + len(game.state.spare_tokens) == 38
    face_up = {planet.split("-")[0] for planet, token in GAME.public(game.play).tokens.items() if token}
    assert face_up == {"alpha", "beta", "gamma", "delta"}
    assert Scenario(seed="2").state.tokens != game.state.tokens


@pytest.mark.parametrize(("seats", "blocked"), [(3, 3), (4, 0), (5, 2), (6, 0)])
@pytest.mark.parametrize("setup", ["beginners", "draft"])
def test_the_spare_colour_blocks_its_home_sites(seats, blocked, setup):
    game = Scenario.rolling(seats, setup=setup)
    assert list(game.state.settled.values()).count(BLOCKER) == blocked
    assert len(game.state.settled) == 12


def test_the_draft_goes_clockwise_back_and_clockwise_with_the_spaceport_last():
    game, order = Scenario(setup="draft"), []
    while prompt := game.prompt("draft"):
        order.append(prompt.seat)
        game.answer("draft", prompt.options[0].id)
    # Green is not asked about the one site that is left.
    assert order == [RED, BLUE, YELLOW, GREEN, GREEN, YELLOW, BLUE, RED, RED, BLUE, YELLOW]
    assert all(fleet.ports == fleet.colonies[2:] for fleet in game.state.fleets)
    assert set(game.options("launch-1", RED)) == set(game.star_map.docks[game.red.ports[0]])


def test_five_players_have_the_larger_bank_and_board_and_starting_expansions():
    game = Scenario(5)
    assert game.waiting() == [(seat, "equip") for seat in range(5)]
    for seat in range(5):
        game.answer("equip", "cannon" if seat else "freight", seat)
    assert game.red.parts == {"booster": 1, "cannon": 0, "freight": 1}
    assert game.fleet(BLUE).parts == {"booster": 1, "cannon": 1, "freight": 0}
    assert (len(game.red.colonies), len(game.red.ports)) == (2, 1)
    assert set(game.state.bank.values()) == {18}
    assert (len(game.star_map.suns), len(game.star_map.bases), len(game.state.spare_tokens)) == (14, 5, 7)
    tinted = [
        game.state.tokens[n] for n, planet in enumerate(game.star_map.planets) if planet.stack == "tinted"
    ]
    assert sorted(tinted) == sorted(game.kit.stacks["tinted"])


def test_the_travelers_and_the_tinted_systems_are_not_there_for_four():
    kit = make_kit(4)
    assert (len(kit.star_map.suns), len(kit.star_map.bases), len(kit.friendships)) == (11, 4, 20)
    assert len(make_kit(5).friendships) == 25


def test_each_colour_has_three_transporters():
    pawns = GAME.pawns(Scenario().play)
    assert [(pawn.id, pawn.space is None) for pawn in pawns if pawn.seat == RED] == [
        ("red-1", False),
        ("red-2", True),
        ("red-3", True),
    ]


@pytest.mark.parametrize(("seats", "kinds"), [(4, 5), (6, 4)])
def test_the_beginners_layout_gives_everyone_as_many_kinds_of_resource(seats, kinds):
    game = Scenario(seats)
    for fleet in game.state.fleets:
        planets = [planet for site in fleet.colonies for planet in game.star_map.sites[site].planets]
        assert len({game.star_map.planets[planet].resource for planet in planets}) == kinds
