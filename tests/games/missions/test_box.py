"""The shipped board and cards, and what an owner is told about their own."""

from collections import Counter
from itertools import pairwise
from math import dist

import pytest

from companion.content.library import faults_in
from companion.engine.board import wiring_order
from companion.games.missions import GAME
from companion.games.missions.tiles import moved
from tests.games.missions.scenario import Scenario, kit_of, people, shipped_files, small_galaxy


def started(seed, files=None):
    return GAME.start(kit_of(files), people(2), str(seed))


def test_the_decks_hold_32_star_cards_and_24_missions():
    kit = kit_of()
    effects = Counter(kit.star_cards[card].effect for card in kit.star_deck.values())
    assert effects == {"none": 25, "hostile": 3, "plus-1": 2, "move-12": 1, "teleport": 1}
    assert {mission.kind for mission in kit.missions.values()} == {"control", "sector", "delivery"}
    assert [len({card.id for card in deck.cards}) for deck in GAME.card_decks(kit)] == [32, 24]
    assert sum(token.count for token in GAME.tokens(kit)) == 60


def test_the_six_tiles_are_all_different_and_each_has_both_colours():
    tiles = shipped_files()["board"]["sheets"][1:]
    assert len({frozenset((s["x"], s["y"]) for s in t["spaces"] if s["kind"] == "star") for t in tiles}) == 6
    assert all({link["kind"] for link in tile["links"]} == {"amber", "violet"} for tile in tiles)


def test_lights_fixed_under_the_slots_keep_their_names_places_and_order_in_any_arrangement():
    boards = [GAME.board(started(seed)) for seed in range(6)]
    wirings = {tuple((s.also or s.id, s.x, s.y) for s in wiring_order(board)) for board in boards}
    assert len(wirings) == 1
    assert len({name for name, _, _ in wirings.pop()}) == 96
    assert len({tuple(space.id for space in board.spaces) for board in boards}) == 6


