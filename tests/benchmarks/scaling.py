"""Games with ten times the spaces, the questions or the saved games, beside the usual amounts."""

import time
from contextlib import ExitStack, closing
from itertools import pairwise
from math import ceil
from random import Random
from statistics import median

import tomli_w
from msgspec.structs import replace

from companion.content.decks.model import Card, Deck
from companion.content.library import ContentLibrary
from companion.engine.answers import any_answer
from companion.games import Catalogue
from companion.games.starfarers.board import INTERSECTIONS
from companion.store.store import Store
from companion.table import Entrant
from companion.table.referee import Referee
from tests.benchmarks.figures import Ratio
from tests.benchmarks.processes import (
    companion,
    counted,
    players,
    random_actions,
    time_new_game,
    time_request,
)
from tests.benchmarks.start import SECONDS_TO_WARM_UP, first_page
from tests.games.trivia.scenario import made_up_deck
from tests.support.tabletop import skip_syncs

SAVED_GAMES = 10
ACTIONS_A_SAVED_GAME = 30
ACTIONS = 100
NEW_GAMES = 9
STARTS = 3
DECKS = {"red": "tos", "green": "tng", "purple": "ds9", "blue": "voy"}
TITLES = {"trivia": "Trivia", "starfarers": "Starfarers", "wheel": "Quiz Wheel"}
DECK_OPTIONS = {
    "trivia": {f"{colour}_deck": f"own-{deck}" for colour, deck in DECKS.items()},
    "wheel": {"deck": "own-tos"},
}
JOBS = ("start and resume", "new game", "an action")
# What is ten times as large, and the target for each job. Starting a game has to read the whole board.
TARGETS = {"spaces": (10, 10, 1.25), "questions": (1.25, 1.25, 1.25), "saved games": (1.25, 1.25, 1.25)}


def ten_times(run):
    return [figure for game in TITLES for figure in _ten_times(game, run)]


def _ten_times(game, run):
    sizes = [large for large in TARGETS if large != "questions" or game in DECK_OPTIONS]
    options = {"board": "own"} | DECK_OPTIONS.get(game, {})
    folders = {large: _data_folder(run, game, options, large) for large in ("nothing", *sizes)}
    new_games, actions = _play(folders, game, options, run)
    starts = _in_turn(folders, run.samples(STARTS), first_page)
    return [
        Ratio(
            f"{TITLES[game]}, 10x the {large}: {job}", ms[large], ms["nothing"], "ms", "the usual size", most
        )
        for large in sizes
        for job, ms, most in zip(JOBS, (starts, new_games, actions), TARGETS[large], strict=True)
    ]


def huge_decks(run):
    """Four decks of 100,000 questions beside four of 2,000, each on a server of its own."""
    options = {f"{colour}_deck": colour for colour in DECKS}
    with ExitStack() as stack:
        servers = {}
        for cards in (20_000, 400):
            library = ContentLibrary(Catalogue(), run.folder / str(cards))
            for colour in DECKS:
                library.decks.save(colour, made_up_deck(f"Which {colour} officer filed the log of", cards))
            servers[cards] = stack.enter_context(companion(library.folder))
        time.sleep(SECONDS_TO_WARM_UP)
        times = _in_turn(servers, run.samples(NEW_GAMES), lambda each: time_new_game(each, "trivia", options))
        peaks = [counted(served.process, "status", "VmHWM") / 1024 for served in servers.values()]
    beside = "decks of 2,000"
    return [
        Ratio("Four decks of 100,000 questions: new game", *times.values(), "ms", beside, most=1.25),
        Ratio("Four decks of 100,000 questions: peak memory", *peaks, "MiB", beside, most=1.25),
    ]


def _in_turn(sides, rounds, measure):
    times = [{name: measure(side) for name, side in sides.items()} for _ in range(rounds)]
    return {name: median(each[name] for each in times) for name in sides}


