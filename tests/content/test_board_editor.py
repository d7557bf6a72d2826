import base64
import json
from itertools import count
from random import Random

import pytest

from companion.content.board_editor import BoardEditor
from companion.content.board_export import MAX_EXPORT_BYTES, export_board, import_board
from companion.content.images import normalise_image
from companion.content.library import ContentLibrary
from companion.content.playtest import board_trial as playtest
from companion.content.toml_writer import as_toml
from companion.errors import UserError
from companion.files import parse_toml
from companion.games import Catalogue
from companion.games.datagame.game import DataGame
from companion.schemas import validate
from tests.content.pictures import SECRET, cardboard, looks_like, photographed

GAMES = Catalogue()
TRIVIA, MISSIONS = GAMES["trivia"], GAMES["missions"]


@pytest.fixture(autouse=True)
def one_playtest_game_is_enough(monkeypatch):
    monkeypatch.setattr(playtest, "GAMES", 1)


@pytest.fixture
def editor(tmp_path):
    return BoardEditor(ContentLibrary(GAMES, tmp_path / "ours"))


@pytest.fixture
def other(tmp_path):
    return BoardEditor(ContentLibrary(GAMES, tmp_path / "theirs"))


@pytest.fixture
def plan(editor):
    plan = editor.read(TRIVIA, "board") | {"name": "Grand-mère's box"}
    picture = photographed(cardboard(100, 100, [(50, 50, "red")]), (200, 160))
    plan["sheets"][0]["photo"] = editor.photos.add_photo(normalise_image(picture))
    return plan


@pytest.fixture
def exported(editor, plan):
    result = editor.save(TRIVIA, {"board": plan}, unproven=True)
    return json.loads(export_board(editor, TRIVIA, result.board))


def receive(editor, sent, **settings):
    path = editor.folder.with_name("sent.json")
    path.write_bytes(sent if isinstance(sent, bytes) else json.dumps(sent).encode())
    return import_board(editor, path, path.name, **settings)


def test_a_saved_board_is_offered_by_its_name_once_bots_have_finished_on_it(editor, plan):
    result = editor.save(TRIVIA, {"board": plan})
    assert (result.saved, result.board, result.trial.games[0].players) == (True, "grand-meres-box", 4)
    assert editor.library.settings(TRIVIA)[0].choices["grand-meres-box"] == "Grand-mère's box"
    assert editor.library.files(TRIVIA, result.board)["board"] == plan


@pytest.mark.parametrize(
    ("title", "names"),
    [("Standard", ["standard-2", "standard-3"]), ("../../x", ["x", "x-2"]), ("星", ["board", "board-2"])],
)
def test_a_new_board_never_replaces_another(editor, plan, title, names):
    results = [editor.save(TRIVIA, {"board": plan | {"name": title}}, unproven=True) for _ in names]
    assert [result.board for result in results] == names
    assert len(set(editor.library.board_titles(TRIVIA).values())) == 3


def test_a_renamed_board_keeps_its_file_and_so_its_wiring(editor, plan):
    board = editor.save(TRIVIA, {"board": plan}, unproven=True).board
    editor.save(TRIVIA, {"board": plan | {"name": "Attic"}}, board, unproven=True)
    assert editor.library.board_titles(TRIVIA) == {"standard": "Standard", board: "Attic"}


def test_a_faulty_board_is_not_saved_even_unproven(editor, plan):
    lost = plan["sheets"][0]["links"].pop()
    result = editor.save(TRIVIA, {"board": plan}, unproven=True)
    assert {fault.spaces for fault in result.faults} == {(lost["a"],), (lost["b"],)}
    assert editor.library.boards(TRIVIA) == ["standard"]


def test_a_board_on_which_bots_do_not_finish_is_not_saved(editor, plan, monkeypatch):
    monkeypatch.setattr(playtest, "MAX_ACTIONS", 5)
    result = editor.save(TRIVIA, {"board": plan})
    assert "With 4 bots: Nobody had won" in result.trial.problem
    assert editor.library.boards(TRIVIA) == ["standard"]


