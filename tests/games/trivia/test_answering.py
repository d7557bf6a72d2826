"""The four ways to answer, who may know what, and overruling."""

import msgspec
import pytest
from msgspec.structs import replace

from companion.engine.answers import Illegal
from companion.engine.prompts import Text
from companion.games.trivia import GAME
from tests.games.trivia.scenario import GREEN, PURPLE, RED, FakeSupplies, Scenario, made_up_deck, saved


def asked(**options):
    game = Scenario(**options)
    game.land_on("tos-02")
    return game


def all_told_to(game, seat):
    events = [event for event in game.play.events if event.only is None or seat in event.only]
    view = GAME.seat_view(game.play, seat, game.prompts)
    waiting = [(prompt.seat, prompt.key, prompt.doing) for prompt in game.prompts]
    return msgspec.json.encode([view, events, waiting, GAME.poll(game.play), GAME.corrections(game.play)])


def with_red_deck(**deck):
    return FakeSupplies({"tos": made_up_deck("tos", **deck)})


def test_choices_are_shuffled_and_their_ids_tell_only_their_place():
    places = set()
    for seed in range(20):
        game = asked(seed=str(seed))
        assert game.options == ["1", "2", "3", "4"]
        places.add([option.label for option in game.prompt.options].index("Sehlat"))
    assert places == {0, 1, 2, 3}


def test_nothing_marks_the_right_choice_until_it_is_answered():
    game, other = asked(), asked(supplies=with_red_deck(answer="Horta", wrong=("Tribble", "Sehlat", "Gorn")))
    for seat in (RED, GREEN):
        swapped = (
            all_told_to(other, seat)
            .replace(b"Horta", b"@")
            .replace(b"Sehlat", b"Horta")
            .replace(b"@", b"Sehlat")
        )
        assert all_told_to(game, seat) == swapped
    assert game.public.card.answer == ""
    assert all(option == type(option)(option.id, option.label) for option in game.prompt.options)


@pytest.mark.parametrize(("answers", "seats"), [("typed", [RED, GREEN, PURPLE]), ("aloud", [RED, PURPLE])])
def test_changing_the_answer_changes_nothing_for_those_who_may_not_know_it(answers, seats):
    game, other = asked(answers=answers), asked(answers=answers, supplies=with_red_deck(answer="Targ"))
    assert [all_told_to(game, seat) for seat in seats] == [all_told_to(other, seat) for seat in seats]


def test_a_card_read_aloud_goes_only_to_the_player_on_the_left():
    game = asked(answers="aloud")
    assert (game.waiting_for, game.prompt.secret) == ((GREEN, "verdict"), True)
    assert GAME.private(game.play, GREEN).card.answer == "Sehlat"
    assert game.prompt.text.endswith(f"{GAME.private(game.play, GREEN).card.subject}. {game.question.text}")
    assert game.question.text.encode() not in all_told_to(game, RED)
    game.say("right")
    assert game.ship(RED).insignia == ["red"]


@pytest.mark.parametrize("unable", [{"bot": True}, {"phone": False}])
def test_the_next_person_reads_for_a_bot_or_someone_with_no_phone(unable):
    game = asked(answers="aloud")
    game.state.players[GREEN] = msgspec.structs.replace(game.state.players[GREEN], **unable)
    assert game.waiting_for == (PURPLE, "verdict")


def test_with_no_phones_the_player_on_the_left_reads_from_the_table_screen():
    game = asked(answers="aloud")
    for player in game.state.players:
        player.phone = False
    assert (game.waiting_for, game.prompt.secret) == ((GREEN, "verdict"), True)


def test_with_nobody_to_read_a_question_is_multiple_choice():
    game = asked(answers="aloud", seats=2)
    game.state.players[GREEN].bot = True
    assert (game.waiting_for, len(game.options)) == ((RED, "answer"), 4)


def test_from_the_box_the_reader_is_told_the_deck_and_category_and_gives_the_verdict():
    game = asked(answers="box")
    assert game.waiting_for == (GREEN, "verdict")
    assert "red card" in game.prompt.text
    assert "Tricorder Readings" in game.prompt.text
    game.say("wrong")
    assert game.waiting_for == (GREEN, "roll")


@pytest.mark.parametrize("alone", [False, True])
def test_whoever_draws_from_the_box_is_told_to_return_the_card(alone):
    game = asked(answers="box", seats=2)
    game.state.players[GREEN].bot = alone
    assert "put the card at the back of its deck" in game.prompt.why


