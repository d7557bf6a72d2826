import io
import json
from collections import Counter
from random import Random

import pytest

from companion.content.decks.excerpts import Sample, read_excerpt
from companion.content.decks.library import DeckLibrary
from companion.content.decks.model import Card, Deck, Question
from companion.errors import UserError

KB = 1024
TRAPS = ('{"subject":', '"]}', "\\", "é", "}, {", "x" * 900)


class CountingFile(io.BytesIO):
    bytes_read = 0

    def read(self, size=-1):
        self.bytes_read += len(found := super().read(size))
        return found


def awkward_deck(cards):
    pick = Random(1).choice
    questions = (Question(f"{pick(TRAPS)} {n}?", (pick(TRAPS),), (), "q") for n in range(cards))
    return Deck('{"subject"', tuple(Card(pick(TRAPS), (question,)) for question in questions))


@pytest.fixture
def library(tmp_path):
    library = DeckLibrary(tmp_path)
    library.save("odd", awkward_deck(600))
    return library


@pytest.mark.parametrize("indent", [None, 2])
def test_samples_hold_whole_cards_and_reach_every_one_alike(library, tmp_path, indent):
    if indent:
        path = tmp_path / "decks" / "odd.json"
        path.write_text(json.dumps(json.loads(path.read_bytes()), indent=indent) + "\n")
    whole, taken = library.load("odd"), Counter()
    for seed in range(200):
        sample = library.load("odd", 64 * KB, Sample(str(seed), 64 * KB))
        assert sample.title == whole.title
        assert len(set(sample.cards)) == len(sample.cards) < 250
        taken.update(sample.cards)
    assert taken.keys() == set(whole.cards)
    assert max(taken.values()) < 5 * min(taken.values())


def test_a_seed_always_gives_the_same_sample_and_no_seed_gives_the_first_cards(library):
    assert library.load("odd", 64 * KB, Sample("a", 64 * KB)) == library.load(
        "odd", 64 * KB, Sample("a", 64 * KB)
    )
    first = library.load("odd", 64 * KB).cards
    assert 50 < len(first) < 250
    assert first == library.load("odd").cards[: len(first)]


def test_a_small_deck_is_taken_whole(library):
    assert library.load("odd", 1024 * KB, Sample("a", 64 * KB)) == library.load("odd")


def test_no_more_is_read_of_a_deck_ten_times_the_size(tmp_path):
    def bytes_read(cards):
        DeckLibrary(tmp_path).save("odd", awkward_deck(cards), replace=True)
        file = CountingFile((tmp_path / "decks" / "odd.json").read_bytes())
        read_excerpt(file, 64 * KB, Sample("a", 64 * KB))
        return file.bytes_read

    assert bytes_read(6000) < 1.2 * bytes_read(600)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole.replace(b'"version":2', b'"version":3'),
        lambda whole: whole.replace(b'"answers"', b'"ans\0ers"'),
        lambda whole: whole[:100] + bytes(3000 * KB) + whole[-100:],
        lambda whole: Random(1).randbytes(len(whole)),
    ],
)
@pytest.mark.parametrize("sample", [Sample("a", 64 * KB), None])
def test_a_damaged_large_deck_is_named(library, tmp_path, damage, sample):
    path = tmp_path / "decks" / "odd.json"
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(UserError, match=r"odd\.json"):
        library.load("odd", 64 * KB, sample)
