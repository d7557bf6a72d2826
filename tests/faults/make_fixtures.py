"""Makes a data folder that holds every stored format: `python -m tests.faults.make_fixtures NAME`.

It is written to tests/faults/fixtures/NAME, with a note of what it holds. Add a folder whenever a format's
version rises. One that a release has written must never be made again, since owners have the like of it.
"""

import io
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from companion.content.decks.model import CATEGORIES
from companion.devices.hardware import RigHardware
from companion.devices.rig_file import load_rig
from companion.devices.wiring import BoardMapping
from companion.pi.machine import Machine
from companion.pi.record import InstallRecord, write_record
from tests.faults.owners_fixtures import host, make_owners_part
from tests.faults.random_client import GAMES, RandomClient
from tests.support.served import Served, eventually

FIXTURES = Path(__file__).with_name("fixtures")
STICKER = "SACDEFHJ"
RIG = """version = 1

[[device]]
name = "hub"
driver = "hub"
port = "/dev/serial/by-id/no-such-hub"
spaces = "all"

[[device]]
name = "pad"
driver = "rdm6300"
port = "/dev/serial/by-id/no-such-pad"

[[device]]
name = "lights"
driver = "neopixel_spi"
count = 100

[pawns]
red = ["0C000621A5"]

[boards.trivia]
leds = ["tos-01", "", "tos-02"]
"""


def add_a_deck(server, title="Sums", words=""):
    """Its name, as the option of each colour."""
    rows = [
        f"{category},{words}What is {n} and {m}?,{words}{n + m},{words}{n + m + 1},{words}{n + m + 2}"
        for n in range(4)
        for m, category in enumerate(CATEGORIES.values())
    ]
    sheet = "\n".join(["Category,Question,Answer,Wrong 1,Wrong 2", *rows]).encode()
    host(server, "POST", f"/api/upload/decks?filename=sums.csv&title={title}", sheet)
    (name,) = [
        deck["name"] for deck in host(server, "GET", "/api/decks").json["decks"] if not deck["shipped"]
    ]
    return {f"{colour}_deck": name for colour in ("red", "green", "purple", "blue")}


def save_files(server, game, **files):
    verdict = host(server, "POST", f"/api/upload/boards/{game}/save", {"files": files, "unproven": True}).json
    assert verdict["saved"], verdict
    return verdict["board"]


def add_a_board(server):
    picture = io.BytesIO()
    Image.new("RGB", (400, 400), "navy").save(picture, "JPEG")
    snapshot = host(server, "POST", "/api/upload/snapshots", picture.getvalue()).json
    corners = {"corners": [[0, 0], [1, 0], [1, 1], [0, 1]], "width": 480, "height": 480}
    plan = host(server, "GET", "/api/boards/trivia/standard").json | {"name": "Mine"}
    plan["sheets"][0] |= host(server, "POST", "/api/photos", snapshot | corners).json
    return save_files(server, "trivia", board=plan)


def facts_of(view):
    """What any later companion must still show of a saved game."""
    points = [seat["score"]["points"] for seat in view["seats"]]
    return {"game": view["game"], "turn": view["turn"], "pawns": view["pawns"], "points": points}


def play_each_game(server, out):
    options = {"trivia": add_a_deck(server) | {"board": add_a_board(server)}}
    (out / "exported-board.json").write_bytes(host(server, "GET", "/api/boards/trivia/mine/export").raw)
    cards = host(server, "GET", "/api/boxes/missions/cards").json["values"]
    cards["stars"][0]["text"] = "As corrected by its owner."
    save_files(server, "missions", cards=cards)
    saved = []
    for game in GAMES:
        client = RandomClient(server, game, **options.get(game, {})).play(22)
        earlier = facts_of(server.view())
        client.play(3)
        view = server.view()
        saved.append(
            {"id": view["sitting"], "tokens": client.tokens, "now": facts_of(view), "3 back": earlier}
        )
    host(server, "POST", "/api/brightness", {"percent": 40})
    server.post("/api/flags", {"id": "abc123", "text": "Is this right?"}, client.tokens[0])
    card = {"game": "missions", "deck": "stars", "card": cards["stars"][0]["id"], "sticker": STICKER}
    host(server, "POST", "/api/enrolment", card)
    walk = host(server, "POST", "/api/wiring/begin", {"choice": {"game": "trivia"}}).json
    host(server, "POST", "/api/wiring/answer", {"step": walk["step"], "do": "point", "space": "tos-01"})
    host(server, "POST", "/api/wiring/leave")
    return saved


def hold_a_convention(server, out):
    host(server, "PUT", "/api/convention", {"game": "missions", "minutes": 12})
    host(server, "PUT", "/api/convention/filter", {"words": ["targ"]})
    token = server.join("Captain")
    eventually(lambda: server.view(token)["me"])
    (out / "backup.zip").write_bytes(host(server, "GET", "/api/convention/backup").raw)


def make(out):
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / "data"
        server = Served(folder)
        try:
            saved = play_each_game(server, out)
            server.stop()
            server = Served(folder, "--convention", "--poweroff", "true", pace=60)
            hold_a_convention(server, out)
        finally:
            server.stop()
        (out / "rig.toml").write_text(RIG)
        hardware = RigHardware(load_rig(out / "rig.toml"), folder, drivers=[])
        hardware.enrol("green", "04A1B2C3")
        hardware.save_mapping("missions", BoardMapping(("earth", ""), {"hub/r1": "earth"}))
        write_record(Machine(out / "pi"), InstallRecord(finished=True, port=80))
        with closing(sqlite3.connect(folder / "table.sqlite3")) as connection:
            connection.execute("VACUUM")
        shutil.copytree(folder, out / "data", ignore=shutil.ignore_patterns("lock", "snapshots", "unsaved"))
    (out / "holds.json").write_text(json.dumps({"screen": server.screen, "games": saved}) + "\n")
    make_owners_part(out / "owner")


if __name__ == "__main__":
    (name,) = sys.argv[1:]
    assert name.isalnum(), "Name the folder, such as v3."
    make(FIXTURES / name)
