"""Games in the data folder: finding, saving and sharing them."""

import json
from io import BytesIO

import pytest
from PIL import Image

from companion.cli import main
from companion.content.decks.model import Card, Deck, Question
from companion.content.library import ContentLibrary
from companion.errors import ConflictError, UserError
from companion.features.scenes.files import load_rules
from companion.gamefiles.sharing import export_game, import_game
from companion.gamefiles.store import GameStore
from companion.games import Catalogue
from tests.games.datagame.scenario import deck, do, track

PUB = Deck("Pub", (Card("Pub", (Question("Who?", ("Me",), ("You",), "q"),)),))


def store_in(folder):
    return GameStore(ContentLibrary(Catalogue(folder), folder))


@pytest.fixture
def ours(tmp_path):
    return store_in(tmp_path / "ours")


@pytest.fixture
def theirs(tmp_path):
    return store_in(tmp_path / "theirs")


@pytest.fixture
def exported(ours, tmp_path):
    jpeg = BytesIO()
    Image.new("RGB", (40, 40), "teal").save(jpeg, "JPEG")
    photo = ours.photos.add_photo(jpeg.getvalue() + b"hidden payload")
    ours.library.decks.save("pub", PUB)
    on_card = ours.library.decks.media.add(jpeg.getvalue(), "picture", "teal.jpg")
    ours.library.decks.media.path(on_card).write_bytes(jpeg.getvalue() + b"hidden payload")
    files = track(on={2: [do("ask")]}, decks=deck({"id": "a", "picture": on_card}), question_decks=["pub"])
    files["board"]["sheets"][0]["photo"] = photo
    (tmp_path / "game.json").write_bytes(export_game(ours, ours.save(files).id))
    return tmp_path / "game.json"


def test_a_game_appears_changes_breaks_and_goes_with_no_restart(ours):
    library, rules = ours.library, ours.library.folder / "games/track/game.toml"
    ours.save(track())
    assert (list(library.games)[-1], library.game("track").title) == ("track", "Track")
    rules.write_text(rules.read_text().replace('"Track"', '"Lane"'))
    assert library.game("track").title == "Lane"
    rules.write_text(rules.read_text().replace("[movement]", "[movment]"))
    assert "track" not in list(library.games)
    with pytest.raises(UserError, match=r"game\.toml: movment: is not a known key"):
        library.game("track")
    ours.remove("track")
    assert ("track" in library.games, library.left_out()) == (False, {})


def test_a_folder_cannot_take_a_shipped_games_name(ours):
    (ours.library.folder / "games/trivia").mkdir(parents=True)
    assert "needs a name that no other game has" in ours.library.left_out()["trivia"]
    assert ours.library.game("trivia").title == "Star Trek Trivia"


@pytest.mark.parametrize("name", ["snakes", "quest"])
def test_saving_a_shipped_game_makes_a_copy_with_the_same_rules(ours, name):
    saved = ours.save(ours.read(name), name)
    assert saved.id != name
    assert ours.library.game(saved.id).box == ours.library.game(name).box


def test_a_new_game_never_takes_the_name_of_another_or_of_a_deleted_one(ours):
    first, second = ours.save(track()).id, ours.save(track()).id
    ours.remove(first)
    assert (first, second, ours.save(track()).id) == ("track", "track-2", "track-3")


def test_an_edit_is_not_saved_over_somebody_elses(ours):
    revision = ours.save(track()).revision
    assert revision == ours.revision("track")
    ours.save(track(length=9), "track", revision)
    with pytest.raises(ConflictError):
        ours.save(track(length=8), "track", revision)


def test_nothing_is_written_for_a_game_with_faults(ours):
    assert not ours.save(track(movement={"start": "nowhere"})).saved
    assert not ours.library.folder.exists()


@pytest.mark.parametrize("name", ["..", "../ours", "", "trivia", "snakes"])
def test_only_an_owners_game_can_be_removed(ours, name):
    ours.save(track())
    with pytest.raises(UserError):
        ours.remove(name)
    assert "track" in ours.library.games


