"""Files as people really write them: read with no correction, or with a question that names the doubt."""

import io
import json
import zipfile
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from companion.errors import UserError
from tests.content.decks.question_files import delimited, found, read, skips, workbook

QUIZ = [
    ("Who commands the Defiant?", ["Kirk", "Sisko", "Riker", "Sulu"], 1),
    ("Which world has two suns?", ["Tatooine", "Earth", "Mars", "Hoth"], 0),
    ("What does Picard drink?", ["Coffee", "Kanar", "Tea", "Milk"], 2),
]
CHOSEN = [(text, (all_[at],), (*all_[:at], *all_[at + 1 :])) for text, all_, at in QUIZ]
TYPED = [(text, right, ()) for text, right, _ in CHOSEN]


def records(make):
    return json.dumps([make(text, choices, at) for text, choices, at in QUIZ])


def sheet(header, make, separator=","):
    return delimited([*([header.split(",")] if header else []), *(make(*each) for each in QUIZ)], separator)


def lines(make):
    return "".join(make(number, *each) for number, each in enumerate(QUIZ, 1))


def others(choices, at):
    return [*choices[:at], *choices[at + 1 :]]


def lettered(choices, mark=")"):
    return [f"{letter}{mark} {choice}" for letter, choice in zip("ABCD", choices, strict=True)]


def plain(text, choices, at):
    return {"question": text, "options": choices, "answer": choices[at]}


def each_choice(choices, at, right, wrong):
    return "".join((right if n == at else wrong).format(c, "abcd"[n]) for n, c in enumerate(choices))


