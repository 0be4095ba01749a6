"""A name that stands beside a count decides where the count goes."""

from functools import partial
from itertools import permutations

import pytest

from app.estimate.reading.questions import Unanswered
from app.parsing.numerals import Unreadable
from tests.estimate.reading.pasted.pasting import answering, read

CELLS = {"TP": 64, "FP": 17, "FN": 9, "TN": 131}
WORDS = {"T": "True", "F": "False", "P": "Positives", "N": "Negatives"}


@pytest.mark.parametrize(
    "layout",
    [
        "{0}: {4}, {1}: {5}\n{2}: {6}, {3}: {7}",
        "{0} {4} {1} {5}\n{2} {6} {3} {7}",
        "{0}={4}\t{1}={5}\n{2}={6}\t{3}={7}\nAccuracy: 0.88",
        "{4} ({0}) {5} ({1})\n{6} ({2}) {7} ({3})",
        "{4} {0}, {5} {1}, {6} {2} and {7} {3}",
        "Fold 1\n{0} {4}\n{1} {5}\n{2} {6}\n{3} {7}",
        "  metric value\n0 {0} {4}\n1 {1} {5}\n2 {2} {6}\n3 {3} {7}",
        "{{'{0}': np.int64({4}), '{1}': {5}, '{2}': {6}, '{3}': {7}}}",
        "model,{0},{1},{2},{3},auc\nlr,{4},{5},{6},{7},0.91",
        "{0}\t{1}\n{4}\t{5}\n{2}\t{3}\n{6}\t{7}",
        "{0}, {1}, {2}, {3} = {4}, {5}, {6}, {7}",
        "[[{0}, {1}], [{2}, {3}]]\n[[{4} {5}]\n [{6} {7}]]",
        "<tr><td>{0}</td><td>{4}</td><td>{1}</td><td>{5}</td></tr>{2} {6} {3} {7}",
    ],
)
@pytest.mark.parametrize("spelt", [str, str.lower, lambda it: " ".join(map(WORDS.get, it))])
def test_named_cells_are_read_in_any_layout_and_order(layout, spelt):
    for order in permutations(CELLS):
        text = layout.format(*map(spelt, order), *map(CELLS.get, order))
        found = read(text, "Negative 300\nPositive 700", None)
        step = 1 if found.names == ("Positive", "Negative") else -1
        assert [row[::step] for row in found.counts[::step]] == [(64, 9), (17, 131)], text
        assert found.deployment[::step] == (700, 300), text


@pytest.mark.parametrize(
    "text",
    [
        "TP: 64, FP: 17\nTN: 131, FP: 9",
        "TP: 64, FP: 17\nTN: 131",
        "TP: 64, TN: 131\n17 9",
        "TP: .6, FP: .1\nTN: .2, FN: .1",
        "TP: 64, FP: 17\nTN: 13k, FN: 9",
        "RP: 64, FP: 17\nRN: 131, FN: 9",
        "TP: -64, FP: 17\nTN: 131, FN: 9",
        "TP: [64 12]\nFP: [17 3]\nTN: [131 5]\nFN: [9 1]",
        "TP FP FN TN\n1 2 3 4\n5 6 7 8\n9 1 2 3\n4 5 6 7",
        "[[1 2]\n [3 4]]\n\nTP: 64, FP: 17, TN: 131, FN: 9",
    ],
)
def test_named_cells_that_are_not_four_counts_are_refused(text):
    with pytest.raises(Unreadable):
        read(text)


def test_a_named_count_keeps_its_exponent():
    assert read("TP: 64, FP: 17\nTN: 1e+05, FN: 9").counts == ((64, 9), (17, 100_000))


@pytest.mark.parametrize(
    "text",
    [
        "\tPositive\tNegative\nTrue\t64\t131\nFalse\t17\t9",
        ",False,True\nNegatives,9,131\nPositives,17,64",
    ],
)
def test_true_and_false_beside_positive_and_negative_may_name_the_cells(text):
    reading = partial(read, text, "Negative 3\nPositive 7", None)
    assert answering(reading, "right or wrong").counts == ((64, 9), (17, 131))


