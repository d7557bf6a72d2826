"""Pictures and sounds are deleted only once nothing can show them again."""

import os
import sqlite3
from contextlib import closing

import pytest

from companion.cli import main
from companion.content.media_store import MediaStore
from companion.errors import UserError
from companion.store.unused_media import delete_unused_media
from tests.content.decks.question_files import picture, sound, zipped

DECKS = {f"{colour}_deck": "birds" for colour in ("red", "green", "purple", "blue")}


def grow_old(folder):
    for path in MediaStore(folder).files():
        os.utime(path, (0, 0))


def tidy(folder):
    grow_old(folder)
    return delete_unused_media(folder).deleted


def play_with_birds(served):
    sheet = "Question,Answer,Picture,Sound\nWho?,Owl,owl.png,hoot.wav"
    upload = zipped({"birds.csv": sheet, "owl.png": picture("brown"), "hoot.wav": sound()})
    served.post("/api/upload/decks?filename=birds.zip", upload, served.key)
    assert tidy(served.folder) == 0
    tokens = served.new_game(**DECKS)
    for reply in ([6], [1], [1], "tos-02"):
        token = next(token for token in tokens if served.view(token)["prompts"])
        served.act(token, served.view(token)["prompts"][0], reply)
    assert served.request("DELETE", "/api/decks/birds", token=served.key).status == 200


def test_a_removed_decks_files_stay_until_its_saved_game_is_deleted(serve):
    play_with_birds(served := serve())
    served.new_game("snakes")
    assert served.post("/api/media/tidy", {}, served.key).json["deleted"] == 0
    assert served.request("DELETE", "/api/games/1", token=served.key).status == 200
    size = sum(path.stat().st_size for path in MediaStore(served.folder).files())
    assert served.post("/api/media/tidy", {}, served.key).json == {
        "deleted": 2,
        "freed_bytes": size,
        "recent": 0,
    }
    assert MediaStore(served.folder).files() == []


def test_nothing_is_deleted_while_a_saved_game_cannot_be_read(serve):
    play_with_birds(served := serve())
    served.stop()
    with closing(sqlite3.connect(served.folder / "table.sqlite3")) as database, database:
        database.execute("UPDATE contents SET body = x'00'")
    with pytest.raises(UserError, match="nothing was deleted"):
        tidy(served.folder)
    assert len(MediaStore(served.folder).files()) == 2


@pytest.mark.parametrize(
    ("game", "holder"), [("snakes", "games/*/cards.toml"), ("starfarers", "boxes/*/*.toml")]
)
def test_a_game_keeps_the_pictures_of_event_cards_that_were_removed(tmp_path, game, holder):
    (photo := tmp_path / "e2.png").write_bytes(picture("gray"))
    data = tmp_path / "data"
    for command in (["import", str(photo)], ["use", "my-cards", game], ["remove", "my-cards"]):
        assert (main(["cards", *command, "--data", str(data)]), tidy(data)) == (0, 0)
    (cards,) = data.glob(holder)
    cards.write_text(cards.read_text("utf-8"), "utf-16")
    assert tidy(data) == 0
    cards.unlink()
    assert tidy(data) == 1


def test_a_file_that_was_just_uploaded_waits_for_its_card_and_a_strangers_file_is_left(tmp_path, capsys):
    media = MediaStore(tmp_path)
    media.add(sound(), "sound", "hoot.wav")
    grow_old(tmp_path)
    name = media.add(sound(), "sound", "again.wav")
    (own := tmp_path / "media" / "holiday.jpg").write_bytes(b"")
    os.utime(own, (0, 0))
    assert main(["deck", "tidy", "--data", str(tmp_path)]) == 0
    assert "Kept 1 more" in capsys.readouterr().out
    assert media.path(name)
    assert (tidy(tmp_path), own.exists()) == (1, True)
