from companion.games.missions import GAME
from tests.games.missions.scenario import BLUE, RED, Scenario, small_galaxy


def test_landing_on_an_unexplored_star_draws_a_card_and_takes_control():
    game = Scenario()
    game.step_onto("t2-a", "neutron")
    assert GAME.public(game.play).explored["t2-a"].name == "Neutron Star"
    assert GAME.glow(game.play) == {"t2-a": "red"}
    assert GAME.public(game.play).ships[RED].markers == 14
    assert any(event.reveals for event in game.play.events)


def test_an_exact_count_takes_over_a_star_and_returns_the_rivals_marker():
    game = Scenario()
    game.known("t2-a", "neutron", BLUE)
    game.roll(1, 2)
    assert game.options()["t2-a"].tone == "capture"
    game.answer("warp", "t2-a")
    assert GAME.glow(game.play) == {"t2-a": "red"}
    assert [ship.markers for ship in GAME.public(game.play).ships] == [14, 15]


def test_impulse_onto_an_explored_star_takes_control():
    game = Scenario()
    game.known("t2-a", "neutron", BLUE)
    game.step_onto("t2-a")
    assert game.holders("t2-a") == [RED]


def test_hostile_aliens_send_the_ship_home_and_go_under_the_deck_leaving_the_star_unexplored():
    game = Scenario()
    game.step_onto("t5-a", "hostile")
    assert (game.ship().space, game.state.explored, game.state.turn) == ("red-base", {}, BLUE)
    assert (len(game.state.deck), game.state.deck[-1][:7]) == (32, "hostile")


def test_hostile_aliens_cost_no_turn():
    game = Scenario()
    game.step_onto("t5-a", "hostile")
    game.idle()
    assert game.prompt("roll").seat == RED


def disabled():
    """Red's turn, after Hostile Aliens."""
    game = Scenario()
    game.step_onto("t5-a", "hostile")
    game.idle()
    return game


def test_after_hostile_aliens_doubles_must_move_your_own_ship_for_that_turn_only():
    game = disabled()
    game.roll(1, 1)
    assert game.asked() == ["warp"]
    assert "must leave its starbase" in game.prompt("warp").why
    game.answer("warp", "t2-2")
    game.idle()
    game.roll(1, 1)
    assert game.asked() == ["warp", "push-blue"]


def test_after_hostile_aliens_no_loop_ends_on_your_starbase():
    free, game = Scenario(), disabled()
    for each in (free, game):
        each.roll(6, 5)
    assert free.stops() - game.stops() == {"red-base"}
    assert "Hostile Aliens" in GAME.why_not(game.play, game.prompt("warp"), "red-base")


def test_a_disabled_ship_that_a_rival_has_moved_off_its_starbase_is_free_again():
    game = Scenario()
    game.step_onto("t5-a", "hostile")
    game.roll(1, 1)
    game.answer("push-red", "t2-2")
    game.roll(1, 1)
    assert game.asked() == ["warp", "push-blue"]


def test_hostile_aliens_never_win_the_game_for_a_homeward_ship():
    game = Scenario()
    game.completed(RED, 3)
    game.step_onto("t5-a", "hostile")
    game.idle()
    game.answer("impulse", "t2-3")
    game.idle()
    assert game.state.winner is None
    game.answer("impulse", "red-base")
    assert game.state.winner == RED


def test_the_last_unexplored_star_can_draw_only_hostile_aliens():
    game = Scenario()
    stars = [f"t{tile}-{letter}" for tile in range(1, 7) for letter in "abcde"]
    cards = [card for card in game.play.kit.star_deck.values() if card != "hostile"]
    for star, card in zip(stars[1:], cards, strict=True):
        game.known(star, card)
    for _ in range(4):
        game.step_onto("t1-a")
        assert "Hostile Aliens" in game.log


def test_an_empty_star_deck_leaves_the_star_unexplored():
    files = small_galaxy()
    files["cards"]["stars"] = [card for card in files["cards"]["stars"] if card["id"] != "hostile"]
    game = Scenario(files=files)
    stars = [f"t{tile}-{letter}" for tile in range(1, 7) for letter in "abcde"]
    for star, card in zip(stars[1:], game.play.kit.star_deck.values(), strict=True):
        game.known(star, card)
    game.step_onto("t1-a")
    assert ("t1-a" in game.state.explored, game.state.turn) == (False, BLUE)


def out_of_markers():
    game = Scenario()
    game.hand(RED, "the-envoy", "crystal-run", "seed-vault", "relief-crew")
    cards = [card for card in game.play.kit.star_deck.values() if card != "hostile"][:14]
    stars = [f"t{tile}-{letter}" for tile in (4, 5, 6) for letter in "abcde"]
    for star, card in zip(stars, ["gateway", *cards], strict=True):
        game.known(star, card, RED)
    return game


