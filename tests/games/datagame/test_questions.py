import pytest

from companion.content.decks.model import Card, Deck, Question
from companion.content.library import ContentLibrary
from tests.games.datagame.scenario import COINS, GREEN, RED, Scenario, do, track

TOPICS = {"Rivers": "tricorder", "Kings": "tricorder", "Sport": "q"}


@pytest.fixture
def quiz(tmp_path):
    library = ContentLibrary({}, tmp_path)
    cards = (
        Card("Pub", (Question(f"{topic} {n}?", ("Danube",), ("Po", "Nile"), symbol, topic=topic),))
        for topic, symbol in TOPICS.items()
        for n in range(4)
    )
    library.decks.save("pub", Deck("Pub", tuple(cards)))

    def quiz(*categories, goal=None, **options):
        prize = {"right": [do("gain", counter="coins")], "wrong": [do("miss")]}
        on = {space: [do("ask", category=name, **prize)] for space, name in enumerate(categories, 1)}
        files = track(on=on, counters=COINS, question_decks=["pub"], **({"goal": goal} if goal else {}))
        return Scenario(files, library=library, **options)

    return quiz


def pick(game, label):
    return game.answer(next(option.id for option in game.prompt().options if option.label == label))


def test_a_category_is_asked_for_by_the_decks_own_name(quiz):
    assert quiz("kings").throw(1).prompt().text.startswith("Kings")


def test_names_that_the_deck_lacks_share_out_its_other_categories(quiz):
    categories = quiz("Sport", "First", "Second").play.kit.categories
    assert categories["Sport"] == ["Sport"]
    assert sorted(categories["First"] + categories["Second"]) == ["Kings", "Rivers"]


@pytest.mark.parametrize(("verdict", "coins"), [("right", 1), ("wrong", 0)])
def test_a_near_miss_waits_for_the_reader_with_no_timer(quiz, verdict, coins):
    game = quiz("Rivers", answers="typed", timer="30").throw(1).answer("Denube")
    assert (game.prompt().seat, game.prompt().key, game.game.time_limit(game.play)) == (
        GREEN,
        "verdict",
        None,
    )
    assert game.answer(verdict).counts() == [coins, 0]


def test_a_near_miss_that_everyone_walks_away_from_is_left_to_the_judge(quiz):
    game = quiz("Rivers", answers="typed").throw(1).answer("Danbe")
    for player in game.state.players:
        player.bot = True
    assert game.answer("wrong").counts() == [1, 0]


def test_the_answer_decides_which_effects_follow(quiz):
    game = pick(pick(quiz("Rivers").throw(1), "Danube").throw(1), "Po")
    assert (game.counts(), game.state.seats[GREEN].misses) == ([1, 0], 1)


def test_a_typed_answer_goes_to_the_judge(quiz):
    assert quiz("Rivers", answers="typed").throw(1).answer("the danube").counts() == [1, 0]


def test_only_the_reader_sees_a_question_that_is_read_aloud(quiz):
    game = quiz("Rivers", answers="aloud").throw(1)
    assert (game.prompt().seat, game.prompt().secret, game.game.public(game.play).question.text) == (
        GREEN,
        True,
        "",
    )
    assert game.answer("right").counts() == [1, 0]


def test_the_host_overrules_a_verdict_after_play_has_moved_on(quiz):
    game = pick(quiz("Rivers").throw(1), "Po").throw(5).correct("host-overrule", "right")
    assert (game.counts(), game.places, game.state.turn) == ([1, 0], ["1", "0"], GREEN)


def test_a_rival_picks_the_final_question_and_it_comes_again_after_a_miss(quiz):
    game = quiz(goal={"type": "question", "spaces": ["4"]}).throw(4)
    assert game.prompt().seat == GREEN
    pick(game.answer("Sport"), "Po").throw(1).answer("Kings")
    assert pick(game, "Danube").state.winner == RED
