import re
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.mixture import Keyword
from app.parsing.answers import read, read_probability
from app.parsing.numerals import Unreadable

SPELLINGS = {
    "1/4": [
        *("+1/4", "(1/4)", "1/4.", "“1/4”", "$\\dfrac14$", "¹⁄₄", "1∕4", "1÷4", "１／４", "१/४"),
        *("0·25", "٠٫٢٥", "25٪", "25％", "%25", "25 percent", "25\\%", "2.5×10^-1", "2.5 × 10⁻¹"),
        *("T=.25", "𝑡 = 1/4", "P(S) = 1/4", "t ≈ 0.25", "t: 1/4", "=1/4", "1 OUT OF 4", "0,5/2"),
        *("\ufeff1\u202f/\u20094", "25%/100%", "-1/-4", "0.250/1", "250/1000", "0.25."),
        *("2.5 E-1", "2.5 e -1", "2.5e − 1", "2.5e(-1)", "2.5 * 10 ^ ( -1 )", "2.5*10**-1"),
        *("2.5 x 10^[-1]", "$2.5 \\times 10^{-1}$", "2.5\\cdot10^{-1}", "2.5·10⁻¹", "2.5⋅10^-1"),
        *("0.250 0", "0,250\u202f000\u202f00", "25.000 0 %", "2.500 0e-1", "2.5×10^-1/1"),
        *("2 of the 8 markers", "2 markers out of 8", "8 scratched parts of 32 parts", "۱/۴"),
        *("2 of every 8 reports are +", "2 of 8 in S", "1 in 4 people", "25% of the parts"),
        *("about 25%", "Approx. 0.25", "t is about 1/4", "The base rate is 1/4.", "25% of all"),
        *("2,500 of 10,000 people", "2 500 of 10 000", "25% of the 32 parts", "1/4 = 0.25"),
        *("about 25 of about 100", "25 percent of the people", "about 1 in 4 is sick"),
        *("2 of 8 = 25%", "1/4 scratched", "1/4 of the markers"),
    ],
    "5/16": ["2 1/2 of 8", "2½ of 8 markers", "5/16 ≈ 0.313", "5/16, or about 0.312"],
    "1/2": ["25% out of 0,5", "25% out of 0.5"],
    "0": ["0 markers"],
    "1/32": ["1/4 of every 8 reports"],
    "1/1000": [
        *("10^-3", "10^(-3)", "10⁻³", "1e-3", "100 of 100,000", "1000/1,000,000"),
    ],
    "1/3": ["33 1/3%", "33⅓ %", "0,(3)", "0.33...", "0.\\overline{3}", ".(3)", "33.3(3)%"],
    "1/6": ["0.1(6)", "0.1666…", "16.666…%"],
    "1/7": ["0.142857142857…"],
    "3/2": ["1½", "1 ½", "1 1/2", "1\\frac{1}{2}", "1¹⁄₂"],
    "-3/2": ["−1½", "–1 1/2"],
    "1": ["1.000", "1,000", "1e0"],
}


@pytest.mark.parametrize(("text", "value"), [(t, v) for v, ts in SPELLINGS.items() for t in ts])
def test_a_number_reads_the_same_however_it_is_spelled(text, value):
    assert read(text, "t").value == F(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1:3", "odds"),
        ("1/2/3", "Two divisions"),
        ("1 in 1,000", "thousands"),
        ("12.500/50", "thousands"),
        ("1/(1.000)", "thousands"),
        ("1 000/4000", "thousands"),
        ("1/1 000", "space between digits"),
        ("0.25 5", "space between digits"),
        ("0.312 5000", "space between digits"),
        ("0.312 5 6", "space between digits"),
        ("2.5*10^(-1", "bracket"),
        ("0.10^2", "calculation"),
        ("1/4 · 10^-1", "calculation"),
        ("1/2 x 10^-1", "calculation"),
        ("1/4 e-1", "not a number"),
        ("10⁻¹0", "not a number"),
        ("0.125 1/2", "space between digits"),
        ("2.5 e", "unfinished"),
        ("1/1.000.000", "more than one point"),
        ("1.500 of 4000", "thousands"),
        ("1,125 of 8", "thousands"),
        ("۰/۲۵", "decimal mark"),
        ("۱۲/۵٪", "decimal mark"),
        ("۰\u200f / ۲۵", "decimal mark"),
        *((f"2 {word}", "words after") for word in ("thirds", "thousand", "squared", "per mille")),
        ("2 of 8 million", "words after"),
        ("2 of the", "not a number"),
        ("2 markers 8", "not a number"),
        ("less than 1/4", "not a number"),
        ("€0.25", "not a number"),
        ("1/4 +", "calculation"),
        ("3/0", "denominator is zero"),
        ("0.", "unfinished"),
        ("t =", "unfinished"),
        ("(1/4", "bracket"),
        ("1e31", "exponent"),
        ("0.47…", "repeat"),
        ("1-1/4", "calculation"),
        ("½²", "calculation"),
        ("1/4 = 0.26", "more than one value"),
        ("P(S|+) = 1/2", "another quantity"),
        ("not indentified", "Did you mean “not identified”"),
        ("compatible", "Type a number"),
        ("9" * 65, "limit is 64"),
    ],
)
def test_unreadable_text_names_its_cause(text, cause):
    with pytest.raises(Unreadable, match=re.escape(cause)):
        read(text, "t")


@pytest.mark.parametrize(
    "text", ["'Not identified'.", "“not‑identified.”", "NOT  IDENTIFIABLE", "t is unidentified"]
)
def test_keywords_ignore_case_spacing_and_punctuation(text):
    assert read(text, "t") is Keyword.NOT_IDENTIFIED


@pytest.mark.parametrize("text", ["5/4", "-0.1", "undefined", "", "1/4 of 32"])
def test_a_given_must_be_a_probability(text):
    with pytest.raises(Unreadable):
        read_probability(text, "a")


def test_a_given_is_taken_exactly_as_typed():
    assert read_probability("0.333", "a") == F(333, 1000)


@given(st.integers(0, 10**9), st.integers(1, 10**9), st.sampled_from(["/", " ⁄ ", " in ", " of "]))
def test_any_fraction_reads_back(top, bottom, over):
    assert read(f"{top}{over}{bottom}").value == F(top, bottom)