def test_out_of_markers_you_may_move_one_from_another_star_but_never_a_civilization():
    game = out_of_markers()
    game.step_onto("t2-a", "derelict")
    assert len(game.stops("claim") - {"decline"}) == 14
    assert "t4-a" not in game.stops("claim")
    game.answer("claim", "t5-a")
    assert (game.holders("t2-a"), game.holders("t5-a")) == ([RED], [])


def test_out_of_markers_you_may_decline_control():
    game = out_of_markers()
    game.known("t2-a", "derelict", BLUE)
    game.step_onto("t2-a")
    game.answer("claim", "decline")
    assert (game.holders("t2-a"), game.state.turn) == ([BLUE], BLUE)


def test_a_plus_one_visited_but_not_controlled_helps_at_warp_only():
    game = out_of_markers()
    game.step_onto("t2-a", "navigators")
    game.answer("claim", "decline")
    ship = GAME.public(game.play).ships[RED]
    assert (ship.warp_bonus, ship.impulse_bonus) == (1, 0)


def test_an_explored_civilization_needs_an_exact_count_and_control_is_shared():
    game = Scenario()
    game.step_onto("t3-a", "gateway")
    game.roll(1, 3)
    assert "t3-a" not in game.stops()
    game.answer("warp", "t3-1")
    game.idle()
    game.answer("impulse", "t3-a")
    assert (game.holders("t3-a"), game.ship(BLUE).teleports) == ([RED, BLUE], 1)
    assert GAME.glow(game.play) == {"t3-a": ("red", "blue")}


def test_landing_on_a_civilization_again_gives_nothing():
    game = Scenario()
    game.step_onto("t3-a", "gateway")
    game.idle()
    game.step_onto("t3-a")
    assert (game.ship().teleports, game.holders("t3-a")) == (1, [RED])


def boosted():
    game = Scenario()
    game.step_onto("t2-a", "slipstream")
    game.idle()
    return game


def test_move_12_replaces_the_next_roll_and_is_not_doubles():
    game = boosted()
    assert game.asked() == ["warp"]
    plain = [option for option in game.options().values() if option.id[-1].isdigit()]
    assert {len(option.route) for option in plain} == {1, 12}


def test_move_12_keeps_the_stopping_rules_and_the_bonuses():
    game = Scenario()
    game.step_onto("t5-a", "navigators")
    game.idle()
    game.step_onto("t2-a", "slipstream")
    game.idle()
    assert len(game.options()["red-base"].route) == 3
    assert 13 in {len(option.route) for option in game.options().values()}


def test_move_12_lasts_for_the_very_next_turn_only():
    game = boosted()
    game.answer("warp", "t2-1")
    game.idle()
    assert "roll" in game.asked()


def with_teleport():
    game = Scenario()
    game.step_onto("t2-a", "gateway")
    game.idle()
    return game


def test_a_teleport_is_kept_until_used():
    game = with_teleport()
    game.answer("use-teleport", "use-teleport")
    game.answer("keep-teleport", "keep-teleport")
    game.idle()
    game.idle()
    assert "use-teleport" in game.asked()


def test_a_teleport_replaces_a_move_once_and_counts_as_an_exact_landing():
    game = with_teleport()
    game.known("t5-b", "neutron", BLUE)
    game.answer("use-teleport", "use-teleport")
    assert len(game.stops("teleport")) == 6 * 11 + 6 - 1
    game.answer("teleport", "t5-b")
    assert (game.holders("t5-b"), game.state.turn) == ([RED], BLUE)
    game.idle()
    assert "use-teleport" not in game.asked()


def test_after_a_teleport_either_colour_will_do():
    game = with_teleport()
    game.next_card("neutron")
    game.answer("use-teleport", "use-teleport")
    game.answer("teleport", "t5-b")
    game.idle()
    assert game.stops("impulse") == {"t5-2", "t6-4", "t5-c", "t5-5"}


def test_a_teleport_may_go_home_to_win():
    game = with_teleport()
    game.completed(RED, 3)
    game.answer("use-teleport", "use-teleport")
    game.answer("teleport", "red-base")
    assert game.state.winner == RED


def test_plus_ones_are_optional_and_stack_on_impulse_and_on_warp():
    game = Scenario()
    for star in ("t5-a", "t4-a"):
        game.step_onto(star, "navigators")
        game.idle()
    game.put(RED, "red-base")
    assert {len(option.route) for option in game.options("impulse").values()} == {1, 2, 3}
    game.roll(1, 3)
    assert {len(option.route) for option in game.options().values() if option.id[-1].isdigit()} == {4, 5, 6}


def test_a_homeward_ship_that_hostile_aliens_sent_to_its_base_is_told_to_leave_and_return():
    game = disabled()
    game.completed(RED, 3)
    assert game.prompt("roll").why.endswith("Leave your starbase, then return to win.")
