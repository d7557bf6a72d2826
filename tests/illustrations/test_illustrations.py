import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from companion.content.decks.library import DeckLibrary
from companion.content.library import ContentLibrary
from companion.games import Catalogue
from companion.games.trivia.box import DECK_COLOURS
from companion.illustrations.catalogue import MOTIFS, as_svg, shapes_of
from companion.illustrations.names import PALETTES, SCENERY, WORDS, for_question, for_subject


def words_of(text):
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}


def test_every_motif_is_a_drawing_of_its_own():
    assert {*SCENERY, *WORDS} <= set(MOTIFS)
    drawings = {as_svg(shapes_of(f"{motif}-dusk")) for motif in MOTIFS}
    assert len(drawings) == len(MOTIFS)
    assert all(len(ElementTree.fromstring(drawing)) > 10 for drawing in drawings)


@pytest.mark.parametrize("name", ["trivia", "missions", "starfarers"])
def test_every_card_with_words_on_it_has_a_picture(name):
    library = ContentLibrary(Catalogue())
    game = library.game(name)
    decks = [deck for deck in game.card_decks(library.kit(game, game.seats[-1])) if deck.id != "resources"]
    for deck in decks:
        for card in deck.cards:
            for picture in (card.illustration, card.back or deck.illustration):
                motif, _, palette = picture.rpartition("-")
                assert (motif in MOTIFS, palette in PALETTES) == (True, True), card.id


@pytest.mark.parametrize(
    ("subject", "motif"),
    [("Geography", "living-world"), ("Films & TV", "theatre"), ("A black hole", "black-hole")],
)
def test_a_picture_goes_by_the_subject(subject, motif):
    assert for_subject(subject).startswith(f"{motif}-")


def test_a_card_with_no_subject_goes_by_its_topic():
    assert for_question("Pub quiz", "Pub quiz", "Sport") == for_subject("Sport")
    assert for_question("Rivers", "Pub quiz", "Sport") == for_subject("Rivers")


def test_a_question_has_the_same_picture_whatever_it_asks_and_whatever_the_answer(table):
    decks = DeckLibrary(table.folder)
    shipped = decks.load("tos")
    card = shipped.cards[0]
    seen = set()
    for number, answer in enumerate(["A comet", "A black hole"]):
        questions = [replace(q, text=f"{q.text} {answer}?", answers=(answer,)) for q in card.questions]
        decks.save(f"d{number}", replace(shipped, cards=(replace(card, questions=tuple(questions)),)))
        table.start("trivia", **{f"{colour}_deck": f"d{number}" for colour in DECK_COLOURS})
        while not (asked := table.view()["public"]["card"]):
            prompt = next(p for p in table.referee.running().open.values() if p.required)
            table.answer(prompt.options[0].id if hasattr(prompt, "options") else None)
        seen.add(asked["illustration"])
    assert seen == {for_subject(card.subject)}


def test_no_shipped_question_is_answered_by_its_picture_by_chance():
    decks = DeckLibrary()
    given_away = [
        (card.subject, question.answers[0])
        for name in decks.names()
        for card in decks.load(name).cards
        for question in card.questions
        if (words_of(for_subject(card.subject).rpartition("-")[0]) - words_of(card.subject))
        & words_of(question.answers[0])
    ]
    assert given_away == []


def test_anyone_may_fetch_a_picture_by_its_name(serve):
    served = serve()
    reply = served.get("/api/illustrations/comet-dusk")
    assert reply.headers["content-type"].startswith("image/svg+xml")
    assert reply.raw.decode() == as_svg(shapes_of("comet-dusk"))
    for name in ("comet", "comet-pink", "teapot-dusk", "-"):
        assert served.get(f"/api/illustrations/{name}").status == 404