def test_calling_for_a_card_from_the_box_counts_as_showing_a_secret():
    events = asked(answers="box").play.events
    assert [event.reveals for event in events if event.kind == "question.requested"] == [True]


def test_the_hints_own_up_to_the_plot_questions_in_the_categories_of_places_and_dates():
    game = Scenario()
    game.put(RED, holding=["blue"])
    game.land_on("tos-10")
    hints = {option.id: option.hint for option in game.prompt.options}
    assert "plot" in hints["astrometrics"]
    assert "what came next" in hints["temporal"]


def test_from_the_box_a_lone_person_judges_their_own_answer():
    game = asked(answers="box", seats=2)
    game.state.players[GREEN].bot = True
    assert game.waiting_for == (RED, "verdict")


@pytest.mark.parametrize("answers", ["choices", "typed", "aloud", "box"])
def test_bots_answer_by_their_skill_whatever_they_press(answers):
    def right_in_a_hundred(skill):
        game = asked(answers=answers)
        game.state.players[RED].bot, game.state.players[RED].skill = True, skill
        before, count = saved(game.state), 0
        for seed in range(100):
            game.play.state = saved(before)
            game.state.chance.seed = str(seed)
            game.say(game.options[0])
            last = game.public.last
            assert answers == "box" or last.right == (last.given == "Sehlat")
            count += last.right
        return count

    assert 10 < right_in_a_hundred("easy") < right_in_a_hundred("normal") < right_in_a_hundred("hard") < 100


def test_the_last_question_stays_in_view_with_its_answer_until_the_next():
    game = asked()
    text = game.question.text
    game.miss()
    game.roll(1)
    last = game.public.last
    assert (last.text, last.answer, last.right, last.seat) == (text, "Sehlat", False, RED)
    game.say("tng-02")
    assert game.public.last is None


def test_spectators_get_a_poll_that_the_verdict_closes_with_the_right_option():
    game = asked()
    poll = GAME.poll(game.play)
    game.miss()
    [solution] = [event.solution for event in game.play.events if event.solution]
    assert {option.id: option.label for option in poll.options}[solution] == "Sehlat"
    assert GAME.poll(game.play) is None


@pytest.mark.parametrize(
    ("guess", "right"), [("the SEHLAT!", True), ("horta", False), ("sehlat or gorn", False)]
)
def test_a_typed_answer_is_judged_with_forgiveness_but_not_blindly(guess, right):
    game = asked(answers="typed")
    game.say(guess)
    assert game.public.last.right is right


@pytest.mark.parametrize(("guess", "verdict"), [("sehlot", "right"), ("sehlot", "wrong"), ("selat", "wrong")])
def test_a_near_miss_waits_for_the_reader(guess, verdict):
    game = asked(answers="typed")
    game.say(guess)
    assert (game.waiting_for, game.public.last) == ((GREEN, "verdict"), None)
    assert f"“{guess}”. The card says “Sehlat”" in game.prompt.text
    game.say(verdict)
    assert (game.public.last.given, game.public.last.right) == (guess, verdict == "right")
    assert game.ship(RED).insignia == (["red"] if verdict == "right" else [])


def test_the_timer_stops_while_a_near_miss_is_decided():
    game = asked(answers="typed", timer="30")
    assert GAME.time_limit(game.play) == 30
    game.say("sehlot")
    assert GAME.time_limit(game.play) is None


def test_a_person_among_bots_decides_their_own_near_miss():
    game = asked(answers="typed")
    for player in game.state.players[1:]:
        player.bot = True
    game.say("sehlot")
    assert game.waiting_for == (RED, "verdict")
    game.say("right")
    assert game.public.last.right


@pytest.mark.parametrize(
    ("guess", "bot_says", "right"), [("sehlot", "right", False), ("selat", "wrong", True)]
)
def test_a_near_miss_that_everyone_walks_away_from_is_left_to_the_judge(guess, bot_says, right):
    game = asked(answers="typed")
    game.say(guess)
    for player in game.state.players:
        player.bot = True
    game.say(bot_says)
    assert (game.public.last.given, game.public.last.right) == (guess, right)


def test_one_seat_can_type_while_the_others_pick():
    game = Scenario()
    game.state.players[GREEN].settings["answering"] = "typed"
    game.lose_the_turn()
    game.fly(1)
    assert isinstance(game.prompt, Text)


@pytest.mark.parametrize(("answers", "manner"), [("choices", "typed"), ("aloud", "aloud")])
def test_a_question_with_no_wrong_choices_is_typed_or_read_aloud(answers, manner):
    assert asked(answers=answers, supplies=with_red_deck(wrong=())).public.card.manner == manner


