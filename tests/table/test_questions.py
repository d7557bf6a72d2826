"""Large decks, and flagged questions, on a table that saves its games."""

import tracemalloc
from contextlib import closing
from random import Random

import msgspec
import pytest

from companion.content import library as content_library
from companion.content.decks import model
from companion.content.decks.model import question_id_v1
from companion.engine.answers import any_answer
from companion.games.trivia.box import DECK_COLOURS
from companion.printing.sample_game import card_list
from companion.table import Entrant
from tests.content.decks.question_files import read
from tests.games.trivia.scenario import made_up_deck
from tests.support.tabletop import Tabletop

OWN = {f"{colour}_deck": "own" for colour in DECK_COLOURS}
ROWS = [f"Question {n}?,Answer {n},No,Birds" for n in range(6)]


@pytest.fixture
def tabletop(tmp_path):
    with closing(Tabletop(tmp_path)) as tabletop:
        yield tabletop


def save_sheet(tabletop, rows):
    deck = read("\n".join(["Question,Answer,Wrong,Subject", *rows]), "Pub quiz.csv").deck()
    tabletop.table.library.decks.save("own", deck, replace=True)
    return deck


def ask(tabletop, count):
    """Plays on until so many more questions have been asked, and leaves the last one open."""
    generator, cards = Random(1), []
    while len(cards) < count:
        prompt = next(each for each in tabletop.table.running().open.values() if each.required)
        if prompt.key == "answer":
            tabletop.answer(
                next(each.id for each in prompt.options if not each.label.startswith(("Answer", "Sehlat")))
            )
        else:
            tabletop.answer(any_answer(prompt, generator))
        if card := tabletop.view()["public"]["card"]:
            cards.append(card)
    return cards


def texts(cards):
    return {card["text"] for card in cards}


def retire(tabletop, question, text):
    tabletop.table.flags.add(question, text)
    tabletop.table.flags.retire(question, True)


@pytest.mark.parametrize("cards", ["dealt", "scanned"])
def test_a_new_game_takes_and_stores_no_more_of_a_larger_deck(tabletop, cards):
    def cost(size, seed):
        tabletop.table.library.decks.save("own", made_up_deck("own", size), replace=True)
        # Or whichever game happened to make this cache grow would be charged for it.
        model._digest.cache_clear()
        tracemalloc.start()
        tabletop.start("trivia", seed=seed, cards=cards, **OWN)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak, len(msgspec.json.encode(tabletop.store.session(tabletop.table.session.number)[1]))

    cost(2_000, seed=1)  # the first game also imports modules, and finds nothing in the store to share
    (memory, stored), (more_memory, more_stored) = cost(2_000, seed=2), cost(10_000, seed=3)
    assert more_memory < 1.2 * memory
    assert more_stored < 1.2 * stored


@pytest.mark.parametrize(
    ("cards", "others", "taken"),
    [(200, False, 200), (200, True, 200), (2_000, False, 150), (2_000, True, 75)],
)
def test_a_game_takes_a_small_deck_whole_and_less_of_a_large_one_among_others(tabletop, cards, others, taken):
    tabletop.table.library.decks.save("own", made_up_deck("own", cards))
    tabletop.start("trivia", **({"red_deck": "own"} if others else OWN))
    assert len(tabletop.table.session.play.kit.decks["red"].cards) == pytest.approx(taken, rel=0.15)


def test_a_game_stores_only_what_was_seen_of_its_own_questions(tabletop):
    save_sheet(tabletop, ROWS)
    tabletop.start("trivia")
    ask(tabletop, 3)
    tabletop.start("trivia", **OWN)
    [card] = ask(tabletop, 1)
    tabletop.start("trivia", **OWN)
    assert list(tabletop.store.session(tabletop.table.session.number)[1]["seen"]) == [card["id"]]


def test_a_game_on_a_large_deck_plays_on_the_same_after_the_deck_is_deleted(tabletop, tmp_path):
    with closing(Tabletop(tmp_path / "twin")) as twin:
        for each in (tabletop, twin):
            each.table.library.decks.save("own", made_up_deck("own", 2_000))
            each.start("trivia", **OWN)
            ask(each, 2)
        tabletop.table.library.decks.remove("own")
        tabletop.restart()
        assert ask(tabletop, 10) == ask(twin, 10)


