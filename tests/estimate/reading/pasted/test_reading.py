import numpy as np
import pytest

from app.parsing.numerals import Unreadable
from tests.estimate.reading.pasted.pasting import read

ROWS = ((1200, 30, 0), (4, 500, 6), (7, 80, 900))
NAMES = ("cat", "dog", "sea lion")


def table_of(names, size):
    rows = [[name, *["1"] * size] for name in names]
    return "\n".join(map("\t".join, [["", *names], *rows] if names else [["1"] * size] * size))


def read_list(text, names, size):
    return read(table_of(names, size), text).deployment


@pytest.mark.parametrize(
    "text",
    [
        str(np.array(ROWS)),
        repr(np.array(ROWS, dtype="int32")),
        repr(np.array(ROWS, dtype=float)),
        str([list(row) for row in ROWS]),
        "cm = np.array([[1200,30,0],[4,500,6],[7,80,900]])",
        "[1200 30 0; 4 500 6; 7 80 900]",
        "1200,30,0\n4,500,6\n7,80,900",
        "1200, 30, 0\n4, 500, 6\n7, 80, 900",
        "\ufeff1200;30;0\r\n\r\n4;500;6\r\n;;\r\n7;80;900\r\n",
        "1,200\t30\t0\t\n4\t500\t6\t\n7\t80\t900\t\n",
        "\t1 200\t30\t0\n\t4\t500\t6\n\t7\t80\t900",
        "1,200 30 0\n4 500 6\n7 80 900",
        '"1,200",30,0\n4,500,6\n7,80,900',
        "1200\u00a030\u00a00\n4\u00a0500\u00a06\n7\u00a080\u00a0900",
        "Confusion matrix:\n[[1200 30 0]\n [4 500 6]\n [7 80 900]]\n",
        "Out[3]: array([[1200, 30, 0],\n [4, 500, 6],\n [7, 80, 900]])",
        "0,1,2\n1200,30,0\n4,500,6\n7,80,900",
    ],
)
def test_bare_counts(text):
    assert read(text).counts == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "\tcat\tdog\tsea lion\ncat\t1200\t30\t0\ndog\t4\t500\t6\nsea lion\t7\t80\t900",
        "cat,dog,sea lion\n1200,30,0\n4,500,6\n7,80,900",
        "cat,1200,30,0\ndog,4,500,6\nsea lion,7,80,900",
        "Run of May;;;\n\ntrue;dog;cat;sea lion\ncat;30;1200;0\ndog;500;4;6\nsea lion;80;7;900\nSource: me",
        ",cat,dog,sea lion,Total\ncat,1200,30,0,1230\ndog,4,500,6,510\nsea lion,7,80,900,987\nTotal,1211,610,906,2727",
        "| | cat | dog | sea lion |\n|---|---|---|---|\n| cat | 1200 | 30 | 0 |\n| dog | 4 | 500 | 6 |\n| sea lion | 7 | 80 | 900 |",
        "           cat  dog  sea lion\ncat       1200   30         0\ndog          4  500         6\nsea lion     7   80       900",
        "           dog  cat  sea lion\ncat       30   1200         0\ndog          500  4         6\nsea lion     80   7       900",
    ],
)
def test_counts_with_names(text):
    assert read(text)[:2] == (ROWS, NAMES)


