"""The routes that are served first behave as they do once all the others have loaded."""

from companion.features.registry import BLUEPRINTS
from companion.server import app
from tests.faults.routes import all_routes
from tests.support.asgi_client import AsgiClient


def test_no_early_route_takes_a_request_that_is_meant_for_a_later_one():
    first = app.flask_app_of(app.FIRST_BLUEPRINTS, "").url_map.bind("")
    whole = app.create_app(None, BLUEPRINTS).url_map.bind("")
    requests = [(route.path(lambda _, usual: usual), route.method) for route in all_routes()]
    early = [request for request in requests if first.test(*request)]
    assert ("/api/view", "GET") in early
    assert [first.match(*request) for request in early] == [whole.match(*request) for request in early]


def test_the_page_and_the_view_come_before_the_other_routes_are_compiled(table, monkeypatch):
    made, create_app = [], app.create_app
    monkeypatch.setattr(app, "create_app", lambda *given: made.append(given) or create_app(*given))
    client = AsgiClient(table.table)
    assert [client.request("GET", path).status_code for path in ("/", "/api/view")] == [200, 200]
    assert made == []
    assert client.request("DELETE", "/api/view").status_code == 405
    assert client.request("GET", "/api/flags", token="host").json == []
    assert len(made) == 1
