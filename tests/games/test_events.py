"""Every event of every game has a sentence, plain facts, and a row in docs/reference/events.md."""

import ast
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import pytest

from companion.content.library import ContentLibrary
from companion.engine.answers import Illegal, any_answer
from companion.engine.messages import MESSAGES, sentence, with_subject
from companion.engine.play import Player
from companion.engine.selfplay import next_decision
from companion.games import Catalogue

ROOT = Path(__file__).parents[2]
LIBRARY = ContentLibrary(Catalogue())
NAMES = ("Zebedee", "Xanthippe", "Yevgenia", "Wolfram", "Ursuline")
OPTIONS = {
    "trivia": [{}, {"length": "quick", "answers": "typed"}, {"length": "quick", "answers": "box"}],
    "missions": [{}, {"length": "quick", "cards": "box"}],
    "starfarers": [{}, {"length": "quick", "setup": "draft", "cards": "real", "encounters": "real"}],
}
each_game = pytest.mark.parametrize("name", OPTIONS)


def documented(title):
    """Each kind under one heading of the page, to its facts."""
    page = (ROOT / "docs/reference/events.md").read_text()
    section = page.split(f"\n## {title}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `([\w.-]+)` \|([^|]*)\|", section, re.MULTILINE)
    return {kind: set(re.findall(r"`(\w+)`", facts)) for kind, facts in rows}


def play_one(game, options, seed):
    """Bots play, with random answers and corrections mixed in. Returns the game, and its states as saved."""
    seats, generator = min(game.seats[-1], len(NAMES)), Random(seed)
    players = [Player(name, colour) for name, colour in zip(NAMES[:seats], game.colours, strict=False)]
    kit = LIBRARY.kit(game, seats, options)
    play, bot, states = game.start(kit, players, str(seed)), game.bot(kit), []
    while play.state.winner is None:
        prompts, luck = game.prompts(play), generator.random()
        if luck < 0.1:
            prompt = generator.choice((luck < 0.02 and game.corrections(play)) or prompts)
            answer = any_answer(prompt, generator)
        else:
            decision = next_decision(game, play, prompts, lambda seat: bot, generator)
            prompt, answer = decision.prompt, decision.answer
        with suppress(Illegal):
            game.act(play, prompt, answer)
        play.state.last_round |= len(states) > 700
        states.append(msgspec.json.encode(msgspec.structs.replace(play.state, players=[])))
    return play, states


@cache
def played(name):
    return [play_one(LIBRARY.game(name), options, seed) for options in OPTIONS[name] for seed in (1, 2)]


@each_game
def test_the_page_lists_exactly_the_kinds_that_have_a_message(name):
    game = LIBRARY.game(name)
    listed = documented("Every game").keys() | documented(game.title).keys()
    assert listed == MESSAGES.keys() | game.messages.keys()


@each_game
def test_every_kind_in_the_rules_has_a_message_however_rare_it_is(name):
    kinds = {
        call.args[0].value
        for path in (ROOT / "companion/games" / name).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text()))
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") in ("emit", "say")
    }
    assert kinds | MESSAGES.keys() == LIBRARY.game(name).messages.keys() | MESSAGES.keys()


@each_game
def test_events_in_play_have_sentences_and_only_the_facts_that_the_page_lists(name):
    game, facts = LIBRARY.game(name), defaultdict(set)
    for play, _ in played(name):
        for event in play.events:
            assert not re.search(r"\{|[!?]\.( |$)", game.describe(play, event))
            facts[event.kind] |= event.facts.keys() - {"seat"}
    assert facts.keys() >= {"dice.rolled", "pawn.moved", "game.won"}
    common, own = documented("Every game"), documented(game.title)
    for kind, seen in facts.items():
        assert kind in common or kind in own
        assert seen <= common.get(kind, set()) | own.get(kind, set()), kind


@each_game
def test_a_players_name_is_in_no_event_and_nowhere_else_in_the_state(name):
    for play, states in played(name):
        saved = b"".join([msgspec.json.encode(play.events), *states]).decode()
        assert [player for player in NAMES if player in saved] == []


@each_game
def test_a_sentence_uses_the_name_that_the_player_has_now(name):
    game = LIBRARY.game(name)
    play, _ = play_one(game, game.quick, seed=3)
    won = [event for event in play.events if event.kind == "game.won"][-1]
    play.state.players[play.state.winner].name = "Guest"
    assert game.describe(play, won).startswith("Guest ")


@pytest.mark.parametrize(
    ("template", "place", "said"),
    [
        ("Go to {place}.", "Vulcan", "Go to Vulcan."),
        ("Go to {place}.", "Blue Engage!", "Go to Blue Engage!"),
        ("Go to {place}. Roll again.", "Vulcan", "Go to Vulcan. Roll again."),
        ("Go to {place}. Roll again.", "Baker St.", "Go to Baker St. Roll again."),
        ("Go{place}.", "", "Go."),
    ],
)
def test_a_fact_that_ends_a_sentence_by_itself_gets_no_full_stop(template, place, said):
    play, _ = played("trivia")[0]
    assert sentence(template, {"place": place}, play, {}) == said


def test_a_question_is_led_by_its_subject_unless_it_names_it():
    assert with_subject("Amok Time", "Who fights Spock?") == "Amok Time. Who fights Spock?"
    assert with_subject("Who Mourns for Adonais?", "Which god?") == "Who Mourns for Adonais? Which god?"
    assert with_subject("Spock", "Who fights Spock?") == "Who fights Spock?"
    assert with_subject("", "Who fights Spock?") == "Who fights Spock?"


def test_a_trivia_verdict_names_the_question_that_was_asked():
    play, _ = played("trivia")[0]
    asked = [event.seen for event in play.events if event.kind == "question.asked"]
    judged = [event.facts["question"] for event in play.events if event.kind == "answer.judged"]
    assert judged
    assert set(judged) <= set(asked)
