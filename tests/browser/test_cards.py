import tomllib

import pypdfium2
from playwright.sync_api import expect

from companion.printing.codes import code_in, spaced
from tests.browser.screens import HOST_NAME, serious_findings, wait_for_tap_guard
from tests.printing.pdf_tools import (
    cut_out,
    links_on,
    photograph,
    picture,
    play_until_a_draw,
    printed,
    text_of,
)
from tests.support.served import eventually


def download_pdf(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return pypdfium2.PdfDocument(download.value.path().read_bytes())


def take_photo(page, button, card):
    wait_for_tap_guard(page)
    with page.expect_file_chooser() as camera:
        page.get_by_role("button", name=button).click()
    camera.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": photograph(card)})


def type_code(page, code):
    page.get_by_label("The code on the card").fill(code)
    page.get_by_label("The code on the card").press("Enter")


def test_a_qr_code_from_a_printed_page_deals_that_trivia_card(serve, screens):
    served = serve()
    token, asked = play_until_a_draw(served, served.new_game(cards="scanned"))
    host = screens.host(served, "/print")
    host.get_by_label("Deck").select_option(asked["deck"])
    pdf = download_pdf(host, "Make the cards' PDF")
    expect(host.get_by_text("flipping on the long edge")).to_be_visible()
    assert serious_findings(host) == []
    [link] = links_on(cut_out(pdf[2], 4))
    assert link.startswith(f"http://{HOST_NAME}:{served.port}/#card=")

    before = served.view()["version"]
    stranger = screens.open(served, "/#" + link.partition("#")[2])
    expect(stranger.get_by_role("dialog")).to_contain_text(spaced(code_in(link)))
    assert served.view()["version"] == before

    phone = screens.phone(served, token=token)
    assert phone.evaluate("isSecureContext") is False
    expect(phone.get_by_role("button", name="Photograph the card")).to_be_visible()
    assert serious_findings(phone) == []
    tab = phone.context.new_page()
    tab.goto(link)
    question = eventually(lambda: served.view()["public"]["card"])
    card = pdf[2].get_textpage().get_text_bounded(*(mm * 72 / 25.4 for mm in (73.5, 104.5, 136.5, 192.5)))
    assert question["text"] in " ".join(card.split())
    expect(tab.get_by_text(question["text"]).first).to_be_visible()
    assert "card=" not in tab.url

    tab.goto(link)
    expect(tab.get_by_role("dialog")).to_contain_text("scanned already")
    assert served.view()["version"] == before + 1


def test_cards_printed_for_an_old_address_are_photographed_or_typed(serve, screens):
    served = serve()
    red, blue = served.new_game("missions", cards="printed")
    pdf, _ = printed("missions", cards=("missions",))
    phone = screens.phone(served, token=red)
    take_photo(phone, "Photograph the card", cut_out(pdf[0], 0))
    expect(phone.get_by_text("Draw mission card 2").first).to_be_visible()
    assert "Fuel Reserve" in str(served.view(red)["mine"])
    assert "Fuel Reserve" not in str(served.view(blue))

    first, second = (spaced(code_in(links_on(cut_out(pdf[0], place))[0])) for place in (0, 1))
    type_code(phone, first)
    expect(phone.locator(".scan .problem")).to_contain_text("scanned that mission already")
    type_code(phone, second.lower())
    expect(phone.get_by_text("Draw mission card 3").first).to_be_visible()


def test_real_cards_are_enrolled_by_tag_and_sticker_and_then_played(serve, screens):
    served = serve()
    red, _ = served.new_game("missions", cards="printed")
    host = screens.host(served, "/print")
    host.get_by_label("Deck").select_option("missions")
    sheet = download_pdf(host, "Make a sheet of spare stickers")[0]
    assert "Spare stickers" in text_of(sheet)
    sticker = picture(sheet).crop((15 * 8, 47 * 8, 37 * 8, 72 * 8))
    host.get_by_role("button", name="Enrol cards").click()
    take_photo(host, "Photograph its sticker", sticker)
    expect(host.get_by_text("Enrolled Fuel Reserve.")).to_be_visible()
    host.get_by_role("button", name="Tap tags").click()
    expect(host.get_by_role("button", name="Waiting: tap this card")).to_be_visible()
    served.post("/api/simulator/tap", {"pawn": "04AA01"}, served.key)
    expect(host.get_by_text("2 of 24 cards")).to_be_visible()
    assert serious_findings(host) == []
    host.get_by_role("button", name="Waiting: tap this card").click()
    expect(host.get_by_role("button", name="Tap tags")).to_be_visible()
    kept = tomllib.loads((served.folder / "enrolled-cards.toml").read_text())
    assert (kept["version"], len(kept["cards"])) == (1, 2)

    phone = screens.phone(served, token=red)
    phone.goto(links_on(sticker)[0])
    expect(phone.get_by_text("Draw mission card 2").first).to_be_visible()
    phone.get_by_role("button", name="Use the table's reader").click()
    expect(phone.get_by_text("The table's reader is yours")).to_be_visible()
    served.post("/api/simulator/tap", {"pawn": "04AA01"}, served.key)
    expect(phone.get_by_text("Draw mission card 3").first).to_be_visible()
    assert all(title in str(served.view(red)["mine"]) for title in ("Fuel Reserve", "Second Home"))

    host.get_by_label("Find a card").fill("second")
    host.get_by_role("button", name="Remove").click()
    expect(host.get_by_text("1 of 24 cards")).to_be_visible()
    assert len(download_pdf(host, "Make the board's PDF")) > 10
