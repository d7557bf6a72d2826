"""Plays a game with one finger, and inspects the page before every tap."""

import os
import re
from pathlib import Path
from random import Random

from tests.browser.screens import MAX_PAGES, TIMEOUT_MS
from tests.support.served import eventually

LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text().strip().removesuffix(";")
SCREENSHOTS = os.environ.get("SCREENSHOTS")
SETTLE = """async (version) => {
    const frame = () => new Promise(requestAnimationFrame);
    while (Number(document.body.dataset.version) < version) await frame();
    for (const animation of document.getAnimations()) animation.cancel();
    await frame();
    delete document.body.dataset.settling;
}"""


SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def kind_of(prompt):
    """Prompts that differ only in whose ship or which planet they are about are of one kind."""
    return re.sub(r"^(fly|launch|reply|peek|name|move|push)-.+", r"\1", prompt["key"]) + f".{prompt['kind']}"


class TouchPlayer:
    """Answers for the seats of `token` on one page, which it resizes to inspect at each of `sizes`.

    It skips the wait of the guard against double taps, which has a test of its own.
    """

    def __init__(self, served, page, token, sizes, name, every_step):
        self.every_step = every_step
        self.served, self.page, self.token, self.sizes, self.name = served, page, token, sizes, name
        self.faults = {}
        self.met = set()
        self.generator = Random(1)
        self._doing = ""
        self._asleep = False
        self._pictured = set()

    def inspect(self, what):
        """The page is left at the first size, where the taps are made."""
        for width, height in reversed(self.sizes):
            if self.page.viewport_size != {"width": width, "height": height}:
                self.page.set_viewport_size({"width": width, "height": height})
            self.page.evaluate(SETTLE, 0)
            faults = self.page.evaluate(LAYOUT_FAULTS)
            label = f"{self.name} {what} {width}x{height}"
            if faults:
                self.faults.setdefault(label, faults)
            if SCREENSHOTS and (label, bool(faults)) not in self._pictured:
                self._pictured.add((label, bool(faults)))
                self.page.screenshot(path=f"{SCREENSHOTS}/{label}{' FAULT' * bool(faults)}.png")

    def tap(self, selector, what=None):
        control = self.page.locator(selector).first
        control.wait_for(state="attached")
        for _ in range(MAX_PAGES):
            if control.is_visible():
                break
            self._touch(self.page.locator('#side [data-turn="1"]:visible'))
        self._touch(control)
        if what:
            self.inspect(f"{self._doing} {what}")

    def _touch(self, control):
        box = control.bounding_box(timeout=TIMEOUT_MS)
        self.page.evaluate(SETTLE, 0)
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.evaluate(SETTLE, 0)

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def sleep(self, asleep=True):
        """A page that is out of sight draws nothing, which makes it quick to play on without it."""
        if asleep != self._asleep:
            self._asleep = asleep
            self.page.evaluate(SET_HIDDEN, asleep)

    def catch_up(self):
        """Wait for the latest view, and read its results."""
        self.sleep(False)
        self.page.evaluate(SETTLE, self.served.view(self.token)["version"])
        while self.has("[data-read]"):
            title = self.page.locator(".result h2").evaluate("(title) => title.lastChild.data")
            if self.every_step or title not in self.met:
                self.inspect(f"result {title}")
            self.met.add(title)
            self.tap("[data-read]")

    def answer(self, prompt, reply):
        self.look_at(prompt)
        version = self.served.view(self.token)["version"]
        if self._is_open(prompt):
            getattr(self, f"_{prompt['kind']}")(prompt, reply)
        eventually(lambda: self.served.view(self.token)["version"] > version or not self._is_open(prompt), 20)

    def look_at(self, prompt):
        """Bring a prompt to the stage and inspect it, but leave it open."""
        self._doing = kind_of(prompt)
        self.met.add(self._doing)
        self._bring_up(prompt)
        self.inspect(self._doing + (" with a result" if self.has(".result") else ""))

    def _is_open(self, prompt):
        return any(each["id"] == prompt["id"] for each in self.served.view(self.token)["prompts"])

    def _bring_up(self, prompt):
        staged, opener = f'[data-prompt="{prompt["id"]}"]', f'[data-open="{prompt["id"]}"]'
        for _ in range(10):
            self.catch_up()
            if self.has(f"{staged} [data-uncover]"):
                self.inspect(f"{self._doing} covered")
                self.tap("[data-uncover]")
                self.page.locator("[data-uncover]").wait_for(state="detached")
            if self.has(staged) or not self._is_open(prompt):
                return
            if prompt["key"] == "orders" and self.has('.prompt[data-kind="move"]'):
                return
            if self.has(opener):
                self.inspect(f"{self._doing} offered")
                self.tap(opener)
                eventually(lambda: self.has(staged) or not self._is_open(prompt), 20)
            else:
                self.tap("[data-back]" if self.has("[data-back]") else "[data-more]")
        raise AssertionError(f"No tap leads to {prompt['id']}.")

    def _roll(self, prompt, reply):
        if self.has("[data-real]") and f"{self._doing} real" not in self.met:
            self.met.add(f"{self._doing} real")
            self.tap("[data-real]", "real dice")
        self.tap("[data-roll]")

    def _move(self, prompt, reply):
        if not self.has(f'[data-option="{reply}"]'):
            self.tap("[data-list]", "listed")
        self.tap(f'[data-option="{reply}"]')

    def _choose(self, prompt, reply):
        option = f'[data-option="{reply}"]'
        if prompt["key"] == "build" and not self.has(option):
            if self.has('.prompt button:text("Build something else")'):
                self.tap('.prompt button:text("Build something else")')
            page = "bank" if ">" in reply else "spaceport"
            if not self.has(option) and self.has(f'[data-option="{page}"]'):
                self.tap(f'[data-option="{page}"]', page)
            if ">" in reply:
                self.tap(f'[data-give="{reply.partition(">")[0]}"]')
        self.tap(option)
        if self.has("dialog[open]"):
            self.inspect(f"{self._doing} confirmation")
            self.tap("dialog .primary")

    def _amounts(self, prompt, reply):
        for thing in prompt["things"]:
            for _ in range(reply.get(thing["id"], 0) - thing["min"]):
                self.tap(
                    f'[data-thing="{thing["id"]}"]:is(button), [data-thing="{thing["id"]}"] [data-step="1"]'
                )
        self.tap("[data-send]")

    def _text(self, prompt, reply):
        if not self.has(".keys") or self.generator.random() < 0.5:
            return self.tap("[data-pass]")
        self.tap('[data-key="q"]')
        return self.tap("[data-send]")
