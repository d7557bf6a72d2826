import pytest

from companion.engine.answers import Illegal
from companion.engine.selfplay import bot_players
from companion.errors import UserError
from companion.games.starfarers import GAME
from companion.games.starfarers.steps import Peeking, Producing
from tests.games.starfarers.scenario import BALLS, BLUE, GREEN, RED, Scenario, make_kit


def test_bots_cannot_start_a_game_with_real_cards():
    with pytest.raises(UserError, match="Bots cannot hold real cards"):
        GAME.start(make_kit(cards="real"), bot_players(GAME, 4), "1")


def test_the_players_name_the_home_tokens_and_the_companion_says_who_collects():
    game = Scenario(cards="real")
    while (prompt := game.prompts()[0]).key.startswith("name-"):
        game.answer(prompt.key, "9" if prompt.key == "name-alpha-fuel" else "2")
    game.play.events.clear()
    game.roll(9)
    assert (
        game.log() == "Red rolls 9.  Red collects 1 fuel. Yellow collects 1 fuel. Red: draw 1 reserve card."
    )
    assert [fleet.cards for fleet in game.state.fleets] == [0, 0, 0, 0]


def test_a_seven_with_real_cards_is_announced_and_asks_nothing():
    game = Scenario.rolling(cards="real")
    game.roll(7)
    assert "discard half" in game.log()
    assert game.waiting() == [(RED, "shake")]


def test_with_real_cards_players_tap_what_they_build_and_trade_among_themselves():
    game = Scenario.building(cards="real")
    assert {prompt.key for prompt in game.prompts()} == {"shake", "build"}
    game.answer("build", "booster")
    game.shake(4)
    assert GAME.public(game.play).speed == 5


def test_a_real_token_is_named_only_when_a_colony_turns_it_up():
    game = Scenario.rolling(cards="real")
    game.roll(12)
    site = game.site("Vega ore/food")
    game.ships(RED, ("colony", site))
    game.shake()
    game.answer("orders", "found:1")
    game.answer("name-vega-food", "6")
    game.answer("name-vega-ore", "11")
    assert (GAME.public(game.play).tokens["vega-ore"], game.points()) == ("11", 5)


@pytest.mark.parametrize(
    ("token", "shown", "points"), [("number", "", 4), ("lair 5", "lair 5", 4), ("lair 4", "10", 5)]
)
def test_a_look_at_a_real_token_that_may_be_a_hazard_asks_what_it_is(token, shown, points):
    game = Scenario.rolling(cards="real")
    game.roll(12)
    game.red.parts["cannon"] = 4
    game.ships(RED, ("colony", game.site("Vega food/goods")))
    game.shake()
    game.answer("peek-vega-goods", token)
    if points == 5:
        game.answer("name-vega-goods", "10")
    assert (GAME.public(game.play).tokens["vega-goods"], game.points()) == (shown, points)


def test_with_real_cards_a_gift_is_a_number_and_the_reward_is_announced():
    game = Scenario.building(cards="real")
    game.meet("e1")
    game.answer("gift", "3")
    assert "take any 2 cards" in game.log()
    assert (game.red.fame, game.waiting()) == (2, [(RED, "fly-1")])


def test_an_encounter_from_the_real_deck_is_entered_and_its_fight_worked_out():
    game = Scenario.building(hand={"ore": 1}, encounters="real")
    game.answer("shake", BALLS[1])
    for result in ("pay", "fight"):
        game.answer("report", result)
    game.answer("rival", str(GREEN))
    game.contest("fight", 5, 4)
    assert "Red wins the fight" in game.log()
    game.answer("report", "fame")
    game.answer("report", "jump")
    game.answer("report", "done")
    assert (game.hand(), game.red.fame, GAME.public(game.play).speed) == ({}, 2, 3)
    assert "a29" in game.options("fly-1")


def test_wear_and_tear_from_the_real_deck_reaches_everyone_and_asks_for_the_next_card():
    game = Scenario.building(encounters="real")
    game.fleet(BLUE).parts.update(booster=6, freight=2)
    game.answer("shake", BALLS[1])
    game.answer("report", "wear:e32")
    game.answer("strip", "booster", BLUE)
    assert (game.fleet(BLUE).fame, game.waiting()) == (2, [(RED, "report")])


def test_the_reader_scans_a_printed_card_and_unknown_or_played_ones_are_refused():
    game = Scenario.building(hand={"ore": 1}, encounters="scan")
    game.meet("e29")
    assert (game.waiting(), game.prompt("scan").deck) == ([(BLUE, "scan")], "encounters")
    for code in ("e99", "e1"):
        with pytest.raises(Illegal):
            game.answer("scan", code)
    game.answer("scan", "E29")
    assert GAME.private(game.play, BLUE).reading == [game.kit.openings["traveler"]]
    assert b"e29" not in game.seen_by(RED)


