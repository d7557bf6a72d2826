"""Damaged files. The table starts, keeps them, recovers what it can, and can save new games."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager, suppress
from random import Random

import pytest

from companion.content.library import ContentLibrary
from companion.engine.answers import any_answer
from companion.errors import SaveError, UserError
from companion.games import Catalogue
from companion.store import database
from companion.store.keys import read_keys, settle_keys
from companion.store.store import Store
from companion.table import Entrant
from companion.table.referee import Referee
from docs.examples.race import GAME as RACE
from docs.examples.race import Race
from tests.faults.random_client import GAMES, RandomClient, quick_and_full

DATABASE, JOURNAL, PAGE = "table.sqlite3", "table.sqlite3-wal", 4096
ALL_GAMES = {"race": RACE, **Catalogue()}


@contextmanager
def opened(folder, games=ALL_GAMES):
    with closing(Store(folder)) as store:
        yield Referee(store, ContentLibrary(games, folder), lambda events: None)


def play(referee, actions):
    generator = Random(referee.version)
    for _ in range(actions):
        prompt = next(prompt for prompt in referee.running().open.values() if prompt.required)
        referee.act(prompt, any_answer(prompt, generator))


def start(referee, game):
    referee.start(game, [Entrant()] * (2 if game == "race" else 3), seed=1)


@pytest.fixture(scope="module")
def intact(tmp_path_factory):
    """A folder with a game of each kind, and every state that they went through."""
    folder, states = tmp_path_factory.mktemp("intact"), set()
    with opened(folder) as referee:
        for game in sorted(GAMES, reverse=True):
            start(referee, game)
            for _ in range(20):
                states.add(bytes(referee.session.step.state))
                play(referee, 1)
            states.add(bytes(referee.session.step.state))
        referee.store.add_flag("abc", "A doubtful question")
    return folder, states


@pytest.fixture
def folder(intact, tmp_path):
    return shutil.copytree(intact[0], tmp_path / "data")


def rewrite(path, change):
    damaged = change(path.read_bytes())
    path.write_bytes(damaged)
    return damaged


def overwritten(whole, at, junk):
    return (whole[:at] + junk + whole[at + len(junk) :])[: len(whole)]


def at_random(generator, whole):
    # The first 100 bytes say which program and version wrote the file, and have tests of their own.
    at = generator.randrange(100, len(whole))
    page = max(PAGE, at - at % PAGE)
    match generator.randrange(5):
        case 0:
            return whole[:at]
        case 1:
            return overwritten(whole, page, bytes(PAGE * generator.randint(1, 4)))
        case 2:
            return overwritten(whole, at, generator.randbytes(512))
        case 3:
            return overwritten(whole, generator.randrange(1, 12) * PAGE - 200, generator.randbytes(216))
    for _ in range(20):
        at = generator.randrange(100, len(whole))
        whole = overwritten(whole, at, bytes([whole[at] ^ 1 << generator.randrange(8)]))
    return whole


def check_that_new_games_are_saved(folder, game="race"):
    with opened(folder) as referee:
        for step in (lambda: start(referee, game), lambda: play(referee, 1), lambda: play(referee, 1)):
            try:
                step()
            except SaveError:
                step()
        state = bytes(referee.session.step.state)
    with opened(folder) as referee:
        assert bytes(referee.session.step.state) == state
        referee.undo()


WHOLE_FILE = {
    "empty": lambda whole: b"",
    "zero-filled": lambda whole: bytes(len(whole)),
    "random": lambda whole: Random(1).randbytes(len(whole)),
    "only its header": lambda whole: whole[:100],
    "only its first page": lambda whole: whole[:PAGE],
    "cut in half": lambda whole: whole[: len(whole) // 2],
    "without its last page": lambda whole: whole[:-PAGE],
    "zeros after its header": lambda whole: whole[:100] + bytes(len(whole) - 100),
    "with its tables misspelt": lambda whole: whole.replace(b"CREATE TABLE flags", b"CREATE TABLE flogs"),
}


@pytest.mark.parametrize("damage", WHOLE_FILE)
def test_a_damaged_database_is_kept_as_it_was_and_new_games_are_saved(folder, damage):
    damaged = rewrite(folder / DATABASE, WHOLE_FILE[damage])
    with opened(folder) as referee:
        assert "kept as damaged-1.sqlite3" in referee.warning
    assert (folder / "damaged-1.sqlite3").read_bytes() == damaged
    check_that_new_games_are_saved(folder)
    assert len(list(folder.glob("damaged-*.sqlite3"))) == 1


@pytest.mark.parametrize("checked_at_start", [True, False])
@pytest.mark.parametrize("rounds", quick_and_full(10, 300))
def test_after_any_damage_a_game_resumes_at_a_state_that_it_really_had_or_says_why(
    intact, tmp_path, monkeypatch, rounds, checked_at_start
):
    if not checked_at_start:
        monkeypatch.setattr(database, "MAX_CHECKED_BYTES", 0)
    outcomes = Counter()
    for seed in range(rounds):
        folder = shutil.copytree(intact[0], tmp_path / str(seed))
        rewrite(folder / DATABASE, lambda whole, seed=seed: at_random(Random(seed), whole))
        with opened(folder) as referee:
            for number, _ in referee.store.sessions(10):
                with suppress(UserError):
                    assert bytes(referee.store.last_step(number).state) in intact[1]
                    outcomes["games readable"] += 1
            outcomes["resumed"] += bool(referee.session)
            outcomes["told"] += bool(referee.store.warning)
        check_that_new_games_are_saved(folder)
        shutil.rmtree(folder)
    print(outcomes)
    assert min(outcomes.values()) > 0


def run_sql(folder, query):
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as connection:
        connection.execute(query)


def test_a_damaged_last_step_costs_that_step_alone_and_no_number_is_used_twice(folder):
    with opened(folder) as referee:
        last, people = referee.session.step, set(referee.people)
    run_sql(folder, f"UPDATE steps SET body = zeroblob(50) WHERE version = {last.version}")
    run_sql(folder, f"UPDATE people SET name = x'ff' WHERE id = {max(people)}")
    with opened(folder) as referee:
        assert referee.session.step.version == last.version - 1
        assert f"{len(GAMES)} could be recovered" in referee.warning
        assert referee.version > last.version
        assert referee.store.add_person("token", "Newcomer", joined=True).id not in people
        play(referee, 1)
        assert referee.warning == ""


def test_a_damaged_board_is_not_passed_on_to_the_next_game_that_shares_it(folder):
    with opened(folder) as referee:
        referee.clear()
    run_sql(folder, "UPDATE contents SET body = zeroblob(50)")
    check_that_new_games_are_saved(folder, "missions")


def test_damage_found_in_mid_game_is_mended_and_the_game_goes_on(folder):
    with opened(folder) as referee:
        run_sql(folder, f"UPDATE steps SET body = x'00' WHERE version = {referee.session.step.undo.to}")
        with pytest.raises(UserError, match="lost"):
            referee.undo()
        play(referee, 2)
        state = bytes(referee.session.step.state)
    with opened(folder) as referee:
        assert (bytes(referee.session.step.state), referee.warning) == (state, "")


def test_a_saved_game_that_trips_its_own_rules_does_not_stop_the_start(tmp_path):
    class Tripping(Race):
        def scores(self, play):
            raise KeyError("s99")

    with opened(tmp_path) as referee:
        start(referee, "race")
    with opened(tmp_path, {"race": Tripping()}) as referee:
        assert (referee.session, "could not be resumed" in referee.warning) == (None, True)


def test_a_database_from_a_newer_companion_is_left_alone(folder):
    run_sql(folder, "PRAGMA user_version = 99")
    before = (folder / DATABASE).read_bytes()
    with pytest.raises(UserError, match="newer"):
        Store(folder)
    assert (folder / DATABASE).read_bytes() == before


def test_mending_that_was_cut_off_is_finished_at_the_next_start(folder):
    shutil.copy(folder / DATABASE, folder / database.SUCCESSOR)
    (folder / DATABASE).write_bytes(b"damaged")
    with opened(folder) as referee:
        assert len(referee.store.sessions(10)) == len(GAMES)
    assert (folder / "damaged-1.sqlite3").read_bytes() == b"damaged"


JOURNALS = {
    "empty": lambda whole: b"",
    "zero-filled": lambda whole: bytes(len(whole)),
    "cut short": lambda whole: whole[:-30_000],
    "garbled near its end": lambda whole: overwritten(whole, len(whole) - 30_000, b"junk" * 20),
}


@pytest.mark.parametrize("damage", JOURNALS)
def test_moves_lost_with_a_damaged_journal_are_reported_on_every_screen(fork, damage):
    client = RandomClient(fork(), "missions")
    server = client.server
    server.stop()
    server.start()
    version = client.play(10).views()[0]["version"]
    server.kill()
    damaged = rewrite(server.folder / JOURNAL, JOURNALS[damage])
    server.start()
    assert all("changes are missing" in view["notice"] for view in client.views())
    assert server.view()["version"] > version
    assert (server.folder / "damaged-1.sqlite3-wal").read_bytes() == damaged
    client.play()


@pytest.mark.parametrize(
    "damaged", [b"", bytes(80), b'version = 1\nhost = "ab', b"\xff\xfe\x00", b"host = 3"]
)
def test_damaged_keys_are_kept_and_new_ones_made(tmp_path, caplog, damaged):
    (tmp_path / "keys.toml").write_bytes(damaged)
    assert settle_keys(tmp_path) == read_keys(tmp_path)
    assert (tmp_path / "damaged-keys-1.toml").read_bytes() == damaged
    assert "links are new" in caplog.text


def test_keys_from_a_newer_companion_are_left_alone(tmp_path):
    (tmp_path / "keys.toml").write_text("version = 2")
    with pytest.raises(UserError, match="newer"):
        settle_keys(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["keys.toml"]
