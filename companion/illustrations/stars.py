"""What a ship may find at a star."""

from companion.engine.board import line, polygon
from companion.illustrations.painter import WHITE, Painter, arc, block, mix, oval, polar


def crystals(p: Painter) -> None:
    p.space(80, 58, 90, 0.6)
    p.rays(80, 76, opacity=0.07)
    p.peaks(82, 30, 0.15)
    for x, scale, turn in (
        (30, 0.4, -12),
        (132, 0.45, 14),
        (68, 0.7, -42),
        (92, 0.72, 40),
        (73, 0.9, -18),
        (88, 0.85, 19),
        (80, 1.15, 0),
    ):
        with p.at(x, 83, scale, turn):
            p.fill("M-5 0L-8 -42L0 -54L8 -42L5 0Z", 0.75)
            p.fill("M-5 0L-8 -42L0 -54L-3 -40L-2 0Z", 0.98)
            p.fill("M5 0L8 -42L0 -54L3 -40L2 0Z", 0.52)
    p.hills(82, 3, p.ink)
    p.sparkle(84, 29, 6)
    p.sparkle(57, 42, 3.5)


def living_world(p: Painter) -> None:
    p.space(72, 44)
    with p.at(80, 50, 1.4, 15):
        p.fill(oval(0, 0, 21.2), "#a5e6ff")
        p.fill(oval(0, 0, 20), "#2383d6")
        land = "M-15 -10Q-8 -19 -1 -15Q3 -10 -4 -7Q-2 -1 -8 0Q-11 5 -14 -1Q-19 -4 -15 -10Z"
        p.fill(
            land + "M2 1Q8 -6 15 -2Q20 3 13 8Q10 17 5 15Q6 8 1 7Q-2 4 2 1ZM-10 9Q-5 6 -4 11Q-6 16 -10 9Z",
            "#63c76f",
        )
        p.stroke("M2 -12L11 -12M6 -9L15 -9M-17 4L-6 4M-3 17L4 17M-12 -5L-7 -5", WHITE, 1.6)
        p.shade(21.2)
    p.globe(122, 28, 5, "#d7d9e2")


def neutron_star(p: Painter) -> None:
    p.space(reach=62, brightest=0.62)
    with p.at(80, 50, 1, 20):
        for reach in (11, 18, 26, 35):
            p.stroke(
                oval(-reach, 0, reach, reach * 0.62) + oval(reach, 0, reach, reach * 0.62), 1.05 - reach / 70
            )
    p.sun(80, 50, 7)
    p.sparkle(80, 50, 20)


def pulsar(p: Painter) -> None:
    p.space(reach=70)
    for reach in (16, 26, 38, 52):
        p.stroke(oval(80, 50, reach), 0.95 - reach / 100, 0.7, dashed=True)
    with p.at(80, 50, 1, -28):
        for half, tone in ((16, 0.58), (9, 0.78), (3, 1)):
            p.fill(polygon((-110, -half), (110, half), (110, -half), (-110, half)), tone)
        p.stroke(oval(0, 0, 5, 15), p.accent, 1.2)
    p.sun(80, 50, 6)


def red_giant(p: Painter) -> None:
    p.space(74, 52, 105, 0.6)
    p.stroke(oval(107, 32, 9, 7) + oval(40, 68, 8, 6), "#ff7a3c", 1.5)
    for n in range(6):
        p.fill(oval(74 - n, 52 - n, 36 - n * 4.6), mix("#d92b25", "#ffb554", n / 5))
    p.fill(oval(90, 68, 3, 2) + oval(96, 62, 1.5) + oval(56, 72, 2, 1.3), "#9c1a22")
    p.fill(oval(106, 58, 5), p.ink)
    p.globe(132, 68, 3, 0.7)


def white_dwarf(p: Painter) -> None:
    p.space(80, 42, 60, 0.6)
    p.stroke(oval(80, 42, 44, 27), 0.42, 2.2)
    p.stroke(oval(80, 42, 50, 32), 0.28, 1)
    p.sun(80, 42, 5)
    p.sparkle(80, 42, 17)
    p.peaks(84, 26, 0.3)
    p.hills(90, 4, 0.1)


def black_hole(p: Painter) -> None:
    p.space(brightest=0.5)
    with p.at(80, 50, 1, -14):
        for reach, tone in ((64, 0.42), (54, 0.6), (43, 0.78), (32, 0.98)):
            p.fill(oval(0, 0, reach, reach / 5) + oval(0, 0, 13 + reach / 4.6), tone)
        p.fill(oval(0, 0, 17), "#020208")
        for reach, tone in ((27, 1), (33, 0.9), (39, 0.78)):
            p.stroke(line(*arc(0, 0, reach, reach / 5, 10, 170)), tone, 1.6)


def nebula(p: Painter) -> None:
    p.space(brightest=0.25)
    pick = p.random.uniform
    for layer in range(6):
        spread, size = 62 - layer * 10, 19 - layer * 2.4
        places = (spread * (n / 5 - 1) for n in range(11))
        puffs = (oval(80 + x, 50 - x / 4 + pick(-size, size) * 0.7, size * pick(0.6, 1.1)) for x in places)
        p.fill("".join(puffs), 0.24 + layer * 0.13)
    for x, y, reach in ((80, 49, 11), (56, 46, 4), (106, 50, 5), (98, 30, 3), (62, 68, 3)):
        p.sparkle(x, y, reach)


def derelict(p: Painter) -> None:
    p.space(96, 40, 95, 0.66)
    with p.at(78, 52, 1.15, 16):
        bow = "M-44 2Q-36 -10 -8 -10L-3 -5L-9 -1L-2 3L-7 9L-34 8Z"
        p.fill(bow + "M-28 -8L-24 -16L-14 -16L-12 -9Z", p.ink)
        p.stroke("M-8 -6L4 -7M-6 0L2 1M-6 6L6 8", p.ink, 0.8)
        p.stroke("M-32 -1L-13 -1", 0.4, 1.2, dashed=True)
        p.fill(block(-22, -14, 4, 2), p.accent)
        with p.at(8, 2, 1, 20):
            p.fill("M2 -10L18 -10L30 -20L33 -19L30 -6L36 -7L36 7L30 6L32 17L18 9L3 9L7 4L0 0L5 -4Z", p.ink)
            p.stroke("M11 -5L26 -5M11 0L26 0M11 5L22 5", 0.3, 0.7)
    for n in range(9):
        p.rock(*polar(82, 52, p.random.uniform(18, 34), n * 40), p.random.uniform(0.8, 2), 0.12)


def swarm(p: Painter) -> None:
    p.space(brightest=0.75, reach=100)
    p.rays(80, 50)
    for x, y, scale in ((26, 28, 0.4), (136, 26, 0.45), (34, 74, 0.5), (128, 74, 0.4), (80, 48, 1.25)):
        with p.at(x, y, scale):
            for side in (-1, 1):
                claw = ((6, -8), (22, -20), (32, -2), (22, 24), (24, 0), (19, -9), (11, 2), (14, 14), (5, 8))
                p.fill(polygon(*((side * a, b) for a, b in claw)), p.ink)
            p.fill("M0 -19L10 -7L8 8L0 20L-8 8L-10 -7Z", p.ink)
            p.fill("M-7 -5L-1.5 -1L-5 2ZM7 -5L1.5 -1L5 2ZM0 -11L2 -7L0 -4L-2 -7Z", "#c6ff4d")


MOTIFS = (
    *(crystals, living_world, neutron_star, pulsar, red_giant),
    *(white_dwarf, black_hole, nebula, derelict, swarm),
)
