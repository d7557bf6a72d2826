import sys
from random import Random

import pytest

from companion.errors import UserError
from companion.features.convention.name_filter import DEFAULT_WORDS, NameFilter
from companion.features.convention.records import load_record
from companion.features.convention.waiting_list import WaitingList
from tests.features.convention.convention_table import HOST, SCREEN
from tests.games.trivia.scenario import made_up_deck


def winner(table):
    view = table.seen_by()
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


def test_only_the_host_reaches_the_console(table):
    (seat,) = table.start_with("Captain")
    every_rule = table.client.flask_app.load().url_map.iter_rules()
    rules = [rule for rule in every_rule if rule.endpoint.startswith(("convention_admin.", "backup."))]
    assert len(rules) > 10
    for rule in rules:
        (method,) = rule.methods - {"HEAD", "OPTIONS"}
        path = rule.build({"day": 1, "name": "before-restore"}, False)[1]
        refusals = [table.ask(method, path, {}, token).status_code for token in (None, seat, SCREEN)]
        assert refusals == [401, 403, 403], path


def test_the_hosts_choice_is_checked_and_kept(table):
    for wrong in (
        {"game": "chess"},
        {"game": "race", "seats": 9},
        {"game": "race", "options": {"board": "lost"}},
        {"game": "race", "wifi_name": "Hall", "wifi_password": "short"},
    ):
        assert table.ask("PUT", "/api/convention", wrong, HOST).status_code == 422
    table.configure("trivia", wifi_name="Hall; 2", wifi_password="long enough")
    table.restart()
    assert table.ask("GET", "signs?codes=1").json["wifi"]["name"] == "Hall; 2"
    table.start_with("Captain")
    assert (table.seen_by()["game"], table.shown["quick"]) == ("trivia", True)


@pytest.mark.parametrize("fate", ["deleted", "cut short", "garbled", "made a folder"])
def test_a_lost_deck_does_not_stop_the_table_from_starting(table, fate):
    table.table.library.decks.save("own", made_up_deck("own", 1000))
    table.configure("trivia", options={"red_deck": "own"})
    table.close()
    path = table.folder / "decks/own.json"
    whole = path.read_bytes()
    path.unlink()
    if fate == "made a folder":
        path.mkdir()
    elif fate != "deleted":
        path.write_bytes(whole[:-99] if fate == "cut short" else whole.replace(b"answers", b"\xff"))
    table.open()
    table.start_with("Captain")
    assert table.seen_by()["public"]["decks"]["red"] == "The Original Series"
    assert "standing in" in table.ask("GET", "/api/convention", token=HOST).json["trouble"]


def test_a_board_that_goes_missing_gives_way_to_the_shipped_one(table):
    own = table.folder / "boards/race/mine.toml"
    own.parent.mkdir(parents=True)
    own.write_bytes(table.referee.library.shipped_path(table.games["race"], "board").read_bytes())
    table.configure(options={"board": "mine"})
    table.join("Captain")
    own.unlink()
    table.until(lambda: table.stage == "playing")
    assert "standing in" in table.ask("GET", "/api/convention", token=HOST).json["trouble"]


def test_skip_plays_a_slow_players_turn_and_leaves_them_their_seat(table):
    table.start_with("Captain", "Doctor")
    table.post("skip", HOST)
    assert (table.seen_by()["turn"], table.people) == (1, ["Captain", "Doctor"])
    last = table.seen_by()["log"][-1]
    assert (last["kind"], last["facts"]) == ("seat.skipped", {"seat": 0})
    assert last["text"] == "The host moved the game on, so a bot played for Captain."


def test_reset_returns_to_attract_with_nobody_waiting(table):
    table.start_with("Captain", "Doctor")
    table.join("Navigator")
    table.post("reset", HOST)
    assert (table.stage, table.waiting) == ("attract", [])


def test_bots_carry_on_after_an_undo_that_the_host_walks_away_from(table):
    (red,) = table.start_with("Captain")
    table.move(red, Random(1))
    table.post("/api/undo", HOST)
    assert table.seen_by()["held"]
    table.wait(33)
    assert not table.seen_by()["held"]


def test_a_removed_name_is_nowhere_to_be_seen_and_can_be_kept_out(table):
    table.play_out(*table.start_with("Rogue", "Doctor"))
    table.post("skip", HOST)
    table.post("crowd", name="Rogue")
    rogue, _ = table.start_with("Rogue", "Navigator")
    table.move(rogue, Random(1))
    table.post("remove-name", HOST, name="rogue", block=True)
    assert table.seen_by(rogue) is None
    shown = [table.seen_by(SCREEN), table.ask("GET", "/api/log").json]
    table.post("reset", HOST)
    assert "Rogue" not in str([*shown, table.exported()])
    assert table.try_to_join("R0gue").status_code == 422


def test_editing_the_filter_takes_effect_at_once_and_lasts(table):
    table.join("Tribble King")
    table.ask("PUT", "filter", {"words": ["*tribble*", " ", "**"]}, HOST)
    assert table.waiting == []
    table.restart()
    assert [table.try_to_join(name).status_code for name in ("Tribbles", "Admin")] == [422, 201]


def test_the_leaderboard_survives_a_restart_and_a_leaping_wall_clock(table):
    table.play_out(*table.start_with("Captain", "Doctor"))
    leaders = table.shown["leaders"]
    assert (leaders[0]["name"], leaders[0]["wins"], leaders[1]["wins"]) == (winner(table), 1, 0)
    for leap in (86400 * 900, -86400 * 2000):
        table.wall_offset += leap
        table.wait(25)
        table.restart()
        assert table.shown["leaders"] == leaders


def test_a_night_switched_off_begins_a_new_day_and_the_last_can_still_be_exported(table):
    table.play_out(*table.start_with("Captain", "Doctor"))
    table.close()
    table.wall_offset += 14 * 3600
    table.open()
    assert table.shown["leaders"] == []
    assert (len(table.exported(1)), len(table.exported(2))) == (2, 0)
    assert table.ask("GET", "days/3.csv", token=HOST).status_code == 422


def test_a_win_that_is_undone_is_not_counted_twice(table):
    players = table.start_with("Captain", "Doctor")
    table.play_out(*players)
    table.post("/api/undo", HOST)
    assert table.shown["leaders"] == []
    table.play_out(*players)
    assert sorted(row["outcome"] for row in table.exported()) == ["finished", "won"]


def test_names_stay_text_in_the_export(table):
    table.configure(seats=4)
    table.play_out(*table.start_with("=1+1", '@A1,"x"', "007", "李"))
    assert [row["name"] for row in table.exported()] == ["'=1+1", '\'@A1,"x"', "'007", "李"]


def test_shutting_down_runs_the_given_command_and_tells_of_a_refusal(table, tmp_path):
    table.off_command[:] = [sys.executable, "-c", "import sys; sys.exit('Access denied')"]
    assert "Access denied" in table.post("shut-down", HOST).json["detail"]
    table.off_command[:] = ["touch", str(tmp_path / "off")]
    assert table.post("shut-down", HOST).status_code == 202
    assert (tmp_path / "off").exists()


def test_records_from_a_newer_companion_are_left_alone(table):
    table.store.set_note("convention line", {"version": 2, "tickets": "in another form"})
    with pytest.raises(UserError, match="newer companion"):
        load_record(table.table.notes, "line", WaitingList())