WITH_CHOICES = {
    "index": records(lambda q, c, k: {"question": q, "answers": c, "correctIndex": k}),
    "index named answer": records(lambda q, c, k: {"q": q, "answer": k, "answers": c}),
    "index with a strange name": records(lambda q, c, k: {"question": q, "answers": c, "which": k}),
    "letter": records(lambda q, c, k: {"question": q, "options": lettered(c, "."), "answer": "ABCD"[k]}),
    "lettered fields": records(
        lambda q, c, k: {"text": q, "options": dict(zip("abcd", c, strict=True)), "correct": "abcd"[k]}
    ),
    "flags": records(
        lambda q, c, k: {"question": q, "answers": [{"text": x, "isCorrect": x == c[k]} for x in c]}
    ),
    "flags by name": records(lambda q, c, k: {"question": q, "answers": {x: x == c[k] for x in c}}),
    "strange names": records(lambda q, c, k: {"swali": q, "chaguzi": c, "jibu": c[k]}),
    "grouped": json.dumps({"Ships": [plain(*QUIZ[0])], "Rest": [plain(*each) for each in QUIZ[1:]]}),
    "rounds": json.dumps(
        {"title": "Quiz", "rounds": [{"name": "A", "questions": [plain(*e) for e in QUIZ]}]}
    ),
    "keyed": json.dumps({"quiz": {f"q{n}": plain(*each) for n, each in enumerate(QUIZ)}}),
    "keyed by question": json.dumps({q: {"options": c, "answer": c[k]} for q, c, k in QUIZ}),
    "arrays": records(lambda q, c, k: [q, *c, "ABCD"[k]]),
    "YAML records": lines(
        lambda n, q, c, k: f"- question: {q}\n  options: [{', '.join(c)}]\n  answer: {k}\n"
    ),
    "one cell": sheet("question,options,answer", lambda q, c, k: [q, ";".join(c), c[k]]),
    "one cell of commas": sheet("question,answers,correct", lambda q, c, k: [q, ", ".join(c), k + 1]),
    "a list in a cell": sheet("question,choices,answer", lambda q, c, k: [q, str(c), c[k]]),
    "letters in a cell": sheet("Question,Options,Key", lambda q, c, k: [q, " ".join(lettered(c)), "ABCD"[k]]),
    "marks in a cell": sheet(
        "Question,Answer", lambda q, c, k: [q, each_choice(c, k, ",Right:{}", ",Wrong:{}")[1:]]
    ),
    "numbered headings": sheet("Question,1,2,3,4,Correct", lambda q, c, k: [q, *c, k + 1]),
    "strange choice headings": sheet(
        "Question,Red,Blue,Gold,Green,Answer", lambda q, c, k: [q, *c, "abcd"[k]]
    ),
    "key names a heading": sheet("Frage,Wahl1,Wahl2,Wahl3,Wahl4,Lösung", lambda q, c, k: [q, *c, c[k]]),
    "key with its text": sheet("Question,A,B,C,D,Answer", lambda q, c, k: [q, *c, lettered(c)[k]]),
    "starred cell": sheet("Question,A,B,C,D", lambda q, c, k: [q, *(x + "*" * (x == c[k]) for x in c)]),
    "only wrong options": sheet(
        "question,optionA,optionB,optionC,answer", lambda q, c, k: [q, *others(c, k), c[k]]
    ),
    "run on": sheet("question,correct,incorrect answers", lambda q, c, k: [q, c[k], *others(c, k)]),
    "Japanese": sheet("問題,選択肢1,選択肢2,選択肢3,選択肢4,正解", lambda q, c, k: [q, *c, k + 1]),
    "Russian": sheet("Вопрос,Вариант 1,Вариант 2,Вариант 3,Вариант 4,Ответ", lambda q, c, k: [q, *c, c[k]]),
    "unknown language": sheet("Swali,Moja,Mbili,Tatu,Nne,Jibu", lambda q, c, k: [q, *c, "ABCD"[k]]),
    "no header": sheet("", lambda q, c, k: [q, *c, "ABCD"[k]], ";"),
    "no header, a last remark": sheet("", lambda q, c, k: [q, *c, "ABCD"[k], f"Remark {k}"]),
    "keys as a program prints them": sheet(
        "Question,A,B,C,D,Key", lambda q, c, k: [q, *c, ("0", "１", "2E+00")[k]]
    ),
    "no header, key first": sheet("", lambda q, c, k: [q, c[k], *c]),
    "no header, question last": sheet("", lambda q, c, k: [*c, "ABCD"[k], q]),
    "no header, no key": sheet("", lambda q, c, k: [k + 7, "Space", "hard", q, c[k], *others(c, k)]),
    "Markdown": "---\ntitle: Night\n---\n"
    + lines(
        lambda n, q, c, k: f"## {q}\n\n" + each_choice(c, k, "- [x] {}\n", "- [ ] {}\n") + "> Hint: [a](b)\n"
    ),
    "starred text": lines(lambda n, q, c, k: f"Q{n}. {q}\n" + each_choice(c, k, "*{1}) {0}\n", "{1}) {0}\n")),
    "bold text": lines(lambda n, q, c, k: f"{n}. **{q}**\n" + each_choice(c, k, "- **{0}**\n", "- {0}\n")),
    "answer in words": lines(
        lambda n, q, c, k: "\n".join([f"{n}) {q}", *lettered(c), f"Answer: {c[k]}\n\n"])
    ),
    "numbered choices": lines(
        lambda n, q, c, k: "\n".join(
            [f"{n}. {q}", *(f"{m}) {x}" for m, x in enumerate(c, 1)), f"Answer: {k + 1}\n"]
        )
    ),
    "choices on one line": lines(lambda n, q, c, k: f"{q}\n{' '.join(lettered(c))}\nAnswer: {'ABCD'[k]}\n"),
    "key by id": records(
        lambda q, c, k: {
            "question": q,
            "options": [{"id": 3 - n, "text": x} for n, x in enumerate(c)],
            "answer": 3 - k,
        }
    ),
    "flags apart": records(
        lambda q, c, k: {
            "question": q,
            "answers": {f"answer_{n}": x for n, x in enumerate(c)} | {"answer_e": None},
            "correct_answers": {f"answer_{n}_correct": str(n == k).lower() for n in range(4)},
        }
    ),
    "GIFT": lines(lambda n, q, c, k: f"// {n}\n::T{n}:: {q} {{{each_choice(c, k, ' ={}#Yes', ' ~{}')}}}\n\n"),
    "Moodle XML": "<?xml version='1.0'?><quiz>"
    + lines(
        lambda n, q, c, k: (
            f"<question type='multichoice'><questiontext><text><![CDATA[<p>{q}</p>]]></text></questiontext>"
            + each_choice(c, k, *(f"<answer fraction='{f}'><text>{{}}</text></answer>" for f in (100, 25)))
            + "</question>"
        )
    )
    + "</quiz>",
}
WITHOUT_CHOICES = {
    "pairs": json.dumps({q: c[k] for q, c, k in QUIZ}),
    "flash cards": json.dumps({"cards": [{"front": q, "back": c[k]} for q, c, k in QUIZ]}),
    "Anki": "#separator:tab\n#html:true\n#deck column:1\n#tags column:4\n"
    + lines(lambda n, q, c, k: f"Space\t{q}\t<b>{c[k]}</b>&nbsp;<br>\ttag\n"),
    "Quizlet": lines(lambda n, q, c, k: f"{c[k]} - {q}\n"),
    "Quizlet on one line": lines(lambda n, q, c, k: f"{q},{c[k]};"),
    "bot": lines(lambda n, q, c, k: f"Space: {q}*{c[k]}\n"),
    "colon": lines(lambda n, q, c, k: f"{q}:{c[k]}\n"),
    "Markdown table": "| Question | Answer |\n|---|---|\n" + lines(lambda n, q, c, k: f"| {q} | {c[k]} |\n"),
    "alternating": "Friday's quiz\n\n" + lines(lambda n, q, c, k: f"{q}\n{c[k]}\n"),
    "Q and A": lines(lambda n, q, c, k: f"Q: {q}\nA: {c[k]}\n\n"),
    "same line": "# Round 1\n" + lines(lambda n, q, c, k: f"{n}. {q} {c[k]}.\n"),
    "Q and A on one line": lines(lambda n, q, c, k: f"Q: {q} A: {c[k]}\n"),
    "points": lines(lambda n, q, c, k: f"{n}. {q} ({n} points)\n{c[k]}\n"),
    "bullets": lines(lambda n, q, c, k: f"• {q} {c[k]}\n"),
    "Q1 and A1": lines(lambda n, q, c, k: f"Q{n}. {q}\nA{n}. {c[k]}\n"),
    "A1 at the end": lines(lambda n, q, c, k: f"Q{n}. {q}\n")
    + "Answers\n"
    + lines(lambda n, q, c, k: f"A{n}. {c[k]}\n"),
    "answers at the end": lines(lambda n, q, c, k: f"{n}. {q}\n")
    + "\nAnswers\n"
    + lines(lambda n, q, c, k: f"{n}. {c[k]}\n"),
    "GIFT": lines(lambda n, q, c, k: f"{q} {{={c[k]}}}\n\n"),
    "side by side": workbook(
        [
            ["Question", "Answer", None, "Question", "Answer"],
            [TYPED[0][0], "Sisko", None, TYPED[2][0], "Tea"],
            [TYPED[1][0], "Tatooine"],
        ]
    ),
}