def test_a_playtest_stops_when_its_time_is_up(editor):
    seconds = count(step=playtest.MAX_SECONDS / 5)
    tried = playtest.run_playtest(editor.library, TRIVIA, editor.library.files(TRIVIA), seconds.__next__)
    assert (tried.games, "Nobody had won" in tried.problem) == ([], True)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_file_reads_back_as_it_was_written(editor, game):
    for file, schema in game.forms.items():
        values = editor.read(game, file)
        if file == "board":
            values["name"] = 'A "quoted"\\ [[name]]\n# 星\x7f'
            values["sheets"][0]["spaces"][0]["traits"] = {"odd key = 1": "'"}
        filled = validate(schema, values, file)
        assert validate(schema, parse_toml(as_toml(file, filled), file), file) == filled


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
@pytest.mark.parametrize("boards", [25, pytest.param(1500, marks=pytest.mark.soak)])
def test_a_half_traced_board_is_told_its_faults_and_breaks_nothing(editor, game, boards):
    generator, shipped = Random(1), json.dumps(editor.read(game, "board"))
    faulty = 0
    for _ in range(boards):
        plan = json.loads(shipped)
        sheet = generator.choice(plan["sheets"])
        share = generator.choice([0, 0.02, 0.02, 0.5, 1])
        for spot in generator.sample(sheet["spaces"], generator.randrange(3)):
            model = generator.choice(sheet["spaces"])
            spot |= generator.choice(
                [
                    {"kind": model["kind"], "traits": model.get("traits", {})},
                    {"x": model["x"], "y": model["y"]},
                ]
            )
        sheet["spaces"] = [spot for spot in sheet["spaces"] if generator.random() >= share]
        left = {spot["id"] for spot in sheet["spaces"]}
        sheet["links"] = [link for link in sheet["links"] if {link["a"], link["b"]} <= left]
        faults = editor.faults(game, {"board": plan})
        assert all(set(fault.spaces) <= left for fault in faults if fault.sheet == sheet["id"])
        assert faults or share < 1
        faulty += bool(faults)
    # In a data game a space may be of any kind, so fewer of these changes are faults.
    assert faulty > boards / (4 if isinstance(game, DataGame) else 2)


def test_corrected_cards_stand_in_for_the_shipped_ones_until_removed(editor):
    shipped = editor.read(MISSIONS, "cards")
    assert editor.save(MISSIONS, {"cards": shipped | {"markers": 20}}, unproven=True).saved
    assert editor.library.files(MISSIONS)["cards"]["markers"] == 20
    editor.remove(MISSIONS, "cards")
    assert editor.library.files(MISSIONS)["cards"] == shipped


def test_a_wrong_value_is_placed_by_its_path(editor):
    cards = editor.read(MISSIONS, "cards")
    cards["stars"][2]["copies"] = 99
    [fault] = editor.faults(MISSIONS, {"cards": cards})
    assert (fault.file, fault.text.partition(":")[0]) == ("cards", "stars[3].copies")


def test_the_shipped_board_cannot_be_deleted(editor):
    with pytest.raises(UserError, match="cannot be deleted"):
        editor.remove(TRIVIA, "board")


def test_another_table_imports_the_board_with_its_photo_stripped(other, exported, plan):
    tagged = photographed(cardboard(100, 100, [(50, 50, "red")]), (200, 160))
    exported["photos"] = dict.fromkeys(exported["photos"], base64.b64encode(tagged).decode())
    [sheet] = other.read(TRIVIA, "board", receive(other, exported).board)["sheets"]
    assert sheet["spaces"] == plan["sheets"][0]["spaces"]
    assert looks_like(other.photos.read(sheet["photo"]), (100, 100), 52, 46, "red")
    assert SECRET.encode() not in other.photos.read(sheet["photo"])


def test_an_import_brings_corrected_cards_only_when_asked(editor, other):
    editor.save(MISSIONS, {"cards": editor.read(MISSIONS, "cards") | {"markers": 20}}, unproven=True)
    sent = export_board(editor, MISSIONS, "standard")
    assert "also holds corrected cards" in receive(other, sent).notes[0]
    assert other.read(MISSIONS, "cards")["markers"] != 20
    receive(other, sent, corrections=True)
    assert other.read(MISSIONS, "cards")["markers"] == 20


