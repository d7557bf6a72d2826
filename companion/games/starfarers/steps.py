"""The steps of a game. They are saved, so a tag must never change."""

from msgspec import Struct

from companion.engine.roll_off import RollOff

Cards = dict[str, int]


class StarfarersStep(Struct, tag_field="step", omit_defaults=True):
    pass


class Drafting(StarfarersStep, tag="drafting"):
    seat: int
    port: bool


class Equipping(StarfarersStep, tag="equipping"):
    """With five or six, everyone picks a cannon or a freight ring."""

    seats: list[int]


class Starting(StarfarersStep, tag="starting"):
    pass


class Producing(StarfarersStep, tag="producing"):
    pass


class Discarding(StarfarersStep, tag="discarding"):
    seats: list[int]


class Stealing(StarfarersStep, tag="stealing"):
    pass


class Resupplying(StarfarersStep, tag="resupplying"):
    pass


class Building(StarfarersStep, tag="building"):
    built: bool = False


class BuildingOutOfTurn(StarfarersStep, tag="joining"):
    """Building out of turn."""

    seat: int


class Taxing(StarfarersStep, tag="taxing"):
    most: int


class Launching(StarfarersStep, tag="launching"):
    seat: int
    item: str
    terms: str
    """"bought", "gift" or "start"."""


class Shaking(StarfarersStep, tag="shaking"):
    pass


class Evading(StarfarersStep, tag="evading"):
    pass


class DrawingEncounter(StarfarersStep, tag="drawing"):
    pass


class Giving(StarfarersStep, tag="giving"):
    card: str


class Deciding(StarfarersStep, tag="deciding"):
    card: str


class Swapping(StarfarersStep, tag="swapping"):
    pass


class Gambling(StarfarersStep, tag="gambling"):
    card: str
    """Empty for a card from the real deck."""


class Contesting(StarfarersStep, tag="contesting"):
    card: str
    """Empty for a card from the real deck."""
    contest: str
    """"fight", "race" or "escape"."""
    rival: int
    total: int | None = None
    """The player's, once rolled."""


class Concluding(StarfarersStep, tag="concluding"):
    card: str
    ending: str


class Inspecting(StarfarersStep, tag="inspecting"):
    """What follows wear and tear, once the parts are off."""

    card: str


class Reporting(StarfarersStep, tag="reporting"):
    """Entering what a card from the real deck does."""

    begun: bool = False


class Challenging(StarfarersStep, tag="challenging"):
    contest: str
    """"fight", "race" or "wormhole"."""


class Paying(StarfarersStep, tag="paying"):
    count: int


class Taking(StarfarersStep, tag="taking"):
    seat: int
    count: int
    barred: str = ""
    """In a swap, the resource that was handed over."""


class Donating(StarfarersStep, tag="donating"):
    seats: list[int]


class Fitting(StarfarersStep, tag="fitting"):
    pass


class Stripping(StarfarersStep, tag="stripping"):
    seats: list[int]


class Flying(StarfarersStep, tag="flying"):
    pass


class Routing(StarfarersStep, tag="routing"):
    """The ship has its stop, and there is more than one way worth flying there."""

    ways: list[tuple[str, ...]]


class Peeking(StarfarersStep, tag="peeking"):
    """Saying whether a real face-down token is a hazard."""

    planet: int


class NamingToken(StarfarersStep, tag="naming"):
    """Saying which real number token has been turned up."""

    planet: int


class Befriending(StarfarersStep, tag="befriending"):
    race: str


class UsingFriendship(StarfarersStep, tag="using-friendship"):
    """A card is won in flight, after building is over, so its first use is offered there and then."""

    friendship: str


AnyStep = (
    RollOff | Drafting | Equipping | Starting
    | Producing | Discarding | Stealing | Resupplying
    | Building | BuildingOutOfTurn | Taxing | Launching | Shaking
    | Evading | DrawingEncounter | Giving | Deciding | Swapping | Gambling
    | Contesting | Concluding | Inspecting
    | Reporting | Challenging
    | Paying | Taking | Donating | Fitting | Stripping
    | Flying | Routing | Peeking | NamingToken | Befriending | UsingFriendship
)  # fmt: skip
