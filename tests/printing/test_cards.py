from collections import Counter
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

from companion.content.decks.library import DeckLibrary
from companion.content.decks.model import CATEGORIES, Card, Deck, Question
from companion.content.library import ContentLibrary
from companion.errors import UserError
from companion.features.cards.photo_reader import code_in_photo
from companion.games import Catalogue
from companion.games.datagame.game import DataGame
from companion.printing import fonts, render
from companion.printing.codes import card_code, code_in, is_sticker, spaced
from tests.printing.pdf_tools import ADDRESS, cut_out, links_on, photograph, picture, printed, text_of


def decks_of(game_id):
    library = ContentLibrary(Catalogue())
    game = library.game(game_id)
    return {deck.id: deck for deck in game.card_decks(library.kit(game, game.seats[-1]))}


def imported(folder, *texts, answer="Yes"):
    cards = (
        Card(text[:40], tuple(Question(text, (answer,), category=c) for c in CATEGORIES)) for text in texts
    )
    DeckLibrary(folder).save("mine", Deck("Mine", tuple(cards)))
    return printed("trivia", folder, cards=("mine",))


def test_a_card_is_printed_with_its_own_category_and_its_picture(tmp_path):
    library = DeckLibrary(tmp_path)
    Image.new("RGB", (90, 60), "#00c800").save(green := BytesIO(), "PNG")
    name = library.media.add(green.getvalue(), "picture", "frog.png")
    question = Question("Who is this?", ("A frog",), category="q", topic="Pond life", picture=name)
    library.save("mine", Deck("Mine", (Card("Night", (question,)),)))
    pdf, _ = printed("trivia", tmp_path, cards=("mine",))
    assert "Pond life: Who is this?" in text_of(pdf[0])
    assert cut_out(pdf[0]).getpixel((20 * 8, 25 * 8)) == pytest.approx((0, 200, 0), abs=8)


def test_codes_never_change():
    assert card_code("missions", "stars", "dilithium-1") == "K4XYRKCU"


@pytest.mark.parametrize(
    "game", [name for name, game in Catalogue().items() if not isinstance(game, DataGame)]
)
def test_every_card_of_a_game_has_a_code_of_its_own(game):
    codes = [card_code(game, name, card.id) for name, deck in decks_of(game).items() for card in deck.cards]
    assert len(set(codes)) == len(codes) > 50


@pytest.mark.parametrize("scanned", ["k4xy-rkcu", " K4XY RKCU ", "http://old-address:81/#card=K4XYRKCU"])
def test_a_code_is_read_however_it_is_typed_or_linked(scanned):
    assert code_in(scanned) == "K4XYRKCU"


@pytest.mark.parametrize("scanned", ["", "K4XY", "K4XY-RKC0", "http://table/#join=K4XYRKCU", "A" * 10_000])
def test_other_text_is_no_code(scanned):
    assert code_in(scanned) is None


@pytest.mark.parametrize(
    ("game", "name", "paper"),
    [("trivia", "voy", "a4"), ("missions", "stars", "letter"), ("starfarers", "encounters", "a4")],
)
def test_faces_carry_their_codes_and_text_and_only_trivia_backs_differ(game, name, paper):
    cards = decks_of(game)[name].cards[-14:]
    pdf, notes = printed(game, cards=(name,), paper=paper, first_card=len(decks_of(game)[name].cards) - 13)
    codes = [card_code(game, name, card.id) for card in cards]
    assert links_on(picture(pdf[0])) + links_on(picture(pdf[2])) == [f"{ADDRESS}/#card={c}" for c in codes]
    for words in (spaced(codes[0]), cards[0].title, *cards[0].answers, cards[0].lines[-1].split()[-1]):
        assert words in text_of(pdf[0])
    assert not any("too long" in note for note in notes)

    def differs(place, back):
        first, other = back.reduce(4), cut_out(pdf[3], place, 4).reduce(4)
        return max(ImageStat.Stat(ImageChops.difference(first, other)).mean) > 6

    # The last sheet has five cards, whose backs lie mirrored.
    if game == "trivia":
        last, _ = printed(game, cards=(name,), paper=paper, first_card=len(decks_of(game)[name].cards))
        assert [place for place in range(9) if not differs(place, cut_out(last[1], 2, 4))] == [4]
    else:
        assert [place for place in range(9) if not differs(place, cut_out(pdf[1], 0, 4))] == [0, 1, 2, 4, 5]
    assert links_on(picture(pdf[1], 4)) == []


def test_a_trivia_card_offers_its_choices_and_the_answer_is_in_no_fixed_place():
    cards, faces = DeckLibrary().load("voy").cards, decks_of("trivia")["voy"].cards
    text = " ".join(text_of(printed("trivia", cards=("voy",), first_card=75)[0][0]).split())
    for question, choices in zip(cards[-1].questions, faces[-1].choices, strict=True):
        assert sorted(choices) == sorted((question.answers[0], *question.wrong))
        assert " · ".join(choices) in text
    places = Counter(
        choices.index(answer)
        for face in faces
        for choices, answer in zip(face.choices, face.answers, strict=True)
    )
    assert all(70 < places[place] < 120 for place in range(4))


