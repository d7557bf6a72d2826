import pytest

from companion.content.decks.check import check_decks
from companion.content.decks.choices import needs_choices
from companion.content.decks.model import Card, Deck, Question


def question(text="Who commands the ship?", answer="Kirk", wrong=("Spock", "Sulu", "Uhura")):
    return Question(text, (answer,), wrong, "q")


def findings(*questions, subject="The bridge", whole=()):
    deck = Deck("Test", tuple(Card(subject, (each,)) for each in questions))
    return " ".join(finding.why for finding in check_decks({"test": deck}, whole))


def test_fair_questions_have_no_findings():
    assert (
        findings(question(), question("Is the captain Kirk or Spock?"), question("Which one?", "One")) == ""
    )


@pytest.mark.parametrize(
    ("second", "finding"),
    [
        (question("who commands THE ship"), "Duplicate"),
        (question("Who commanded the ship?"), "nearly the same"),
        (question(answer="Pike"), "Conflict"),
        (question("Who is Kirk's double?", "Pike", ("Sulu", "the Pike")), "same as"),
        (question("Who did Kirk meet in the mirror?", "Captain Kirk"), "question contains the answer"),
        (question("Data is an ____.", "android"), "before the blank"),
        (question("Data is an", "android"), "before the blank"),
        (question("Why?", "Because the needs of the many come first"), "far longer"),
        (question("Who?", "Kirk or Spock", ()), "nobody would type"),
        (question("Who?", "All of the above"), "shuffled"),
        (question("Who?", " "), "blank"),
        (question("In the first series, who commands the famous ship?"), "same fact in other words"),
        (question("Where do Romulans live?", "Romulus"), 'question echoes "romulus"'),
        (question("Who is in charge?", "Bridge officer"), 'subject echoes "bridge"'),
        (question("Where is home?", "The Continuum"), "category's name contains"),
        (question("How many?", "1,000", ("Few", "Many")), "only choice that is a number"),
        (question("How long?", "Forever", ("10", "2.5")), "only choice that is not a number"),
    ],
)
def test_faults_are_found(second, finding):
    assert finding in findings(question(), second)


def test_an_echo_that_a_wrong_choice_shares_gives_nothing_away():
    assert (
        findings(question("Which station is nearest?", "Jupiter Station", ("Mars Station", "Regula"))) == ""
    )


def test_statements_that_are_both_true_are_not_one_fact():
    short, longer = "Spock plays chess.", "Spock plays chess against the computer in his cabin."
    assert findings(*(question(text, "True", ("False",)) for text in (short, longer))) == ""


def test_the_subject_must_not_give_the_answer_away():
    assert "subject contains" in findings(question(), subject="James T. Kirk")


def test_only_toml_decks_must_have_whole_cards():
    short = question("Which of these is the captain?", wrong=("Spock",))
    assert needs_choices(short)
    assert findings(short) == ""
    for finding in ("no question in tricorder", "three different wrong", "without its choices"):
        assert finding in findings(short, whole=["test"])
