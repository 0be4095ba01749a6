import numpy as np
import pytest

from app.parsing.numerals import Unreadable
from app.parsing.pasted_tables import read_list, read_matrix

ROWS = ((1200, 30, 0), (4, 500, 6), (7, 80, 900))
NAMES = ("cat", "dog", "sea lion")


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
    assert read_matrix(text).rows == ROWS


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
    assert read_matrix(text)[:2] == (ROWS, NAMES)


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
    assert read_matrix(text)[:2] == (ROWS, ("0", "1", "2"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Paste the counts"),
        ("cat dog", "No row of counts"),
        ("1,2,3\n4,5\n6,7,8", "Row 2 has 2 counts"),
        ("11,2,3\n4,5,6", "2 by 3"),
        ("1\t2\t3\n4\t\t6\n7\t8\t9", "Row 2, count 2: The cell is empty"),
        ("1\t2\t\n4\t5\t6\n7\t8\t9", "and row 1 has 2"),
        ("4O 5 1\n1 45 1\n1 1 9", "Row 1, count 1 .“4O”"),
        ("40 5 1\n1 45 1\n1 1 x", "Row 3, count 3"),
        ("40 5 1\n1 45 1\nx y z", "2 by 3"),
        ("a,b,c\n30,4,5\n12,60,4\n,,70", "Row 3, count 1"),
        ("a,b,c\n30,4,5\n12,60,4\n7,,", "Row 3 has 1"),
        ("a,b,c\n30,4,5\n12,60,4", "2 by 3"),
        (",a,b,Total\na,40,5,99\nb,10,45,7\nTotal,1,2,3", "not the sum"),
        ("[[40.125 5.375]\n [10.125 45.875]]", "whole numbers"),
        ("0.9 0.1\n0.2 0.8", "whole number"),
        ("0,9;0,1\n0,2;0,8", "whole number"),
        ("4 -5\n1 2", "negative"),
        ("1 2000000000\n1 2", "limit is 1,000,000,000"),
        ("1 1 1 1 1 1 1\n" * 7, "limits are 2 and 6"),
        ("40 5 45\n10 45 55\n50 50 100", "look like totals"),
        ("\t5\t1\n1\t45\t1\n1\t1\t9", "Row 1, count 1: The cell is empty"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_matrix(text)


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
        "1    20\n0    1300\n2    5",
    ],
)
def test_the_deployments_counts(text):
    assert read_list(text, NAMES, 3) == (1300, 20, 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2", "That is 2 counts"),
        ("300\n7OO\n200\n5", "Count 2"),
        ("3OO 700 200 5", "Count 1"),
        ("dog\n7\ncat\n3\nsea lion\n1", "Count 2|before each"),
        ("1 300\n2 700\n3 100", "could be a label"),
        ("cat 1\n2\n3", "before each"),
        ("x 1\ny 2\nz 3", "order is unclear"),
    ],
)
def test_the_deployments_counts_must_match_the_matrix(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_list(text, NAMES, 3)


def test_a_comma_inside_spaced_counts_marks_thousands():
    assert read_matrix("1,200 300\n2,400 500").rows == ((1200, 300), (2400, 500))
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
    assert read_matrix(text).rows == ((40, 5), (10, 45))


def test_names_that_cannot_be_matched_are_noted():
    assert "order was taken" in read_matrix(",yes,no\nsick,40,5\nwell,10,45").notes[0]


def test_a_class_called_all_is_not_a_total():
    names = read_matrix("\tAML\tCLL\tALL\nAML\t40\t5\t1\nCLL\t3\t45\t2\nALL\t4\t6\t30").names
    assert read_list("AML 1\nCLL 2\nALL 3", names, 3) == (1, 2, 3)


@pytest.mark.parametrize("text", ["5\t700\n3\t300", "5    700\n3    300"])
def test_a_numeric_name_is_not_fused_with_its_count(text):
    assert read_list(text, ("3", "5"), 2) == (300, 700)
