"""The steps of a game. They are saved, so a tag must never change."""

from msgspec import Struct

from companion.engine.roll_off import RollOff


class MissionsStep(Struct, tag_field="step"):
    pass


class Briefing(MissionsStep, tag="briefing"):
    """Players scan the printed mission cards that they were dealt."""


class AtHelm(MissionsStep, tag="at-helm"):
    """The speed is not yet chosen."""


class Warping(MissionsStep, tag="warping"):
    dice: tuple[int, int]


class Teleporting(MissionsStep, tag="teleporting"):
    pass


class Arriving(MissionsStep, tag="arriving"):
    """A ship could have reached its stop on either starpath, and the mover says which."""

    ship: int


class Sending(MissionsStep, tag="sending"):
    rivals: list[int]


class DrawingStarCard(MissionsStep, tag="drawing"):
    """A real star card is being drawn."""


class Claiming(MissionsStep, tag="claiming"):
    """The player on move has no marker left for the star."""


AnyStep = (
    Briefing | RollOff | AtHelm | Warping | Teleporting | Arriving | Sending | DrawingStarCard | Claiming
)
