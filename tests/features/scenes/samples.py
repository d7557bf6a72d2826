"""Every shipped scene, filled in from an event of a real game between bots."""

from dataclasses import dataclass
from functools import cache
from itertools import islice
from random import Random

from companion.content.library import ContentLibrary
from companion.engine.board import Board
from companion.engine.events import Event
from companion.engine.selfplay import bot_players, decisions
from companion.features.scenes.builder import SceneBuilder, by_event, choose_scene
from companion.features.scenes.files import load_rules
from companion.features.scenes.views import SceneView
from companion.games import Catalogue
from companion.store.records import Setup
from companion.table import LightShow, Session
from companion.table.session import unsaved_step

LIBRARY = ContentLibrary(Catalogue())
MAX_ACTIONS = 1500
SEEDS = 3


@dataclass(frozen=True)
class SampleScene:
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
    """By name, each from the first game that plays it. One that no bot came to gets a made-up event."""
    found, missed = {}, {}

    def keep(session, rule, event, key):
        scene, name = SceneBuilder(rule, event, session), name_of(session.game.id, rule)
        found[key] = SampleScene(
            name, session.game.id, rule, event, session.board, scene.light_show(), scene.view("1")
        )

    for game in LIBRARY.games.values():
        rules, faults = load_rules(LIBRARY, game)
        assert not faults
        for session in (session for seed in range(SEEDS) for session in _play(game, seed)):
            for event in session.play.events:
                if (chosen := choose_scene(by_event(rules), [event])) and repr(chosen[0]) not in found:
                    keep(session, *chosen, repr(chosen[0]))
        missed |= {repr(rule): (session, rule) for rule in rules if rule.size != "off"}
    for key, (session, rule) in missed.items():
        if key not in found:
            route = tuple(space.id for space in session.board.spaces[10:17])
            seats = {"seat": 0, "owner": 1, "by": 1, "victim": 1, "player": 0}
            facts = seats | {"origin": route[0], "space": route[-1], "total": 7, "needed": 6} | rule.when
            event = Event(kind=rule.event, spaces=route, facts=facts)
            keep(session, rule.model_copy(update={"text": rule.text or ""}), event, key)
    return {sample.name: sample for sample in found.values()}


def _play(game, seed):
    """Yields the game after each action."""
    seats, options = min(3, game.seats[-1]), game.quick if seed else {}
    kit = LIBRARY.kit(game, seats, options)
    play = game.start(kit, bot_players(game, seats, LIBRARY.seat_settings(game, {})), str(seed))
    session = Session(game, Setup(game.id, options, [], 0, False), play, unsaved_step(game, play, []))
    for _ in islice(decisions(game, play, [game.bot(kit)] * seats, Random(seed)), MAX_ACTIONS):
        yield session