def test_another_table_imports_a_game_with_its_pictures_and_deck(exported, theirs):
    theirs.library.decks.save("pub", Deck("Another", PUB.cards))
    files = theirs.read(import_game(theirs, exported, "game.json").id)
    photo = files["board"]["sheets"][0]["photo"]
    on_card = theirs.library.decks.media.path(files["cards"]["decks"]["events"]["cards"][0]["picture"])
    assert b"hidden payload" not in on_card.read_bytes()
    assert b"hidden payload" not in theirs.photos.read(photo)
    assert files["game"]["question_decks"] == ["pub-2"]
    assert [theirs.library.decks.load(name).title for name in ("pub", "pub-2")] == ["Another", "Pub"]
    assert theirs.read(import_game(theirs, exported, "game.json").id)["game"]["question_decks"] == ["pub-2"]


def scene_events(store, game):
    return [rule.event for rule in load_rules(store.library, store.library.game(game))[0]]


def test_scenes_go_with_a_copy_and_an_export_and_outlast_an_edit(ours, theirs, tmp_path):
    copy = ours.copy(ours.read("snakes"), "snakes").id
    ours.save(ours.read(copy), copy)
    assert scene_events(ours, copy) == scene_events(ours, "snakes") != scene_events(ours, "goose")
    (ours.library.folder / "scenes").mkdir()
    (ours.library.folder / "scenes" / f"{copy}.toml").write_text(
        'version = 1\n[[scene]]\nevent = "pawn.moved"\nsize = "off"\n'
    )
    (tmp_path / "game.json").write_bytes(export_game(ours, copy))
    imported = theirs.library.game(import_game(theirs, tmp_path / "game.json", "game.json").id)
    assert load_rules(theirs.library, imported) == load_rules(ours.library, ours.library.game(copy))
    assert scene_events(theirs, imported.id)[:2] == ["pawn.moved", "jump.ahead"]


def test_a_copy_of_a_game_that_has_since_been_deleted_is_still_saved(ours):
    assert ours.copy(track(), "gone").saved


def test_a_python_game_is_pointed_to_the_commands_that_suit_it(ours):
    with pytest.raises(UserError, match="companion selfplay trivia"):
        ours.read("trivia")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda game: game.update(scenes={"version": 1, "scene": [{"event": None}]}), "scenes.toml"),
        (lambda game: game.update(version=2), "Upgrade the companion"),
        (lambda game: game.update(format="other"), "is not a game"),
        (lambda game: game.update(photos={}), "is missing"),
        (lambda game: game.update(photos=dict.fromkeys(game["photos"], "AAAA")), "is not a JPEG"),
        (lambda game: game.update(decks={}), 'deck "pub" is missing'),
        (lambda game: game["decks"]["pub"].update(cards=[]), "holds no questions"),
        (lambda game: game["files"].update({"../keys": {}}), "is not one of a game's files"),
        (lambda game: game["files"]["game"].update(question_decks=["../pub"]), "will not do as an id"),
        (lambda game: game["files"].update(board=[]), "board.toml"),
        (lambda game: game.update(files=3), "is damaged"),
    ],
)
def test_a_bad_file_is_refused_and_leaves_nothing_behind(exported, theirs, spoil, words):
    game = json.loads(exported.read_bytes())
    spoil(game)
    exported.write_text(json.dumps(game))
    with pytest.raises(UserError, match=words):
        import_game(theirs, exported, "game.json")
    assert not theirs.library.folder.exists()


def test_the_commands_copy_check_report_export_import_and_remove(tmp_path, capsys):
    def run(*words):
        return main([*words, "--data", str(tmp_path)]), capsys.readouterr().out

    assert run("game", "save", "snakes", "--title", "Our race")[0] == 0
    assert run("game", "check") == (0, "our-race: Nothing is wrong.\n")
    assert json.loads(run("game", "report", "our-race", "--games", "3", "--json")[1])["games"] == 3
    assert "wins after" in run("selfplay", "our-race", "--players", "1")[1]
    run("game", "export", "our-race", "--out", str(tmp_path / "out.json"))
    assert run("game", "import", str(tmp_path / "out.json")) == (0, 'Added as "our-race-2".\n')
    run("game", "remove", "our-race-2")
    board = tmp_path / "games/our-race/board.toml"
    board.write_text(board.read_text().replace('a = "14", b = "15"', 'a = "14", b = "4", kind = "snake"'))
    status, said = run("game", "check", str(board.parent))
    assert (status, "round and round from spaces 4 and 14" in said) == (1, True)
    assert run("game", "list")[1].endswith("our-race: Our race\n")
