"""The rulebook and the rulings.

In each shipped quadrant 01 is Engage!, 05 Lock Phasers!, 07 the wormhole, 10 Borg space and 11 Q.
02, 04, 06 and 09 are in the quadrant's colour, and 03, 08 and 12 are not.
"""

import msgspec
import pytest

from companion.content.library import ContentLibrary
from companion.engine.play import Player
from companion.errors import UserError
from companion.games.trivia import GAME
from companion.games.trivia.steps import AnyStep, Engaging
from tests.games.trivia.scenario import ALL_FOUR, BLUE, GREEN, PURPLE, RED, Scenario, make_kit


@pytest.fixture
def game():
    return Scenario()


@pytest.mark.parametrize("seats", [1, 5])
def test_two_to_four_play(seats):
    with pytest.raises(UserError, match="2 to 4 players"):
        ContentLibrary({"trivia": GAME}).kit(GAME, seats)


def test_each_ship_starts_on_the_engage_space_of_its_colour():
    play = GAME.start(make_kit(), [Player("Captain", "blue"), Player("Doctor", "green")], "1")
    assert {pawn.id: pawn.space for pawn in GAME.pawns(play)} == {"blue": "voy-01", "green": "tng-01"}


def test_those_tied_for_first_roll_again_and_the_first_move_is_a_fresh_roll():
    game = Scenario(begun=False)
    for face in (5, 2, 5, 1):
        game.roll(face)
    assert game.waiting_for == (PURPLE, "first")
    game.roll(4)
    assert game.waiting_for == (PURPLE, "roll")


def test_a_ship_moves_clockwise_by_the_die_and_the_card_waits_for_the_pawn(game):
    game.roll(3)
    [stop] = game.prompt.options
    assert (game.prompt.pawn, stop.route) == ("red", ("tos-02", "tos-03", "tos-04"))
    assert game.public.card is None


def test_a_space_picks_the_deck_and_the_category_wherever_it_lies(game):
    game.land_on("tos-03")
    assert game.question.text.startswith("tng astrometrics")


def test_a_right_answer_in_the_quadrants_colour_earns_its_insignia(game):
    game.land_on("tng-04")
    game.answer()
    assert game.ship(RED).insignia == ["green"]
    assert game.waiting_for == (RED, "roll")


@pytest.mark.parametrize("space", ["tos-03", "tos-02"])
def test_a_right_answer_with_no_insignia_due_gives_only_another_roll(game, space):
    game.put(RED, holding=["red"])
    game.land_on(space)
    game.answer()
    assert game.ship(RED).insignia == ["red"]
    assert game.waiting_for == (RED, "roll")


def test_a_wrong_answer_passes_play_to_the_left(game):
    game.land_on("tos-02")
    game.miss()
    assert game.ship(RED).insignia == []
    assert game.waiting_for == (GREEN, "roll")


@pytest.mark.parametrize("space", ["tng-05", "tng-07", "tng-10", "tng-11"])
def test_starting_a_turn_on_a_special_space_does_nothing(game, space):
    game.put(GREEN, on=space, holding=["green"])
    game.lose_the_turn()
    assert game.waiting_for == (GREEN, "roll")


def test_a_ship_flies_on_past_occupied_spaces_and_plays_the_next_free_one(game):
    game.put(GREEN, on="tos-02")
    game.put(PURPLE, on="tos-03")
    game.fly(1)
    assert game.ship(RED).space == "tos-04"
    assert game.question.text.startswith("tos lifeforms")


def test_occupied_spaces_count_as_steps(game):
    game.put(GREEN, on="tos-02")
    game.fly(2)
    assert game.ship(RED).space == "tos-03"


@pytest.mark.parametrize("stop", ["voy-07", "tos-07"])
def test_a_wormhole_jump_is_optional_and_a_roll_follows_either_way(game, stop):
    game.put(GREEN, on="tng-07")
    game.fly(6)
    assert set(game.options) == {"tos-07", "ds9-07", "voy-07"}
    game.say(stop)
    assert (game.ship(RED).space, game.waiting_for) == (stop, (RED, "roll"))


