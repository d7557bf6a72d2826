import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.table import Entrant, read_page
from tests.faults.make_fixtures import FIXTURES
from tests.support.asgi_client import AsgiClient
from tests.support.served import KEY


@pytest.fixture
def ask(table):
    def request(method, path):
        return AsgiClient(table.table).request(method, path, token="host")

    return request


def ids(reply):
    return [game["id"] for game in reply.json]


def test_a_saved_game_shows_its_scores_and_options_beside_the_released_keys(table, ask):
    table.start("trivia", length="quick")
    shown = [(seat["name"], seat["score"]["points"], seat["score"]["text"]) for seat in table.view()["seats"]]
    table.start()
    running, saved = ask("GET", "/api/games").json
    assert saved.keys() == {"id", "game", "players", "started", "winner", "current", "options", "scores"}
    assert (running["current"], saved["current"], saved["options"]["length"]) == (True, False, "quick")
    assert [tuple(score.values()) for score in saved["scores"]] == shown


def test_every_game_is_on_one_page_and_a_demonstration_is_on_none(table, ask):
    for _ in range(53):
        table.start()
    table.table.game.start("race", [Entrant("Red"), Entrant("Green")], keep=False)
    assert ids(ask("GET", "/api/games")) == list(range(53, 3, -1))
    assert ids(ask("GET", "/api/games?before=4")) == [3, 2, 1]
    assert ids(ask("GET", "/api/games?before=30&limit=2")) == [29, 28]
    assert ids(ask("GET", "/api/games?before=1")) == []
    for bad in ("limit=0", "limit=51", "before=-1", "before=x", f"before={'9' * 5000}"):
        assert ask("GET", f"/api/games?{bad}").status_code == 422


def test_any_game_but_the_running_one_can_be_deleted(table, ask):
    for _ in range(3):
        table.start()
    assert [ask("DELETE", f"/api/games/{n}").status_code for n in (3, 2, 2, 4, 0)] == [
        409,
        200,
        404,
        404,
        404,
    ]
    table.restart()
    assert ids(ask("GET", "/api/games")) == [3, 1]
    assert ask("POST", "/api/games/1/resume").status_code == 200, "the board that they shared is still there"


def test_deleting_the_newest_game_gives_neither_its_id_nor_its_versions_out_again(table, ask):
    table.start()
    table.answer(None)
    table.table.game.clear()
    version = ask("DELETE", "/api/games/1").json["version"]
    table.restart()
    assert (table.table.version, table.table.saved_games.warning) == (version, "")
    table.start()
    assert ids(ask("GET", "/api/games")) == [2]


def test_the_list_is_read_while_the_table_is_in_the_middle_of_a_save(table):
    table.start()
    with table.store.transaction():
        table.store.drop_session(1)
        assert [game.id for game in read_page(table.folder, None, 50)] == [1]


def test_damage_that_the_list_meets_is_mended(table, ask):
    for _ in range(3):
        table.start()
    with closing(sqlite3.connect(table.folder / "table.sqlite3")) as other, other:
        other.execute("UPDATE sittings SET setup = x'ff' WHERE id = 2")
    assert ids(ask("GET", "/api/games")) == [3, 1]
    assert (table.folder / "damaged-1.sqlite3").exists()


def test_games_saved_by_the_first_release_show_their_scores(serve, tmp_path):
    server = serve(folder=shutil.copytree(FIXTURES / "v1/data", tmp_path / "data"))
    listed = {game["id"]: game["scores"] for game in server.get("/api/games", KEY).json}
    for game in json.loads((FIXTURES / "v1/holds.json").read_text())["games"]:
        server.post(f"/api/games/{game['id']}/resume", token=KEY)
        seats = server.view()["seats"]
        assert [score["text"] for score in listed[game["id"]]] == [seat["score"]["text"] for seat in seats]
