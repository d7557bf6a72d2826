from companion.games.missions import GAME
from tests.games.missions.scenario import BLUE, GREEN, RED, Scenario


def visit(game, *landings):
    """Red lands on each in turn, while Blue idles."""
    for landing in landings:
        game.step_onto(*landing.split())
        game.idle()


def mission(game, name):
    return next(each for each in GAME.private(game.play, RED).missions if each.id == name)


def test_a_mission_turns_face_up_at_once_and_by_itself():
    game = Scenario()
    game.hand(RED, "heavy-reading")
    game.step_onto("t2-a", "neutron")
    assert GAME.public(game.play).ships[RED].done == ("Heavy Reading",)
    assert GAME.scores(game.play)[RED].text == "1 of 3 missions"


def test_a_face_up_mission_shows_everyone_its_task():
    game = Scenario()
    game.hand(RED, "heavy-reading")
    game.step_onto("t2-a", "neutron")
    (shown,) = GAME.public(game.play).ships[RED].face_up
    assert (shown.title, shown.task) == ("Heavy Reading", "Control any Neutron Star.")
    assert f'Red completes the mission "Heavy Reading": {shown.task}' in game.log


def test_a_take_over_completes_a_mission_and_it_stays_complete_when_the_star_is_lost():
    game = Scenario()
    game.hand(RED, "heavy-reading")
    game.known("t2-a", "neutron", BLUE)
    game.step_onto("t2-a")
    game.step_onto("t2-a")
    assert (game.holders("t2-a"), game.ship().done) == ([BLUE], ["heavy-reading"])


def test_a_mission_for_several_stars_needs_them_all_at_once():
    game = Scenario()
    game.step_onto("t2-a", "dilithium")
    game.hand(BLUE, "heavy-reading")
    game.step_onto("t2-a")
    visit(game, "t3-a dilithium")
    assert game.ship().done == []
    visit(game, "t2-a")
    assert game.ship().done == ["fuel-reserve"]


def test_the_earth_sector_is_the_one_facing_earth():
    game = Scenario(slot1="4")
    game.hand(RED, "home-guard")
    visit(game, "t1-a neutron", "t4-a neutron", "t4-c nebula")
    assert game.ship().done == []
    visit(game, "t4-d nebula")
    assert game.ship().done == ["home-guard"]


def test_one_star_may_serve_several_missions():
    game = Scenario()
    game.hand(RED, "home-guard", "heavy-reading")
    visit(game, "t1-a nebula", "t1-c nebula", "t1-d neutron")
    assert game.ship().done == ["home-guard", "heavy-reading"]


def test_deliveries_go_in_order():
    game = Scenario()
    game.hand(RED, "crystal-run")
    visit(game, "earth", "t1-a dilithium")
    assert (game.ship().done, mission(game, "crystal-run").have) == ([], 1)
    visit(game, "earth")
    assert game.ship().done == ["crystal-run"]


def test_a_delivery_may_go_from_star_to_star():
    game = Scenario()
    game.hand(RED, "lights-out")
    visit(game, "t3-a federation", "t1-a dilithium")
    assert game.ship().done == []
    assert [(lead.label, lead.completes) for lead in mission(game, "lights-out").leads] == [("T3 A", True)]
    visit(game, "t3-a")
    assert game.ship().done == ["lights-out"]


def test_a_delivery_needs_a_stop_at_each_place():
    game = Scenario()
    game.hand(RED, "the-envoy")
    game.put(RED, "t1-3")
    game.roll(1, 2)
    game.answer("warp", "t1-4")
    game.idle()
    visit(game, "vulcan")
    assert (game.ship().done, mission(game, "the-envoy").have) == ([], 0)


def test_a_ship_moved_by_a_rival_collects_nothing():
    game = Scenario()
    game.hand(BLUE, "the-envoy")
    game.put(BLUE, "t1-2")
    game.roll(1, 1)
    game.answer("push-blue", "earth")
    assert game.ship(BLUE).cargo == []


def test_a_player_sees_which_known_stars_would_complete_a_mission():
    game = Scenario()
    game.hand(RED, "heavy-reading", "fuel-reserve")
    game.known("t4-c", "neutron", BLUE)
    game.known("t5-c", "dilithium", BLUE)
    assert [(lead.label, lead.completes) for lead in mission(game, "heavy-reading").leads] == [("T4 C", True)]
    assert [(lead.label, lead.completes) for lead in mission(game, "fuel-reserve").leads] == [("T5 C", False)]


def test_home_wins_only_after_three_missions_and_needs_no_exact_count():
    game = Scenario()
    game.completed(RED, 2)
    visit(game, "red-base")
    assert game.state.winner is None
    game.hand(RED)
    game.completed(RED, 3)
    visit(game, "green-base")
    game.put(RED, "t2-3")
    game.roll(5, 6)
    game.answer("warp", "red-base")
    assert (game.state.winner, game.asked()) == (RED, [])


def test_a_homeward_ships_stops_are_listed_nearest_home_first():
    game = Scenario()
    game.completed(RED, 3)
    game.put(RED, "t2-2")
    assert [option.hint for option in game.options("impulse").values()][:2] == [
        "1 from home.",
        "3 from home. Unexplored",
    ]


def test_completing_the_last_mission_at_home_is_an_instant_win():
    game = Scenario()
    game.hand(RED, "relief-crew")
    game.completed(RED, 2)
    visit(game, "t2-a federation")
    game.step_onto("red-base")
    assert game.state.winner == RED


