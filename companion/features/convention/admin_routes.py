"""Routes of the host's console at a convention."""

from collections.abc import Callable
from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.errors import SaveError
from companion.features.convention import admin
from companion.features.convention.convention import Convention
from companion.features.convention.name_filter import filter_of
from companion.features.convention.records import VERSION
from companion.features.convention.settings import ConventionSettings, check
from companion.features.convention.visitor_routes import convention
from companion.server.auth import caller
from companion.server.route_helpers import apply_change, body, call_table, reply
from companion.table import Table

routes = Blueprint("convention_admin", __name__, url_prefix="/api")


class FilterRequest(Struct):
    words: list[str]
    preview: bool = False


class RemoveNameRequest(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    block: bool = False


@routes.before_request
def only_the_host() -> None:
    caller("host")


def _change(change: Callable[[Convention], None]) -> Response:
    found = convention()

    def job(table: Table) -> None:
        found.catch_up()
        change(found)
        found.catch_up()

    return apply_change(job)


@routes.get("/convention")
def overview() -> Response:
    found = convention()
    return reply(call_table(lambda _: admin.overview(found)))


@routes.put("/convention")
def save_settings() -> Response:
    settings = replace(body(ConventionSettings), version=VERSION)
    check(settings, convention().table.library)
    return _change(lambda found: found.apply_settings(settings))


@routes.post("/convention/skip")
def skip() -> Response:
    target = body(admin.SkipTarget)
    return _change(lambda found: admin.skip(found, target))


@routes.post("/convention/reset")
def reset() -> Response:
    return _change(admin.reset)


@routes.post("/convention/new-day")
def new_day() -> Response:
    return _change(Convention.new_day)


@routes.put("/convention/filter")
def set_filter() -> Response:
    wanted, found = body(FilterRequest), convention()
    if wanted.preview:
        return reply({"names": filter_of(wanted.words).unwanted(call_table(lambda _: found.names()))})
    return _change(lambda found: admin.set_filter(found, wanted.words))


@routes.post("/convention/remove-name")
def remove_name() -> Response:
    unwanted = body(RemoveNameRequest)

    def remove(found: Convention) -> None:
        admin.remove_name(found, unwanted.name)
        if unwanted.block:
            admin.block_name(found, unwanted.name)

    return _change(remove)


@routes.get("/convention/days/<int(max=1000000):day>.csv")
def export(day: int) -> Response:
    found = convention()
    return Response(call_table(lambda _: admin.export(found, day)), mimetype="text/csv")


@routes.post("/convention/shut-down")
def shut_down() -> Response:
    found, saved = convention(), True
    try:
        call_table(lambda _: found.save_everything())
    except SaveError:
        # A host who cannot shut down pulls the plug, which is worse for the card.
        saved = False
    found.power.off()
    return reply({"shutting_down": True, "saved": saved}, 202)
