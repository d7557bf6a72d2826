import pytest

from companion.cli import main
from companion.content.library import ContentLibrary
from companion.games import Catalogue

LIBRARY = ContentLibrary(Catalogue())


@pytest.fixture
def board(tmp_path, capsys):
    def run(*words):
        status = main(["board", *map(str, words), "--data", str(tmp_path / "data")])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def put(tmp_path):
    def write(place, game, file, old="", new="", encoding="utf-8"):
        path = tmp_path / place
        path.parent.mkdir(parents=True, exist_ok=True)
        text = LIBRARY.shipped_path(LIBRARY.game(game), file).read_text()
        path.write_text(text.replace(old, new, 1), encoding)
        return path

    return write


def test_a_board_is_exported_imported_listed_and_checked(board, tmp_path):
    assert board("export", "trivia", "standard", "--out", tmp_path / "out.json")[0] == 0
    assert board("check", tmp_path / "out.json") == (
        0,
        "ok      a trivia board with 49 spaces and 48 links\n",
    )
    assert 'Added the trivia board "four-quadrants"' in board("import", tmp_path / "out.json")[1]
    assert "four-quadrants" in board("list")[1]
    status, said = board("check")
    assert (status, "ok      trivia/four-quadrants" in said) == (0, True)


def test_check_names_every_faulty_and_every_unread_file(board, put):
    put("data/boards/trivia/mine.toml", "trivia", "board", '"wormhole"', '"borg"')
    put("data/boards/trivia/torn.toml", "trivia", "board", "version = 1", "version =")
    put("data/boards/trivia/My Board.toml", "trivia", "board")
    put("data/boxes/missions/cards.toml", "missions", "cards", "markers = 15", "markers = 1")
    put("data/boxes/missions/card.toml", "missions", "cards")
    status, said = board("check")
    assert status == 2
    assert "mine.toml: The red quadrant has no wormhole" in said
    assert "torn.toml: not valid TOML" in said
    assert "My Board.toml: is never read. Rename it" in said
    assert "missions/cards.toml: markers: 1 will not do" in said
    assert "card.toml: is never read. Name it one of: cards.toml" in said
    assert "cannot be read" in board("list")[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("file", ["box", "encounters", "friendships"])
def test_check_knows_a_file_by_its_keys(board, put, file, encoding):
    path = put("copy.toml", "starfarers", file, encoding=encoding)
    assert board("check", path) == (0, f"ok      the {file} of starfarers\n")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["check", "nowhere.toml"], "cannot be read"),
        (["import", "."], "cannot be read"),
        (["export", "chess", "standard"], 'no game "chess"'),
        (["export", "trivia", "attic"], 'no board "attic"'),
    ],
)
def test_a_mistake_is_a_message(board, words, reason):
    status, said = board(*words)
    assert (status, reason in said) == (2, True)
