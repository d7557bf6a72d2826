"""Files that earlier versions wrote must always open. If one fails here, migrate it; never make it again."""

import io
import json
import shutil
import zipfile

import pytest

from companion.cli import main
from companion.content.board_editor import BoardEditor
from companion.content.board_export import parse_board_file
from companion.content.library import ContentLibrary
from companion.devices.hardware import RigHardware
from companion.devices.rig_file import load_rig
from companion.devices.saved_rig import SavedRig
from companion.features.broker.settings import load_settings
from companion.features.hall.hall import Hall
from companion.games import Catalogue
from companion.pi.machine import Machine
from companion.pi.record import read_record
from companion.store import restore
from companion.store.store import Store
from tests.faults.make_fixtures import FIXTURES, STICKER, facts_of
from tests.faults.owners_fixtures import COMMENT, CORNERS, PICTURE, TITLE, host
from tests.faults.random_client import RandomClient


@pytest.fixture(params=sorted(path.name for path in FIXTURES.iterdir()))
def kept(request, tmp_path):
    return shutil.copytree(FIXTURES / request.param, tmp_path / "kept")


def test_each_saved_game_resumes_undoes_and_plays_on_and_the_owners_files_are_read(fork, kept):
    server, holds = fork(folder=kept / "data"), json.loads((kept / "holds.json").read_text())
    assert (server.screen, server.errors) == (holds["screen"], "")
    client = RandomClient(server, "trivia", board="mine", red_deck="sums").play(5)
    (photo,) = (kept / "data" / "photos").glob("*.jpg")
    assert photo.name.encode() in server.get("/api/board").raw
    assert server.get(f"/api/photos/{photo.name}").status == 200
    for game in holds["games"]:
        host(server, "POST", f"/api/games/{game['id']}/resume")
        assert facts_of(server.view()) == game["now"]
        for _ in range(3):
            host(server, "POST", "/api/undo")
        assert facts_of(server.view()) == game["3 back"]
        client.tokens = game["tokens"]
        client.play(10)
    assert b"corrected by its owner" in host(server, "GET", "/api/boxes/missions/cards").raw
    assert STICKER.encode() in host(server, "GET", "/api/enrolment").raw
    assert host(server, "GET", "/api/flags").json[0]["id"] == "abc123"
    assert host(server, "GET", "/api/brightness").json["percent"] == 40
    assert host(server, "GET", "/api/wiring/boards/trivia/standard").json["draft"]["leds"] == 1


def test_a_conventions_records_are_read(fork, kept):
    server = fork("--convention", folder=kept / "data", pace=60)
    overview = host(server, "GET", "/api/convention").raw
    assert all(fact in overview for fact in (b'"minutes":12', b"targ", b"Captain"))


def test_a_backup_is_restored(kept, tmp_path):
    (folder := tmp_path / "restored").mkdir()
    with (kept / "backup.zip").open("rb") as backup:
        restore.stage(folder, backup, 0)
    assert restore.move_in(folder)
    store = Store(folder)
    assert (store.warning, len(store.sessions(10)) >= 3) == ("", True)
    store.close()


def test_a_rig_its_learned_wiring_an_exported_board_and_an_installation_are_read(kept):
    hardware = RigHardware(load_rig(kept / "rig.toml"), kept / "data", drivers=[])
    assert hardware.tags() == {"red": ["0C000621A5"], "green": ["04A1B2C3"]}
    assert hardware.mapping("trivia").leds == ("tos-01", "", "tos-02")
    assert hardware.mapping("missions").sensors == {"hub/r1": "earth"}
    editor = BoardEditor(ContentLibrary(Catalogue(), kept / "data"))
    found = parse_board_file(editor, (kept / "exported-board.json").read_bytes(), "exported")
    assert (editor.faults(found.game, found.files), len(found.photos)) == ([], 1)
    assert read_record(Machine(kept / "pi")).port == 80


@pytest.fixture(params=sorted(path.parent.name for path in FIXTURES.glob("*/owner")))
def owned(request, tmp_path):
    """The first release had none of these formats."""
    return shutil.copytree(FIXTURES / request.param / "owner", tmp_path / "owned")


def test_an_owners_game_cards_scenes_settings_and_records_are_read(fork, owned):
    saved_rig = SavedRig(owned / "data")
    assert [device.name for device in saved_rig.load().devices] == ["die"]
    saved_rig.path.unlink()
    server = fork(folder=owned / "data")

    def get(path):
        return host(server, "GET", path).json

    view = server.view()
    assert (view["title"], view["notice"], server.errors) == (TITLE, "", "")
    assert get(f"/api/games/{view['sitting']}/recap")["ranking"][0]["seat"] == view["winner"]
    assert [record["won"] for record in get("/api/records")] == [1, 0, 0]
    assert [(deck["name"], deck["cards"]) for deck in get("/api/event-decks")["decks"]] == [("river", 2)]
    assert get("/api/scenes") == {"mode": "cinematic", "sounds": ["splash"], "faults": []}
    assert (get("/api/settings")["screen_starts"], get("/api/branding")["chosen"]["title"]) == (
        True,
        "The Mill",
    )
    assert server.get("/api/branding/logo").status == 200
    assert COMMENT.encode() in host(server, "POST", "/api/playtest/people", {"game": view["game"]}).raw
    host(server, "POST", "/api/projector/page", {"picture": PICTURE})
    assert server.view()["extensions"]["projector"]["alignment"]["corners"] == CORNERS
    with zipfile.ZipFile(io.BytesIO(host(server, "GET", "/api/decks/mills/export.zip").raw)) as deck:
        assert any(name.endswith(".jpg") for name in deck.namelist())
    RandomClient(server, view["game"]).play()
    assert server.view()["extensions"]["scenes"]["scene"]["title"] == "Splash"


def test_an_exported_game_and_deck_are_imported(owned, tmp_path):
    for kind in ("game", "deck"):
        assert (
            main([kind, "import", str(owned / f"exported-{kind}.json"), "--data", str(tmp_path / "new")]) == 0
        )
    assert Catalogue(tmp_path / "new")["mill-race"].title == TITLE
    (deck,) = (tmp_path / "new" / "decks").glob("*.json")
    assert "What turns the wheel?" in deck.read_text()


def test_a_halls_results_and_a_tables_broker_are_read(owned):
    hall = Hall(owned / "hall", "key", "mqtt://localhost", lambda: 0.0)
    assert sorted(leader.wins for leader in hall.leaders) == [0, 0, 1]
    settings, damage = load_settings(owned)
    assert (settings.name, settings.broker().host, damage) == ("Den", "127.0.0.1", "")
