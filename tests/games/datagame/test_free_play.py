from tests.games.datagame.scenario import COINS, GREEN, RED, Scenario, deck, do, track


def free_play(**rules):
    cards = deck({"id": "ace", "copies": 2, "effects": [do("miss")]})
    return track(
        on={3: [do("miss")]}, links=[(3, 9, "jump")], free_play=True, counters=COINS, decks=cards, **rules
    )


def test_a_throw_offers_where_the_pawn_could_go_and_no_effect_follows():
    game = Scenario(free_play()).answer([3])
    assert game.options() == ["3"]
    game.answer("3").answer("end")
    assert (game.places[RED], game.state.seats[RED].misses, game.state.turn) == ("3", 0, GREEN)


def test_any_placing_is_accepted_from_anybody_at_any_time():
    game = Scenario(free_play()).answer([3]).answer("17", "place-0", GREEN)
    assert game.prompt().key == "move-0"
    assert game.answer("12", "place-0", RED).places == ["12", "17"]
    assert game.prompt().key == "end"


def test_a_drawn_card_is_private_until_it_is_played():
    game = Scenario(free_play()).answer("events", "draw", GREEN)
    assert [card.title for card in game.game.private(game.play, GREEN).hand] == ["Ace"]
    assert "Ace" not in str([game.game.public(game.play), game.told(RED)])
    assert game.answer("ace", "play", GREEN).game.public(game.play).shown.card.title == "Ace"


def test_players_keep_their_own_counters():
    game = Scenario(free_play()).answer({"coins": 7}, "gain", GREEN).answer({"coins": 2}, "lose", GREEN)
    assert game.counts() == [0, 5]


def test_each_of_several_pawns_can_take_the_throw():
    game = Scenario(free_play(players={"pawns": 2})).answer([2]).answer("2", "move-1")
    assert [(pawn.id, pawn.space) for pawn in game.game.pawns(game.play)][:2] == [
        ("red-1", "0"),
        ("red-2", "2"),
    ]


def test_the_players_say_who_has_won():
    game = Scenario(free_play()).answer("19", "place-0", RED)
    assert game.state.winner is None
    assert game.answer("won", "claim", GREEN).state.winner == GREEN
