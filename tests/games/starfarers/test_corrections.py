from companion.games.starfarers import GAME
from tests.games.starfarers.scenario import BLUE, RED, Scenario


def test_the_host_corrects_a_hand_and_the_log_shows_it():
    game = Scenario.building()
    for change in ("+ore", "+ore", "-ore", "-food"):
        game.correct("hand-1", change)
    assert game.hand(BLUE) == {"ore": 1}
    assert game.log() == " ".join(["The host corrects Blue's hand."] * 4)


def test_the_host_corrects_a_count():
    game = Scenario.building()
    game.correct("count-0", "+cannon")
    game.correct("count-0", "-fame")
    assert (game.red.parts["cannon"], game.red.fame) == (1, 0)
    assert "The host adds a cannon for Red." in game.log()


def test_the_host_corrects_a_token():
    game = Scenario.building()
    game.correct("planet", f"planet:{game.planet('vega-ore')}")
    game.correct("token", "lair 5")
    assert GAME.public(game.play).tokens["vega-ore"] == "lair 5"
    assert "The host corrects the token on Vega ore" in game.log()


def test_the_host_puts_a_ship_elsewhere():
    game = Scenario.building()
    game.correct("ship", "ship:blue-1")
    game.correct("place", "g10")
    assert {pawn.id: pawn.space for pawn in GAME.pawns(game.play)}["blue-1"] == "g10"


def test_a_ship_that_can_no_longer_be_paid_for_is_not_launched():
    game = Scenario.building(hand={"ore": 1, "fuel": 1, "goods": 2})
    game.answer("build", "trade_ship")
    game.correct("hand-0", "-ore")
    assert game.waiting() == [(RED, "shake")]
