import sys
from random import Random

import pytest

from companion.errors import UserError
from companion.features.convention.name_filter import DEFAULT_WORDS, NameFilter
from companion.features.convention.records import load_record
from companion.features.convention.waiting_list import WaitingList
from tests.features.convention.convention_table import HOST, SCREEN
from tests.games.trivia.scenario import made_up_deck


def winner(hall):
    view = hall.seen_by()
    return view["seats"][view["winner"]]["name"]


@pytest.mark.parametrize(
    "name", ["Scunthorpe", "李小龍", "Ζωή", "مریم", "प्रिया", "T'Pol", "7 of 9", "🖖", "Grapes"]
)
def test_a_short_name_in_any_script_is_welcome(name):
    assert NameFilter(words=DEFAULT_WORDS).passed(name) == name


@pytest.mark.parametrize(
    "name",
    ["", "\u3164", "...", "x" * 17, "z" + "\u0301" * 9, "buy.com", "S H 1 T", "shit99", "Ｆｕｃｋer", "nаzi"],
)
def test_a_blank_long_or_filtered_name_is_refused(name):
    with pytest.raises(UserError):
        NameFilter(words=DEFAULT_WORDS).passed(name)


def test_only_the_host_reaches_the_console(hall):
    (seat,) = hall.begin("Captain")
    every_rule = hall.client.flask_app.url_map.iter_rules()
    rules = [rule for rule in every_rule if rule.endpoint.startswith(("convention_admin.", "backup."))]
    assert len(rules) > 10
    for rule in rules:
        (method,) = rule.methods - {"HEAD", "OPTIONS"}
        path = rule.build({"day": 1, "name": "before-restore"}, False)[1]
        refusals = [hall.ask(method, path, {}, token).status_code for token in (None, seat, SCREEN)]
        assert refusals == [401, 403, 403], path


def test_the_hosts_choice_is_checked_and_kept(hall):
    for wrong in (
        {"game": "chess"},
        {"game": "race", "seats": 9},
        {"game": "race", "options": {"board": "lost"}},
        {"game": "race", "wifi_name": "Hall", "wifi_password": "short"},
    ):
        assert hall.ask("PUT", "/api/convention", wrong, HOST).status_code == 422
    hall.arrange("trivia", wifi_name="Hall; 2", wifi_password="long enough")
    hall.restart()
    assert hall.ask("GET", "signs?codes=1").json["wifi"]["name"] == "Hall; 2"
    hall.begin("Captain")
    assert (hall.seen_by()["game"], hall.facts["quick"]) == ("trivia", True)


@pytest.mark.parametrize("fate", ["deleted", "cut short", "garbled", "made a folder"])
def test_a_lost_deck_does_not_stop_the_table_from_starting(hall, fate):
    hall.table.library.decks.save("own", made_up_deck("own", 1000))
    hall.arrange("trivia", options={"red_deck": "own"})
    hall.close()
    path = hall.folder / "decks/own.json"
    whole = path.read_bytes()
    path.unlink()
    if fate == "made a folder":
        path.mkdir()
    elif fate != "deleted":
        path.write_bytes(whole[:-99] if fate == "cut short" else whole.replace(b"answers", b"\xff"))
    hall.open()
    hall.begin("Captain")
    assert hall.seen_by()["public"]["decks"]["red"] == "The Original Series"
    assert "standing in" in hall.ask("GET", "/api/convention", token=HOST).json["trouble"]


def test_a_board_that_goes_missing_gives_way_to_the_shipped_one(hall):
    own = hall.folder / "boards/race/mine.toml"
    own.parent.mkdir(parents=True)
    own.write_bytes(hall.referee.library.shipped_path(hall.games["race"], "board").read_bytes())
    hall.arrange(options={"board": "mine"})
    hall.join("Captain")
    own.unlink()
    hall.until(lambda: hall.stage == "playing")
    assert "standing in" in hall.ask("GET", "/api/convention", token=HOST).json["trouble"]


def test_skip_plays_a_slow_players_turn_and_leaves_them_their_seat(hall):
    hall.begin("Captain", "Doctor")
    hall.post("skip", HOST)
    assert (hall.seen_by()["turn"], hall.people) == (1, ["Captain", "Doctor"])


