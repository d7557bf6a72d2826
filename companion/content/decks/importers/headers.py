"""What a column's heading says about it, in the languages that quiz files are most often written in."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache


def _plain(text: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))


_PLACE = r"(?: ?(?:[0-9]{1,2}|[a-h])| [i-z]| one| two| three| four| five| six)"
_ANSWER = (
    r"(?:answers?|ans|responses?|reponses?|antwort(?:en)?|respuestas?|respostas?|antwoord(?:en)?|rispost[ae]"
    r"|svar|vastaus|odpowiedz|odpoved|valasz|cevap|jawaban|dap an|đap an|ответ|відповідь|答案|答え|解答|답)"
)
_OPTION = (
    r"(?:(?:answer )?(?:options?|choices?)|opt|choix|propositions?|opcion(?:es)?|opcao|opcoes|opzion[ei]"
    r"|optie|optionen|alternativas?|pilihan|вариант|選項|选项|選択肢|보기)"
)
_EITHER = f"(?:{_ANSWER}|{_OPTION})"
_RIGHT = (
    r"(?:correct[aeo]?|right|bonne|richtige?|corret+[ao]|certa|esatta|giusta|juiste?|goede?|poprawna|spravna"
    r"|ratt|dogru|benar|đung|правильный|верный|正確|正确)"
)
_WRONG = r"(?:wrong|incorrect[aeo]?s?|false|fake|distractors?|mauvaises?|falsche?|errad[ao]|sbagliata|fout)"
# `text` and `topic` give way to a better column. A `key` is preferred to an `answer`.
_MEANINGS = {
    "type": r"(?:question )?type",
    "question": r"(?:trivia |quiz )?questions?(?: text| title)?|questiontext|prompt|clue|front|fragen?"
    r"|preguntas?|perguntas?|questao|vraag|vragen|domand[ae]|fraga|spørsmal|spørgsmal|kysymys|pytanie|otazka"
    r"|kerdes|soru|soal|pertanyaan|cau hoi|вопрос|питання|題目|题目|問題|问题|質問|문제|질문",
    "text": r"text|q|term|title",
    "key": rf"{_RIGHT}(?: ?{_EITHER})?(?: s| text| letter| number| no| index| idx| key| id)?"
    rf"|{_EITHER} {_RIGHT}|(?:answer )?key|answer ?(?:letter|number|index|idx)"
    r"|solutions?|solucion|lo(?:e)?sung"
    "|正解|정답",
    "answer": rf"{_ANSWER}(?: s| text)?|back|definition",
    "wrong": rf"(?:{_WRONG}(?: ?{_EITHER})?|{_EITHER} {_WRONG}){_PLACE}?",
    "accepted": rf"(?:also accept(?:ed)?|accepted|alternat(?:e|ives?)|aliases)"
    rf"(?: {_ANSWER}| spellings?)?(?: [0-9]{{1,2}}| [a-z])?",
    "choice": rf"{_EITHER}{_PLACE}|{_OPTION}|[a-h]",
    "category": r"categor(?:y|ie|ia)s?|kategori[ae]?|категория|類別|类别|分类|カテゴリ",
    "topic": r"topic|theme|thema|tema|round|group|deck",
    "difficulty": r"difficulty(?: level)?|level|schwierigkeit|difficulte|dificultad",
    "subject": r"subject",
    "card": r"card(?: number)?",
    "symbol": r"symbol",
    "picture": r"(?:question )?(?:image|picture|photo|img)(?: link| url| file)?|bild|imagen|imagem|foto",
    "sound": r"(?:sound|audio|clip)(?: link| url| file)?",
    "remark": r"(?:\w+ )?(?:id|no|number|points?|score|value|time|date|explanation|feedback|hint|notes?"
    r"|comments?|source|author|tags?)(?: .*)?",
}
_MEANING = re.compile(_plain("|".join(f"(?P<{name}>{words})" for name, words in _MEANINGS.items())))
_ADVICE = re.compile(r"\(.*|\s[-–—]\s.*|\bmax\b.*|\bchoose at\b.*|\boptional\b.*|\bonly include\b.*")


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> str:
    found = _MEANING.fullmatch(plain_heading(heading))
    return str(found.lastgroup) if found else ""


def plain_heading(cell: str) -> str:
    words = " ".join(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell[:200]).casefold().replace("_", " ").split())
    words = re.sub("#(?! ?[0-9])", " number ", _ADVICE.sub("", words))
    return " ".join(re.findall(r"\w+", _plain(words)))


def names_a_table(cells: Sequence[str]) -> int:
    """How many headings are known, if the row heads both questions and answers. Otherwise 0."""
    meanings = [meaning for cell in cells if (meaning := meaning_of(cell[:200]))]
    asks, answers = {"question", "text", "picture", "sound"}, {"key", "answer", "choice"}
    # In "Which is a vowel? A B C", or a row that ends in "Photo" and "B", the letters are not headings.
    if not {"question", "text"} & {*meanings} and not {"key", "answer"} & {*meanings}:
        return 0
    return len(meanings) if asks.intersection(meanings) and answers.intersection(meanings) else 0


def place_of(heading: str) -> int | None:
    """The 2 of "Answer 2" or of "Option B"."""
    found = re.fullmatch(rf".*?([0-9]{{1,2}})|(?:.* |{_plain(_EITHER)})?([a-z])", plain_heading(heading))
    return None if not found else int(found[1]) if found[1] else ord(found[2]) - ord("a") + 1


def template_of(headings: Sequence[str]) -> str:
    """The program whose spreadsheet this is, where that settles how to read it."""
    names, words = set(map(plain_heading, headings)), " ".join(re.findall(r"\w+", " ".join(headings).lower()))
    if {"card", "subject", "category", "difficulty"} <= names:
        return "Companion"
    if "only include answer" in words or {"question number", "question text", "answer 1"} <= names:
        return "Blooket"
    if "question max" in words or "choose at least one" in words:
        return "Kahoot"
    if {"question text", "question type", "option 1"} <= names:
        return "Quizizz"
    return ""
