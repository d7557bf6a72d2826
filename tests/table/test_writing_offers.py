"""Bots wait while a person writes an offer."""

import pytest

from companion.games import Catalogue
from companion.games.starfarers.steps import Building
from companion.table import Entrant
from companion.table.bots import MAX_WRITING_SECONDS, WRITING_SECONDS
from companion.table.viewer import SCREEN
from tests.support.tabletop import Tabletop


@pytest.fixture
def table(tmp_path):
    """A bot is about to end its building."""
    table = Tabletop(tmp_path, Catalogue())
    table.start("starfarers", [Entrant("Red", phone=False), Entrant("A", bot=True), Entrant("B", bot=True)])
    with table.referee.changing():
        state = table.referee.session.play.state
        state.turn, state.turns, state.agenda = 1, 1, [Building()]
    yield table
    table.close()


def offer_form(table):
    return next(key for key, p in table.referee.session.open.items() if (p.seat, p.key) == (0, "offer"))


def bots_move_within(table, seconds):
    before = table.table.version
    table.wait(seconds)
    return table.table.version > before


def test_a_bot_waits_for_an_offer_and_answers_it_at_once(table):
    table.table.as_viewer(SCREEN).focus(offer_form(table))
    assert not bots_move_within(table, WRITING_SECONDS / 2)
    table.table.as_viewer(SCREEN).answer(offer_form(table), {"get-ore": 1})
    assert bots_move_within(table, 3)


def test_nobody_can_hold_a_bots_turn_for_ever(table):
    for _ in range(6):
        table.table.as_viewer(SCREEN).focus(offer_form(table))
        assert not bots_move_within(table, MAX_WRITING_SECONDS / 6 - 0.1)
    table.table.as_viewer(SCREEN).focus(offer_form(table))
    assert bots_move_within(table, 1)
