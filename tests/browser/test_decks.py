"""The host's own questions: uploaded, previewed, saved, played, exported and removed."""

from playwright.sync_api import expect

from companion.content.decks.read import read_file
from tests.browser.screens import (
    SMALL_PHONE,
    answer,
    open_from_menu,
    serious_findings,
    wait_for_prompt,
    wait_for_tap_guard,
)
from tests.content.decks.question_files import picture, sound, zipped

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


def test_the_host_picks_a_sheets_encoding_by_the_word_that_is_spelt_right(serve, screens):
    page = screens.host(serve(), "/decks")
    upload(page, "Question,Answer\nWho sang Halo?,Beyoncé\nWho is 007?,Bond\n".encode("cp850"))
    spellings = page.get_by_role("group", name="Which of these is spelt right?")
    spellings.locator("b", has_text="Beyoncé").click()
    expect(spellings).to_have_count(0)
    expect(page.get_by_role("region", name="Preview")).to_contain_text("Beyoncé")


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

    expect(page.get_by_role("combobox", name="Game").first).to_have_value("trivia")
    page.get_by_label("Seat 2: who plays").select_option("screen")
    for colour in ("Red", "Green", "Purple", "Blue"):
        chosen = page.get_by_role("combobox", name=f"{colour} deck").locator("option:checked")
        expect(chosen).to_have_text("Moons & planets")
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


BIRDS = "".join(
    f"{topic},{name}.png,Which {topic[:-1].lower()} is this?,{wrong},Dodo,{name}\n"
    for topic, name, wrong in (("Birds", "Owl", "Wren"), ("Birds", "Kite", "Rook"), ("Trees", "Oak", "Elm"))
)


def test_a_headerless_sheet_with_pictures_is_corrected_and_played_on_a_phone(serve, screens):
    served = serve()
    page = screens.host(served, "/decks", SMALL_PHONE)
    upload(page, BIRDS.encode(), "Nature.csv")
    preview = page.get_by_role("region", name="Preview")
    expect(page.get_by_text("were not found")).to_be_visible()
    pictures = zipped({f"{name}.png": picture("teal") for name in ("owl", "kite", "oak")})
    file = {"name": "pictures.zip", "mimeType": "application/zip", "buffer": pictures}
    page.get_by_label("Add pictures or sounds").set_input_files(file)
    expect(preview.get_by_role("img", name="The question's picture")).to_have_count(3)
    page.get_by_role("button", name="The last is right").click()
    expect(preview.locator(".right")).to_contain_text(["Owl", "Kite", "Oak"])
    page.get_by_label("Column 5").select_option(label="Ignore")
    expect(preview).to_contain_text("Ignored: column 5.")
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE[0]
    press(page, "Save deck")
    expect(page.get_by_role("link", name="Start a game")).to_be_visible()

    seat = served.new_game(**{f"{colour}_deck": "nature" for colour in ("red", "green", "purple", "blue")})
    for reply in ([6], [1], [1], "tos-02"):
        token = next(token for token in seat if served.view(token)["prompts"])
        served.act(token, served.view(token)["prompts"][0], reply)
    phone, card = screens.phone(served, seat[0], size=SMALL_PHONE), served.view(seat[0])["public"]["card"]
    assert card["heading"] in ("Birds", "Trees")
    expect(phone.get_by_text(f"Nature · {card['heading']}")).to_be_in_viewport()
    for shown in (phone, screens.table(served)):
        image = shown.get_by_role("img", name="The card's picture")
        expect(image).to_be_in_viewport(ratio=1)
        expect(image).to_have_js_property("naturalWidth", 90)
    answer(phone, next(each["id"] for each in card["choices"] if each["label"] in ("Owl", "Kite", "Oak")))
    expect(phone.locator(".trivia-right")).to_be_visible()


COUNT_PLAYS = """window.plays = [];
addEventListener("ended", ({ target }) => plays.push(target.played.end(0)), true)"""


def test_a_cards_sound_plays_once_on_the_table_and_on_a_phone_when_asked(serve, screens):
    served = serve()
    files = zipped(
        {"a.csv": "Question,Answer,Wrong,Sound\nWho calls?,Owl,Wren,hoot.wav", "hoot.wav": sound()}
    )
    served.post("/api/upload/decks?filename=calls.zip&title=Calls", files, served.key)
    seats = served.new_game(**{f"{colour}_deck": "calls" for colour in ("red", "green", "purple", "blue")})
    table, phone = screens.table(served), screens.phone(served, seats[0], size=SMALL_PHONE)
    for page in (table, phone):
        page.evaluate(COUNT_PLAYS)
    # A browser plays nothing by itself until it has been touched.
    open_from_menu(table, "Settings")
    table.get_by_label("Sound cues").check()
    table.keyboard.press("Escape")
    for reply in ([6], [1], [1], "tos-02"):
        token = next(token for token in seats if served.view(token)["prompts"])
        served.act(token, served.view(token)["prompts"][0], reply)
    table.wait_for_function("() => plays.length")
    prompt = served.view(seats[0])["prompts"][0]
    wait_for_prompt(phone, prompt)
    assert phone.evaluate("plays") == []
    for count in (1, 2):
        press(phone, "Play the sound")
        phone.wait_for_function("(count) => plays.length === count", arg=count)
    assert (phone.evaluate("plays"), table.evaluate("plays")) == ([0.25, 0.25], [0.25])

    host = screens.host(served, "/decks", SMALL_PHONE)
    press(host, "Delete unused pictures and sounds")
    press(host, "Delete")
    expect(host.get_by_text("They are all in use.")).to_be_visible()


def test_pasted_questions_are_searched_corrected_and_added_to(serve, screens):
    served = serve()
    page = screens.host(served, "/decks", SMALL_PHONE)
    page.get_by_text("Or paste questions").click()
    page.get_by_label("Pasted questions").fill("# Birds\n1. Who hoots? Wren\n2. Who caws? Rook")
    for button in ("Read them", "Save deck", "Open My quiz"):
        press(page, button)
    page.get_by_label("Words to find").fill("hoots")
    press(page, "Search")
    expect(page.locator(".sample")).to_have_count(1)
    press(page, "Edit: Who hoots?")
    page.get_by_label("Right answer").fill("Owl")
    page.get_by_label("Add a sound").set_input_files(
        {"name": "a.wav", "mimeType": "audio/wav", "buffer": sound()}
    )
    expect(page.locator("audio")).to_have_js_property("duration", 0.25)
    assert serious_findings(page) == []

    revision = served.get("/api/decks/my-quiz/questions", served.key).json["revision"]
    served.post("/api/decks/my-quiz/edits", {"revision": revision, "symbols": {"Birds": ["q"]}}, served.key)
    press(page, "Save question")
    expect(page.get_by_role("alert")).to_contain_text("changed from somewhere else")
    press(page, "Save question")
    expect(page.locator(".sample .right")).to_have_text(["Right: Owl"])

    page.get_by_text("Change where they are asked").click()
    page.get_by_label("Life Forms").check()
    expect(page.locator(".symbols ul")).to_have_text("Birds on Life Forms, Q Continuum")
    press(page, "Add a question")
    page.get_by_label("Question", exact=True).fill("Who hoots at noon?")
    page.get_by_label("Right answer").fill("Nobody")
    press(page, "Save question")
    expect(page.locator(".sample")).to_have_count(2)
