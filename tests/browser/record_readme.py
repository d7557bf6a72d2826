"""`make pictures`: plays a real game up to a Borg attack, and records the README's animation and phone."""

import io
import signal
import tempfile
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.screens import PANEL, PHONE, Screens, launch_chromium, read_results
from tests.support.served import Served, any_answer, eventually

DOCS = Path(__file__).parents[2] / "docs"
PLAYERS = [{"name": name} for name in ("Red", "Green", "Purple")]
SEED = 3
FRAME_MS, FRAME_SIZE = 80, (640, 384)
IS_DRAWN = """(version) => Number(document.body.dataset.version) >= version
    && [...document.images].every((image) => image.complete)"""
ADVANCE_ANIMATIONS = """(ms) => {
    for (const each of document.getAnimations()) {
        const before = each.playState === "paused" ? each.currentTime : 0;
        each.pause();
        each.currentTime = before + ms;
    }
}"""


def next_prompt(served, tokens):
    token = tokens[served.view()["waiting"][0]["seat"]]
    return token, next(prompt for prompt in served.view(token)["prompts"] if prompt["required"])


def answers_until_the_borg(served):
    """The last two are a roll, and the move that meets the Borg."""
    tokens, generator = served.new_game("trivia", PLAYERS, SEED), Random(SEED)
    answers, keys = [], []
    while keys[-2:] != ["roll", "move"] or "borg.attacked" not in latest_kinds(served):
        token, prompt = next_prompt(served, tokens)
        answers.append(any_answer(prompt, generator))
        assert served.act(token, prompt, answers[-1]).status == 200
        keys.append(prompt["key"])
    return answers


def latest_kinds(served):
    view = served.view()
    return [entry["kind"] for entry in view["log"] if entry["version"] == view["version"]]


def film(served, page, seconds):
    """Frame by frame, with the page's clock and the server stopped, so a slow machine drops none."""
    version = served.view()["version"]
    eventually(lambda: page.clock.run_for(1) or page.evaluate(IS_DRAWN, version))
    served.process.send_signal(signal.SIGSTOP)
    try:
        for _ in range(round(seconds * 1000 / FRAME_MS)):
            page.clock.run_for(FRAME_MS)
            page.evaluate(ADVANCE_ANIMATIONS, FRAME_MS)
            yield Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=97))).resize(FRAME_SIZE)
    finally:
        served.process.send_signal(signal.SIGCONT)


def record(served, screens):
    *earlier, roll, move = answers_until_the_borg(served)
    tokens = served.new_game("trivia", PLAYERS, SEED)
    for answer in earlier:
        served.act(*next_prompt(served, tokens), answer)
    victim, _ = next_prompt(served, tokens)
    eventually(lambda: not served.view()["extensions"]["scenes"]["scene"])
    table = screens.table(served, PANEL)
    table.clock.install(time=0)
    table.reload()
    table.locator("game-board .live").wait_for()
    table.clock.pause_at(table.evaluate("Date.now()") / 1000 + 3)
    frames = list(film(served, table, 1))
    for answer, seconds in ((roll, 2), (move, 4.4), ("astrometrics", 2.6)):
        assert served.act(*next_prompt(served, tokens), answer).status == 200
        frames += film(served, table, seconds)
    table.close()
    timing = {"duration": FRAME_MS, "loop": 0}
    frames[0].save(DOCS / "table.webp", save_all=True, append_images=frames[1:], quality=50, **timing)

    phone = screens.phone(served, victim, size=PHONE, device_scale_factor=2, reduced_motion="reduce")
    read_results(phone)
    eventually(lambda: phone.evaluate("document.querySelector('.dealt-picture img')?.complete"))
    Image.open(io.BytesIO(phone.screenshot())).save(DOCS / "phone.webp", quality=85)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        screens = Screens(launch_chromium(playwright))
        screens.scenes = True
        served = Served(Path(folder) / "data")
        try:
            record(served, screens)
        finally:
            served.stop()


if __name__ == "__main__":
    main()
