"""Routes of the host's Broker page."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.features.broker.address import Broker, parse_broker
from companion.features.broker.feature import BrokerFeature
from companion.features.broker.settings import table_name
from companion.server.auth import caller
from companion.server.route_helpers import body, call_table, reply, require_feature

routes = Blueprint("broker", __name__, url_prefix="/api/broker")


class BrokerRequest(Struct):
    url: str
    name: str = ""
    username: str = ""
    password: str | None = None
    """None keeps the saved one, but never for another address or user."""
    ca: str = ""


def _feature() -> BrokerFeature:
    caller("host")
    return require_feature(BrokerFeature, "This table cannot publish to a broker.")


def _change(feature: BrokerFeature, broker: Broker | None, label: str) -> Response:
    with feature.changing:
        former = feature.save(broker, label)
        call_table(lambda _: feature.use(broker, label, former))
    return status()


@routes.get("")
def status() -> Response:
    feature = _feature()
    return reply(call_table(lambda _: feature.status()))


@routes.put("")
def connect() -> Response:
    feature, wanted = _feature(), body(BrokerRequest)
    broker, before = (
        parse_broker(wanted.url, wanted.username, wanted.password or "", wanted.ca),
        feature.broker,
    )
    if wanted.password is None and before and (before.url, before.username) == (broker.url, broker.username):
        broker = parse_broker(wanted.url, wanted.username, before.password, wanted.ca)
    return _change(feature, broker, table_name(wanted.name or feature.label))


@routes.delete("")
def disconnect() -> Response:
    feature = _feature()
    return _change(feature, None, feature.label)
