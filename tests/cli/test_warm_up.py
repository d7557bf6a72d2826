"""A game is made ready before anyone asks for it."""

import threading

import pytest

from companion.cli import warm_up
from companion.content.decks import library as deck_library
from companion.content.library import ContentLibrary
from companion.games import Catalogue
from tests.support.served import eventually


@pytest.fixture
def parsed(monkeypatch):
    """The thread that each shipped deck is parsed on."""
    threads, read_toml = [], deck_library.read_toml

    def read_and_note(path):
        threads.append(threading.current_thread())
        return read_toml(path)

    monkeypatch.setattr(deck_library, "read_toml", read_and_note)
    monkeypatch.setattr(warm_up.gc, "freeze", lambda: None)
    return threads


def test_the_first_game_finds_its_decks_parsed_by_another_thread(parsed, monkeypatch):
    monkeypatch.setattr(warm_up, "DELAY_SECONDS", 0)
    library = ContentLibrary(Catalogue())
    with warm_up.warming_up(library, "trivia"):
        eventually(lambda: parsed)
    assert len(library.kit(library.game("trivia"), 2).decks) == 4
    assert len(parsed) == 4
    assert threading.current_thread() not in parsed


def test_a_server_that_stops_at_once_does_not_wait_to_load_anything(parsed, monkeypatch):
    monkeypatch.setattr(warm_up, "DELAY_SECONDS", 30)
    with warm_up.warming_up(ContentLibrary(Catalogue()), "trivia"):
        pass
    assert parsed == []
