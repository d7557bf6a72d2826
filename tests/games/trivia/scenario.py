"""A game of trivia to play in tests, on small decks whose answers are easy to spot."""

from functools import cache

import msgspec

from companion.content.decks.model import CATEGORIES, DIFFICULTIES, Card, Deck, Question
from companion.content.library import ContentLibrary
from companion.engine.play import Player
from companion.engine.selfplay import check_play
from companion.engine.settings import settled
from companion.games.trivia import GAME
from companion.games.trivia.rules.dealing import question_of
from companion.games.trivia.state import State

RED, GREEN, PURPLE, BLUE = range(4)
ALL_FOUR = ["red", "green", "purple", "blue"]


def made_up_deck(name, cards=6, categories=CATEGORIES, wrong=("Tribble", "Horta", "Gorn"), answer="Sehlat"):
    def card(number):
        questions = (
            Question(f"{name} {category} {number}?", (answer,), wrong, category, DIFFICULTIES[number % 3])
            for category in categories
        )
        return Card(f"{name} card {number}", tuple(questions))

    return Deck(name.upper(), tuple(map(card, range(cards))))


def question_ids(deck):
    return {question: deck.id_of(card, question) for card in deck.cards for question in card.questions}


class FakeSupplies:
    def __init__(self, decks=(), seen=(), retired=()):
        self.decks = {name: made_up_deck(name) for name in ("tos", "tng", "ds9", "voy")} | dict(decks)
        self._seen, self._retired = dict(seen), list(retired)

    def deck_names(self):
        return {name: deck.title for name, deck in self.decks.items()}

    def deck(self, name, *, printed=False, among_others=False):
        return msgspec.to_builtins(self.decks[name])

    def seen(self, among=None):
        return self._seen

    def retired(self):
        return self._retired


@cache
def shipped_files():
    return ContentLibrary({"trivia": GAME}).files(GAME)


def make_kit(supplies=None, files=None, **options):
    supplies = supplies or FakeSupplies()
    options = settled([setting for setting in GAME.settings(supplies) if not setting.per_seat], options)
    return GAME.prepare((files or shipped_files()) | GAME.gather(supplies, options), options, 4)


def saved(state):
    return msgspec.json.decode(msgspec.json.encode(state), type=State)


class Scenario:
    """Red has won the roll for first, unless `begun` is false."""

    def __init__(self, seats=3, *, supplies=None, files=None, seed="1", begun=True, **options):
        players = [Player(colour.title(), colour) for colour in ALL_FOUR[:seats]]
        self.play = GAME.start(make_kit(supplies, files, **options), players, seed)
        if begun:
            for face in [6, 1, 1, 1][:seats]:
                self.roll(face)

    @property
    def state(self):
        return self.play.state

    @property
    def prompts(self):
        return GAME.prompts(self.play)

    @property
    def prompt(self):
        return next(prompt for prompt in self.prompts if prompt.required)

    @property
    def waiting_for(self):
        return self.prompt.seat, self.prompt.key

    @property
    def options(self):
        return [option.id for option in self.prompt.options]

    @property
    def public(self):
        return GAME.public(self.play)

    @property
    def question(self):
        return question_of(self.play, self.state.step)

    def ship(self, seat):
        return self.state.ships[seat]

    def put(self, seat, on=None, holding=None):
        self.ship(seat).space = on or self.ship(seat).space
        if holding is not None:
            self.ship(seat).insignia = list(holding)

    def say(self, answer, key=None):
        offered = [*self.prompts, *GAME.corrections(self.play)]
        prompt = next(prompt for prompt in offered if prompt.key == key) if key else self.prompt
        GAME.act(self.play, prompt, answer)
        check_play(GAME, self.play)
        self.play.state = saved(self.state)

    def roll(self, face):
        self.say([face])

    def fly(self, face):
        self.roll(face)
        [stop] = self.options
        self.say(stop)

    def land_on(self, space):
        track = [stop.id for stop in self.play.kit.track.stops]
        taken = {ship.space for seat, ship in enumerate(self.state.ships) if seat != self.state.turn}
        count = next(count for count in range(1, 7) if track[track.index(space) - count] not in taken)
        self.put(self.state.turn, on=track[track.index(space) - count])
        self.fly(count)

    def answer(self, right=True):
        key = self.question.answers[0]
        self.say(next(option.id for option in self.prompt.options if (option.label == key) == right))

    def miss(self):
        self.answer(right=False)

    def lose_the_turn(self):
        self.land_on(["tos-03", "tng-03", "ds9-03", "voy-03"][self.state.turn])
        self.miss()

    def reach_the_final(self):
        self.put(self.state.turn, holding=ALL_FOUR)
        self.land_on("voy-07")
        self.say("green")
        self.say("temporal")

    def undo_to(self, earlier):
        undone, self.play.state = self.state, saved(earlier)
        GAME.rewind(self.play, undone)