def test_the_default_wiring_spirals_outwards_in_short_hops():
    order = wiring_order(GAME.board(started(1)))[:90]
    rings = [dist((space.x, space.y), (230, 230)) // 35 for space in order]
    assert rings == sorted(rings)
    assert max(dist((a.x, a.y), (b.x, b.y)) for a, b in pairwise(order)) < 45


def test_lights_wired_to_a_tile_keep_their_space_ids_in_any_arrangement():
    play = started(1)
    printed = {space.id for sheet in GAME.sheets(play) for space in sheet.spaces}
    assert len(GAME.sheets(play)) == 7
    assert printed == {s.id for s in GAME.board(play).spaces} == {s.id for s in GAME.board(started(2)).spaces}


def test_a_tiles_photo_is_turned_into_its_slot_with_its_spaces():
    files = shipped_files()
    tile = files["board"]["sheets"][3]
    tile["photo"] = "0123456789abcdef.jpg"
    board = GAME.board(started(4, files))
    (photo,) = board.photos
    star = next(spot for spot in tile["spaces"] if spot["id"] == "a")
    space = next(space for space in board.spaces if space.id == f"{tile['id']}-a")
    assert moved(photo.transform, (star["x"], star["y"])) == (space.x, space.y)
    assert photo.clip


def test_a_tile_traced_point_down_at_another_scale_plays_the_same():
    files = shipped_files()
    for tile in files["board"]["sheets"][1:]:
        tile["outline"] = [[(210 - x) / 2, (182 - y) / 2] for x, y in reversed(tile["outline"])]
        for spot in tile["spaces"]:
            spot["x"], spot["y"] = (210 - spot["x"]) / 2, (182 - spot["y"]) / 2
    assert faults_in(GAME, files) == []
    games = [Scenario(files=each) for each in (files, shipped_files())]
    for game in games:
        game.roll(5, 6)
    assert games[0].options() == games[1].options()


def without(sheet, *names):
    sheet["spaces"] = [spot for spot in sheet["spaces"] if spot["id"] not in names]
    sheet["links"] = [link for link in sheet["links"] if not {link["a"], link["b"]} & set(names)]


def spot(sheet, name):
    return next(each for each in sheet["spaces"] if each["id"] == name)


def link(sheet, a, b):
    return next(each for each in sheet["links"] if (each["a"], each["b"]) == (a, b))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda sheets: sheets.pop(), "5 sector tiles"),
        (lambda sheets: sheets.pop(0), "No sheet has any"),
        (lambda sheets: without(sheets[0], "vulcan"), "Vulcan is missing"),
        (lambda sheets: without(sheets[0], "clip-2"), "5 clips"),
        (lambda sheets: spot(sheets[0], "clip-2").update(x=230, y=230), "do not make a hexagon"),
        (lambda sheets: without(sheets[0], "red-1"), "slot 2 has 1 edge mark"),
        (lambda sheets: without(sheets[2], "e"), "T2: star E is missing"),
        (lambda sheets: spot(sheets[2], "e").update(traits={"letter": "A"}), "star A appears 2 times"),
        (lambda sheets: without(sheets[2], "l1"), "T2: the left side has 1 edge mark"),
        (lambda sheets: spot(sheets[2], "o1").update(y=150), '"o1" is not on a boundary'),
        (lambda sheets: sheets[2].update(outline=[[0, 0], [9, 9]]), "needs three"),
        (lambda sheets: sheets[2].update(outline=[[0, 0], [9, 9], [20, 20]]), "outline is flat"),
        (lambda sheets: sheets[2]["links"].remove(link(sheets[2], "d", "e")), '"e" is on no starpath'),
        (lambda sheets: link(sheets[2], "c", "d").update(kind="amber"), "d, e cannot be reached"),
        (lambda sheets: link(sheets[2], "c", "d").update(kind="lane"), "two starpath colours"),
        (lambda sheets: link(sheets[2], "r1", "1").update(b="r2"), "linked directly"),
    ],
)
def test_an_unplayable_board_is_refused_in_plain_words(spoil, words):
    files = small_galaxy()
    assert faults_in(GAME, files) == []
    spoil(files["board"]["sheets"])
    assert words in " ".join(fault.text for fault in faults_in(GAME, files))


def test_every_arrangement_must_connect_not_just_the_numbered_one():
    files = small_galaxy()
    sheets = files["board"]["sheets"]
    sheets[1]["links"].remove(link(sheets[1], "b", "5"))
    sheets[3]["links"].remove(link(sheets[3], "1", "a"))
    assert "in the order T1, T3" in faults_in(GAME, files)[0].text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"target": "tribble"}, "not a star card"),
        ({"target": "hostile"}, "not a star card that can be controlled"),
        ({"target": "pulsar", "count": 2}, "than are sure to be drawn"),
        ({"kind": "sector", "target": "mauve"}, "names the sector"),
        ({"kind": "delivery", "target": "earth", "to": "earth"}, "same place"),
        ({"id": "ghost-ship"}, "Two mission cards"),
    ],
)
def test_a_mission_that_the_star_cards_cannot_meet_is_a_fault(change, words):
    files = shipped_files()
    files["cards"]["missions"][0].update(change)
    (fault,) = faults_in(GAME, files)
    assert (fault.file, words in fault.text) == ("cards", True)


def test_a_retired_mission_is_never_dealt_or_printed_but_its_printed_card_is_still_scanned():
    dealt = {name for seed in range(40) for ship in started(seed).state.captains for name in ship.missions}
    assert dealt == {card.id for card in GAME.card_decks(kit_of())[1].cards}
    assert kit_of().missions.keys() - dealt == {"fever-serum", "the-defector"}
    game = Scenario(cards="printed", begin=False)
    game.answer("mission", "the-defector")
    assert game.ship().missions == ["the-defector"]


def test_a_deck_with_too_many_retired_missions_to_deal_four_hands_is_a_fault():
    files = shipped_files()
    for mission in files["cards"]["missions"][:9]:
        mission["retired"] = True
    assert "Only 15 missions are not retired" in faults_in(GAME, files)[0].text
