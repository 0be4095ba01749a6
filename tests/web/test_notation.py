import pytest

from app.i18n import ENGLISH, Language, using
from app.web.notation import math, prose

COMMA = Language("comma", "Comma", ",", "\N{NARROW NO-BREAK SPACE}")


@pytest.mark.parametrize("language", [ENGLISH, COMMA, Language("wide", "Wide", "﹒", "﹐")])
def test_a_number_with_the_marks_of_its_language_is_typeset_as_one(language):
    number = f"12{language.group_mark}345{language.decimal_mark}25"
    with using(language):
        assert f"<mn>{number}</mn>" in math(f"t = {number}")


def test_an_equation_is_typeset_again_for_another_language():
    assert "<mn>0,25</mn>" not in math("0,25")
    with using(COMMA):
        assert "<mn>0,25</mn>" in math("0,25")


def test_a_percent_sign_keeps_its_space():
    assert "<mn>75</mn><mtext>\xa0</mtext><mo" in math("75\xa0%")


@pytest.mark.parametrize("equation", ['{"被标记"}/{2}', "{“被标记”}/{2}"])
def test_chinese_words_in_quotes_are_text(equation):
    assert "<mtext>被标记</mtext>" in math(equation)


def test_a_minus_sign_may_follow_a_chinese_word_but_not_a_letter():
    assert prose("残差是-3, task-3, (a)-3") == "残差是−3, task-3, (a)-3"