@pytest.mark.parametrize("name", WITH_CHOICES)
def test_a_plain_file_with_choices_needs_no_correction(name):
    assert (found(WITH_CHOICES[name]), skips(WITH_CHOICES[name])) == (CHOSEN, {})


@pytest.mark.parametrize("name", WITHOUT_CHOICES)
def test_a_plain_file_of_questions_and_answers_needs_no_correction(name):
    assert (found(WITHOUT_CHOICES[name]), skips(WITHOUT_CHOICES[name])) == (TYPED, {})


@pytest.mark.parametrize(
    ("content", "topics"),
    [
        (WITH_CHOICES["grouped"], ["Ships", "Rest", "Rest"]),
        (WITH_CHOICES["no header, no key"], ["Space"] * 3),
        (WITHOUT_CHOICES["Anki"], ["Space"] * 3),
        (WITHOUT_CHOICES["bot"], ["Space"] * 3),
        ("Ships\n1. Who? Q\n2. What? X\n\nDrinks:\n1. Which? Tea", ["Ships", "Ships", "Drinks"]),
        ("Quiz night\n1. Who? Q\n2. What? X", ["", ""]),
        ("$CATEGORY: $course$/top/Space\n\nWho? {=Q}", ["Space"]),
        ("Question,Answer,Category\nWho?,Q,Sport\nWhat?,X,SPORT", ["Sport"] * 2),
    ],
)
def test_categories_are_found_wherever_a_format_keeps_them(content, topics):
    assert [question.topic for question in read(content).questions] == topics


