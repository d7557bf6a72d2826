import json
from random import Random

import pytest

from companion.engine.answers import any_answer
from companion.errors import UserError
from companion.features.cards.enrolment import CardName, Enrolment, Mark
from companion.features.cards.feature import CLAIM_SECONDS, ENROL_SECONDS, CardScanner
from companion.games import Catalogue
from companion.printing.codes import card_code
from companion.table import Entrant
from companion.table.viewer import SCREEN, SPECTATOR
from tests.support.tabletop import Tabletop


class CardTable(Tabletop):
    def open(self):
        super().open()
        self.scanner = self.table.features.add(CardScanner(self.table, Enrolment(self.folder)))

    def play_until_a_draw(self, deck=None):
        generator, session = Random(1), self.referee.running()
        for _ in range(2000):
            prompt = next(prompt for prompt in session.open.values() if prompt.required)
            if prompt.deck and deck in (None, prompt.deck):
                return prompt
            if prompt.deck:
                prompt = next(p for p in session.open.values() if p.seat == prompt.seat and "deal" in p.key)
            self.referee.act(prompt, any_answer(prompt, generator))
        raise AssertionError("Nobody was asked to draw a card.")

    def cards(self, deck):
        session = self.referee.running()
        return next(found for found in session.game.card_decks(session.play.kit) if found.id == deck).cards

    def code(self, deck, place=0):
        return card_code(self.referee.running().game.id, deck, self.cards(deck)[place].id)

    def scan(self, seat, code):
        self.table.loop.publish()
        self.scanner.scan(next(viewer for viewer in self.table.snapshot.own if viewer.seat == seat), code)

    def refusal(self, seat, code):
        before = self.referee.version, self.view(seat)
        with pytest.raises(UserError) as refused:
            self.scan(seat, code)
        assert (self.referee.version, self.view(seat)) == before
        return str(refused.value)

    def stick_tag(self, uid, deck, place=0):
        self.scanner.await_tag(CardName(self.referee.running().game.id, deck, self.cards(deck)[place].id))
        self.tap(uid)

    def who_sees(self, words):
        seats = range(len(self.referee.running().players))
        views = {seat: self.view(seat) for seat in seats}
        views |= {"host": self.view(), "all": self.view(viewer=SPECTATOR), "screen": self.view(viewer=SCREEN)}
        return {who for who, view in views.items() if words in json.dumps(view, ensure_ascii=False)}


@pytest.fixture
def table(tmp_path):
    tabletop = CardTable(tmp_path, Catalogue())
    yield tabletop
    tabletop.close()


def test_a_trivia_card_becomes_the_question_and_others_change_nothing(table):
    table.start("trivia", cards="scanned", answers="typed")
    assert "Nobody needs to draw" in table.refusal(0, table.code("tos"))
    asked = table.play_until_a_draw()
    other_deck = "voy" if asked.deck != "voy" else "tos"
    assert "not you" in table.refusal(1 - asked.seat, table.code(asked.deck))
    assert "Put it back, and draw from" in table.refusal(asked.seat, table.code(other_deck))
    assert "not in this game's decks" in table.refusal(asked.seat, card_code("missions", "stars", "pulsar-1"))
    assert "not a card's code" in table.refusal(asked.seat, "hello")
    assert "not enrolled" in table.refusal(asked.seat, "SACD-EFHJ")
    table.scan(asked.seat, table.code(asked.deck, 7).lower())
    card = table.cards(asked.deck)[7]
    assert any(line.partition(": ")[2] in str(table.view()["public"].values()) for line in card.lines)
    assert "scanned already" in table.refusal(asked.seat, table.code(asked.deck, 7))


def test_a_mission_goes_to_its_scanner_alone_and_no_refusal_tells_of_it(table):
    table.start("missions", cards="printed")
    table.scan(0, table.code("missions", 0))
    assert table.who_sees(table.cards("missions")[0].title) == {0}
    assert "scanned that mission already" in table.refusal(0, table.code("missions", 0))
    assert "from “Star cards”" in table.refusal(1, table.code("stars"))
    for place in (4, 5, 6, 7):
        table.scan(1, table.code("missions", place))
    assert table.refusal(1, table.code("missions", 0)) == table.refusal(1, table.code("missions", 9))


