"""From a tap on a slow phone until the next step is painted."""

from random import Random

from playwright.sync_api import sync_playwright

from tests.benchmarks.figures import Ratio, percentile
from tests.benchmarks.processes import companion, players
from tests.benchmarks.scaling import TITLES
from tests.browser.screens import PHONE, Screens, launch_chromium
from tests.browser.touch_player import SETTLE, TouchPlayer
from tests.support.served import any_answer

TAPS = 30
WARM_UP = 2
SLOWED_BY = 4
TARGET_MS = 100
# A frame is painted after its callbacks have run, and before both the next frame's and any task they post.
TIME_THE_NEXT_STEP = """() => {
    const [before, channel] = [document.body.dataset.version, new MessageChannel()];
    let lifted;
    addEventListener("pointerup", (event) => { lifted = event.timeStamp; }, { capture: true, once: true });
    window.drawing?.disconnect();
    window.nextStep = new Promise((done) => {
        const painted = () => done(performance.now() - lifted);
        channel.port1.onmessage = painted;
        window.drawing = new MutationObserver(() => {
            if (document.body.dataset.version === before) return;
            requestAnimationFrame(() => {
                channel.port2.postMessage(0);
                requestAnimationFrame(painted);
            });
        });
    });
    window.drawing.observe(document.body, { attributeFilter: ["data-version"] });
}"""


class TimedPlayer(TouchPlayer):
    """Times each tap that sends an answer, and keeps off the page and the server meanwhile."""

    def __init__(self, served, page, token):
        super().__init__(served, page, token, sizes=(), name="", every_step=False)
        self.times = []
        self._answers = 0
        page.on("request", self._on_request)

    def _on_request(self, request):
        self._answers += request.url.endswith("/api/actions")

    def _touch(self, control):
        answers, box = self._answers, control.bounding_box()
        self.page.evaluate(SETTLE, 0)
        self.page.evaluate(TIME_THE_NEXT_STEP)
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.wait_for_timeout(TARGET_MS)
        self.page.evaluate(SETTLE, 0)
        if self._answers > answers:
            self.times.append(self.page.evaluate("window.nextStep"))


def tap_to_paint(run):
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        times = {title: _taps(browser, game, run) for game, title in TITLES.items()}
    beside = f"{TARGET_MS} ms"
    return [
        Ratio(
            f"Tap to paint on a slow phone, {title}, p{p}", percentile(ms, p), TARGET_MS, "ms", beside, most=1
        )
        for title, ms in times.items()
        for p in (50, 90)
    ]


def _taps(browser, game, run):
    screens, generator = Screens(browser), Random(1)
    screens.scenes = True
    with companion(run.folder / game) as served:
        tokens = served.new_game(game, players(game))
        page = screens.phone(served, tokens[0], size=PHONE, device_scale_factor=2)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED_BY})
        player = TimedPlayer(served, page, tokens[0])
        while len(player.times) < WARM_UP + run.samples(TAPS):
            token = tokens[served.view()["waiting"][0]["seat"]]
            prompt = generator.choice([each for each in served.view(token)["prompts"] if each["required"]])
            if token == player.token:
                served.post("/api/scenes/skip", token=served.key)
                player.answer(prompt, any_answer(prompt, generator))
            else:
                assert served.act(token, prompt, any_answer(prompt, generator)).status == 200
        screens.close()
    assert screens.errors == []
    return player.times[WARM_UP:]
