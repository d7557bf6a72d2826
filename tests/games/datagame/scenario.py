"""Small data games, and playing them throw by throw."""

from pathlib import Path

from companion.content.library import ContentLibrary
from companion.engine.play import Player
from companion.engine.selfplay import check_play
from companion.gamefiles.checking import game_of, kit_of
from companion.games import Catalogue, read_data_files

DATA = Path(__file__).with_name("data")
LIBRARY = ContentLibrary(Catalogue())
SHIPPED = ("snakes", "goose", "wheel", "quest")
RED, GREEN, PURPLE = range(3)
COINS = {"coins": {"name": "coins", "one": "coin"}}


def shipped(name):
    return read_data_files(LIBRARY.game(name).folder)


def track(length=20, on=None, links=(), both_ways=False, ring=False, decks=None, movement=None, **rules):
    """The files of a race from "0" to the last space. `on` gives a space its effects, or a whole kind."""
    kinds = {f"k{at}": kind if isinstance(kind, dict) else {"land": kind} for at, kind in (on or {}).items()}
    spaces = [
        {
            "id": str(n),
            "x": 10 + n % 10 * 20,
            "y": 10 + n // 10 * 20,
            "kind": f"k{n}" if f"k{n}" in kinds else "plain",
        }
        for n in range(length)
    ]
    steps = [(n, (n + 1) % length, "two-way" if both_ways else "") for n in range(length - (not ring))]
    sheet = {"id": "board", "name": "Track", "width": 200, "height": 200, "spaces": spaces}
    sheet["links"] = [{"a": str(a), "b": str(b), "kind": kind} for a, b, kind in (*steps, *links)]
    game = {
        "version": 1,
        "title": "Track",
        "movement": {"start": "0", **(movement or {})},
        "goal": {"type": "reach", "spaces": [str(length - 1)]},
        "kinds": kinds,
    }
    files = {
        "game": game | rules,
        "board": {"version": 1, "game": "track", "name": "Track", "sheets": [sheet]},
    }
    return files | ({"cards": {"version": 1, "decks": decks}} if decks else {})


def deck(*cards, **more):
    return {
        "events": {
            "title": "Events",
            "cards": [{"title": card["id"].title(), **card} for card in cards],
            **more,
        }
    }


def do(effect, **keys):
    return {"do": effect, **keys}


class Scenario:
    def __init__(self, files, players=2, library=LIBRARY, seed="1", **options):
        self.game = game_of(files)
        seats = [Player(colour.title(), colour) for colour in list(self.game.colours)[:players]]
        self.play = self.game.start(kit_of(library, self.game, files, players, options), seats, seed)

    @property
    def state(self):
        return self.play.state

    @property
    def places(self):
        return [seat.spaces[0] for seat in self.state.seats]

    def prompt(self, key=None, seat=None):
        prompts = [each for each in self.game.prompts(self.play) if seat in (None, each.seat)]
        return next(each for each in prompts if (each.key == key if key else each.required))

    def options(self, key=None):
        return [option.id for option in self.prompt(key).options]

    def answer(self, answer, key=None, seat=None):
        self.game.act(self.play, self.prompt(key, seat), answer)
        check_play(self.game, self.play)
        return self

    def throw(self, *faces):
        """Roll, and make every move that leaves no choice."""
        return self.answer(list(faces)).follow()

    def follow(self):
        while self.state.winner is None and self.prompt().key == "move" and len(self.options()) == 1:
            self.answer(self.options()[0])
        return self

    def put(self, *spaces):
        for seat, space in zip(self.state.seats, spaces, strict=False):
            seat.spaces[0] = space
        return self

    def correct(self, key, answer, seat=RED):
        prompt = next(
            each for each in self.game.corrections(self.play) if (each.key, each.seat) == (key, seat)
        )
        self.game.act(self.play, prompt, answer)
        return self

    def counts(self, counter="coins"):
        return [seat.counters[counter] for seat in self.state.seats]

    def told(self, seat=None):
        """The sentences that this seat can read, or that everyone can."""
        events = [event for event in self.play.events if event.only is None or seat in event.only]
        return list(filter(None, (self.game.describe(self.play, event) for event in events)))
