"""Event cards that unfold on a reader's phone, and printed ones that are scanned."""

import msgspec
import pytest

from companion.engine.answers import Illegal
from tests.games.datagame.scenario import GREEN, PURPLE, RED, Scenario, deck, do, track

FOG = {
    "id": "fog",
    "text": "A bell rings.",
    "choices": [
        {"label": "Follow it", "text": "A wall looms.", "effects": [do("miss")]},
        {"label": "Anchor", "text": "The tide turns."},
    ],
}
GULL = {"id": "gull", "text": "It dives.", "effects": [do("miss")]}


def sea(*cards, phones=True, rules=None, **options):
    files = track(on={1: [do("draw", deck="events")]}, decks=deck(*cards, read_aloud=True), **(rules or {}))
    game = Scenario(files, players=3, **options)
    for player in game.state.players:
        player.phone = phones
    return game


def known_to(game, seat):
    prompts = [prompt for prompt in game.game.prompts(game.play) if prompt.seat == seat]
    return msgspec.json.encode([game.game.seat_view(game.play, seat, prompts), game.told(seat)]).decode()


def who_knows(game, words):
    return [seat for seat in (RED, GREEN, PURPLE) if words in known_to(game, seat)]


def test_a_card_unfolds_on_the_readers_phone_and_takes_effect_once_it_is_read():
    game = sea(FOG).throw(1)
    assert (who_knows(game, "A bell"), who_knows(game, "A wall")) == ([GREEN], [])
    game.answer("1")
    assert (who_knows(game, "A wall"), game.prompt().seat, game.state.seats[RED].misses) == (
        [GREEN],
        GREEN,
        0,
    )
    game.answer("done")
    assert (who_knows(game, "A wall"), who_knows(game, "The tide")) == ([RED, GREEN, PURPLE], [])
    assert game.state.seats[RED].misses == 1


def test_a_card_with_no_choice_waits_for_its_reader():
    game = sea(GULL).throw(1)
    assert (who_knows(game, "It dives"), game.prompt().key) == ([GREEN], "read")
    assert game.answer("done").state.seats[RED].misses == 1


def test_with_no_phone_to_read_from_everyone_sees_the_card_and_nobody_waits():
    game = sea(GULL, phones=False).throw(1)
    assert (who_knows(game, "It dives"), game.prompt().key) == ([RED, GREEN, PURPLE], "roll")


def test_a_reader_who_leaves_hands_the_card_to_the_table():
    game = sea(GULL).throw(1)
    game.state.players[GREEN].bot = True
    assert (RED in who_knows(game, "It dives"), game.prompt().seat) == (True, RED)


def test_in_free_play_a_choice_is_told_and_does_nothing():
    game = sea(FOG, rules={"free_play": True}).answer("events", "draw", RED)
    assert who_knows(game, "A bell") == [GREEN]
    game.answer("1", "decide", RED)
    assert who_knows(game, "A wall") == [GREEN]
    game.answer("done", "read", GREEN)
    assert (len(who_knows(game, "A wall")), game.state.seats[RED].misses) == (3, 0)


def test_the_reader_scans_a_printed_card_and_it_cannot_come_twice_before_a_shuffle():
    game = sea(FOG, GULL, cards="scanned").throw(1)
    assert (game.prompt().seat, game.prompt().deck) == (GREEN, "events")
    game.answer("gull").answer("done").throw(1)
    with pytest.raises(Illegal, match="not in the pile"):
        game.answer("gull")
    assert game.answer("deal", "deal").state.shown.card == "fog"


def test_a_card_is_scanned_in_free_play_too():
    game = sea(FOG, GULL, rules={"free_play": True}, cards="scanned")
    assert game.answer("fog", "scan-events", PURPLE).options("decide") == ["1", "2"]


def test_a_bot_is_dealt_its_card_and_nobody_reads_it():
    game = sea(FOG, cards="scanned")
    game.state.players[RED].bot = True
    assert (game.throw(1).prompt().key, len(who_knows(game, "A bell"))) == ("choose", 3)


def test_a_printed_card_has_a_code_and_its_outcomes():
    game = sea(FOG)
    (printed,) = game.game.card_decks(game.play.kit)
    assert (printed.scanned, printed.cards[0].lines[2]) == (True, "Anchor: The tide turns.")
