"""A picture's description gives what its question is about, and no prompt needs a colour."""

import re

import pytest

from app.learn import guide
from app.learn.examples.rules import EXAMPLES
from app.learn.labs import LABS
from app.learn.start.story import START
from tests.learn.labs.screen import Screen


@pytest.mark.parametrize(
    ("path", "edits", "evidence"),
    [
        (
            "/guide/wrap-up",
            ["beat=invariance"],
            "scratched: 10. Flagged and normal: 2. That is 12 of 32.",
        ),
        ("/labs/case-control", ["beat=slope"], "The town's dots are in line."),
        ("/labs/case-control", ["beat=factor", "factor=2"], "lie 0.69 above the town's dots"),
        ("/labs/case-control", ["slid_divisor=8"], "leaves the rings 0.69 too low"),
        ("/labs/response", ["matched_trial=1/4"], "that gives 5 yeses too many"),
        (
            "/labs/learners",
            ["fit-lda_ratio=9"],
            "turned by 0°. The good and the faulty parts form two round clouds",
        ),
        ("/labs/samples", ["beat=weakened"], "The truth is 25%. On average, the intervals are"),
        (
            "/labs/states",
            ["beat=many"],
            "Aim for these reports: 50% apples, 50% bananas and 0% cherries.",
        ),
    ],
)
def test_the_evidence_is_in_words(student, path, edits, evidence):
    screen = Screen(student.edit(path, *edits))
    assert evidence in f"{screen.picture} {screen.said}"


def test_no_prompt_or_hint_names_a_colour():
    pages = [
        START,
        *LABS.values(),
        *EXAMPLES.values(),
        *(guide.guide_page(it, "") for it in guide.PAGES),
    ]
    said = [
        beat.say(text, page.snapshot())
        for page in pages
        for beat in page.beats
        for text in (beat.prompt, *beat.hints)
    ]
    assert len(said) > 300
    assert [
        it for it in said if re.search(r"(?i)\b(orange|blue|green|red|grey|yellow)\b", it)
    ] == []
