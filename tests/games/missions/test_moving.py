import pytest

from companion.engine.answers import Illegal
from companion.engine.prompts import Roll
from companion.errors import UserError
from companion.games.missions import GAME
from tests.games.missions.scenario import BLUE, GREEN, LIBRARY, RED, Scenario, kit_of, people


def test_ships_start_on_their_own_starbases_with_four_missions_and_fifteen_markers():
    play = GAME.start(kit_of(), people(4), "1")
    assert {pawn.id: pawn.space for pawn in GAME.pawns(play)} == {c: f"{c}-base" for c in GAME.colours}
    assert len({m.id for seat in range(4) for m in GAME.private(play, seat).missions}) == 16
    assert [ship.markers for ship in GAME.public(play).ships] == [15] * 4
    assert [type(prompt) for prompt in GAME.prompts(play)] == [Roll]


@pytest.mark.parametrize("seats", [1, 5])
def test_two_to_four_may_play(seats):
    with pytest.raises(UserError, match="2 to 4 players"):
        LIBRARY.kit(GAME, seats)


def test_all_six_sectors_are_laid_at_random_from_the_seed():
    kit = kit_of()
    layouts = [GAME.start(kit, people(2), str(seed)).state.arrangement for seed in (1, 1, 2, 3, 4)]
    assert layouts[0] == layouts[1]
    assert len(set(layouts)) == 4
    assert all(sorted(layout) == list(range(6)) for layout in layouts)


def test_sectors_lie_as_the_players_say_they_laid_them():
    kit = kit_of(**{f"slot{slot}": tile for slot, tile in enumerate("362514", 1)})
    assert [sector.tile for sector in GAME.public(GAME.start(kit, people(2), "1")).sectors] == [
        3,
        6,
        2,
        5,
        1,
        4,
    ]
    partly = GAME.start(kit_of(slot4="1"), people(2), "1").state.arrangement
    assert (partly[3], sorted(partly)) == (0, list(range(6)))


def test_one_tile_cannot_lie_in_two_slots():
    with pytest.raises(UserError, match="Tile 2 is in both slot 1 and slot 5"):
        kit_of(slot1="2", slot5="2")


def test_the_high_roller_starts_and_tied_players_roll_again():
    game = Scenario(3, begin=False)
    for dice in ([1, 2], [4, 5], [6, 3], [1, 1], [2, 2]):
        game.answer("first", dice)
    assert game.prompt("roll").seat == GREEN


def test_turns_go_clockwise():
    game, order = Scenario(3), []
    for _ in range(4):
        order.append(game.state.turn)
        game.idle()
    assert order == [RED, BLUE, GREEN, RED]


def test_speed_is_chosen_before_rolling_and_there_is_no_passing():
    game = Scenario()
    assert [(p.key, p.required) for p in GAME.prompts(game.play)] == [("roll", True), ("impulse", False)]
    game.roll(1, 2)
    assert game.asked() == ["warp"]
    with pytest.raises(Illegal):
        game.answer("warp", "red-base")


def test_impulse_moves_one_space():
    game = Scenario()
    assert game.stops("impulse") == {"t2-3", "t2-6"}
    game.answer("impulse", "t2-3")
    assert (game.ship().space, game.state.turn) == ("t2-3", BLUE)


def test_warp_moves_the_full_count_in_either_direction_and_each_stop_has_its_route():
    game = Scenario()
    for star, card in [("t2-a", "neutron"), ("t2-b", "neutron"), ("t3-c", "nebula")]:
        game.known(star, card)
    game.put(RED, "t2-a")
    game.roll(1, 2)
    assert game.stops() == {"t1-b", "t3-4", "red-base"}
    assert game.options()["t3-4"].route == ("t2-2", "t2-b", "t3-4")


def test_a_ship_may_stop_short_on_an_unexplored_star_but_not_an_explored_one():
    game = Scenario()
    game.known("t2-a", "neutron", BLUE)
    game.put(RED, "t2-2")
    game.roll(1, 2)
    assert game.options()["t2-b"].tone == "new"
    assert "t2-a" not in game.stops()
    assert "exact count" in GAME.why_not(game.play, game.prompt("warp"), "t2-a")


@pytest.mark.parametrize(
    ("start", "port"), [("t1-3", "earth"), ("t4-3", "vulcan"), ("t5-3", "green-base"), ("t2-3", "red-base")]
)
def test_a_ship_may_stop_short_on_earth_vulcan_or_any_starbase(start, port):
    game = Scenario()
    game.put(RED, start)
    game.roll(1, 3)
    assert game.options()[port].route == (port,)
    assert game.options()[port].tone == ("home" if port == "red-base" else "plain")


def test_passing_an_unexplored_star_draws_nothing():
    game = Scenario()
    game.put(RED, "t2-1")
    game.roll(1, 2)
    game.answer("warp", "t2-3")
    assert (game.state.explored, len(game.state.deck)) == ({}, 32)


