"""The steps of a game. They are saved, so a tag must never change."""

from msgspec import Struct

from companion.engine.roll_off import RollOff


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


class TriviaStep(Struct, frozen=True, tag_field="step"):
    pass


class Rolling(TriviaStep, frozen=True, tag="rolling"):
    pass


class Moving(TriviaStep, frozen=True, tag="moving"):
    count: int


class AtWormhole(TriviaStep, frozen=True, tag="wormhole"):
    pass


class Engaging(TriviaStep, frozen=True, tag="engaging"):
    colour: str
    sent_by_q: bool = False
    """Q's favour brought the ship here, so a jump to a Q space earns no second one."""


class MovingAnyShip(TriviaStep, frozen=True, tag="q-move"):
    pass


class SentToBorg(TriviaStep, frozen=True, tag="sent-to-borg"):
    pass


class EnteringCommand(TriviaStep, frozen=True, tag="entering-command"):
    """Q has put the ship on a wormhole, which takes it on to the centre."""


class LeavingCommand(TriviaStep, frozen=True, tag="leaving-command"):
    pass


class LockingPhasers(TriviaStep, frozen=True, tag="phasers"):
    pass


class PickingColour(TriviaStep, frozen=True, tag="picking-colour"):
    pass


class PickingCategory(TriviaStep, frozen=True, tag="picking-category"):
    stake: AnyStake
    colour: str


class DrawingQuestion(TriviaStep, frozen=True, tag="drawing"):
    """Waiting for a printed card to be scanned."""

    stake: AnyStake
    colour: str
    category: str


class Answering(TriviaStep, frozen=True, tag="answering"):
    stake: AnyStake
    colour: str
    category: str
    dealt: Dealt | None
    """None when the card comes from the box."""
    near_miss: str = ""
    """What the player typed, while a person decides whether it counts."""


class BreakingTie(TriviaStep, frozen=True, tag="tie-break"):
    contenders: tuple[int, ...]
    rolls: tuple[int, ...] = ()


class Over(TriviaStep, frozen=True, tag="over"):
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
    | DrawingQuestion
    | Answering
    | BreakingTie
    | Over
)
