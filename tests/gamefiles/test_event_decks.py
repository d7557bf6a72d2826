"""From a sheet or photos to a deck of event cards, and from there into a game."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from companion.cli import main
from companion.content.decks.importers.mapping import ImportMapping
from companion.content.library import ContentLibrary
from companion.errors import UserError
from companion.gamefiles.event_decks import jobs
from companion.gamefiles.event_decks.reader import read_sheet
from companion.gamefiles.store import GameStore
from companion.games import Catalogue
from tests.content.decks.question_files import picture, zipped
from tests.games.datagame.scenario import GREEN, Scenario, do, track

SHEET = """Title,Text,Picture,Choice 1,Outcome 1,Choice 2,Outcome 2
Fog,"A bell rings, but where?",fog.png,Follow it,You find the harbour wall.,Anchor,You wait for the tide.
"""
FOG = {
    "id": "fog",
    "title": "Fog",
    "text": "A bell rings, but where?",
    "choices": [
        {"label": "Follow it", "text": "You find the harbour wall."},
        {"label": "Anchor", "text": "You wait for the tide."},
    ],
}
ASKS, WALL, TIDE = FOG["text"], *(choice["text"] for choice in FOG["choices"])


def read(text, **mapping):
    raw = text if isinstance(text, bytes) else text.encode()
    return read_sheet(raw, "Sea.csv", ImportMapping(**mapping), {})


@pytest.fixture
def library(tmp_path):
    return ContentLibrary(Catalogue(tmp_path / "data"), tmp_path / "data")


@pytest.fixture
def cards(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Sea.csv").write_text(SHEET)
    (tmp_path / "fog.png").write_bytes(picture("gray"))

    def cards(*arguments):
        status = main(["cards", *arguments, "--data", str(tmp_path / "data")])
        return status, "".join(capsys.readouterr())

    return cards


@pytest.mark.parametrize(
    "sheet",
    [
        f"Name;Description;Option A;Option B;Result B;Result A\nFog;{ASKS};Follow it;Anchor;{TIDE};{WALL}",
        f"My cards\n\nTitel\tBeschreibung\tChoices\nFog\t{ASKS}\tFollow it -> {WALL} | Anchor -> {TIDE}",
        f'Title,Text,Choice,Outcome\nFog,"{ASKS}",Follow it,{WALL}\n,,Anchor,{TIDE}',
        f'Card,Card name,Story,Choices\n7,Fog,"{ASKS}","Follow it: {WALL}\nAnchor: {TIDE}"',
        f"Name|Text|Choice 1|Choice 1 text|Choice 2|Result 2\nFog|{ASKS}|Follow it|{WALL}|Anchor|{TIDE}",
        f"Choice 2;Outcome 2;Choice 1;Outcome 1;Text;Title\nAnchor;{TIDE};Follow it;{WALL};{ASKS};Fog",
        f"Fog;{ASKS};2.0;Follow it;{WALL};Anchor;{TIDE}",
        f"1;Fog;{ASKS};Follow it;{WALL};Anchor;{TIDE}",
    ],
)
def test_a_card_is_read_however_its_sheet_is_laid_out(sheet):
    assert read(sheet).cards == [FOG]


def test_a_workbook_gives_its_sheet_of_cards_and_names_the_other():
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["Ask the harbour master", "before printing"])
    for row in (["Title", "Text", "Qty"], ["Fog", "Grey.", 3]):
        (book["Cards"] if "Cards" in book else book.create_sheet("Cards")).append(row)
    book.save(saved)
    result = read(saved.getvalue())
    assert result.cards == [{"id": "fog", "title": "Fog", "text": "Grey.", "copies": 3}]
    assert 'and not "Sheet"' in result.document.notes[0]


@pytest.mark.parametrize("copies", ["2.0", "2E+00", "\uff12"])
def test_copies_are_read_however_a_spreadsheet_wrote_the_number(copies):
    assert read(f"Title,Copies\nFog,{copies}").cards[0]["copies"] == 2


def test_html_is_asked_about_and_a_row_that_may_be_no_card_is_named():
    sheet = "<b>Fog</b>,Grey.\nGull,Loud.\nCalm"
    assert "Remove it: --markup html" in read(sheet).notes[-1]
    plain = read(sheet, markup="html")
    assert (plain.cards[0]["title"], plain.notes[-1].endswith('they are cards: "Calm".')) == ("Fog", True)


@pytest.mark.parametrize(
    ("sheet", "left_out"),
    [
        ("Title,Text,Qty\nGOOD\nFog,Grey.,2\n\nBad ones\nGull,Loud.,5\nTotal,,7", [2, 5, 7]),
        ("My cards,,\nFog,Grey all day.,2\nGull,Loud and rude.,5\nTOTAL:,,7", [1, 4]),
        ("Title,Text\nWeather:\nFog,Grey.\nGull,Loud.\nTotal,2 cards", [2, 5]),
    ],
)
def test_headings_and_totals_are_not_cards(sheet, left_out):
    result = read(sheet)
    assert [card["title"] for card in result.cards] == ["Fog", "Gull"]
    assert [each.where for each in result.skipped] == [f"row {number}" for number in left_out]


@pytest.mark.parametrize(
    "sheet",
    [
        "Title,Text\nMiss a turn\nTotal eclipse,Dark.\nTotal,You lose it all.",
        "Title,Text\nFOG,Grey.\nMISS A TURN\nGULL,Loud.",
        "Title,Text\nFog,Grey.\n\nMiss a turn\n\nGull,Loud.",
        "FOG\nGull\nCalm",
    ],
)
def test_a_card_may_have_only_a_title_or_be_called_total(sheet):
    assert (len(read(sheet).cards), read(sheet).skipped) == (3, [])


def test_what_is_guessed_ignored_or_missing_is_named_and_can_be_corrected():
    assert "fog.png" in read(SHEET).document.notes[0]
    assert read("Title,Mood,Text\nFog,grim,Grey.").document.notes == ['Ignored: "Mood".']
    assert "guessed" in read("Grey.,Fog").document.notes[0]
    assert read("Grey.,Fog", columns=("text", "title")).cards == [
        {"id": "fog", "title": "Fog", "text": "Grey."}
    ]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("b,Fog,Grey,1,Go,Lost, and cold", "more cells than headings"),
        ("b,Fog,Grey,many", "no number of copies"),
        ("b,Fog,Grey,1,,Lost", "has no choice"),
        (f"b,Fog,{'grey ' * 90}", "longer than 400"),
        ("A,Fog,Grey", "An earlier card has the id"),
        ("b,,,2", "no title, text or picture"),
    ],
)
def test_a_row_that_cannot_be_a_card_is_skipped_with_its_reason(row, why):
    result = read(f"Id,Title,Text,Copies,Choice,Outcome\na,Gull,Loud\n{row}")
    assert [card["title"] for card in result.cards] == ["Gull"]
    assert [(skip.where, why in skip.why) for skip in result.skipped] == [("row 3", True)]


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ('[{"title": "Fog"}]', "not a sheet"),
        ("Title,Text\n" + "Fog,Grey\n" * 501, "limit of 500"),
        (" ", "empty"),
    ],
    ids=["json", "too many", "empty"],
)
def test_a_file_that_cannot_be_a_deck_is_refused(sheet, why):
    with pytest.raises(UserError, match=why):
        read(sheet)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.lists(st.text(max_size=12), min_size=1, max_size=6), min_size=1, max_size=4), st.booleans()
)
def test_whatever_is_read_makes_a_valid_deck(rows, headed):
    lines = ["Title,Text,Choices,Id,Copies"] * headed + [",".join(row) for row in rows]
    try:
        result = read("\n".join(lines))
    except UserError:
        return
    assert not result.cards or len({card.id for card in result.deck(None).cards}) == len(result.cards)


def test_photos_of_real_cards_become_a_card_each(cards, tmp_path):
    photos = {
        name: picture(colour)
        for name, colour in (("IMG_10.png", "red"), ("IMG_9.png", "blue"), ("sea_mist.png", "gray"))
    }
    (tmp_path / "Box.zip").write_bytes(zipped(photos))
    found = json.loads(cards("read", "Box.zip", "--json")[1])["cards"]
    assert [(card["title"], card["picture"]) for card in found] == [
        ("Card 1", "IMG_9.png"),
        ("Card 2", "IMG_10.png"),
        ("Sea mist", "sea_mist.png"),
    ]
    assert cards("import", "Box.zip")[0] == 0
    assert cards("list")[1] == "box  Box, 3 cards\n"


def test_a_deck_is_replaced_only_when_asked_and_can_be_removed(cards):
    assert [cards("import", "Sea.csv", *more)[0] for more in ((), (), ("--replace",))] == [0, 2, 0]
    assert [cards("remove", "sea")[0] for _ in range(2)] == [0, 2]


def test_titles_with_no_latin_letters_do_not_replace_each_other(cards):
    for title in ("Море", "Лес", "море"):
        assert cards("import", "Sea.csv", "--title", title, "--replace")[0] == 0
    assert cards("list")[1] == "deck  море, 1 card\ndeck-2  Лес, 1 card\n"


def test_a_shipped_game_is_copied_and_draws_the_cards_on_its_plain_spaces(cards, library):
    cards("import", "Sea.csv")
    placed = jobs.use(library, "sea", "snakes", "")
    assert "cards" not in GameStore(library).read("snakes")
    game = Scenario(GameStore(library).read(placed.game), library=library).throw(2)
    assert [option.label for option in game.prompt().options] == ["Follow it", "Anchor"]
    assert library.decks.media.path(game.game.public(game.play).shown.card.picture)
    assert WALL in game.answer("1").told(GREEN)


def test_effects_that_were_added_in_the_game_outlive_a_new_import(cards, library, tmp_path):
    store = GameStore(library)
    store.save(track())
    cards("import", "Sea.csv")
    assert jobs.use(library, "sea", "track", "").game == "track"
    files = store.read("track")
    files["cards"]["decks"]["sea"]["cards"][0]["choices"][0]["effects"] = [do("move", by=3, land=False)]
    assert store.save(files, "track").saved
    (tmp_path / "Sea.csv").write_text(SHEET.replace("harbour wall", "lighthouse"))
    cards("import", "Sea.csv", "--replace")
    assert cards("use", "sea", "track")[0] == 0
    game = Scenario(store.read("track"), library=library).throw(1).answer("1").answer("done").follow()
    assert (game.places[0], "You find the lighthouse." in game.told(GREEN)) == ("4", True)


def test_free_play_leaves_the_refereed_game_as_it_was(cards, library):
    store = GameStore(library)
    store.save(track())
    cards("import", "Sea.csv")
    assert cards("use", "sea", "track", "--free-play")[0] == 0
    assert "cards" not in store.read("track")
    assert Scenario(store.read("track-with-sea"), library=library).options("draw") == ["sea"]


def test_starfarers_encounters_take_the_owners_words_and_keep_what_they_do(cards, library, tmp_path):
    game = library.game("starfarers")
    before = library.kit(game, 4).encounters
    cards("sheet", "starfarers", "--out", "Mine.csv")
    cards("import", "Mine.csv")
    assert cards("use", "mine", "starfarers")[0] == 0
    assert library.kit(game, 4).encounters == before

    (tmp_path / "Mine.csv").write_text(
        "Id,Title,Text,Picture,Choice,Outcome\ne2,Junk,Ahoy.,fog.png,give0,He sulks.\ne99,X"
    )
    cards("import", "Mine.csv", "--replace")
    assert "match no encounter or ending: e99" in cards("use", "mine", "starfarers")[1]
    kit = library.kit(game, 4)
    ending = kit.encounters["e2"].endings["give0"]
    assert (ending.text, ending.fame) == ("He sulks.", before["e2"].endings["give0"].fame)
    face = game.card_decks(kit)[0].cards[1]
    assert not face.illustration
    assert (face.title, face.lines[0], bool(library.decks.media.path(face.pictures[0]))) == (
        "Junk",
        "Ahoy.",
        True,
    )


def test_a_deck_that_names_no_encounter_changes_nothing(cards, tmp_path):
    cards("import", "Sea.csv")
    status, said = cards("use", "sea", "starfarers")
    assert (status, "has the id of an encounter" in said) == (2, True)
    assert not (tmp_path / "data/boxes").exists()