@pytest.mark.parametrize(
    "text",
    [
        ",0,1,2\n0,1200,30,0\n1,4,500,6\n2,7,80,900",
        "      0    1    2\n0  1200   30    0\n1     4  500    6\n2     7   80  900",
        "col_0     0    1    2\nrow_0\n0  1200   30    0\n1     4  500    6\n2     7   80  900",
        "col_0 0 1 2 All\nrow_0\n0 1200 30 0 1230\n1 4 500 6 510\n2 7 80 900 987\nAll 1211 610 906 2727",
    ],
)
def test_names_that_are_numbers(text):
    assert read(text)[:2] == (ROWS, ("0", "1", "2"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Paste the confusion matrix"),
        ("cat dog", "No counts were found"),
        ("1 2 3\n4 5\n6 7 8", "“4 5” has fewer numbers"),
        ("11,2,3\n4,5,6", "2 by 3"),
        ("1\t2\t3\n4\t\t6\n7\t8\t9", "Truly “Class 2”, predicted “Class 2”: This is empty"),
        ("1\t2\t\n4\t5\t6\n7\t8\t9", "predicted “Class 3”: This is empty"),
        ("4O 5 1\n1 45 1\n1 1 9", "“4O” is not a count"),
        ("    a  b  c\na  50  7  3\nb  10 6S  5\nc   2  6 32", "“6S” is not a count"),
        ("40 5 1\n1 45 1\n1 1 x", "“1 1 x” has fewer numbers"),
        ("40 5 1\n1 45 1\nx y z", "2 by 3"),
        ("a,b,c\n30,4,5\n12,60,4\n,,70", "Truly “c”, predicted “a”: This is empty"),
        ("a,b,c\n30,4,5\n12,60,4\n7,,", "Truly “c”, predicted “b”: This is empty"),
        ("a,b,c\n30,4,5\n12,60,4", "2 by 3"),
        (",a,b,Total\na,40,5,99\nb,10,45,7\nTotal,1,2,3", "not the sums"),
        ("[[40.125 5.375]\n [10.125 45.875]]", "thousands or for decimals"),
        ("0.9 0.1\n0.2 0.8", "whole number"),
        ("0,9;0,1\n0,2;0,8", "whole number"),
        ("4 -5\n1 2", "negative"),
        ("1 2000000000\n1 2", "limit is 1,000,000,000"),
        (("1 " * 22 + "\n") * 22, "20 classes at most"),
        ("\t5\t1\n1\t45\t1\n1\t1\t9", "Truly “Class 1”, predicted “Class 1”: This is empty"),
        ("40 5\n0 0", "No labelled case is truly “Class 2”"),
        ("\ta\tb\tunsure\na\t40\t5\t2\nb\t10\t45\t3", "No labelled case is truly “unsure”"),
        (
            "    0  1  ...  8  9\n0  40  5  ...  1  1\n1  10 45  ...  0  2",
            "left out part of this table",
        ),
        ("1 2\n" * 201, "more than 200 lines"),
        ("x" * 20_001, "The limit is 20,000"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "1300 20 5",
        "1300, 20, 5",
        "1,300\t20\t5\n",
        "1,300\n20\n5",
        "1\u202f300\n20\n5",
        "count\n1 300\n20\n5",
        "20,dog\n1300,cat\n5,sea lion",
        "array([1300,   20,    5])",
        "dog,cat,sea lion\n20,1300,5",
        "sea lion 5\ncat 1300\ndog 20\nName: count, dtype: int64",
        "report;count\ncat;1300\ndog;20\nsea lion;5\nTotal;1325",
        "Report\ndog\tcat\tsea lion\n20\t1300\t5",
        "dog cat sea lion\n20 1300 5",
        "cat 1,300\ndog 20\nsea lion 5",
        "dog\n20\ncat\n1300\nsea lion\n5",
        "20 (dog), 1300 (cat), 5 (sea lion)",
        "dog (n=20), cat (n=1,300), sea lion (n=5)",
        "cat: 1 300\ndog: 20\nsea lion: 5",
        "Counter({np.str_('cat'): np.int64(1300), np.str_('dog'): np.int64(20), np.str_('sea lion'): np.int64(5)})",
        "[('cat', 1300), ('dog', 20), ('sea lion', 5)]",
        "pred\t%\tn\ncat\t98\t1300\ndog\t2\t20\nsea lion\t0\t5",
        "pred       Frequency  Percent  Cumulative\ncat  1300  98.11  1300\ndog  20  1.51  1320\nsea lion  5  0.38  1325",
        "     cat      dog sea lion     <NA> \n    1300       20        5        0 ",
        "cat\t1300\ndog\t20\nsea lion\t5\nGesamtergebnis\t1325",
    ],
)
def test_the_deployments_counts(text):
    assert read_list(text, NAMES, 3) == (1300, 20, 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2", "3 classes.*found: 2"),
        ("300\n7OO\n200\n5", "“7OO” is not a count"),
        ("3OO 700 200 5", "“3OO” is not a count"),
        ("1 300\n2 700\n3 100", "more than one way"),
        ("cat 1\n2\n3", "one count for each"),
        ("x 1\ny 2\nz 3", "Which is which"),
        ("1    20\n0    1300\n2    5", "Which is which"),
        ("cat 1\ndog 2\nsea lion 4\nfox 9", "have “fox”, which the matrix does not have"),
        ("cat: 3 million\ndog: 7 million\nsea lion: 1 million", "one count for each"),
        ("class\t%\ncat\t30\ndog\t60\nsea lion\t10", "one count for each"),
    ],
)
def test_the_deployments_counts_must_match_the_matrix(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_list(text, NAMES, 3)


def test_a_comma_inside_spaced_counts_marks_thousands():
    assert read("1,200 300\n2,400 500").counts == ((1200, 300), (2400, 500))
    assert read_list("20\n5,000", (), 2) == (20, 5000)


@pytest.mark.parametrize(
    "text",
    [
        "\tPred dog\tPred cat\nTrue cat\t5\t40\nTrue dog\t45\t10",
        "\t+\t-\n-\t5\t40\n+\t45\t10",
        "Confusion matrix:\n,pred_1,pred_0\ntrue_0,5,40\ntrue_1,45,10",
    ],
)
def test_columns_follow_the_rows_of_the_same_class(text):
    assert read(text).counts == ((40, 5), (10, 45))


def test_a_class_called_all_is_not_a_total():
    names = read("\tAML\tCLL\tALL\nAML\t40\t5\t1\nCLL\t3\t45\t2\nALL\t4\t6\t30").names
    assert read_list("AML 1\nCLL 2\nALL 3", names, 3) == (1, 2, 3)


@pytest.mark.parametrize("text", ["5\t700\n3\t300", "5    700\n3    300"])
def test_a_numeric_name_is_not_fused_with_its_count(text):
    assert read_list(text, ("3", "5"), 2) == (300, 700)


@pytest.mark.parametrize(
    "text",
    [
        "\tno\tyes\tИтого\nno\t40\t5\t45\nyes\t10\t45\t55\nИтого\t50\t50\t100",
        "40 5 45\n10 45 55\n50 50 100",
        "-1 & 40 & 5 \\\\\n1 & 10 & 45 \\\\",
        "TN = 40\tFP = 5\nFN = 10\tTP = 45",
        "Predicted loan status  no  yes\nActual loan status\nno  40  5\nyes  10  45",
        "      predicted\ntrue    0  1 -err.-\n0      40  5      5\n1      10 45     10\n-err.- 10  5     15",
        "    no yes Error Rate\nno  40   5 0.111 =5/45\nyes 10  45 0.182 =10/55",
        "truth | no | yes | Row Total\nno | 40 | 5 | 45\n | 0.889 | 0.111 | 0.450\nyes | 10 | 45 | 55\n | 0.182 | 0.818 | 0.550",
        "Number of trees: 500\nVariables tried: 2\n\nConfusion matrix:\n   0  1 class.error\n0 40  5   0.1111111\n1 10 45   0.1818182",
        "shape: (2, 3)\n┌───┬────┬────┐\n│ y ┆ 0  ┆ 1  │\n│ --- ┆ --- ┆ --- │\n│ str ┆ i64 ┆ i64 │\n╞═══╪════╪════╡\n│ 0 ┆ 40 ┆ 5  │\n│ 1 ┆ 10 ┆ 45 │\n└───┴────┴────┘",
        "# A tibble: 2 × 3\n  truth   yes    no\n  <chr> <int> <int>\n1 no        5    40\n2 yes      45    10",
        "tf.Tensor(\n[[40  5]\n [10 45]], shape=(2, 2), dtype=int32)",
        "     pred\ntruth  a\n    a 40\n    b 10\n     pred\ntruth  b\n    a  5\n    b 45",
        "\x1b[32m40\x1b[0m 5\n10 45",
    ],
)
def test_the_counts_are_found_whatever_surrounds_them(text):
    assert read(text).counts == ((40, 5), (10, 45))


@pytest.mark.parametrize(
    "counts", [((10, 0, 1), (0, 20, 3), (1, 2, 30)), ((3, 1, 1), (0, 3, 0), (0, 1, 1))]
)
def test_small_counts_are_taken_for_neither_names_nor_totals(counts):
    assert read("\n".join(" ".join(map(str, row)) for row in counts)).counts == counts


def test_row_numbers_are_not_taken_for_the_classes():
    assert read("40 5\n10 45", "   pred  count\n0     1    700\n1    -1    300").deployment == (
        300,
        700,
    )


def test_an_empty_cell_is_zero_only_if_the_totals_say_so():
    assert read("\ta\tb\tTotal\na\t40\t\t40\nb\t10\t45\t55").counts == ((40, 0), (10, 45))


def test_a_class_that_was_never_predicted_gets_zeros_and_a_note():
    found = read("pred  c  a\ntruth\na     5 40\nb     4  6\nc    45 10", "c 7\na 3")
    assert (found.counts, found.deployment) == (((40, 0, 5), (6, 0, 4), (10, 0, 45)), (3, 0, 7))
    assert sum("“b”" in note for note in found.notes) == 2
