"""A deck's pictures, sounds, categories and corrections, through the host's routes."""

from tests.content.decks.question_files import picture, sound, zipped

SHEET = b"owl.png,Which bird is this?,Owl,Wren\nkite.png,And this one?,Kite,Rook\n"


def test_a_picture_can_be_fetched_only_while_its_card_is_on_the_table(serve):
    served = serve()
    upload = zipped({"birds.csv": SHEET, "owl.png": picture("brown"), "kite.png": picture("red")})
    assert served.post("/api/upload/decks?filename=birds.zip", upload, served.key).status == 201
    listed = served.get("/api/decks/birds/questions", served.key).json["questions"]
    names = {entry["question"]["picture"] for entry in listed}
    options = {f"{colour}_deck": "birds" for colour in ("red", "green", "purple", "blue")}
    served.new_game("trivia", [{"name": name, "phone": False} for name in ("Ann", "Bo")], **options)
    assert len(names) == 2

    def fetchable(token=None):
        return {name for name in names if served.get(f"/api/media/{name}", token).status == 200}

    assert (fetchable(), fetchable(served.screen), fetchable(served.key)) == (set(), set(), names)
    for reply in ([6], [1], [1], "tos-02"):
        served.act(served.screen, served.view(served.screen)["prompts"][0], reply)
    assert (
        fetchable() == fetchable(served.screen) == {served.view(served.screen)["public"]["card"]["picture"]}
    )
    backup = served.get("/api/backup", served.key).raw
    assert all(f"media/{name}".encode() in backup for name in names)


def test_an_edit_from_a_stale_page_is_refused_and_a_sound_can_be_added(serve):
    served = serve()
    served.post("/api/upload/decks?filename=birds.csv", b"Question,Answer\nWho hoots?,Owl", served.key)
    revision = served.get("/api/decks/birds/questions", served.key).json["revision"]
    name = served.post("/api/upload/media?kind=sound&filename=hoot.wav", sound(), served.key).json["name"]
    edit = {"revision": revision, "question": {"text": "Whose call?", "answers": ["Owl"], "sound": name}}
    assert [served.post("/api/decks/birds/edits", edit, served.key).status for _ in range(2)] == [200, 409]
    assert served.get("/api/decks/birds/questions?search=CALL", served.key).json["total"] == 1
    assert served.get(f"/api/media/{name}", served.key).raw == sound()
    assert served.post("/api/upload/media?kind=sound&filename=a.mp3", b"<html>", served.key).status == 422
