"""The projector's page is judged by its pixels, traced to the board through a model of the lens."""

import io
import json
from math import dist
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import SMALL, SMALL_PHONE, serious_findings
from tests.features.projector.optics import PICTURE, Optics
from tests.features.scenes.test_light_shows import RATE, busiest_second
from tests.support.served import any_answer, eventually

SIZE = (PICTURE["width"], PICTURE["height"])
LIT_SPACES = "[...document.querySelectorAll('.mark')].map((mark) => mark.dataset.space)"
THREE = [{"name": name} for name in ("Red", "Green", "Blue")]


def screenshot(page):
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def projector_view(served):
    return served.view()["extensions"].get("projector")


def align(served, game, **placing):
    optics = Optics(served.get("/api/board").json, **placing)
    body = {"board": game, "alignment": optics.alignment()}
    assert served.request("PUT", "/api/projector/alignment", body, served.key).status == 200
    return optics


def play_to_a_move(served, tokens):
    while True:
        token, prompt = next((t, p) for t in tokens for p in served.view(t)["prompts"] if p["required"])
        if prompt["kind"] == "move":
            return token, prompt
        served.act(token, prompt, any_answer(prompt, Random(1)))


def press(page, name, times=1):
    page.get_by_role("button", name=name, exact=not name[0].isdigit()).click(click_count=times)


def drag_handle(phone, number, to):
    """`to` is in shares of the picture as the phone draws it."""
    frame = phone.locator(".beam").evaluate("(beam) => beam.getBoundingClientRect().toJSON()")
    start = phone.locator(f'[data-handle="{number}"]').evaluate(
        "(g) => [g.getScreenCTM().e, g.getScreenCTM().f]"
    )
    phone.mouse.move(*start)
    phone.mouse.down()
    phone.mouse.move(start[0] + 10, start[1] + 10)
    phone.mouse.move(frame["x"] + to[0] * frame["width"], frame["y"] + to[1] * frame["height"], steps=2)


def test_a_host_aligns_a_skewed_mirrored_projector_from_a_phone_and_a_stop_lands_on_its_space(serve, screens):
    served = serve()
    tokens = served.new_game()
    optics = Optics(served.get("/api/board").json, distance=1250, mirrored=True)
    phone = screens.host(served, size=SMALL_PHONE)
    projector = screens.open(served, "/projector", SIZE)
    expect(projector.get_by_role("status").last).to_contain_text("open Projector on the host's page")
    phone.get_by_role("link", name="Align the projector").click()
    phone.get_by_role("button", name="Align with").click()
    press(phone, "Mirror")
    expect(projector.locator(".guides .named").first).to_be_visible()
    assert serious_findings(phone) == []

    def error(corner):
        x, y = projector_view(served)["alignment"]["corners"][corner]
        lands = optics.lands(x * SIZE[0], y * SIZE[1])
        return [wanted - got for wanted, got in zip(optics.corners()[corner], lands, strict=True)]

    for corner, (x, y) in enumerate(optics.alignment()["corners"]):
        # The phone shows the board upright, so its picture is mirrored too. A finger is not exact.
        drag_handle(phone, corner, (1 - x + 0.003, y - 0.004))
        eventually(lambda: max(map(abs, error(corner))) < 6)  # noqa: B023
        phone.mouse.up()
    press(phone, "0.5 mm")
    for corner in range(4):
        press(phone, f"{corner + 1}:")
        eventually(lambda: projector_view(served)["guides"]["selected"] == corner)  # noqa: B023
        for off, names in zip(error(corner), (("Left", "Right"), ("Up", "Down")), strict=True):
            if steps := round(abs(off) / 0.5):
                press(phone, names[off > 0], steps)
    press(phone, "Done")
    expect(phone.get_by_text("The projector is lighting this board.")).to_be_visible()

    _, move = play_to_a_move(served, tokens)
    stop = next(space for space in optics.board["spaces"] if space["id"] == move["options"][0]["id"])
    projector.locator(f'.mark[data-space="{stop["id"]}"]').first.wait_for()
    eventually(lambda: not projector_view(served)["flashes"])
    light = screenshot(projector)
    miss = optics.miss(light, stop, within=stop["radius"] * 1.8)
    print(f"A stop missed by {miss:.2f} mm.")
    assert miss < 2
    assert light.histogram()[0] > 0.98 * SIZE[0] * SIZE[1], "All else is black."


