import re

import pytest

from app.display.glossary import Term
from app.i18n import Language, language, lazy, using
from app.web.glossary import Glossary

SPELLINGS = {"en": "odds, EM", "es": "razón, razones, índice", "zh": "几率，几率比、EM"}
GLOSSARY = Glossary({"some-id": Term("Odds", "", lazy(lambda: SPELLINGS[language.get().locale]))})


@pytest.mark.parametrize(
    ("locale", "sentence", "found"),
    [
        ("en", "Of them, the odds are long. The odds!", ["odds"]),
        ("es", "El corazón tiene Razones.", ["Razones"]),
        ("es", "Un subíndice. ¿Índice?", ["Índice"]),
        ("es", "Of them, the odds are long. The odds!", []),
        ("zh", "这2个几率比相同。", ["几率比"]),
        ("zh", "ITEM要用EM算法。", ["EM"]),
        ("zh", "用ITEM算法。", []),
    ],
)
def test_a_term_is_found_once_by_the_spellings_of_the_language(locale, sentence, found):
    with using(Language(locale, locale)):
        assert re.findall(">([^<]+)</button>", GLOSSARY.explained(sentence)) == found


def test_a_term_without_a_text_shows_a_word_of_the_language():
    with using(Language("es", "es")):
        assert ">razón</button>" in GLOSSARY.term("some-id")
