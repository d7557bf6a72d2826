import pytest

from companion.content.decks.editor import apply_edit, copy_deck, search
from companion.content.decks.edits import Edit, QuestionDraft
from companion.content.decks.grouping import categories_of
from companion.content.decks.library import DeckLibrary
from companion.errors import UserError
from tests.content.decks.question_files import read

ROWS = [f"{topic} question {n}?,Café {n},{topic}" for topic in ("Geography", "Sport") for n in range(15)]


@pytest.fixture
def library(tmp_path):
    library = DeckLibrary(tmp_path)
    library.save("pub", read("\n".join(["Question,Answer,Category", *ROWS])).deck())
    return library


def edit(library, name="pub", **change):
    apply_edit(library, name, Edit(library.revision(name), **change))
    return library.load(name)


def test_a_search_needs_every_word_and_comes_in_pages(library):
    assert search(library, "pub", "SPORT cafe 14", 0)["total"] == 1
    assert [len(search(library, "pub", "", start)["questions"]) for start in (0, 20, 40)] == [20, 10, 0]


def test_a_corrected_card_keeps_its_place_and_its_printed_code(library):
    before = library.load("pub")
    after = edit(library, place=(0, 0), question=QuestionDraft("Where?", ["Peru", ""], category="Geography"))
    assert (after.questions[0].text, after.questions[0].answers) == ("Where?", ("Peru",))
    assert after.questions[1:] == before.questions[1:]
    assert [card.id for card in after.cards] == [card.id for card in before.cards]


def test_an_added_question_joins_its_category_and_a_deleted_one_goes(library):
    sport = categories_of(library.load("pub"))[1]
    after = categories_of(edit(library, question=QuestionDraft("Who won?", ["Us"], category="sport")))[0]
    assert (after.name, after.questions, after.symbols) == ("Sport", 16, sport.symbols)
    assert len(edit(library, place=(0, 0)).questions) == 30


def test_a_category_can_be_moved_to_other_symbols(library):
    geography = categories_of(library.load("pub"))[0]
    after = categories_of(edit(library, symbols={"Sport": ["q"]}))
    assert {each.name: (each.questions, each.symbols) for each in after} == {
        "Geography": (15, geography.symbols),
        "Sport": (15, ["q"]),
    }


@pytest.mark.parametrize(
    "change",
    [
        {"question": QuestionDraft("Who?", [" "])},
        {"question": QuestionDraft("Who?", ["Q"], picture="../key.jpg")},
        {"place": (-1, 0)},
        {"symbols": {"Sport": []}},
        {"symbols": {"Art": ["q"]}},
    ],
)
def test_a_bad_edit_changes_nothing(library, change):
    before = library.revision("pub")
    with pytest.raises(UserError):
        edit(library, **change)
    assert library.revision("pub") == before


def test_a_shipped_deck_is_changed_through_a_copy(library):
    with pytest.raises(UserError, match="copy"):
        edit(library, "voy", place=(0, 0))
    assert len(edit(library, copy_deck(library, "voy")["name"], place=(0, 0)).questions) == 374
