"""Which question comes next."""

import msgspec
import pytest

from companion.errors import UserError
from tests.games.trivia.scenario import RED, FakeSupplies, Scenario, made_up_deck, saved

TRICORDER = [card.questions[0] for card in made_up_deck("tos").cards]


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
    seen = {question.id: when for when, question in enumerate(order[1:])}
    assert deal(Scenario(supplies=FakeSupplies(seen=seen)), 6) == order


def test_a_question_is_reported_as_seen_as_soon_as_it_is_dealt():
    game = Scenario()
    game.land_on("tos-02")
    assert [event.seen for event in game.play.events if event.seen] == [game.question.id]


def test_a_retired_question_is_never_dealt():
    assert TRICORDER[2] not in deal(Scenario(supplies=FakeSupplies(retired=[TRICORDER[2].id])), 40)


def test_a_deck_with_every_question_retired_is_refused():
    with pytest.raises(UserError, match='"TOS" is retired'):
        Scenario(supplies=FakeSupplies(retired=[question.id for question in made_up_deck("tos").questions]))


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
