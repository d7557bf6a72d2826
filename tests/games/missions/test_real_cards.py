from itertools import islice
from random import Random

import pytest

from companion.engine.answers import Illegal
from companion.engine.selfplay import bot_players, check_play, decisions
from companion.games.missions import GAME
from tests.games.missions.scenario import BLUE, RED, Scenario, kit_of, people


def test_with_the_real_box_the_player_taps_the_name_of_the_card_drawn():
    game = Scenario(cards="box")
    game.step_onto("t2-a")
    assert game.options("draw")["red-giant"].label == "Red Giant"
    game.answer("draw", "red-giant")
    assert (game.state.explored["t2-a"].card, GAME.glow(game.play)) == ("red-giant", {"t2-a": "red"})


def test_with_the_real_box_aliens_and_civilizations_still_act():
    game = Scenario(cards="box")
    game.step_onto("t2-a")
    game.answer("draw", "hostile")
    game.step_onto("t2-a")
    game.answer("draw", "gateway")
    assert (game.ship(RED).space, game.ship(BLUE).teleports) == ("red-base", 1)
    game.step_onto("t3-a")
    assert "gateway" not in game.stops("draw")


def test_the_real_box_may_hold_cards_that_the_list_does_not():
    game = Scenario(cards="box")
    for star, card in (("t1-a", "pulsar"), ("t2-a", "pulsar"), ("t3-a", "unlisted")):
        game.step_onto(star)
        game.answer("draw", card)
    assert [star.card for star in game.state.explored.values()] == ["pulsar", "pulsar", "unlisted"]


def test_with_the_real_box_missions_stay_in_the_hand_and_are_declared_even_out_of_turn():
    game = Scenario(cards="box")
    assert GAME.private(game.play, RED).missions == ()
    game.idle()
    for _ in range(3):
        game.answer("declare", "declare", RED)
    assert (GAME.public(game.play).ships[RED].homeward, game.state.turn) == (True, BLUE)
    game.step_onto("earth")
    game.step_onto("red-base")
    assert game.state.winner == RED


def test_a_third_mission_declared_at_home_wins_only_for_a_ship_that_flew_there():
    game = Scenario(cards="box")
    game.step_onto("red-base")
    for seat, winner in ((BLUE, None), (RED, RED)):
        for _ in range(3):
            game.answer("declare", "declare", seat)
        assert game.state.winner == winner


def test_a_ship_that_finishes_by_declaring_in_its_own_turn_flies_no_further():
    game = Scenario(cards="box", length="quick")
    game.step_onto("red-base")
    game.idle()
    for _ in range(2):
        game.answer("declare", "declare", RED)
    game.idle()
    assert game.state.winner == RED


def test_the_host_can_take_back_a_declaration():
    game = Scenario(cards="box")
    game.answer("declare", "declare", RED)
    game.answer("host-undeclare-red", "undeclare")
    assert game.ship().done == []


def test_a_seat_can_swap_its_real_missions_for_the_tables():
    game = Scenario(cards="box")
    game.answer("declare", "declare", RED)
    game.answer("declare", "deal", RED)
    assert (len(game.ship().missions), len(game.ship().done), game.asked().count("declare")) == (3, 1, 1)


@pytest.mark.parametrize("cards", ["box", "printed"])
def test_bots_can_play_beside_real_cards_and_take_over_a_seat_that_held_them(cards):
    kit = kit_of(cards=cards)
    play = GAME.start(kit, [*people(2), bot_players(GAME, 3)[2]], "1")
    for player in play.state.players:
        player.bot = True
    for _ in islice(decisions(GAME, play, [GAME.bot(kit)] * 3, Random(1)), 2000):
        check_play(GAME, play)
    assert play.state.winner is not None


def test_a_hint_never_tells_a_person_to_give_up_their_real_missions():
    game = Scenario(cards="box")
    game.roll(2, 3)
    view = GAME.seat_view(game.play, RED, GAME.prompts(game.play))
    assert GAME.bot(game.play.kit)(view, Random(1)).prompt.key == "warp"


def test_a_printed_star_card_is_scanned_and_cannot_be_scanned_twice():
    game = Scenario(cards="printed")
    game.step_onto("t2-a")
    assert game.prompt("draw").deck == "stars"
    game.answer("draw", "neutron-2")
    game.step_onto("t3-a")
    for card, why in (("neutron-2", "already in play"), ("tribble", "not a star card")):
        with pytest.raises(Illegal, match=why):
            game.answer("draw", card)
    game.next_card("pulsar")
    game.answer("deal", "deal")
    assert [star.card for star in game.state.explored.values()] == ["neutron", "pulsar"]


def test_printed_missions_are_scanned_in_secret_before_the_first_roll():
    game = Scenario(cards="printed", begin=False)
    assert (game.prompt("mission").secret, game.prompt("mission").deck) == (True, "missions")
    game.answer("mission", "ghost-ship", RED)
    assert "ghost" not in game.log.lower()
    for card, why in (("ghost-ship", "already"), ("neutron-1", "not a mission")):
        with pytest.raises(Illegal, match=why):
            game.answer("mission", card, RED)
    for card in ("last-light", "the-envoy", "home-guard", "ghost-ship"):
        game.answer("mission", card, BLUE)
    game.answer("deal-missions", "deal-missions", RED)
    assert (game.ship().missions[0], len(set(game.ship().missions)), game.asked()) == (
        "ghost-ship",
        4,
        ["first"],
    )
