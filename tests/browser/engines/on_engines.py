"""`make test-browsers`: a phone in WebKit and in Firefox joins each game and plays it to a winner.

The phone answers the first prompt of each kind, and the rest go by HTTP. With `-m soak` it makes every move.
Set $SCREENSHOTS to a folder to get a picture of each kind of prompt, and of each page.
"""

import os
import socket
import subprocess
from contextlib import ExitStack
from random import Random

import pytest
from msgspec import to_builtins

from companion.server.stream import KEEP_ALIVE_SECONDS
from tests.browser.engines.firefox import Firefox
from tests.browser.engines.webkit import WebKit
from tests.browser.screens import HOST_NAME, PANEL, SMALL_PHONE
from tests.browser.test_scenes import PEAKS
from tests.browser.test_touch import NAMES, play_to_the_end
from tests.browser.touch_player import SCREENSHOTS, TouchPlayer
from tests.features.scenes.samples import samples
from tests.support.served import any_answer, eventually

# Each game, and its number of players.
GAMES = {"trivia": 2, "missions": 2, "starfarers": 3, "snakes": 2, "goose": 2, "wheel": 2, "quest": 2}
HOST_PAGES = """async () => (await import("/static/host/pages.js")).HOST_PAGES.map(({ path }) => path)"""
BE_BUSY = """() => void setTimeout(() => {
    for (const end = performance.now() + 500; performance.now() < end; );
}, 20)"""
SHOW_SCENE = """async (scene) => {
    const { overlay } = await import("/static/scenes/overlay.js");
    document.getElementById("scene").replaceChildren(overlay(scene, "full"));
    for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = scene.seconds * 500;
    }
    return document.querySelector(".scene svg").getBBox().width;
}"""


@pytest.fixture(scope="module")
def display():
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[write]) as xvfb, open(read) as told:
        os.close(write)
        yield f":{told.readline().strip()}"
        xvfb.terminate()


@pytest.fixture(scope="module")
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(scope="module", params=[WebKit, Firefox], ids=["webkit", "firefox"])
def engine(request, port, display, tmp_path_factory):
    """The table is its proxy. So it can reach nothing else, and it knows the table by a name that is not
    localhost, which puts the pages outside a secure context and has the stream compressed."""
    with ExitStack() as cleanup:
        yield request.param(cleanup, tmp_path_factory.mktemp("browser"), port, display)


@pytest.fixture
def served(serve, port):
    server = serve(port=port)
    server.post("/api/scenes", {"mode": "quiet"}, server.key)
    return server


@pytest.fixture
def page(engine, served):
    """It may log no error."""
    yield engine
    errors = engine.take_errors()
    engine.evaluate("() => localStorage.clear()")
    engine.goto("about:blank")
    engine.take_errors()
    assert errors == []


def visit(page, path, size=SMALL_PHONE):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(f"http://{HOST_NAME}{path}")


def picture(page, name):
    if SCREENSHOTS:
        page.screenshot(f"{SCREENSHOTS}/{page.name} {name.replace('/', ' ').strip()}.png")


def join(page, served):
    """Scans the code, types a name and taps Join."""
    visit(page, f"/#join={served.view(served.key)['join_code']}")
    assert page.evaluate("() => isSecureContext") is False
    player = TouchPlayer(served, page, None, [SMALL_PHONE], page.name, every_step=True)
    player.tap('input[name="name"]')
    page.type(NAMES[0])
    picture(page, "joining")
    player.tap("form .primary")
    player.token = eventually(lambda: page.evaluate("() => localStorage.getItem('companion.person')"))
    assert served.view(player.token)["me"]["name"] == NAMES[0]
    assert not player.has("#too-old")
    return player


def start(player, game):
    """Each seat's token. The phone has the first."""
    own = {"guest": player.served.view(player.token)["me"]["id"]}
    others = [{"name": name} for name in NAMES[1 : GAMES[game]]]
    player.name += f" {game}"
    return [player.token, *player.served.new_game(game, [own, *others], length="quick")[1:]]


def test_an_error_in_a_page_is_noticed(page):
    visit(page, "/")
    page.locator("form").wait_for()
    page.evaluate("""() => void import("/static/lib/dom.js").then(({ byId }) => byId("nothing"))""")
    assert "has no #nothing" in eventually(page.take_errors)[0]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moves", ["each kind", pytest.param("all", marks=pytest.mark.soak)])
def test_a_phone_joins_and_plays_until_the_game_is_won(page, served, game, moves):
    player = join(page, served)
    player.every_step = moves == "all"
    assert any(kind.endswith(".roll") for kind in play_to_the_end(player, start(player, game)))
    for tab in page.evaluate("() => [...document.querySelectorAll('[data-tab]')].map((e) => e.dataset.tab)"):
        player.tap(f'[data-tab="{tab}"]')
        assert page.locator("#side").evaluate("(side) => side.scrollHeight <= side.clientHeight")
        picture(page, f"{game} recap {tab}")


def test_a_busy_page_is_not_left_on_an_old_view(page, served):
    player, generator = join(page, served), Random(1)
    tokens = start(player, "starfarers")
    for _ in range(9):
        player.catch_up()
        page.evaluate(BE_BUSY)
        for _ in range(3):
            token, prompt = next((t, p) for t in tokens for p in served.view(t)["prompts"] if p["required"])
            version = served.act(token, prompt, any_answer(prompt, generator)).json["version"]
        shown = f'body[data-version="{version}"]'
        eventually(lambda shown=shown: player.has(shown), KEEP_ALIVE_SECONDS * 2 / 3)


def test_every_scene_is_drawn_and_every_sound_is_made(page, served):
    visit(page, f"/table#screen={served.screen}", PANEL)
    page.locator("#bar h1").wait_for(state="attached")
    for art, sample in {sample.view.art: sample for sample in samples().values()}.items():
        assert page.evaluate(SHOW_SCENE, to_builtins(sample.view)) > 0
        picture(page, f"scene {art}")
    assert {name: peak for name, peak in page.evaluate(PEAKS).items() if not 0.03 < peak < 1} == {}


def test_the_hosts_pages_fit_a_phone_and_the_table_screen_fits_its_panel(page, served):
    served.new_game("starfarers", [{"name": name, "phone": False} for name in NAMES[:3]])
    visit(page, f"/table#screen={served.screen}", PANEL)
    player = TouchPlayer(served, page, served.screen, [PANEL], f"{page.name} table", every_step=True)
    page.locator("body[data-version]").wait_for()
    player.look_at(next(prompt for prompt in served.view(served.screen)["prompts"] if prompt["required"]))
    assert not player.faults
    for path in page.evaluate(HOST_PAGES):
        visit(page, f"{path}#key={served.key}")
        page.locator("#host > *").wait_for()
        picture(page, f"host {path}")
        assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), path
