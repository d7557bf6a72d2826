from itertools import pairwise

import pytest

from companion.table.lights.animation import STYLES, Flash, Lighting, cue


@pytest.mark.parametrize("meaning", STYLES)
def test_no_light_goes_dark_or_flashes_more_than_twice_a_second(meaning):
    lighting = Lighting((cue(meaning, ["a"]),))
    levels = [sum(lighting.frame(tick / 50)["a"]) for tick in range(500)]
    middle = (min(levels) + max(levels)) / 2
    assert min(levels) > 0
    assert sum(before <= middle < after for before, after in pairwise(levels)) <= 20


def test_a_flash_passes_and_never_hides_a_stop():
    lighting = Lighting((cue("stop", ["a"]),), (Flash(cue("wrong", ["a", "b"]), ends=1.5),))
    assert lighting.frame(0) == {"a": (255, 255, 255), "b": (255, 48, 0)}
    assert set(lighting.frame(2)) == {"a"}


def test_kinds_of_stop_differ_in_more_than_colour():
    looks = [STYLES[meaning] for meaning in ("stop", "new", "capture", "home", "cursor", "misplaced")]
    assert len({(look.rhythm, look.period) for look in looks}) == len(looks)
