"""Who and what a ship meets in flight. Each shows how a meeting opens, and never how it ends."""

from companion.engine.board import line, polygon
from companion.illustrations.painter import WHITE, Painter, arc, block, dome, oval, polar


def contact(p: Painter) -> None:
    """Something is out there, and that is all that is known."""
    p.space(brightest=0.25)
    p.fill(oval(80, 50, 34), 0.12)
    for n in range(6):
        p.fill(polygon((80, 50), *arc(80, 50, 34, 34, -100 + n * 13, -22)), 0.2 + n * 0.08)
    p.stroke(oval(80, 50, 11) + oval(80, 50, 23) + "M46 50L114 50M80 16L80 84", 0.62, 0.4)
    p.stroke(oval(80, 50, 34) + line((80, 50), polar(80, 50, 34, -22)), 0.95, 1.2)
    p.stroke(oval(95, 35, 5), WHITE, 0.5)
    p.fill(oval(95, 35, 2.4), p.accent)


def barge(p: Painter) -> None:
    p.space(brightest=0.58, reach=95)
    p.globe(132, 24, 8, 0.6)
    with p.at(80, 56):
        p.stroke("M-12 0L-12 -36M14 0L14 -29", p.ink, 1)
        p.fill("M-11 -35Q10 -26 6 -9L-11 -9ZM15 -28Q31 -20 28 -8L15 -8Z", 0.97)
        p.fill("M-13 -32Q-28 -22 -30 -9L-13 -9Z", 0.8)
        p.fill(block(-22, -4, 9, 8) + block(2, -3, 8, 7) + dome(19, 4, 7, 8), p.accent)
        p.fill("M-44 -10Q-38 3 -26 3L28 3Q40 2 46 -12Q46 17 22 18L-22 18Q-42 16 -44 -10Z", p.ink)
        p.stroke("M-36 6Q-30 8 -24 8L26 8Q34 8 39 4", 0.75, 0.9)
        p.stroke("M-44 -10Q-24 -16 -12 -36M14 -29Q28 -14 46 -12", 0.85, 0.3)
        for x, y in (
            (-45, -5),
            (-32, -12),
            (-21, -20),
            (24, -16),
            (36, -10),
            (48, -7),
            (-16, 22),
            (0, 23),
            (16, 22),
        ):
            p.fill(oval(x, y, 4), 0.9, 0.3)
            p.fill(oval(x, y, 1.7, 2.3), "#ffd45e")


def visitor(p: Painter) -> None:
    p.space(80, 42, 85, 0.8)
    p.rays(80, 36, 18)
    with p.at(80, 50):
        p.fill(
            "M0 -27Q9 -24 8 -11Q14 -6 26 2L22 14L12 7Q14 30 22 50"
            "L-22 50Q-14 30 -12 7L-22 14L-26 2Q-14 -6 -8 -11Q-9 -24 0 -27Z",
            0.08,
        )
        p.fill(oval(-2.8, -16, 1.6, 2.4) + oval(2.8, -16, 1.6, 2.4), p.accent)
        p.fill(oval(-28, 4, 4.5, 1.7) + oval(28, 4, 4.5, 1.7), 1)
        for x, y, reach in ((0, 2, 4), (-5, 15, 2), (6, 22, 3), (-7, 33, 2.5), (8, 40, 1.5)):
            p.sparkle(x, y, reach, p.accent)


def raider(p: Painter) -> None:
    p.space(96, 42, 105, 0.7)
    p.sun(98, 40, 17)
    p.stroke("M52 62L6 84M60 68L26 92", "#ff4a3d", 2.2)
    p.stroke("M52 62L6 84M60 68L26 92", WHITE, 0.7)
    p.raider(86, 50, 1.2, -20)


def blockade(p: Painter) -> None:
    p.space(94, 48, 95, 0.62)
    p.stroke("M66 4L66 96", "#ff4a3d", 1.2, dashed=True)
    p.raider(98, 48, 1.2, 8)
    p.rocket(44, 64, 0.6, -12, burning=False)


def unmasked(p: Painter) -> None:
    p.space(brightest=0.75, reach=100)
    p.rays(80, 50)
    for x, y, turn in ((40, 30, -40), (122, 74, 130), (116, 24, 50)):
        with p.at(x, y, 1, turn):
            p.fill("M-6 -10Q10 -4 7 10L2 6L-1 10L-6 7Z", 0.97)
    p.fill(
        "".join(oval(x, y, 1.7, 2.3) for x, y in ((52, 74), (66, 82), (92, 80), (36, 62), (62, 24))),
        "#ffd45e",
    )
    p.raider(82, 50, 1.25)


