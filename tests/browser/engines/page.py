"""As much of Playwright's interface as `TouchPlayer` uses, for browsers that Playwright does not drive."""

from tests.support.served import eventually

# It knows Playwright's two endings for a selector, `:visible` and `:text("…")`.
FIND = """(selector) => {
    const [, css, visible, text] = selector.match(/^(.*?)(?:(:visible)|:text\\("(.*)"\\))?$/);
    return [...document.querySelectorAll(css)].filter(
        (each) => (!visible || each.checkVisibility()) && each.textContent.includes(text ?? ""),
    );
}"""


class Page:
    """A browser with one tab. A subclass has `goto`, `resize`, `evaluate`, `tap`, `type` and `screenshot`."""

    viewport_size = None

    @property
    def touchscreen(self):
        return self

    def set_viewport_size(self, size):
        self.resize(**size)
        eventually(lambda: self.evaluate("() => ({width: innerWidth, height: innerHeight})") == size)
        self.viewport_size = size

    def locator(self, selector):
        return Locator(self, selector)


class Locator:
    """It always means the first match."""

    def __init__(self, page, selector):
        self._page, self._selector = page, selector
        self.first = self

    def count(self):
        return self._page.evaluate(f"(selector) => ({FIND})(selector).length", self._selector)

    def evaluate(self, function):
        """None if nothing matches."""
        script = f"(selector) => ({FIND})(selector).slice(0, 1).map({function})[0]"
        return self._page.evaluate(script, self._selector)

    def is_visible(self):
        return bool(self.evaluate("(each) => each.checkVisibility()"))

    def wait_for(self, state="visible"):
        checks = {"visible": self.is_visible, "attached": self.count, "detached": lambda: not self.count()}
        eventually(checks[state])

    def bounding_box(self, timeout):
        return eventually(
            lambda: self.evaluate("(each) => each.getBoundingClientRect().toJSON()"), timeout / 1000
        )
