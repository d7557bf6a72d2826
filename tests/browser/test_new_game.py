"""The host's form for a new game shows what the game will use."""

import msgspec
from playwright.sync_api import expect

from companion.content.decks.library import DeckLibrary
from companion.games.trivia.box import STANDARD_DECKS
from tests.support.served import eventually


def test_it_offers_the_game_just_played_and_shows_only_values_that_it_uses(serve, screens, tmp_path):
    (tmp_path / "table/decks").mkdir(parents=True)
    (tmp_path / "table/decks/2024.json").write_bytes(msgspec.json.encode(DeckLibrary().load("voy")))
    served = serve(folder=tmp_path / "table")
    served.new_game("trivia")
    page, before = screens.host(served), served.view()["sitting"]
    page.get_by_role("button", name="Set up a new game").click()
    form = page.get_by_role("region", name="New game")
    expect(form.get_by_role("combobox").first).to_have_value("trivia")
    form.get_by_text("More options").click()
    people, red = form.get_by_label("Quick game sized for"), form.get_by_label("Red deck")
    expect(red.locator('[value="2024"]')).to_have_count(1)
    expect(people).to_have_count(0)
    form.get_by_label("Length").select_option("quick")
    expect(people).to_have_value("all")
    shown = {colour: form.get_by_label(f"{colour} deck").input_value() for colour in STANDARD_DECKS}
    form.get_by_role("button", name="Start game").click()
    eventually(lambda: served.view()["sitting"] != before)
    assert shown == {colour: served.view()["options"][f"{colour}_deck"] for colour in shown} == STANDARD_DECKS