def test_with_no_free_wormhole_the_ship_just_rolls_again():
    game = Scenario(4)
    for seat, space in ((GREEN, "tng-07"), (PURPLE, "ds9-07"), (BLUE, "voy-07")):
        game.put(seat, on=space)
    game.fly(6)
    assert game.waiting_for == (RED, "roll")


def test_engage_leads_to_any_free_space_of_its_colour_which_is_played(game):
    game.put(GREEN, on="voy-02")
    game.land_on("voy-01")
    assert set(game.options) == {
        "voy-01",
        "voy-04",
        "voy-06",
        "voy-09",
        "voy-11",
        "tos-12",
        "tng-08",
        "ds9-03",
    }
    game.say("voy-04")
    game.answer()
    assert game.ship(RED).insignia == ["blue"]


def test_staying_on_engage_gives_another_roll(game):
    game.land_on("voy-01")
    game.say("voy-01")
    assert game.waiting_for == (RED, "roll")


@pytest.fixture
def favoured(game):
    game.land_on("tos-11")
    game.answer()
    return game


def test_a_q_space_in_the_quadrants_colour_also_earns_the_insignia(favoured):
    assert favoured.ship(RED).insignia == ["red"]


def test_q_moves_any_ship_to_any_free_track_space(favoured):
    assert [prompt.pawn for prompt in favoured.prompts] == ["red", "green", "purple"]
    assert len(favoured.prompts[1].options) == 48 - 3
    assert not {"command", "tng-01"} & set(favoured.options)


def test_your_own_ship_plays_the_space_that_q_puts_it_on(favoured):
    favoured.say("ds9-04")
    favoured.answer()
    assert favoured.ship(RED).insignia == ["red", "purple"]


@pytest.mark.parametrize("stop", ["tng-11", "tos-11"])
def test_moving_to_another_q_space_or_moving_nobody_just_gives_a_roll(favoured, stop):
    favoured.say(stop)
    assert favoured.waiting_for == (RED, "roll")


@pytest.mark.parametrize(("engage", "q"), [("tng-01", "tng-11"), ("tos-01", "tos-11")])
def test_a_second_q_space_reached_by_way_of_engage_also_just_gives_a_roll(favoured, engage, q):
    favoured.put(GREEN, on="voy-02")
    favoured.say(engage)
    assert favoured.prompt.options[favoured.options.index(q)].hint == "No question: roll again"
    favoured.say(q)
    assert (favoured.ship(RED).space, favoured.waiting_for) == (q, (RED, "roll"))


def test_any_other_space_reached_from_q_by_way_of_engage_is_played(favoured):
    favoured.say("voy-01")
    favoured.say("voy-02")
    favoured.answer()
    assert favoured.ship(RED).insignia == ["red", "blue"]


def test_a_q_space_is_played_from_an_engage_space_that_was_reached_by_a_roll(favoured):
    favoured.say("tos-11")
    favoured.land_on("voy-01")
    favoured.say("voy-11")
    assert favoured.question.category == "q"


def test_a_jump_saved_by_the_first_release_opens():
    assert msgspec.json.decode('{"step": "engaging", "colour": "red"}', type=AnyStep) == Engaging("red")


def test_a_rival_moved_by_q_suffers_nothing_and_you_roll_again(favoured):
    favoured.put(GREEN, holding=["green"])
    favoured.say("voy-10", key="move-green")
    assert (favoured.ship(GREEN).space, favoured.ship(GREEN).insignia) == ("voy-10", ["green"])
    assert favoured.waiting_for == (RED, "roll")


@pytest.mark.parametrize(("right", "left_with"), [(True, ["blue"]), (False, [])])
def test_failing_q_means_the_next_free_borg_space_a_defence_and_the_end_of_the_turn(game, right, left_with):
    game.put(RED, holding=["blue"])
    game.put(GREEN, on="tng-10")
    game.land_on("tos-11")
    game.miss()
    assert game.options == ["ds9-10"]
    game.say("ds9-10")
    game.say("temporal")
    game.answer(right)
    assert (game.ship(RED).insignia, game.waiting_for) == (left_with, (GREEN, "roll"))


