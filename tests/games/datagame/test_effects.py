import pytest

from tests.games.datagame.scenario import COINS, GREEN, PURPLE, RED, Scenario, deck, do, track

GAIN = do("gain", counter="coins", amount=2)
DRAW = do("draw", deck="events")


def landing_on(*effects, players=2, **rules):
    return Scenario(track(on={3: list(effects)}, **{"counters": COINS} | rules), players)


@pytest.mark.parametrize(("land", "coins"), [(True, 2), (False, 0)])
def test_going_to_a_space_has_its_effects_unless_the_file_says_not(land, coins):
    game = Scenario(track(on={3: [do("go", kind="k9", land=land)], 9: [GAIN]}, counters=COINS)).throw(3)
    assert (game.places[RED], game.counts()[RED]) == ("9", coins)


def test_missed_turns_pass_by_themselves_and_cancel_another_roll():
    game = landing_on(do("roll-again"), do("miss", turns=2)).throw(3)
    assert [game.throw(2).state.turn for _ in range(3)] == [GREEN, GREEN, RED]


def test_a_waiting_player_is_freed_by_the_next_to_land_there():
    game = landing_on(do("wait")).throw(3).throw(1)
    assert game.state.turn == GREEN
    game.throw(2)
    assert (game.state.turn, [bool(seat.trap) for seat in game.state.seats]) == (RED, [False, True])


def test_a_waiting_player_can_throw_to_get_free():
    game = landing_on(do("wait", faces=[6])).throw(3).throw(1).throw(5).throw(1)
    assert game.places[RED] == "3"
    assert game.throw(6).throw(2).places[RED] == "5"


def test_a_wait_can_have_a_limit():
    game = landing_on(do("wait", turns=2)).throw(3)
    assert [game.throw(2).state.turn for _ in range(3)] == [GREEN, GREEN, RED]


def test_counters_stay_within_their_limits_and_can_follow_the_throw():
    coins = {"coins": COINS["coins"] | {"start": 1, "max": 3}}
    effects = do("gain", counter="coins", amount="roll"), do("lose", counter="coins", amount=5, who="rivals")
    game = landing_on(*effects, counters=coins).throw(3)
    assert (game.counts(), game.told()[-2:]) == ([3, 0], ["Red gains 2 coins.", "Green loses 1 coin."])


def test_a_thief_picks_among_the_rivals_who_have_any():
    game = landing_on(do("steal", counter="coins", amount=2), players=4)
    game.state.seats[GREEN].counters["coins"], game.state.seats[PURPLE].counters["coins"] = 1, 5
    assert game.throw(3).options() == ["1", "2"]
    assert game.answer("1").counts() == [1, 0, 5, 0]


def test_a_secret_counter_is_told_to_its_owner_alone():
    game = landing_on(GAIN, counters={"coins": {"name": "coins", "secret": True}}).throw(3)
    assert "Red gains 2 coins." in set(game.told(RED)) - set(game.told(GREEN))
    assert game.game.public(game.play).seats[RED].counters == {}
    assert game.game.private(game.play, RED).counters == {"coins": 2}


def test_every_card_is_drawn_before_any_comes_again():
    cards = deck(*({"id": name} for name in "abcde"))
    game = Scenario(track(on={space: [DRAW] for space in range(1, 15)}, decks=cards), players=1)
    drawn = [game.throw(1).state.shown.card for _ in range(10)]
    assert sorted(drawn[:5]) == sorted(drawn[5:]) == list("abcde")


def test_a_kept_card_is_played_before_a_later_throw_and_then_discarded():
    game = landing_on(DRAW, decks=deck({"id": "boots", "effects": [do("keep")], "use": [do("move", by=4)]}))
    game.throw(3).throw(1).answer("boots", "use").follow()
    assert (game.places[RED], game.prompt().key, game.state.turn) == ("7", "roll", RED)
    assert (game.state.seats[RED].hand, game.state.discards) == ([], ["boots"])


@pytest.mark.parametrize(("face", "coins"), [(2, 0), (3, 2)])
def test_a_test_adds_the_cards_that_help_it(face, coins):
    test = do("test", name="might", at_least=5, success=[GAIN], failure=[do("miss")])
    game = landing_on(do("keep", card="axe"), test, decks=deck({"id": "axe", "helps": {"might": 2}})).throw(3)
    assert (game.prompt().text, game.prompt().why) == ("Roll 5 or more for might.", "You add +2 for Axe.")
    assert (game.throw(face).counts()[RED], game.state.seats[RED].misses) == (coins, not coins)


def test_a_choice_is_offered_only_to_one_who_can_pay_and_leads_to_more_effects():
    choices = [
        {"label": "Dear", "costs": {"coins": 3}},
        {"label": "Cheap", "costs": {"coins": 2}, "text": "{player} rides.", "effects": [do("go", to="9")]},
        {"label": "Walk"},
    ]
    game = landing_on(GAIN, DRAW, decks=deck({"id": "coach", "choices": choices})).throw(3)
    assert game.options() == ["2", "3"]
    assert game.answer("2").prompt().why == "Red rides."
    assert (game.follow().places[RED], game.counts()[RED]) == ("9", 0)


def test_braces_in_a_file_or_a_name_stay_text():
    game = landing_on(do("say", text="{player} meets {seat.__class__} {0}"))
    game.state.players[RED].name = "{space}"
    assert game.throw(3).told()[-1] == "{space} meets {seat.__class__} {0}"


@pytest.mark.parametrize(("length", "turn"), [("full", RED), ("quick", GREEN)])
def test_a_quick_game_can_limit_the_rolls_in_a_turn(length, turn):
    files = track(on={1: [do("roll-again")], 2: [do("roll-again")]}, quick={"rolls": 2})
    assert Scenario(files, length=length).throw(1).throw(1).state.turn == turn


def test_holding_enough_wins_at_once():
    assert landing_on(GAIN, goal={"type": "hold", "holds": {"coins": 2}}).throw(3).state.winner == RED


def test_the_goal_counts_only_for_one_who_holds_what_it_asks():
    goal = {"type": "reach", "spaces": ["5"], "holds": {"coins": 2}}
    game = landing_on(GAIN, ring=True, goal=goal).throw(5).throw(3).throw(1)
    assert game.state.winner is None
    assert game.throw(6).state.winner == GREEN


def test_the_best_score_wins_once_everyone_has_had_the_last_round():
    game = landing_on(GAIN, goal={"type": "score", "rounds": 2}).throw(1).throw(1).throw(1)
    assert game.state.winner is None
    assert game.throw(2).state.winner == GREEN


def test_when_time_is_called_the_round_is_played_out_and_the_leader_wins():
    game = Scenario(track())
    game.state.last_round = True
    assert game.throw(2).throw(4).state.winner == GREEN


def test_the_host_can_move_a_pawn_change_a_counter_and_free_a_player():
    game = landing_on(do("miss", turns=5)).throw(3)
    game.correct("host-place-0", "9").correct("host-counter", "+coins").correct("host-free", "free")
    assert (game.throw(1).state.turn, game.places[RED], game.counts()[RED]) == (RED, "9", 1)
