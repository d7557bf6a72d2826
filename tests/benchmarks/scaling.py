"""Trivia with ten times the spaces, the questions or the saved games, beside the usual amounts."""

import time
from contextlib import ExitStack, closing
from itertools import pairwise
from random import Random
from statistics import median

import tomli_w
from msgspec.structs import replace

from companion.content.decks.model import Card, Deck
from companion.content.library import ContentLibrary
from companion.engine.answers import any_answer
from companion.games import Catalogue
from companion.store.store import Store
from companion.table import Entrant
from companion.table.referee import Referee
from tests.benchmarks.figures import Ratio
from tests.benchmarks.processes import companion, counted, players, random_actions
from tests.benchmarks.start import first_page
from tests.games.trivia.scenario import made_up_deck

SAVED_GAMES = 20
ACTIONS_A_SAVED_GAME = 60
ACTIONS = 150
REPEATS = 5
DECKS = {"red": "tos", "green": "tng", "purple": "ds9", "blue": "voy"}
OPTIONS = {"board": "own"} | {f"{colour}_deck": f"own-{deck}" for colour, deck in DECKS.items()}
# What is ten times as large, and whether starting and resuming a game must read it all.
SIZES = {"spaces": True, "questions": True, "saved games": False}


def ten_times(run):
    folders = {large: _data_folder(run, large) for large in ("nothing", *SIZES)}
    new_games, actions = _play(folders, run)
    starts = _in_turn(folders, run.samples(REPEATS), first_page)
    return [
        Ratio(f"10x the {large}: {job}", times[large], times["nothing"], "ms", "the usual size", most=most)
        for large, is_read in SIZES.items()
        for job, times, most in (
            ("start and resume", starts, 10 if is_read else 1.25),
            ("new game", new_games, 10 if is_read else 1.25),
            ("an action", actions, 1.25),
        )
    ]


def huge_decks(run):
    """Four decks of 100,000 questions beside four of 2,000, each on a server of its own."""
    options = {f"{colour}_deck": colour for colour in DECKS}
    body = {"game": "trivia", "players": players("trivia"), "options": options}
    with ExitStack() as stack:
        servers = {}
        for cards in (20_000, 400):
            library = ContentLibrary(Catalogue(), run.folder / str(cards))
            for colour in DECKS:
                library.decks.save(colour, made_up_deck(f"Which {colour} officer filed the log of", cards))
            servers[cards] = stack.enter_context(companion(library.folder))
        times = _in_turn(
            servers, run.samples(REPEATS), lambda served: _timed(served.post, "/api/games", body, served.key)
        )
        peaks = [counted(served.process, "status", "VmHWM") / 1024 for served in servers.values()]
    beside = "decks of 2,000"
    return [
        Ratio("Four decks of 100,000 questions: new game", *times.values(), "ms", beside, most=1.25),
        Ratio("Four decks of 100,000 questions: peak memory", *peaks, "MiB", beside, most=1.25),
    ]


def _in_turn(sides, rounds, measure):
    times = [{name: measure(side) for name, side in sides.items()} for _ in range(rounds)]
    return {name: median(each[name] for each in times) for name in sides}


def _timed(job, *arguments):
    began = time.perf_counter()
    assert job(*arguments).status < 300
    return (time.perf_counter() - began) * 1000


def _play(folders, run):
    with ExitStack() as stack:
        servers = {name: stack.enter_context(companion(folder)) for name, folder in folders.items()}
        body = {"game": "trivia", "players": players("trivia"), "options": OPTIONS}
        new_games = _in_turn(
            servers, run.samples(REPEATS), lambda served: _timed(served.post, "/api/games", body, served.key)
        )
        games = {
            name: (
                served,
                random_actions(served, served.new_game("trivia", body["players"], **OPTIONS), ACTIONS),
            )
            for name, served in servers.items()
        }
        return new_games, _in_turn(
            games, run.samples(ACTIONS), lambda game: _timed(game[0].act, *next(game[1]))
        )


def _data_folder(run, large):
    library = ContentLibrary(Catalogue(), run.folder / large)
    _write_board(library, 10 if large == "spaces" else 1)
    for name in DECKS.values():
        cards = library.decks.load(name).cards
        copies = range(10 if large == "questions" else 1)
        copied = [
            Card(card.subject, tuple(replace(each, text=f"{each.text} ({copy})") for each in card.questions))
            for copy in copies
            for card in cards
        ]
        library.decks.save(f"own-{name}", Deck(name, tuple(copied)))
    _save_games(library, run.samples(SAVED_GAMES) * (10 if large == "saved games" else 1))
    return library.folder


def _write_board(library, times):
    """The shipped track, with question spaces put between each space and the next."""
    plan = library.files(library.game("trivia"))["board"]
    sheet = plan["sheets"][0] | {"links": []}
    spots = {spot["id"]: spot for spot in sheet["spaces"]}
    question = next(spot for spot in spots.values() if spot["kind"] == "question")
    for link in plan["sheets"][0]["links"]:
        a, b = spots[link["a"]], spots[link["b"]]
        between = [
            question
            | {"id": f"{a['id']}-{step}"}
            | {axis: a[axis] + (b[axis] - a[axis]) * step / times for axis in "xy"}
            for step in range(1, times)
        ]
        sheet["spaces"] = [*sheet["spaces"], *between]
        sheet["links"] += [{"a": one["id"], "b": other["id"]} for one, other in pairwise([a, *between, b])]
    path = library.folder / "boards" / "trivia" / "own.toml"
    path.parent.mkdir(parents=True)
    path.write_text(tomli_w.dumps(plan | {"sheets": [sheet]}))


def _save_games(library, count):
    generator, entrants = Random(1), [Entrant(player["name"]) for player in players("trivia")]
    with closing(Store(library.folder)) as store, store.transaction():
        referee = Referee(store, library, lambda events: None)
        for seed in range(count):
            session = referee.start("trivia", entrants, OPTIONS, seed)
            for _ in range(ACTIONS_A_SAVED_GAME):
                if prompts := list(session.open.values()):
                    referee.act(prompts[0], any_answer(prompts[0], generator))
