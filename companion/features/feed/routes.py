"""The route that `companion events` reads."""

from flask import Blueprint, Response, request

from companion.features.feed.feature import EventFeed
from companion.server.auth import caller
from companion.server.route_helpers import call_table, reply, require_feature

routes = Blueprint("feed", __name__, url_prefix="/api")


@routes.get("/feed")
def events() -> Response:
    caller()
    feed, last = require_feature(EventFeed, "This table keeps no feed."), request.args.get("after", "")
    return reply(call_table(lambda _: feed.after(last)))
