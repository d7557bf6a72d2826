import io
import random
import zipfile

import pytest

from companion.content.decks import export, limits
from companion.content.decks.check import check_decks
from companion.content.decks.library import DeckLibrary
from companion.errors import UserError
from tests.content.decks.question_files import RED, TEXT_FILES, WORKBOOKS, read, skips
from tests.content.decks.test_mapping import WITH_CHOICES, WITHOUT_CHOICES

OTHER_TEXTS = [text for text in (*WITH_CHOICES.values(), *WITHOUT_CHOICES.values()) if isinstance(text, str)]
SHEET = "xl/worksheets/sheet1.xml"


def with_part(book, name, change):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return saved.getvalue()


def test_a_zip_bomb_is_refused_unopened():
    with pytest.raises(UserError, match="too large once unpacked"):
        read(with_part(WORKBOOKS["xlsx"], SHEET, lambda xml: xml + b" " * 20_000_000))


def test_xml_entities_are_refused():
    with pytest.raises(UserError, match="entities"):
        read(with_part(WORKBOOKS["xlsx"], SHEET, lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml))


def test_a_row_far_past_the_end_of_any_sheet_is_refused():
    with pytest.raises(UserError, match="damaged"):
        read(with_part(WORKBOOKS["xlsx"], SHEET, lambda xml: xml.replace(b'r="3"', b'r="9999999999"')))


def test_a_yaml_bomb_is_refused():
    layers = "".join(f"q{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
    with pytest.raises(UserError, match="aliases"):
        read("q0: &a0 [ha, ha]\n" + layers)


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000, "Who?: " + "[" * 50 + "]" * 50, "Who?:\n" + "- " * 100_000, "card = " + "[" * 100_000],
    ids=["JSON", "YAML", "YAML past the C stack", "TOML"],
)
def test_endless_nesting_is_refused(text):
    with pytest.raises(UserError, match=r"nested|recursion"):
        read(text)


def test_an_endless_toml_key_is_refused():
    with pytest.raises(UserError, match="nested"):
        read("[[card]]\n" + "a." * 100_000 + "a = 1")


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(UserError, match="limit of 32 MB"):
        read(bytes(limits.MAX_FILE_BYTES + 1))


def test_too_many_questions_are_refused():
    with pytest.raises(UserError, match="limit of 100,000 questions"):
        read("#Q Who?\n^ Q\n" * (limits.MAX_QUESTIONS + 1))


def test_a_workbook_with_too_many_rows_is_refused_before_it_is_parsed():
    unparsable = b"".join(b"%d</c></row>" % row for row in range(2 * limits.MAX_QUESTIONS))
    with pytest.raises(UserError, match="limit of 100,000 questions"):
        read(with_part(WORKBOOKS["xlsx"], SHEET, lambda xml: xml + unparsable))


def test_an_overlong_question_or_answer_is_skipped():
    assert list(skips(f"Question,Answer\n{'x' * 2001},y\nWho?,{'y' * 501}\nWho?,Q")) == ["row 2", "row 3"]


@pytest.mark.soak
def test_fifty_thousand_questions_are_imported_and_loaded(tmp_path):
    rows = (f"What follows {n}?,{n + 1},{n + 2},{n + 3}\n" for n in range(50_000))
    deck = read("Question,Answer,Wrong 1,Wrong 2\n" + "".join(rows)).deck()
    DeckLibrary(tmp_path).save("big", deck)
    assert len(deck.cards) == 10_000
    assert DeckLibrary(tmp_path).load("big") == deck == read(export.as_xlsx(deck)).deck()


FRAGMENTS = [
    *(bytes([byte]) for byte in b"\"'[]{},:;\n\r\t\0\xff\x92-*&^#%=<>.0 "),
    *(b"null", b"[]", b"{}", b"1e999", b"\\ud800", b"ANSWER:", b"#Q ", b"&#0;", b"\n---\n", b"9" * 5000),
]


def damaged(raw, chance):
    raw = bytearray(raw)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randint(0, len(raw)), chance.randint(0, len(raw))
        fragment = chance.choice([chance.choice(FRAGMENTS), b"", raw[other : other + 30]])
        raw[at : at + chance.choice([0, 1, 1, 8, 60])] = fragment
    return bytes(raw)


@pytest.mark.parametrize("files", [800, pytest.param(20_000, marks=pytest.mark.soak)])
def test_a_damaged_file_gives_a_playable_deck_or_a_user_error(files):
    own = read(TEXT_FILES["Companion TOML"]).deck()
    texts = [
        *(text.encode() for text in (*TEXT_FILES.values(), RED, *OTHER_TEXTS)),
        export.as_json(own),
        export.as_csv(own),
    ]
    playable = 0
    for seed in range(files):
        chance = random.Random(seed)
        if seed % 20:
            raw = damaged(chance.choice(texts), chance)
        else:
            book = chance.choice(list(WORKBOOKS.values()))
            part = chance.choice([SHEET, SHEET, "xl/styles.xml", "xl/workbook.xml", None])
            raw = with_part(book, part, lambda xml, chance=chance: damaged(xml, chance))
            raw = raw if part else damaged(raw, chance)
        try:
            deck = read(raw).deck()
        except UserError:
            continue
        if deck.cards:
            playable += 1
            check_decks({"deck": deck})
            assert all(question.text and all(question.answers) for question in deck.questions), seed
            assert read(export.as_csv(deck)).deck(deck.title) == deck, seed
    assert playable > files / 4
