import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.content.decks.judge import Judgement, is_correct, judge_answer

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
SURELY_RIGHT = """
–273 = -273 = minus 273 = −273.0
-0.25 = -.25 = –0.250
2,500,000 = 2 500 000 = 2.5 million
E♭ = e flat = Eb = E-flat
A♭ major = a flat major = Ab major
C♯ minor = C# minor = c sharp minor = C#minor
AB- = ab negative = AB−
A+ = a positive
€20 = 20 euros = 20€ = 20 = twenty euro
100°C = 100 = 100 degrees celsius = 100 C
42 km = 42 kilometres = 42km = 42
32 teeth = 32 = thirty-two
6 = 6 strings = six sides
75% = 75 = 75 percent
Chennai (or Madras) = madras = chennai
a lorry (truck accepted) = truck = lorry
Myanmar [accept Burma] = burma
Courgette/Zucchini = zucchini = courgette
Castor and Pollux = pollux & castor
Gold, frankincense and myrrh = myrrh, gold, frankincense = myrh gold and frankincense
14 July 1789 = July 14th, 1789 = the 14th of Jul 1789
Zürich = zuerich = zurich
Downing Street = Downing St.
St Paul = saint paul
World War I = WW1 = wwi = the First World War
Lisbon = What is Lisbon? = it's lisbon
Mississippi = misisipi = missisippi
Philippines = Phillipines
Portugal = portgual = portugl
United States = USA = the U.S.A. = United States of America
1/2 = half = a half = one half
True = t = yes
False = F = no
"""
PROBABLY_RIGHT = """
Iceland = Ireland
Picard = picrd
silicon = silicone
Swede or rutabaga = rutabaga
Le Louvre = louvre
Pacific Ocean = pacific
The Nile = river nile = Nile River
1960s = 60s = the '60s
Admiral Kirk = Captain Kirk
Mercury, Venus, Earth = Earth, Venus, Mercury
"""
PROBABLY_WRONG = """
sulfate = sulfite
ethane = ethene
hyperthermia = hypothermia
stalagmites = stalactites
microscopic = macroscopic
Slovenia = Slovakia
Iran = Iraq
Gambia = Zambia
Queen Anne = Princess Anne
Marie Curie = Curie
Newton = Isaac Newton
Leonardo da Vinci = Leonardo
United Kingdom = UK
FBI = Federal Bureau of Investigation
12 Angry Men = 12
44 BC = 44
3 = 3 dozen
Istanbul (Constantinople) = Constantinople
"""
SURELY_WRONG = """
–273 = 273
E♭ = E = E♯ = E♮
C♯ = C
AB- = AB = AB+
€20 = $20 = 20 pounds = 20%
√2 = 2
<5 = >5
100°C = 100°F
42 km = 42 miles = 43 km = km
6 = 6 or 7 = 6 7 = 6 million
10 = 1 = 100 = 1.0
AC/DC = AC
km/h = km
9/11 = 9
To be or not to be = to be
Canberra (not Sydney) = Sydney
Canberra (Sydney is not accepted) = Sydney
Castor and Pollux = Castor = Castor and Castor = Pollux, Castor and Helen
14 July 1789 = 4 July 1789 = 14 June 1789 = July 1789
World War I = WW2
Lisbon = What is Porto? = Lisbon or Porto = not Lisbon
King George = Queen George
True = no = f
1960s = 70s = 1860s
Pacific Ocean = Ocean Drive = Atlantic Ocean
1/3 = half = third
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


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (SURELY_RIGHT, Judgement.RIGHT),
        (PROBABLY_RIGHT, Judgement.PROBABLY_RIGHT),
        (PROBABLY_WRONG, Judgement.PROBABLY_WRONG),
        (SURELY_WRONG, Judgement.WRONG),
    ],
    ids=["right", "probably right", "probably wrong", "wrong"],
)
def test_the_judge_is_sure_only_when_it_can_be(table, expected):
    judged = {(answer, guess): judge_answer(guess, [answer]) for answer, guess in pairs(table)}
    assert {pair: judgement for pair, judgement in judged.items() if judgement is not expected} == {}


@pytest.mark.parametrize(
    ("guess", "answer", "wrong"),
    [
        ("sulfite", "sulfate", "sulfite"),
        ("3", "3 years", "3 days"),
        ("tails then heads", "heads then tails", "tails then heads"),
        ("blue and red", "Red and blue", "Blue and red"),
        ("Curie", "Marie Curie", "Pierre Curie"),
    ],
)
def test_a_guess_that_fits_a_wrong_choice_as_well_troubles_nobody(guess, answer, wrong):
    assert judge_answer(guess, [answer], [wrong]) is Judgement.WRONG


def test_a_wrong_choice_never_counts_however_near_the_answer():
    assert is_correct("Ireland", ["Iceland"])
    assert not is_correct("ireland", ["Iceland"], ["Ireland"])
    assert not is_correct("Irelnd", ["Iceland"], ["Ireland"])
    assert is_correct("Icelnd", ["Iceland"], ["Ireland"])


def test_a_title_matters_when_it_is_all_that_parts_the_choices():
    assert is_correct("capt. Riker", ["Captain Riker"], ["Admiral Riker"])
    assert not is_correct("Riker", ["Captain Riker"], ["Admiral Riker"])


def test_a_wrong_choice_that_only_starts_like_the_guess_does_not_spoil_it():
    assert judge_answer("Kirk", ["Captain Kirk"], ["Kirk Douglas"]) is Judgement.RIGHT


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
