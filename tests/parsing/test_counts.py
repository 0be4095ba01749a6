import pytest

from app.courses.grading.points import read_points
from app.parsing.counts import read_amount, read_count
from app.parsing.numerals import Unreadable


@pytest.mark.parametrize(
    "text",
    [
        "3330",
        "3,330",
        "3.330",
        "3 330",
        "3\u202f330",
        "3’330",
        "٣٬٣٣٠",
        "3330.0",
        "3.33e3",
        "3,330 people",
    ],
)
def test_counts_as_people_write_them(text):
    assert read_count(text) == 3330


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_count, "3.5", "whole number"),
        (read_count, "3,33", "whole number"),
        (read_count, "100%", "not a share"),
        (read_count, "50 of 50", "not a share"),
        (read_count, "3.000", "3 or 3000"),
        (read_count, "3.000 people", "3 or 3000"),
        (read_amount, "8 of the 10", "count or the share"),
        (read_points, "8 of 10", "Type a number"),
        (read_points, "8 out of 10", "Type a number"),
        (read_amount, "€1.500", "thousands or for decimals"),
        (read_count, "-1", "negative"),
        (read_count, "1,000,000,001", "limit is 1,000,000,000"),
        (read_count, "9" * 5000, "limit is 64"),
        (read_amount, "1,500", "thousands or for decimals"),
    ],
)
def test_a_bad_count_names_its_cause(read, text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)
