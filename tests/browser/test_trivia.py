"""Whole games of trivia: the real server and a rig file, bytes on a pty, phones in Chromium, LED bytes."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from companion.content.decks.library import SHIPPED, DeckLibrary
from companion.devices.simulated.strip import decode_frame
from companion.devices.simulated.wire import Wire
from companion.engine.board import wiring_order
from tests.browser.screens import SMALL, answer, serious_findings, wait_for_prompt, wait_for_tap_guard
from tests.games.trivia.scenario import make_kit, question_ids
from tests.support.served import eventually

RED, GREEN = 0, 1
TAGS = {"red": "0C000621A5", "green": "0C000621B6"}
RIG = """version = 1

[[device]]
name = "hub"
driver = "hub"
port = "{port}"
spaces = "all"

[[device]]
name = "lights"
driver = "neopixel_spi"
count = 50

[pawns]
red = ["{red}"]
green = ["{green}"]
"""
# Stands in for Blinka's `board`, so that the real neopixel_spi library writes its frames to a file.
PI_BOARD = """
from pathlib import Path
from companion.devices.simulated.strip import RecordingSpi

class SPI(RecordingSpi):
    def write(self, frame):
        with Path(__file__).with_name("frames").open("a") as frames:
            frames.write(bytes(frame).hex() + "\\n")

    def deinit(self):
        pass
"""


class RealTable:
    """A hub on a pty with a sensor under every space, and a string of LEDs."""

    def __init__(self, serve, folder):
        self.wire, self.kit = Wire(), make_kit()
        (folder / "rig.toml").write_text(RIG.format(port=self.wire.port, **TAGS))
        (folder / "board.py").write_text(PI_BOARD)
        self._frames = (folder / "frames").open("a+")
        self._leds = [space.id for space in wiring_order(self.kit.board)]
        self.served = serve("--rig", folder / "rig.toml", env=os.environ | {"PYTHONPATH": str(folder)})
        self.placed = {}
        self._unread = ""

    def close(self):
        self.wire.unplug()
        self._frames.close()

    def wait_until_wired(self):
        eventually(lambda: all(each["ok"] for each in self.served.get("/api/devices", self.served.key).json))

    def frames(self):
        """Those written since last asked, as the lit spaces' colours."""
        *lines, self._unread = (self._unread + self._frames.read()).split("\n")
        decoded = (zip(self._leds, decode_frame(bytes.fromhex(line)), strict=False) for line in lines)
        return [{space: colour for space, colour in frame if any(colour)} for frame in decoded]

    def shows(self, wanted):
        eventually(lambda: any(map(wanted, self.frames())))

    def saved(self, action):
        version = self.served.view()["version"]
        action()
        eventually(lambda: self.served.view()["version"] > version)

    def throw(self, face):
        self.saved(lambda: self.wire.say(f"ROLL d1 {face}"))

    def put(self, pawn, space):
        if pawn in self.placed:
            self.wire.say(f"GONE {self.placed[pawn]} {TAGS[pawn]}")
        self.wire.say(f"TAG {space} {TAGS[pawn]}")
        self.placed[pawn] = space
        eventually(lambda: self.served.view()["sensed"].get(pawn) == space)

    def move(self, pawn, space):
        self.saved(lambda: self.put(pawn, space))


@pytest.fixture
def table(serve, tmp_path):
    real = RealTable(serve, tmp_path)
    yield real
    real.close()


def mostly(frame, space, channel):
    colour = frame.get(space, (0, 0, 0))
    return all(
        level < colour["RGB".index(channel)]
        for name, level in zip("RGB", colour, strict=True)
        if name != channel
    )


def best_face(track, view, seat):
    """A lucky die: an insignia if one is in reach, or else the furthest plain question."""
    ships = view["public"]["ships"]
    held, taken = ships[seat].get("insignia", []), {ship["space"] for ship in ships}
    reach = list(enumerate(track.ahead(ships[seat]["space"]), 1))[:6]
    plain = [(face, stop) for face, stop in reach if stop.category not in ("", "q") and stop.id not in taken]
    if len(held) >= view["public"]["goal"] and any(stop.kind == "wormhole" for _, stop in reach):
        return 6
    return max(plain, key=lambda each: (each[1].earns_insignia and each[1].colour not in held, each[0]))[0]


