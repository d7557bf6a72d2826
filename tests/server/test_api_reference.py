"""docs/reference/api.md agrees with the server."""

import re
from pathlib import Path

from msgspec.structs import fields

from companion.features.registry import BLUEPRINTS
from companion.server.app import create_app
from companion.server.asgi_app import ASGI_ROUTES
from companion.table.view_types import VIEW_PARTS
from tests.faults.test_roles import ANYONE, ROLES

PAGE = (Path(__file__).parents[2] / "docs" / "reference" / "api.md").read_text()
ROUTE_ROW = re.compile(r"^\| `([A-Z]+) (/[^`?]*)[^`]*` \| ([^|]+) \|", re.MULTILINE)


def pattern(method, path):
    """The page writes a variable part as NAME, and Flask as <name>."""
    return f"{method} {re.sub(r'<[^>]+>|[A-Z]+', '*', path)}"


def test_every_route_has_one_row_and_every_row_a_route():
    served = [
        (method, rule.rule)
        for rule in create_app(None, BLUEPRINTS).url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]
    documented = [pattern(method, path) for method, path, _ in ROUTE_ROW.findall(PAGE)]
    assert sorted(documented) == sorted(pattern(*route) for route in (*served, *ASGI_ROUTES))


def test_each_row_names_the_roles_that_the_route_is_tested_to_serve():
    tested = {pattern(*route.split()): set(roles) - {"revoked"} for route, roles in ROLES.items()}
    documented = {
        pattern(method, path): set(ANYONE.split() if who == "anyone" else who.split(", "))
        for method, path, who in ROUTE_ROW.findall(PAGE)
    }
    assert {route: documented.get(route) for route in tested} == tested


def test_every_key_of_the_view_is_described():
    section = PAGE.partition("\n## The view\n")[2]
    table = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0]
    documented = [key for row in table.splitlines() for key in re.findall(r"`(\w+)`", row.split("|")[1])]
    assert sorted(documented) == sorted(key.encode_name for part in VIEW_PARTS for key in fields(part))
