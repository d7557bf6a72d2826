"""What the host says once: the board on the table, the clock and the Wi-Fi."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from companion.content.library import ContentLibrary
from companion.engine.game import AnyGame
from companion.engine.selfplay import bot_players
from companion.errors import UserError
from companion.features.convention.records import Record

DEFAULT_SEATS = 4

# "radio" is the Pi's own hotspot. Behind a "shared" router, every phone has the same address.
Network = Literal["router", "shared", "radio"]


class ConventionSettings(Record, kw_only=True, forbid_unknown_fields=True):
    game: str = ""
    """Empty until the host has said."""
    options: dict[str, str] = {}
    """Over and above those of the game's quick variant."""
    seats: Annotated[int, Meta(ge=1, le=12)] = DEFAULT_SEATS
    minutes: Annotated[int, Meta(ge=0, le=180)] = 10
    """Until the last round is called. 0 is no clock."""
    patience: Annotated[int, Meta(ge=30, le=600)] = 60
    """Seconds that a player may hold up the game before a bot steps in."""
    network: Network = "router"
    wifi_name: Annotated[str, Meta(max_length=32)] = ""
    wifi_password: Annotated[str, Meta(max_length=63)] = ""

    def same_game_as(self, other: "ConventionSettings") -> bool:
        return (self.game, self.options, self.seats) == (other.game, other.options, other.seats)

    def options_for(self, game: AnyGame) -> dict[str, str]:
        return {**game.quick, **self.options}

    def sized_for(self, people: int, game: AnyGame, library: ContentLibrary) -> dict[str, str]:
        """Bots play fast, so a game that asks is told how many people there are, unless the host has said."""
        asks = any(each.id == "people" and str(people) in each.choices for each in library.settings(game))
        options = self.options_for(game)
        return (
            options | {"people": str(people)} if asks and options.get("people", "all") == "all" else options
        )


def shipped_settings(game: AnyGame, like: ConventionSettings) -> ConventionSettings:
    """This game as it is shipped, with the clock and Wi-Fi of `like`."""
    return replace(
        like, game=game.id, options={}, seats=max(game.seats[0], min(game.seats[-1], DEFAULT_SEATS))
    )


def check(settings: ConventionSettings, library: ContentLibrary) -> None:
    """Slow, as it reads the game's files: keep it off the table's thread."""
    name, password = settings.wifi_name, settings.wifi_password
    if not name.isprintable() or len(name.encode()) > 32:
        raise UserError("A Wi-Fi name is at most 32 bytes of ordinary text. Copy it from the router.")
    if password and not (name and len(password) >= 8 and password.isascii() and password.isprintable()):
        raise UserError("A Wi-Fi password is 8 to 63 ASCII characters, and needs the network's name too.")
    game = library.game(settings.game)
    kit = library.kit(game, settings.seats, settings.options_for(game))
    try:
        game.start(kit, bot_players(game, settings.seats), "trial")
    except UserError as error:
        raise UserError(f"Bots must be able to fill every seat at a convention. {error}") from None
