"""A table that is printed in any supported way reads back the same, or a question is asked."""

import os
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.estimate.reading.questions import Unanswered
from app.parsing.numerals import Unreadable
from tests.estimate.reading.pasted.pasting import read
from tests.estimate.reading.pasted.printers import ARRAYS, LISTS, TABLES

TABLES_PER_SEED = int(os.environ.get("ROUND_TRIPS", 200))
NAMES = [
    ["0", "1"],
    ["1", "2"],
    ["-1", "1"],
    ["2", "4"],
    ["False", "True"],
    ["Positive", "Negative"],
    ["<=50K", ">50K"],
    ["spam", "not spam"],
    ["+", "-"],
    ["0", "1", "2"],
    ["3", "8", "9"],
    ["Class 1", "Class 2", "Class 3"],
    ["Type 1", "Type 2", "none"],
    ["AML", "CLL", "ALL"],
    ["18-29", "30-49", "50+"],
    ["A+", "A-", "B+", "O-"],
    ["chat", "hérisson", "lion de mer", "猫"],
    [str(n) for n in range(10)],
    [f"c{n}" for n in range(20)],
]
TITLES = ["", "Confusion matrix:\n", "Results of 3 May\n\n", "In [7]: show(cm)\nOut[7]:\n"]
FOOTERS = ["", "\n", "\n\nAccuracy : 0.85\n   Kappa : 0.7", "\nAccuracy: 85%"]


def draw_counts(random, size):
    """Small counts come often, because they can be taken for labels or totals."""
    most = random.choice([3, 60, 5000])
    counts = [
        [random.choice([0, 1, random.randint(0, most)]) for _ in range(size)] for _ in range(size)
    ]
    for n, row in enumerate(counts):
        row[n] += random.randint(1, most)
    return counts, [random.randint(1, 3 * most) for _ in counts]


def laid_out(random, names, counts):
    """The table's cells, and what its rows are."""
    size, rows_are = len(names), random.choice(["states", "reports"])
    reports = random.sample(range(size), size) if random.random() < 0.3 else list(range(size))
    is_never_predicted = size > 2 and random.random() < 0.15
    if is_never_predicted:
        missing = reports.pop(random.randrange(size))
        for row in counts:
            row[reports[0]], row[missing] = row[reports[0]] + row[missing], 0
    sides = [["Actual", list(names)], ["Predicted", [names[i] for i in reports]]]
    body = [[row[i] for i in reports] for row in counts]
    if rows_are == "reports":
        sides, body = sides[::-1], [list(column) for column in zip(*body, strict=True)]
    if random.random() < 0.25:
        sides = [["", [f"{title} {name}" for name in labels]] for title, labels in sides]
    (corner, left), (_, top) = sides
    if random.random() < 0.3:
        body = [[*row, sum(row)] for row in body]
        body.append([sum(column) for column in zip(*body, strict=True)])
        left, top = [*left, "Total"], [*top, "Total"]
    write = random.choice([str, str, "{:,}".format])
    cells = [[random.choice([corner, ""]), *top]]
    cells += [[label, *map(write, row)] for label, row in zip(left, body, strict=True)]
    if random.random() < 0.2:
        cells = [[*cells[0], "error"], *([*row, f"{random.random():.2f}"] for row in cells[1:])]
    return cells, rows_are


def draw_paste(random):
    names = random.choice(NAMES)
    counts, deployment = draw_counts(random, len(names))
    pairs = [[name, str(count)] for name, count in zip(names, deployment, strict=True)]
    if random.random() < 0.15:
        matrix, rows = random.choice(list(ARRAYS.values()))(counts), "states"
        reports = random.choice(list(ARRAYS.values()))(deployment)
    else:
        cells, rows = laid_out(random, names, counts)
        matrix = random.choice(list(TABLES.values()))(cells)
        reports = random.choice(list(LISTS.values()))(random.sample(pairs, len(pairs)))
    matrix = random.choice(TITLES) + matrix + random.choice(FOOTERS)
    return (matrix, reports, rows), (tuple(map(tuple, counts)), tuple(deployment))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_a_printed_table_reads_back_the_same_or_asks(seed):
    random, asked = Random(seed), 0
    for _ in range(TABLES_PER_SEED):
        pasted, expected = draw_paste(random)
        try:
            found = read(*pasted)
        except Unanswered:
            asked += 1
        else:
            assert (found.counts, found.deployment) == expected, pasted
    assert asked < TABLES_PER_SEED / 20


PIECES = ["0", "1", "2", "40", "1,300", "0.5", "-1", "a", "b", "Total", "Predicted", "True", "%"]
PIECES += [
    *" \t\n,;|&:=[](){}'\"",
    " ",
    "  ",
    "\n",
    "\n\n",
    "</td>",
    "\\hline",
    "##",
    "\x01",
    "\ud800",
]
scraps = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@pytest.mark.slow
@settings(max_examples=1500)
@given(scraps | st.just("\ta\tb\na\t4\t1\nb\t1\t4") | st.just("4 1\n1 4"), scraps)
def test_any_text_gives_a_square_table_or_a_message(matrix, reports):
    try:
        found = read(matrix, reports)
    except Unreadable as refusal:
        message = str(refusal)
        assert message.endswith((".", "?"))
    else:
        assert {len(found.names), len(found.deployment), *map(len, found.counts)} == {
            len(found.counts)
        }
