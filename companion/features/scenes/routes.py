"""The host's switch, skipping a scene, and the owner's sounds."""

from flask import Blueprint, Response, send_file
from msgspec import Struct

from companion.errors import NotFoundError
from companion.features.scenes.feature import Scenes
from companion.features.scenes.files import SOUND_TYPES
from companion.features.scenes.views import Mode
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, body, call_table, reply, require_feature
from companion.table import Table

routes = Blueprint("scenes", __name__, url_prefix="/api/scenes")


class SceneModeRequest(Struct, forbid_unknown_fields=True):
    mode: Mode


class SkipRequest(Struct, forbid_unknown_fields=True):
    id: str | None = None


@routes.get("")
def settings() -> Response:
    caller("host")
    scenes = _scenes()

    def read(table: Table) -> dict[str, object]:
        scenes.reload()
        return {"mode": scenes.mode, "sounds": list(scenes.sounds), "faults": scenes.faults}

    return reply(call_table(read))


@routes.post("")
def set_mode() -> Response:
    caller("host")
    scenes, mode = _scenes(), body(SceneModeRequest).mode
    return apply_change(lambda table: scenes.set_mode(mode))


@routes.post("/skip")
def skip() -> Response:
    caller("host", "screen", "seat")
    scenes, scene_id = _scenes(), body(SkipRequest).id
    return apply_change(lambda table: scenes.skip(scene_id))


@routes.get("/sounds/<name>")
def sound(name: str) -> Response:
    caller("host", "screen", "seat")
    path = _scenes().sounds.get(name)
    if path is None or not path.is_file():
        raise NotFoundError("There is no such sound in the data folder's scenes/sounds.")
    return send_file(path.resolve(), SOUND_TYPES[path.suffix.lower()])


def _scenes() -> Scenes:
    return require_feature(Scenes, "This table plays no scenes.")
