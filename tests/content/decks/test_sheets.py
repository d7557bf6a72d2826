import datetime

import pytest

from tests.content.decks.question_files import (
    BLOOKET,
    BOTH,
    KAHOOT,
    QUIZIZZ,
    delimited,
    found,
    plain_rows,
    read,
    skips,
    workbook,
)


def answers(content):
    return [right for _, right, _ in found(content)]


@pytest.mark.parametrize("separator", ",;\t|")
def test_titles_empty_rows_letter_case_and_a_repeated_header_change_nothing(separator):
    header, first, second = plain_rows()
    header = [f" {name.upper()} " for name in header]
    sheet = delimited([["Friday's quiz, round 1"], [], header, first, ["", ""], header, second], separator)
    assert (found(sheet), skips(sheet)) == (BOTH, {})


@pytest.mark.parametrize("header", ["Question,Answer\n", "Q,A\n", "Kysymys,Vastaus\n", ""])
def test_a_plain_sheet_gives_typed_questions(header):
    assert found(f"{header}Who?,Kirk\nWhen?,007\n") == [("Who?", ("Kirk",), ()), ("When?", ("007",), ())]


@pytest.mark.parametrize("key", ["2", "2.0", "B", "b)", "Option 2", "spock"])
def test_a_key_may_be_a_number_a_letter_or_the_text(key):
    sheet = f"Question,Option B,Option A,Correct\nWho?,Spock,Kirk,{key}"
    assert found(sheet) == [("Who?", ("Spock",), ("Kirk",))]


def test_a_key_that_could_be_place_or_text_follows_the_other_rows_or_is_skipped():
    sheet = "Question,A,B,C,Answer\nHow many?,2,3,4,3\n"
    assert "place or its text" in skips(sheet)["row 2"]
    assert answers(sheet + "Who?,Kirk,Spock,Sulu,1")[0] == ("4",)
    assert answers(sheet + "Who?,Kirk,Spock,Sulu,Kirk")[0] == ("3",)


def test_a_deleted_choice_column_does_not_shift_the_keys():
    sheet = "Question,Answer 1,Answer 3,Correct\nWho?,Kirk,Sulu,3\nWho else?,Kirk,Sulu,2"
    assert found(sheet) == [("Who?", ("Sulu",), ("Kirk",))]
    assert list(skips(sheet)) == ["row 3"]


def test_keys_that_count_from_zero_are_read_so_with_a_note():
    sheet = "Question,A,B,C,Answer\nOne?,x,y,z,0\nTwo?,x,y,z,1\nThree?,x,y,z,0"
    assert answers(sheet) == [("x",), ("y",), ("x",)]
    assert "count from 0" in read(sheet).notes[0]


def test_a_missing_or_impossible_key_is_never_defaulted():
    rows = [[1, "Who?", "Kirk", "Spock", None, None, 20, key] for key in (None, 0, 3, 5, "first", 2)]
    sheet = workbook([KAHOOT, *rows])
    assert answers(sheet) == [("Spock",)]
    assert list(skips(sheet)) == ["row 2", "row 3", "row 4", "row 5", "row 6"]


def test_a_kahoot_key_is_a_place_counted_before_blanks_are_dropped():
    assert found(workbook([KAHOOT, [1, "How many?", 4, None, 2, 7, 20, 4]])) == [
        ("How many?", ("7",), ("4", "2"))
    ]


@pytest.mark.parametrize("key", ["1,2", "1, 2", 1.2])
def test_several_right_choices_are_all_accepted(key):
    sheet = workbook([KAHOOT, [1, "Who?", "Kirk", "Pike", "Sulu", None, 20, key]])
    assert found(sheet) == [("Who?", ("Kirk", "Pike"), ("Sulu",))]


def test_quizizz_blanks_are_typed_and_polls_are_skipped():
    rows = [
        ["Who?", "Fill-in-the-Blank", "Bones", "Mc\xa0Coy"],
        ["Best?", "Poll", "x", "y"],
        ["Why?", "Open-Ended"],
    ]
    sheet = workbook([QUIZIZZ, *rows])
    assert found(sheet) == [("Who?", ("Bones", "Mc Coy"), ())]
    assert "Poll" in skips(sheet)["row 3"]
    assert "Open-Ended" in skips(sheet)["row 4"]


def test_a_blooket_typing_question_has_no_key():
    sheet = delimited([BLOOKET, [1, "Who?", "Bones", "", "", "", 20, "", "typing"]])
    assert found(sheet) == [("Who?", ("Bones",), ())]


def test_a_stray_quote_or_comma_costs_only_its_own_row():
    sheet = 'Question,Answer\n"Open?,x\nKirk, or Spock?,Kirk\n"Spock" is who?,Nimoy\nGood?,"Yes"\n'
    assert found(sheet) == [('"Spock" is who?', ("Nimoy",), ()), ("Good?", ("Yes",), ())]
    assert list(skips(sheet)) == ["row 2", "row 3"]


def test_numbers_and_dates_are_read_as_the_sheet_shows_them():
    cells = [2364.0, 41153.7, 3.1, 7, 0.5, True, datetime.date(1966, 9, 8), datetime.time(1, 30)]
    styles = {"B4": "0.00", "B5": "000", "B6": "0%", "B8": "m/d/yy", "B9": "h:mm"}
    sheet = workbook([["Question", "Answer"], *(["What?", cell] for cell in cells)], styles=styles)
    shown = ["2364", "41153.7", "3.10", "007", "50%", "True", "8 September 1966", "1:30"]
    assert answers(sheet) == [(text,) for text in shown]


def test_a_spreadsheet_error_is_not_an_answer():
    assert "#REF!" in skips(workbook([["Question", "Answer"], ["Who?", "#REF!"]]))["row 2"]


def test_every_sheet_with_a_header_is_read():
    book = workbook([["Read me first"]], plain_rows(), [*plain_rows(), ["No key?"]])
    assert found(book) == BOTH * 2
    assert list(skips(book)) == ['sheet "Sheet2", row 4']


def test_categories_and_difficulties_are_kept_when_they_are_ours():
    sheet = "Question,Answer,Category,Difficulty\nWho?,Q,LIFE FORMS,Hard\nWhat?,X,History,5\n"
    assert [(q.category, q.difficulty) for q in read(sheet).questions] == [
        ("lifeforms", "hard"),
        ("", "medium"),
    ]
