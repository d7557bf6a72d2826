"""Every feature: its routes, and its place in the order of hooks."""

from pathlib import Path

from companion.devices.hardware import RigHardware
from companion.devices.simulated.rig import SimulatedRig
from companion.features.backup import routes as backup
from companion.features.branding import routes as branding
from companion.features.branding.feature import load_branding
from companion.features.broker import routes as broker
from companion.features.cards import routes as cards
from companion.features.cards.enrolment import Enrolment
from companion.features.cards.feature import CardScanner
from companion.features.convention import admin_routes, switch_routes, visitor_routes
from companion.features.convention.convention import Convention
from companion.features.convention.feature import ConventionMode
from companion.features.devices import routes as devices
from companion.features.doctor import routes as doctor
from companion.features.doctor.feature import Doctor
from companion.features.ending import routes as ending
from companion.features.ending.feature import Endings
from companion.features.ending.rematch import Rematch
from companion.features.event_decks import routes as event_decks
from companion.features.feed import routes as feed
from companion.features.feed.feature import EventFeed
from companion.features.home import routes as home
from companion.features.home.feature import HomePlay
from companion.features.maker import routes as maker
from companion.features.playtest import routes as playtest
from companion.features.playtest.cleared_games import ClearedGames
from companion.features.playtest.ratings import Ratings
from companion.features.projector import routes as projector
from companion.features.projector.feature import Projector
from companion.features.questions import routes as guesses
from companion.features.questions.guesses import Guessing
from companion.features.questions.timer import QuestionTimer
from companion.features.scenes import routes as scenes
from companion.features.scenes.feature import Scenes
from companion.features.simulator import routes as simulator
from companion.features.simulator.feature import Simulator
from companion.features.wiring import routes as wiring
from companion.features.wiring.feature import WiringWizard
from companion.table import Table

# The routes of a feature that is off answer 404, and say how to turn it on.
BLUEPRINTS = [
    module.routes
    for module in (
        simulator,
        devices,
        doctor,
        wiring,
        cards,
        event_decks,
        backup,
        maker,
        home,
        scenes,
        projector,
        guesses,
        ending,
        feed,
        broker,
        branding,
        playtest,
        visitor_routes,
        admin_routes,
        switch_routes,
    )
]


def add_features(
    table: Table, hardware: RigHardware, convention: Convention | None = None, root: Path = Path("/")
) -> None:
    """A device event goes to each in this order, so the host's tools come before anything that plays."""
    table.features.add(Doctor(table, hardware, root))
    table.features.add(WiringWizard(table, hardware))
    table.features.add(CardScanner(table, Enrolment(table.data_folder)))
    home_play = table.features.add(HomePlay(table))
    table.features.add(Scenes(table))
    table.features.add(Projector(table))
    table.features.add(Guessing(table))
    table.features.add(QuestionTimer(table))
    table.features.add(Endings(table, Rematch(table, home_play)))
    table.features.add(EventFeed(table))
    table.features.add(Ratings(table))
    table.features.add(ClearedGames(table))
    load_branding(table)
    if isinstance(hardware, SimulatedRig):
        table.features.add(Simulator(table, hardware))
    if convention:
        table.features.add(ConventionMode(convention))
        convention.catch_up()