def test_reset_returns_to_attract_with_nobody_waiting(hall):
    hall.begin("Captain", "Doctor")
    hall.join("Navigator")
    hall.post("reset", HOST)
    assert (hall.stage, hall.waiting) == ("attract", [])


def test_bots_carry_on_after_an_undo_that_the_host_walks_away_from(hall):
    (red,) = hall.begin("Captain")
    hall.move(red, Random(1))
    hall.post("/api/undo", HOST)
    assert hall.seen_by()["held"]
    hall.wait(33)
    assert not hall.seen_by()["held"]


def test_a_removed_name_is_nowhere_to_be_seen_and_can_be_kept_out(hall):
    hall.play_out(*hall.begin("Rogue", "Doctor"))
    hall.post("skip", HOST)
    hall.post("crowd", name="Rogue")
    rogue, _ = hall.begin("Rogue", "Navigator")
    hall.move(rogue, Random(1))
    hall.post("remove-name", HOST, name="rogue", block=True)
    assert hall.seen_by(rogue) is None
    shown = [hall.seen_by(SCREEN), hall.ask("GET", "/api/log").json]
    hall.post("reset", HOST)
    assert "Rogue" not in str([*shown, hall.exported()])
    assert hall.knock("R0gue").status_code == 422


def test_editing_the_filter_takes_effect_at_once_and_lasts(hall):
    hall.join("Tribble King")
    hall.ask("PUT", "filter", {"words": ["*tribble*", " ", "**"]}, HOST)
    assert hall.waiting == []
    hall.restart()
    assert [hall.knock(name).status_code for name in ("Tribbles", "Admin")] == [422, 201]


def test_the_leaderboard_survives_a_restart_and_a_leaping_wall_clock(hall):
    hall.play_out(*hall.begin("Captain", "Doctor"))
    leaders = hall.facts["leaders"]
    assert (leaders[0]["name"], leaders[0]["wins"], leaders[1]["wins"]) == (winner(hall), 1, 0)
    for leap in (86400 * 900, -86400 * 2000):
        hall.wall_offset += leap
        hall.wait(25)
        hall.restart()
        assert hall.facts["leaders"] == leaders


def test_a_night_switched_off_begins_a_new_day_and_the_last_can_still_be_exported(hall):
    hall.play_out(*hall.begin("Captain", "Doctor"))
    hall.close()
    hall.wall_offset += 14 * 3600
    hall.open()
    assert hall.facts["leaders"] == []
    assert (len(hall.exported(1)), len(hall.exported(2))) == (2, 0)
    assert hall.ask("GET", "days/3.csv", token=HOST).status_code == 422


def test_a_win_that_is_undone_is_not_counted_twice(hall):
    players = hall.begin("Captain", "Doctor")
    hall.play_out(*players)
    hall.post("/api/undo", HOST)
    assert hall.facts["leaders"] == []
    hall.play_out(*players)
    assert sorted(row["outcome"] for row in hall.exported()) == ["finished", "won"]


def test_names_stay_text_in_the_export(hall):
    hall.arrange(seats=4)
    hall.play_out(*hall.begin("=1+1", '@A1,"x"', "007", "李"))
    assert [row["name"] for row in hall.exported()] == ["'=1+1", '\'@A1,"x"', "'007", "李"]


def test_shutting_down_runs_the_given_command_and_tells_of_a_refusal(hall, tmp_path):
    hall.off_command[:] = [sys.executable, "-c", "import sys; sys.exit('Access denied')"]
    assert "Access denied" in hall.post("shut-down", HOST).json["detail"]
    hall.off_command[:] = ["touch", str(tmp_path / "off")]
    assert hall.post("shut-down", HOST).status_code == 202
    assert (tmp_path / "off").exists()


def test_records_from_a_newer_companion_are_left_alone(hall):
    hall.store.set_note("convention line", {"version": 2, "tickets": "in another form"})
    with pytest.raises(UserError, match="newer companion"):
        load_record(hall.table.notes, "line", WaitingList())