def test_all_of_a_large_deck_can_be_printed_and_its_first_cards_scanned(tabletop):
    deck = made_up_deck("own", 2_000)
    tabletop.table.library.decks.save("own", deck)
    assert len(card_list(tabletop.table.library, "trivia", "own")) == 2_000
    tabletop.start("trivia", cards="scanned", **OWN)
    assert tabletop.table.session.play.kit.decks["red"].cards[:1000] == deck.cards[:1000]


@pytest.mark.parametrize("keep", [True, False])
def test_a_save_that_holds_a_huge_deck_is_not_opened_at_the_start(tabletop, monkeypatch, keep):
    # As version 1 saved it: with the whole deck.
    monkeypatch.setattr(content_library, "MAX_DEALT_BYTES", 10**9)
    tabletop.table.library.decks.save("own", made_up_deck("own", 800, wrong=[c * 500 for c in "abcde"]))
    number = tabletop.table.game.start("trivia", [Entrant("Red"), Entrant("Green")], OWN, keep=keep).number
    tabletop.restart()
    assert (tabletop.table.session, "very large decks" in tabletop.table.saved_games.warning) == (None, True)
    tabletop.start("trivia")
    assert (number in dict(tabletop.store.sessions(10))) == keep
    if keep:
        tabletop.table.game.open_saved(number)
        assert len(tabletop.table.session.play.kit.decks["red"].cards) == 800


@pytest.mark.parametrize(
    "then", ["nothing", "undo", "restart", "dismiss", "new game", "new row", "older game"]
)
def test_a_retired_question_does_not_come_back(tabletop, then):
    save_sheet(tabletop, ROWS)
    tabletop.start("trivia", **OWN)
    older = tabletop.table.session.number
    tabletop.start("trivia", **OWN)
    card, _ = ask(tabletop, 2)
    retire(tabletop, card["id"], card["text"])
    if then == "undo":
        tabletop.table.game.undo()
    elif then == "restart":
        tabletop.restart()
    elif then == "older game":
        tabletop.table.game.open_saved(older)
    elif then == "dismiss":
        tabletop.table.flags.dismiss(card["id"])
        assert tabletop.table.flags.all() == []
    elif then == "new row":
        save_sheet(tabletop, ["Question new?,Answer,No,Birds", *ROWS])
    if then in ("dismiss", "new game", "new row"):
        tabletop.start("trivia", **OWN)
    asked = texts(ask(tabletop, 15))
    assert card["text"] not in asked
    assert len(asked) >= 5


def test_a_dismissed_retired_question_can_be_brought_back(tabletop):
    save_sheet(tabletop, ROWS)
    tabletop.start("trivia", **OWN)
    [card] = ask(tabletop, 1)
    retire(tabletop, card["id"], card["text"])
    tabletop.table.flags.dismiss(card["id"])
    [flag] = tabletop.table.flags.all(dismissed=True)
    tabletop.table.flags.retire(flag.id, False)
    assert card["text"] in texts(ask(tabletop, 12))


def test_a_question_that_version_1_retired_stays_retired_after_its_sheet_gains_a_row(tabletop):
    question = save_sheet(tabletop, ROWS).questions[0]
    tabletop.store.add_flag(old_id := question_id_v1(question.category, question.text), question.text)
    tabletop.store.retire(old_id, True)
    tabletop.restart()
    moved = save_sheet(tabletop, ["Question new?,Answer,No,Birds", *ROWS]).questions
    assert question.text in {each.text for each in moved if each.category != question.category}
    tabletop.start("trivia", **OWN)
    assert texts(ask(tabletop, 14)) == {each.text for each in moved} - {question.text}


def test_a_flag_names_the_deck_and_subject_and_then_the_answer(tabletop):
    save_sheet(tabletop, ROWS)
    tabletop.start("trivia", **OWN)
    [card] = ask(tabletop, 1)
    tabletop.table.flags.add(card["id"], "whatever a phone sent")
    [flag] = tabletop.table.flags.all()
    assert (flag.deck, flag.subject, flag.text, flag.answer) == ("Pub quiz", "Birds", card["text"], "")
    tabletop.start("race")
    tabletop.restart()
    [flag] = tabletop.table.flags.all()
    assert (flag.deck, flag.answer) == ("Pub quiz", card["text"].replace("Question", "Answer").rstrip("?"))
