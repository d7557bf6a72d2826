from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from companion.devices.simulated.rig import SimulatedRig
from companion.engine.board import Space
from companion.table import Effect, LightShow, Wave, cue
from companion.table.lights.animation import Lighting
from companion.table.lights.controller import LightController
from companion.table.lights.shows import RunningShow, ShowView
from tests.features.scenes.samples import samples

RATE = 50
ROW = [Space(str(x), x * 10, 0, 2, "") for x in range(5)]
CROSS = [Space(name, x, y, 2, "") for name, x, y in (("e", 9, 0), ("s", 0, 9), ("w", -9, 0), ("n", 0, -9))]


def running(show, spaces):
    return RunningShow(ShowView("1", 0, show), spaces, 0)


def busiest_second(colours):
    """The most flashes in any second. A flash is a rise by a tenth of one colour, after a fall of as much."""
    rises, rising, extreme = [], False, None
    for tick, level in enumerate(sum(colour) / 765 for colour in colours):
        if extreme is not None and (extreme - level if rising else level - extreme) >= 0.1 / 3:
            rising, extreme = not rising, level
            rises += [tick] * rising
        extreme = level if extreme is None else max(extreme, level) if rising else min(extreme, level)
    return max((sum(first <= tick < first + RATE for tick in rises) for first in rises), default=0)


def most_flashes(frames):
    spaces = {space for frame in frames for space in frame}
    return max(
        (busiest_second([frame.get(space, (0, 0, 0)) for frame in frames]) for space in spaces), default=0
    )


def random_show(generator):
    def wave():
        return Wave(
            generator.choice(get_args(Effect)),
            generator.choice(["#ffffff", "#ff0000", "#00ff00", "#202080"]),
            tuple(generator.sample([space.id for space in ROW], generator.randrange(3))),
            at=generator.uniform(0, 3),
            travel=generator.uniform(0, 1),
            rise=generator.choice([0.1, 0.1, 0.6]),
            hold=generator.choice([0, 0, 0.4]),
            fade=generator.choice([0.1, 0.1, 1]),
        )

    return LightShow(generator.uniform(1, 4), tuple(wave() for _ in range(8)), generator.choice([0, 0.5, 1]))


def test_the_count_of_flashes_sees_a_strobe():
    assert busiest_second([(255 * (tick // 5 % 2), 0, 0) for tick in range(200)]) == 5


@pytest.mark.parametrize(
    ("wave", "spaces", "order"),
    [
        (Wave("ripple", "#ffffff", ("0",)), ROW, "01234"),
        (Wave("ripple", "#ffffff", ("0",), reach=0.5), ROW, "012"),
        (Wave("close", "#ffffff", ("0",)), ROW, "43210"),
        (Wave("sweep", "#ffffff", angle=180), ROW, "43210"),
        (Wave("comet", "#ffffff", ("3", "1", "gone", "2")), ROW, "312"),
        (Wave("beam", "#ffffff", ("3", "1")), ROW, "321"),
        (Wave("spin", "#ffffff", angle=-100), CROSS, "nesw"),
        (Wave("glow", "#ffffff", ("2",)), ROW, "2"),
        (Wave("glow", "#ffffff", ("gone",)), ROW, ""),
    ],
)
def test_each_effect_crosses_the_spaces_by_where_they_are(wave, spaces, order):
    show = running(LightShow(2, (wave,)), spaces)
    assert "".join(dict.fromkeys(space for tick in range(100) for space in show.frame(tick / RATE))) == order


def test_a_wave_rises_holds_and_fades():
    show = running(LightShow(4, (Wave("glow", "#c86400", ("0",), at=1, rise=0.5, hold=1, fade=1),)), ROW)
    seen = [show.frame(moment).get("0") for moment in (0.9, 1.25, 2, 3, 3.6)]
    assert seen == [None, (100, 50, 0), (200, 100, 0), (100, 50, 0), None]


def test_a_show_darkens_the_standing_lights_but_never_a_guide_to_a_pawn():
    show = running(LightShow(2, (Wave("glow", "#00ff00", ("1", "2", "3"), hold=2),)), ROW)
    cues = (cue("turn", ["0"], "#ff0000"), cue("home", ["1"]), cue("belongs", ["2"], "#0000ff"))
    lighting = Lighting(cues, show=show)
    assert lighting.frame(1) == {"1": (61, 255, 138), "2": (0, 0, 255), "3": (0, 255, 0)}
    assert lighting.frame(2) == Lighting(cues).frame(2)


@pytest.mark.parametrize("name", samples())
def test_each_scene_lights_the_board_and_flashes_at_most_twice_a_second(name):
    sample = samples()[name]
    show = running(sample.show, sample.board.spaces)
    frames = [show.frame(tick / RATE) for tick in range(round(sample.show.seconds * RATE) + 1)]
    assert 1 <= most_flashes(frames) <= 2
    assert frames[0] == frames[-1] == {}
    assert len(sample.show.waves) == len(sample.rule.lights)


@pytest.mark.parametrize("count", [60, pytest.param(3000, marks=pytest.mark.soak)])
def test_no_file_can_make_a_show_flash_more_than_three_times_a_second(count):
    for seed in range(count):
        lighting = Lighting((cue("turn", ["2"]),), show=running(random_show(Random(seed)), ROW))
        assert most_flashes([lighting.frame(tick / RATE) for tick in range(5 * RATE)]) <= 3, seed


@pytest.mark.parametrize("count", [25, pytest.param(1500, marks=pytest.mark.soak)])
def test_shows_that_cut_each_other_short_flash_at_most_three_times_a_second(count, tmp_path):
    shipped = [sample for sample in samples().values() if sample.game == "trivia"]
    rig = SimulatedRig(tmp_path)
    rig.show = lambda colours: None
    for seed in range(count):
        generator, lights, frames = Random(seed), LightController(rig), []
        spaces = ROW if seed % 2 else shipped[0].board.spaces
        starts = [0]
        while starts[-1] < 8 * RATE:
            starts.append(starts[-1] + generator.randint(3, generator.choice([15, 50, 150])))
        for start, end in pairwise(starts):
            show = random_show(generator) if seed % 2 else generator.choice(shipped).show
            lights.play_show(show, spaces, 1, start / RATE)
            lights.show([cue("turn", [spaces[2].id], "#ff5a52")], start / RATE)
            frames += [lights.lighting.frame(tick / RATE) for tick in range(start, end)]
        assert most_flashes(frames) <= 3, seed