def open_prompt(served, tokens):
    """The prompt that holds up play, or None once the game is won."""
    waiting = served.view()["waiting"]
    return waiting and next(
        each for each in served.view(tokens[waiting[0]["seat"]])["prompts"] if each["required"]
    )


def test_a_whole_game_from_the_wire_to_the_lights(table, screens):
    served, library = table.served, DeckLibrary()
    keys = {
        key: each.answers[0] for name in SHIPPED for each, key in question_ids(library.load(name)).items()
    }
    tokens = served.new_game()
    phones = [screens.phone(served, token, reduced_motion="reduce") for token in tokens]
    screen = screens.table(served, reduced_motion="reduce")
    assert not any(phone.evaluate("isSecureContext") for phone in phones)
    table.wait_until_wired()
    # A scene would take the place of the plain flashes that are looked for here.
    assert served.post("/api/scenes", {"mode": "quiet"}, served.key).status == 200

    def tap_an_answer(right):
        prompt = open_prompt(served, tokens)
        key = keys[served.view()["public"]["card"]["id"]]
        expect(screen.locator(".trivia-question")).to_have_text(prompt["text"])
        expect(screen.locator(".trivia-key")).to_have_count(0)
        choice = next(option["id"] for option in prompt["options"] if (option["label"] == key) == right)
        table.frames()
        answer(wait_for_prompt(phones[prompt["seat"]], prompt), choice)
        expect(screen.locator(f".trivia-{'right' if right else 'wrong'} .trivia-answer")).to_contain_text(key)

    table.put("red", "tos-01")
    table.put("green", "tng-01")
    table.throw(2)
    table.throw(5)

    # Green goes first, takes a wormhole, puts the pawn down in the wrong place, and then misses a question.
    table.throw(6)
    table.move("green", "tng-07")
    table.shows(lambda lit: {"tos-07", "ds9-07", "voy-07"} <= lit.keys())
    table.move("green", "voy-07")
    table.throw(2)
    table.put("green", "voy-12")
    table.shows(lambda lit: mostly(lit, "voy-12", "R") and mostly(lit, "voy-09", "G"))
    assert served.view()["public"]["card"] is None
    table.move("green", "voy-09")
    assert serious_findings(wait_for_prompt(phones[GREEN], open_prompt(served, tokens))) == []
    tap_an_answer(right=False)
    table.shows(lambda lit: mostly(lit, "voy-09", "R"))

    # Red never misses.
    while prompt := open_prompt(served, tokens):
        if prompt["kind"] == "roll":
            table.throw(best_face(table.kit.track, served.view(), RED))
        elif prompt["kind"] == "move":
            route = prompt["options"][0]["route"]
            table.shows(lambda lit, route=route: set(route) <= lit.keys() and "voy-12" not in lit)
            table.move("red", route[-1])
        elif prompt["key"] == "answer":
            tap_an_answer(right=True)
            if table.placed["red"] != "command":
                table.shows(lambda lit: mostly(lit, table.placed["red"], "G"))
        else:
            answer(wait_for_prompt(phones[GREEN], prompt))

    view = served.view()
    assert (view["winner"], view["pawns"]["red"], view["misplaced"]) == (RED, "command", [])
    expect(phones[RED].locator("#headline")).to_have_text("You win!")
    expect(screen.locator('[data-seat="0"] .trivia-held')).to_have_count(4)
    assert serious_findings(screen) == []
    table.shows(lambda lit: len(lit) == 49 and all(mostly(lit, space, "R") for space in lit))
    served.stop()
    assert table.frames()[-1] == {}


CAPITALS = {
    "Iceland": "Reykjavík",
    "Colombia": "Bogotá",
    "Paraguay": "Asunción",
    "Togo": "Lomé",
    "Cameroon": "Yaoundé",
    "Moldova": "Chișinău",
    "Brazil": "Brasília",
}