def test_a_card_with_the_code_alone_shows_no_subject_question_or_answer():
    card = decks_of("trivia")["voy"].cards[-1]
    page = printed("trivia", cards=("voy",), faces="code", first_card=75)[0][0]
    assert links_on(picture(page, 4)) == [f"{ADDRESS}/#card={card_code('trivia', 'voy', card.id)}"]
    assert not any(words in text_of(page) for words in (card.title, card.lines[0][-20:], card.answers[0]))


def test_stickers_are_a_decks_own_codes_or_spares_that_are_never_the_same():
    cards = decks_of("missions")["missions"].cards
    own, spare, more = printed("missions", cards=("missions",), faces="stickers", stickers=2)[0]
    assert [code_in(link) for link in links_on(picture(own))] == [
        card_code("missions", "missions", c.id) for c in cards
    ]
    spares = {code_in(link) for page in (spare, more) for link in links_on(picture(page))}
    assert len(spares) == 144
    assert all(map(is_sticker, spares))


def test_any_script_prints_with_the_systems_fonts(tmp_path):
    texts = (
        "Кто капитан?",
        "Ποιος είναι;",
        "מי הקפטן?",
        "من هو القبطان؟",
        "船長は誰？ 🖖",
        "a\x00b\u200f {nb} (\\) **c**",
    )
    pdf, _ = imported(tmp_path, *texts)
    words = text_of(pdf[0])
    assert "Кто капитан?" in words, "This test needs a font with Cyrillic, such as DejaVu Sans."
    assert "ab {nb} (\\) **c**" in words
    assert len(links_on(picture(pdf[0]))) == len(texts)


def test_european_letters_print_on_a_machine_with_no_fonts(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", ())
    texts = ("Кто капитан?", "Ποιος είναι", "Dvořák, Łódź, Việt")
    pdf, notes = imported(tmp_path, *texts)
    assert all(text in text_of(pdf[0]) for text in texts)
    assert not any("No font" in note for note in notes)
    # Fontconfig writes its complaints straight to the terminal.
    assert capfd.readouterr().err == ""


def test_with_no_font_for_a_script_it_says_so(tmp_path, monkeypatch):
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    monkeypatch.setenv("COMPANION_FONTS", str(tmp_path))
    pdf, notes = imported(tmp_path, "Кто? Café Dvořák")
    assert "???? Café Dvorák" in text_of(pdf[0])
    assert "No font on this machine has К т о ř" in notes[-1]


def test_long_text_stays_on_its_card_and_clear_of_the_code(tmp_path):
    fits, too_long, one_word = "A fairly long question. " * 6 + "END", "Far too long. " * 140, "W" * 1500
    pdf, notes = imported(tmp_path, fits, too_long, one_word)
    assert text_of(pdf[0]).count("END") == 5
    assert any("on 2 of them" in note for note in notes)
    for place in range(3):
        card = cut_out(pdf[0], place)
        assert len(links_on(card)) == 1
        inside = card.crop((6, 6, card.width - 6, card.height - 6)).convert("L")
        left, top, right, bottom = inside.point(lambda level: 255 * (level < 200)).getbbox()
        assert min(left, top, inside.width - right, inside.height - bottom) / 8 > 0.8


def test_a_large_deck_prints_in_parts(monkeypatch):
    monkeypatch.setattr(render, "MAX_CARDS", 9)
    pdf, notes = printed("missions", cards=("stars",), first_card=10)
    assert len(pdf) == 2
    assert "these are 10 to 18. Print again from card 19" in notes[0]


def test_a_phones_photo_of_a_card_is_read_and_other_photos_are_explained():
    def png(image):
        image.save(file := BytesIO(), "PNG")
        return file.getvalue()

    page = printed("missions", cards=("stars",))[0][0]
    assert code_in_photo(photograph(cut_out(page))) == "K4XYRKCU"
    for photo, message in (
        (png(picture(page, 5)), "more than one card"),
        (png(Image.new("RGB", (300, 300))), "No QR code"),
        (b"", "not a JPEG"),
    ):
        with pytest.raises(UserError, match=message):
            code_in_photo(photo)


def test_each_resource_has_its_own_colour_and_emblem_and_all_have_the_same_back():
    cards = decks_of("starfarers")["resources"].cards
    assert len({card.colour for card in cards}) == len({card.emblem for card in cards}) == 5
    # The last ore card and the first fuel card.
    pdf, _ = printed("starfarers", cards=("resources",), first_card=30, players=6)
    ore, fuel = (cut_out(pdf[0], place).convert("RGB").getpixel((48, 140)) for place in (0, 1))
    assert (ore, fuel) == (ImageColor.getrgb(cards[0].colour), ImageColor.getrgb(cards[30].colour))
    backs = [cut_out(pdf[1], place) for place in (1, 2)]
    assert max(ImageStat.Stat(ImageChops.difference(*backs)).mean) < 3
