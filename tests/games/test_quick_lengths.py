"""Quick games, timed for each mix of people and bots."""

from statistics import median

import pytest

from companion.content.library import ContentLibrary
from companion.games import Catalogue
from tests.games.pacing import described, timed

DATA_GAMES = ("snakes", "goose", "wheel", "quest")
MIXES = {
    "trivia": [(1, 2), (2, 2), (3, 3), (1, 4), (2, 4), (3, 4), (4, 4)],
    "missions": [(1, 2), (2, 2), (3, 3), (1, 4), (2, 4), (3, 4), (4, 4)],
    "starfarers": [(1, 3), (3, 3), (1, 4), (2, 4), (3, 4), (4, 4), (5, 5), (6, 6)],
    **{game: [(2, 2), (2, 4), (4, 4)] for game in DATA_GAMES},
}
GAMES = {"trivia": 200, "missions": 100, "starfarers": 30} | dict.fromkeys(DATA_GAMES, 100)
SAMPLES = [("trivia", 2, 2, 30), ("trivia", 4, 4, 30), ("missions", 2, 4, 8), ("starfarers", 2, 4, 3)]
SAMPLES += [(game, 4, 4, 8) for game in DATA_GAMES]
SOAKS = [
    pytest.param(game, *mix, GAMES[game], marks=pytest.mark.soak) for game in MIXES for mix in MIXES[game]
]


@pytest.mark.parametrize(("name", "people", "seats", "games"), SAMPLES + SOAKS)
def test_a_quick_game_takes_about_ten_minutes(name, people, seats, games):
    library = ContentLibrary(Catalogue(), None)
    game = library.game(name)
    kit = library.kit(game, seats, {**game.quick, "people": str(people)})
    timings = [timed(game, kit, seats, people, seed) for seed in range(games)]
    print(f"\n{name}, {people} in {seats} seats: {described(timings)}")
    # Alone against bots, the 1979 game is short even with its full goal.
    shortest = 4 if (name, people) == ("missions", 1) else 6
    # A race is over when somebody gets home, which may be well before the limit on rounds.
    shortest = 3 if name in ("snakes", "goose") else shortest
    assert shortest <= median(each.seconds for each in timings) / 60 <= 13.5
    assert median(each.longest_wait for each in timings) < 180
    if name == "starfarers":
        assert all(each.state.turns % seats == 0 for each in timings), "everyone has had equal turns"
