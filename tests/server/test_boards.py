import pytest

from tests.content.pictures import CORNERS, cardboard, looks_like, photographed

HOSTS_ONLY = [
    ("POST", "/api/upload/snapshots"),
    ("GET", "/api/snapshots/0000000000000000.jpg"),
    ("POST", "/api/photos"),
    ("GET", "/api/boards"),
    ("GET", "/api/boards/trivia/standard"),
    ("DELETE", "/api/boards/trivia/standard"),
    ("GET", "/api/boards/trivia/standard/export"),
    ("POST", "/api/upload/boards"),
    ("POST", "/api/upload/boards/trivia/check"),
    ("POST", "/api/upload/boards/trivia/save"),
    ("GET", "/api/boxes/missions/cards"),
    ("DELETE", "/api/boxes/missions/cards"),
]


@pytest.fixture
def served(serve):
    return serve()


def test_a_saved_game_keeps_its_board_and_photo_after_an_edit_and_a_deletion(served):
    key = served.key
    picture = photographed(cardboard(300, 300, [(60, 60, "red")]), (800, 600))
    snapshot = served.post("/api/upload/snapshots", picture, key).json["snapshot"]
    wanted = {"snapshot": snapshot, "corners": CORNERS, "width": 300, "height": 300}
    photo = served.post("/api/photos", wanted, key).json["photo"]
    plan = served.get("/api/boards/trivia/standard", key).json | {"name": "Attic"}
    plan["sheets"][0]["photo"] = photo
    assert served.post("/api/upload/boards/trivia/save", {"files": {"board": plan}}, key).json["saved"]
    red, _ = served.new_game(board="attic")
    before = served.get("/api/board").json

    plan["sheets"][0] |= {"photo": "", "width": 900}
    edit = {"files": {"board": plan}, "board": "attic", "unproven": True}
    assert served.post("/api/upload/boards/trivia/save", edit, key).json["board"] == "attic"
    assert served.request("DELETE", "/api/boards/trivia/attic", token=key).status == 200
    served.stop()
    served.start()

    assert served.get("/api/board").json == before
    assert looks_like(served.get(f"/api/photos/{before['photos'][0]['name']}").raw, (300, 300), 60, 60, "red")
    assert served.act(red, served.view(red)["prompts"][0], None).status == 200
    assert served.get(f"/api/photos/{snapshot}").status == 404, "the room round the board is not public"


def test_only_the_host_edits_and_is_refused_in_plain_words(served):
    red, _ = served.new_game()
    for method, path in HOSTS_ONLY:
        statuses = [served.request(method, path, token=token).status for token in (None, red, served.screen)]
        assert statuses == [401, 403, 403], path
    lost = {"snapshot": "../keys", "corners": CORNERS, "width": 300, "height": 300}
    for method, path, sent, status, reason in [
        ("POST", "/api/upload/snapshots", b"words", 422, "not a JPEG"),
        ("POST", "/api/photos", lost, 422, "Choose the photo again"),
        ("POST", "/api/photos", lost | {"width": 0}, 422, "width"),
        ("GET", "/api/photos/unsaved", None, 404, "no such photo"),
        ("POST", "/api/upload/boards?name=notes.txt", b"{", 422, "notes.txt: is damaged"),
        ("POST", "/api/upload/boards/trivia/check", b" " * 4_000_000, 413, "limit of 3 MB"),
        ("POST", "/api/upload/boards/trivia/save", {"files": {"rig": {}}}, 422, 'no file "rig"'),
        ("DELETE", "/api/boxes/trivia/board", None, 422, "cannot be deleted"),
        ("DELETE", "/api/boards/trivia/attic", None, 422, 'no board "attic"'),
    ]:
        reply = served.request(method, path, sent, served.key)
        assert (reply.status, reason in reply.json["detail"]) == (status, True), reply.json


@pytest.mark.parametrize("file", ["board", "cards"])
def test_a_save_from_a_second_device_does_not_undo_the_first(served, file):
    key = served.key
    plan = served.get("/api/boards/missions/standard", key).json | {"name": "Attic"}
    path = "/api/boards/missions/attic" if file == "board" else "/api/boxes/missions/cards"
    field, first, second = ("name", "Loft", "Cellar") if file == "board" else ("markers", 14, 13)

    def save(files, **more):
        return served.post("/api/upload/boards/missions/save", {"files": files, "unproven": True} | more, key)

    def saved():
        reply = served.get(path, key)
        return reply.json.get("values", reply.json), {file: reply.headers["etag"].strip('"')}

    assert save({"board": plan}).json["board"] == "attic"
    values, opened = saved()
    won = save({file: values | {field: first}}, board="attic", revisions=opened)
    assert won.json["revisions"] == saved()[1] != opened

    lost = save({file: values | {field: second}}, board="attic", revisions=opened)
    assert (lost.status, saved()[0][field]) == (409, first)
    assert "saved from somewhere else" in lost.json["detail"]
    again = save({file: values | {field: first}}, board="attic", revisions=opened)
    assert again.json["saved"], "a save whose reply was lost can be sent again"

    assert save({file: values | {field: second}}, board="attic").json["saved"], "revisions are optional"
    assert saved()[0][field] == second
