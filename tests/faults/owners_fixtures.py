"""The part of a fixture that holds what an owner or exhibitor has made and set up, and a hall."""

import io
import shutil
import subprocess
import wave
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from companion.devices.saved_rig import SavedRig
from tests.faults.random_client import RandomClient
from tests.support.mosquitto import Mosquitto
from tests.support.served import COMMAND, KEY, Served, eventually
from tests.support.served_hall import ServedHall

TITLE, COMMENT = "Mill Race", "Short and sweet."
PEOPLE = [{"name": name} for name in ("Ann", "Ben", "Cy")]
CORNERS = [[0.1, 0.1], [0.9, 0.2], [0.9, 0.9], [0.1, 0.8]]
PICTURE = {"width": 1280, "height": 720}
EVENTS = "Title,Text\nFlood,The river rises.\nDrought,The wheel stands still.\n"
QUESTIONS = "Category,Question,Answer,Picture\nMills,What turns the wheel?,Water,wheel.png\n"
SCENES = 'version = 1\n\n[[scene]]\nevent = "dice.rolled"\ntitle = "Splash"\nsound = "splash"\n'


def host(server, method, path, body=None):
    reply = server.request(method, path, body, KEY)
    assert reply.status < 300, (path, reply.raw)
    return reply


def png():
    Image.new("RGB", (200, 200), "teal").save(picture := io.BytesIO(), "PNG")
    return picture.getvalue()


def _make_content(folder, scratch, out):
    def companion(*words):
        done = subprocess.run([*COMMAND, *words, "--data", folder], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    for name, body in (
        ("river.csv", EVENTS.encode()),
        ("mills.csv", QUESTIONS.encode()),
        ("wheel.png", png()),
    ):
        (scratch / name).write_bytes(body)
    companion("game", "save", "snakes", "--title", TITLE)
    companion("cards", "import", scratch / "river.csv")
    companion("deck", "import", scratch / "mills.csv", "--media", scratch)
    (sounds := folder / "scenes" / "sounds").mkdir(parents=True)
    (folder / "scenes" / "mill-race.toml").write_text(SCENES)
    with wave.open(str(sounds / "splash.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(400))
    companion("game", "export", "mill-race", "--out", out / "exported-game.json")
    (out / "exported-deck.json").write_text(companion("deck", "export", "mills", "--json"))


def _set_up_and_play(server):
    logo = host(server, "POST", "/api/upload/logo", png()).json
    host(server, "PUT", "/api/branding", {"title": "The Mill", "colour": "#336699"} | logo)
    host(server, "POST", "/api/settings", {"screen_starts": True})
    host(server, "POST", "/api/scenes", {"mode": "cinematic"})
    client = RandomClient(server, "mill-race", players=PEOPLE)
    host(server, "POST", "/api/projector/page", {"picture": PICTURE})
    board = server.view()["extensions"]["projector"]["board"]
    alignment = {"picture": PICTURE, "corners": CORNERS}
    host(server, "PUT", "/api/projector/alignment", {"board": board, "alignment": alignment})
    while server.view()["winner"] is None:
        client.play()
    rating = {"sitting": server.view()["sitting"], "stars": 4, "comment": COMMENT}
    assert server.request("PUT", "/api/rating", rating, client.tokens[0]).status == 200


def _play_in_a_hall(scratch, out):
    with closing(Mosquitto(scratch / "broker")) as broker:
        hall = ServedHall(scratch / "hall", "--mqtt", broker.url)
        table = Served(scratch / "in-the-hall", "--convention", "--poweroff", "true")
        try:
            host(table, "PUT", "/api/broker", {"url": broker.url, "name": "Den"})
            client = RandomClient(table, "snakes", players=PEOPLE, length="quick")
            while table.view()["winner"] is None:
                client.play()
            eventually(hall.leaders)
        finally:
            table.stop()
            hall.stop()
    shutil.copytree(hall.folder, out / "hall", ignore=shutil.ignore_patterns("lock"))
    shutil.copy(table.folder / "broker.toml", out)


def make_owners_part(out):
    out.mkdir()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        _make_content(folder := scratch / "data", scratch, out)
        server = Served(folder)
        try:
            _set_up_and_play(server)
        finally:
            server.stop()
        die = {"name": "die", "driver": "hub", "port": "/dev/serial/by-id/no-such-die"}
        SavedRig(folder).save({"version": 1, "device": [die]})
        shutil.copytree(folder, out / "data", ignore=shutil.ignore_patterns("lock"))
        _play_in_a_hall(scratch, out)
