"""Opens the product's pages in Chromium, and taps them as a player would."""

import os
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

# Not localhost, so pages are outside a secure context, as they are on a real table's Wi-Fi.
HOST_NAME = "table.test"
TIMEOUT_MS = 60_000
MAX_PAGES = 200
PHONE, SMALL, PANEL, TV = (390, 844), (480, 320), (800, 480), (1920, 1080)
SMALL_PHONE = (360, 640)
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""


def launch_chromium(playwright):
    """$CHROMIUM, else the system's Chromium, else Playwright's own. The headless shell is the quickest."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = map(shutil.which, names)
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    flags = [f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=path, args=flags)


class Screens:
    """Each page has its own storage, as each device would."""

    def __init__(self, browser):
        self.browser = browser
        self.errors = []
        self.scenes = False
        """Unless a test sets this, the table is made quiet, since a scene would cover what it taps.

        Pages then ask for reduced motion too, as their animations take an eighth of a test's time.
        """
        self._contexts = []

    def open(self, served, path, size=PANEL, **settings):
        if not self.scenes:
            served.post("/api/scenes", {"mode": "quiet"}, served.key)
            settings.setdefault("reduced_motion", "reduce")
        context = self.browser.new_context(viewport={"width": size[0], "height": size[1]}, **settings)
        self._contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._on_console)
        page.on("response", self._on_response)
        page.goto(f"http://{HOST_NAME}:{served.port}{path}")
        return page

    def phone(self, served, token=None, name=None, size=PHONE, **settings):
        """With a seat's token; or scanning the code and giving a name; or, with neither, only watching."""
        if token:
            kept = [{"name": "companion.person", "value": token}]
            origin = {"origin": f"http://{HOST_NAME}:{served.port}", "localStorage": kept}
            settings["storage_state"] = {"cookies": [], "origins": [origin]}
        path = f"/#join={served.view(served.key)['join_code']}" if name else "/"
        page = self.open(served, path, size, has_touch=True, **settings)
        if name:
            page.get_by_label("Your name").fill(name)
            page.get_by_role("button", name="Join", exact=True).click()
            expect(page.get_by_label("Your name")).to_have_count(0)
        return self._wait_for_render(page)

    def table(self, served, size=PANEL, **settings):
        return self._wait_for_render(self.open(served, f"/table#screen={served.screen}", size, **settings))

    def simulator(self, served, size=(1280, 800), **settings):
        return self._wait_for_render(self.open(served, f"/simulator#key={served.key}", size, **settings))

    def host(self, served, path="/host", size=PHONE, **settings):
        page = self.open(served, f"{path}#key={served.key}", size, **settings)
        page.locator("#host > *").first.wait_for()
        return page

    def close(self):
        for context in self._contexts:
            context.close()

    def _wait_for_render(self, page):
        page.locator("#bar h1").wait_for(state="attached")
        return page

    def _on_console(self, message):
        # Error replies and outages are part of play. Missing files are caught by their replies.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.errors.append(message.text)

    def _on_response(self, response):
        missing = response.status == 404 and "/static/" in response.url and response.request.method == "GET"
        if missing or response.status == 500:
            self.errors.append(f"{response.status} for {response.url}")


def wait_for_tap_guard(page):
    """Wait until the guard against double taps has lifted."""
    page.evaluate("""async () => {
        while (document.body.dataset.settling) await new Promise((done) => setTimeout(done, 20));
    }""")


def stop_clock(page):
    """Pausing jumps the page's clock on. Past 35 s, that would make it give up on its event stream."""
    page.clock.install(time=0)
    page.clock.pause_at(30)


def tap(page, control):
    """`control` is a selector or a locator. The pages of a long list are turned until it shows."""
    control = page.locator(control) if isinstance(control, str) else control
    control.wait_for(state="attached")
    wait_for_tap_guard(page)
    for _ in range(MAX_PAGES):
        if not control.evaluate("(each) => Boolean(each.closest('[data-paged] > [hidden]'))"):
            break
        page.get_by_role("button", name="Next page").click()
    control.click()


def wait_for_prompt(page, prompt):
    """Wait until this prompt is on the stage, reading any results that come before it."""
    wanted, read = page.locator(f'[data-prompt="{prompt["id"]}"]'), page.locator("[data-read]")
    while True:
        wanted.or_(read).first.wait_for()
        if wanted.count():
            return page
        read_results(page)


def read_results(page):
    page.evaluate("""() => {
        for (let button; (button = document.querySelector("[data-read]")); ) button.click();
    }""")


def open_from_menu(page, name):
    tap(page, page.get_by_role("button", name="Menu", exact=True))
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def answer(page, option=None, text="no idea", fast=False):
    """Answer the first required prompt: with this option's id, else the first. False if none is showing."""
    read_results(page)
    ids = page.locator(".prompt.required").evaluate_all("all => all.map((each) => each.dataset.prompt)")
    if not ids:
        return False
    prompt = page.locator(f'[data-prompt="{ids[0]}"]')

    def press(control):
        if fast:
            control.dispatch_event("click")
        else:
            tap(page, control)

    if prompt.locator("[data-uncover]").count():
        press(prompt.locator("[data-uncover]"))
        expect(prompt).not_to_have_class(re.compile("covered"))
    match prompt.get_attribute("data-kind"):
        case "roll":
            press(prompt.locator("[data-roll]"))
        case "move" | "choose":
            press(prompt.locator(f'[data-option="{option}"]' if option else "[data-option]").first)
        case "amounts":
            while prompt.locator("[data-send]").is_disabled():
                press(prompt.locator('[data-step="1"]:not([aria-disabled="true"], :disabled)').first)
            press(prompt.locator("[data-send]"))
        case "text":
            prompt.locator("input").first.fill(text)
            press(prompt.locator("[data-send]"))
    prompt.wait_for(state="detached")
    return True


def space_point(page, space):
    """Where a space is on the screen, in pixels."""
    page.locator("game-board").scroll_into_view_if_needed()
    return page.locator("game-board").evaluate(
        """(board, id) => {
            const { x, y } = board.spaces.get(id);
            const point = new DOMPoint(x, y).matrixTransform(board.querySelector(".live").getScreenCTM());
            return [point.x, point.y];
        }""",
        space,
    )


def drag_pawn(page, pawn, space):
    wait_for_tap_guard(page)
    page.locator(f'[data-pawn="{pawn}"]').hover()
    page.mouse.down()
    page.mouse.move(*space_point(page, space), steps=4)
    page.mouse.up()


def serious_findings(page):
    assert AXE.exists(), "axe-core is missing. Run `npm ci` in the project's folder."
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    wait_for_tap_guard(page)
    violations = page.evaluate(
        "axe.run({preload: false, resultTypes: ['violations']}).then((all) => all.violations)"
    )
    return [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def go_to_host_page(page, menu, label):
    navigation = page.get_by_role("navigation", name="Host pages")
    navigation.get_by_text(menu, exact=True).click()
    navigation.get_by_role("link", name=label).filter(has_text=re.compile(f"^{label} ")).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Host · {label}")
