"""Many games on magnets alone, with no firmware in between, so that they are quick."""

from itertools import product
from types import SimpleNamespace

import pytest

from companion.devices.events import Arrived, Left, Pressed, Tapped
from companion.features.doctor.feature import Doctor
from companion.games import Catalogue
from tests.hardware.players import SimulatedPlayers
from tests.support.tabletop import Tabletop


def magnet_board(top, sensors):
    """It stands in for a build, with a sensor under each of the first so many spaces."""

    def senses(space):
        return space in top.rig.layout.spaces[:sensors]

    def sense_pawn(uid, space, present, alone):
        if alone and senses(space):
            top.report((Arrived if present else Left)(f"hub/{space}", space, None))

    top.rig.senses = senses
    top.rig.show = lambda colours: None
    doctor = top.table.features.add(Doctor(top.table, top.rig))
    return SimpleNamespace(
        table=top.table,
        hardware=SimpleNamespace(tags=top.rig.tags, layout=top.rig.layout, led_count=0, senses=senses),
        doctor=doctor,
        hub=None,
        die=None,
        has_buttons=True,
        projector=None,
        sense_pawn=sense_pawn,
        wait=top.wait,
        press=lambda button: top.report(Pressed(button)),
        tap=lambda uid: top.report(Tapped("hub/pad", uid)),
    )


SHORT = [("trivia", 999, 0), ("missions", 30, 1), ("starfarers", 96, 0), ("goose", 96, 0)]
LONG = [case for case in product(Catalogue(), (30, 96, 999), range(6)) if case not in SHORT]


@pytest.mark.parametrize(
    ("game", "sensors", "seed"), [*SHORT, *(pytest.param(*case, marks=pytest.mark.soak) for case in LONG)]
)
def test_magnets_never_invent_a_move_or_blame_a_pawn_that_is_in_place(tmp_path, game, sensors, seed):
    top = Tabletop(tmp_path, Catalogue())
    try:
        players = SimulatedPlayers(magnet_board(top, sensors), game, 4, seed, Catalogue()[game].quick)
        players.play()
    finally:
        top.close()
    assert players.by["pawn"] == players.sensed_moves > 0, "each move onto a sensor is made by the pawn alone"
