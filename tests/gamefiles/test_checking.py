import itertools

import pytest

from companion.errors import UserError
from companion.gamefiles.checking import preview, review
from companion.gamefiles.report import play_many
from tests.games.datagame.scenario import COINS, LIBRARY, deck, do, shipped, track


def findings(files):
    found = review(LIBRARY, files)
    assert found.faults == []
    return {finding.kind: finding.spaces for finding in found.findings}


def without_link(files, a):
    sheet = files["board"]["sheets"][0]
    sheet["links"] = [link for link in sheet["links"] if (link["a"], link["b"]) != (str(a), str(a + 1))]
    return files


@pytest.mark.parametrize(
    ("files", "file", "words"),
    [
        (
            track(on={1: [do("teleport")]}),
            "game",
            "kinds.k1.land[1]: 'do' is 'teleport', which is not known. Use one of",
        ),
        (track(on={1: [{"to": "3"}]}), "game", "kinds.k1.land[1]: needs the key 'do'"),
        (track(on={1: [do("go", to="99")]}), "game", 'kinds.k1.land[1].to: there is no space "99"'),
        (track(on={1: [do("move", by="far")]}), "game", 'Use a whole number from -100 to 100, or "roll"'),
        (
            track(on={1: [do("gain", counter="gold")]}, counters=COINS),
            "game",
            'no counter "gold". Use one of: coins',
        ),
        (track(dice=[{"faces": [1, "mauve"]}]), "game", "dice[1].faces[2]: 'mauve' is no face of a die"),
        (track(version=2), "game", "upgrade this one"),
        (track(goal={"type": "score"}), "game", "goal.rounds: is missing"),
        (track(players={"max": 9}), "game", "players.max"),
        (track(links=[(1, 5, "rope")]), "board", 'The link from "1" to "5" needs one of the kinds'),
        (track(links=[(1, 5, "jump"), (1, 6, "jump")]), "board", 'Space "1" has more than one jump'),
        (track(decks=deck({"id": "a"}, {"id": "a"})), "cards", 'Two cards have the id "a"'),
        (
            track(decks=deck({"id": "a", "choices": [{"label": "X", "needs_card": "a"}]})),
            "cards",
            "costs nothing",
        ),
        (
            track(decks=deck({"id": "a", "picture": "0123456789abcdef" * 2 + ".jpg"})),
            "cards",
            "is not in the data folder",
        ),
        (track(question_decks=["pub"]), "game", 'there is no deck "pub"'),
        (track() | {"art": {"version": 1, "under": [{"path": "M0 0A1 1"}]}}, "art", "cannot be drawn"),
        ({"game": track()["game"]}, "board", "is missing"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_its_fix(files, file, words):
    [fault] = review(LIBRARY, files).faults
    assert fault.file == file
    assert words in fault.text


def test_a_gap_in_the_track_shows_both_the_dead_end_and_what_lies_beyond():
    assert findings(without_link(track(length=6), 2)) == {
        "unreachable": ("3", "4", "5"),
        "dead-end": ("0", "1", "2"),
    }


def test_a_side_track_that_leads_nowhere_is_a_dead_end():
    assert findings(without_link(track(links=[(4, 8, "")]), 7)) == {"dead-end": ("5", "6", "7")}


def test_a_space_that_only_a_card_leads_to_is_reachable():
    cards = deck({"id": "a", "effects": [do("go", to="5")]})
    assert (
        findings(without_link(track(on={1: [do("draw", deck="events")]}, links=[(4, 6, "")], decks=cards), 4))
        == {}
    )


def test_a_goal_that_the_dice_can_never_hit_exactly_is_found():
    assert "0" in findings(track(dice=[{"faces": [2, 4]}], movement={"finish": "exact"}))["dead-end"]


def test_jumps_and_effects_that_go_round_for_ever_are_a_loop():
    assert findings(track(on={3: [do("move", by=4)]}, links=[(7, 3, "jump")])) == {"loop": ("3", "7")}


def test_a_loop_that_needs_one_particular_throw_is_found():
    assert findings(track(on={3: [do("move", by="roll")], 5: [do("go", to="3")]})) == {"loop": ("3", "5")}


def test_a_goal_that_asks_for_what_nothing_gives_is_found():
    files = track(ring=True, counters=COINS, goal={"type": "hold", "holds": {"coins": 3}})
    assert findings(files) == {"unobtainable": ()}


def test_the_editor_gets_the_picture_of_a_game_with_no_faults():
    assert len(preview(LIBRARY, shipped("goose")).picture.spaces) == 63
    assert preview(LIBRARY, track(question_decks=["pub"])).picture is None


def test_the_report_on_a_game_with_no_luck_is_exact():
    report = play_many(LIBRARY, track(length=7, dice=[{"faces": [2]}]), players=2, games=20)
    assert (report.mean_turns, report.win_shares, report.first_player_edge) == (5, [1, 0], 0.5)
    assert report.landings == {"2": 2, "4": 2, "6": 1}
    assert "Going first seems to be an edge." in report.sentences[1]


def test_the_report_names_games_that_stall_and_turns_that_loop():
    assert play_many(LIBRARY, without_link(track(), 2), players=1, games=1).stalled == 1
    looping = track(links=[(3, 5, "jump"), (5, 3, "jump")], goal={"type": "score", "rounds": 3})
    assert set(play_many(LIBRARY, looping, players=1, games=10).looping) == {"3", "5"}


def test_there_is_no_report_on_free_play_that_no_bot_could_win():
    files = track(free_play=True)
    assert play_many(LIBRARY, files, games=2).stalled == 0
    del files["game"]["goal"]
    with pytest.raises(UserError, match="Set a goal"):
        play_many(LIBRARY, files, games=2)


def test_the_report_stops_when_its_time_is_up():
    ticks = itertools.count()
    assert 1 < play_many(LIBRARY, track(), seconds=200, clock=lambda: next(ticks)).games < 20