@pytest.mark.parametrize(("deck", "key"), [("scan", "deal"), ("real", "report")])
def test_the_table_can_always_deal_instead(deck, key):
    game = Scenario.building(hand={"ore": 1}, encounters=deck)
    game.meet("e29")
    game.answer(key, "deal")
    assert game.waiting() == [(RED, "gift")]


def test_every_encounter_friendship_and_token_can_be_printed():
    kit = make_kit(6)
    decks = {deck.id: deck for deck in GAME.card_decks(kit)}
    assert [card.id for card in decks["encounters"].cards] == list(kit.encounters)
    assert "Lose: -1 expansion, +1 fame." in decks["encounters"].cards[8].lines
    assert (len(decks["friendships"].cards), len(decks["resources"].cards)) == (25, 150)
    assert sum(token.count for token in GAME.tokens(kit) if token.diameter == 18) == 38 + 11


@pytest.mark.parametrize(("seats", "refill"), [(4, 6), (6, 10)])
def test_players_with_real_cards_are_told_how_to_make_the_reserve_pile_and_when_to_refill_it(seats, refill):
    game, reminded_after = Scenario(seats, cards="real"), []
    while len(reminded_after) < 2:
        game.state.agenda = [Producing()] if game.state.turns else game.state.agenda
        prompt = game.prompts()[0]
        game.answer(prompt.key, [1, 2] if game.state.turns else prompt.options[0].id, prompt.seat)
        drawn = 3 * seats + sum(
            event.facts["count"] for event in game.play.events if event.kind == "reserve.due"
        )
        assert drawn < 200
        if game.play.events[-1].kind == "refill.due":
            reminded_after.append(drawn)
    assert reminded_after == [60, 60 + 5 * refill]
    assert "Shuffle 12 cards of each resource as the reserve pile, and deal 3 to everyone." in game.log()
    assert f"shuffle {refill} of each resource from the bank" in game.log()


def test_five_or_six_players_are_told_to_mix_in_the_tinted_spares():
    assert "Mix tinted and plain spares" in Scenario(5, cards="real").log()
    assert "Leave out tinted ones" in Scenario(4, cards="real").log()


def test_each_transporter_is_named_with_its_rings():
    game = Scenario.building(cards="real")
    assert [pawn.label for pawn in GAME.pawns(game.play)[:3]] == [
        "Colony ship 1 (no rings)",
        "Transporter 2 (one ring)",
        "Transporter 3 (two rings)",
    ]
    game.answer("build", "trade_ship")
    assert "transporter 3 (two rings)" in game.prompt("launch-3").text
    game.answer("launch-3", game.options("launch-3")[0])
    game.shake()
    assert "trade ship 3 (two rings)" in game.prompt("fly-3").text


@pytest.mark.parametrize(
    ("seats", "stack", "kinds"),
    [(4, "yellow", {"lair", "ice"}), (6, "yellow", {"lair", "ice"}), (6, "tinted", {"artifact"})],
)
def test_a_look_at_a_real_token_offers_only_the_hazards_of_its_stack(seats, stack, kinds):
    game = Scenario.rolling(seats, cards="real")
    index, planet = next((n, p) for n, p in enumerate(game.star_map.planets) if p.stack == stack)
    game.state.next(Peeking(index))
    assert {face.split()[0] for face in game.options(f"peek-{planet.id}")} == {"number", *kinds}


@pytest.mark.parametrize(("seats", "offered"), [(4, False), (5, True)])
def test_the_host_is_offered_artifact_planets_only_with_five_or_six_players(seats, offered):
    game = Scenario.rolling(seats)
    game.correct("planet", f"planet:{game.planet('vega-goods')}")
    assert ("artifact 4" in [option.id for option in GAME.corrections(game.play)[0].options]) == offered


@pytest.mark.parametrize(("boosters", "jumps"), [(2, False), (3, True)])
def test_a_wormhole_from_the_real_deck_compares_boosters_with_no_roll(boosters, jumps):
    game = Scenario.building(encounters="real")
    game.red.parts["booster"], game.fleet(GREEN).parts["booster"] = boosters, 2
    game.answer("shake", BALLS[1])
    game.answer("report", "wormhole")
    game.answer("rival", str(GREEN))
    assert ("too few boosters" in game.log()) != jumps
    game.answer("report", "done")
    assert ("a29" in game.options("fly-1")) == jumps


def test_a_deal_from_the_real_deck_is_rolled_and_its_result_entered():
    game = Scenario.building(encounters="real")
    game.answer("shake", BALLS[1])
    game.answer("report", "gamble")
    game.answer("gamble", BALLS[4])
    assert (game.log().endswith("Red rolls 4."), game.waiting()) == (True, [(RED, "report")])