@pytest.mark.parametrize(
    "text",
    [
        "tn, fp, fn, tp = cm.ravel()\n[[40 5]\n [10 45]]",
        "\tPred positive\tPred negative\nTrue positive\t40\t5\nTrue negative\t10\t45",
        "40 5\n10 45\n\nTrue positive rate: 0.8\nFalse positive rate: 0.1",
    ],
)
def test_such_names_elsewhere_leave_a_matrix_as_it_is(text):
    assert read(text).counts == ((40, 5), (10, 45))


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("label,prediction,count\n0,0,12\n1,1,17\n0,1,3", []),
        ("count\tpredicted\tactual\n12\t0\t0\n17\t1\t1\n3\t1\t0", []),
        ("  Prediction Reference Freq\n1  0 0 12\n2  1 0 3\n3  0 1 0\n4  1 1 17", []),
        ("# A tibble: 3 × 3\n truth pred n\n <dbl> <dbl> <int>\n1 0 0 12\n2 0 1 3\n3 1 1 17", []),
        ("y_true;y_pred;n\nno;no;12\nno;yes;3\nyes;yes;17", []),
        ("0 0 12\n1 1 17\n0 1 3", ["A true class, a"]),
        ("  12 0 0\n   3 1 0\n  17 1 1", ["A prediction, a"]),
        ("  Var1 Var2 Freq\n1 0 0 12\n2 1 0 0\n3 0 1 3\n4 1 1 17", ["A true class, a"]),
        ("actual,n,predicted\n0,12,0\n0,3,1\n1,17,1", []),
        (" y_true  n y_pred\n  False 12  False\n  False  3   True\n   True 17   True", []),
        ("   y_true  y_pred   0\n0  0  0  12\n1  0  1  3\n2  1  1  17", []),
        ("2 2 12\n2 10 3\n10 10 17", ["A true class, a"]),
        ("Counter({(1, 1): 17, (0, 0): 12, (0, 1): 3})", ["A true class, a"]),
        ("[((1, 1), 17), ((0, 0), 12), ((1, 0), 3)]", ["A prediction, a"]),
        ("{('A', 'A'): 12,\n ('A', 'b c'): 3,\n ('b c', 'b c'): 17}", ["A true class, a"]),
        (
            "{(np.int64(0), np.int64(0)): 12, (np.int64(0), np.int64(1)): 3, (1, 1): np.int64(17)}",
            ["A true class, a"],
        ),
        (
            "y_true  y_pred\n0       0         12\n        1          3\n1       1         17\n"
            "dtype: int64",
            ["A true class, a"],
        ),
        (
            "                n\ny_true y_pred    \ncat    cat     12\n       dog      3\n"
            "dog    dog     17",
            ["A true class, a"],
        ),
        ("actual predicted amount\n10 10 12\n10 20 3\n20 20 17", ["A true class, a"]),
    ],
)
def test_a_line_for_each_pair_is_never_taken_for_a_row_of_a_matrix(text, choices):
    assert answering(partial(read, text, "3 7", None), *choices).counts == ((12, 3), (0, 17))


def test_the_question_about_pairs_shows_one_whose_classes_differ():
    with pytest.raises(Unanswered, match="holds “cat”, “dog” and 3"):
        read("cat cat 12\ncat dog 3\ndog dog 17")


@pytest.mark.parametrize("end", ["...}", "(1, 0): 0.5}", "(1, 0): 1e3}", "(1, None, 2): 4}"])
def test_a_dictionary_of_pairs_is_refused_unless_all_were_read(end):
    with pytest.raises(Unreadable, match="some lines are missing"):
        read("{(1, 1): 17, (0, 0): 12, (0, 1): 3, " + end)


@pytest.mark.parametrize(
    "text",
    [
        "  y_true  n   y_pred\nnot spam 38 not spam\nnot spam 10     spam\n    spam 52     spam",
        "  y_pred   y_true  n\nnot spam not spam 38\n    spam not spam 10\n    spam     spam 52",
    ],
)
def test_pairs_whose_names_run_together_are_refused(text):
    with pytest.raises(Unreadable, match="cannot be told apart"):
        read(text)


def test_a_matrix_that_looks_like_pairs_can_be_confirmed():
    found = answering(partial(read, "0 0 12\n1 1 17\n0 1 3", "1 2 3", "states"), "Three counts")
    assert found.counts == ((0, 0, 12), (1, 1, 17), (0, 1, 3))


@pytest.mark.parametrize(
    "end",
    ["only showing top 2 rows", "... ... ...\nb a 1", "a b 1O\nb a 2", "a 3", "Sum Sum 29"],
)
def test_pairs_are_refused_unless_all_were_read(end):
    with pytest.raises(Unreadable, match="some lines are missing"):
        read(f"label prediction count\na a 12\nb b 17\n{end}")


MEDICAL = "\tDisease +\tDisease -\nTest +\t64\t17\nTest -\t9\t131"


@pytest.mark.parametrize(
    ("matrix", "reports", "choices", "names"),
    [
        (MEDICAL, "Test - 6\nTest + 4", [], ("Disease +", "Disease -")),
        (MEDICAL, "Disease - 6\nDisease + 4", [], ("Disease +", "Disease -")),
        (
            ",ill,well\nflag,64,17\npass,9,131",
            "pass 6\nflag 4",
            ["“ill” is “flag”"],
            ("ill", "well"),
        ),
        ("PCR positive 64 17\nPCR negative 9 131", "4 6", [], ("positive", "negative")),
        ("64 17\n9 131", "cat_pred 4\ndog_pred 6", [], ("cat", "dog")),
    ],
)
def test_the_true_classes_are_not_named_after_the_test(matrix, reports, choices, names):
    found = answering(partial(read, matrix, reports, "reports"), *choices)
    assert (found.names, found.counts, found.deployment) == (names, ((64, 9), (17, 131)), (4, 6))


def test_a_side_that_names_a_test_is_not_taken_for_the_truth_unasked():
    with pytest.raises(Unanswered, match="each row is a prediction"):
        read(MEDICAL, "4 6", "states")


@pytest.mark.parametrize("name", ["NA", "None", "null", "nan", "N/A"])
def test_a_pasted_class_may_look_like_a_missing_one(name):
    found = read(f"     EU  {name}\nEU  64  17\n{name}  9 131", f"{name} 6\nEU 4")
    assert (found.names, found.deployment) == (("EU", name), (4, 6))
