"""Landscapes, journeys and the homes of other peoples."""

from companion.engine.board import line, polygon
from companion.illustrations.painter import WHITE, Painter, arc, block, dome, oval, polar


def ringed_world(p: Painter) -> None:
    p.space(70, 44)
    p.globe(80, 50, 24, 0.7, ringed=True)
    p.globe(126, 72, 6, p.accent)
    p.globe(40, 26, 3.5, 0.95)


def moonrise(p: Painter) -> None:
    p.sky(70)
    p.sun(80, 50, 21)
    p.fill(oval(72, 42, 4) + oval(88, 51, 5.5) + oval(85, 37, 2) + oval(73, 56, 2.5), 0.9)
    p.globe(118, 25, 6, p.accent)
    p.peaks(69, 32, 0.36)
    p.water(69)
    p.fill("M0 72L30 70L52 74L66 74L58 82L62 100L0 100Z", p.ink)
    p.explorer(57, 74)


def comet(p: Painter) -> None:
    p.sky(88, 0.55)
    with p.at(64, 53, 1, -24):
        for half, length, tone in ((13, 120, 0.45), (9.5, 96, 0.62), (6.5, 70, 0.8), (4, 44, 1)):
            p.fill(
                polygon(
                    *arc(0, 0, half, half, 90, 270), (length, -half), (length / 2, 0), (length, half / 2)
                ),
                tone,
            )
        p.sparkle(0, 0, 13)
    p.peaks(86, 26, 0.2)
    p.hills(90, 5, p.ink)


def arches(p: Painter) -> None:
    p.sky(72, 0.88)
    p.sun(76, 56, 9)
    p.sun(92, 47, 3.5)
    p.fill("M0 72L6 54L22 54L28 72ZM126 72L132 50L146 50L150 60L160 60L160 72Z", 0.5)
    p.hills(70, 4, 0.58)
    p.fill(
        "M36 82L43 50L47 33L62 24L98 22L114 30L120 54L128 82L106 82L105 52Q99 34 80 35Q60 36 58 56L55 82Z",
        0.2,
    )
    p.fill("M36 82L43 50L47 33L62 24L98 22L66 28L53 37L49 56L46 82Z", 0.38)
    p.hills(79, 6, 0.33)
    p.hills(90, 6, 0.12)
    p.explorer(80, 79, 0.8)


def asteroids(p: Painter) -> None:
    p.space(104, 36, 95, 0.62)
    p.sun(104, 36, 7)
    for n in range(22):
        p.rock(n * 7.5, 76 - n * 2 + p.random.uniform(-12, 12), p.random.uniform(1, 3.2))
    for x, y, radius in ((46, 30, 11), (116, 72, 15), (20, 80, 17), (146, 22, 8)):
        p.rock(x, y, radius, 0.22)
    p.rocket(78, 54, 0.75, -22)


def galaxy(p: Painter) -> None:
    p.space(brightest=0.3)
    with p.at(80, 50, 1, -20):
        for reach, tone in ((52, 0.25), (38, 0.35), (26, 0.48)):
            p.fill(oval(0, 0, reach, reach * 0.48), tone)
        for width, tone in ((0.26, 0.58), (0.1, 0.85)):
            for start in (0, 120, 240):
                edges = [
                    [
                        polar(0, 0, (6 + n * 1.5) * (1 + side * width * (1 - n / 40)), start + n * 9)
                        for n in range(41)
                    ]
                    for side in (1, -1)
                ]
                p.fill(polygon(*((x, y * 0.48) for x, y in edges[0] + edges[1][::-1])), tone)
        p.fill(oval(0, 0, 13, 7), 0.9)
        p.sparkle(0, 0, 13)


def cruiser(p: Painter) -> None:
    p.space(60, 130, 150, 0.75)
    p.fill(oval(50, 178, 110), 0.85)
    p.fill(oval(50, 179.5, 110), 0.4)
    p.stroke("M14 82Q40 76 66 80M50 90Q80 87 108 96M4 94L30 91", 0.58, 2.4)
    p.globe(128, 26, 8, 0.8)
    p.rocket(86, 46, 1.35, -20)


