"""WebKitGTK's MiniBrowser, through Selenium. Its driver has no touch, so a tap is a click."""

import os

from PIL import ImageGrab
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.browser.engines.page import Page

# Or the window could not be as narrow as a phone.
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 4px; }"
# The driver has no log, and cannot run this before a page's own scripts. An error while those load is
# noticed only by what the page then fails to show.
COLLECT_ERRORS = """() => {
    window.errors = [];
    addEventListener("error", ({ message, filename }) => errors.push(`${message} in ${filename}`));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason} ${reason.stack}`));
    console.error = (...words) => errors.push(words.join(" "));
    const note = (reports) => errors.push(...reports.map((report) => JSON.stringify(report)));
    new ReportingObserver(note, { types: ["csp-violation"], buffered: true }).observe();
}"""
PLACE_ONCE_PAINTED = """async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    return [screenX, screenY + outerHeight - innerHeight, screenX + innerWidth, screenY + outerHeight];
}"""


class WebKit(Page):
    name = "webkit"

    def __init__(self, cleanup, folder, proxy_port, display):
        options = WebKitGTKOptions()
        options.set_capability("proxy", {"proxyType": "manual", "httpProxy": f"127.0.0.1:{proxy_port}"})
        options.add_argument("--automation")
        (style := folder / "gtk-3.0/gtk.css").parent.mkdir()
        style.write_text(NARROW_TOOLBAR)
        environment = os.environ | {"DISPLAY": display, "HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        # With no graphics card, compositing takes most of the processor.
        environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        service = WebKitGTKService(log_output=str(folder / "webkit.log"), env=environment)
        self._driver = WebKitGTK(options, service)
        cleanup.callback(self._driver.quit)
        self._driver.set_script_timeout(120)
        self._errors, self._display = [], display

    def take_errors(self):
        errors, self._errors = self._errors, []
        return errors + self.evaluate("() => window.errors?.splice(0) ?? []")

    def goto(self, url):
        self._errors = self.take_errors()
        self._driver.get(url)
        self.evaluate(COLLECT_ERRORS)

    def resize(self, width, height):
        inner = self.evaluate("() => [innerWidth, innerHeight]")
        outer = self._driver.get_window_size()
        self._driver.set_window_size(width + outer["width"] - inner[0], height + outer["height"] - inner[1])

    def evaluate(self, function, argument=None):
        return self._driver.execute_script(f"return (\n{function}\n)(arguments[0])", argument)

    def tap(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).pointer_down().pointer_up()
        actions.perform()

    def type(self, text):
        ActionChains(self._driver).send_keys(text).perform()

    def screenshot(self, path):
        """From the display, since the driver's own can wait for ever on a page that is still."""
        ImageGrab.grab(self.evaluate(PLACE_ONCE_PAINTED), xdisplay=self._display).save(path)
