import io
import zipfile

import pytest

from companion.table import Entrant
from tests.features.projector.optics import PICTURE, Optics
from tests.support.full_table import HOST, FullTable
from tests.support.served import KEY

SQUARE = {"picture": PICTURE, "corners": [[0.2, 0.1], [0.8, 0.1], [0.8, 0.9], [0.2, 0.9]], "version": 1}
SHIFTED = SQUARE | {"corners": [[0.25, 0.1], *SQUARE["corners"][1:]]}


@pytest.fixture
def table(tmp_path):
    table = FullTable(tmp_path / "table")
    start(table, "trivia")
    yield table
    table.close()


def start(table, game):
    table.table.game.start(game, [Entrant() for _ in range(3)], seed=1)
    show_page(table)


def show_page(table, picture=PICTURE, **more):
    assert table.ask("POST", "/api/projector/page", picture=picture, **more).status_code == 200


def align(table, alignment, board="trivia", route="alignment"):
    return table.ask("PUT", f"/api/projector/{route}", HOST, board=board, alignment=alignment)


def is_lit(table):
    return table.ask("GET", "/api/view").json["lit"]


def test_the_table_has_lights_only_while_an_aligned_projector_is_showing(table):
    assert not is_lit(table)
    align(table, SQUARE)
    table.wait(12)
    assert is_lit(table)
    table.wait(2)
    assert (is_lit(table), table.shown("projector")) == (False, None)
    show_page(table)
    assert is_lit(table)


def test_a_page_of_another_shape_is_not_the_lights_and_a_crowd_of_them_cannot_displace_it(table):
    align(table, SQUARE)
    for height in range(2000, 2020):
        show_page(table, {"width": 2000, "height": height})
    assert (is_lit(table), table.shown("projector")["picture"]) == (True, PICTURE)
    show_page(table, {"width": 1280, "height": 640}, replaces=PICTURE)
    assert (is_lit(table), table.shown("projector")["aligned"]) == (False, False)
    show_page(table, {"width": 1920, "height": 1080})
    assert is_lit(table)


def test_each_board_keeps_its_own_alignment_through_a_restart(table):
    align(table, SQUARE)
    start(table, "snakes")
    assert table.shown("projector")["alignment"] is None
    assert align(table, SHIFTED).status_code == 409
    align(table, SHIFTED, "snakes")
    table.close()
    table.open()
    show_page(table)
    assert table.shown("projector")["alignment"] == SHIFTED
    start(table, "trivia")
    assert table.shown("projector")["alignment"] == SQUARE


def pick(table, game, **more):
    return table.ask("PUT", "/api/projector/board", HOST, game=game, **more)


def test_another_board_is_aligned_in_mid_game_and_the_game_then_gets_its_lights_back(table):
    align(table, SQUARE)
    assert pick(table, "chess").status_code == pick(table, "goose", board="lost").status_code == 422
    pick(table, "goose")
    assert len(table.ask("GET", "/api/projector/board").json["spaces"]) >= 63
    assert align(table, SHIFTED).status_code == 409
    align(table, SHIFTED, "goose")
    assert (is_lit(table), table.shown("projector")["picked"]) == (False, True)
    table.wait(14)
    show_page(table)
    assert (is_lit(table), table.shown("projector")["alignment"]) == (True, SQUARE)
    assert table.ask("GET", "/api/projector/board").json == table.ask("GET", "/api/board").json
    start(table, "goose")
    assert table.shown("projector")["alignment"] == SHIFTED


def test_the_guides_and_an_unsaved_drag_go_when_the_hosts_phone_falls_silent(table):
    align(table, SQUARE)
    align(table, SHIFTED, route="guides")
    table.wait(10)
    show_page(table)
    shown = table.shown("projector")
    assert (shown["alignment"], shown["guides"]) == (SHIFTED, {"handles": "corners", "selected": 0})
    table.wait(4)
    shown = table.shown("projector")
    assert (shown["alignment"], shown["guides"]) == (SQUARE, None)


@pytest.mark.parametrize(
    "change",
    [
        {"corners": [[0, 0], [1, 1], [1, 0], [0, 1]]},
        {"corners": [[0, 0], [0.5, 0], [1, 0], [0, 1]]},
        {"corners": [[0, 0], [1, 0], [0.2, 0.2], [0, 1]]},
        {"corners": [[0, 0], [9, 0], [1, 1], [0, 1]]},
        {"picture": {"width": 0, "height": 720}},
        {"version": 2},
    ],
)
def test_an_alignment_that_no_projector_could_have_is_refused(table, change):
    align(table, SQUARE)
    assert align(table, SQUARE | change).status_code == 422
    assert table.shown("projector")["alignment"] == SQUARE


@pytest.mark.parametrize("mirrored", [False, True])
def test_spaces_beyond_the_picture_are_counted(table, mirrored):
    start(table, "starfarers")
    board = table.ask("GET", "/api/board").json
    optics = Optics(board, distance=650, mirrored=mirrored)
    align(table, optics.alignment(), "starfarers")
    pixels = [optics.pixel(space["x"], space["y"]) for space in board["spaces"]]
    outside = sum(not (0 <= x <= PICTURE["width"] and 0 <= y <= PICTURE["height"]) for x, y in pixels)
    assert table.shown("projector")["spaces_outside"] == outside > 20


def test_the_map_comes_back_for_a_stop_that_the_picture_does_not_reach(table):
    align(table, SQUARE | {"corners": [[1.1, 0], [2, 0], [2, 1], [1.1, 1]]})
    table.play_until(lambda: table.due.key == "move")
    assert not is_lit(table)
    align(table, SQUARE)
    assert is_lit(table)


def test_the_projector_is_given_the_passing_cues_of_the_leds_until_they_end(table):
    table.ask("POST", "/api/scenes", HOST, mode="quiet")
    table.play_until(lambda: table.due.key == "move")
    table.wait(2)
    stop = table.due.options[0].id
    table.table.game.act(table.due, stop)
    trails = [cue for cue in table.shown("projector")["flashes"] if cue["meaning"] == "trail"]
    assert [trail["spaces"][-1] for trail in trails] == [stop]
    table.wait(2)
    assert table.shown("projector")["flashes"] == []


def test_a_backup_holds_the_alignment(serve, tmp_path):
    old = serve()
    old.new_game()
    old.request("PUT", "/api/projector/alignment", {"board": "trivia", "alignment": SQUARE}, KEY)
    zipfile.ZipFile(io.BytesIO(old.get("/api/backup", KEY).raw)).extractall(tmp_path / "restored")
    new = serve(folder=tmp_path / "restored")
    new.post("/api/projector/page", {"picture": PICTURE})
    assert new.view()["extensions"]["projector"]["alignment"] == SQUARE
