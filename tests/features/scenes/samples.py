"""Every shipped scene, filled in from an event of a real game between bots."""

from dataclasses import dataclass
from functools import cache
from itertools import islice
from random import Random

from companion.content.library import ContentLibrary
from companion.engine.board import Board
from companion.engine.events import Event
from companion.engine.selfplay import bot_players, decisions
from companion.features.scenes.builder import SceneBuilder, choose_scene
from companion.features.scenes.files import load_rules
from companion.features.scenes.views import SceneView
from companion.games import Catalogue
from companion.store.records import Setup
from companion.table import LightShow, Session
from companion.table.session import unsaved_step

LIBRARY = ContentLibrary(Catalogue())
MAX_ACTIONS = 1500
SEEDS = 3
# Bots never cause these, or too seldom. The facts are those of docs/reference/events.md.
RARE = {
    "game.time-up": {},
    "table.idle": {},
    "round.last": {},
    "mission.declared": {"seat": 0, "space": "SPACE"},
    "counter.raided": {"seat": 0, "victim": 1, "counter": "COUNTER"},
}


@dataclass(frozen=True)
class Sample:
    name: str
    game: str
    rule: object
    event: Event
    board: Board
    show: LightShow
    view: SceneView


def name_of(game, rule):
    return "/".join([game, rule.event, *(f"{fact}={value}" for fact, value in rule.when.items())])


@cache
def samples():
    """By name, each from the first game that plays it."""
    found = {}
    for game in LIBRARY.games.values():
        rules, faults = load_rules(LIBRARY, game)
        assert not faults
        for seed in range(SEEDS):
            for session, events in _play(game, seed):
                for event in events:
                    chosen = choose_scene(rules, [event])
                    if chosen and (key := chosen[0].model_dump_json()) not in found:
                        scene, name = SceneBuilder(*chosen, session), name_of(game.id, chosen[0])
                        found[key] = Sample(
                            name, game.id, *chosen, session.board, scene.light_show(), scene.view("1")
                        )
    return {sample.name: sample for sample in found.values()}


def _play(game, seed):
    seats = min(3, game.seats[-1])
    options = LIBRARY.options(game, game.quick if seed else {})
    kit = LIBRARY.kit(game, seats, options)
    play = game.start(kit, bot_players(game, seats, LIBRARY.seat_settings(game, {})), str(seed))
    session = Session(game, Setup(game.id, options, [], 0, False), play, unsaved_step(game, play, []))
    for _ in islice(decisions(game, play, [game.bot(kit)] * seats, Random(seed)), MAX_ACTIONS):
        yield session, play.events
    places = {"SPACE": session.board.spaces[3].id}
    for kind, facts in RARE.items():
        yield session, [Event(kind=kind, facts={key: places.get(each, each) for key, each in facts.items()})]
