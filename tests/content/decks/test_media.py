import base64
import json

import pytest

from companion.content.decks import export
from companion.content.decks.library import DeckLibrary
from companion.content.decks.read import read_file
from companion.content.media_store import is_shown_in
from companion.errors import UserError
from tests.content.decks.question_files import picture, read, sound, zipped

SHEET = "Question,Answer,Category,Image,Sound\nWho?,Owl,Birds,OWL.png,hoot\nWho?,Kite,Birds,kite.png,\n"
FILES = {"pics/owl.png": picture("brown"), "pics/kite.png": picture("red"), "hoot.wav": sound()}


def kept(result, folder):
    result.keep_media(DeckLibrary(folder).media)
    return result.deck("Birds")


def test_files_are_found_in_a_zip_with_the_sheet_or_beside_it(tmp_path):
    (tmp_path / "birds.csv").write_text(SHEET)
    (tmp_path / "birds.zip").write_bytes(zipped(FILES | {"__MACOSX/._owl.png": b""}))
    deck = kept(read_file(tmp_path / "birds.csv"), tmp_path / "data")
    assert [[name[-3:] for name in question.media] for question in deck.questions] == [
        ["jpg", "wav"],
        ["jpg"],
    ]
    assert deck == kept(read(zipped(FILES | {"birds.csv": SHEET})), tmp_path / "data")
    assert len({deck.id_of(deck.cards[0], question) for question in deck.questions}) == 2


def test_a_zip_export_imports_whole_on_another_table(tmp_path):
    deck = kept(read(zipped(FILES | {"birds.csv": SHEET})), tmp_path / "ours")
    exported = export.as_file(deck, "zip", DeckLibrary(tmp_path / "ours").media)
    assert kept(read(exported), tmp_path / "theirs") == deck
    assert len(list((tmp_path / "theirs" / "media").iterdir())) == 3


def test_a_missing_file_is_named_and_a_cell_cannot_reach_outside_the_folder(tmp_path):
    (tmp_path / "private.png").write_bytes(picture("blue"))
    (tmp_path / "quiz").mkdir()
    (sheet := tmp_path / "quiz" / "a.csv").write_text("Question,Answer,Picture\nWho?,Q,../private.png")
    result = read_file(sheet)
    assert (result.questions[0].picture, '"../private.png"' in result.notes[0]) == ("", True)


def test_pictures_with_only_answers_make_a_picture_round():
    result = read(zipped(FILES | {"round.csv": "owl.png,Owl\nkite.png,Kite\n"}))
    assert [(each.text, each.answers, each.picture) for each in result.questions] == [
        ("What is this?", ("Owl",), "pics/owl.png"),
        ("What is this?", ("Kite",), "pics/kite.png"),
    ]


def test_anki_and_moodle_name_their_files_inside_the_question():
    anki = '#separator:tab\n#html:true\nWho?<img src="owl.png">[sound:hoot.wav]\tOwl\n'
    assert read(zipped(FILES | {"a.txt": anki})).questions[0].media == ("pics/owl.png", "hoot.wav")
    result = read(
        "<quiz><question type='shortanswer'><questiontext><text>Who?&lt;img src='@@PLUGINFILE@@/a.png'&gt;"
        f"</text><file name='a.png'>{base64.b64encode(picture('red')).decode()}</file></questiontext>"
        "<answer fraction='100'><text>Kite</text></answer></question></quiz>"
    )
    assert result.attachments.files[result.questions[0].picture]() == picture("red")


def test_a_damaged_picture_is_named(tmp_path):
    with pytest.raises(UserError, match=r"owl\.png is not a JPEG"):
        kept(read(zipped(FILES | {"birds.csv": SHEET, "pics/owl.png": b"<svg/>"})), tmp_path)


def test_typing_a_files_name_does_not_put_it_on_the_table():
    name = "0" * 32 + ".jpg"
    views = [{"picture": name}, {"given": name}, {"given": f'","picture":"{name}"'}]
    shown = [is_shown_in(json.dumps(view, separators=",:").encode(), name) for view in views]
    assert shown == [True, False, False]
