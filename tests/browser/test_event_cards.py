"""The owner's event cards on phone-sized pages: from a sheet with pictures to a card that unfolds."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import SMALL_PHONE, answer, serious_findings, tap, wait_for_prompt
from tests.content.decks.question_files import picture

BELL = "A wall of fog rolls in, and somewhere inside it a <b>bell</b> is ringing."
SHEET = f'''Title,Text,Picture,Choice 1,Outcome 1,Choice 2,Outcome 2
Fog bank,"{BELL}",fog.jpg,Follow the bell,It leads you safely home.,Drop anchor,You catch a cold.
'''


def camera_photo():
    Image.effect_noise((1600, 1100), 60).save(saved := io.BytesIO(), "JPEG", quality=90)
    return saved.getvalue()


def add_cards(served, screens, files, **choices):
    page = screens.host(served, "/decks", SMALL_PHONE)
    kinds = {"jpg": "image/jpeg", "png": "image/png", "csv": "text/csv"}
    page.get_by_label("Add event cards").set_input_files(
        [{"name": name, "mimeType": kinds[name[-3:]], "buffer": content} for name, content in files.items()]
    )
    expect(page.get_by_role("region", name="Preview").get_by_role("img").first).to_be_visible()
    assert serious_findings(page) == []
    tap(page, page.get_by_role("button", name="Save cards"))
    for label, value in choices.items():
        page.get_by_role("combobox", name=label.replace("_", " ")).select_option(value)
    with page.expect_response("**/use") as used:
        tap(page, page.get_by_role("button", name="Add the cards"))
    expect(page.get_by_text("The cards are in")).to_be_in_viewport()
    game = used.value.json()["game"]
    expect(page.get_by_role("link", name="Start a game")).to_have_attribute("href", f"/host?game={game}")
    return game


def prompt_of(served, token, key):
    return next(prompt for prompt in served.view(token)["prompts"] if prompt["key"] == key)


def shows_a_picture(page):
    expect(page.get_by_role("img", name="The card's picture")).to_be_visible()
    page.wait_for_function("() => document.querySelector('.card-media img').naturalWidth > 0")


def test_a_sheet_with_a_picture_unfolds_on_the_readers_phone(serve, screens):
    served = serve()
    game = add_cards(
        served, screens, {"Harbour.csv": SHEET.encode(), "fog.jpg": camera_photo()}, Game="snakes"
    )
    red, green = served.new_game(game)
    (kept,) = (served.folder / "media").iterdir()
    assert [served.get(f"/api/media/{kept.name}", token).status for token in (red, green, None)] == [404] * 3
    player, reader = (screens.phone(served, token, size=SMALL_PHONE) for token in (red, green))
    served.act(red, prompt_of(served, red, "roll"), [2])
    served.act(red, move := prompt_of(served, red, "move"), move["options"][0]["id"])

    expect(reader.get_by_text(BELL).first).to_be_visible()
    shows_a_picture(reader)
    expect(player.get_by_text("Listen to Green")).to_be_visible()
    expect(player.get_by_text(BELL)).to_have_count(0)
    answer(player, "1")
    wait_for_prompt(reader, prompt_of(served, green, "read"))
    expect(reader.locator(".datagame-card")).to_contain_text("It leads you safely home.")
    answer(reader)
    assert prompt_of(served, green, "roll")


@pytest.mark.soak
def test_a_photo_of_a_real_card_is_drawn_in_free_play(serve, screens):
    served = serve()
    photos = {"IMG_1.png": picture("teal", (630, 880))}
    red, _ = served.new_game(add_cards(served, screens, photos, Game="goose", Draw_a_card="free play"))
    phone = screens.phone(served, red, size=SMALL_PHONE)
    served.act(red, prompt_of(served, red, "draw"), "my-cards")
    shows_a_picture(phone)


@pytest.mark.soak
def test_a_free_play_card_offers_its_choices_and_tells_the_outcome(serve, screens):
    served = serve()
    files = {"Harbour.csv": SHEET.encode(), "fog.jpg": camera_photo()}
    red, green = served.new_game(add_cards(served, screens, files, Game="snakes", Draw_a_card="free play"))
    player, reader = (screens.phone(served, token, size=SMALL_PHONE) for token in (red, green))
    served.act(red, prompt_of(served, red, "draw"), "harbour")
    expect(reader.locator(".datagame-card")).to_contain_text(BELL)
    tap(player, '[data-option="2"]')
    expect(reader.locator(".datagame-card")).to_contain_text("You catch a cold.")
    tap(reader, reader.get_by_role("button", name="I have read it"))
    expect(reader.locator(".datagame-card")).to_have_count(0)