def test_the_reader_can_overrule_a_typed_answer_once():
    game = asked(answers="typed")
    game.say("that Vulcan bear")
    assert [prompt.seat for prompt in game.prompts if prompt.key == "overrule"] == [GREEN]
    game.say("right", key="overrule")
    assert game.ship(RED).insignia == ["red"]
    assert [(prompt.seat, prompt.key) for prompt in game.prompts] == [(RED, "roll")]


def test_the_readers_chance_to_overrule_ends_with_the_next_persons_question():
    game = asked(answers="typed")
    game.say("that Vulcan bear")
    game.fly(1)
    assert [prompt.key for prompt in game.prompts] == ["answer"]


def test_the_host_overrules_a_verdict_with_all_that_followed_from_it():
    game = asked()
    game.answer()
    game.fly(2)
    game.say("wrong", key="host-overrule")
    assert (game.ship(RED).insignia, game.ship(RED).space) == ([], "tos-02")
    assert game.waiting_for == (GREEN, "roll")
    game.say("right", key="host-overrule")
    assert (game.ship(RED).insignia, game.waiting_for) == (["red"], (RED, "roll"))


def test_a_bots_answer_does_not_bury_a_persons_verdict():
    game = asked()
    game.state.players[GREEN].bot = True
    game.miss()
    game.fly(1)
    game.say("1")
    game.say("right", key="host-overrule")
    assert (game.ship(RED).insignia, game.ship(GREEN).space) == (["red"], "tng-01")


def test_overruling_the_final_answer_takes_the_win_back():
    game = Scenario()
    game.reach_the_final()
    game.answer()
    game.say("wrong", key="host-overrule")
    assert (game.state.winner, game.waiting_for) == (None, (GREEN, "roll"))


def test_the_host_puts_a_ship_elsewhere_and_an_open_move_follows():
    game = Scenario()
    game.roll(2)
    game.say("tos-03", key="host-place-green")
    assert game.options == ["tos-04"]
    assert "The host puts Green" in GAME.describe(game.play, game.play.events[-1])


def scanning(**options):
    game = asked(cards="scanned", **options)
    return game, {deck.id: deck.cards for deck in GAME.card_decks(game.play.kit)}


def test_a_scanned_card_becomes_the_card_in_play():
    game, printed = scanning()
    assert (game.waiting_for, game.prompt.deck) == ((GREEN, "scan"), "tos")
    card = printed["tos"][4]
    game.say(card.id)
    assert (card.lines[0], card.answers[0]) == (f"Tricorder Readings: {game.prompt.text}", "Sehlat")


def test_a_card_of_another_deck_or_the_one_just_used_is_refused():
    game, printed = scanning()
    game.say(printed["tos"][0].id)
    game.answer()
    game.land_on("tos-02")
    before = saved(game.state)
    for card, reason in (
        (printed["tng"][0], "not a card of the red deck"),
        (printed["tos"][0], "just been used"),
    ):
        with pytest.raises(Illegal, match=reason):
            game.say(card.id)
    assert game.state == before


def test_the_table_can_deal_instead_and_skips_what_was_scanned():
    game, printed = scanning(supplies=with_red_deck(cards=3))
    for card in printed["tos"][:2]:
        game.say(card.id)
        game.answer()
        game.land_on("tos-02")
    game.say("deal", key="deal")
    assert game.question.text == "tos tricorder 2?"


def test_bots_leave_a_question_on_show_longest_and_then_its_verdict():
    game = asked()
    assert GAME.reading_time(game.play, []) == 4
    game.play.events.clear()
    game.miss()
    assert GAME.reading_time(game.play, game.play.events) == 2
    assert GAME.reading_time(game.play, []) == 1


def test_only_the_cards_own_answer_counts_as_the_games_own_text():
    game = asked(answers="typed")
    assert GAME.is_own_text(game.play, game.prompt, "sehlat")
    assert not GAME.is_own_text(game.play, game.prompt, "horta")


def test_a_move_says_what_the_owners_deck_asks_on_that_space():
    deck = made_up_deck("own")
    cards = [
        replace(card, questions=tuple(replace(each, topic="Geography") for each in card.questions))
        for card in deck.cards
    ]
    game = Scenario(supplies=FakeSupplies({"tng": replace(deck, cards=tuple(cards))}))
    game.put(RED, on="tos-02")
    game.roll(1)
    assert game.prompt.options[0].hint.startswith("Geography")
