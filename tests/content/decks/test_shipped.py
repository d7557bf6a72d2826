import hashlib

import pytest

from companion.cli import main
from companion.content.decks import export
from companion.content.decks.judge import is_correct
from companion.content.decks.library import SHIPPED, DeckLibrary
from tests.content.decks.question_files import read


@pytest.fixture(scope="module")
def decks():
    return {name: DeckLibrary().load(name) for name in SHIPPED}


def test_the_box_holds_350_cards_of_five_questions(decks):
    assert {name: len(deck.cards) for name, deck in decks.items()} == {
        "tos": 100,
        "tng": 100,
        "ds9": 75,
        "voy": 75,
    }
    assert {len(card.questions) for deck in decks.values() for card in deck.cards} == {5}
    assert {name: deck.title for name, deck in decks.items()} == SHIPPED


def test_at_least_a_third_of_each_deck_is_easy(decks):
    for name, deck in decks.items():
        assert 3 * sum(question.difficulty == "easy" for question in deck.questions) >= len(deck.questions), (
            name
        )


def test_no_two_cards_or_questions_share_an_id(decks):
    cards = [(deck, card) for deck in decks.values() for card in deck.cards]
    ids = [card.id for _, card in cards]
    ids += [deck.id_of(card, question) for deck, card in cards for question in card.questions]
    assert len(set(ids)) == len(ids)


def test_cards_keep_the_ids_that_the_first_release_printed(decks):
    ids = " ".join(card.id for deck in decks.values() for card in deck.cards)
    assert hashlib.sha256(ids.encode()).hexdigest().startswith("230d5acba747f101")


@pytest.mark.parametrize("write", [export.as_csv, export.as_json])
def test_a_fixed_id_outlives_a_correction_in_an_exported_file(decks, write):
    deck = decks["ds9"]
    corrected = read(write(deck).replace(b"Sisko", b"the captain")).deck(deck.title)
    assert corrected != deck
    assert [card.id for card in corrected.cards] == [card.id for card in deck.cards]


def test_a_fixed_id_that_was_copied_to_a_second_card_stays_with_the_first(decks):
    first, second = decks["ds9"].cards[:2]
    cards = read(export.as_json(decks["ds9"]).replace(second.id.encode(), first.id.encode())).deck().cards
    assert [card.subject for card in cards if card.id == first.id] == [first.subject]
    assert len(cards) == 75


def test_the_shipped_decks_pass_the_check(tmp_path, capsys):
    assert main(["deck", "check", "--data", str(tmp_path)]) == 0, capsys.readouterr().out


def test_every_answer_counts_and_no_wrong_choice_or_nonsense_does(decks):
    misjudged = [
        (question.text, guess)
        for deck in decks.values()
        for question in deck.questions
        for guess in (*question.answers, *question.wrong, "", "the", "zzyzx")
        if is_correct(guess.lower(), question.answers, question.wrong) != (guess in question.answers)
    ]
    assert misjudged == []


def test_a_shipped_deck_comes_back_whole_from_a_spreadsheet(decks):
    deck = decks["voy"]
    assert read(export.as_xlsx(deck)).deck(deck.title) == deck