def outpost(p: Painter) -> None:
    p.sky(70, 0.65)
    p.globe(112, 30, 13, 0.75, ringed=True)
    p.peaks(70, 24, 0.3)
    p.stroke("M56 70L60 32L64 70M57 60L63 54L58.5 48L61.5 42", p.ink, 1)
    with p.at(60, 31, 1, -35):
        p.fill(polygon(*arc(0, -4, 9, 5, 0, 180)), WHITE)
        p.stroke("M0 -4L0 -10", WHITE)
        p.fill(oval(0, -10, 1.2), p.accent)
    p.fill(block(48, 66, 62, 6), 0.15)
    for x, radius in ((46, 10), (110, 11), (82, 20)):
        p.fill(dome(x, 72, radius), 0.92)
        p.fill(
            polygon(*arc(x, 72, radius, radius, 270, 360), *arc(x, 72, radius / 2, radius, 360, 270)), 0.68
        )
        p.stroke(
            line((x - radius * 0.7, 72 - radius * 0.35), (x + radius * 0.7, 72 - radius * 0.35)),
            0.15,
            radius / 7,
        )
    p.fill(dome(82, 72, 4, 11), p.accent)
    p.fill(block(0, 72, 160, 28), 0.17)
    p.fill("M78 72L86 72L102 100L62 100Z", 0.34)
    p.rock(28, 86, 6, 0.1)
    p.explorer(92, 88, 0.85)


def city(p: Painter) -> None:
    p.sky(76)
    p.sun(80, 48, 24)
    for x in range(4, 160, 11):
        p.fill(block(x, p.random.uniform(52, 68), 9, 30), 0.45)
    for x, top, half in (
        (30, 48, 5),
        (130, 44, 5),
        (47, 38, 5),
        (113, 36, 5),
        (64, 34, 5),
        (97, 42, 5),
        (80, 16, 7),
    ):
        with p.at(x, top):
            p.fill(f"M0 -4Q1 10 {half} 18L{half} 64L{-half} 64L{-half} 18Q-1 10 0 -4Z", 0.14)
            p.fill(oval(0, 15, half + 4, 1.8), 0.24)
            p.stroke("M-2 22L-2 50M2 22L2 50", 0.9, 0.8, dashed=True)
            p.fill(oval(0, -4, 1), p.accent)
    p.stroke("M0 70Q80 58 160 70", p.accent, 1)
    p.water(78)


def garden(p: Painter) -> None:
    p.sky(74)
    p.sun(80, 46, 22)
    p.hills(68, 8, 0.45)
    p.hills(78, 7, 0.28)
    for x, scale, turn in ((20, 0.75, -6), (140, 0.8, 8), (48, 0.7, -10), (113, 0.65, 10), (80, 1.15, 0)):
        with p.at(x, 88, scale, turn):
            p.stroke("M0 0L0 -44", 0.08, 1.6)
            for y, lean, size in ((-10, 62, 1), (-22, 50, 0.85), (-33, 40, 0.6)):
                for side in (-1, 1):
                    with p.at(0, y, size, side * lean):
                        p.fill("M0 0Q-9 -13 0 -25Q9 -13 0 0Z", 0.1 if side > 0 else 0.2)
                        p.stroke("M0 -3L0 -19", 0.62)
            p.fill("M0 -42Q-9 -45 -7 -54L-3 -50L0 -57L3 -50L7 -54Q9 -45 0 -42Z", p.accent)
    p.hills(88, 4, p.ink)


def observatory(p: Painter) -> None:
    p.sky(84, 0.62)
    chain = ((100, 28), (111, 17), (124, 24), (133, 38), (119, 40), (111, 17))
    p.stroke(line(*chain), 0.75, 0.4)
    for x, y in chain:
        p.sparkle(x, y, 3)
    p.peaks(84, 28, 0.27)
    with p.at(76, 54, 1, -42):
        p.fill(block(0, -3.5, 28, 7), p.accent)
        p.fill(block(26, -4.7, 4, 9.4), WHITE)
    p.fill(dome(76, 58, 20), 0.95)
    p.fill(polygon(*arc(76, 58, 15, 19.5, 280, 360), *arc(76, 58, 7, 19.8, 360, 275)), 0.2)
    p.fill(block(57, 58, 38, 22), 0.5)
    p.fill(block(54, 57, 44, 3), 0.16)
    p.fill(dome(76, 79, 4, 13) + dome(64, 71, 2, 6) + dome(88, 71, 2, 6), 1)
    p.fill("M0 100L0 94L36 86L50 78L102 78L120 88L160 94L160 100Z", p.ink)