def test_a_quick_game_on_an_imported_deck_with_typed_answers(serve, screens, tmp_path):
    keys = {f"What is the capital of {country}?": city for country, city in CAPITALS.items()}
    sheet, folder = tmp_path / "capitals.csv", tmp_path / "kept"
    sheet.write_text(
        "Question,Answer\n" + "".join(f"{text},{city}\n" for text, city in keys.items()), "utf-8"
    )
    subprocess.run([sys.executable, "-m", "companion", "deck", "import", sheet, "--data", folder], check=True)
    served, track = serve(folder=folder), make_kit().track
    decks = {f"{colour}_deck": "capitals" for colour in ("red", "green", "purple", "blue")}
    tokens = served.new_game(length="quick", answers="typed", **decks)
    phones = [screens.phone(served, token, reduced_motion="reduce") for token in tokens]

    def play_up_to_a_question():
        while (prompt := open_prompt(served, tokens)) and prompt["kind"] != "text":
            view, seat = served.view(), prompt["seat"]
            reply = prompt["options"][0]["id"] if "options" in prompt else [best_face(track, view, seat)]
            assert (
                served.act(tokens[seat], prompt, [6 - seat] if prompt["key"] == "first" else reply).status
                == 200
            )
        return prompt

    prompt = play_up_to_a_question()
    expect(phones[GREEN].locator(".trivia-question")).to_have_text(prompt["text"])
    assert keys[prompt["text"]] not in phones[GREEN].content() + phones[RED].content()
    answer(wait_for_prompt(phones[RED], prompt), text="The one by the sea")
    expect(phones[RED].locator(".trivia-wrong")).to_contain_text(keys[prompt["text"]])

    phones[GREEN].get_by_role("button", name="was counted as wrong").click()
    phones[GREEN].get_by_role("button", name="Overrule").click()
    expect(phones[RED].locator(".trivia-right")).to_contain_text("overruled")
    phones[RED].get_by_role("button", name="Flag this question").click()
    [flag] = eventually(lambda: served.get("/api/flags", served.key).json)
    assert flag["text"] == prompt["text"]
    host = screens.host(served, "/upkeep", (360, 640))
    flags = host.get_by_role("region", name="Flagged questions")
    expect(flags).to_contain_text(flag["deck"])
    expect(flags).to_contain_text(f"Answer: {keys[prompt['text']]}")
    flags.get_by_role("button", name="Dismiss").click()
    expect(flags).to_contain_text("None.")
    phones[RED].get_by_role("button", name="Flag this question").click()
    flags.get_by_role("button", name="Retire").click()
    flags.get_by_text("Retired, and no longer asked (1)").click()
    expect(flags.get_by_role("button", name="Bring back")).to_be_visible()
    host.close()

    plain = str.maketrans("íáóéșă", "iaoesa")
    while prompt := play_up_to_a_question():
        guess = keys[prompt["text"]].translate(plain).lower() if prompt["seat"] == RED else "Paris"
        answer(wait_for_prompt(phones[prompt["seat"]], prompt), text=guess, fast=True)
    expect(phones[RED].locator("#headline")).to_have_text("You win!")
    assert "wrong" not in served.view()["public"]["ships"][RED]


def test_with_no_phones_the_reader_uncovers_the_card_on_the_smallest_screen(serve, screens):
    served = serve()
    served.new_game(players=[{"name": name, "phone": False} for name in ("Red", "Green")], answers="aloud")
    for reply in ([6], [1], [1], "tos-02"):
        served.act(served.screen, served.view(served.screen)["prompts"][0], reply)
    screen = screens.table(served, SMALL)
    card = served.get(f"/api/peek?seat={GREEN}", served.screen).json["mine"]["card"]
    expect(screen.locator(".covered")).to_contain_text("Green")
    expect(screen.locator("body")).not_to_contain_text(card["text"])
    screen.locator("[data-uncover]").click()
    expect(screen.locator(".trivia-key")).to_contain_text(card["answer"])
    wait_for_tap_guard(screen)
    screen.locator('[data-option="right"]').click()
    expect(screen.locator('[data-seat="0"] .trivia-held')).to_have_text("R")
