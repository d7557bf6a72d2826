"""What changes in a game: the ships, the step of the turn and the places in the decks."""

from typing import Literal

from msgspec import Struct

from companion.engine.play import GameState
from companion.engine.roll_off import RollOff


class Ship(Struct, omit_defaults=True):
    space: str
    insignia: list[str] = []
    """Colours, the newest last."""
    right: int = 0
    wrong: int = 0
    finished: bool = False
    """It has answered the final question, and waits for the round to end."""


class Stake(Struct, frozen=True, tag_field="stake"):
    """What rides on a question."""

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)


class OnTrack(Stake, frozen=True, tag="track"):
    earns: bool


class QContinuum(Stake, frozen=True, tag="q"):
    earns: bool


class Challenge(Stake, frozen=True, tag="challenge"):
    defender: int


class BorgAttack(Stake, frozen=True, tag="borg"):
    sent_by_q: bool


class Final(Stake, frozen=True, tag="final"):
    pass


AnyStake = OnTrack | QContinuum | Challenge | BorgAttack | Final


class Dealt(Struct, frozen=True, array_like=True):
    """A question, by its place in its deck."""

    card: int
    line: int
    serial: int
    """Counts the questions of this game, so that each showing has its own shuffle of the choices."""


# The steps of a turn


class Step(Struct, frozen=True, tag_field="step"):
    pass


class Rolling(Step, frozen=True, tag="rolling"):
    pass


class Moving(Step, frozen=True, tag="moving"):
    count: int


class AtWormhole(Step, frozen=True, tag="wormhole"):
    pass


class Engaging(Step, frozen=True, tag="engaging"):
    colour: str


class MovingAnyShip(Step, frozen=True, tag="q-move"):
    pass


class SentToBorg(Step, frozen=True, tag="sent-to-borg"):
    pass


class EnteringCommand(Step, frozen=True, tag="entering-command"):
    """Q has put the ship on a wormhole, which takes it on to the centre."""


class LeavingCommand(Step, frozen=True, tag="leaving-command"):
    pass


class LockingPhasers(Step, frozen=True, tag="phasers"):
    pass


class PickingColour(Step, frozen=True, tag="picking-colour"):
    pass


class PickingCategory(Step, frozen=True, tag="picking-category"):
    stake: AnyStake
    colour: str


class Drawing(Step, frozen=True, tag="drawing"):
    """Waiting for a printed card to be scanned."""

    stake: AnyStake
    colour: str
    category: str


class Answering(Step, frozen=True, tag="answering"):
    stake: AnyStake
    colour: str
    category: str
    dealt: Dealt | None
    """None when the card comes from the box."""


class BreakingTie(Step, frozen=True, tag="tie-break"):
    contenders: tuple[int, ...]
    rolls: tuple[int, ...] = ()


class Over(Step, frozen=True, tag="over"):
    pass


Flying = Moving | AtWormhole | Engaging | SentToBorg | EnteringCommand | LeavingCommand

AnyStep = (
    RollOff
    | Rolling
    | Moving
    | AtWormhole
    | Engaging
    | MovingAnyShip
    | SentToBorg
    | EnteringCommand
    | LeavingCommand
    | LockingPhasers
    | PickingColour
    | PickingCategory
    | Drawing
    | Answering
    | BreakingTie
    | Over
)

Manner = Literal["choices", "typed", "aloud", "box"]


class Verdict(Struct, frozen=True):
    seat: int
    asked: Answering
    manner: Manner
    given: str
    right: bool
    overruled: bool = False


class Appeal(Struct):
    """The game as it stood just before a verdict, so that the verdict can be turned round."""

    verdict: Verdict
    ships: list[Ship]
    turns: int
    run: int
    by_person: bool
    open_to_reader: bool


class State(GameState, kw_only=True):
    ships: list[Ship]
    step: AnyStep
    first: int = 0
    """The seat that begins each round."""
    run: int = 0
    """Right answers so far in this turn."""
    serial: int = 0
    drawn: dict[str, int] = {}
    """How many questions have been taken from each pile."""
    scanned: list[str] = []
    """The latest questions that came from printed cards, out of their piles' order."""
    last: Verdict | None = None
    appeal: Appeal | None = None
