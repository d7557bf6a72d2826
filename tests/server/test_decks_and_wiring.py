from companion.content.decks import limits
from companion.content.decks.read import read_questions
from companion.server.middleware import MAX_UPLOAD_BYTES

SHEET = b"Question,Answer\nWhich planet is largest?,Jupiter\nWhich is red?,Mars\n"


def test_a_question_file_may_be_as_large_as_any_upload():
    assert limits.MAX_FILE_BYTES == MAX_UPLOAD_BYTES


def test_decks_never_overwrite_one_another_unasked(serve):
    served = serve()

    def keep(query, sheet=SHEET):
        return served.post(f"/api/upload/decks?filename=sky.csv&{query}", sheet, served.key)

    assert keep("").json == {"name": "sky", "title": "sky", "questions": 2}
    assert keep("title=Sky!").json["name"] == "sky-2"
    assert keep("title=voyager").json["title"] == "voyager 2"
    assert "shipped deck" in keep("replace=voy").json["detail"]
    assert "no usable question" in keep("replace=sky", b"Question,Answer\nWhy?,\n").json["detail"]
    listed = {deck["name"]: deck["questions"] for deck in served.get("/api/decks", served.key).json["decks"]}
    assert listed == {"tos": 500, "tng": 500, "ds9": 375, "voy": 375, "sky": 2, "sky-2": 2, "voyager-2": 2}
    exported = served.get("/api/decks/sky/export.csv", served.key).raw
    assert len(read_questions(exported, "sky.csv").questions) == 2
    assert served.request("DELETE", "/api/decks/tos", token=served.key).status == 422


def test_decks_and_wiring_are_for_the_host_and_refuse_nonsense(serve):
    served = serve()
    seat = served.new_game()[0]
    for route in (
        "GET /api/decks",
        "GET /api/decks/tos/export.csv",
        "DELETE /api/decks/tos",
        "POST /api/upload/decks",
        "POST /api/upload/decks/preview",
        *(f"GET /api/wiring{rest}" for rest in ("", "/board", "/boards/trivia/standard")),
        "DELETE /api/wiring/boards/trivia/standard",
        *(f"POST /api/wiring/{rest}" for rest in ("begin", "answer", "save", "leave", "probe")),
    ):
        assert served.request(*route.split(), token=seat).status == 403, route

    def status(route, **body):
        return served.post(f"/api/wiring/{route}", body, served.key).status

    assert status("answer", step=0, do="skip") == status("save") == 409
    assert status("begin", choice={"game": "trivia"}, resume=True) == 409
    assert status("begin", choice={"game": "chess"}) == 422
    assert status("begin", choice={"game": "trivia", "board": "missing"}) == 422
    assert status("begin", choice={"game": "trivia"}) == 200
    assert status("answer", step=1, do="point", space="nowhere") == status("probe", space="nowhere") == 422
    assert status("answer", step=1, do="accept", count=9) == 409
