import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.content.decks.judge import is_correct

FORGIVEN = """
Dr. McCoy = dr mccoy = McCoy = Doctor McCoy = mc coy
T'Pau = tpau = T´Pau = t pau
O'Brien = obrien = O’Brien = Chief O Brien
Kirk & Spock = kirk and spock
Seven of Nine = 7 of 9 = sevenofnine = sevn of nine
366 = three hundred and sixty-six
2364 = twenty-three sixty-four = 2,364 = two thousand three hundred sixty four
NCC-1701-D = ncc1701d = NCC seventeen oh one D
Rigel VII = rigel 7 = Rigel seven
24th century = the twenty-fourth century
Warp 9.975 = warp nine point nine seven five
2,000,000 = two million = 2 million
-40 = minus forty
Spot (the cat) = spot = Spot the cat
René = rene
The Borg = borg = Borgs
A Piece of the Action = piece of action
U.S.S. Defiant = defiant = the USS Defiant
Jean-Luc Picard = captain jeanluc picrd
The Wrath of Khan = wrath of kahn
Cardassians = kardassians = cardasian
Spock = spok = Mr. Spock
A = a
Q = q.
Москва = МОСКВА
Ω = ω
∞ = ∞
Łódź = lodz
"""
REFUSED = """
2364 = 2365 = 236 = 23.64 = 2364 2365 = 2364 or 2365 = -2364
NCC-1701-D = NCC-1701-E = NCC-1701 = NCC-1702-D
Enterprise-A = Enterprise = Enterprise-B
Rigel VII = Rigel VIII = Rigel = Rigel 8
Seven of Nine = six of nine
Sixteen = sixty = sixteen sixty
1:30 = 130
0.5 = 5
10² = 102
Kor = Kol = Kors
Nog = Rom = Dog
Kirk = Kira = Kirk Spock = Kirk, Spock or McCoy = not Kirk = Kirk (Spock) = Captain
Lieutenant Commander = Commander = Lieutenant
Mrs. Troi = Mr. Troi
Gambia = Zambia
conscious = unconscious
Australia = Austria
C++ = C = C#
A = the = B = ?
Москва = Минск = ?
∞ = ? = π
"""


def pairs(table):
    rows = [line.split(" = ") for line in table.strip().splitlines()]
    return [(answer, guess) for answer, *guesses in rows for guess in guesses]


@pytest.mark.parametrize(("answer", "guess"), pairs(FORGIVEN))
def test_spelling_is_forgiven(answer, guess):
    assert is_correct(guess, [answer])


@pytest.mark.parametrize(("answer", "guess"), pairs(REFUSED))
def test_another_number_another_name_or_a_list_never_counts(answer, guess):
    assert not is_correct(guess, [answer])


def test_a_wrong_choice_never_counts_however_near_the_answer():
    assert is_correct("Ireland", ["Iceland"])
    assert not is_correct("ireland", ["Iceland"], ["Ireland"])
    assert not is_correct("Irelnd", ["Iceland"], ["Ireland"])
    assert is_correct("Icelnd", ["Iceland"], ["Ireland"])


def test_a_title_matters_when_it_is_all_that_parts_the_choices():
    assert is_correct("capt. Riker", ["Captain Riker"], ["Admiral Riker"])
    assert not is_correct("Riker", ["Captain Riker"], ["Admiral Riker"])


def test_any_accepted_answer_counts():
    assert is_correct("bones", ["McCoy", "Bones"])


def test_a_blank_answer_accepts_nothing():
    assert not any(is_correct(guess, ["", " ", "(note)"]) for guess in ("", " ", "?", "anything"))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(min_size=1).filter(str.strip), st.text())
def test_an_answer_counts_for_itself_and_never_when_it_is_a_wrong_choice(answer, other):
    assert is_correct(answer, [answer])
    assert not is_correct(other, [answer], [other])
    assert not is_correct(" ", [answer])