def test_with_no_free_borg_space_a_ship_that_fails_q_defends_where_it_is(game):
    sheet = game.play.kit.track.sheet.model_dump()
    for spot in sheet["spaces"]:
        spot["kind"] = spot["kind"].replace("borg", "phasers")
    game = Scenario(files={"board": {"version": 1, "game": "trivia", "name": "No Borg", "sheets": [sheet]}})
    game.put(RED, holding=["blue"])
    game.land_on("tos-11")
    game.miss()
    assert (game.ship(RED).space, game.waiting_for) == ("tos-11", (RED, "category"))


def test_borg_space_ends_the_turn_of_a_ship_with_no_insignia(game):
    game.land_on("tos-10")
    assert game.waiting_for == (GREEN, "roll")


def test_beating_the_borg_after_an_ordinary_move_continues_the_turn(game):
    game.put(RED, holding=["red", "blue"])
    game.land_on("tos-10")
    game.say("lifeforms")
    assert game.question.text.startswith("voy lifeforms")
    game.answer()
    assert (game.ship(RED).insignia, game.waiting_for) == (["red", "blue"], (RED, "roll"))


def test_losing_to_the_borg_costs_the_newest_insignia_and_the_turn(game):
    game.put(RED, holding=["red", "purple", "blue"])
    game.land_on("tos-10")
    game.say("lifeforms")
    game.miss()
    assert (game.ship(RED).insignia, game.waiting_for) == (["red", "purple"], (GREEN, "roll"))


def challenge(game, target, category="tricorder"):
    game.land_on("tos-05")
    game.say(target)
    game.say(category)


def test_a_captured_insignia_is_the_newest(game):
    game.put(RED, holding=["red"])
    game.put(PURPLE, holding=["blue", "green"])
    challenge(game, "2-blue")
    assert game.question.text.startswith("voy tricorder")
    game.answer()
    assert (game.ship(RED).insignia, game.ship(PURPLE).insignia) == (["red", "blue"], ["green"])
    assert game.waiting_for == (RED, "roll")


def test_a_captured_insignia_that_is_already_held_goes_to_the_bin(game):
    game.put(RED, holding=["blue", "red"])
    game.put(GREEN, holding=["blue"])
    challenge(game, "1-blue")
    game.answer()
    assert (game.ship(RED).insignia, game.ship(GREEN).insignia) == (["blue", "red"], [])


def test_a_failed_challenge_ends_the_turn_at_no_other_cost(game):
    game.put(RED, holding=["red"])
    game.put(GREEN, holding=["blue"])
    challenge(game, "1-blue")
    game.miss()
    assert (game.ship(RED).insignia, game.ship(GREEN).insignia) == (["red"], ["blue"])
    assert game.waiting_for == (GREEN, "roll")


def test_declining_to_lock_phasers_gives_another_roll(game):
    game.put(GREEN, holding=["blue"])
    game.land_on("tos-05")
    game.say("decline")
    assert game.waiting_for == (RED, "roll")


def test_lock_phasers_with_nothing_to_attack_gives_another_roll(game):
    game.land_on("tos-05")
    assert game.waiting_for == (RED, "roll")


def test_a_challenge_category_is_chosen_blind_and_read_by_the_defender():
    game = Scenario(answers="aloud")
    game.put(PURPLE, holding=["blue"])
    game.land_on("tos-05")
    game.say("2-blue")
    assert (game.waiting_for, game.state.serial) == ((RED, "category"), 0)
    game.say("temporal")
    assert game.waiting_for == (PURPLE, "verdict")


@pytest.mark.parametrize(("right", "next_up"), [(True, RED), (False, GREEN)])
@pytest.mark.parametrize("answers", [("tos-05", "1-blue"), ("tos-10",)])
def test_the_q_category_has_no_q_effects_in_a_challenge_or_a_borg_attack(game, answers, right, next_up):
    game.put(RED, holding=["red"])
    game.put(GREEN, holding=["blue"])
    game.land_on(answers[0])
    for answer in (*answers[1:], "q"):
        game.say(answer)
    game.answer(right)
    assert game.waiting_for == (next_up, "roll")