def with_board(exported, **changes):
    return exported | {"files": {"board": exported["files"]["board"] | changes}}


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda exported: json.dumps(exported).encode()[:900], "damaged or cut short"),
        (lambda exported: exported | {"version": 2, "more": 1}, "Upgrade the companion"),
        (lambda exported: exported | {"photos": {}}, "is missing"),
        (lambda exported: exported | {"photos": dict.fromkeys(exported["photos"], "AAAA")}, "not a JPEG"),
        (lambda exported: exported | {"files": exported["files"] | {"../rig": {}}}, "has no file"),
        (lambda exported: with_board(exported, game="chess"), 'no game "chess"'),
        (lambda exported: with_board(exported, sheets=[]), "sheets"),
        (lambda exported: with_board(exported, game="missions"), "cannot be played"),
        (lambda exported: with_board(exported, name="x" * 5_000_000), "limit of 4 MB"),
        (lambda _: bytes(MAX_EXPORT_BYTES + 1), "limit of 32 MB"),
        (lambda _: b'{"a":' * 100_000, "damaged"),
        (lambda _: {"questions": []}, "is not a board"),
        (lambda _: b"PK\3\4\0\0", "is not a board"),
        (lambda _: b"", "is not a board"),
    ],
)
def test_a_broken_import_is_refused_by_name_and_leaves_nothing(other, exported, spoil, reason):
    with pytest.raises(UserError, match=reason) as refusal:
        receive(other, spoil(exported))
    assert str(refusal.value).startswith("sent.json: ")
    assert not other.folder.exists()


def test_a_copied_or_renamed_board_is_listed_under_the_name_that_it_holds(editor):
    def save(name, board="standard"):
        plan = editor.read(TRIVIA, "board") | {"name": name}
        result = editor.save(TRIVIA, {"board": plan}, board, unproven=True)
        assert editor.library.board_titles(TRIVIA)[result.board] == result.title
        assert editor.read(TRIVIA, "board", result.board)["name"] == result.title
        return result

    assert (save("Attic").title, save("Loft").notes) == ("Attic", [])
    assert save("Attic").notes == ['Another board is called "Attic", so this one is "Attic 2".']
    assert save("Attic", "attic").title == "Attic"
    assert save("Attic", "loft").title == "Attic 3"
    assert save("Standard", "loft").title == "Standard 2"
    assert save("[[Mine]]", "loft").title == "[[Mine]]"


def test_corrections_to_the_shipped_board_travel_without_a_copy_of_it(editor, other, tmp_path):
    cards = editor.read(MISSIONS, "cards") | {"markers": 20}
    assert editor.save(MISSIONS, {"cards": cards}, unproven=True).saved
    (tmp_path / "mine.json").write_bytes(export_board(editor, MISSIONS, "standard"))
    import_board(other, tmp_path / "mine.json", "mine.json", corrections=True)
    assert other.read(MISSIONS, "cards")["markers"] == 20
    assert other.library.boards(MISSIONS) == ["standard"]


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("costs.booster", {}, "costs.booster: is empty. It needs at least 1."),
        ("costs.booster", {"ore": 9}, "costs.booster.ore: 9 will not do: make it 6 or less."),
        ("costs.booster", {"ore": 1.5}, "costs.booster.ore: 1.5 will not do: use a whole number."),
        ("costs.booster", 3, "costs.booster: 3 will not do: use a table of keys and values."),
        ("tokens.red", [""], "tokens.red[1]: is empty. Fill it in."),
        ("tokens.red", ["8"] * 31, "tokens.red: has too many. It can hold at most 30."),
        ("quick.gain", 0, "quick.gain: 0 will not do: make it 1 or more."),
    ],
)
def test_a_correction_that_does_not_fit_is_explained_in_plain_words(editor, path, value, said):
    box, (part, key) = editor.read(GAMES["starfarers"], "box"), path.split(".")
    box[part][key] = value
    assert [fault.text for fault in editor.faults(GAMES["starfarers"], {"box": box})] == [said]
