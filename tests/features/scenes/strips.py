"""`python -m tests.features.scenes.strips FOLDER [WORD]`: draws each scene as a strip, to judge by eye.

A strip has the table screen at three moments, and then the LEDs at eight. WORD picks scenes by name.
"""

import io
import sys
import tempfile
from pathlib import Path

from msgspec import to_builtins
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from companion.table.lights.shows import RunningShow, ShowView
from tests.browser.screens import launch_chromium
from tests.features.scenes.samples import samples
from tests.support.served import Served

HEIGHT, STRIPS_PER_SHEET = 192, 9
SCREEN_MOMENTS, LED_MOMENTS = (0.17, 0.42, 0.8), 8
SCREEN_WIDTH, LED_WIDTH = 320, 128
SHOW = """async (scene) => {
    const { overlay } = await import("/static/scenes/overlay.js");
    document.getElementById("scene").replaceChildren(overlay(scene, "full"));
}"""
SEEK = "(ms) => document.getAnimations().forEach((each) => { each.pause(); each.currentTime = ms; })"


def strip(page, sample):
    image = Image.new("RGB", (SCREEN_WIDTH * len(SCREEN_MOMENTS) + LED_WIDTH * LED_MOMENTS, HEIGHT))
    if sample.view.size != "small":
        page.evaluate(SHOW, to_builtins(sample.view))
        for index, moment in enumerate(SCREEN_MOMENTS):
            page.evaluate(SEEK, moment * sample.view.seconds * 1000)
            shot = Image.open(io.BytesIO(page.screenshot(type="jpeg")))
            image.paste(shot.resize((SCREEN_WIDTH - 2, HEIGHT - 2)), (index * SCREEN_WIDTH, 0))
    pen, board = ImageDraw.Draw(image), sample.board
    running = RunningShow(ShowView("1", 0, sample.show), board.spaces, 0)
    left, scale = SCREEN_WIDTH * len(SCREEN_MOMENTS), min((LED_WIDTH - 8) / board.width, 160 / board.height)
    pen.text((left + 4, 4), sample.name)
    for index in range(LED_MOMENTS):
        frame = running.frame((index + 0.6) / LED_MOMENTS * sample.show.seconds)
        for space in board.spaces:
            centre = (left + index * LED_WIDTH + space.x * scale, 28 + space.y * scale)
            pen.circle(centre, *((2.6, frame[space.id]) if space.id in frame else (0.8, "#333")))
    return image


def main(folder, word=""):
    chosen = [sample for name, sample in samples().items() if word in name]
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        served = Served(Path(data) / "data")
        try:
            browser = launch_chromium(playwright)
            page = browser.new_page(viewport={"width": 800, "height": 480})
            page.goto(f"{served.url}/table")
            page.locator("#bar h1").wait_for()
            strips = [strip(page, sample) for sample in chosen]
        finally:
            served.stop()
    Path(folder).mkdir(parents=True, exist_ok=True)
    for first in range(0, len(strips), STRIPS_PER_SHEET):
        sheet = Image.new("RGB", (strips[0].width, HEIGHT * STRIPS_PER_SHEET))
        for row, image in enumerate(strips[first : first + STRIPS_PER_SHEET]):
            sheet.paste(image, (0, row * HEIGHT))
        sheet.save(Path(folder) / f"scenes-{first // STRIPS_PER_SHEET + 1}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