def test_a_ship_is_homeward_from_the_moment_its_third_mission_is_face_up():
    game = Scenario()
    game.hand(RED, "heavy-reading")
    game.completed(RED, 2)
    game.step_onto("t5-a", "neutron")
    game.step_onto("t5-a")
    assert (game.prompt("send").seat, game.prompt("send").pawn) == (BLUE, "red")


def chase(seats=2):
    game = Scenario(seats)
    for rival in range(1, seats):
        game.completed(rival, 3)
        game.put(rival, "t3-3")
    game.step_onto("t3-3")
    return game


def test_a_homeward_rival_may_be_sent_to_any_space_where_it_draws_nothing_and_leaves_on_either_colour():
    game = chase()
    assert len(game.stops("send")) == 6 * 11 + 6
    game.answer("send", "t6-b")
    assert (game.ship(BLUE).space, game.state.explored) == ("t6-b", {})
    assert len(game.stops("impulse")) == 4


def test_each_homeward_rival_on_the_space_is_sent_or_left():
    game = chase(3)
    game.answer("send", "t3-3")
    game.answer("send", "earth")
    assert (game.ship(BLUE).space, game.ship(GREEN).space, game.state.turn) == ("t3-3", "earth", BLUE)


def test_a_homeward_ship_sent_to_its_own_base_wins():
    game = chase()
    game.answer("send", "blue-base")
    assert game.state.winner == BLUE


def test_a_homeward_ship_moved_to_its_own_base_by_doubles_wins():
    game = Scenario()
    game.completed(BLUE, 3)
    game.put(BLUE, "t3-2")
    game.roll(1, 1)
    game.answer("push-blue", "blue-base")
    assert game.state.winner == BLUE


def test_only_your_own_move_sends_a_rival_away():
    game = Scenario(3)
    game.completed(GREEN, 3)
    game.put(GREEN, "t3-2")
    game.roll(1, 1)
    game.answer("push-blue", "t3-2")
    assert game.prompt("roll").seat == BLUE


def test_a_rival_is_sent_before_the_star_card_is_drawn():
    game = Scenario()
    game.completed(BLUE, 3)
    game.put(BLUE, "t3-a")
    game.step_onto("t3-a", "hostile")
    game.answer("send", "earth")
    assert (game.ship(RED).space, game.ship(BLUE).space) == ("red-base", "earth")


def test_the_quick_variant_gives_a_teleport_and_asks_for_two_missions():
    game = Scenario(length="quick")
    assert "use-teleport" in game.asked()
    assert GAME.scores(game.play)[RED].goal == 2


def test_one_or_two_people_need_three_missions_and_get_60_turns():
    game = Scenario(3, length="quick", people="2")
    assert GAME.scores(game.play)[RED].goal == 3
    while game.state.winner is None:
        game.idle()
    assert game.state.turns == 60


def test_the_quick_variant_plays_out_the_round_and_a_ship_at_home_is_safe():
    game = Scenario(3, length="quick")
    game.completed(RED, 2)
    game.step_onto("red-base")
    game.step_onto("red-base")
    game.roll(1, 1)
    assert (game.state.winner, game.asked()) == (None, ["warp", "push-blue"])
    game.answer("warp", "t5-2")
    assert (game.state.winner, game.state.turns) == (RED, 3)


def test_the_quick_variant_ends_after_36_turns_at_the_latest():
    game = Scenario(3, length="quick")
    game.completed(GREEN, 1)
    while game.state.winner is None:
        assert GAME.public(game.play).closing == (game.state.turns > 33)
        game.idle()
    assert (game.state.winner, game.state.turns) == (GREEN, 36)


def test_two_ships_home_in_one_round_are_split_by_missions_and_then_stars():
    game = Scenario(length="quick")
    game.completed(RED, 2)
    game.completed(BLUE, 2)
    game.known("t1-a", "neutron", RED)
    game.step_onto("red-base")
    game.step_onto("blue-base")
    assert game.state.winner == RED
    assert "controls the most stars" in game.log


def test_the_clock_ends_the_game_when_all_have_had_equal_turns():
    game = Scenario(3, length="quick")
    game.completed(BLUE, 1)
    game.idle()
    game.state.last_round = True
    game.idle()
    assert game.state.winner is None
    game.idle()
    assert game.state.winner == BLUE


def test_a_dead_heat_on_the_clock_goes_to_the_nearer_home_and_then_the_later_starter():
    for reds_stop, winner in (("red-base", RED), ("t2-3", BLUE)):
        game = Scenario()
        game.state.last_round = True
        game.step_onto(reds_stop)
        game.step_onto("t3-3")
        assert game.state.winner == winner


def test_the_host_can_put_a_ship_elsewhere_and_it_is_logged():
    game = Scenario()
    game.answer("host-put-blue", "t1-a")
    assert (game.ship(BLUE).space, game.state.explored, game.state.turn) == ("t1-a", {}, RED)
    assert game.log == "The host puts Blue's ship on T1 A."


def test_the_host_can_move_markers_unexplore_a_star_and_end_a_turn():
    game = Scenario()
    game.hand(BLUE, "heavy-reading")
    game.step_onto("t2-a", "neutron")
    game.answer("host-marker-blue", "t2-a")
    assert (game.holders("t2-a"), game.ship(BLUE).done) == ([BLUE], ["heavy-reading"])
    game.answer("host-marker-blue", "t2-a")
    assert game.holders("t2-a") == []
    game.answer("host-unexplore", "t2-a")
    game.answer("host-skip", "skip")
    assert (game.state.explored, len(game.state.deck), game.state.turn) == ({}, 32, RED)
