"""Answers as students type them in each language. No verdict depends on the page's language."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.mixture import Keyword
from app.courses.plans.kinds.question.number import number_question
from app.engine.keywords import in_words
from app.engine.question import TypedQuestion
from app.i18n import language, languages, lazy, using
from app.learn.guide.steps import STEPS
from app.learn.labs import LABS
from app.parsing import vocabulary
from app.parsing.answers import ratio_as_fraction, read, read_value
from app.parsing.counts import read_amount, read_count
from app.parsing.keywords import is_infinite
from app.parsing.numerals import Unreadable


def pairs(spellings):
    return [(text, meaning) for meaning, texts in spellings.items() for text in texts.split("; ")]


NUMBERS = {
    "1/4": "0,25; 25 %; 25\xa0%; 25 por ciento; el 25 % de las piezas; un 25%; 0'25; 0’25; "
    "aprox. 0,25; Aproximadamente 0,25; unos 0,25; alrededor del 25 %; cerca de 0,25; casi 0,25; "
    "0,25 aprox.; 0,25 más o menos; la tasa base es 1/4; t = 0,25; 1/4, o aproximadamente 0,25; "
    "百分之25; 百分之25的人; 约0.25; 0.25左右; 大约25%左右。; ０．２５; ２５％; 0。25; 0.25。; "
    "基础率是25%; t约为0.25; 患病率：25%; 25%的零件; 约为百分之 25",
    "3/8": "3 de 8; 3 de cada 8; 3 de las 8 piezas; 3 piezas rayadas de 8; 3 entre 8; 3 sobre 8; "
    "de cada 8, 3; 3 de 8 están enfermos; 37'5 %; 8分之3; 8 分之 3。; 8分之3的人; 8个中的3个; "
    "8个中有3个; 每8个零件中约有3个是阳性; 8人里有3人; 3 个（共 8 个）; 3除以8; 8分之3=0.375",
    "95/10850": "95 de 10 850; 95 de 10\u202f850; 95/10\u202f850; 10,850人中的95人",
    "12345/678": "12\u202f345/678",
    "-3/8": "-8分之3",
}


@pytest.mark.parametrize(("text", "value"), pairs(NUMBERS))
def test_a_number_is_read_in_any_language(text, value):
    assert read(text, "t").value == F(value)


OTHER_VALUES = (
    "1/4 o 1/2; 0,2 y 0,3; 0,2 a 0,3; entre 0,2 y 0,3; 2 mil; 1 millón; 3 de 8 millones; "
    "3 octavos; 1 y medio; la mitad; 5 por mil; menos de 0,25; más de 0,25; no es 0,25; 3 de; "
    "95 de 10.850; 5'3; 0.2或0.3; 0.2和0.3; 0.2到0.3; 3成; 2万; 3千人; 1个半; 12多人; 25%以上; "
    "不到25%; 不是0.25; 负0.25; 千分之5; 5个百分点; 八分之三; 8分之三; 百分之二十五; 8的3; "
    "32的25%; 2的3次方; 8个中没有3个; 8个中有3个不是阳性; 1又8分之3; 1 8分之3; 3比8; "
    "8万中有3个"
)


@pytest.mark.parametrize("text", OTHER_VALUES.split("; "))
def test_what_may_mean_another_value_is_refused_even_if_the_question_has_its_words(text):
    with pytest.raises(Unreadable):
        read(text, "t", text, probability=False)


KEYWORDS = {
    Keyword.UNIQUE: "única; UNICO; solución única; 唯一; 唯一解。",
    Keyword.NOT_IDENTIFIED: "no identificado; No identificada.; no identificable; "
    "no es identificable; t = no identificado; 不可识别; 无法识别; “不能识别”; t是不可识别的",
    Keyword.INCOMPATIBLE: "sin solución; sin solucion; imposible; 不相容; 不兼容; 无解; 矛盾",
    Keyword.UNDEFINED: "indefinido; indefinida; no definido; un defined; 未定义; 无定义",
}


@pytest.mark.parametrize(("text", "keyword"), pairs(KEYWORDS))
def test_a_keyword_is_read_in_any_language(text, keyword):
    assert read(text, "t") is keyword


OPPOSITES = (
    "identificado; identifcado; compatible; no única; no es único; con solución; una solución; "
    "no incompatible; definido; not unique; 可识别; 可以识别; 相容; 不唯一; 非唯一解; 有定义; "
    "不矛盾"
)


@pytest.mark.parametrize("text", OPPOSITES.split("; "))
def test_an_opposite_is_neither_read_nor_offered_as_a_keyword(text):
    with pytest.raises(Unreadable, match="in digits"):
        read(text, "t")


@pytest.mark.parametrize("text", ["indeterminado", "indeterminda", "无法确定"])
def test_a_word_that_fits_two_keywords_is_asked_about(text):
    with pytest.raises(Unreadable, match="more than one thing"):
        read(text, "t")


def test_a_kept_error_suggests_the_keyword_in_each_readers_language():
    for tag, word in (("es", "no identificado"), ("zh-Hans", "不可识别"), ("en", "not identified")):
        with using(languages()[tag]), pytest.raises(Unreadable, match=word):
            read("no identifcado")


@pytest.mark.parametrize("each", languages().values(), ids=languages())
def test_a_keyword_is_read_back_as_it_is_shown(each):
    with using(each):
        *shown, infinite = map(in_words, Keyword)
    assert [*map(read, shown), is_infinite(infinite)] == [*list(Keyword)[:-1], True]


def test_no_word_is_listed_for_two_meanings():
    lists = [*vocabulary.SYNONYMS.values(), vocabulary.AMBIGUOUS, vocabulary.OPPOSITES]
    words = [word for each in lists for word in vocabulary.entries(each)]
    assert len(words) == len(set(words))
    harmless = vocabulary.entries(vocabulary.COUNTED, vocabulary.DESCRIBING, vocabulary.HEDGES)
    assert not harmless & vocabulary.entries(vocabulary.CHANGES_VALUE)


@pytest.mark.parametrize(
    "text", ["12 345", "12\u202f345", "12.345", "unas 12.345 personas", "12345人", "约12,345人。"]
)
def test_a_count_is_read_in_any_language(text):
    assert read_count(text) == 12345


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        *(
            (read_count, it, "1 or 1000")
            for it in ("1.000", "1.000 piezas", "1.000。", "n = 1.000")
        ),
        *((read_count, it, "not a share") for it in ("8 de 8", "100 por ciento", "4分之8")),
        (read_count, "1万", "not a count"),
        (read_amount, "1.500.", "thousands or for decimals"),
        (read_value, "10个中有8个", "count or the share"),
        (read, "1个人", "This is a count"),
        (read, "1 pieza", "This is a count"),
    ],
)
def test_a_count_is_not_confused_with_a_decimal_or_a_share(reader, text, cause):
    with pytest.raises(Unreadable, match=cause):
        reader(text)


@pytest.mark.parametrize("text", ["19:1", "19 to 1", "19 a 1", "19比1", "19：1"])
def test_a_ratio_may_be_written_as_one(text):
    assert ratio_as_fraction(text) == "19/1"


def _about_cats():
    prompts = {"es": "¿Qué parte son gatos?", "zh_Hans": "小猫占多少？"}
    return prompts.get(language.get().locale, "What share are cats?")


@pytest.mark.parametrize("each", languages().values(), ids=languages())
@pytest.mark.parametrize("text", ["1 of 4 cats", "1 de 4 gatos", "4只小猫中有1只", "小猫：25%"])
def test_the_words_of_a_prompt_count_in_every_language_or_in_none(each, text):
    with using(each):
        assert TypedQuestion("t", lazy(_about_cats), F(1, 4)).judge(text).passed
        assert not TypedQuestion("t", _about_cats(), F(1, 4)).judge(text).passed


@pytest.mark.parametrize(
    ("prompt", "text", "passes"),
    [
        ("¿Cuántos gatos hay?", "12 gatos", True),
        ("¿Cuántos gatos hay?", "12 perros", False),
        ("院子里有多少只猫？", "12只猫", True),
        ("院子里有多少只猫？", "12只狗", False),
        ("¿Cuántos días dura?", "12 dias", True),
        ("¿Cuántos días son 288 horas?", "12 horas", False),
        ("这条路长多少千米？", "12千米", True),
        ("这条路长多少千米？", "12米", False),
        ("720分钟是多少小时？", "12分钟", False),
    ],
)
def test_an_instructors_own_words_may_follow_a_number(prompt, text, passes):
    assert number_question("k", prompt, "12", "", "").judge(text).passed is passes


_PIECES = [*"0138./,%()=- 的中有个是约万", "分之", "百分之", "左右", " de ", " por ciento", " es "]


@given(st.lists(st.sampled_from(_PIECES), max_size=8).map("".join))
def test_any_mix_of_words_gets_a_verdict(text):
    check = TypedQuestion("t", "", F(3, 8), "t").judge(text)
    assert check.message or check.verdict == "empty"


@pytest.mark.parametrize("activity", [*STEPS, *LABS.values()], ids=lambda each: each.id)
def test_a_built_in_question_knows_the_same_words_on_every_page(activity):
    found = set()
    for each in languages().values():
        with using(each):
            asked = activity.questions(activity.snapshot())
            found.add(tuple(it._words for it in asked if isinstance(it, TypedQuestion)))
    assert len(found) == 1
