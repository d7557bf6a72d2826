"""Serving the hall until it is told to stop."""

import logging
import secrets
import threading

from companion.features.broker.address import Broker
from companion.features.broker.link import BrokerLink, Subscription
from companion.features.broker.messages import topic
from companion.features.hall.hall import Hall
from companion.features.hall.reading import MAX_RESULTS_BYTES
from companion.features.hall.routes import routes
from companion.features.hall.tables import LEAVES
from companion.server.app import flask_app_of
from companion.server.asgi_app import with_middleware
from companion.server.connections import ListeningSocket
from companion.server.limits import RateLimiter
from companion.server.serve import run_server
from companion.server.stream import EventStreams
from companion.server.wsgi import flask_to_asgi

# However busy the tables are, the screens are redrawn and the disk is written no more often than this.
REFRESH_SECONDS = 0.5


def serve_hall(hall: Hall, broker: Broker, listener: ListeningSocket) -> None:
    flask_app = flask_app_of([routes], listener.getsockname()[0])
    flask_app.extensions["hall"] = hall
    streams = EventStreams(hall)
    app = with_middleware(flask_to_asgi(flask_app), streams, hall, RateLimiter())
    topics = tuple(topic("+", leaf) for leaf in LEAVES)
    subscription = Subscription(topics, MAX_RESULTS_BYTES, hall.on_connect, hall.on_message)
    link = BrokerLink(broker, f"hall{secrets.token_hex(8)}", hall.outbox, subscription=subscription)
    hall.broker_trouble = lambda: link.trouble
    hall.refresh()
    stopping = threading.Event()
    threading.Thread(target=_keep_fresh, args=(hall, stopping), name="hall", daemon=True).start()
    try:
        run_server(app, listener, streams)
    finally:
        stopping.set()
        hall.refresh()
        link.close()
        link.wait()


def _keep_fresh(hall: Hall, stopping: threading.Event) -> None:
    while not stopping.wait(REFRESH_SECONDS):
        try:
            hall.refresh()
        except Exception:
            logging.getLogger(__name__).exception("The hall hit a fault, and carries on.")