def test_there_is_no_reversing_within_a_move():
    game = Scenario()
    game.put(RED, "t2-2")
    game.roll(1, 1)
    assert "t2-2" not in game.stops()


def test_a_ship_reverses_at_a_dead_end():
    game = Scenario()
    game.known("t2-c", "neutron")
    game.put(RED, "t2-d")
    game.roll(1, 2)
    assert game.options()["t2-c"].route == ("t2-e", "t2-d", "t2-c")


def test_a_loop_may_bring_a_ship_back_to_where_it_began():
    game = Scenario()
    game.known("t2-b", "neutron")
    game.put(RED, "t2-b")
    game.roll(3, 4)
    route = game.options()["t2-b"].route
    assert len(route) == len(set(route)) == 7


def test_paths_that_cross_inside_a_sector_do_not_connect():
    game = Scenario()
    game.put(RED, "t2-2")
    game.roll(1, 1)
    assert "t3-4" in game.stops()
    assert not {"t2-5", "t2-c"} & game.stops()
    assert "changing starpath" in GAME.why_not(game.play, game.prompt("warp"), "t2-5")


def test_stopping_where_two_starpaths_meet_keeps_the_arrival_colour():
    game = Scenario()
    game.next_card("neutron")
    game.put(RED, "t2-5")
    game.answer("impulse", "t2-b")
    game.idle()
    assert game.stops("impulse") == {"t2-5", "t2-c"}


def test_the_player_picks_the_way_when_both_colours_reach_a_star():
    game = Scenario()
    game.next_card("neutron")
    game.roll(1, 3)
    game.answer("warp", "t2-b")
    assert game.stops("starpath") == {"amber", "violet"}
    assert not game.state.explored
    game.answer("starpath", "amber")
    game.idle()
    assert game.stops("impulse") == {"t2-2", "t3-4"}


def test_switching_starpath_between_sectors_is_free():
    game = Scenario()
    game.put(RED, "t2-5")
    assert game.options("impulse")["t3-1"].route == ("t3-1",)


@pytest.mark.parametrize(("tile", "port"), [("t1", "earth"), ("t3", "blue-base")])
def test_a_planet_or_starbase_changes_colour_and_counts_as_a_step(tile, port):
    game = Scenario()
    game.put(RED, f"{tile}-3")
    game.roll(1, 2)
    assert game.options()[f"{tile}-4"].route == (port, f"{tile}-6", f"{tile}-4")


def test_an_earthlike_planet_card_is_not_a_planet():
    game = Scenario()
    game.known("t2-b", "earthlike", RED)
    game.put(RED, "t2-2")
    game.roll(1, 1)
    assert not {"t2-b", "t2-5"} & game.stops()


def test_ships_pass_and_share_spaces_without_penalty():
    game = Scenario(3)
    game.put(BLUE, "t2-3")
    game.put(GREEN, "t2-2")
    game.roll(1, 1)
    game.answer("warp", "t2-2")
    assert [game.ship(seat).space for seat in range(3)] == ["t2-2", "t2-3", "t2-2"]
    assert game.state.turn == BLUE


def test_doubles_move_you_or_one_rival_never_both_and_give_no_extra_turn():
    game = Scenario(3)
    game.roll(1, 1)
    assert [(p.seat, p.pawn) for p in GAME.prompts(game.play)] == [(RED, c) for c in ("red", "blue", "green")]
    game.answer("push-green", "t5-2")
    assert [game.ship(seat).space for seat in range(3)] == ["red-base", "blue-base", "t5-2"]
    assert game.prompt("roll").seat == BLUE


def test_a_rival_is_moved_the_full_count_with_no_bonuses():
    game = Scenario()
    game.step_onto("t5-a", "navigators")
    game.step_onto("t5-a")
    game.put(BLUE, "t3-2")
    game.roll(1, 1)
    assert game.stops("push-blue") == {"t3-1", "t4-4", "blue-base"}
    assert "full 2" in GAME.why_not(game.play, game.prompt("push-blue"), "t3-a")


def test_a_ship_moved_by_a_rival_draws_nothing_and_must_leave_and_land_again():
    game = Scenario()
    game.put(BLUE, "t3-3")
    game.roll(1, 1)
    game.answer("push-blue", "t3-a")
    assert not game.state.explored
    assert game.stops("impulse") == {"t3-1", "t3-2"}


def test_a_ship_moved_by_a_rival_takes_no_control_and_completes_no_mission():
    game = Scenario()
    game.hand(BLUE, "heavy-reading")
    game.known("t3-a", "neutron", RED)
    game.put(BLUE, "t3-3")
    game.roll(1, 1)
    game.answer("push-blue", "t3-a")
    assert (game.holders("t3-a"), game.ship(BLUE).done) == ([RED], [])


def test_why_not_says_how_far_a_space_is():
    game = Scenario()
    assert "is 3 spaces away" in GAME.why_not(game.play, game.prompt("impulse"), "t2-a")
    assert "not a space" in GAME.why_not(game.play, game.prompt("impulse"), "nowhere")