MIXED = [
    ("Which bird has a red breast?", "Robin", "Birds"),
    ("Which bird lays the largest egg?", "Ostrich", "Birds"),
    ("Who painted water lilies?", "Monet", "Art"),
    ("Who cut off his own ear?", "Van Gogh", "Art"),
    ("Which sport has a wicket?", "Cricket", "Sport"),
    ("Which sport has a scrum?", "Rugby", "Sport"),
    ("Who sang Jolene?", "Dolly Parton", "Music"),
]


@pytest.mark.parametrize("order", [*permutations(range(3))])
def test_a_headerless_sheet_may_have_its_columns_in_any_order(order):
    questions = read(delimited([[row[at] for at in order] for row in MIXED], ",")).questions
    assert [(each.text, *each.answers, *each.wrong, each.topic) for each in questions] == MIXED


@pytest.mark.parametrize(
    "rows",
    [
        [(text, topic, answer) for text, answer, topic in MIXED],
        [(answer, topic, text, f"Checked by {n}") for n, (text, answer, topic) in enumerate(MIXED)],
        [(answer, text, f"Not {n}", f"Nor {n}") for n, (text, answer, _) in enumerate(MIXED)],
    ],
)
def test_another_column_that_may_be_the_answer_is_asked_about(rows):
    doubt = read(delimited(rows, ",")).document.doubts[-1]
    assert doubt.text == "Which column holds the right answers?"
    assert sum('→ "Robin"' in reading.sample for reading in doubt.readings) == 1


def test_each_round_of_a_pub_quiz_may_be_written_in_its_own_way():
    quiz = """Quiz night
    Round 1
    1. Which river flows through Cairo? – The Nile
    2. Name the smallest country. (Vatican City)
    3. Where do Celsius and Fahrenheit meet? -40

    Round 2
    Q1. Who sang Jolene?
    A1. Dolly Parton
    Q2. True or false: a piano has 88 keys
    A2. True

    Round 3
    1. What is the symbol for gold?
    a) Ag  b) Au
    Answer: b) Au
    """
    result = read(quiz)
    assert [(each.topic[-1], each.text.split()[-1], *each.answers) for each in result.questions] == [
        ("1", "Cairo?", "The Nile"),
        ("1", "country.", "Vatican City"),
        ("1", "meet?", "-40"),
        ("2", "Jolene?", "Dolly Parton"),
        ("2", "keys", "True"),
        ("3", "gold?", "Au"),
    ]
    assert 'line 1 ("Quiz night")' in result.document.notes[-1]


def test_answers_go_to_their_own_round_when_the_list_leaves_one_out():
    quiz = "Round 1\n1. Who is this?\nRound Two: Towns\n1. Where is Big Ben?\nAnswers\nRound 2\n1. London"
    assert (found(quiz), [*skips(quiz)]) == ([("Where is Big Ben?", ("London",), ())], ["line 2"])