def test_a_board_is_aligned_with_no_game_on_and_an_idle_convention_table_then_plays_on_it(serve, screens):
    served = serve(pace=0.3)
    projector, phone = (
        screens.open(served, "/projector", (640, 360)),
        screens.host(served, "/align", SMALL_PHONE),
    )
    phone.get_by_label("Board").select_option(label="Snakes and Ladders")
    press(phone, "Align that board")
    expect(projector.locator(".guides > circle")).to_have_count(100)
    press(phone, "Done")
    expect(projector.locator(".guides *")).to_have_count(0)
    phone.close()
    assert served.view()["game"] is None

    assert served.request("PUT", "/api/mode", {"convention": True}, served.key).status == 200
    assert served.request("PUT", "/api/convention", {"game": "snakes"}, served.key).status == 200
    eventually(lambda: served.view()["game"] == "snakes")
    for _ in range(2):
        # The demonstration's pawns move on, and the light goes with them.
        pawns = set(served.view()["pawns"].values())
        eventually(lambda: set(projector.evaluate(LIT_SPACES)) & set(served.view()["pawns"].values()) - pawns)  # noqa: B023
    assert served.view()["extensions"]["convention"]["stage"] == "attract"
    assert projector_view(served)["aligned"]
    expect(projector.locator("#advice")).to_be_empty()


@pytest.mark.soak
def test_a_projector_on_its_side_is_aligned_by_four_spaces_of_a_board_of_tiles(serve, screens):
    served = serve()
    served.new_game("missions", THREE)
    optics = Optics(served.get("/api/board").json, distance=1400, spin=95)
    projector, phone = screens.open(served, "/projector", SIZE), screens.host(served, "/align", SMALL_PHONE)
    phone.get_by_role("button", name="Align with").click()
    press(phone, "Turn")
    phone.get_by_label("Aim at four spaces").check()
    phone.locator(".canvas").scroll_into_view_if_needed()
    for number in range(4):
        press(phone, f"{number + 1}:")
        space = next(s for s in optics.board["spaces"] if s["label"] == phone.locator(".anchor").inner_text())
        x, y = optics.pixel(space["x"], space["y"])
        drag_handle(phone, number, (y / SIZE[1], 1 - x / SIZE[0]))
        phone.mouse.up()
    press(phone, "Done")
    expect(phone.get_by_text("The projector is lighting this board.")).to_be_visible()
    expect(projector.locator(".guides *")).to_have_count(0)
    for (x, y), corner in zip(projector_view(served)["alignment"]["corners"], optics.corners(), strict=True):
        assert dist(optics.lands(x * SIZE[0], y * SIZE[1]), corner) < 2


@pytest.mark.parametrize(
    ("game", "placing", "count"),
    [
        ("starfarers", {"distance": 1150, "spin": 187}, 341),
        pytest.param(
            "missions", {"distance": 1250, "spin": 95, "mirrored": True}, 96, marks=pytest.mark.soak
        ),
        pytest.param("goose", {"distance": 1400, "tilt": -35}, 63, marks=pytest.mark.soak),
    ],
)
def test_every_space_of_a_board_is_lit_within_2_mm(serve, screens, game, placing, count):
    served = serve()
    served.new_game(game, THREE)
    optics = align(served, game, **placing)
    spaces = optics.board["spaces"]
    dots = {"meaning": "path", "colour": "#ffffff", "rhythm": "steady", "spaces": [s["id"] for s in spaces]}
    projector = showing(screens, served, [dots])
    expect(projector.locator(".mark.path")).to_have_count(count)
    light = screenshot(projector)
    worst = max(optics.miss(light, space, within=space["radius"] * 0.5 + 6) for space in spaces)
    print(f"The worst space of {game} was missed by {worst:.2f} mm.")
    assert worst < 2


def showing(screens, served, cues):
    """A projector whose stream holds the table's own view, but with these cues."""
    served.post("/api/projector/page", {"picture": PICTURE})
    event = f"data: {json.dumps(served.view() | {'cues': cues})}\n\n"
    projector = screens.open(served, "/projector", SIZE)
    projector.route("**/api/events*", lambda route: route.fulfill(body=event))
    projector.reload()
    return projector


