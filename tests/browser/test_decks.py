"""The host's own questions: uploaded, previewed, saved, played, exported and removed."""

from playwright.sync_api import expect

from companion.content.decks.read import read_file
from tests.browser.screens import answer, serious_findings, wait_for_tap_guard

MOONS = {"Titan": "Saturn", "Europa": "Jupiter", "Triton": "Neptune", "Phobos": "Mars", "Oberon": "Uranus"}
KEYS = {f"Which planet does <b>{moon}</b> circle?": planet for moon, planet in MOONS.items()}
ROWS = "".join(f"{text};{planet};Venus;Mercury\r\n" for text, planet in KEYS.items())
SHEET = f"Question;Answer;Wrong 1;Wrong 2\r\n{ROWS}Where is the café?;;Here;There\r\n".encode("cp1252")


def upload(page, content, name="Moons.csv"):
    page.get_by_label("Choose a question file").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def press(page, name):
    wait_for_tap_guard(page)
    page.get_by_role("button", name=name, exact=True).click()


def test_a_deck_is_previewed_saved_and_played(serve, screens):
    served = serve()
    page = screens.host(served, "/decks")
    upload(page, b"%PDF-1.7", "Moons.pdf")
    expect(page.get_by_role("alert")).to_contain_text("Moons.pdf is a PDF")

    upload(page, SHEET)
    preview = page.get_by_role("region", name="Preview")
    for words in ("5 questions on 1 card, 1 skipped", "CSV", "not all UTF-8", *KEYS):
        expect(preview).to_contain_text(words)
    expect(preview.get_by_role("row", name="row 7")).to_contain_text("answer")
    assert serious_findings(page) == []
    assert len(served.get("/api/decks", served.key).json["decks"]) == 4
    page.get_by_label("Title").fill("Moons & planets")
    press(page, "Save deck")
    page.get_by_role("link", name="Start a game").click()

    page.get_by_role("combobox", name="Game").select_option("trivia")
    page.get_by_label("Seat 1: who plays").select_option("screen")
    page.get_by_label("Seat 2: who plays").select_option("screen")
    page.get_by_text("More options").click()
    for colour in ("Red", "Green", "Purple", "Blue"):
        page.get_by_role("combobox", name=f"{colour} deck").select_option(label="Moons & planets")
    with page.expect_response("**/api/games"):
        press(page, "Start game")
    for reply in ([6], [1], [1], "tos-02"):
        served.act(served.screen, served.view(served.screen)["prompts"][0], reply)
    prompt, screen = served.view(served.screen)["prompts"][0], screens.table(served)
    expect(screen.get_by_role("heading", name=prompt["text"])).to_be_visible()
    answer(screen, next(each["id"] for each in prompt["options"] if each["label"] == KEYS[prompt["text"]]))
    expect(screen.locator(".trivia-right")).to_be_visible()


def test_a_deck_is_replaced_or_kept_beside_its_namesake_then_exported_and_removed(serve, screens, tmp_path):
    served = serve()
    served.post("/api/upload/decks?filename=Moons.csv", b"Question,Answer\nOurs?,Luna\n", served.key)
    page = screens.host(served, "/decks")
    own = page.locator(".deck:has(.danger) > span")
    upload(page, SHEET)
    expect(page.get_by_text("already a deck called Moons, with 1 question.")).to_be_visible()
    press(page, "Keep both")
    expect(own).to_have_count(2)
    assert sorted(own.all_inner_texts()) == ["Moons\n1 question", "Moons 2\n5 questions"]
    upload(page, SHEET)
    press(page, "Replace it")
    expect(own).to_contain_text(["5 questions"] * 2)

    with page.expect_download() as download:
        press(page, "Export Moons as xlsx")
    copy = tmp_path / download.value.suggested_filename
    download.value.save_as(copy)
    assert copy.name == "Moons.xlsx"
    assert {question.text: question.answers[0] for question in read_file(copy).questions} == KEYS

    press(page, "Remove Moons 2")
    press(page, "Remove")
    expect(own).to_have_count(1)
    assert serious_findings(page) == []