def test_ods_and_xls_are_read():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = [("Question", "Answer"), *((text, right) for text, (right,), _ in TYPED)]
    table = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(ods := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="A">'
            f"{table}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    assert found(ods.getvalue()) == TYPED
    xls = (Path(__file__).parent / "two_questions.xls").read_bytes()
    assert found(xls) == [TYPED[0], ("How many lights are there?", ("4",), ())]


def test_keys_that_a_program_may_count_either_way_are_asked_about_and_shown_both_ways():
    content = json.dumps([{"question": q, "options": c, "answer": k} for q, c, k in QUIZ if k])
    result = read(content)
    (doubt,) = result.document.doubts
    assert (result.questions, doubt.assumed) == ([], False)
    assert [(way.flags, way.sample.split('"')[3]) for way in doubt.readings] == [
        ("--keys from-1", "Kirk"),
        ("--keys from-0", "Sisko"),
    ]
    assert (found(content, keys="from-0"), read(content, keys="from-0").notes) == (CHOSEN[::2], [])


@pytest.mark.parametrize("seed", range(60))
def test_a_numbered_key_is_never_misread_without_a_question(seed):
    chance = Random(seed)
    first, keys = chance.randrange(2), [chance.randrange(4) for _ in range(chance.choice([1, 2, 5, 40]))]
    rows = [[f"Which is number {n}?", *"wxyz", key + first] for n, key in enumerate(keys)]
    header = ["Question", "Answer 1", "Answer 2", "Answer 3", "Answer 4", "Correct"]
    content = chance.choice(
        [delimited([header, *rows]), json.dumps([dict(zip(header, r, strict=True)) for r in rows])]
    )
    expected, result = [("wxyz"[key],) for key in keys], read(content)
    assert [each.answers for each in result.questions] == expected or "--keys from-0" in result.notes[-1]
    assert [right for _, right, _ in found(content, keys=f"from-{first}")] == expected


def test_a_key_whose_choices_were_not_found_is_not_taken_for_the_answer():
    content = "Question,Pick from,Answer\nWho?,Kirk / Sisko,B\nWhat?,Tea / Milk,A\n"
    assert (found(content), "--columns" in read(content).notes[-1]) == ([], True)
    assert found(content, keys="text")[0] == ("Who?", ("B",), ())


def test_an_index_is_a_place_even_among_choices_that_are_numbers():
    content = [{"question": "How many?", "options": ["1", "2", "3"], "answerIndex": at} for at in (1, 0)]
    assert [right for _, right, _ in found(json.dumps(content))] == [("2",), ("1",)]
    assert found(json.dumps(content[:1])) == []


@pytest.mark.parametrize("header", ["", "Question,Correct answer,Answer 2,Answer 3\n"])
def test_numbers_that_are_answers_are_not_taken_for_keys(header):
    content = f"{header}How many moons?,2,1,3\nHow many legs?,4,2,6\n"
    assert [right for _, right, _ in found(content)] == [("2",), ("4",)]


@pytest.mark.parametrize(
    "content",
    [
        "name,age,town\nAnn,31,Leeds\nBo,45,York",
        "Dear Captain of the ship, all is well.\nWe have now left Risa, and sail on.",
        "B,Sisko,Kirk,Who?\nA,Milk,Tea,What?",
        "Question,A,Is A,B,Is B,C,Is C\nWho?,Kirk,1,Sulu,0,Rand,0\nWhat?,Gin,0,Ale,0,Tea,1",
    ],
)
def test_a_table_that_is_not_plainly_a_quiz_waits_for_its_mapping(content):
    with pytest.raises(UserError, match="--columns"):
        read(content)


def test_one_odd_key_does_not_become_an_answer():
    content = "Question,A,B,Key\nWho?,Kirk,Sulu,NaN\nWhat?,Gin,Tea,2\n"
    assert (found(content), list(skips(content))) == ([("What?", ("Tea",), ("Gin",))], ["row 2"])


def test_answers_left_from_another_round_are_not_accepted():
    assert found("Answer,,Question,Answer\nKirk,,What?,Tea") == [("What?", ("Tea",), ())]


def test_clue_and_response_are_told_apart():
    content = "value\tanswer\tquestion\n200\tThis captain commands the Defiant\tWho is Sisko?\n"
    assert found(content) == [("This captain commands the Defiant", ("Who is Sisko?",), ())]
    (doubt,) = read(content).document.doubts
    assert found(content, **doubt.readings[1].mapping)[0][0] == "Who is Sisko?"


def test_every_ignored_column_is_named():
    assert read("Id,Question,Answer,Why,Blank\n1,Who?,Kirk,Because,\n").notes == ['Ignored: "Id", "Why".']


def test_the_mapping_overrules_every_proposal():
    content = "Cover\nQuestion~Answer~Third\nKirk~Qui d\x82cide?~Sulu\n".encode("latin-1")
    mapping = {"encoding": "cp850", "separator": "~", "header": 2, "columns": ("wrong", "question", "answer")}
    assert found(content, **mapping) == [("Qui décide?", ("Sulu",), ("Kirk",))]


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"encoding": "zip"}, "encoding"),
        ({"columns": ("riddle",)}, "Choose from"),
        ({"header": 9}, "row 9"),
        ({"sheet": "Two"}, "sheet"),
    ],
)
def test_a_mapping_that_does_not_fit_is_refused(mapping, cause):
    with pytest.raises(UserError, match=cause):
        read("Question,Answer\nWho?,Q", **mapping)


