"""What the screens are told of scenes. `make types` turns these into `web/types/scenes.d.ts`."""

from typing import Literal

from msgspec import Struct

# Of an event, a fact or a sound.
NAME_PATTERN = r"^[a-z0-9][a-z0-9._-]{0,59}$"

Mode = Literal["quiet", "normal", "cinematic"]
Size = Literal["small", "medium", "large"]
Art = Literal[
    "burst",
    "swarm",
    "shield",
    "shatter",
    "wormhole",
    "warp",
    "trickster",
    "beam",
    "medal",
    "gate",
    "star",
    "raiders",
    "target",
    "home",
    "planet",
    "colony",
    "station",
    "friends",
    "signal",
    "versus",
    "storm",
    "clock",
    "trophy",
    "climb",
    "slide",
    "cage",
]


class SideView(Struct, frozen=True):
    name: str
    score: str
    colour: str


class SceneView(Struct, frozen=True):
    id: str
    """The id of its light show."""
    kind: str
    size: Size
    seconds: float
    colour: str
    art: Art
    title: str
    text: str
    badge: str
    sides: tuple[SideView, ...]
    sound: str
    say: str
    buzz: tuple[int, ...]
    """The seats whose phones vibrate."""


class SuspenseView(Struct, frozen=True):
    """What stays of a scene until its outcome is known."""

    title: str
    colour: str


class ScenesView(Struct, frozen=True):
    mode: Mode
    scene: SceneView | None
    suspense: SuspenseView | None
    own_sounds: tuple[str, ...]
    """The sounds for which the owner has a file."""
