"""A Pi's own screen may open before the Pi has an address, and the address may change later."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.screens import open_from_menu

# The real server, kept to loopback. It is told that it serves every interface, and a file is its network.
ON_A_MADE_UP_NETWORK = """
import pathlib, runpy, sys
from companion.server import address, app
network, lazy_app = pathlib.Path(sys.argv.pop(1)), app.LazyApp
address.network_address = network.read_text
app.LazyApp = lambda runner, blueprints, bound_to: lazy_app(runner, blueprints, "0.0.0.0")
runpy.run_module("companion", run_name="__main__")
"""


def open_on_the_pi(screens, served, path):
    page = screens.open(served, "/static/icon.svg")
    page.clock.install()
    page.goto(served.url + path)
    return page


@pytest.mark.parametrize("mode", ["home", "convention"])
def test_every_screen_waits_for_the_network_and_then_follows_its_address(serve, screens, tmp_path, mode):
    (network := tmp_path / "network").write_text("127.0.0.1")
    command = (sys.executable, "-c", ON_A_MADE_UP_NETWORK, network)
    served = serve(*(["--convention"] if mode == "convention" else []), command=command, pace=60)
    other = "/big" if mode == "convention" else f"/host#key={served.key}"
    pages = [open_on_the_pi(screens, served, path) for path in (f"/table#screen={served.screen}", other)]
    places = [page.locator("body") for page in pages]
    if mode == "home":
        expect(places[0]).to_contain_text("Waiting for the network")
        open_from_menu(pages[0], "Join with a phone")
        places.append(pages[0].get_by_role("dialog"))

    for address in ("127.0.0.1", "192.168.1.20", "192.168.1.77"):
        network.write_text(address)
        for page in pages:
            page.clock.fast_forward(5000)
        for place in places:
            waiting = address == "127.0.0.1"
            expect(place).to_contain_text(
                "Waiting for the network" if waiting else f"{address}:{served.port}"
            )
            expect(place).not_to_contain_text("127.0.0.1" if waiting else "Waiting for the network")
            assert bool(place.locator(".qr").count()) != waiting


def test_a_server_that_was_kept_to_this_machine_shows_its_link(serve, screens):
    served = serve()
    page = open_on_the_pi(screens, served, f"/table#screen={served.screen}")
    expect(page.locator("#lobby .invitation")).to_contain_text(served.url)
    expect(page.locator("#lobby .qr")).to_be_visible()
