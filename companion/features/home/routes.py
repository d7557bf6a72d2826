"""The host's settings, and the table screen's way to start a game."""

from flask import Blueprint, Response
from msgspec import Struct
from msgspec.structs import replace

from companion.features.home.feature import HomePlay
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, body, call_table, reply, require_feature
from companion.table import Entrant

routes = Blueprint("home", __name__, url_prefix="/api")


class SettingsRequest(Struct, forbid_unknown_fields=True):
    screen_starts: bool | None = None
    forced_moves: bool | None = None


class ScreenGameRequest(Struct, forbid_unknown_fields=True):
    game: str
    players: list[Entrant]
    options: dict[str, str | int] = {}


class AgainRequest(Struct):
    sitting: int


@routes.get("/settings")
def settings() -> Response:
    caller("host")
    home = _home()
    return reply(call_table(lambda _: home.settings))


@routes.post("/settings")
def configure() -> Response:
    caller("host")
    home, wanted = _home(), body(SettingsRequest)
    changes = {
        name: value for name in wanted.__struct_fields__ if (value := getattr(wanted, name)) is not None
    }
    return apply_change(lambda _: home.configure(replace(home.settings, **changes)))


@routes.post("/screen/games")
def start() -> Response:
    caller("screen")
    home, wanted = _home(), body(ScreenGameRequest)
    return apply_change(lambda _: home.start(wanted.game, wanted.players, wanted.options))


@routes.post("/screen/again")
def play_again() -> Response:
    caller("screen")
    home, wanted = _home(), body(AgainRequest)
    return apply_change(lambda _: home.play_again(wanted.sitting))


def _home() -> HomePlay:
    return require_feature(HomePlay, "This table has no settings for play at home.")