def test_the_q_category_has_no_q_effects_in_the_final(game):
    game.put(RED, holding=ALL_FOUR)
    game.fly(6)
    game.say("red")
    game.say("q")
    game.miss()
    assert (game.ship(RED).space, game.waiting_for) == ("command", (GREEN, "roll"))


@pytest.mark.parametrize("face", [2, 5])
def test_a_full_set_of_insignia_lets_any_wormhole_on_the_route_lead_to_the_centre_even_if_it_is_occupied(
    game, face
):
    game.put(RED, on="tos-05", holding=ALL_FOUR)
    game.put(GREEN, on="tos-07")
    game.roll(face)
    assert game.prompt.options[0].route == ("tos-06", "tos-07", "command")


def test_with_three_insignia_a_ship_flies_past_the_wormhole(game):
    game.put(RED, on="tos-05", holding=ALL_FOUR[:3])
    game.fly(3)
    assert game.ship(RED).space == "tos-08"


def test_your_own_q_move_to_a_wormhole_leads_to_the_centre(favoured):
    favoured.put(RED, holding=ALL_FOUR)
    favoured.say("ds9-07")
    assert favoured.options == ["command"]
    favoured.say("command")
    assert favoured.waiting_for == (GREEN, "colour")


def test_the_player_on_the_left_enters_the_final_question_and_a_right_answer_wins(game):
    game.put(RED, holding=ALL_FOUR)
    game.fly(6)
    assert game.waiting_for == (GREEN, "colour")
    game.say("purple")
    assert game.waiting_for == (GREEN, "category")
    game.say("temporal")
    assert game.question.text.startswith("ds9 temporal")
    game.answer()
    assert (game.state.winner, game.prompts) == (RED, [])


@pytest.mark.parametrize(
    ("bots", "picker"), [([GREEN], PURPLE), ([RED, GREEN], PURPLE), ([GREEN, PURPLE], GREEN)]
)
def test_a_bot_picks_the_final_question_only_when_no_rival_is_a_person(game, bots, picker):
    for seat in bots:
        game.state.players[seat].bot = True
    game.put(RED, holding=ALL_FOUR)
    game.fly(6)
    assert game.waiting_for == (picker, "colour")
    game.say("purple")
    assert game.waiting_for == (picker, "category")


@pytest.fixture
def besieged(game):
    game.reach_the_final()
    game.miss()
    return game


def test_after_a_miss_there_is_one_new_final_question_each_turn_with_no_roll(besieged):
    besieged.lose_the_turn()
    besieged.lose_the_turn()
    assert (besieged.state.turn, besieged.waiting_for) == (RED, (GREEN, "colour"))


def test_any_number_of_ships_share_the_centre(besieged):
    besieged.reach_the_final()
    assert besieged.ship(RED).space == besieged.ship(GREEN).space == "command"


def test_q_cannot_move_a_ship_in_the_centre(besieged):
    besieged.land_on("tng-11")
    besieged.answer()
    assert [prompt.pawn for prompt in besieged.prompts] == ["green", "purple"]


def test_a_ship_robbed_in_the_centre_stays_until_its_turn_then_starts_from_a_free_wormhole(besieged):
    challenge(besieged, "0-red")
    besieged.answer()
    besieged.lose_the_turn()
    besieged.lose_the_turn()
    assert besieged.ship(RED).space == "command"
    besieged.put(GREEN, on="tng-07")
    assert set(besieged.options) == {"tos-07", "ds9-07", "voy-07"}
    besieged.say("tos-07")
    assert besieged.waiting_for == (RED, "roll")


def test_a_refused_space_is_explained(game):
    game.roll(2)
    reasons = [GAME.why_not(game.play, game.prompt, space) for space in ("tos-04", "tng-01", "command")]
    assert "rolled 2" in reasons[0]
    assert "Green's ship" in reasons[1]
    assert "4 insignia" in reasons[2]


def test_a_space_whose_name_ends_a_sentence_gets_no_second_stop(game):
    game.put(RED, on="tos-12")
    game.put(GREEN, on="tng-03")
    game.roll(1)
    assert game.prompt.text == "Move 1 clockwise to Green Engage!"
