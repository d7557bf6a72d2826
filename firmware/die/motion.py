"""Telling a throw or a shake from a nudge, from 100 samples a second, in g."""

STILL_G = 0.06
STILL_SAMPLES = 40
FALLING_G, FALLING_SAMPLES = 0.35, 6
JOLT_G, JOLT_SAMPLES = 0.4, 3
# 75 degrees. The hardest sideways shove that a 2 g chip can read tilts it by 71.
TURNED_COSINE, TURNED_SAMPLES = 0.26, 3
SWING_G, SWINGS = 0.7, 4


def dot(one, other) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]


def direction(vector) -> tuple[float, float, float]:
    size = dot(vector, vector) ** 0.5 or 1
    return vector[0] / size, vector[1] / size, vector[2] / size


class Motion:
    """`up` is the direction of gravity at the last rest. `thrown` and `shaken` tell what led up to it."""

    def __init__(self) -> None:
        self.up = None
        self.at_rest = self.thrown = self.shaken = False
        self._anchor = self._total = (0, 0, 0)
        self._still = 0
        self._begin()

    @property
    def tumbling(self) -> bool:
        return self._fell or (self._turned >= TURNED_SAMPLES and self._jolts >= JOLT_SAMPLES)

    def update(self, sample) -> bool:
        """True once, each time that it comes to rest."""
        size = dot(sample, sample) ** 0.5
        drift = max([abs(sample[axis] - self._anchor[axis]) for axis in range(3)])
        if drift > STILL_G or not 0.8 < size < 1.2:
            self._anchor, self._total, self._still, self.at_rest = sample, (0, 0, 0), 0, False
        if self.at_rest:
            return False
        if self.up:
            self._count(sample, size)
        self._still += 1
        self._total = [self._total[axis] + sample[axis] for axis in range(3)]
        if self._still < STILL_SAMPLES:
            return False
        self.thrown = self.tumbling
        self.shaken = self._swings >= SWINGS
        self.up, self.at_rest = direction(self._total), True
        self._begin()
        return True

    def _begin(self) -> None:
        self._fell = False
        self._falling = self._jolts = self._turned = self._swings = 0
        self._last_swing = None

    def _count(self, sample, size: float) -> None:
        self._falling = self._falling + 1 if size < FALLING_G else 0
        self._fell = self._fell or self._falling >= FALLING_SAMPLES
        self._jolts += abs(size - 1) > JOLT_G
        self._turned += size > FALLING_G and dot(sample, self.up) / size < TURNED_COSINE
        push = [sample[axis] - self.up[axis] for axis in range(3)]
        if dot(push, push) > SWING_G**2 and (self._last_swing is None or dot(push, self._last_swing) < 0):
            self._last_swing = push
            self._swings += 1