def market(p: Painter) -> None:
    p.space(brightest=0.6)
    p.stroke("M0 14Q80 34 160 14", 0.8, 0.4)
    for x in (12, 34, 56, 104, 126, 148):
        p.fill(oval(x, 28 - (x - 80) ** 2 / 640, 2.6, 3.6), p.accent if x % 4 else 0.9)
    p.fill("M64 80Q77 76 78 66L78.5 32L81.5 32L82 66Q83 76 96 80Z", 0.95)
    p.stroke("M52 39Q66 31 80 35Q94 31 108 35", 0.95, 2)
    p.sparkle(80, 28, 7)
    p.globe(52, 56, 7, p.accent)
    p.fill("M102 58L100 50L108 44L116 50L114 58Z", WHITE)
    for x, y in ((52, 39), (108, 35)):
        with p.at(x, y):
            p.stroke("M-13 23L0 0L13 23", 0.9, 0.5)
            p.fill(polygon(*arc(0, 23, 14, 6, 0, 180)), 0.8)
    p.fill(block(0, 80, 160, 20), 0.1)
    for x, count in ((28, 5), (40, 2), (120, 3), (132, 6)):
        p.stroke("".join(line((x - 4, 79 - n * 2.6), (x + 4, 79 - n * 2.6)) for n in range(count)), 0.8, 2)


def hall(p: Painter) -> None:
    p.sky(76)
    p.rays(80, 60)
    p.hills(72, 5, 0.36)
    p.fill(block(52, 44, 56, 30), 0.18)
    p.fill(dome(80, 36, 17, 15), p.accent)
    p.sparkle(80, 18, 4)
    p.fill("M46 45L80 29L114 45Z", 1)
    p.fill("M60 42.5L80 33L100 42.5Z", 0.6)
    p.fill("".join(block(51 + n * 10.6, 46, 5, 26) for n in range(6)), 0.96)
    p.fill(block(0, 78, 160, 22), 0.14)
    for step in range(5):
        p.fill(block(47 - step * 5, 72 + step * 3.4, 66 + step * 10, 3.5), 0.88 - step * 0.13)
    for x in (14, 30, 130, 146):
        with p.at(x, 42):
            p.stroke("M0 -4L0 40", p.ink, 0.8)
            p.fill("M-4 0L4 0L4 20L0 16L-4 20Z", p.accent if x in (30, 130) else 0.98)


def gateway(p: Painter) -> None:
    p.space(80, 48, 90, 0.55)
    p.peaks(78, 26, 0.16)
    for n in range(6):
        with p.at(80, 47, 1 - n * 0.15):
            p.fill("M0 -32L26 0L0 32L-26 0Z", 0.5 + n * 0.1)
    p.stroke("M80 11L110 47L80 83L50 47Z", p.accent, 1.2)
    p.fill("M70 78L90 78L118 100L42 100Z", 0.42)
    for x, y, radius in ((42, 36, 4), (119, 32, 5), (112, 62, 2.5), (50, 62, 2)):
        p.rock(x, y, radius, 0.4)
    p.fill("M80 55Q84 56 83 62Q87 68 87 82L73 82Q73 68 77 62Q76 56 80 55Z", p.ink)
    p.stroke("M90 58L90 82M84 66L90 68", p.ink, 0.9)


def freighter(p: Painter) -> None:
    p.space(118, 70, 110, 0.55)
    p.globe(126, 80, 26, 0.62)
    with p.at(80, 48, 1, -10):
        p.fill("M-42 -4L-74 0L-42 4Z", 0.9)
        p.fill(block(-38, -1.5, 66, 3) + "M-44 -7L-34 -4L-34 4L-44 7Z", WHITE)
        for n in range(8):
            x, y = -31 + n // 2 * 13, -12 + n % 2 * 14
            p.fill(block(x, y, 11.5, 10), (p.accent, 0.8, 0.65)[n % 3])
            p.stroke("".join(line((x + a, y + 2), (x + a, y + 8)) for a in (3, 5.8, 8.6)), 0.25, 0.5)
        p.fill("M23 -9L34 -9Q44 -5 45 4L40 9L23 9Z", WHITE)
        p.fill("M32 -6Q39 -4 41 1L32 1Z", 0.25)


def chart(p: Painter) -> None:
    p.space(brightest=0.36)
    p.stroke("".join(oval(80, 50, reach) for reach in (18, 36, 54, 72)), 0.5, 0.3)
    p.stroke("".join(line((80, 50), polar(80, 50, 100, n * 30)) for n in range(12)), 0.42, 0.25)
    stops = ((34, 66), (56, 36), (80, 58), (104, 34), (126, 56))
    p.stroke(line(*stops), WHITE, 0.8, dashed=True)
    for (x, y), radius in zip(stops, (4, 6, 9, 5, 4), strict=True):
        p.globe(x, y, radius, p.accent if radius == 5 else 0.8)
    p.stroke(oval(104, 34, 9) + "M104 21L104 26M104 42L104 47M91 34L96 34M112 34L117 34", p.accent, 0.9)


MOTIFS = (
    *(ringed_world, moonrise, comet, arches, asteroids, galaxy, cruiser, outpost),
    *(city, garden, observatory, market, hall, gateway, freighter, chart),
)
