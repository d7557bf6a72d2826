"""Whatever may be taken back showed nothing of any secret.

At each point of a game, a twin is made that differs only in a secret, and that a viewer cannot tell from it.
The same answer is given in both. If the viewer can then tell them apart, the table must have known it.
"""

import copy
from collections import Counter
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from companion.content.library import ContentLibrary
from companion.engine.answers import Illegal, any_answer, checked
from companion.engine.chance import Chance
from companion.engine.play import Play, Player
from companion.engine.prompts import Roll
from companion.engine.selfplay import next_decision
from companion.games import Catalogue
from companion.games.datagame.rules.cards import pile as cards_left
from companion.games.trivia.steps import Answering
from companion.store.records import Setup
from companion.table.session import Change, Session, unsaved_step
from tests.faults.random_client import quick_and_full
from tests.games.datagame.scenario import DATA

LIBRARY = ContentLibrary(Catalogue(DATA))
SEATS = 4


def what_is_to_come(play, viewer, actor, generator):
    play.state.chance.seed = str(generator.random())


class OtherAnswers:
    def __init__(self, deck):
        self._deck = deck

    def __getattr__(self, name):
        return getattr(self._deck, name)

    def question(self, place):
        return replace(self._deck.question(place), answers=("Something else",))


def the_answer(play, viewer, actor, generator):
    if isinstance(asked := play.state.step, Answering) and asked.dealt:
        play.kit = copy.copy(play.kit)
        decks = {**play.kit.decks, asked.colour: OtherAnswers(play.kit.decks[asked.colour])}
        object.__setattr__(play.kit, "decks", decks)


def the_star_deck(play, viewer, actor, generator):
    generator.shuffle(play.state.deck)


def other_captains_missions(play, viewer, actor, generator):
    for captain in (play.state.captains[seat] for seat in play.others(viewer)):
        spare = sorted(play.kit.missions.keys() - {*captain.done, *play.state.captains[viewer].missions})
        captain.missions, captain.cargo = generator.sample(spare, len(captain.missions)), []


def other_hands_and_the_reserve(play, viewer, actor, generator):
    """Not the actor's own hand, since paying with a card is their own choice to show it."""
    hands = [play.state.fleets[seat].hand for seat in play.others(viewer) if seat != actor]
    piles = [play.state.reserve, *hands]
    cards = [card for pile in piles for card, count in pile.items() for _ in range(count)]
    generator.shuffle(cards)
    for pile in piles:
        dealt = [cards.pop() for _ in range(sum(pile.values()))]
        pile.update({card: dealt.count(card) for card in pile})


def face_down_tokens(play, viewer, actor, generator):
    planets = sorted(play.state.face_down & play.state.fleets[viewer].unseen)
    tokens = [play.state.tokens[planet] for planet in planets]
    for planet, token in zip(planets, generator.sample(tokens, len(tokens)), strict=True):
        play.state.tokens[planet] = token


def the_encounter_card(play, viewer, actor, generator):
    def opening(card):
        return play.kit.encounters[card].kind.replace("disguise", "merchant")

    steps = [step for step in play.state.agenda if getattr(step, "card", "")]
    if steps:
        card = steps[0].card
        exact = type(steps[-1]).__name__ != "Giving"
        alike = [
            other
            for other, held in play.kit.encounters.items()
            if (held.kind == play.kit.encounters[card].kind if exact else opening(other) == opening(card))
        ]
        other = generator.choice(alike)
        for step in steps:
            step.card = other


def the_data_games_answer(play, viewer, actor, generator):
    play.kit = copy.copy(play.kit)
    object.__setattr__(play.kit, "decks", {name: OtherAnswers(deck) for name, deck in play.kit.decks.items()})


def other_secret_cards_and_counters(play, viewer, actor, generator):
    """Not the actor's own, since playing a card is their own choice to show it."""
    box = play.kit.box
    for seat in (play.state.seats[seat] for seat in play.others(viewer) if seat != actor):
        for place, card in enumerate(seat.hand):
            if box.is_secret(card):
                seat.hand[place] = generator.choice([card, *cards_left(play, box.deck_of[card])])
        for name, counter in box.rules.counters.items():
            if counter.secret:
                seat.counters[name] = generator.randint(0, 3)