WATCH_A_SHOW = """async ([view, board, corners, points, rate]) => {
    const { BoardProjection } = await import("/static/features/projector/projection.js");
    const { cornersOf, homography } = await import("/static/features/projector/geometry.js");
    let now = 0;
    performance.now = () => now;
    const [light, project] = [new BoardProjection(), homography(cornersOf(board), corners)];
    light.load(board);
    light.draw({ ...view, show: null }, undefined, project);
    const pen = light.element.querySelector("canvas").getContext("2d", { willReadFrequently: true });
    const frames = [];
    for (; now < view.show.show.seconds * 1000; now += 1000 / rate) {
        light.draw(view, undefined, project);
        frames.push(points.map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data.slice(0, 3)]));
    }
    return frames;
}"""


def test_no_spot_between_two_spaces_flashes_with_both(serve, screens):
    """Each of two neighbours flashes twice a second, in turn. Glows that overlapped would make that four."""
    served = serve()
    spaces = [{"id": name, "x": x, "y": 50, "radius": 12, "label": ""} for name, x in (("a", 38), ("b", 62))]
    wave = {"effect": "glow", "colour": "#ffffff", "travel": 0, "rise": 0.1, "hold": 0, "fade": 0.1}
    wave |= {"level": 1, "reach": 1, "angle": 0}
    waves = [wave | {"spaces": ["ab"[n % 2]], "at": n * 0.26} for n in range(7)]
    view = {"cues": [], "show": {"id": "1", "delay": 0, "show": {"seconds": 2.2, "dark": 1, "waves": waves}}}
    corners = [{"x": x, "y": y} for x, y in ((0, 0), (200, 0), (200, 200), (0, 200))]
    board, points = {"width": 100, "height": 100, "spaces": spaces}, [(x, 100) for x in range(76, 125, 3)]
    page = screens.open(served, "/projector", (200, 200))
    frames = page.evaluate(WATCH_A_SHOW, [view, board, corners, points, RATE])
    assert {busiest_second(colours) for colours in zip(*frames, strict=True)} == {2}


# A scene is over in seconds, so the page notes what it showed.
NOTE_COLOURS = """([x, y]) => {
    const canvas = document.querySelector("canvas");
    window.colours = new Set();
    const colour = () => canvas.getContext("2d").getImageData(x, y, 1, 1).data.join();
    setInterval(() => canvas.offsetWidth && colours.add(colour()), 100);
}"""


def test_the_map_gives_way_a_scene_falls_on_the_board_and_the_page_outlasts_a_restart(serve, screens):
    served = serve()
    tokens = served.new_game("snakes")
    token, _ = play_to_a_move(served, tokens)
    phone = screens.phone(served, token, size=SMALL)
    expect(phone.locator("game-board")).to_be_visible()
    optics = align(served, "snakes", distance=1300)
    projector = screens.open(served, "/projector", SIZE)
    expect(phone.locator("game-board")).to_be_hidden()
    phone.close()

    served.kill()
    expect(projector.get_by_text("No link to the table")).to_be_visible()
    expect(projector.locator(".mark").first).to_be_hidden()
    (served.folder / "scenes").mkdir(exist_ok=True)
    (served.folder / "scenes" / "snakes.toml").write_text(
        'version = 1\n[[scene]]\nevent = "pawn.moved"\nsize = "large"\nseconds = 4\n'
        'lights = [{ effect = "glow", colour = "#ff00ff", hold = 4 }]\n'
    )
    served.start()
    eventually(lambda: served.view()["extensions"].get("projector"))
    expect(projector.locator(".mark").first).to_be_visible()

    served.post("/api/scenes", {"mode": "normal"}, served.key)
    token, move = play_to_a_move(served, tokens)
    space = optics.board["spaces"][42]
    projector.evaluate(NOTE_COLOURS, optics.pixel(space["x"], space["y"]))
    served.act(token, move, move["options"][0]["id"])
    eventually(lambda: "255,0,255,255" in projector.evaluate("[...colours]"))
