from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.board import Space
from companion.features.wiring.guesses import guess

LINE = [Space(name, 10 * n, 0, 4, name) for n, name in enumerate("abcdefgh")]
# Wired by default along the rows, to and fro.
GRID = [
    Space(f"{'abcd'[x]}{y}", 10 * x, 10 * y, 4, "") for y in range(4) for x in range(4)[:: -1 if y % 2 else 1]
]


def after(leds, count):
    """A dash is an LED under no space."""
    return "".join(space or "-" for space in guess(LINE, [led.strip("-") for led in leds], count))


def test_a_run_goes_on_either_way():
    assert after("bc", 3) == "def"
    assert after("gf", 3) == "edc"


def test_a_mapped_space_is_not_guessed_again():
    assert after("defc", 2) == "ba"
    assert after("abcdefgh", 2) == ""


def test_several_leds_a_space_and_gaps_are_guessed_once_they_have_repeated():
    assert after("aabbc", 5) == "cddee"
    assert after("a-b-c", 4) == "-d-e"
    assert after("aa-bb-c", 4) == "c-dd"


def test_one_odd_space_makes_no_pattern():
    assert after("abbc", 2) == "de"
    assert after("ab--c", 2) == "de"


def test_a_string_laid_across_the_default_wiring_is_followed_straight_on():
    assert guess(GRID, ["b0", "b1"], 2) == ["b2", "b3"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["", *(space.id for space in GRID)]), max_size=30))
def test_guesses_are_free_spaces_or_the_last_one(leds):
    last = next(filter(None, reversed(leds)), "")
    assert set(guess(GRID, leds, 6)) <= {space.id for space in GRID} - set(leds) | {"", last}