SECRETS = {
    "snakes": [what_is_to_come],
    "goose": [what_is_to_come],
    "wheel": [what_is_to_come, the_data_games_answer],
    "quest": [what_is_to_come, other_secret_cards_and_counters],
    "heist": [what_is_to_come, other_secret_cards_and_counters],
    "trivia": [what_is_to_come, the_answer],
    "missions": [what_is_to_come, the_star_deck, other_captains_missions],
    "starfarers": [what_is_to_come, other_hands_and_the_reserve, face_down_tokens, the_encounter_card],
}
OPTIONS = {
    "wheel": [{"answers": "aloud"}, {}],
    "trivia": [{"answers": "typed"}, {"answers": "aloud"}, {}],
    "missions": [{}, {"cards": "box"}],
    "starfarers": [{}, {"encounters": "real"}, {"setup": "draft"}],
}
# Nothing in these games is decided by the generator after they are set up, but the dice.
ONLY_DICE = {(game, "what_is_to_come") for game in ("missions", "snakes", "goose")}
# No action shows a card in the hand of anyone but its holder.
NEVER_SHOWN = {*ONLY_DICE, ("quest", "other_secret_cards_and_counters")}


def copy_of(game, play):
    return Play(play.kit, json.decode(json.encode(play.state), type=game.state_type))


def seen_by(viewer, game, play):
    prompts = [
        p if p.seat == viewer else (p.seat, p.doing)
        for p in game.prompts(play)
        if p.required or p.seat == viewer
    ]
    events = [(e.kind, e.facts, e.cue, e.spaces) for e in play.events if e.only is None or viewer in e.only]
    shown = game.public(play), game.private(play, viewer), game.scores(play), game.pawns(play)
    return json.encode((prompts, events, shown, dict(game.glow(play))))


def outcome(viewer, game, play, prompt, answer):
    """What the viewer sees after the answer, and the undo that the table would save with it."""
    session = Session(game, Setup(game.id, {}, [], 0), play, unsaved_step(game, play, [None] * SEATS))
    session.act(change := Change([None] * SEATS), prompt, answer)
    return seen_by(viewer, game, play), session.prepare(1, change).step.undo


def leaks(game, options, seed, shown):
    generator, kit = Random(seed), LIBRARY.kit(game, SEATS, {**game.quick, **options})
    play = game.start(kit, [Player(colour, colour) for colour in list(game.colours)[:SEATS]], str(seed))
    bot = game.bot(kit)
    while play.state.winner is None:
        play.events.clear()
        prompts = game.prompts(play)
        decision = next_decision(game, play, prompts, lambda _: bot, generator)
        tried = generator.choice(prompts)
        for prompt, answer in [(decision.prompt, decision.answer), (tried, any_answer(tried, generator))]:
            if isinstance(prompt, Roll):
                answer = checked(prompt, None, Chance(str(generator.random())))
            for viewer in (prompt.seat, generator.choice(play.others(prompt.seat))):
                secret, twin = generator.choice(SECRETS[game.id]), copy_of(game, play)
                if game.id == "starfarers" and any(getattr(step, "card", "") for step in play.state.agenda):
                    secret = the_encounter_card
                secret(twin, viewer, prompt.seat, generator)
                if seen_by(viewer, game, twin) != seen_by(viewer, game, play):
                    continue
                try:
                    own = next(p for p in game.prompts(twin) if (p.seat, p.key) == (prompt.seat, prompt.key))
                    one, undo = outcome(viewer, game, copy_of(game, play), prompt, answer)
                    two, twins_undo = outcome(viewer, game, twin, own, answer)
                except (Illegal, StopIteration):
                    continue
                if one != two:
                    shown[secret.__name__] += 1
                    # Others may gather a little from what does not happen, which gains the player nothing.
                    known = all if viewer == prompt.seat else any
                    if not known(each.reveals and each.seat is None for each in (undo, twins_undo)):
                        yield secret.__name__, prompt.key, undo.kind, viewer == prompt.seat
        game.act(play, decision.prompt, decision.answer)


@pytest.mark.parametrize("games", quick_and_full(1, 20))
@pytest.mark.parametrize("name", list(LIBRARY.games))
def test_an_action_that_shows_a_secret_cannot_be_taken_back_and_the_host_is_warned(name, games):
    shown, game = Counter(), LIBRARY.game(name)
    found = {
        leak
        for seed in range(games)
        for options in OPTIONS.get(name, [{}])
        for leak in leaks(game, options, seed, shown)
    }
    assert found == set()
    changed = {secret.__name__ for secret in SECRETS[name]} - {
        secret for game, secret in NEVER_SHOWN if game == name
    }
    assert shown.keys() >= changed, "Each secret must come out at some point, or changing it proves nothing."