def test_a_retired_mission_that_was_printed_can_still_be_scanned(table):
    table.start("missions", cards="printed")
    table.scan(0, card_code("missions", "missions", "the-defector"))
    assert table.who_sees("The Defector") == {0}


def test_a_star_card_is_explored_once(table):
    table.start("missions", cards="printed")
    table.scan(table.play_until_a_draw("stars").seat, table.code("stars"))
    assert "all" in table.who_sees(f": {table.cards('stars')[0].title}.")
    assert "already in play" in table.refusal(table.play_until_a_draw("stars").seat, table.code("stars"))


def test_an_encounter_goes_to_its_reader_alone_and_is_played_once(table):
    table.start("starfarers", ("Red", "Blue", "Green"), encounters="scan")
    asked = table.play_until_a_draw()
    assert "not you" in table.refusal(table.view()["turn"], table.code("encounters"))
    table.scan(asked.seat, table.code("encounters"))
    card = table.referee.running().play.kit.encounters[table.cards("encounters")[0].id]
    assert table.who_sees(card.endings["give3"].text) == set()
    assert table.who_sees(table.cards("encounters")[0].lines[0][:40]) == {asked.seat}
    again = table.play_until_a_draw()
    assert "has been played" in table.refusal(again.seat, table.code("encounters"))


def test_the_table_screen_scans_for_the_seat_whose_question_is_open(table):
    table.start("missions", [Entrant("Red", phone=False), Entrant("Blue", phone=False)], cards="printed")
    with pytest.raises(UserError, match="Several players"):
        table.scanner.scan(SCREEN, table.code("missions"))
    blues = next(p for p in table.view(viewer=SCREEN)["prompts"] if p["deck"] and p["seat"] == 1)
    table.scanner.scan(SCREEN, table.code("missions"), blues["id"])
    assert table.view()["log"][-1]["text"] == "Blue scans mission card 1 of 4."


def test_an_enrolled_tag_on_the_tables_reader_plays_its_card_after_a_restart(table):
    table.start("missions", cards="printed")
    table.stick_tag("04AA01", "stars")
    table.stick_tag("04AA02", "missions")
    table.restart()
    table.play_until_a_draw("stars")
    table.tap("04FFFF")
    assert "on no enrolled card" in table.view()["notice"]
    table.tap("04AA02")
    assert (
        table.view()["notice"] == "That card is from another deck. Put it back, and draw from “Star cards”."
    )
    table.tap("04AA01")
    assert "all" in table.who_sees(f": {table.cards('stars')[0].title}.")


def test_players_who_draw_at_once_take_turns_at_the_reader(table):
    table.start("missions", cards="printed")
    for place in range(2):
        table.stick_tag(f"04AA0{place}", "missions", place)
    table.tap("04AA00")
    assert "Tap your pawn first" in table.view()["notice"]
    table.tap("blue")
    assert table.view()["extensions"]["cards"] == {"reader": True, "shared": True, "claimant": 1}
    table.tap("04AA00")
    assert table.who_sees(table.cards("missions")[0].title) == {1}
    table.wait(CLAIM_SECONDS)
    table.tap("04AA01")
    assert table.who_sees(table.cards("missions")[1].title) == set()


def test_enrolling_refuses_a_pawns_tag_or_another_cards_and_gives_up_in_time(table):
    table.start("missions")
    table.stick_tag("red", "stars")
    assert 'is the pawn "red"' in table.scanner.refusal
    table.stick_tag("04AA01", "stars")
    table.stick_tag("04AA01", "stars", 1)
    assert "on another card" in table.scanner.refusal
    table.wait(ENROL_SECONDS)
    table.tap("04AA02")
    assert list(Enrolment(table.folder).marks()) == [Mark("tag", "04AA01")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("version = 2", "newer companion"),
        ("version = = 1", "not valid TOML"),
        ('version = 1\ncards = [{game = "a", deck = "b", card = "c"}]', "either a tag or a sticker"),
    ],
)
def test_a_faulty_file_of_enrolled_cards_is_named_and_kept_and_printed_cards_still_work(
    table, content, message
):
    table.scanner.enrolment.path.write_text(content)
    table.start("missions", cards="printed")
    table.stick_tag("04AA01", "stars")
    assert message in table.scanner.refusal
    assert table.scanner.enrolment.path.read_text() == content
    table.scan(0, table.code("missions"))
    assert table.who_sees(table.cards("missions")[0].title) == {0}
