import json

import pytest

from companion.errors import UserError
from tests.content.decks.question_files import (
    BOTH,
    RED,
    TEXT_FILES,
    WORKBOOKS,
    found,
    read,
    skips,
    trivia_api,
)


@pytest.mark.parametrize("name", TEXT_FILES | WORKBOOKS)
def test_the_format_is_told_from_the_content(name):
    content = (TEXT_FILES | WORKBOOKS)[name]
    assert read(content, "misnamed.pdf").format == name
    assert found(content) == BOTH
    assert skips(content) == {}


@pytest.mark.parametrize("name", TEXT_FILES)
def test_any_encoding_and_line_end_reads_the_same(name):
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"):
        for end in ("\n", "\r\n", "\r"):
            assert found(TEXT_FILES[name].replace("\n", end).encode(encoding)) == BOTH, (encoding, end)


@pytest.mark.parametrize("name", TEXT_FILES)
def test_text_copied_from_a_chat_window_reads_the_same(name):
    pasted = f"```text\n{TEXT_FILES[name]}\n```\n"
    assert (found(pasted), skips(pasted)) == (BOTH, {})


def test_utf8_mixed_with_windows_quotes_keeps_both():
    windows = "#Q Who said “it’s dead”?\n^ McCoy\n".encode("cp1252")
    result = read("#Q Who is René".encode() + b"\x92s uncle?\n^ Picard\n" + windows)
    assert result.questions[0].text == "Who is René’s uncle?"
    assert "Windows-1252" in result.notes[0]


@pytest.mark.parametrize(
    ("encoding", "question", "answer"),
    [
        ("cp1250", "Kto napisał „Lalkę”?", "Bolesław Prus"),
        ("cp1250", "Kdo složil Novosvětskou?", "Antonín Dvořák"),
        ("cp1250", "Ki írta a Nemzeti dalt?", "Petőfi Sándor"),
        ("cp1252", "Who?", "René"),
        ("cp1252", "Where?", "São Paulo"),
        ("cp1252", "How much does the ticket cost?", "£5"),
        ("cp1252", "What is the area of a room 3m×4m?", "12 m²"),
        ("cp1252", "What is a×b?", "Their product"),
        ("cp1251", "Какой город был столицей CССР?", "Москва"),
        ("cp852", "Kdo složil Novosvětskou?", "Antonín Dvořák"),
        ("mac_roman", "Où est né le frère de René?", "À la forêt"),
        ("cp932", "一番大きい惑星は何ですか？", "木星です"),
    ],
)
def test_a_one_row_sheet_in_an_older_encoding_keeps_its_letters(encoding, question, answer):
    sheet = f"Question;Answer\r\n{question};{answer}\r\n".encode(encoding)
    assert found(sheet) == [(question, (answer,), ())]
    assert "Check its accented letters" in read(sheet).notes[0]


@pytest.mark.parametrize(
    "answer", ["£5", "Pokémon", "it’s", "100°C", "1966–69", "€20", "Björk", "Piñata", "½"]
)
def test_an_english_sheet_saved_by_windows_keeps_its_one_accent(answer):
    rows = "".join(f"Which officer filed log entry number {n}?;Officer {n}\r\n" for n in range(500))
    sheet = f"Question;Answer\r\n{rows}What is written on the last page?;{answer}\r\n"
    assert found(sheet.encode("cp1252"))[-1][1] == (answer,)


def test_one_stray_byte_does_not_spoil_the_rest_of_a_utf8_file():
    sheet = "Question;Answer\nWho said “Engage”?;Picard\nWho is his nephew?;René\n".encode()
    assert found(sheet + b"Who is Data\x92s cat?;Spot\n")[:2] == [
        ("Who said “Engage”?", ("Picard",), ()),
        ("Who is his nephew?", ("René",), ()),
    ]


def test_a_russian_sheet_saved_by_windows_is_read():
    sheet = (
        "Question;Answer\nКак зовут капитана звездолёта?;Джеймс Кирк\nКакая планета самая большая?;Юпитер\n"
    )
    assert found(sheet.encode("cp1251"))[1] == ("Какая планета самая большая?", ("Юпитер",), ())


def test_an_error_reply_from_open_trivia_db_is_named():
    with pytest.raises(UserError, match=r"code 5\): too many requests"):
        read('{"response_code": 5, "results": []}')


def test_entities_are_decoded_once_and_only_for_open_trivia_db():
    record = {"question": "Is &amp;lt; R&D&copy?", "correct_answer": " True ", "incorrect_answers": ["False"]}
    assert found(json.dumps({"results": [record]})) == [("Is &lt; R&D&copy?", ("True",), ("False",))]
    old_trivia_api = [record | {"id": 7, "type": "Multiple Choice"}]
    assert found(json.dumps(old_trivia_api))[0][0] == "Is &amp;lt; R&D&copy?"


def test_the_first_trivia_api_gives_its_question_as_a_string():
    assert found(trivia_api(str)) == BOTH


def test_comment_lines_in_json_are_passed_over():
    assert found("// saved on Friday\n" + TEXT_FILES["Open Trivia DB"]) == BOTH


def test_saved_replies_may_follow_one_another():
    assert found(TEXT_FILES["Open Trivia DB"] * 2) == BOTH * 2


