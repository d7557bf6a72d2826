"""The steps of a turn. They are saved, so a tag must never change. A `path` is a key of `Box.effects`."""

from msgspec import Struct

from companion.engine.prompts import Face
from companion.engine.roll_off import RollOff


class DataStep(Struct, frozen=True, tag_field="step"):
    pass


class Starting(DataStep, frozen=True, tag="starting"):
    """A turn has begun, which its player may have to miss."""


class Rolling(DataStep, frozen=True, tag="rolling"):
    again: bool = False


class Escaping(DataStep, frozen=True, tag="escaping"):
    """A waiting player throws to be freed."""


class Walking(DataStep, frozen=True, tag="walking"):
    count: int
    colours: tuple[str, ...] = ()
    land: bool = True


class Jumping(DataStep, frozen=True, tag="jumping"):
    spaces: tuple[str, ...]
    """The player picks one."""
    land: bool = True


class Landing(DataStep, frozen=True, tag="landing"):
    space: str


class Leaving(DataStep, frozen=True, tag="leaving"):
    """A space's effects are over, and its jump comes next."""

    space: str


class Doing(DataStep, frozen=True, tag="doing"):
    path: str


class Choosing(DataStep, frozen=True, tag="choosing"):
    path: str


class Testing(DataStep, frozen=True, tag="testing"):
    path: str


class Stealing(DataStep, frozen=True, tag="stealing"):
    path: str


class PickingCategory(DataStep, frozen=True, tag="picking-category"):
    path: str


class Answering(DataStep, frozen=True, tag="answering"):
    path: str
    deck: str
    place: tuple[int, int]
    serial: int
    """Counts the questions of this game, so that each showing has its own shuffle of the choices."""
    near_miss: str = ""
    """What the player typed, while a person decides whether it counts."""


class Drawing(DataStep, frozen=True, tag="drawing"):
    """Waiting for a printed card to be scanned."""

    deck: str


class Reading(DataStep, frozen=True, tag="reading"):
    """Waiting for the reader to finish the card on show."""


class Discarding(DataStep, frozen=True, tag="discarding"):
    """Follows a card's effects. The card is in play for as long as this step is still to come."""

    card: str


class Ending(DataStep, frozen=True, tag="ending"):
    pass


class FreeRolling(DataStep, frozen=True, tag="free-rolling"):
    pass


class FreeMoving(DataStep, frozen=True, tag="free-moving"):
    faces: tuple[Face, ...]


class FreeEnding(DataStep, frozen=True, tag="free-ending"):
    pass


AnyStep = (
    RollOff
    | Starting
    | Rolling
    | Escaping
    | Walking
    | Jumping
    | Landing
    | Leaving
    | Doing
    | Choosing
    | Testing
    | Stealing
    | PickingCategory
    | Answering
    | Drawing
    | Reading
    | Discarding
    | Ending
    | FreeRolling
    | FreeMoving
    | FreeEnding
)