def _play(folders, game, options, run):
    with ExitStack() as stack:
        servers = {name: stack.enter_context(companion(folder)) for name, folder in folders.items()}
        time.sleep(SECONDS_TO_WARM_UP)
        new_games = _in_turn(servers, run.samples(NEW_GAMES), lambda each: time_new_game(each, game, options))
        games = {
            name: (
                served.act,
                random_actions(served, served.new_game(game, players(game), **options), ACTIONS),
            )
            for name, served in servers.items()
        }
        actions = _in_turn(games, run.samples(ACTIONS), lambda each: time_request(each[0], *next(each[1])))
    return new_games, actions


def _data_folder(run, game, options, large):
    library = ContentLibrary(Catalogue(), run.folder / game / large)
    _write_board(library, game, 10 if large == "spaces" else 1)
    for name in DECK_OPTIONS.get(game, {}).values():
        _write_deck(library, name, 10 if large == "questions" else 1)
    _save_games(library, game, options, run.samples(SAVED_GAMES) * (10 if large == "saved games" else 1))
    return library.folder


def _write_deck(library, name, times):
    cards = library.decks.load(name.removeprefix("own-")).cards
    copied = [
        Card(card.subject, tuple(replace(each, text=f"{each.text} ({copy})") for each in card.questions))
        for copy in range(times)
        for card in cards
    ]
    library.decks.save(name, Deck(name, tuple(copied)))


def _write_board(library, game, times):
    plan = library.files(library.game(game))["board"]
    enlarge = _with_empty_space if game == "starfarers" else _with_spaces_between
    path = library.folder / "boards" / game / "own.toml"
    path.parent.mkdir(parents=True)
    path.write_text(tomli_w.dumps(plan | {"sheets": [enlarge(plan["sheets"][0], times)]}))


def _with_spaces_between(sheet, times):
    """The track, with spaces that ask a question put between each space and the next."""
    spots = {spot["id"]: spot for spot in sheet["spaces"]}
    question = next(spot for spot in spots.values() if spot["kind"] in ("question", "red"))
    spaces, links = list(spots.values()), []
    for link in sheet["links"]:
        a, b = spots[link["a"]], spots[link["b"]]
        between = [
            question
            | {"id": f"{a['id']}-{b['id']}-{step}"}
            | {axis: a[axis] + (b[axis] - a[axis]) * step / times for axis in "xy"}
            for step in range(1, times)
        ]
        spaces += between
        links += [link | {"a": one["id"], "b": other["id"]} for one, other in pairwise([a, *between, b])]
    return sheet | {"spaces": spaces, "links": links}


def _with_empty_space(sheet, times):
    """The galaxy, and in rows of four beside it copies of its lanes, each joined to it by one lane."""
    spaces, links = list(sheet["spaces"]), list(sheet["links"])
    gate = next(spot["id"] for spot in spaces if spot["kind"] == "space")
    for copy in range(1, times):
        row, column = divmod(copy, 4)
        spaces += [
            {
                "id": f"{spot['id']}.{copy}",
                "x": spot["x"] + column * sheet["width"],
                "y": spot["y"] + row * sheet["height"],
                "kind": "space" if spot["kind"] in INTERSECTIONS else "void",
            }
            for spot in sheet["spaces"]
        ]
        links += [{end: f"{link[end]}.{copy}" for end in "ab"} for link in sheet["links"]]
        links.append({"a": gate, "b": f"{gate}.{copy}"})
    size = {"width": sheet["width"] * min(4, times), "height": sheet["height"] * ceil(times / 4)}
    return sheet | size | {"spaces": spaces, "links": links}


def _save_games(library, game, options, count):
    generator, entrants = Random(1), [Entrant(player["name"]) for player in players(game)]
    with closing(Store(library.folder)) as store:
        skip_syncs(store)
        referee = Referee(store, library, lambda events: None)
        for seed in range(count):
            session = referee.start(game, entrants, options, seed)
            for _ in range(ACTIONS_A_SAVED_GAME):
                if prompts := list(session.open.values()):
                    referee.act(prompts[0], any_answer(prompts[0], generator))
