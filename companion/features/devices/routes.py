"""Routes of the host's Devices page. Its heavier parts are imported only when it is opened."""

from typing import Annotated, Any

from flask import Blueprint, Response, current_app
from msgspec import Meta, Struct

from companion.errors import ConflictError, NotFoundError, UserError
from companion.features.devices.colour_order import Seen, corrected_order
from companion.features.devices.feature import DeviceSetup
from companion.features.devices.new_device import DeviceSettings, NewDevice, entry_for, given
from companion.server.auth import caller
from companion.server.route_helpers import body, reply, require_feature, runner

routes = Blueprint("rig", __name__, url_prefix="/api/rig")


class RigSettings(Struct):
    single_die: bool


class ListenRequest(Struct):
    port: str | None


class ColoursRequest(Struct):
    seen: Annotated[list[Seen], Meta(max_length=3)]


def _setup() -> DeviceSetup:
    caller("host")
    return require_feature(DeviceSetup, "This table has no rig to set up.")


def _shown(setup: DeviceSetup, status: int = 200) -> Response:
    from companion.features.devices.views import rig_view

    return reply(rig_view(setup), status)


def _place(content: dict[str, Any], name: str) -> int:
    names = [entry["name"] for entry in content["device"]]
    if name not in names:
        raise NotFoundError("The rig has no device of that name.")
    return names.index(name)


@routes.get("")
def rig() -> Response:
    return _shown(_setup())


@routes.put("")
def change_rig() -> Response:
    setup, settings = _setup(), body(RigSettings)
    with setup.changing(runner()) as (content, rig):
        if not rig.devices:
            raise ConflictError("The table has no devices yet. Add one first.")
        content["single_die"] = settings.single_die
    return _shown(setup)


@routes.post("/search")
def search() -> Response:
    from companion.features.devices import discovery

    setup = _setup()
    setup.require_editable()
    if not setup.searching.acquire(blocking=False):
        raise ConflictError("The table is searching already. Try again in a moment.")
    try:
        return reply(discovery.search(setup.machine, current_app.config["BOUND_TO"]))
    finally:
        setup.searching.release()


@routes.post("/listen")
def listen() -> Response:
    setup = _setup()
    setup.listen(body(ListenRequest).port)
    return _shown(setup)


@routes.post("/devices")
def add_device() -> Response:
    setup, new = _setup(), body(NewDevice)
    with setup.changing(runner()) as (content, rig):
        content["device"].append(entry_for(new, rig, setup.machine))
    return _shown(setup, 201)


@routes.put("/devices/<name>")
def change_device(name: str) -> Response:
    setup, settings = _setup(), body(DeviceSettings)
    with setup.changing(runner()) as (content, _):
        content["device"][_place(content, name)].update(given(settings))
    return _shown(setup)


@routes.post("/devices/<name>/colours")
def correct_colours(name: str) -> Response:
    setup, seen = _setup(), body(ColoursRequest).seen
    with setup.changing(runner()) as (content, rig):
        place = _place(content, name)
        if (order := getattr(rig.devices[place], "order", None)) is None:
            raise UserError("That device has no LEDs. Pick a string of lights.")
        content["device"][place]["order"] = corrected_order(order, seen)
    return _shown(setup)


@routes.delete("/devices/<name>")
def remove_device(name: str) -> Response:
    setup = _setup()
    with setup.changing(runner()) as (content, _):
        del content["device"][_place(content, name)]
    return _shown(setup)
