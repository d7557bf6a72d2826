"""Changing a secret changes nothing that reaches anyone else."""

from random import Random

import msgspec
import pytest

from companion.engine.selfplay import bot_players, decisions
from companion.games.starfarers import GAME
from companion.games.starfarers.box import RESOURCES
from companion.games.starfarers.rules import bank
from companion.games.starfarers.state import State
from tests.games.starfarers.scenario import BLUE, GREEN, RED, YELLOW, Scenario, encoded

ALIKE = [
    range(1, 9),
    (9, 10, 11),
    (12, 13),
    (14, 15),
    (16, 17, 18),
    (19, 20, 21),
    (22, 23, 24),
    (25, 26, 27),
    (28, 29, 30),
]


def reshuffle_secrets(state, viewer, generator):
    """Deals afresh the other hands, the reserve pile and the tokens that the viewer has not seen."""
    piles = [state.reserve, *(fleet.hand for seat, fleet in enumerate(state.fleets) if seat != viewer)]
    cards = [resource for pile in piles for resource in RESOURCES for _ in range(pile[resource])]
    generator.shuffle(cards)
    for pile in piles:
        dealt = [cards.pop() for _ in range(sum(pile.values()))]
        pile.update({resource: dealt.count(resource) for resource in RESOURCES})
    for planet in state.face_down if viewer is None else state.fleets[viewer].unseen:
        state.tokens[planet] = generator.choice(["2", "6", "lair 4"])
    state.chance.seed = "another"


@pytest.mark.parametrize("seats", [3, 6])
def test_hands_the_reserve_and_unseen_tokens_never_reach_the_wrong_viewer(seats):
    game, twin, generator = Scenario(seats), Scenario(seats), Random(seats)
    game.play = GAME.start(game.kit, bot_players(GAME, seats), "5")
    for _ in decisions(GAME, game.play, [GAME.bot(game.kit)] * seats, Random(1)):
        viewer = generator.choice([None, *range(seats)])
        twin.play.state, twin.play.events = (
            msgspec.json.decode(encoded(game.state), type=State),
            game.play.events,
        )
        reshuffle_secrets(twin.state, viewer, generator)
        assert twin.seen_by(viewer) == game.seen_by(viewer)


@pytest.mark.parametrize("numbers", ALIKE)
@pytest.mark.parametrize("phones", [True, False])
def test_nobody_can_tell_cards_of_a_kind_apart_before_the_choice(numbers, phones):
    views = set()
    for number in numbers:
        game = Scenario.building(hand={"ore": 3}, phones=phones)
        game.meet(f"e{number}")
        views.add(tuple(game.seen_by(viewer) for viewer in (None, RED, BLUE)))
    assert len(views) == 1


def test_the_card_goes_to_the_readers_phone_and_unfolds_a_step_at_a_time():
    game = Scenario.building(hand={"ore": 3})
    game.meet("e7")
    assert GAME.private(game.play, BLUE).reading == [game.kit.openings["merchant"]]
    game.answer("gift", {"ore": 1})
    assert GAME.private(game.play, BLUE).reading[1:] == [game.kit.openings["disguise"]]
    game.answer("decide", "careful")
    assert GAME.private(game.play, BLUE).reading[2:] == [game.kit.encounters["e7"].endings["avoid"].text]
    assert not any(b"lanterns" in game.seen_by(viewer) for viewer in (None, RED, YELLOW))


@pytest.mark.parametrize(("phones", "shown"), [(True, "barge-gold"), (False, "unmasked-ember")])
def test_the_picture_unmasks_a_pirate_no_sooner_than_the_words_do(phones, shown):
    game = Scenario.building(hand={"ore": 3}, phones=phones)
    game.meet("e7")
    assert GAME.public(game.play).illustration == "barge-gold"
    game.answer("gift", {"ore": 1})
    assert GAME.public(game.play).illustration == shown


def test_with_no_phones_the_table_screen_does_the_reading():
    game = Scenario.building(hand={"ore": 3}, phones=False)
    game.meet("e7")
    assert GAME.public(game.play).story.lines == [game.kit.openings["merchant"]]


def test_a_stolen_card_is_told_to_thief_and_victim_alone():
    views = []
    for resource in ("ore", "food"):
        game = Scenario.rolling()
        game.red.fame = 10
        bank.shift({resource: 1}, game.state.reserve, game.fleet(BLUE).hand)
        game.roll(7)
        assert resource in game.log(RED)
        assert resource in game.log(BLUE)
        views.append((game.seen_by(GREEN), game.seen_by(None)))
    assert views[0] == views[1]


def test_a_reserve_card_and_a_look_at_a_token_are_told_to_their_owner_alone():
    views = []
    for resource, number in (("ore", "6"), ("food", "2")):
        game = Scenario.rolling()
        state = game.state
        bank.shift(dict(state.reserve), state.reserve, game.fleet(YELLOW).hand)
        bank.shift({resource: 2}, game.fleet(YELLOW).hand, state.reserve)
        game.token("vega-ore", number)
        game.ships(RED, ("colony", "g10"))
        game.roll(5)
        game.shake()
        game.answer("fly-1", "f10")
        views.append((game.seen_by(RED), game.seen_by(BLUE), game.seen_by(None)))
    assert [a == b for a, b in zip(*views, strict=True)] == [False, True, True]


def test_the_table_screen_shows_the_same_covered_menu_for_a_rich_hand_and_a_poor_one():
    menus = []
    for hand in ({"fuel": 2}, {"fuel": 1, "food": 1}):
        game = Scenario.building(hand=hand, phones=False)
        (menu,) = [prompt for prompt in GAME.prompts(game.play) if prompt.key == "build"]
        menus.append((menu.secret, menu.cover))
    assert menus[0] == menus[1]
    before = encoded(game.state)
    GAME.act(game.play, menu, menu.options[0].id)
    assert encoded(game.state) == before