def test_a_bad_record_is_skipped_and_numbers_stay_as_written():
    records = """[{"question": "Version?", "correctAnswer": 3.10, "incorrectAnswers": [3.1]},
        {"question": "Which flag?", "type": "image_choice"}, {"question": "No key?"}, null]"""
    assert found(records) == [("Version?", ("3.10",), ("3.1",))]
    assert list(skips(records)) == ["question 2", "question 3", "question 4"]


def test_broken_json_is_refused_with_its_line():
    with pytest.raises(UserError, match="line 2"):
        read('[{"question": "Who?",\n"answer" "Q"}]')


def test_an_open_trivia_qa_question_runs_up_to_its_key():
    text = "#Q Finish the title:\nA Taste of\n^ Armageddon\nA Honey\nB Armageddon\nC honey\nD Armageddon\n"
    assert found(text) == [("Finish the title: A Taste of", ("Armageddon",), ("Honey",))]


def test_an_open_trivia_qa_key_must_be_among_the_choices():
    text = "#Q Who?\n^ Q\nA Kirk\nB Spock\n\n#Q Where?\nA Here\nB There\n"
    assert list(skips(text)) == ["line 1", "line 6"]


@pytest.mark.parametrize("question", ["U.S.S. Voyager is <b> & what?", "Q. Who?", "A. Lincoln was what?"])
def test_an_aiken_question_may_look_like_a_choice(question):
    text = f"My quiz\n\n{question}\nA.Ship\nB.Moon\nANSWER: A\n{question}\na) Ship\nb) Moon\nanswer: a"
    assert found(text) == [(question, ("Ship",), ("Moon",))] * 2


def test_a_bad_aiken_question_does_not_spoil_the_next():
    text = (
        "No key?\nA) x\nB) y\nOut of range?\nA) x\nB) y\nANSWER: C\nTwo keys?\nA) x\nB) y\nANSWER: A, B\n"
        "Out of order?\nA) x\nC) y\nANSWER: A\nGood?\nA) x\nB) y\nANSWER: B\nCut short?\nA) x\n"
    )
    assert found(text) == [("Good?", ("y",), ("x",))]
    assert list(skips(text)) == ["line 1", "line 4", "line 8", "line 12", "line 20"]


def aiken(*choices, key):
    lines = [f"{letter}) {choice}" for letter, choice in zip("ABCDE", choices, strict=False)]
    return "\n".join(["Who?", *lines, f"ANSWER: {key}"])


def test_choices_that_name_others_are_written_out_to_survive_shuffling():
    assert found(aiken("Kirk", "Spock", "Sulu", "both B and C", "All of the above", key="D")) == [
        ("Who?", ("both Spock and Sulu",), ("Kirk", "Spock", "Sulu", "All of these"))
    ]


def test_blood_groups_are_not_taken_for_places():
    assert found(aiken("O", "A", "B", "A and B", key="D"))[0][1] == ("A and B",)


def test_a_choice_naming_others_is_skipped_when_their_order_is_unknown():
    sheet = "Question,Answer,Wrong 1,Wrong 2\nWho?,Both A and B,Kirk,Spock"
    assert "shuffled" in skips(sheet)["row 2"]


def test_every_answer_in_a_red_list_is_right():
    assert found(RED) == [("Who has a cat?", ("Data", "Soong's son"), ()), ("Which deck?", ("10",), ())]


def test_red_answers_stay_as_typed():
    answers = ("No", "Off", "007", "010", "3.10", "1:30", "1966-09-08", "null", "Part II: The Return")
    assert found("What?:\n" + "".join(f"- {answer}\n" for answer in answers)) == [("What?", answers, ())]


def test_a_repeated_red_question_is_not_overwritten():
    assert [answers for _, answers, _ in found("Who?:\n- Kirk\nWho?:\n- Spock\n")] == [("Kirk",), ("Spock",)]


def test_bad_red_entries_are_skipped_with_their_lines():
    text = "Blank?:\n- ''\nhttps://example.org/a.png:\n- Q\nIn Trek: who?:\n- Kirk\nGood?:\n- Yes\n"
    assert found(text) == [("Good?", ("Yes",), ())]
    assert list(skips(text)) == ["line 1", "line 3", "line 5"]


def test_red_questions_may_share_a_list():
    assert found("Who?: &crew [Kirk, Spock]\nAnd who?: *crew\n")[1] == ("And who?", ("Kirk", "Spock"), ())


def test_a_deck_from_a_later_version_is_refused():
    with pytest.raises(UserError, match="version"):
        read(TEXT_FILES["Companion TOML"].replace("version = 1", "version = 3"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0", r"\.xls"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (b"Dear Captain,\nall is well.", "not in a known format"),
        (b"Question,Answer\n", "no questions"),
        (b"Question,Option 0,Option 1,Key\nWho?,Kirk,Spock,1", "from 0"),
        (b'const quiz = [{\n"question": "Who?",\n"correct_answer": "Q"}]', "other text round its JSON"),
        (b"Question,A,B\nWho?,Kirk,Spock", "no column saying which is right"),
    ],
)
def test_a_file_with_no_questions_is_refused_with_the_cause(content, cause):
    with pytest.raises(UserError, match=f"^quiz .*{cause}"):
        read(content)
