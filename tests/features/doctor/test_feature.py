import pytest

from companion.devices.events import Arrived, Tapped
from companion.features.cards.enrolment import CardName, Enrolment, Mark
from companion.features.cards.feature import CardScanner
from companion.features.doctor.feature import (
    ENROL_SECONDS,
    EVENTS_KEPT,
    HOLD_SECONDS,
    PATTERN_SECONDS,
    Doctor,
)
from companion.games import Catalogue


@pytest.fixture
def doctor(table):
    doctor = table.table.features.add(Doctor(table.table, table.rig))
    table.start()
    return doctor


def test_the_next_tag_is_enrolled_and_survives_a_restart(table, doctor):
    doctor.enrol("red-2")
    table.report(Tapped("hub/pad", "04AA"), Tapped("hub/pad", "04BB"))
    table.restart()
    assert (table.rig.pawn_of("04AA"), table.rig.pawn_of("04BB")) == ("red-2", None)


def test_a_tap_that_enrols_confirms_no_move(table, doctor):
    table.roll(1)
    doctor.enrol("red")
    table.tap("red")
    assert table.pawns["red"] == "s0"
    table.tap("red")
    assert table.pawns["red"] == "s1"


def test_enrolling_on_a_reader_under_the_stop_makes_no_move(table, doctor):
    table.roll(3)
    doctor.enrol("red")
    table.put("red", on="s3")
    table.wait(10)
    assert doctor.enrolled.pawn == "red"
    assert table.pawns["red"] == "s0"


def test_a_tag_that_was_already_resting_is_not_enrolled_and_the_wait_ends(table, doctor):
    doctor.enrol("red")
    table.report(Arrived("hub/s1", "s1", "04AA", fresh=False))
    table.wait(ENROL_SECONDS)
    assert (doctor.enrolling, table.rig.pawn_of("04AA")) == (None, None)
    assert "No tag came" in doctor.refusal


def test_a_tag_that_changes_pawn_says_so(table, doctor):
    for pawn in ("red", "green"):
        doctor.enrol(pawn)
        table.report(Tapped("hub/pad", "04AA"))
    assert (doctor.enrolled.pawn, doctor.enrolled.taken_from) == ("green", "red")


def test_tests_are_kept_from_the_game_until_the_page_stops_asking(table, doctor):
    version = table.view()["version"]
    doctor.hold(True)
    table.roll(3)
    assert (table.view()["version"], doctor.recent[0].text) == (version, "rolled 3")
    table.wait(HOLD_SECONDS)
    table.roll(3)
    assert table.view()["version"] > version
    doctor.hold(True)
    table.put("red", on="s3")
    table.wait(10)
    assert (table.pawns["red"], table.view()["sensed"]["red"]) == ("s0", "s3")


def test_a_pattern_takes_the_whole_string_and_gives_it_back(table, doctor):
    doctor.light("green")
    lit = table.rig.leds()
    assert len(lit) == table.rig.led_count
    assert all(red == blue == 0 < green for red, green, blue in lit.values())
    table.wait(PATTERN_SECONDS)
    assert len(table.rig.leds()) < len(lit)


def test_a_flood_of_events_takes_no_more_room(table, doctor):
    table.report(*(Tapped(f"hub{number}/pad", "04AA") for number in range(500)))
    assert (len(doctor.recent), doctor.last_of) == (EVENTS_KEPT, {})


def test_the_routes_are_the_hosts_alone_and_list_every_games_pawns(serve):
    served = serve()
    seat = served.new_game()[0]
    routes = [("GET", ""), ("GET", "/system"), ("GET", "/pawns"), ("DELETE", "/tags/04AA")]
    for method, path in [*routes, ("POST", "/hold"), ("POST", "/lights"), ("POST", "/enrol")]:
        refusals = [
            served.request(method, f"/api/doctor{path}", token=t) for t in (None, seat, served.screen)
        ]
        assert [refusal.status for refusal in refusals] == [401, 403, 403]
    for path, body in (("lights", {"pattern": "plaid"}), ("enrol", {"pawn": "x" * 99}), ("hold", {"on": 1})):
        assert served.post(f"/api/doctor/{path}", body, served.key).status == 422
    games = served.get("/api/doctor/pawns", served.key).json
    colours = {game["id"]: {pawn["colour"] for pawn in game["pawns"]} for game in games}
    assert colours == {name: set(game.colours) for name, game in Catalogue().items()}


CARD = CardName("missions", "stars", "vulcan")


@pytest.fixture
def scanner(table, doctor):
    return table.table.features.add(CardScanner(table.table, Enrolment(table.folder)))


@pytest.mark.parametrize("event", [Tapped("hub/pad", "04AA"), Arrived("hub/s1", "s1", "04AA")])
def test_a_cards_tag_is_not_enrolled_as_a_pawn(table, doctor, scanner, event):
    scanner.enrolment.add(Mark("tag", "04AA"), CARD)
    doctor.enrol("red")
    table.report(event)
    assert (table.rig.pawn_of("04AA"), doctor.enrolled) == (None, None)
    assert "is on a card" in doctor.refusal


def test_a_new_tag_goes_to_the_pawn_or_card_that_asked_last(table, doctor, scanner):
    doctor.enrol("red")
    scanner.await_tag(CARD)
    table.report(Tapped("hub/pad", "04AA"))
    scanner.await_tag(CARD)
    doctor.enrol("red")
    table.report(Tapped("hub/pad", "04BB"), Tapped("hub/pad", "04CC"))
    assert [table.rig.pawn_of(uid) for uid in ("04AA", "04BB", "04CC")] == [None, "red", None]
    assert scanner.enrolment.marks() == {Mark("tag", "04AA"): CARD}


def test_a_tag_enrolled_again_under_its_pawns_name_in_another_game_is_taken_from_nobody(table, doctor):
    for pawn in ("red", "red-1"):
        doctor.enrol(pawn)
        table.report(Tapped("hub/pad", "04AA"))
    assert doctor.enrolled.taken_from is None
