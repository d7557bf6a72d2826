"""Which question comes next."""

import msgspec
import pytest

from companion.content.decks.model import question_id_v1
from companion.engine.chance import Chance
from companion.engine.settings import settled
from companion.errors import UserError
from companion.games.trivia import GAME
from tests.content.decks.question_files import read
from tests.games.trivia.scenario import (
    RED,
    FakeSupplies,
    Scenario,
    made_up_deck,
    question_ids,
    saved,
    shipped_files,
)

TRICORDER = [card.questions[0] for card in made_up_deck("tos").cards]
IDS = question_ids(made_up_deck("tos"))


def deal(game, count):
    questions = []
    for _ in range(count):
        game.land_on("tos-02")
        questions.append(game.question)
        game.answer()
    return questions


def test_used_questions_come_round_again_last():
    questions = deal(
        Scenario(supplies=FakeSupplies({"tos": made_up_deck("tos", categories=["tricorder"])})), 18
    )
    assert set(questions[:6]) == set(questions[6:12]) == set(questions[12:]) == set(TRICORDER)


def test_each_game_has_its_own_order():
    assert len({tuple(deal(Scenario(seed=str(seed)), 4)) for seed in range(8)}) > 5


def test_the_least_recently_seen_is_dealt_first():
    order = [TRICORDER[place] for place in (4, 0, 5, 2, 1, 3)]
    seen = {IDS[question]: when for when, question in enumerate(order[1:])}
    assert deal(Scenario(supplies=FakeSupplies(seen=seen)), 6) == order


def test_a_question_is_reported_as_seen_as_soon_as_it_is_dealt():
    game = Scenario()
    game.land_on("tos-02")
    assert [event.seen for event in game.play.events if event.seen] == [IDS[game.question]]


def test_a_retired_question_is_never_dealt():
    assert TRICORDER[2] not in deal(Scenario(supplies=FakeSupplies(retired=[IDS[TRICORDER[2]]])), 40)


def test_a_deck_with_every_question_retired_is_refused():
    with pytest.raises(UserError, match='"TOS" is retired'):
        Scenario(supplies=FakeSupplies(retired=IDS.values()))


def test_a_question_that_is_retired_during_a_game_is_not_dealt_again():
    game = Scenario()
    [first] = deal(game, 1)
    game.play.retired = frozenset([IDS[first]])
    assert set(deal(game, 70)) == IDS.keys() - {first}


def test_play_goes_on_if_every_question_is_retired_during_a_game():
    game = Scenario()
    game.play.retired = frozenset(IDS.values())
    assert deal(game, 1)[0] in IDS


def test_a_game_saved_by_version_1_keeps_its_order_of_dealing():
    """The places are those that version 1 deals."""
    supplies = FakeSupplies()
    options = settled([each for each in GAME.settings(supplies) if not each.per_seat], {})
    content = shipped_files() | GAME.gather(supplies, options)
    del content["id_version"]
    deck, drawn, chance = GAME.prepare(content, options, 2).decks["red"], {}, Chance("1")
    assert [deck.deal(drawn, chance, "q", "any")[0] for _ in range(12)] == [
        4,
        5,
        1,
        2,
        3,
        0,
        3,
        3,
        5,
        0,
        4,
        5,
    ]


def test_what_version_1_saw_is_still_dealt_last():
    seen = {question_id_v1(each.category, each.text): when for when, each in enumerate(TRICORDER)}
    assert deal(Scenario(supplies=FakeSupplies(seen=seen)), 6) == TRICORDER


@pytest.mark.parametrize("row", ["Who wrote it?,Shakespeare,Play {n}", "Which is a mammal?,Beast {n},"])
def test_twenty_rows_with_the_same_text_are_all_dealt(row):
    deck = read("\n".join(["Question,Answer,Subject", *(row.format(n=n) for n in range(20))])).deck()
    game, dealt = Scenario(supplies=FakeSupplies({"tos": deck}), answers="typed"), set()
    for _ in range(20):
        game.land_on("tos-02")
        dealt.add((game.public.card.subject, game.question.answers))
        game.say(game.question.answers[0])
    assert len(dealt) == 20


def test_a_seat_gets_its_own_difficulty_and_then_the_nearest():
    game = Scenario()
    game.state.players[RED].settings["difficulty"] = "easy"
    assert [question.difficulty for question in deal(game, 4)] == ["easy", "easy", "medium", "medium"]


def test_any_deck_can_take_any_colour_and_colours_that_share_one_repeat_nothing():
    birds = made_up_deck("birds", cards=2, categories=["q"])
    game = Scenario(supplies=FakeSupplies({"birds": birds}), red_deck="birds", green_deck="birds")
    [first] = deal(game, 1)
    game.land_on("tos-03")
    assert {first, game.question} == set(birds.questions)
    assert game.public.card.deck == "BIRDS"


def test_a_deck_that_lacks_the_category_gives_another_with_no_q_effects():
    game = Scenario(supplies=FakeSupplies({"tos": made_up_deck("tos", categories=["q"])}))
    assert deal(game, 1)[0].category == "q"
    assert game.waiting_for == (RED, "roll")


@pytest.mark.parametrize("back_to_the_move", [True, False])
def test_undo_replaces_a_question_that_was_seen(back_to_the_move):
    game = Scenario()
    game.roll(1)
    moving = saved(game.state)
    game.say("tos-02")
    answering, seen = saved(game.state), game.question
    game.miss()
    game.undo_to(moving if back_to_the_move else answering)
    if back_to_the_move:
        game.say("tos-02")
    assert (game.question.category, game.waiting_for) == ("tricorder", (RED, "answer"))
    assert game.question != seen


def test_the_state_stays_small_with_ten_thousand_cards():
    game = Scenario(supplies=FakeSupplies({"tos": made_up_deck("tos", cards=10_000)}))
    assert len(set(deal(game, 200))) == 200
    assert len(msgspec.json.encode(game.state)) < 2000