def distress(p: Painter) -> None:
    p.space(122, 84, 135, 0.8)
    p.sun(126, 88, 32)
    for reach in (17, 24, 31):
        p.stroke(line(*arc(72, 46, reach, reach, 175, 275)), p.accent, 1.3)
    p.fill("".join(oval(58 - n * 6, 42 - n * n / 2, 2 + n / 2) for n in range(5)), 0.3)
    p.rocket(76, 50, 0.9, 32, burning=False)


def ambush(p: Painter) -> None:
    p.space(brightest=0.6)
    p.stroke("M108 34L95 42M108 68L96 59M52 38L64 43", "#ff4a3d", 1.3)
    p.stroke(oval(80, 51, 17), p.accent, 1, dashed=True)
    p.rocket(80, 51, 0.55, -10, burning=False)
    for x, y, turn in ((122, 27, -28), (122, 77, 32), (36, 31, 203)):
        p.raider(x, y, 0.55, turn)
    p.sparkle(95, 42, 6)
    p.sparkle(64, 43, 4)


def wormhole(p: Painter) -> None:
    p.space(brightest=0.2)
    with p.at(80, 50, 1, -16):
        for n in range(9):
            p.fill(oval(n * 1.2, 0, 62 * 0.83**n, 37 * 0.86**n), 0.2 + n * 0.1)
        for n in range(9):
            turns = (polar(0, 0, 14 + step * 3.6, n * 40 + step * 7) for step in range(13))
            p.stroke(line(*((x + 6, y * 0.62) for x, y in turns)), 0.9, 0.4)
        p.fill(oval(10, 0, 10, 8), 0)
        p.sparkle(8, -1, 3.5)
        p.sparkle(14, 3, 1.8, p.accent)
    p.rocket(50, 64, 0.45, -22)


def smuggler(p: Painter) -> None:
    p.space(brightest=0.42)
    p.rock(20, 78, 24, 0.12)
    p.rock(144, 30, 17, 0.14)
    p.fill("M74 38L86 38L108 84L52 84Z", 0.95, 0.25)
    p.fill("M44 34L62 23L104 21L118 14L114 30L120 38L60 41Z", p.ink)
    p.stroke("M44 34L62 23L104 21L118 14M90 26L100 35M100 26L90 35", 0.75, 0.7)
    p.fill("M54 32L64 26L72 26L68 32Z", p.accent)
    for x, y, turn in ((72, 56, -14), (88, 69, 12)):
        with p.at(x, y, 1, turn):
            p.fill(block(-7, -7, 14, 14), 0.88)
            p.stroke(block(-5, -5, 10, 10) + "M-5 -5L5 5M5 -5L-5 5", 0.4, 0.9)


def hoard(p: Painter) -> None:
    p.space(80, 54, 90, 0.66)
    p.rays(80, 54)
    p.raider(30, 26, 0.45, 190)
    p.raider(130, 24, 0.45, -10)
    p.fill("M56 54L59 32Q80 22 101 32L104 54Z", p.ink)
    p.fill(dome(80, 55, 22, 12), "#ffd45e")
    p.fill(block(55, 54, 50, 24), 0.14)
    p.stroke(block(55, 54, 50, 24) + "M65 54L65 78M95 54L95 78M56 52L59 32Q80 22 101 32L104 52", 0.82, 1.5)
    p.fill("M80 58L85 64L80 71L75 64ZM70 45L74 49L70 53L66 49Z", p.accent)
    p.sparkle(88, 44, 6)
    p.hills(80, 3, p.ink)


def inspection(p: Painter) -> None:
    p.space(brightest=0.36)
    for x, y, ends in ((34, 24, "L112 44L74 82Z"), (128, 22, "L50 44L92 82Z")):
        p.fill(f"M{x} {y}{ends}", 1, 0.2)
        p.fill(oval(x, y, 9, 2.5) + oval(x, y, 5), 0.75)
        p.fill(oval(x, y, 2.5), WHITE)
    p.stroke(
        "M30 76L130 76M30 82L130 82" + "".join(f"M{x} 82L{x + 5} 76L{x + 10} 82" for x in range(30, 130, 10)),
        0.6,
    )
    p.stroke("M66 76L70 60M96 76L92 60", 0.6, 1.5)
    p.rocket(80, 55, 1.25, burning=False)


MOTIFS = (
    *(contact, barge, visitor, raider, blockade, unmasked),
    *(distress, ambush, wormhole, smuggler, hoard, inspection),
)
