"""A game that the owner made gets all that a shipped one has, with a referee or in free play."""

import pypdfium2
import pytest

from companion.cli import main
from companion.content.images import normalise_image
from companion.content.library import ContentLibrary
from companion.gamefiles.store import GameStore
from companion.games import Catalogue
from tests.content.pictures import cardboard, photographed
from tests.features.convention.test_whole_day import simulate_day
from tests.games.datagame.scenario import COINS, deck, do, track
from tests.games.pacing import SECONDS
from tests.support.full_table import FullTable


@pytest.fixture(params=["refereed", "free play"])
def folder(request, tmp_path):
    store = GameStore(ContentLibrary(Catalogue(tmp_path), tmp_path))
    files = track(
        on={5: [do("draw", deck="events")]},
        links=[(3, 9, "jump")],
        decks=deck({"id": "purse", "effects": [do("gain", counter="coins")]}),
        counters=COINS,
        free_play=request.param == "free play",
    )
    photo = normalise_image(photographed(cardboard(200, 200, []), (200, 150)))
    files["board"]["sheets"][0]["photo"] = store.photos.add_photo(photo)
    assert store.save(files).id == "track"
    return tmp_path


def test_it_ends_with_a_recap(folder):
    table = FullTable(folder)
    try:
        table.start("track", ("Ada", "Ben"))
        table.play_out()
        assert table.recap()["ranking"][0]["seat"] == table.view()["winner"]
    finally:
        table.close()


def test_strangers_play_it_at_a_convention(folder, caplog, monkeypatch):
    monkeypatch.setitem(SECONDS, "track", SECONDS["quest"])
    assert simulate_day(folder, "track", 900, caplog).counts["finished"] >= 1


def test_it_prints_with_its_photo_and_its_cards(folder):
    out = folder / "track.pdf"
    what = ["--layers", "board", "--look", "photo", "--poster", "--cards", "--pieces"]
    assert main(["board", "print", "track", *what, "--data", str(folder), "--out", str(out)]) == 0
    pages = list(pypdfium2.PdfDocument(out))
    assert any(isinstance(each, pypdfium2.PdfImage) for page in pages for each in page.get_objects())
    assert any("Purse" in page.get_textpage().get_text_range() for page in pages)
