"""Emblems for the subjects of questions."""

from companion.engine.board import line, polygon
from companion.illustrations.painter import WHITE, Painter, block, oval, polar


def hourglass(p: Painter) -> None:
    p.space(brightest=0.55)
    p.stroke(oval(80, 50, 40), 0.7, 0.5)
    p.stroke("".join(line(polar(80, 50, 35, n * 30), polar(80, 50, 40, n * 30)) for n in range(12)), 0.85, 1)
    p.globe(*polar(80, 50, 40, -25), 5, p.accent)
    with p.at(80, 50, 1, 12):
        glass = "M-14 -24C-16 -8 -2 -6 -2 0C-2 6 -16 8 -14 24L14 24C16 8 2 6 2 0C2 -6 16 -8 14 -24Z"
        p.fill(glass, 0.16)
        p.fill("M-11 -14L11 -14Q8 -8 0 -2Q-8 -8 -11 -14ZM-13 24Q-6 20 0 13Q6 20 13 24Z", p.accent)
        p.stroke("M0 -2L0 13", p.accent, 0.7, dashed=True)
        p.stroke(glass, WHITE, 1)
        p.stroke("M-18 -25L18 -25M-18 25L18 25", 0.9, 3.6)


def machine(p: Painter) -> None:
    p.space(brightest=0.42)
    for turn in (0, 180):
        with p.at(80, 50, 1, turn):
            p.stroke("M30 0L48 0L56 -8L80 -8M34 14L52 14L60 22L70 22M30 -22L44 -22L52 -30L66 -30", 0.58, 0.8)
            p.fill(oval(70, 22, 2) + oval(66, -30, 2), p.accent)
    p.cog(68, 53, 23, 0.9, 0.3)
    p.cog(100, 37, 15, p.accent, 0.2)
    p.cog(98, 66, 11, 0.66, 0.2)


def laboratory(p: Painter) -> None:
    p.space(brightest=0.5)
    for turn in (-24, 24):
        with p.at(80, 52, 1, turn):
            p.stroke(oval(0, 0, 48, 15), 0.75)
            p.fill(oval(turn * 2, 0, 3), WHITE)
    with p.at(80, 52):
        flask = "M-5 -22L-5 -7L-19 18Q-21 24 -14 24L14 24Q21 24 19 18L5 -7L5 -22Z"
        p.fill(flask, 0.18)
        p.fill("M-11.5 5Q-5 2 0 5Q6 8 11.5 5L19 18Q21 24 14 24L-14 24Q-21 24 -19 18Z", p.accent)
        p.stroke(flask + "M-7 -22L7 -22", WHITE, 1.4)
        p.fill(
            oval(-5, 16, 2.4) + oval(5, 12, 1.5) + oval(1, -3, 1.6) + oval(2, -28, 2) + oval(-3, -33, 1.2), 1
        )


def theatre(p: Painter) -> None:
    p.space(brightest=0.45)
    p.fill("M30 0L42 0L112 82L56 82ZM130 0L118 0L48 82L104 82Z", 1, 0.14)
    p.fill(block(0, 80, 160, 20), 0.14)
    p.fill(oval(80, 83, 36, 5), 0.6)
    for x, y, turn, colour, mouth in (
        (94, 54, 14, p.accent, "M-6 11Q0 2 6 11Q0 8 -6 11Z"),
        (68, 47, -12, WHITE, "M-8 5Q0 18 8 5Q0 8 -8 5Z"),
    ):
        with p.at(x, y, 1.1, turn):
            p.fill("M-14 -17Q0 -11 14 -17C17 4 10 18 0 19C-10 18 -17 4 -14 -17Z", colour)
            p.fill("M-10 -3Q-7 -9 -3 -3Q-7 -4 -10 -3ZM10 -3Q7 -9 3 -3Q7 -4 10 -3Z" + mouth, 0.08)
    for edge, side in ((0, 1), (160, -1)):
        for width, tone in ((42, 0.62), (31, 0.5), (20, 0.6), (10, 0.46)):
            top, waist = edge + side * width, edge + side * width * 0.4
            p.fill(
                f"M{edge} 0L{top} 0Q{top} 42 {waist:.1f} 62L{edge + side * width * 0.6:.1f} 100L{edge} 100Z",
                tone,
            )


def trophy(p: Painter) -> None:
    p.space(brightest=0.6)
    p.rays(80, 46)
    for n in range(26):
        with p.at(p.random.uniform(10, 150), p.random.uniform(8, 90), 1, n * 47):
            p.fill(block(0, 0, 3, 1.3), p.accent if n % 2 else 0.9)
    with p.at(80, 50):
        p.stroke("M-15 -19C-32 -22 -28 -2 -10 1M15 -19C32 -22 28 -2 10 1", "#e9a73a", 2.6)
        p.fill("M-17 -25L17 -25Q17 4 3 8L3 15L10 20L-10 20L-3 15L-3 8Q-17 4 -17 -25Z", "#ffd45e")
        p.fill("M9 -25L17 -25Q17 4 3 8L3 15L10 20L2 20L0 7Q10 0 9 -25Z", "#e9a73a")
        p.fill(block(-14, 20, 28, 8), p.ink)
        p.fill(block(-7, 22.5, 14, 3), "#ffd45e")
        p.fill(polygon(*(polar(-2, -11, 3 if n % 2 else 7, n * 36 - 90) for n in range(10))), WHITE)


def book(p: Painter) -> None:
    p.space(80, 56, 85, 0.55)
    p.fill("M80 70L30 0L130 0Z", 1, 0.12)
    with p.at(80, 72):
        p.fill("M0 7L-44 5L-38 -14L38 -14L44 5Z", p.accent)
        for side, colour in ((-1, WHITE), (1, 0.92)):
            p.fill(f"M0 4Q{side * 16} -4 {side * 40} 1L{side * 33} -19Q{side * 14} -24 0 -15Z", colour)
            rows = (
                f"M{side * 5} {y}Q{side * 16} {y - 5} {side * (33 + y // 3)} {y - 3}" for y in (-12, -7, -2)
            )
            p.stroke("".join(rows), 0.5, 0.7)
    p.globe(80, 34, 9, 0.75, ringed=True)
    p.globe(54, 40, 3, p.accent)
    p.sparkle(106, 40, 4)


MOTIFS = (hourglass, machine, laboratory, theatre, trophy, book)