def test_an_odd_sheet_is_named_and_can_be_read_alone():
    book = workbook([["Question", "Answer"], ["Who?", "Q"]], [["Ann", "Reds"], ["Bo", "Blues"]])
    assert (len(found(book)), 'Sheet "Sheet1" is left out' in read(book).notes[0]) == (1, True)
    assert found(book, sheet="Sheet1", columns=("question", "answer"))[1] == ("Bo", ("Blues",), ())


@pytest.mark.parametrize("encoding", ["cp850", "cp1252", "mac_roman"])
@pytest.mark.parametrize(
    "answer", ["René", "Müller", "Björk", "Piñata", "São Paulo", "crème brûlée", "£5", "Straße", "à Paris"]
)
def test_an_accent_is_read_rightly_or_asked_about(encoding, answer):
    content = f"Question;Answer\r\nWhat is written here?;{answer}\r\n".encode(encoding)
    result = read(content)
    offered = [found(content, **way.mapping) for doubt in result.document.doubts for way in doubt.readings]
    assert (answer,) in [each[0][1] for each in offered or [found(content)]]


def test_the_windows_spelling_is_offered_when_a_few_accents_look_like_another_script():
    sheet = "question,answer\nWhich is right?,à Paris\nWho won the prize in 1990?,déjà vu\n".encode("cp1252")
    (doubt,) = read(sheet).document.doubts
    assert ("déjà vu",) in [found(sheet, **way.mapping)[1][1] for way in doubt.readings]


def test_a_question_about_spelling_shows_one_word_in_each_encoding():
    (doubt,) = read(
        "Question,Answer\nWho sang Halo?,Beyoncé\nWho is 007?,Bond\n".encode("cp1252")
    ).document.doubts
    assert {way.sample for way in doubt.readings} >= {'"Beyoncé"', '"BeyoncÈ"'}


@pytest.mark.parametrize(
    ("encoding", "question", "answer"),
    [
        ("cp850", "Où est né le frère de René?", "À la forêt"),
        ("cp850", "Wer fährt über die Brücke?", "Jörg Müller"),
        ("cp850", "¿Qué país está más al sur?", "España"),
        ("cp850", "Who is Picard's nephew?", "René"),
        ("cp866", "Какая планета самая большая?", "Юпитер"),
    ],
)
def test_a_sheet_saved_as_ms_dos_keeps_its_letters(encoding, question, answer):
    assert found(f"Question;Answer\r\n{question};{answer}\r\n".encode(encoding)) == [
        (question, (answer,), ())
    ]


def test_backslashed_quotes_are_quotes():
    for row in ('Who said \\"Engage\\"?,Picard', '"Who said \\"Engage\\"?",Picard'):
        assert found(f"question,answer\n{row}")[0][0] == 'Who said "Engage"?'


def test_unmarked_choices_in_text_are_not_taken_for_answers():
    assert "none is marked" in skips("Who?\nKirk\nSisko\nRiker\n\nWhat?\nTea\n")["line 1"]


def test_gift_keeps_escapes_and_blanks_and_skips_what_has_no_one_answer():
    gift = "1 \\= 1 {T}\n\nData's {=cat =pet} is Spot.\n\nWhen? {#2364}\n\nWhy? {}\n\nPair {=a -> b =c -> d}"
    assert found(gift) == [
        ("1 = 1", ("True",), ("False",)),
        ("Data's _____ is Spot.", ("cat", "pet"), ()),
        ("When?", ("2364",), ()),
    ]
    assert list(skips(gift)) == ["line 7", "line 9"]


def test_html_that_no_header_declares_is_asked_about():
    content = "Question,Answer\nWhat is 2<sup>3</sup>?,<b>8</b>\n"
    assert "--markup html" in read(content).notes[0]
    assert found(content, markup="html") == [("What is 2³?", ("8",), ())]


def test_a_bot_lists_category_may_be_followed_by_a_no_break_space():
    questions = read("Birds:\xa0Who hoots*Owl\nTrees: Who bears acorns*Oak").questions
    assert (questions[0].category_name, questions[0].text) == ("Birds", "Who hoots")
