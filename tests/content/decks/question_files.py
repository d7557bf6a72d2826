"""The same two questions, written in every format."""

import base64
import csv
import html
import io
import json
import wave
import zipfile
from urllib.parse import quote, quote_plus

import openpyxl
from PIL import Image

from companion.content.decks.importers.mapping import ImportMapping
from companion.content.decks.read import read_questions

CAT = ("What is Data's cat called?", ("Spot",), ("Data", "Porthos", "Neelix"))
NEPHEW = ('Who is "Uncle" Jean-Luc’s nephew, & heir?', ("René",), ("Robert", "Maurice", "C++ 100%"))
BOTH = [CAT, NEPHEW]

KAHOOT = [
    None,
    "Question - max 120 characters",
    *(f"Answer {number} - max 75 characters" for number in range(1, 5)),
    "Time limit (sec)",
    "Correct answer(s) - choose at least one",
]
QUIZIZZ = ["Question Text", "Question Type", *(f"Option {n}" for n in range(1, 6)), "Correct Answer", "Time"]
BLOOKET = [
    *("Question #", "Question Text", "Answer 1", "Answer 2", "Answer 3\n(Optional)", "Answer 4\n(Optional)"),
    *("Time Limit (sec)\n(Max: 300 seconds)", "Correct Answer(s)\n(Only include Answer #)"),
]


def read(content, name="quiz", **mapping):
    raw = content.encode() if isinstance(content, str) else content
    return read_questions(raw, name, ImportMapping(**mapping))


def found(content, **mapping):
    return [(each.text, each.answers, each.wrong) for each in read(content, **mapping).questions]


def skips(content):
    return {skip.where: skip.why for skip in read(content).skipped}


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def workbook(*sheets, styles=None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    for cell, style in (styles or {}).items():
        book.active[cell].number_format = style
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def right_second(question):
    _, (answer,), wrong = question
    return [wrong[0], answer, *wrong[1:]]


def plain_rows():
    header = ["Question", "Answer", "Wrong 1", "Wrong 2", "Wrong 3"]
    return [header, *([text, *answers, *wrong] for text, answers, wrong in BOTH)]


def open_trivia_db(encode):
    results = [
        {
            "type": encode("multiple"),
            "difficulty": encode("easy"),
            "category": encode("Entertainment: Television"),
            "question": encode(text),
            "correct_answer": encode(answer),
            "incorrect_answers": [encode(choice) for choice in wrong],
        }
        for text, (answer,), wrong in BOTH
    ]
    return json.dumps({"response_code": 0, "results": results}, indent=1)


def trivia_api(wrap):
    records = [
        {"correctAnswer": answer, "incorrectAnswers": wrong, "question": wrap(text), "tags": []}
        for text, (answer,), wrong in BOTH
    ]
    return json.dumps(records, ensure_ascii=False)


def lettered(question, mark):
    return "".join(
        f"{letter}{mark} {choice}\n" for letter, choice in zip("ABCD", right_second(question), strict=True)
    )


def own_toml():
    questions = (
        f'[[card.question]]\ncategory = "{category}"\ndifficulty = "easy"\ntext = {json.dumps(text)}\n'
        f"answers = {json.dumps(answers)}\nwrong = {json.dumps(wrong)}\n"
        for category, (text, answers, wrong) in zip(("lifeforms", "q"), BOTH, strict=True)
    )
    return 'version = 1\ntitle = "Family"\n[[card]]\nsubject = "Kin"\n' + "".join(questions)


TEXT_FILES = {
    "CSV": delimited(plain_rows()),
    "TSV": delimited(plain_rows(), "\t"),
    "Blooket CSV": delimited(
        [["Blooket\nImport Template"], BLOOKET, *([1, q[0], *right_second(q), 20, 2] for q in BOTH), [3]]
    ),
    "Quizizz CSV": delimited([QUIZIZZ, *([q[0], "", *right_second(q), "", 2, 30] for q in BOTH)], ";"),
    "Open Trivia DB": open_trivia_db(lambda text: html.escape(text).replace("’", "&rsquo;")),
    "Open Trivia DB (base64)": open_trivia_db(lambda text: base64.b64encode(text.encode()).decode()),
    "Open Trivia DB (url3986)": open_trivia_db(quote),
    "Open Trivia DB (urlLegacy)": open_trivia_db(quote_plus),
    "The Trivia API": trivia_api(lambda text: {"text": text}),
    "OpenTriviaQA": "".join(f"\n#Q {q[0]}\n^ {q[1][0]}\n{lettered(q, '')}" for q in BOTH),
    "Aiken": "".join(f"{q[0]}\n{lettered(q, ')')}ANSWER: B\n" for q in BOTH),
    "Companion TOML": own_toml(),
}
WORKBOOKS = {
    "xlsx": workbook(plain_rows()),
    "Kahoot xlsx": workbook(
        [[], [None, "A quiz"], [], KAHOOT, *([1.0, q[0], *right_second(q), "60", 2] for q in BOTH), [3], [4]]
    ),
    "Quizizz xlsx": workbook(
        [
            QUIZIZZ,
            ["Text\xa0of the question (required)", "Type", "First", "Second", "Third", "", "", "A number"],
            *([q[0], "Multiple Choice", *right_second(q), None, 2] for q in BOTH),
        ]
    ),
}
RED = "AUTHOR: Red\nCONFIG:\n  max_score: 5\nWho has a cat?:\n- Data\n- Soong's son\nWhich deck?:\n- 10\n"


def picture(colour, size=(90, 60)):
    Image.new("RGB", size, colour).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def sound():
    with wave.open(saved := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(100, 150)) * 40)
    return saved.getvalue()


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()
