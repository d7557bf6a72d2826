"""Drives the board editor, and traces a whole trivia board with it."""

from playwright.sync_api import expect

from tests.content.pictures import CORNERS, cardboard, photographed

TRIVIA = "Star Trek Trivia"
SIZE = (400, 300)
COLOURS = ("red", "green", "purple", "blue")
TURNS = [(40, 40), (360, 40), (360, 260), (40, 260)]
CENTRE = (200, 150)
# Each side is an Engage! space, two questions, a wormhole and a question.
SIDE = 5
WORMHOLE = 3


def point_on_side(side, step):
    (x, y), (u, v) = TURNS[side], TURNS[(side + 1) % 4]
    return x + (u - x) * step / SIDE, y + (v - y) * step / SIDE


def trivia_photo():
    discs = [
        (*point_on_side(side, step), "black" if step == WORMHOLE else colour)
        for side, colour in enumerate(COLOURS)
        for step in range(SIDE)
    ]
    return photographed(cardboard(*SIZE, [*discs, (*CENTRE, "gold")]))


class EditorPage:
    """Places are in the picture's own measures: millimetres, once the photo is straight."""

    def __init__(self, page):
        self.page = page
        self.by_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.status = page.locator('.status[aria-busy="false"]')
        self.spaces = page.locator(".canvas [data-space]")

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def start(self, title, how):
        self.press(how, self.page.get_by_role("region", name=title))
        self.status.wait_for()

    def fill(self, label, value):
        self.page.get_by_label(label, exact=True).fill(str(value))
        self.page.get_by_label(label, exact=True).blur()

    def set_kind(self, kind, **traits):
        """Set the brush, or the selected spaces. Traits go by their labels."""
        self.page.locator(f'[data-kind="{kind}"]').click()
        for label, value in traits.items():
            self.page.get_by_label(label, exact=True).select_option(value)

    def pixel(self, at):
        return self.page.locator(".canvas .picture").evaluate(
            """async (picture, [x, y]) => {
                await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
                const point = new DOMPoint(x, y).matrixTransform(picture.getScreenCTM());
                return [point.x, point.y];
            }""",
            list(at),
        )

    def place(self, name, of="space"):
        return self.page.locator(f'.canvas [data-{of}="{name}"]').evaluate(
            "(mark) => { const { e, f } = mark.transform.baseVal[0].matrix; return [e, f]; }"
        )

    def tap(self, *places):
        for at in places:
            (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(*self.pixel(at))

    def drag(self, start, end):
        if self.by_touch:
            self.swipe([self.pixel(start)], [self.pixel(end)])
            return
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end), steps=3)
        self.page.mouse.up()

    def swipe(self, starts, ends):
        """So many fingers at once, from pixels to pixels."""
        screen = self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            fingers = [
                {"id": n, "x": x + (u - x) * share, "y": y + (v - y) * share}
                for n, ((x, y), (u, v)) in enumerate(zip(starts, ends, strict=True))
            ]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()

    def add_photo(self, jpeg, corners=CORNERS, size=None):
        self.press("Sheet")
        self.page.locator('input[type="file"]').set_input_files(
            {"name": "IMG_0001.jpg", "mimeType": "image/jpeg", "buffer": jpeg}
        )
        self.mark_corners(corners)
        if size:
            self.fill("Width in mm", size[0])
            self.fill("Height in mm", size[1])
        self.straighten()

    def mark_corners(self, corners):
        self.page.locator("[data-handle]").first.wait_for()
        image = self.page.locator(".canvas image")
        across, down = (float(image.get_attribute(side)) for side in ("width", "height"))
        for n, (x, y) in enumerate(corners):
            self.drag(self.place(n, of="handle"), (x * across, y * down))

    def straighten(self):
        self.press("Straighten")
        self.page.locator('.canvas image[href^="/api/photos/"]').wait_for()

    def save(self, name):
        """The board's name in the game's options. The dialog that links to the wiring stays open."""
        expect(self.status).to_contain_text("No faults")
        self.press("Save")
        self.page.get_by_role("dialog").get_by_label("Name").fill(name)
        self.press("Try it and save")
        saved = self.page.get_by_role("dialog", name="Saved")
        expect(saved).to_contain_text("won on turn")
        return saved.get_by_role("link", name="Map the wiring").get_attribute("href").partition("board=")[2]


def trace_trivia(page, name="Kitchen table"):
    """From the /boards page to a saved board of 21 spaces with its photo. Returns the option's value."""
    editor = EditorPage(page)
    editor.start(TRIVIA, "Start from nothing")
    editor.add_photo(trivia_photo(), size=SIZE)
    editor.press("Run")
    editor.fill("Spaces between the ends", SIDE - 1)
    editor.tap(TURNS[0])
    categories = page.get_by_label("Category", exact=True)
    for side, colour in enumerate(COLOURS):
        editor.set_kind("question", Colour=colour)
        categories.select_option(index=side)
        editor.tap(TURNS[(side + 1) % 4])
    editor.press("Add")
    editor.set_kind("command")
    editor.tap(CENTRE)
    editor.press("Paint")
    for colour, corner in zip(COLOURS, TURNS, strict=True):
        editor.set_kind("engage", Colour=colour)
        editor.tap(corner)
    expect(editor.status).to_contain_text("The red quadrant has no wormhole")
    expect(page.locator(".canvas .fault.pointed")).to_have_count(SIDE)
    editor.set_kind("wormhole")
    editor.tap(*(point_on_side(side, WORMHOLE) for side in range(4)))
    return editor.save(name)
