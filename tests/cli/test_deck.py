import json

import pytest

from companion.cli import main


@pytest.fixture
def deck(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Pub Quiz.csv").write_text("Question,Answer,Wrong\nWho?,René,Kirk\nWhere?,,Risa\n")

    def run(action, *words):
        folder = [] if action in ("read", "judge") else ["--data", "kept"]
        status = main(["deck", action, *words, *folder])
        printed = capsys.readouterr()
        return status, printed.err if status == 2 else printed.out

    return run


def test_read_lists_questions_and_skipped_rows(deck):
    status, printed = deck("read", "Pub Quiz.csv", "--json")
    assert status == 0
    assert json.loads(printed) == {
        "questions": [{"text": "Who?", "answers": ["René"], "wrong": ["Kirk"]}],
        "skipped": [{"where": "row 3", "why": "No right answer is given."}],
        "notes": [],
    }


def test_a_deck_is_imported_listed_exported_and_removed(deck):
    status, printed = deck("import", "Pub Quiz.csv")
    assert (status, "Skipped row 3" in printed) == (0, True)
    assert "pub-quiz  Pub Quiz" in deck("list")[1]
    (card,) = json.loads(deck("export", "pub-quiz", "--json")[1])["cards"]
    assert (card["subject"], card["questions"][0]["category"]) == ("Pub Quiz", "tricorder")
    assert deck("export", "pub-quiz", "--out", "copy.xlsx")[0] == 0
    assert deck("import", "copy.xlsx", "--name", "pub-quiz")[0] == 2
    assert deck("import", "copy.xlsx", "--name", "pub-quiz", "--replace")[0] == 0
    assert json.loads(deck("export", "pub-quiz", "--json")[1])["cards"] == [card]
    assert deck("remove", "pub-quiz")[0] == 0
    assert "pub-quiz" not in deck("list")[1]


def test_a_file_with_no_usable_question_is_not_kept(deck, tmp_path):
    (tmp_path / "keyless.csv").write_text("Question,Answer\nWho?,\n")
    status, message = deck("import", "keyless.csv")
    assert (status, "No right answer" in message) == (2, True)
    assert "keyless" not in deck("list")[1]


def test_check_exits_1_on_findings(deck):
    status, printed = deck("check", "Pub Quiz.csv")
    assert (status, "row 3" in printed) == (1, True)
    deck("import", "Pub Quiz.csv")
    assert deck("check", "pub-quiz", "--json") == (0, '{"findings":[]}\n')


def test_judge_answers_with_its_exit_status(deck):
    assert deck("judge", "Seven of Nine", "7 of 9")[0] == 0
    assert deck("judge", "2364", "2365")[0] == 1
    assert deck("judge", "sulfate", "sulfite")[0] == 1
    assert deck("judge", "Picard", "picrd")[0] == 0
    assert deck("judge", "Iceland", "Ireland", "--wrong", "Ireland")[0] == 1


@pytest.mark.parametrize(
    "words",
    [
        "read missing.csv",
        "read .",
        "export nothing --json",
        "export tos --out a.doc",
        "remove tos",
        "check no",
    ],
)
def test_a_mistake_gives_a_message_and_status_2(deck, words):
    status, message = deck(*words.split())
    assert status == 2
    assert message.endswith(".\n")


def test_a_doubt_names_the_flag_that_settles_it(deck, tmp_path):
    (tmp_path / "a.json").write_text('[{"question": "Who?", "options": ["Q", "Odo", "Rom"], "answer": 1}]')
    assert "--keys from-0" in json.loads(deck("read", "a.json", "--json")[1])["notes"][0]
    assert deck("import", "a.json")[0] == 2
    printed = json.loads(deck("read", "a.json", "--json", "--keys", "from-0")[1])
    assert (printed["questions"][0]["answers"], printed["notes"]) == (["Odo"], [])


def test_the_command_takes_the_columns_and_the_symbols(deck, tmp_path):
    (tmp_path / "a.txt").write_text("Owl/7/Birds/Who hoots\n")
    flags = ["--separator", "/", "--columns", "answer,,category,question", "--symbol", "Birds=lifeforms"]
    assert "Birds is asked on Life Forms." in deck("import", "a.txt", *flags)[1]
    (question,) = json.loads(deck("export", "a", "--json")[1])["cards"][0]["questions"]
    assert (question["text"], question["topic"], question["category"]) == ("Who hoots", "Birds", "lifeforms")
