import csv
import io
from collections import Counter
from functools import partial

import openpyxl
import pytest
from msgspec.structs import replace

from companion.content.decks import export
from companion.content.decks.library import DeckLibrary, name_for
from companion.content.decks.model import CATEGORIES, Card, Deck, Question
from companion.errors import UserError
from tests.content.decks.question_files import read

AWKWARD = ("=1+1", "+44", "-5", "@home", "'Tis", "007", "3.10", "1:30", "March 3", "TRUE", "#N/A", 'a;"b",|c')
WHO = Question("Who?", ("Kirk",), ("Spock", "Sulu"), "lifeforms", "easy")
DECK = Deck(
    'The "odd" one',
    (
        Card("=SUM(A1)", (Question("=cmd|' /C calc'!A0", AWKWARD, (), "q", "hard"), WHO)),
        Card("=SUM(A1)", (Question("Which?", ("2364",), AWKWARD, "temporal"),)),
    ),
)


def test_a_questions_id_tells_nothing_of_its_answer():
    id_of = partial(DECK.id_of, DECK.cards[0])
    assert id_of(WHO) == id_of(replace(WHO, text=" WHO? ", answers=("Sulu",), wrong=("Kirk",)))
    assert id_of(WHO) != id_of(replace(WHO, text="Who else?"))


def test_ids_outlive_a_new_row_and_a_new_title():
    def ids(rows, name):
        deck = read("\n".join(["Question,Answer,Subject", *rows]), name).deck()
        return {deck.id_of(card, question) for card in deck.cards for question in card.questions}

    rows = [f"Question {n}?,x,{'Birds' * (n % 2)}" for n in range(12)]
    before, after = ids(rows, "quiz.csv"), ids(["New?,x,", *rows], "quiz, corrected.csv")
    assert (len(before), len(after), before < after) == (12, 13, True)


def test_loose_questions_are_spread_over_the_five_categories():
    rows = [f"Loose {n}?,x," for n in range(10)] + ["Fixed?,x,q", "Fixed too?,x,q"]
    deck = read("\n".join(["Question,Answer,Category", *rows]), "pub_quiz.csv").deck()
    assert [(card.subject, len(card.questions)) for card in deck.cards] == [
        ("pub quiz", n) for n in (5, 5, 2)
    ]
    assert all(
        {question.category for question in card.questions} == set(CATEGORIES) for card in deck.cards[:2]
    )
    assert {question.category for question in deck.questions if "Fixed" in question.text} == {"q"}


def test_a_deck_keeps_its_own_categories_and_no_two_share_a_symbol_needlessly():
    rows = [f"Q{n}?,x,{topic}" for n, topic in enumerate(["Geography"] * 6 + ["Sport"] * 4)]
    deck = read("\n".join(["Question,Answer,Category", *rows])).deck()
    assert deck.category_names == ["Geography", "Sport"]
    under = {(question.category, question.topic) for question in deck.questions}
    assert sorted(symbol for symbol, _ in under) == sorted(CATEGORIES)


def test_a_version_1_deck_opens_with_the_same_cards(tmp_path):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "old.json").write_text(
        '{"version":1,"title":"Old","cards":[{"subject":"Crew","questions":[{"text":"Who?",'
        '"answers":["Kirk"],"wrong":["Spock","Sulu"],"category":"lifeforms","difficulty":"easy"}]}]}'
    )
    deck = DeckLibrary(tmp_path).load("old")
    assert (deck, deck.category_names) == (Deck("Old", (Card("Crew", (WHO,)),)), ["Life Forms"])


def test_many_small_subjects_starve_no_category():
    deck = read("Question,Answer,Subject\n" + "".join(f"Who?,x,Subject {n}\n" for n in range(10))).deck()
    assert Counter(question.category for question in deck.questions) == dict.fromkeys(CATEGORIES, 2)


@pytest.mark.parametrize("write", [export.as_csv, export.as_xlsx, export.as_json])
def test_an_export_imports_back_whole(write):
    assert read(write(DECK)).deck(DECK.title) == DECK


def test_exported_cells_stay_text():
    sheet = openpyxl.load_workbook(io.BytesIO(export.as_xlsx(DECK))).active
    assert {(cell.data_type, cell.number_format) for row in sheet for cell in row if cell.value} == {
        ("s", "@")
    }
    cells = {cell for row in csv.reader(io.StringIO(export.as_csv(DECK).decode())) for cell in row}
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert {"'007", "'3.10", "'1:30", "'March 3", "2364", "Kirk"} <= cells


def test_a_saved_deck_is_listed_after_the_shipped_ones_until_removed(tmp_path):
    library = DeckLibrary(tmp_path)
    library.save("odd", DECK)
    assert list(library.names()) == ["tos", "tng", "ds9", "voy", "odd"]
    assert (library.names()["odd"], library.load("odd")) == (DECK.title, DECK)
    library.remove("odd")
    with pytest.raises(UserError, match="no deck called"):
        library.load("odd")


def test_a_deck_is_replaced_only_when_asked(tmp_path):
    library = DeckLibrary(tmp_path)
    library.save("odd", DECK)
    with pytest.raises(UserError, match="already"):
        library.save("odd", replace(DECK, title="New"))
    library.save("odd", replace(DECK, title="New"), replace=True)
    assert library.load("odd").title == "New"


@pytest.mark.parametrize("name", ["tos", "../up", "", "a/b", "Odd", "x" * 41, "odd\n"])
def test_unsafe_and_shipped_names_are_refused(tmp_path, name):
    library = DeckLibrary(tmp_path)
    with pytest.raises(UserError):
        library.save(name, DECK)
    with pytest.raises(UserError):
        library.remove(name)
    assert not list(tmp_path.iterdir())
    library.save(name_for(name), DECK)


@pytest.mark.parametrize("content", ['{"version": 1, "tit', '{"version": 3}', '{"version": 1, "title": 3}'])
def test_a_damaged_deck_is_named_and_can_be_removed(tmp_path, content):
    library = DeckLibrary(tmp_path)
    library.save("odd", DECK)
    (tmp_path / "decks" / "odd.json").write_text(content)
    with pytest.raises(UserError, match=r"odd\.json"):
        library.load("odd")
    library.remove("odd")
    assert "odd" not in library.names()


def test_a_deck_is_named_as_the_first_release_named_it():
    assert name_for("Dad's Café Quiz") == "dad-s-cafe-quiz"
