"""Your own cardboard, end to end: traced from a photo, mapped by touch, and played on to a winner."""

from random import Random

from playwright.sync_api import expect

from companion.content.decks.library import SHIPPED, DeckLibrary
from companion.content.library import ContentLibrary
from companion.features.wiring.mapping_session import RUN_COLOURS
from companion.games import Catalogue
from tests.browser.board_editor import trace_trivia
from tests.browser.screens import serious_findings, wait_for_tap_guard
from tests.browser.test_trivia import best_face, open_prompt
from tests.games.trivia.scenario import question_ids
from tests.support.served import eventually

WHITE = "#ffffff"


class WizardPage:
    """Knows only what the page shows: the wizard's picture, and the simulated table beside it."""

    def __init__(self, page):
        self.page = page
        self.question = page.locator(".question")

    @property
    def stage(self):
        return self.question.get_attribute("data-stage")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def stepping(self, action):
        step = self.question.get_attribute("data-step")
        wait_for_tap_guard(self.page)
        action()
        expect(self.question).not_to_have_attribute("data-step", step)

    def lamps(self):
        """Each lit colour's space on the cardboard."""
        return dict(
            self.page.locator("#cardboard .lamp").evaluate_all(
                "all => all.map((lamp) => [lamp.firstChild.getAttribute('fill'), lamp.dataset.space])"
            )
        )

    def tap(self, picture, space):
        pixel = self.page.locator(f"#{picture} game-board").evaluate(
            """(board, id) => {
                const { x, y } = board.spaces.get(id);
                const point = new DOMPoint(x, y).matrixTransform(board.querySelector(".live").getScreenCTM());
                return [point.x, point.y];
            }""",
            space,
        )
        self.page.mouse.click(*pixel)

    def answer_the_lights(self):
        lamps, right = self.lamps(), 0
        guesses = dict(
            self.page.locator("#chart .guess").evaluate_all(
                "all => all.map((guess) => [guess.textContent, guess.dataset.space])"
            )
        )
        for number, colour in enumerate(RUN_COLOURS.values(), 1):
            if guesses.get(str(number), "") != lamps.get(f"#{bytes(colour).hex()}"):
                break
            right = number
        if right:
            self.stepping(self.page.locator(f'[data-accept="{right}"]').click)
        else:
            self.stepping(lambda: self.tap("chart", lamps[WHITE]))
        return right

    def put_the_pawn_on_the_light(self):
        self.stepping(lambda: self.tap("cardboard", self.lamps()[WHITE]))


def test_a_traced_board_is_mapped_by_touch_and_played_to_a_winner(serve, screens):
    served = serve("--scramble", 7)
    page = screens.host(served, "/boards", size=(1280, 800), reduced_motion="reduce")
    board = trace_trivia(page)
    page.get_by_role("link", name="Map the wiring").click()
    wizard = WizardPage(page)
    expect(page.get_by_text("21 spaces, with the default wiring")).to_be_visible()
    assert serious_findings(page) == []
    wizard.press("Start")
    expect(page.locator("#chart image")).to_have_count(1)

    # A slip is taken back, and the power is pulled.
    wizard.answer_the_lights()
    lamps = wizard.lamps()
    wizard.stepping(lambda: wizard.press("Under no space"))
    assert wizard.lamps() != lamps
    wizard.stepping(lambda: wizard.press("Back"))
    assert serious_findings(page) == []
    served.kill()
    served.start()
    wizard.press("Resume")
    expect(wizard.question).to_contain_text("LED 2 of 21")
    assert wizard.lamps() == lamps

    runs = []
    while wizard.stage == "lights":
        runs.append(wizard.answer_the_lights())
    assert max(runs) > 1
    wizard.put_the_pawn_on_the_light()
    wizard.press("Leave for now")
    wizard.press("Resume")
    expect(wizard.question).to_contain_text("Sensor 2 of 21")
    while wizard.stage == "sensors":
        wizard.put_the_pawn_on_the_light()
    expect(wizard.question).to_contain_text("21 spaces lit, 21 sensed")
    assert serious_findings(page) == []
    wizard.press("Save the mapping")
    expect(page.get_by_text("21 spaces, mapped already")).to_be_visible()
    page.close()

    screen = screens.table(served, reduced_motion="reduce")
    winner = play_on_the_wires(served, board)
    expect(screen.locator("#headline")).to_contain_text(winner)


def test_a_double_tap_answers_once_even_if_the_reply_comes_between_the_taps(serve, screens):
    served = serve()
    page = screens.host(served, "/wiring")
    page.clock.install()
    wizard = WizardPage(page)
    wizard.press("Start")
    skip = page.get_by_role("button", name="Under no space")
    skip.hover()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()
        expect(wizard.question).not_to_contain_text("LED 1 of")
    page.clock.resume()
    wizard.press("Leave for now")
    expect(page.get_by_text("LEDs done: 1.")).to_be_visible()


def play_on_the_wires(served, board):
    """Every roll is a throw of the die and every move a pawn put down, guided by the LEDs."""
    library, generator = ContentLibrary(Catalogue(), served.folder), Random(1)
    track = library.kit(library.game("trivia"), 2, {"board": board}).track
    keys = {
        key: each.answers[0]
        for name in SHIPPED
        for each, key in question_ids(DeckLibrary().load(name)).items()
    }
    tokens, moves = served.new_game(board=board), 0

    def hand(action, **body):
        version = served.view()["version"]
        assert served.post(f"/api/simulator/{action}", body, served.screen).status == 200
        eventually(lambda: served.view()["version"] > version)

    def leds():
        return served.get("/api/simulator", served.screen).json["leds"]

    while prompt := open_prompt(served, tokens):
        view, seat = served.view(), prompt["seat"]
        if prompt["kind"] == "roll":
            hand("throw", faces=[6 - seat if prompt["key"] == "first" else best_face(track, view, seat)])
        elif prompt["kind"] == "move":
            stops = {option["id"] for option in prompt["options"]}
            routes = {space for option in prompt["options"] for space in option.get("route", ())}
            allowed = stops | routes | set(view["pawns"].values())
            eventually(lambda stops=stops, allowed=allowed: stops <= leds().keys() <= allowed)
            stop = generator.choice(sorted(stops))
            hand("put", pawn=prompt["pawn"], space=stop)
            assert served.view()["sensed"][prompt["pawn"]] == stop
            moves += 1
        else:
            key = keys[view["public"]["card"]["id"]] if prompt["key"] == "answer" else None
            options = sorted(prompt["options"], key=lambda option: option["label"] != key)
            assert served.act(tokens[seat], prompt, options[0]["id"]).status == 200

    view = served.view()
    assert moves >= 4
    assert view["misplaced"] == []
    eventually(lambda: len(leds()) == 21)
    return view["seats"][view["winner"]]["name"]


def test_the_wizard_names_a_reader_that_is_down_and_says_why_it_closed(serve, screens, tmp_path):
    rig = tmp_path / "rig.toml"
    rig.write_text(f'version = 1\n[[device]]\nname = "pad"\ndriver = "rdm6300"\nport = "{tmp_path}/gone"\n')
    served = serve("--rig", rig)
    page = screens.host(served, "/wiring")
    warning = page.locator('[data-notice="down"]')
    expect(warning).to_contain_text("gone is not there. Plug it in")
    WizardPage(page).press("Start")
    expect(page.locator(".question")).to_contain_text("Put a pawn")
    expect(warning).to_contain_text('"pad" is not working')
    expect(warning).to_be_in_viewport()
    served.new_game()
    expect(page.get_by_text("The game on the table has changed")).to_be_visible()
